"""The page on which walkers spread over both scales."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from explorer.emergence.consistency import consistency, walkers
from explorer.emergence.macroscale import Macroscale
from explorer.network.compiled import Reals
from explorer.panels.base import widgets
from explorer.panels.base.player import Player
from explorer.panels.emergence.figures import divergence_plot
from explorer.panels.emergence.page import EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import WALK_STEP, WALK_STEPS
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

STEP_SECONDS = 0.45


class Walk(NamedTuple):
    """The walkers' shares on each scale, a row per step, and the divergence between them."""

    micro: Reals
    macro: Reals
    divergence: Reals


class WalkersPage(EmergencePage):
    """An animation of the walkers, above the divergence between the scales."""

    title = "Walkers"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-medium", on_move=self.on_move)
        self.time = self.bind.control(WALK_STEP)
        self.chart = Chart(
            on_click=lambda x, _: panel.change(walk_step=min(max(round(x), 0), WALK_STEPS))
        )
        self._player = Player(
            panel,
            "Walk",
            "Run the walkers",
            STEP_SECONDS,
            lambda state: replace(state, walk_step=(state.walk_step + 1) % (WALK_STEPS + 1)),
            lambda state: state.walk_step == WALK_STEPS,
        )
        self._walking = self.computation(self._arrive)
        words = widgets.Words(
            "Walkers start on the ungrouped nodes, and a halo's area is their share on a node. "
            "The scales are consistent if the divergence stays near 0."
        )
        row = widgets.box("ex-row", self._player.button, self.time, self._walking.bar)
        self.children = [row, self.view, words, self.chart]

    def show(self, scene: EmergenceScene) -> None:
        """Draw the walkers at the chosen step, running them first if the macroscale is new."""
        self._walking.run((scene.scale,), partial(_walk, scene.scale))
        self._draw(scene)

    def leave(self) -> None:
        """Stop the animation too."""
        super().leave()
        self._player.pause()

    def _arrive(self, walk: Walk | None) -> None:
        plot(self.chart, walk and divergence_plot(walk.divergence))
        if walk and self.panel.scene:
            self._draw(self.panel.scene)

    def _draw(self, scene: EmergenceScene) -> None:
        (micro, macro), step = scene.pictures(), scene.state.walk_step
        if walk := self._walking.result:
            micro = replace(micro, heat=walk.micro[step])
            macro = replace(macro, heat=walk.macro[step])
            self.chart.cursor = {"x": step, "text": f"{number(walk.divergence[step])} bits"}
        self.view.show(micro, macro)


def _walk(scale: Macroscale, **_: object) -> Walk:
    return Walk(*walkers(scale, WALK_STEPS), consistency(scale, WALK_STEPS))
