"""The Export page: downloads, and the code for what is shown."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from io import BytesIO
from typing import IO, Any, NamedTuple

import explorer
from explorer.execution.worker import Task
from explorer.network.compiled import Reals
from explorer.panels.base import widgets
from explorer.panels.base.page import Page
from explorer.panels.base.state import C, S, State
from explorer.panels.base.store import Store
from explorer.views.transfer import Downloads

# A second download waits for the first, and does not drop it.
PATIENCE_SECONDS = 3600


class Download(NamedTuple):
    """A button that saves a file."""

    label: str
    name: str
    write: Callable[[IO[bytes]], object]


# The buttons under each heading.
Exports = dict[str, list[Download]]


class ExportPage(Page[S, C]):
    """Download buttons, and "Show code". A subclass lists the `exports` of a scene."""

    title = "Export"

    def __init__(self, panel: Store[S, C]) -> None:
        super().__init__(panel)
        self.downloads = Downloads(self._request)
        self._code = widgets.Words(classes="ex-code")
        toggle = self.bind.button(
            "code",
            lambda state: "Hide code" if state.code_shown else "Show code",
            "The Python for what is shown",
            lambda state: replace(state, code_shown=not state.code_shown),
        )
        self._wanted: list[tuple[Download, str]] = []
        self._worker = panel.new_worker(on_slow=panel.say_busy, grace=PATIENCE_SECONDS)
        hint = "Point at any chart for buttons that save its figure (PNG, SVG) and its data (CSV)."
        self.children = [self.downloads, widgets.Words(hint), toggle, self._code]

    def exports(self, scene: C) -> Exports:
        """Return what can be downloaded."""
        raise NotImplementedError

    def show(self, scene: C) -> None:
        """List the downloads, and write the code if it is on show."""
        self.downloads.rows = [
            (heading, [(each.label, each.name) for each in row])
            for heading, row in self.exports(scene).items()
        ]
        self._code.say(scene.code() if scene.state.code_shown and scene.final else "")

    def _request(self, name: str, ticket: str) -> None:
        with self.panel.reporting():
            rows = self.exports(self.panel.settled()).values()
            self._wanted += [(each, ticket) for row in rows for each in row if each.name == name]
            self._worker.submit(self._write)

    def _write(self, task: Task) -> None:
        while self._wanted:
            download, ticket = self._wanted.pop(0)
            download.write(file := BytesIO())
            task.show(self.downloads.deliver, download.name, ticket, file.getvalue())


def as_dragged(positions: Reals, state: State) -> Reals:
    """Return where nodes are on screen: as laid out, but for those that were dragged."""
    positions = positions.copy()
    for node, place in state.dragged.items():
        positions[node] = place
    return positions


def network_exports(subject: Any, stem: str, positions: Reals, levels: dict[str, str]) -> Exports:
    """Return the picture, page and graph files of a network, or of a macroscale's `levels`."""

    def entry(label: str, name: str, function: str, **options: Any) -> Download:
        def write(file: IO[bytes]) -> None:
            getattr(explorer, function)(subject, file, positions=positions, **options)

        return Download(label, name, write)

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
