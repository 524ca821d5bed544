"""What the assembly panel's pages share."""

from collections.abc import Mapping

import numpy as np

from explorer.panels.assembly.joining import PLAIN, SIDES, side_tags
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base.page import Page
from explorer.views.network import Picture


class AssemblyPage(Page[AssemblyState, AssemblyScene]):
    """A page of the assembly panel."""

    def on_move(self, moved: Mapping[int, tuple[float, float]]) -> None:
        """Keep the places at which nodes of the graph on show were dropped."""
        if (scene := self.panel.scene) and scene.state.subject == self.panel.state.subject:
            self.panel.change(dragged=scene.dragged | dict(moved), dragged_in=scene.index)


def main_picture(scene: AssemblyScene) -> Picture:
    """Draw the graph on show: by macro-node, or by its two sides if this step made it."""
    shown, step = scene.shown, scene.state.step
    title = f"{scene.name}, the largest graph"
    if scene.state.inspected is not None:
        title = f"{scene.name} (click it again to return to the largest)"
    legend: tuple[str, ...] | None = ()
    tags = np.full(shown.network.size, PLAIN)
    if scene.scale:
        tags, legend = scene.scale.node_tags, None
        title += f": {scene.scale.causal_emergence:.3f} bits of causal emergence"
    elif step and scene.index == len(scene.pool) - 1:
        tags, legend = side_tags(scene.run.join(step)), SIDES
    return Picture(shown.network, shown.positions, title, shown.keys, tags=tags, legend=legend)
