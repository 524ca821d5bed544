"""How uploaded files were read, and the form in which to change that."""

from collections.abc import Callable
from typing import Any

import traitlets

from explorer.views.base import asset, script
from explorer.views.transfer import Receiver


class ReadingView(Receiver):
    """A line for each file in use, with its guesses, or a form with one file's first rows.

    `on_action` is given the name of what the user did, with its details. The file that it receives
    holds node attributes.
    """

    _esm = script("sending.js", "reading.js")
    _css = asset("reading.css")

    #: For each file: its "name", its "account", and "notes" with a "text" and "answers".
    files: traitlets.List = traitlets.List().tag(sync=True)
    #: The contents of the form, or empty if it is closed.
    form = traitlets.Dict().tag(sync=True)

    def __init__(
        self,
        on_action: Callable[..., None],
        on_files: Callable[[dict[str, bytes]], None],
        on_error: Callable[[Exception], None],
    ) -> None:
        super().__init__("ex-reading", on_files, on_error)
        self._act = on_action

    def _on_action(self, name: str, **details: Any) -> None:
        self._act(name, **details)
