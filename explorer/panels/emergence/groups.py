"""The emergence panel's first page: both scales, the curve over ε, and grouping by hand."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.network.core import Network
from explorer.network.wording import counted
from explorer.panels.base import widgets as controls
from explorer.panels.emergence.figures import emergence_curve
from explorer.panels.emergence.pictures import attribute_names, attribute_tags, both_scales
from explorer.panels.emergence.scene import Scene
from explorer.panels.pages import Page
from explorer.plotting.palette import PALETTE
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number


class GroupsPage(Page):
    """The micro network beside the macro network."""

    title = "Macro-nodes"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        self.view = NetworkView(selectable=True)
        self.chart = Chart(on_click=self._click)
        self.colour = controls.choice("Colour by", "What colours the micro network", [("", None)])
        self.buttons = {
            "group": controls.button(
                "Group",
                "Make the selected nodes one macro-node",
                lambda: self._edit(Macroscale.group),
            ),
            "ungroup": controls.button(
                "Ungroup",
                "Let each selected node stand alone",
                lambda: self._edit(Macroscale.ungroup),
            ),
            "undo": controls.button("Undo", "Take back the last edit", panel.undo),
        }
        self._words = controls.Words()
        self._network: Network | None = None
        self._curve: tuple = ()
        self.view.observe(lambda _: self._describe_selection(), "selected")
        self.watch([self.colour])
        self._describe_selection()
        controls.set_visible(self.colour, False)
        row = controls.box("ex-row", *self.buttons.values(), self._words, self.colour)
        self.children = [self.view, row, self.chart]
        # The curve is a control of ε, and goes where the slider goes.
        controls.set_visible(self.chart, "epsilon" in panel.shown_controls)

    def show(self, scene: Scene) -> None:
        """Draw both scales, and move the cursor on the curve."""
        micro, macro = both_scales(scene)
        if scene.network is not self._network:
            self._offer_attributes(scene)
        if self.colour.index:
            tags, legend = attribute_tags(scene.network, self.colour.value)
            # Starting halfway along the palette, lest the colours pass for the macro-nodes'.
            shift = len(PALETTE) // 2
            tags = tags + shift * (tags >= 0)
            micro = replace(micro, tags=tags, legend=[""] * shift + legend)
        self.view.show(micro, macro)
        self.buttons["undo"].disabled = not self.panel.can_undo
        if scene.sweep is None:
            self._curve = ()
            return self.chart.fade()
        gain = f"{number(scene.scale.causal_emergence)} bits"
        level = 0.0 if scene.on_curve else scene.scale.causal_emergence
        with self.chart.hold_sync():
            if (curve := (scene.sweep, scene.settings.min_samples, level)) != self._curve:
                self._curve = curve
                self.chart.show(*emergence_curve(*curve))
            if scene.on_curve:
                best = "best " * (scene.settings.epsilon is None)
                self.chart.cursor = {
                    "x": scene.epsilon,
                    "text": f"{best}ε = {scene.epsilon:.2f}: {gain}",
                }
            else:
                by = "By hand" if scene.settings.edited else METHODS[scene.settings.method].label
                self.chart.cursor = {"y": scene.scale.causal_emergence, "text": f"{by}: {gain}"}

    def _offer_attributes(self, scene: Scene) -> None:
        self._network, names = scene.network, attribute_names(scene.network)
        options = [("Macro-node", None), *((str(name), name) for name in names)]
        with self.panel.quietly():
            kept = self.colour.value if self.colour.value in names else None
            controls.set_options(self.colour, options, kept)
        controls.set_visible(self.colour, bool(names))

    def _describe_selection(self) -> None:
        count = len(self.view.selected)
        self.buttons["group"].disabled = count < 2
        self.buttons["ungroup"].disabled = count < 1
        self._words.say(
            f"{counted(count, 'node')} selected"
            if count
            else "Click or lasso nodes to select them."
        )

    def _edit(self, edit: Any) -> None:
        with self.panel.reporting():
            self.panel.adjust(edited=edit(self.panel.scale, self.panel.selection))
            self.view.selected = []

    def _click(self, x: float, y: float) -> None:
        now = self.panel.settings
        method = now.method if now.swept else "spectral"
        self.panel.adjust(method=method, epsilon=min(max(round(x, 2), 0.0), 1.0))
