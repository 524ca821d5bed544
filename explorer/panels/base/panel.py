"""The class that every panel extends."""

from __future__ import annotations

from collections.abc import Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from typing import Any, ClassVar, Self

from explorer.panels.base import widgets
from explorer.panels.base.frame import Chosen, Frame, names_among
from explorer.panels.base.recording import Recorder, page_of, part, require_small
from explorer.panels.base.snapshot import Values
from explorer.panels.base.state import C, S
from explorer.panels.base.still import show_with_still
from explorer.panels.base.store import Bound

__all__ = ["Chosen", "Panel"]


class Panel(Frame[S, C]):
    """A frame that can also be handed on: as a recorded page, or a still in a saved notebook.

    A subclass names its `PAGES`, makes controls with `bind`, and calls `start`. It defines `build`,
    which turns a state into a scene, and may define `headline` and `columns`, which fill the table.
    To be recorded, it must take the arguments `state`, `properties`, `controls` and `pages`.
    """

    #: The controls that a recorded page offers. The values of each may depend on those before it.
    RECORDED: ClassVar[Sequence[str]] = ()

    @property
    def recordable_pages(self) -> list[str]:
        """The pages that work with no kernel."""
        return [name for name in self.pages if self.PAGES[name].RECORDABLE]

    def recording(
        self, values: Values, controls: Chosen = None, pages: Chosen = None
    ) -> Generator[float, None, dict[str, Any]]:
        """Record copies of this panel, yielding the share that is done. See `write_html`."""
        if not (recordable := self.recordable_pages):
            raise ValueError(f"all of this panel's pages need a kernel: {self.pages}")
        opened = self.pages[self._page_index(self.state)]
        pages = [opened if opened in recordable else recordable[0]] if pages is None else pages
        names = names_among("a page", pages, dict.fromkeys(recordable))
        if controls is not None:
            controls = [controls] if isinstance(controls, str) else list(controls)
        with ExitStack() as copies:
            offstage = [copies.enter_context(closing(self._copy(name, controls))) for name in names]
            known = {bound.name: None for copy in offstage for bound in copy.operable()}
            wanted = None if controls is None else names_among("a control", controls, known)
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

    def _copy(self, page: str, controls: list[str] | None) -> Self:
        """Return a panel with this state and one page, whose widgets tell the browser nothing."""
        state = replace(self.state, page=page, all_controls=True)
        arguments = dict(self._arguments)
        if arguments["controls"] is not None:
            bound = [name for name, control in self.controls.items() if control in self.bound]
            offered = [*self.shown_controls, *(controls or ())]
            arguments["controls"] = [name for name in bound if name in offered]
        copy = type(self)(state=state, pages=[page], **arguments)
        copy.settled()
        widgets.disconnect(copy)
        return copy

    def operable(self) -> dict[Bound[S, C], Any]:
        """Return the controls on offer that have a range of values."""
        hidden = [self.controls[name] for name in self.controls if name not in self.shown_controls]
        return {
            bound: control
            for control, bound in self.bound.items()
            if control not in hidden and (bound.stops or widgets.has_range(control))
        }

    def _axes(self, names: list[str] | None) -> list[Any]:
        usual = [*self.RECORDED, *self.tabs.content().RECORDED]
        controls = {bound.name: control for bound, control in self.operable().items()}
        order = [name for name in controls if name not in usual] + usual
        wanted = usual if names is None else names
        return [controls[name] for name in order if name in wanted and name in controls]

    def _ipython_display_(self) -> None:
        show_with_still(self, lambda: self)
