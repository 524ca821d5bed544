"""The page that asks whether the graph on show is unusual among its controls."""

from __future__ import annotations

from functools import partial

import explorer
from explorer.network.controls.sampling import CONTROL_MODELS, draw_control
from explorer.network.layout.positions import node_positions
from explorer.network.parameters import Parameter
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.page import charting
from explorer.panels.base.store import Store
from explorer.plotting.picture import Picture
from explorer.views.chart import Chart
from explorer.views.network import NetworkView

SAMPLES = 1000
CONTROL_MODEL = Parameter(
    "control_model",
    "Controls",
    "What the random graphs keep of this one",
    "degree",
    choices={name: model.label for name, model in CONTROL_MODELS.items()},
)


class UnusualPage(AssemblyPage):
    """The paper's Figure 1c, following the current step."""

    title = "Is it unusual?"

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self.model = self.bind.control(CONTROL_MODEL)
        self.view, self.chart = NetworkView(), Chart()
        self._control = self.computation(self._draw)
        self._histograms = self.computation(charting(self.chart))
        self._meaning = widgets.Words()
        bars = self._control.bar, self._histograms.bar
        row = widgets.box("ex-row", self.model, self._meaning, *bars)
        self.children = [row, widgets.box("ex-unusual", self.view, self.chart)]

    def show(self, scene: AssemblyScene) -> None:
        """Draw the graph at once, then one control and the histograms of all."""
        network, model, seed = asked = (
            scene.shown.network,
            scene.state.control_model,
            scene.state.seed,
        )
        self._picture = scene.picture
        self._meaning.say(CONTROL_MODELS[model].meaning)

        def one_control(**_: object) -> Picture:
            control = draw_control(network, model, seed)
            title = f"One of {SAMPLES:,} controls"
            return Picture(control, node_positions(control), title, scene.shown.keys)

        self._control.run(asked, one_control)
        self._draw(self._control.result)
        study = partial(explorer.unusualness, network, model, SAMPLES, seed)
        self._histograms.run(asked, study, "Controls")

    def _draw(self, control: Picture | None) -> None:
        waiting = Picture(self._picture.network, self._picture.positions, "Drawing a control…")
        self.view.show(self._picture, control or waiting)
