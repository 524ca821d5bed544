"""Files into and out of the browser."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

import traitlets

from explorer.views.base import View, script

MOST_UPLOAD_BYTES = 500_000_000


class Receiver(View):
    """A view that takes files. They come in pieces, as Jupyter refuses a message of over 10 MB."""

    limit = traitlets.Int(MOST_UPLOAD_BYTES).tag(sync=True)

    def __init__(
        self,
        css_class: str,
        on_files: Callable[[dict[str, bytes]], None],
        on_error: Callable[[Exception], None],
        **traits: Any,
    ) -> None:
        super().__init__(css_class, **traits)
        self._deliver, self._fail = on_files, on_error
        self._arriving: dict[str, BytesIO] = {}

    def _on_begin(self) -> None:
        self._arriving = {}

    def _on_piece(self, piece: memoryview, name: str) -> None:
        self._arriving.setdefault(name, BytesIO()).write(piece)

    def _on_end(self) -> None:
        arrived, self._arriving = self._arriving, {}
        self._deliver({name: content.getvalue() for name, content in arrived.items()})

    def _on_refuse(self, name: str, size: int) -> None:
        self._fail(ValueError(f"{name} has {size:,} bytes, and an upload may have {self.limit:,}"))


class Upload(Receiver):
    """A button that takes files, which may also be dropped anywhere on its panel."""

    _esm = script("sending.js", "upload.js")

    label = traitlets.Unicode().tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    multiple = traitlets.Bool().tag(sync=True)

    def __init__(
        self,
        label: str,
        hint: str,
        on_files: Callable[[dict[str, bytes]], None],
        on_error: Callable[[Exception], None],
        multiple: bool = False,
    ) -> None:
        super().__init__("ex-upload", on_files, on_error, label=label, hint=hint, multiple=multiple)


class Downloads(View):
    """Rows of buttons that each save a file, made only when it is asked for."""

    _esm = script("downloads.js")

    #: For each row: its heading, and the label and file name of each button.
    rows: traitlets.List = traitlets.List().tag(sync=True)

    def __init__(self, on_request: Callable[[str, str], None]) -> None:
        """`on_request(name, ticket)` is called at a click, and answers through `deliver`."""
        super().__init__("ex-downloads")
        self._request = on_request

    def _on_request(self, name: str, ticket: str) -> None:
        self._request(name, ticket)
