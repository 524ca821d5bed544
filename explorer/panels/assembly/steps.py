"""The assembly panel's first page: the largest graph, the step that was taken, and the pool."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from explorer.panels.assembly.history import HistoryChart
from explorer.panels.assembly.joining import PLAIN, SIDES, graph_name, side_tags, step_words
from explorer.panels.assembly.scene import Scene
from explorer.panels.base import widgets as controls
from explorer.panels.pages import Page
from explorer.views.network import NetworkView, Picture
from explorer.views.pool import PoolStrip

if TYPE_CHECKING:
    from explorer.panels.assembly.panel import AssemblyPanel


class StepsPage(Page):
    """What each step does."""

    title = "Steps"

    def __init__(self, panel: AssemblyPanel) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-largest")
        self._joining = NetworkView("ex-stacked", "ex-joining", placeholder="")
        self._words = controls.Words(classes="ex-words ex-step-words")
        self._strip = PoolStrip(self._inspect)
        self._history = HistoryChart(self)
        pictures = controls.box("ex-pictures", self.view, self._joining)
        self.children = [pictures, self._words, self._strip, self._history]

    def show(self, scene: Scene) -> None:
        """Draw the step."""
        run, step = scene.run, scene.settings.step
        self.view.show(main_picture(scene))
        self._joining.show(*scene.joining)
        self._words.say(step_words(run, step))
        roles = {"largest": run.largest_index(step), "shown": scene.index}
        if step:
            merge = run.merges[step - 1]
            roles |= {"left": merge.left, "right": merge.right, "product": len(scene.pool) - 1}
        with self._strip.hold_sync():
            self._strip.roles = roles
            self._strip.graphs = [
                (graph_name(run, index), placed.network.size, placed.thumbnail)
                for index, placed in enumerate(scene.pool)
            ]
        self._history.show(scene)

    def _inspect(self, index: int) -> None:
        scene = self.panel.scene
        back = index in (scene.settings.inspected, scene.run.largest_index(scene.settings.step))
        if scene.settings == self.panel.settings:
            self.panel.change(inspected=None if back else index)


def main_picture(scene: Scene) -> Picture:
    """Draw the graph on show: by macro-node, or by its two sides if this step made it."""
    shown, step = scene.shown, scene.settings.step
    title = f"{scene.name}, the largest graph"
    if scene.settings.inspected is not None:
        title = f"{scene.name} (click it again to return to the largest)"
    legend: tuple[str, ...] | None = ()
    tags = np.full(shown.network.size, PLAIN)
    if scene.scale:
        tags, legend = scene.scale.node_tags, None
        title += f": {scene.scale.causal_emergence:.3f} bits of causal emergence"
    elif step and scene.index == len(scene.pool) - 1:
        tags, legend = side_tags(scene.run.join(step)), SIDES
    return Picture(shown.network, shown.positions, title, shown.keys, tags=tags, legend=legend)
