"""A still picture beside a panel, for a saved notebook that is read where widgets cannot run."""

import os
import secrets
from base64 import b64encode
from collections.abc import Callable
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from explorer.panels.base.store import Store
from explorer.views.status import STILL_CLASS

# The picture is made once the panel has rested for this long.
REST_SECONDS = 2.0


def show_with_still(widget: Any, panel: Callable[[], Store]) -> None:
    """Display a widget, and a picture of its open `panel()` that a live page hides."""
    if widget.comm is None:
        return display({"text/plain": f"{widget!r}, closed"}, raw=True)
    display(widget._repr_mimebundle_(), raw=True)
    kernel = getattr(get_ipython(), "kernel", None)
    if kernel is None or "VOILA_KERNEL_ID" in os.environ:
        return
    store = panel()
    if not kernel.get_parent().get("metadata", {}).get("cellId"):
        # No editor is listening, and a program such as nbconvert takes no output after the cell.
        display(_bundle(store.settled().pictures()), raw=True)
        return
    handle = display({"text/plain": ""}, raw=True, display_id=secrets.token_hex(8))
    worker, drawn = store.new_worker(delay=REST_SECONDS), [None]

    def refresh(_: object) -> None:
        scene = panel().scene
        if scene is not drawn[0] and scene is not None and scene.final:
            drawn[0] = scene
            update = lambda bundle: handle.update(bundle, raw=True)  # noqa: E731
            worker.submit(lambda task: task.show(update, _bundle(scene.pictures())))

    widget.watch(refresh)


def _bundle(pictures: Any) -> dict[str, str]:
    from explorer.export.picture import still

    if not pictures:
        return {"text/plain": ""}
    png = b64encode(still(pictures)).decode()
    words = "A still picture of the panel. Run the cell to work it."
    image = f'<img src="data:image/png;base64,{png}" alt="{words}">'
    html = f'<div class="{STILL_CLASS}">{image}<p><small>{words}</small></p></div>'
    return {"image/png": png, "text/html": html, "text/plain": words}
