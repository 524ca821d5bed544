"""The page on which walkers spread over both scales."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from explorer.emergence.consistency import consistency, shuffled_consistency, walkers, worst_start
from explorer.emergence.macroscale import Macroscale
from explorer.execution.stopping import Stop
from explorer.network.compiled import Reals
from explorer.panels.base import widgets
from explorer.panels.base.page import Computation
from explorer.panels.base.player import Player
from explorer.panels.emergence.figures import divergence_plot
from explorer.panels.emergence.page import EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import WALK_START, WALK_STEP, WALK_STEPS
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

STEP_SECONDS = 0.45


class Walk(NamedTuple):
    """The walkers' shares on each scale, a row per step, and the divergence between them."""

    micro: Reals
    macro: Reals
    divergence: Reals
    #: The divergence of groups of the same sizes, drawn at random.
    shuffled: Reals
    #: The node that they start from, if they start from one.
    start: int | None


class WalkersPage(EmergencePage):
    """An animation of the walkers, above the divergence between the scales."""

    title = "Walkers"
    RECORDED = (WALK_STEP.name,)

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-walkers", on_move=self.on_move)
        self._scale: Macroscale | None = None
        self.time = self.bind.control(WALK_STEP)
        self.chart = Chart(
            "ex-curve",
            on_click=lambda x, _: panel.change(walk_step=min(max(round(x), 0), WALK_STEPS)),
        )
        self._player = Player(
            panel,
            "Walk",
            "Run the walkers",
            STEP_SECONDS,
            lambda state: replace(state, walk_step=(state.walk_step + 1) % (WALK_STEPS + 1)),
            lambda state: state.walk_step == WALK_STEPS,
        )
        self._walks: dict[str, Computation[Walk]] = {
            start: self.computation(self._arrive) for start in ("usual", "worst")
        }
        self._words = widgets.Words()
        controls = self._player.button, self.time, self.bind.control(WALK_START)
        row = widgets.box("ex-row", *controls, *(each.bar for each in self.computations))
        self.children = [row, self.view, self._words, self.chart]

    def show(self, scene: EmergenceScene) -> None:
        """Draw the walkers at the chosen step, running them first if the macroscale is new."""
        scale, seed = scene.scale, scene.state.seed
        if scale is not self._scale:
            self._scale = scale
            for walk in self._walks.values():
                walk.result = None
        for start, walk in self._walks.items():
            walk.run((scale, seed), partial(_walk, scale, start == "worst", seed))
        self._draw(scene)

    def leave(self) -> None:
        """Stop the animation too."""
        super().leave()
        self._player.pause()

    def _arrive(self, walk: Walk | None) -> None:
        usual, worst = (each.result for each in self._walks.values())
        curves = {"divergence": usual.divergence, "shuffled": usual.shuffled} if usual else {}
        if worst:
            curves |= {"worst": worst.divergence, "worst_shuffled": worst.shuffled}
        plot(self.chart, usual and divergence_plot(curves))
        if walk and self.panel.scene:
            self._draw(self.panel.scene)

    def _draw(self, scene: EmergenceScene) -> None:
        (micro, macro), step = scene.grouped_pictures(), scene.state.walk_step
        if walk := self._walks[scene.state.walk_start].result:
            marks = {} if walk.start is None else {walk.start: "start"}
            micro = replace(micro, heat=walk.micro[step], marks=marks)
            macro = replace(macro, heat=walk.macro[step])
            bits = walk.divergence[step]
            self.chart.cursor = {
                "x": step,
                "text": f"{number(bits) if bits < np.inf else '∞'} bits",
            }
        self.view.show(micro, macro)
        words = (
            "Halos show where the walkers are. Groups keep the dynamics if the divergence stays "
            "near 0, well below that of shuffled groups."
        )
        worst = self._walks["worst"].result
        if worst and worst.start is not None and worst.divergence.max() > 1e-9:
            words += f" The worst start is {micro.node_names[worst.start]}."
        self._words.say(words)


def _walk(scale: Macroscale, worst: bool, seed: int, stop: Stop, **_: object) -> Walk:
    start, node = None, None
    if worst:
        start = [worst_start(scale, WALK_STEPS, stop)]
        node = scale.micro.names.index(start[0])
    shuffled = shuffled_consistency(scale, WALK_STEPS, "worst" if worst else None, seed, stop)
    divergence = consistency(scale, WALK_STEPS, start)
    return Walk(*walkers(scale, WALK_STEPS, start), divergence, shuffled, node)
