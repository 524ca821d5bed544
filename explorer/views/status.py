"""A panel's status line, which also brings the panel's stylesheet to the page."""

import secrets
from collections.abc import Callable

import traitlets

from explorer.views.base import View, asset, script

# Still pictures from this kernel are hidden for as long as its panels are live in the page.
STILL_CLASS = f"ex-still-{secrets.token_hex(4)}"


class StatusLine(View):
    """Shows an error in place."""

    _esm = script("status.js")
    # One stylesheet for all panels, since anywidget keeps one for each class of widget.
    _css = asset("panel.css", "assembly.css", "emergence.css")

    error = traitlets.Unicode().tag(sync=True)
    still_class = traitlets.Unicode(STILL_CLASS).tag(sync=True, private=True)

    def __init__(self) -> None:
        super().__init__("ex-status")


class ProgressBar(View):
    """Shows how far long work has come, with a button to cancel it."""

    _esm = script("progress.js")

    #: While "running": its "text", and its "share" from 0 to 1, or None if unknown. Afterwards: a
    #: "text" or an "error", and whether to offer running "again". Empty to hide.
    state = traitlets.Dict().tag(sync=True)

    def __init__(
        self, on_cancel: Callable[[], None], on_again: Callable[[], None] = lambda: None
    ) -> None:
        super().__init__("ex-progress")
        self._on_cancel, self._on_again = on_cancel, on_again
