"""What the assembly panel's pages share."""

from collections.abc import Mapping

from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base.page import Page


class AssemblyPage(Page[AssemblyState, AssemblyScene]):
    """A page of the assembly panel."""

    def on_move(self, moved: Mapping[int, tuple[float, float]]) -> None:
        """Keep the places at which nodes of the graph on show were dropped."""
        if (scene := self.panel.scene) and scene.state.subject == self.panel.state.subject:
            self.panel.change(dragged=scene.dragged | dict(moved), dragged_in=scene.index)
