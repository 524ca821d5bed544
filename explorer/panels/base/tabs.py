"""Tabs whose contents are built when they are first opened."""

from collections.abc import Callable, Mapping
from typing import Generic, TypeVar

import ipywidgets

from explorer.panels.base.widgets import box

T = TypeVar("T", bound=ipywidgets.Widget)


class LazyTabs(ipywidgets.Tab, Generic[T]):
    """Tabs with a title and a maker each. A tab is empty until its `content` is asked for."""

    def __init__(self, makers: Mapping[str, Callable[[], T]], classes: str, opened: int) -> None:
        super().__init__([box("ex-slot") for _ in makers], titles=list(makers))
        self._dom_classes, self.selected_index = classes.split(), opened
        self._makers = list(makers.values())
        #: What each tab that has been opened holds, by its index.
        self.built: dict[int, T] = {}

    def content(self, index: int | None = None) -> T:
        """Return what a tab holds, by default the open one."""
        index = (self.selected_index or 0) if index is None else index
        if index not in self.built:
            self.built[index] = self._makers[index]()
            self.children[index].children = [self.built[index]]
        return self.built[index]
