"""The emergence panel's first page: both scales, their curve, and grouping by hand."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from explorer.emergence.macro_nodes import KINDS
from explorer.network.information import effectiveness
from explorer.network.parameters import Parameter
from explorer.network.wording import counted
from explorer.panels.base import widgets
from explorer.panels.emergence import actions
from explorer.panels.emergence.figures import Figure, emergence_curve, peak_of, scale_curve
from explorer.panels.emergence.page import EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.search import on_steps
from explorer.panels.emergence.state import EmergenceState
from explorer.plotting.scales import ARRANGEMENTS
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

COLOUR_BY = Parameter("colour_by", "Colour", "What colours the micro network", "")
ARRANGEMENT = Parameter("arrangement", "View", "How the nodes are placed", "layout")
# A click within this share of the curve's width from its peak goes to the peak.
NEAR_PEAK = 0.012


class GroupsPage(EmergencePage):
    """The micro network beside the macro network."""

    title = "Macro-nodes"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.view = NetworkView("ex-scales", on_select=self._select, on_move=self.on_move)
        self.chart = Chart("ex-curve", on_click=lambda x, _: panel.apply(partial(self._click, x)))
        self._curve: tuple = ()
        self.colour = self.bind.control(
            COLOUR_BY,
            read=lambda state: state.colour_by if state.colour_by in self._colours() else "",
            choices=lambda _: self._colours(),
            visible=lambda _: len(self._colours()) > 1,
        )
        self.arrangement = self.bind.control(
            ARRANGEMENT, read=lambda state: state.arranged, choices=self._arrangements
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
        self._words = widgets.Words(classes=f"ex-words {widgets.NEEDS_KERNEL}")
        choices = self.colour, self.arrangement
        row = widgets.box("ex-row ex-editing", *self.buttons.values(), self._words, *choices)
        self.children = [self.view, row, self.chart]
        # The curve is a control of ε or of the scale, and goes where their sliders go.
        widgets.set_visible(self.chart, "scale" in panel.shown_controls)

    def show(self, scene: EmergenceScene) -> None:
        """Draw both scales, and move the cursor on the curve."""
        state = scene.state
        self.view.show(*scene.pictures(), selected=state.selection)
        selected = f"{counted(len(state.selection), 'node')} selected"
        self._words.say(selected if state.selection else "Click or lasso nodes to select them.")
        with self.chart.hold_sync():
            self._show_curve(scene)

    def _show_curve(self, scene: EmergenceScene) -> None:
        state, scale = scene.state, scene.scale
        on_curve = scene.searched and scale.kind == "stationary"
        value, text = scale.causal_emergence, f"{number(scale.causal_emergence)} bits"
        figure: partial[Figure]
        if scene.sweep:
            figure = partial(emergence_curve, scene.sweep, state.min_samples)
            where = "best ε ≈" if state.at_best else "ε ="
            cursor = {"x": scene.epsilon, "text": f"{where} {on_steps(scene.epsilon):.2f}"}
        elif scene.ladder:
            figure = partial(scale_curve, scene.ladder, state.curve)
            cursor = {"x": len(scale.tags), "text": counted(len(scale.tags), "node")}
            if state.curve == "effectiveness":
                value = effectiveness(scale.macro)
                text = number(value)
        else:
            self._curve = ()
            self.chart.cursor = {}
            return plot(self.chart, "The search was cancelled." if scene.final else None)

        level = 0.0 if on_curve else value
        if (asked := (figure.args, level)) != self._curve:
            self._curve = asked
            self.chart.show(*figure(level))
        if not on_curve:
            name = KINDS[scale.kind].label if scene.searched else scene.origin
            self.chart.cursor = {"y": float(np.nan_to_num(value)), "text": f"{name}: {text}"}
        elif scene.sweep and state.at_best and not scale.members:
            reason = "Cancelled" if scene.cancelled else "No ε gains"
            self.chart.cursor = {"y": 0, "text": f"{reason}, so nothing is grouped"}
        else:
            self.chart.cursor = cursor | {"text": f"{cursor['text']}: {text}"}

    def _click(self, x: float, state: EmergenceState) -> EmergenceState:
        scene = self.panel.scene
        if (
            scene is None
            or scene.state.subject != state.subject
            or scene.state.swept != state.swept
        ):
            return state
        if state.swept:
            return actions.set_epsilon(state, x)
        if (ladder := scene.ladder) is None:
            return state
        gain, least, most = state.curve == "gain", int(ladder.nodes[-1]), int(ladder.nodes[0])
        peak = int(ladder.nodes[peak_of(ladder.gains if gain else ladder.effectiveness)])
        along: Callable[[float], float] = float if gain else math.log
        nodes = min(max(round(x), least), most)
        if abs(along(nodes) - along(peak)) <= NEAR_PEAK * (along(most) - along(least)):
            nodes = peak
        return actions.search_with(state, nodes=nodes)

    def _colours(self) -> dict[str, str]:
        return self.panel.scene.colourings if self.panel.scene else {"": "Macro-node"}

    def _arrangements(self, state: EmergenceState) -> dict[str, str]:
        offered = self.panel.scene.subject.arrangements if self.panel.scene else {}
        return offered | {state.arranged: ARRANGEMENTS[state.arranged]}

    def _select(self, nodes: Sequence[int]) -> None:
        if self.panel.scene and self.panel.scene.state.subject == self.panel.state.subject:
            self.panel.change(selection=tuple(sorted(nodes)))

    def _regroup(self, state: EmergenceState, together: bool) -> EmergenceState:
        return actions.regroup(state, self.panel.settled().scale, together)
