"""The emergence panel's first page: both scales, the curve over ε, and grouping by hand."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from explorer.network.parameters import Parameter
from explorer.network.wording import counted
from explorer.panels.base import widgets
from explorer.panels.emergence import actions
from explorer.panels.emergence.figures import emergence_curve
from explorer.panels.emergence.page import EmergencePage, EmergenceStore
from explorer.panels.emergence.scene import EmergenceScene, Search
from explorer.panels.emergence.state import EmergenceState
from explorer.plotting.colouring import attribute_names, coloured_by
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

COLOUR_BY = Parameter("colour_by", "Colour by", "What colours the micro network", "")


class GroupsPage(EmergencePage):
    """The micro network beside the macro network."""

    title = "Macro-nodes"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.view = NetworkView(on_select=self._select, on_move=self.on_move)
        self.chart = Chart(
            on_click=lambda x, _: panel.apply(partial(actions.set_epsilon, epsilon=x))
        )
        self._attributes: dict[str, object] = {}
        self._network: object = None
        self._curve: tuple = ()
        self.colour = self.bind.control(
            COLOUR_BY,
            read=lambda state: state.colour_by if state.colour_by in self._attributes else "",
            choices=lambda _: {"": "Macro-node"} | {name: name for name in self._attributes},
            visible=lambda _: self._attributes,
        )
        self.buttons = {
            "group": self.bind.button(
                "group",
                "Group",
                "Make the selected nodes one macro-node",
                partial(self._regroup, together=True),
                enabled=lambda state: len(state.selection) > 1,
            ),
            "ungroup": self.bind.button(
                "ungroup",
                "Ungroup",
                "Let each selected node stand alone",
                partial(self._regroup, together=False),
                enabled=lambda state: state.selection,
            ),
        }
        self._words = widgets.Words()
        row = widgets.box("ex-row", *self.buttons.values(), self._words, self.colour)
        self.children = [self.view, row, self.chart]
        # The curve is a control of ε, and goes where the slider goes.
        widgets.set_visible(self.chart, "epsilon" in panel.shown_controls)

    def show(self, scene: EmergenceScene) -> None:
        """Draw both scales, and move the cursor on the curve."""
        state, (micro, macro) = scene.state, scene.pictures()
        if scene.network is not self._network:
            self._network = scene.network
            self._attributes = {str(name): name for name in attribute_names(scene.network)}
        if state.colour_by in self._attributes:
            micro = coloured_by(micro, self._attributes[state.colour_by])
        self.view.show(micro, macro, selected=state.selection)
        selected = f"{counted(len(state.selection), 'node')} selected"
        self._words.say(selected if state.selection else "Click or lasso nodes to select them.")
        if scene.search:
            self._show_curve(scene, scene.search)
        else:
            self._curve = ()
            self.chart.fade()

    def _show_curve(self, scene: EmergenceScene, search: Search) -> None:
        state, gain = scene.state, scene.scale.causal_emergence
        on_curve, bits = scene.searched and state.swept, f"{number(gain)} bits"
        with self.chart.hold_sync():
            if (
                curve := (search.sweep, state.min_samples, 0.0 if on_curve else gain)
            ) != self._curve:
                self._curve = curve
                self.chart.show(*emergence_curve(*curve))
            if not on_curve:
                self.chart.cursor = {"y": gain, "text": f"{scene.origin}: {bits}"}
            elif state.epsilon is None and not scene.scale.members:
                self.chart.cursor = {"y": 0, "text": "No ε gains, so nothing is grouped"}
            else:
                where = "best ε ≈" if state.epsilon is None else "ε ="
                text = f"{where} {scene.epsilon:.2f}: {bits}"
                self.chart.cursor = {"x": scene.epsilon, "text": text}

    def _select(self, nodes: Sequence[int]) -> None:
        if self.panel.scene and self.panel.scene.state.subject == self.panel.state.subject:
            self.panel.change(selection=tuple(sorted(nodes)))

    def _regroup(self, state: EmergenceState, together: bool) -> EmergenceState:
        return actions.regroup(state, self.panel.settled().scale, together)
