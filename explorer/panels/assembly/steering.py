"""The page that selects among futures, and lets the user adopt the best."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

import explorer
from explorer.assembly.selection import MOST_NODES
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import PROPERTIES
from explorer.execution.progress import Progress
from explorer.execution.stopping import Stop
from explorer.network.parameters import Parameter
from explorer.network.wording import counted
from explorer.panels.assembly import actions
from explorer.panels.assembly.edits import Steered, SteerOptions
from explorer.panels.assembly.joining import plain_picture
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.places import Places
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.store import Store
from explorer.plotting.picture import Picture
from explorer.views.chart import Chart
from explorer.views.network import NetworkView
from explorer.views.table import number

if TYPE_CHECKING:
    from explorer.studies.assembly.steering import Steering

USUAL = SteerOptions()
GOALS = {"max": "As high as it goes", "min": "As low as it goes", "near": "Near a value"}
DEGREES = {None: "No limit"} | {
    most: f"{most}{', as in carbon' * (most == 4)}" for most in range(2, 9)
}
STARTS = {False: "the starting pool", True: "the step on show"}
AIMS = (
    widgets.property_parameter("property", "Steer", USUAL.property),
    Parameter("goal", "", "What to do with the property", USUAL.goal, choices=GOALS),
    Parameter("value", "Value", "The value to come near", USUAL.value),
    Parameter("onwards", "from", "Where the runs begin", USUAL.onwards, choices=STARTS),
)
BOUNDS = (
    Parameter("steps", "Steps", "How many steps to select", USUAL.steps, 1, 200),
    Parameter("population", "Runs", "How many runs compete", USUAL.population, 2, 1000),
    Parameter(
        "min_nodes",
        "Fewest nodes",
        "In the largest graph at the end",
        USUAL.min_nodes,
        0,
        MOST_NODES,
    ),
    Parameter("max_nodes", "Most nodes", "In any graph", USUAL.max_nodes, 2, MOST_NODES),
    Parameter(
        "max_degree", "Greatest degree", "The most neighbours of any node", None, choices=DEGREES
    ),
)


class Found(NamedTuple):
    """A steering so far, with its best run as an edit and as a picture."""

    study: Steering
    edit: Steered
    picture: Picture


class SteerPage(AssemblyPage):
    """The population against unselected runs, beside the best graph so far."""

    title = "Steer"
    RECORDABLE = False

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self.chart, self.view = Chart(), NetworkView(placeholder="")
        self._words, self._places = widgets.Words(classes="ex-words ex-result"), Places()
        self._work = self.computation(self._draw)
        self.options = {each.name: self._control(each) for each in (*AIMS, *BOUNDS)}
        self.adopt = self.bind.button(
            "adopt",
            "Adopt this run",
            "Put the best run on the timeline, to step through, rewind or send on",
            self._adopt,
            main=True,
        )
        aims, bounds = ([self.options[each.name] for each in row] for row in (AIMS, BOUNDS))
        self.children = [
            widgets.box("ex-row", *aims),
            widgets.box("ex-row", *bounds),
            widgets.box("ex-row ex-outcome", self.adopt, self._words, self._work.bar),
            widgets.box("ex-steered", self.chart, self.view),
        ]

    def show(self, scene: AssemblyScene) -> None:
        """Steer anew if the options, the seed or the run to start from have changed."""
        asked = _asked(scene)
        self._work.run(asked, partial(self._steer, *asked), "Steering")

    def _control(self, parameter: Parameter) -> Any:
        name = parameter.name
        return self.bind.control(
            replace(parameter, name=f"steer_{name}"),
            read=lambda state: getattr(state.steer, name),
            write=lambda state, value: replace(
                state, steer=structs.replace(state.steer, **{name: value})
            ),
            visible=lambda state: name != "value" or state.steer.goal == "near",
        )

    def _steer(
        self, start: Trajectory, options: SteerOptions, seed: int, progress: Callable, stop: Stop
    ) -> Found:
        def found(study: Steering) -> Found:
            best = study.best
            placed = self._places.pool(best, len(best), None)[best.largest_index()]
            title = f"The best graph{'' if study.complete else ' so far'}, at step {len(best)}"
            picture = plain_picture(placed.network, placed.positions, title)
            return Found(
                study,
                Steered(len(start), options, study.streams),
                replace(picture, keys=placed.keys),
            )

        def relay(update: Progress) -> None:
            progress(replace(update, result=lambda: found(update.result())))

        return found(
            explorer.steer(**options.arguments(), start=start, seed=seed, progress=relay, stop=stop)
        )

    def _draw(self, found: Found | None) -> None:
        self.adopt.disabled = not (found and found.edit.streams)
        if found is None or found.study.table.empty:
            self.chart.fade()
            self._words.say("")
            return
        self.chart.show(found.study.spec, found.study.table)
        self.view.show(found.picture)
        last, label = found.study.table.iloc[-1], PROPERTIES[found.edit.options.property].label
        low, high = number(last["unselected_minimum"]), number(last["unselected_maximum"])
        self._words.say(
            f"{label}: {number(last['best'])} with {counted(int(last['nodes']), 'node')}\n"
            f"Runs within the same bounds, with no selection, have {low} to {high}."
        )

    def _adopt(self, state: AssemblyState) -> AssemblyState:
        self.panel.settled()  # Any change on its way has now replaced the result.
        found = self._work.result
        return actions.adopt(state, found.edit) if found and found.edit.streams else state


def _asked(scene: AssemblyScene) -> tuple[Trajectory, SteerOptions, int]:
    state = scene.state
    start = scene.run.with_history().until(state.step if state.steer.onwards else 0)
    return start, state.steer, state.seed
