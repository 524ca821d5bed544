"""The Export page: downloads, and the code for what is shown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from io import BytesIO
from typing import IO, Any, NamedTuple

import explorer
from explorer.execution.worker import Task
from explorer.panels.base import widgets
from explorer.panels.base.page import Page
from explorer.panels.base.state import C, S
from explorer.panels.base.store import Store
from explorer.plotting.picture import Picture
from explorer.views.transfer import Downloads

# A second download waits for the first, and does not drop it.
PATIENCE_SECONDS = 3600
PAGE = "panel.html"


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
    RECORDABLE = False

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
        self._recording = self.computation(self._deliver_page)
        self._worker = panel.new_worker(on_slow=panel.say_busy, grace=PATIENCE_SECONDS)
        hint = "Point at any chart for buttons that save its figure (PNG, SVG) and its data (CSV)."
        self.children = [
            self.downloads,
            self._recording.bar,
            widgets.Words(hint),
            toggle,
            self._code,
        ]

    def exports(self, scene: C) -> Exports:
        """Return what can be downloaded."""
        raise NotImplementedError

    def show(self, scene: C) -> None:
        """List the downloads, and write the code if it is on show."""
        self.downloads.rows = [
            (heading, [(each.label, each.name) for each in row])
            for heading, row in self.exports(scene).items()
        ] + [("To open with nothing installed", [("This panel, as a live page", PAGE)])]
        self._code.say(scene.code() if scene.state.code_shown and scene.final else "")

    def _request(self, name: str, ticket: str) -> None:
        if name == PAGE:
            self._ticket = ticket
            return self._recording.run((ticket,), self.panel.recorded_page, "Recording")
        with self.panel.reporting():
            rows = self.exports(self.panel.settled()).values()
            self._wanted += [(each, ticket) for row in rows for each in row if each.name == name]
            self._worker.submit(self._write)

    def _deliver_page(self, page: str | None) -> None:
        if page:
            self.downloads.deliver(PAGE, self._ticket, page.encode())

    def _write(self, task: Task) -> None:
        while self._wanted:
            download, ticket = self._wanted.pop(0)
            download.write(file := BytesIO())
            task.show(self.downloads.deliver, download.name, ticket, file.getvalue())


def network_exports(
    pictures: Sequence[Picture], subject: Any, stem: str, levels: dict[str, str]
) -> Exports:
    """Return the `pictures` on screen as files, and a network or a macroscale's `levels`."""

    def entry(label: str, name: str, function: str, what: Any, **options: Any) -> Download:
        return Download(label, name, lambda to: getattr(explorer, function)(what, to, **options))

    images = [
        entry(kind.upper(), f"{stem}.{kind}", "write_picture", pictures, format=kind)
        for kind in ("png", "svg", "pdf")
    ]
    exports = {"Picture": [*images, entry("Web page", f"{stem}.html", "write_html", pictures[0])]}
    for level, heading in levels.items():
        name, where = stem if len(levels) == 1 else level, pictures[0].positions
        exports[heading] = [
            entry(
                kind,
                f"{name}.{kind.lower()}",
                "write_network",
                subject,
                format=kind.lower(),
                level=level,
                positions=where,
            )
            for kind in ("GraphML", "GEXF")
        ]
    return exports
