"""What running work shows in a notebook, besides its progress bar."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from explorer.execution import progress
from explorer.studies.study import Study


def in_notebook() -> bool:
    """Whether this process is a Jupyter kernel."""
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


@contextmanager
def preview(wanted: bool) -> Iterator[Callable[[progress.Progress], None]]:
    """Yield a function that keeps a study's figure so far on show, until the work ends."""
    if not (wanted and in_notebook()):
        yield lambda state: None
        return
    from IPython.display import DisplayHandle

    handle, shown, drawn = DisplayHandle(), False, 0
    due = time.monotonic() + progress.QUIET_SECONDS

    def redraw(state: progress.Progress) -> None:
        nonlocal due, shown, drawn
        if (began := time.monotonic()) < due or state.done in (drawn, state.total):
            return
        drawn = state.done
        if isinstance(result := state.result(), Study):
            (handle.update if shown else handle.display)(result)
            shown = True
        # Drawing takes at most a tenth of the time.
        due = began + max(progress.QUIET_SECONDS, 10 * (time.monotonic() - began))

    try:
        yield redraw
    finally:
        if shown:
            handle.update({"text/plain": ""}, raw=True)
