"""The assembly panel's first page: the largest graph, the step that was taken, and the pool."""

from __future__ import annotations

from functools import partial

from explorer.panels.assembly import actions
from explorer.panels.assembly.history import HistoryChart
from explorer.panels.assembly.joining import cards, step_words
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.store import Store
from explorer.views.network import NetworkView
from explorer.views.pool import PoolStrip


class StepsPage(AssemblyPage):
    """What each step does."""

    title = "Steps"

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-largest", on_move=self.on_move)
        self._joining = NetworkView("ex-joining", "ex-small", placeholder="")
        self._words = widgets.Words(classes="ex-words ex-step-words")
        self.strip = PoolStrip(self._inspect)
        self._history = HistoryChart(self)
        pictures = widgets.box("ex-pictures", self.view, self._joining)
        self.children = [pictures, self._words, self.strip, self._history]

    def show(self, scene: AssemblyScene) -> None:
        """Draw the step."""
        run, step = scene.run, scene.state.step
        self.view.show(scene.picture)
        self._joining.show(*scene.joining)
        self._words.say(step_words(run, step))
        roles = {"largest": run.largest_index(step), "shown": scene.index}
        if step:
            merge = run.merges[step - 1]
            roles |= {"left": merge.left, "right": merge.right, "product": len(scene.pool) - 1}
        self.strip.show(cards(run, scene.pool), roles)
        self._history.show(scene)

    def _inspect(self, index: int) -> None:
        scene = self.panel.scene
        if scene and scene.state == self.panel.state:
            back = index in (scene.state.inspected, scene.run.largest_index(scene.state.step))
            self.panel.apply(partial(actions.inspect, index=None if back else index))
