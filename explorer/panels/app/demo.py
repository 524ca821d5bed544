"""The explorer as a page of its own, with an introduction, presets and a link."""

from __future__ import annotations

import os
from functools import partial
from typing import Any

import ipywidgets as widgets

from explorer.panels.app.links import read_query, write_query
from explorer.panels.app.tabs import PANELS, Explorer
from explorer.panels.base import widgets as controls
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.views.link import ShareLink

INTRODUCTION = (
    "<h1>Network explorer</h1>"
    "In <b>graph assembly</b> (Mathis and Smith), graphs grow by gluing earlier graphs together: "
    "press <i>Step</i>, then rewind with <i>History loss</i>. "
    "In <b>causal emergence</b> (Griebenow, Klein and Hoel), grouping nodes can make a network "
    "more informative: slide <i>α</i> and <i>ε</i>."
)
# The label of each preset, what it shows, and its α.
PRESETS = (
    ("a tree", "With no preference for hubs, there is next to nothing to gain", 0.0),
    ("a mesoscale", "Several hubs, each with a macro-node of leaves", 1.3),
    ("one hub", "Nearly all nodes become one macro-node", 3.0),
)


class Demo(Closing, widgets.Box):
    """The page that ``explorer --app`` serves.

    Parameters
    ----------
    query : str, optional
        Settings, such as ``"panel=emergence&alpha=2&seed=7"``. By default, those of the address at
        which Voilà was opened.
    """

    def __init__(self, query: str | None = None) -> None:
        super().__init__(_dom_classes=["ex-demo"])
        try:
            name, arguments = read_query(os.getenv("QUERY_STRING", "") if query is None else query)
            given: Any = {each: arguments for each in PANELS if each == name}
            self.explorer = Explorer(name, **given)
        except ValueError as error:
            self.explorer = Explorer()
            self.explorer.assembly.report(ValueError(f"The link is not followed, because {error}"))
        self.link = ShareLink()
        self.presets = {
            label: controls.button(label, hint, partial(self._preset, alpha))
            for label, hint, alpha in PRESETS
        }
        introduction = widgets.HTML(INTRODUCTION, _dom_classes=["ex-introduction"])
        row = controls.box("ex-presets", controls.Words("Try"), *self.presets.values(), self.link)
        self.children = [introduction, row, self.explorer]
        self.explorer.observe(self._follow, "selected_index")
        self._follow()
        close_with_cell(self)

    def _preset(self, alpha: float) -> None:
        self.explorer.selected_index = 1
        self.explorer.emergence.adjust(
            network="attachment",
            n=150,
            m=1,
            alpha=alpha,
            seed=1,
            method="spectral",
            min_samples=None,
            epsilon=None,
        )

    def _follow(self, *_: Any) -> None:
        panel = self.explorer.content()
        panel.on_scene = self._follow
        with self.link.hold_sync():
            self.link.query, self.link.caveat = write_query(panel)

    def __repr__(self) -> str:
        return "Demo()"
