"""The page from which results are taken away: downloads, and the code for what is shown."""

from __future__ import annotations

from collections.abc import Callable
from io import BytesIO
from typing import Any, BinaryIO

import explorer
from explorer.execution.worker import Task
from explorer.panels.base import widgets as controls
from explorer.panels.pages import Page
from explorer.panels.panel import Panel
from explorer.views.transfer import Downloads

# For each heading, the label and the file name of each button, and what writes the file.
Exports = dict[str, list[tuple[str, str, Callable[[BinaryIO], object]]]]
# A second download does not drop the first.
PATIENCE_SECONDS = 3600


class ExportPage(Page):
    """Download buttons, and "Show code". A subclass lists the `exports` of a scene."""

    title = "Export"

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        self._downloads = Downloads(self._request)
        self._code = controls.Words(classes="ex-code")
        self._toggle = controls.button("Show code", "The Python for what is shown", self._flip)
        self._coding = False
        self._wanted: list[tuple[str, str, Callable[[BinaryIO], object]]] = []
        self._worker = panel.new_worker(on_slow=panel.say_busy, grace=PATIENCE_SECONDS)
        hint = "Point at any chart for buttons that save its figure (PNG, SVG) and its data (CSV)."
        self.children = [self._downloads, controls.Words(hint), self._toggle, self._code]

    def exports(self, scene: Any) -> Exports:
        """Return what can be downloaded."""
        raise NotImplementedError

    def show(self, scene: Any) -> None:
        """List the downloads, and write the code if it is on show."""
        self._downloads.rows = [
            (heading, [entry[:2] for entry in entries])
            for heading, entries in self.exports(scene).items()
        ]
        self._toggle.description = "Hide code" if self._coding else "Show code"
        self._code.say(scene.code() if self._coding and scene.final else "")

    def _flip(self) -> None:
        self._coding = not self._coding
        self.panel.redraw()

    def _request(self, name: str, ticket: str) -> None:
        with self.panel.reporting():
            rows = self.exports(self.panel.settled()).values()
            writers = {file: write for entries in rows for _, file, write in entries}
            self._wanted.append((name, ticket, writers[name]))
            self._worker.submit(self._write)

    def _write(self, task: Task) -> None:
        while self._wanted:
            name, ticket, write = self._wanted.pop(0)
            write(file := BytesIO())
            task.show(self._downloads.deliver, name, ticket, file.getvalue())


def network_exports(subject: Any, stem: str, positions: Any, levels: dict[str, str]) -> Exports:
    """Return the picture, page and graph files of a network, or of a macroscale's `levels`."""

    def entry(label: str, name: str, function: str, **options: Any) -> Any:
        def write(file: BinaryIO) -> None:
            getattr(explorer, function)(subject, file, positions=positions, **options)

        return label, name, write

    both = "both" if len(levels) > 1 else "micro"
    exports = {
        "Picture": [
            entry("PNG", f"{stem}.png", "write_picture", format="png", level=both),
            entry("SVG", f"{stem}.svg", "write_picture", format="svg", level=both),
            entry("Interactive page", f"{stem}.html", "write_html"),
        ]
    }
    for level, heading in levels.items():
        name = stem if len(levels) == 1 else level
        exports[heading] = [
            entry(kind, f"{name}.{kind.lower()}", "write_network", format=kind.lower(), level=level)
            for kind in ("GraphML", "GEXF")
        ]
    return exports
