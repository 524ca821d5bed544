"""Showing how far long work has come."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from explorer.studies.study import Study

T = TypeVar("T")

# Work that ends sooner than this shows nothing, and a figure is redrawn no more often.
QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Progress(Generic[T]):
    """`done` of `total` tasks have finished. Calling `result` puts together what they gave."""

    done: int
    total: int
    result: Callable[[], T] = field(repr=False)


# True for a progress bar, False for silence, or a function to call as results arrive.
Reporter = bool | Callable[[Progress[Any]], object]


@contextmanager
def reporting(progress: Reporter, label: str, total: int) -> Iterator[Callable[[Progress], object]]:
    """Yield the function to call at every look at the work, whether or not it has advanced."""
    if callable(progress):
        yield _on_advance(progress)
    elif progress is False:
        yield lambda state: None
    elif progress is True:
        with _bar(label, total) as bar, _preview() as preview:

            def show(state: Progress) -> None:
                bar.update(state.done - bar.n)
                preview(state)

            yield show
    else:
        raise ValueError(f"progress must be True, False or a function, not {progress!r}")


def _on_advance(report: Callable[[Progress], object]) -> Callable[[Progress], None]:
    reported = 0

    def filtered(state: Progress) -> None:
        nonlocal reported
        if state.done > reported:
            reported = state.done
            report(state)

    return filtered


def _bar(label: str, total: int) -> Any:
    from tqdm.auto import tqdm

    return tqdm(
        desc=label,
        total=total,
        delay=QUIET_SECONDS,
        mininterval=0.25,
        miniters=0,
        smoothing=0,
        leave=False,
        bar_format="{l_bar}{bar}| {elapsed} gone, {remaining} left",
    )


@contextmanager
def _preview() -> Iterator[Callable[[Progress], None]]:
    """In a notebook, keep the figure so far on show until the work ends."""
    ipython = sys.modules.get("IPython")
    if ipython is None or not hasattr(ipython.get_ipython(), "kernel"):
        yield lambda state: None
        return
    from IPython.display import DisplayHandle

    handle, shown = DisplayHandle(), False
    due = time.monotonic() + QUIET_SECONDS

    def redraw(state: Progress) -> None:
        nonlocal due, shown
        if (began := time.monotonic()) < due or state.done == state.total:
            return
        if isinstance(result := state.result(), Study):
            (handle.update if shown else handle.display)(result)
            shown = True
        # Drawing takes at most a tenth of the time.
        due = began + max(QUIET_SECONDS, 10 * (time.monotonic() - began))

    try:
        yield _on_advance(redraw)
    finally:
        if shown:
            handle.update({"text/plain": ""}, raw=True)
