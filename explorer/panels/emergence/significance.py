"""The page that asks whether a gain is more than chance."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

import explorer
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.panels.base import widgets
from explorer.panels.emergence.page import OTHER_GROUPS, EmergencePage, EmergenceStore, plot
from explorer.panels.emergence.scene import EmergenceScene, Subject
from explorer.plotting.picture import Picture
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

if TYPE_CHECKING:
    from explorer.studies.emergence.significance import Significance

SAMPLES = 200


class SignificancePage(EmergencePage):
    """The verdict, the network beside one control, and its gain among all the controls'."""

    title = "Is it real?"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        self.verdict = widgets.Words(classes="ex-words ex-verdict")
        self.view, self.chart = NetworkView("ex-beside-control"), Chart("ex-gains")
        self._test, self._pair = self.computation(self._judge), self.computation(self._draw)
        self._words = widgets.Words()
        row = widgets.box("ex-row", self._words, self._test.bar)
        self.children = [self.verdict, self.chart, row, self.view]

    def show(self, scene: EmergenceScene) -> None:
        """Test the search's best gain, if the network, the method or the seed has changed."""
        state, search = scene.state, scene.search
        if search is None or scene.cancelled:
            reason = "The search was cancelled." if search else "Waiting for the search…"
            self._test.run((reason,), lambda **_: reason)
            self._pair.run((reason,), lambda **_: None)
            self.view.show(scene.laid_out[0])
            return
        best, seed = search.best, state.seed
        words = (
            f"Controls keep the degrees, directions, weights and pieces, and get the same search "
            f"({METHODS[search.method].label})."
        )
        if scene.scale.kind != best.kind or not np.array_equal(scene.scale.labels, best.labels):
            words += " The test is of its best macroscale, not of the groups that you chose."
            self.view.add_class(OTHER_GROUPS)
        else:
            self.view.remove_class(OTHER_GROUPS)
        self._words.say(words)
        test = partial(explorer.significance, best, SAMPLES, seed, method=search.method)
        self._test.run((best, seed), test, "Controls")
        self._pair.run(
            (best, seed, state.arranged, state.name_by), partial(_beside_a_control, scene, best)
        )

    def _judge(self, test: Significance | str | None) -> None:
        if isinstance(test, str):
            self.verdict.say(test)
            return self.chart.clear("")
        self.verdict.say(test.verdict if test else "Searching random networks like this one…")
        plot(self.chart, (test.spec, test.table) if test else None)

    def _draw(self, pictures: list[Picture] | None) -> None:
        if pictures:
            self.view.show(*pictures)


def _beside_a_control(
    scene: EmergenceScene, best: Macroscale, stop: Stop, **_: object
) -> list[Picture]:
    from explorer.studies.emergence.significance import control_scale  # It imports pandas.

    state = scene.state
    if state.arranged == "own":  # A control has no positions of its own.
        state = replace(state, arrangement="gathered")
    control = control_scale(best.micro, state.seed, state.search, stop)
    raise_if_stopped(stop)
    sides = [("This network", best, scene.subject)]
    if control.micro.pattern != best.micro.pattern:
        sides.append(("One control", control, Subject(control.micro, scene.subject.pieces)))
    return [
        replace(
            subject.picture(scale, state), title=f"{name}: {number(scale.causal_emergence)} bits"
        )
        for name, scale, subject in sides
    ]
