"""The frame of every panel: controls above, pages in tabs, and a table of properties beside."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar

import ipywidgets

from explorer.catalogue import Names, property_names
from explorer.network.arguments import one_of
from explorer.panels.base import widgets
from explorer.panels.base.binding import Binder
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.page import Page
from explorer.panels.base.state import C, S
from explorer.panels.base.store import Store
from explorer.panels.base.tabs import LazyTabs
from explorer.views.connection import KernelNotice
from explorer.views.status import StatusLine
from explorer.views.table import Cell, Headline, PropertyTable

# Up to this many controls are laid out in one row.
ONE_ROW = 4

Chosen = str | Iterable[str] | None
Rows = Sequence[Sequence[ipywidgets.Widget]]


class Frame(Store[S, C], Closing, ipywidgets.Box):
    """A panel's widgets, kept in step with its state."""

    PAGES: ClassVar[Mapping[str, type[Page]]]
    HEADINGS: ClassVar[Sequence[str]] = ("Value",)
    #: The properties that tell the panel's story. The others are folded away unless named.
    LEADING: ClassVar[Sequence[str]] = ()

    def __init__(self, state: S, properties: Names = None, pages: Chosen = None) -> None:
        offered = names_among("a page", pages, self.PAGES)
        if not offered:
            raise ValueError(f"pages must name at least one of {list(self.PAGES)}, not {pages!r}")
        leading = self.LEADING if properties is None else ()
        names = list(dict.fromkeys([*leading, *property_names(properties)]))
        ipywidgets.Box.__init__(self, _dom_classes=["ex-panel"])
        Store.__init__(self, state, names, StatusLine())
        self.pages, self.bind = offered, Binder(self)
        self.controls: dict[str, Any] = {}
        self._arguments: dict[str, Any] = {"properties": None if properties is None else names}
        self._headline = Headline()
        self._table = PropertyTable(names, self.HEADINGS, len(leading) or len(names))

    def headline(self, scene: C) -> Mapping[str, str]:
        """Return the words above the table: a "label", "value", "detail" and "tone"."""
        return {}

    def columns(self, scene: C) -> list[list[Cell]]:
        """Return the table's cells, in a column for each of the `HEADINGS`."""
        return [each.cells(self.loader.names) for each in scene.measured]

    def start(
        self,
        rows: Sequence[Mapping[str, ipywidgets.Widget]],
        shown: Chosen = None,
        *,
        folded: Sequence[Mapping[str, ipywidgets.Widget]] = (),
        below: Sequence[ipywidgets.Widget] = (),
        aside: Sequence[ipywidgets.Widget] = (),
    ) -> None:
        """Lay the panel out, and draw its first scene.

        Parameters
        ----------
        rows, folded : list of dicts
            Rows of controls by name: those in view, and those behind "More".
        shown : list of str, optional
            The only controls to offer. None of these is folded away.
        below, aside : list of widgets
            What stands under the controls, and between the headline and the table.
        """
        self.controls = {name: each for row in (*rows, *folded) for name, each in row.items()}
        for name, control in self.controls.items():
            control.add_class(f"ex-control-{name}")
        names = self.shown_controls = names_among("a control", shown, self.controls)
        self._arguments["controls"] = None if shown is None else names
        kept = [[row[name] for name in row if name in names] for row in (*rows, *folded)]
        if len(names) <= ONE_ROW:
            kept = [[control for row in kept for control in row]]
        lines = [widgets.box("ex-row", *row) for row in kept if row] or [widgets.box("ex-row")]
        self._more = lines[len(rows) :] if shown is None and len(names) > ONE_ROW else []
        lines[0].children += (self._tools(),)
        self.offstage += self.controls.values()

        makers = {self.PAGES[name].title: partial(self.PAGES[name], self) for name in self.pages}
        classes = "ex-pages" + " ex-single" * (len(makers) == 1)
        self.tabs = LazyTabs(makers, classes, self._page_index(self.state))
        self.tabs.content()
        self.tabs.observe(self._on_tab, "selected_index")
        self._table.observe(lambda fold: self.change(all_properties=fold["new"]), "unfolded")
        side = widgets.box("ex-side", self._headline, *aside, self._table)
        body = widgets.box("ex-body", self.tabs, side, self.busy)
        for each in below:
            each.add_class(widgets.NEEDS_KERNEL)
        notice = KernelNotice().add_class(widgets.NEEDS_KERNEL)
        self.children = [notice, *lines, *below, self.status, body]
        self.watch(self._show_frame)
        close_with_cell(self)
        self.rebuild()

    def page(self, name: str) -> Any:
        """Bring a page to the front, and return it."""
        self.change(page=one_of("page", name, self.pages))
        return self.tabs.content(self.pages.index(name))

    def draw(self, scene: C) -> None:
        """Have the table and the open page draw a scene."""
        self._draw_table(scene)
        page = self.tabs.content(self._page_index(self.state))
        for other in self.tabs.built.values():
            if other is not page:
                other.leave()
        page.show(scene)
        self.loader.complete(scene.measured, partial(self._draw_table, scene))

    def close(self) -> None:
        """Stop the panel's work and free its widgets. Its results can still be read."""
        for worker in getattr(self, "workers", ()):
            worker.drop()
        super().close()

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"

    def _tools(self) -> ipywidgets.Widget:
        tools = {
            "undo": widgets.button("Undo", "Take back the last action", self.undo),
            "redo": widgets.button("Redo", "Take it again", self.redo),
        }
        if self._more:
            tools["more"] = self.bind.button(
                "more",
                lambda state: "Fewer" if state.all_controls else "More",
                "Show or hide the other controls",
                lambda state: replace(state, all_controls=not state.all_controls),
            )
        for name, tool in tools.items():
            tool.add_class(f"ex-control-{name}")
        self.controls |= tools
        return widgets.box(f"ex-frame-buttons {widgets.NEEDS_KERNEL}", *tools.values())

    def _on_tab(self, change: Mapping[str, Any]) -> None:
        if change["new"] != self._page_index(self.state):  # Else the tab is following the state.
            self.change(page=self.pages[change["new"]])

    def _page_index(self, state: S) -> int:
        return self.pages.index(state.page) if state.page in self.pages else 0

    def _show_frame(self, state: S) -> None:
        self.tabs.selected_index = self._page_index(state)
        self._table.unfolded = state.all_properties
        self.controls["undo"].disabled = not self.history.past
        self.controls["redo"].disabled = not self.history.undone
        for row in self._more:
            widgets.set_visible(row, state.all_controls)

    def _draw_table(self, scene: C) -> None:
        self._headline.words = dict(self.headline(scene))
        self._table.columns = self.columns(scene)


def names_among(what: str, names: Chosen, choices: Mapping[str, Any]) -> list[str]:
    """Return the names that were chosen, by default all, or say which there are."""
    if names is None:
        return list(choices)
    return [one_of(what, name, choices) for name in ([names] if isinstance(names, str) else names)]
