"""A panel's status line, which also brings the panel's stylesheet to the page."""

from collections.abc import Callable

import traitlets

from explorer.views.base import View, asset, script


class StatusLine(View):
    """Shows an error in place, and a thin bar while the panel is working."""

    _esm = script("status.js")
    _css = asset("panel.css")

    error = traitlets.Unicode().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("ex-status")


class ProgressBar(View):
    """Shows how far long work has come, with a button to cancel it."""

    _esm = script("progress.js")

    #: {"text": ..., "share": 0 to 1, or None if unknown, "running": bool}, or empty to hide.
    state = traitlets.Dict().tag(sync=True)

    def __init__(self, on_cancel: Callable[[], None]) -> None:
        super().__init__("ex-progress")
        self._cancel = on_cancel

    def _on_cancel(self) -> None:
        self._cancel()
