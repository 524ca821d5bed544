"""What the assembly panel's pages share."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.panels.assembly.joining import by_side, plain_picture
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base.page import Page
from explorer.plotting.picture import Picture
from explorer.plotting.scales import micro_picture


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
        title = f"{scene.name}, from the pool"
    picture = plain_picture(shown.network, shown.positions, title)
    if scene.scale:
        title += f": {scene.scale.causal_emergence:.3f} bits of causal emergence"
        picture = replace(micro_picture(scene.scale, shown.positions), title=title)
    elif step and scene.index == len(scene.pool) - 1:
        picture = replace(picture, colouring=by_side(scene.run.join(step), legend=True))
    return replace(picture, keys=shown.keys).with_moved(scene.dragged)
