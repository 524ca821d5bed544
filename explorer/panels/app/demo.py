"""The explorer as a page of its own, with an introduction, presets and a link."""

from __future__ import annotations

import os
from collections.abc import Generator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode

import ipywidgets

from explorer.network.arguments import one_of
from explorer.panels.app.explorer import STATES, Explorer
from explorer.panels.base import widgets
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.links import pack, unpack
from explorer.panels.base.recording import page_of
from explorer.panels.base.snapshot import Values
from explorer.panels.base.still import show_with_still
from explorer.panels.emergence.actions import preset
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


class Demo(Closing, ipywidgets.Box):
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
            self.explorer = _linked(os.getenv("QUERY_STRING", "") if query is None else query)
        except ValueError as error:
            self.explorer = Explorer()
            self.explorer.assembly.report(ValueError(f"The link is not followed, because {error}"))
        self.link = ShareLink()
        self._linked: dict[str, object] = {}
        self.presets = {
            label: widgets.button(
                label, hint, partial(self.explorer.show_emergence, partial(preset, alpha=alpha))
            )
            for label, hint, alpha in PRESETS
        }
        introduction = ipywidgets.HTML(INTRODUCTION, _dom_classes=["ex-introduction"])
        row = widgets.box("ex-presets", widgets.Words("Try"), *self.presets.values(), self.link)
        self.children = [introduction, row, self.explorer]
        self.watch = self.explorer.watch
        self.watch(self._write_link)
        close_with_cell(self)

    def recording(self, values: Values, **options: Any) -> Generator[float, None, dict[str, Any]]:
        """Record the panels, yielding the share that is done. A preset becomes an address."""
        presets = [
            (label, hint, f"panel=emergence&alpha={alpha}") for label, hint, alpha in PRESETS
        ]
        explorer = yield from self.explorer.recording(values, **options)
        parts = {"introduction": INTRODUCTION, "presets": presets, "explorer": explorer}
        return {"kind": "demo", "style": values.number(str(self.link._css)), **parts}

    def recorded_page(self, **options: Any) -> str:
        """Return a web page in which the demo works with no kernel. See `write_html`."""
        return page_of(self, **options)

    def _ipython_display_(self) -> None:
        show_with_still(self, self.explorer.content)

    def _write_link(self, _: object) -> None:
        states, name = self.explorer.states, list(STATES)[self.explorer.selected_index or 0]
        if states == self._linked.get(name):
            return
        self._linked = {name: states}
        arguments = states[name].arguments() if name in states else {}
        packs = {key: pack(each, arguments if key == name else {}) for key, each in states.items()}
        rest = {key: packed for key, (packed, _) in packs.items() if packed}
        left_out = " and ".join(dict.fromkeys(lost for _, lost in packs.values() if lost))
        with self.link.hold_sync():
            self.link.query = urlencode({"panel": name, **arguments, **rest})
            self.link.caveat = left_out and f"The link leaves out {left_out}: use Export."

    def __repr__(self) -> str:
        return "Demo()"


def _linked(query: str) -> Explorer:
    """Return the explorer that a query string stands for."""
    given = dict(parse_qsl(query))
    guess = "emergence" if "alpha" in given else "assembly"
    name = one_of("panel", given.get("panel", guess), STATES)
    arguments = {
        key: {"state": unpack(kind, given if key == name else {}, given.get(key, ""))}
        for key, kind in STATES.items()
        if key == name or key in given
    }
    return Explorer(name, **arguments)
