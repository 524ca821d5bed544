"""The frame of every panel: controls above, pages in tabs, and a table of properties beside."""

from __future__ import annotations

from collections.abc import Generator, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from typing import Any, ClassVar, Self

import ipywidgets

from explorer.catalogue import Names, property_names
from explorer.network.arguments import one_of
from explorer.panels.base import widgets
from explorer.panels.base.binding import Binder
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.page import Page
from explorer.panels.base.recording import Recorder, page_of, part, require_small
from explorer.panels.base.snapshot import Values
from explorer.panels.base.state import C, S
from explorer.panels.base.still import show_with_still
from explorer.panels.base.store import Bound, Store
from explorer.panels.base.tabs import LazyTabs
from explorer.views.connection import KernelNotice
from explorer.views.status import StatusLine
from explorer.views.table import Cell, Headline, PropertyTable

# Up to this many controls are laid out in one row.
ONE_ROW = 4

Chosen = str | Iterable[str] | None
Rows = Sequence[Sequence[ipywidgets.Widget]]


class Panel(Store[S, C], Closing, ipywidgets.Box):
    """A subclass names its `PAGES`, makes controls with `bind`, and calls `start`.

    It defines `build`, which turns a state into a scene, and `headline` and `columns`, which fill
    the table. To be recorded, it must take the arguments `state`, `properties`, `controls` and
    `pages`.
    """

    PAGES: ClassVar[Mapping[str, type[Page]]]
    HEADINGS: ClassVar[Sequence[str]] = ("Value",)
    #: The properties that tell the panel's story. The others are folded away unless named.
    LEADING: ClassVar[Sequence[str]] = ()
    #: The controls that a recorded page offers. The values of each may depend on those before it.
    RECORDED: ClassVar[Sequence[str]] = ()
    #: A stylesheet of the panel's own, in ``views/assets``.
    STYLES: ClassVar[Sequence[str]] = ()

    def __init__(self, state: S, properties: Names = None, pages: Chosen = None) -> None:
        offered = _names_among("a page", pages, self.PAGES)
        if not offered:
            raise ValueError(f"pages must name at least one of {list(self.PAGES)}, not {pages!r}")
        leading = self.LEADING if properties is None else ()
        names = list(dict.fromkeys([*leading, *property_names(properties)]))
        ipywidgets.Box.__init__(self, _dom_classes=["ex-panel"])
        Store.__init__(self, state, names, StatusLine(*self.STYLES))
        self.pages, self.bind = offered, Binder(self)
        self.controls: dict[str, Any] = {}
        #: Widgets that are the panel's to close, although it may not be showing them.
        self.offstage: list[ipywidgets.Widget] = []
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
        names = self.shown_controls = _names_among("a control", shown, self.controls)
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
        self.tabs.observe(lambda tab: self.change(page=self.pages[tab["new"]]), "selected_index")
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

    def recording(
        self, values: Values, controls: Chosen = None, pages: Chosen = None
    ) -> Generator[float, None, dict[str, Any]]:
        """Record copies of this panel, yielding the share that is done. See `write_html`."""
        recordable = [name for name in self.pages if self.PAGES[name].RECORDABLE]
        opened = self.pages[self._page_index(self.state)]
        pages = [opened if opened in recordable else recordable[0]] if pages is None else pages
        names = _names_among("a page", pages, dict.fromkeys(recordable))
        with ExitStack() as copies:
            offstage = [copies.enter_context(closing(self._copy(name, controls))) for name in names]
            known = {bound.name: None for copy in offstage for bound in copy._operable()}
            wanted = None if controls is None else _names_among("a control", controls, known)
            recorders = [Recorder(copy, copy, copy._axes(wanted), values) for copy in offstage]
            require_small(recorders)
            recorded = []
            for count, (name, recorder) in enumerate(zip(names, recorders, strict=True)):
                grid = yield from part(recorder.record(), count, len(names))
                recorded.append({"name": name, "title": self.PAGES[name].title, **grid})
        classes = [name for name in self._dom_classes if name != "ex-panel"]
        opened = opened if opened in names else names[0]
        return {"kind": "panel", "pages": recorded, "opened": opened, "classes": classes}

    def recorded_page(self, **options: Any) -> str:
        """Return a web page in which the panel works with no kernel. See `write_html`."""
        return page_of(self, **options)

    def close(self) -> None:
        """Stop the panel's work and free its widgets. Its results can still be read."""
        for worker in getattr(self, "workers", ()):
            worker.drop()
        super().close()
        if hasattr(self, "tabs"):  # IPython's Out may keep the panel for good.
            self.release()
            del self.tabs, self._table, self._headline, self._more
            self.children, self.offstage, self.controls = (), [], {}

    def _copy(self, page: str, controls: Chosen) -> Self:
        """Return a panel with this state and one page, whose widgets tell the browser nothing."""
        state = replace(self.state, page=page, all_controls=True, uploads={})
        arguments = self._arguments | ({} if controls is None else {"controls": None})
        copy = type(self)(state=state, pages=[page], **arguments)
        copy.settled()
        widgets.disconnect(copy)
        return copy

    def _operable(self) -> dict[Bound[S, C], Any]:
        """Return the controls on offer that have a range of values."""
        hidden = [self.controls[name] for name in self.controls if name not in self.shown_controls]
        return {
            bound: control
            for control, bound in self.bound.items()
            if control not in hidden and (bound.stops or widgets.has_range(control))
        }

    def _axes(self, names: list[str] | None) -> list[Any]:
        usual = [*self.RECORDED, *self.tabs.content().RECORDED]
        controls = {bound.name: control for bound, control in self._operable().items()}
        order = [name for name in controls if name not in usual] + usual
        wanted = usual if names is None else names
        return [controls[name] for name in order if name in wanted and name in controls]

    def _ipython_display_(self) -> None:
        show_with_still(self, lambda: self)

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
        return widgets.box(f"ex-tools {widgets.NEEDS_KERNEL}", *tools.values())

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


def _names_among(what: str, names: Chosen, choices: Mapping[str, Any]) -> list[str]:
    if names is None:
        return list(choices)
    return [one_of(what, name, choices) for name in ([names] if isinstance(names, str) else names)]
