"""What the panels share: settings become a scene off the kernel's thread, and pages draw it."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import ipywidgets as widgets

from explorer.catalogue import Names, property_names
from explorer.execution.worker import Task, Worker
from explorer.network.arguments import one_of
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.widgets import box, chosen
from explorer.panels.pages import SETTLE_SECONDS, LazyTabs, Page
from explorer.panels.readings import Feed
from explorer.views.network import NetworkView
from explorer.views.status import ProgressBar, StatusLine
from explorer.views.table import PropertyTable

MOST_NODES = 100_000
GRACE_SECONDS = 0.3
# So few controls share a row.
ONE_ROW = 4

Chosen = str | Iterable[str] | None


class Panel(Closing, widgets.Box):
    """Controls above, pages in tabs below them, and a table of properties beside the pages.

    A subclass has frozen `settings`, which the controls change. `build` turns settings into a
    scene, on another thread; a scene has the `settings` that it shows, and is `final` unless a
    better one is on its way. If building fails, the last good scene and its settings return.
    """

    PAGES: ClassVar[Mapping[str, type[Page]]]
    HEADINGS: ClassVar[Sequence[str]]

    def __init__(self, settings: Any, properties: Names, pages: Chosen) -> None:
        self.pages = _names_among("a page", pages, self.PAGES)
        names = property_names(properties)
        if not self.pages:
            raise ValueError(f"pages must name at least one of {list(self.PAGES)}, not {pages!r}")
        super().__init__(_dom_classes=["ex-panel"])
        self.settings = settings
        self.scene: Any = None
        self.controls: dict[str, widgets.Widget] = {}
        #: Widgets that are the panel's to close, although it may not be showing them.
        self.offstage: list[widgets.Widget] = []
        #: Called after each scene is drawn.
        self.on_scene: Callable[[], None] = lambda: None
        self._good: Any = None
        self._syncing = False
        self._workers: list[Worker] = []
        self._status = StatusLine()
        self._worker = self.new_worker(self._recover, on_slow=self.say_busy, grace=GRACE_SECONDS)
        self._busy = ProgressBar(self._worker.cancel)
        self._feed = Feed(names, self.new_worker(delay=SETTLE_SECONDS))
        self._table = PropertyTable(names, self.HEADINGS)

    def build(self, settings: Any, task: Task) -> Any:
        """Return the scene for these settings. `self.scene` has parts that it may reuse."""
        raise NotImplementedError

    def draw_table(self, scene: Any) -> None:
        """Fill the table of properties, and its headline."""
        raise NotImplementedError

    def sync_controls(self) -> None:
        """Make the controls show the settings."""
        raise NotImplementedError

    def moved(self, name: str, value: Any) -> None:
        """Act on a control that the user has changed."""
        self.change(**{name: value})

    def start(
        self, rows: Sequence[Mapping[str, widgets.Widget]], shown: Chosen, *below: Any
    ) -> None:
        """Lay out rows of controls, of which only those `shown`, and draw the first scene."""
        self.controls = {name: control for row in rows for name, control in row.items()}
        self.offstage += self.controls.values()
        names = self.shown_controls = _names_among("a control", shown, self.controls)
        for name, control in self.controls.items():
            control.add_class(f"ex-control-{name}")
            if control.has_trait("value"):
                control.observe(partial(self._on_control, name), "value")
        with self.quietly():
            self.sync_controls()
        makers = {self.PAGES[name].title: partial(self.PAGES[name], self) for name in self.pages}
        self._tabs = LazyTabs(makers, "ex-pages" + " ex-single" * (len(makers) == 1))
        self._tabs.observe(self._on_tab, "selected_index")
        kept = [[control for name, control in row.items() if name in names] for row in rows]
        if len(names) <= ONE_ROW:
            kept = [[control for row in kept for control in row]]
        self.children = [
            *(box("ex-row", *row) for row in kept if row),
            *below,
            self._status,
            box("ex-body", self._tabs, self._table, self._busy),
        ]
        close_with_cell(self)
        self._submit()

    def change(self, **changes: Any) -> None:
        """Alter some settings."""
        self._status.error = ""
        before, self.settings = self.settings, replace(self.settings, **changes)
        with self.quietly():
            self.sync_controls()
        if self.settings != before:
            self._submit()

    def present(self, scene: Any) -> None:
        """Draw a scene: the picture and its numbers together."""
        self.scene = scene
        if scene.final:
            self._good = scene
        self.redraw()
        self._feed.complete(scene.measured, partial(self.draw_table, scene))
        with self.quietly():
            self.sync_controls()
        self.on_scene()

    def redraw(self) -> None:
        """Have the open page draw the scene."""
        if self.scene is not None and not self._syncing:
            with self.reporting():
                self._tabs.content().show(self.scene)

    def page(self, name: str) -> Any:
        """Bring a page to the front, and return it."""
        self._tabs.selected_index = self.pages.index(one_of("page", name, self.pages))
        return self._tabs.content()

    def views_of(self, network: Network) -> list[NetworkView]:
        """Return the views, on any page, whose first picture is of this network."""
        views = [page.view for page in self._tabs.built.values() if page.view]
        return [view for view in views if view.pictures and view.pictures[0].network is network]

    def positions(self, network: Network, laid_out: Reals) -> Reals:
        """Return where a network's nodes are on screen, if any have been dragged."""
        return next((view.positions for view in self.views_of(network) if view.moved), laid_out)

    def settled(self) -> Any:
        """Return the scene for the current settings, waiting for it if need be."""
        self._worker.finish()
        if self._good is None:
            raise ValueError(self.error)
        return self._good

    @property
    def error(self) -> str:
        """The error that the panel is showing, or an empty string."""
        return self._status.error

    def report(self, error: Exception) -> None:
        """Show an error in the panel, since Jupyter would hide it."""
        if isinstance(error, ValueError):
            self._status.error = str(error)
        else:
            logging.getLogger("explorer").debug("A panel failed", exc_info=error)
            self._status.error = f"{type(error).__name__}: {error}"

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show in the panel whatever is raised within."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def new_worker(self, on_error: Callable[[Exception], None] | None = None, **how: Any) -> Worker:
        """Return a worker that ends with the panel."""
        self._workers.append(Worker(on_error or self.report, **how))
        return self._workers[-1]

    def close(self) -> None:
        """Stop the panel's work and free its widgets."""
        for worker in getattr(self, "_workers", ()):
            worker.drop()
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _submit(self) -> None:
        settings = self.settings

        def job(task: Task) -> None:
            scene = self.build(settings, task)
            self._feed.prepare(scene.measured, task.stop)
            task.show(self.present, scene)

        self._worker.submit(job)

    def _recover(self, error: Exception) -> None:
        if self._worker.superseded:
            return
        if self._good is not None:
            self.settings = self._good.settings
            self.present(self._good)
        self.report(error)

    def _on_control(self, name: str, change: Mapping[str, Any]) -> None:
        if not self._syncing:
            with self.reporting():
                self.moved(name, chosen(change["new"]))

    def _on_tab(self, _: object) -> None:
        for page in self._tabs.built.values():
            page.leave()
        self.redraw()

    def say_busy(self, busy: bool) -> None:
        """Show or hide the sign that the panel is working."""
        first = "Starting…" if self._good is None else "Working…"
        self._busy.state = {"text": first, "running": True} if busy else {}

    @contextmanager
    def quietly(self) -> Iterator[None]:
        """Set controls without taking that for the user's doing."""
        before, self._syncing = self._syncing, True
        try:
            yield
        finally:
            self._syncing = before


def require_drawable(nodes: int) -> None:
    """Refuse a graph that is too large to draw."""
    if nodes > MOST_NODES:
        raise ValueError(
            f"this would draw a graph of {nodes:,} nodes, and a panel draws at most "
            f"{MOST_NODES:,}: the package's functions take larger ones"
        )


def _names_among(what: str, names: Chosen, choices: Mapping[str, Any]) -> list[str]:
    if names is None:
        return list(choices)
    return [one_of(what, name, choices) for name in ([names] if isinstance(names, str) else names)]
