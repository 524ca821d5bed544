"""The runs, pool and pictures that the assembly panel's state gives."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event

import explorer
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.emergence.macroscale import Macroscale
from explorer.panels.assembly.joining import graph_name, step_pictures
from explorer.panels.assembly.places import Placed, Places
from explorer.panels.assembly.state import OWN, AssemblyState, Future
from explorer.panels.base.code import Source, call, program
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.property_values import PropertyCache
from explorer.panels.base.state import Scene
from explorer.views.network import Picture


@dataclass(frozen=True, eq=False)
class AssemblyScene(Scene[AssemblyState]):
    """A run at one step, ready to draw."""

    trunks: list[Trajectory]
    run: Trajectory
    others: dict[Future, Trajectory]
    pool: list[Placed]
    #: The place in the pool of the graph on show, and of the one with which it is compared.
    index: int
    compared: int | None
    joining: tuple[Picture, ...]
    scale: Macroscale | None

    @property
    def shown(self) -> Placed:
        """The graph on show: the largest, unless another is being inspected."""
        return self.pool[self.index]

    @property
    def name(self) -> str:
        """The name of the graph on show."""
        return graph_name(self.run, self.index)

    @property
    def dragged(self) -> dict[int, tuple[float, float]]:
        """Where nodes of the graph on show were dropped."""
        return self.state.dragged if self.state.dragged_in == self.index else {}

    @property
    def measured(self) -> list[PropertyCache]:
        """What the table describes."""
        return [self.pool[at].measured for at in (self.index, self.compared) if at is not None]

    def lines(self) -> list[str]:
        """Return the code for `run`."""
        state, future = self.state, self.state.future
        place = state.trunks[future.trunk].place
        if state.file and place is not None:
            lines = [*state.file.file.check, f"run = {state.file.code(place)}"]
            if added := state.steps - len(state.file.work[place]):
                lines.append(f"run = run.extend({added})")
        else:
            rules = state.rules
            if state.pool == OWN:
                rules["pool"] = [Source(block.code) for block in state.blocks]
            usual = {"pool": "paths", "merge_draw": "uniform"}
            rules = {name: value for name, value in rules.items() if value != usual.get(name, ...)}
            lines = [*dict.fromkeys(line for block in state.blocks for line in block.preamble)]
            lines.append(f"run = {call('assemble', steps=state.steps, **rules, seed=state.seed)}")
        lines += [edit.code(state.steps, state.seed) for edit in future.edits]
        if state.erase_history != self.trunks[future.trunk].erased:
            erase = f"erase_history(seed={state.seed})"
            lines.append(f"run = run.{erase if state.erase_history else 'with_history()'}")
        return lines

    @property
    def graph_code(self) -> str:
        """An expression for the graph on show."""
        if self.state.inspected is None:
            return f"run.largest(step={self.state.step})"
        return f"run.graph({self.index})"

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        grouping = ["scale = ex.spectral_sweep(graph).best"] * self.state.macro_nodes
        return program(
            [*self.lines(), f"graph = {self.graph_code}", *grouping, "ex.properties(graph)"]
        )


def build(
    state: AssemblyState, before: AssemblyScene | None, places: Places, stop: Event
) -> AssemblyScene:
    """Return the scene of a state, reusing what is unchanged from the one `before`."""
    trunks = [_trunk(state, at, before) for at in range(len(state.trunks))]
    runs = {future: _run(state, future, trunks[future.trunk]) for future in state.futures}
    run, step = runs.pop(state.future), state.step
    require_drawable(max(run.sizes))
    if before and (before.run, before.run.stream) == (run, run.stream):
        run = before.run
    pool = places.pool(run, step, stop)
    if state.inspected is not None:
        index, compared = state.inspected, None
    else:
        index, compared = run.largest_index(step), run.largest_index(step - 1) if step else None
    same_step = before and before.run.until(before.state.step) == run.until(step)
    joining = before.joining if before and same_step else step_pictures(run, step, pool)
    scale = None
    if state.macro_nodes:
        scale = explorer.spectral_sweep(pool[index].network, stop=stop).best
    return AssemblyScene(state, trunks, run, runs, pool, index, compared, joining, scale)


def _trunk(state: AssemblyState, at: int, before: AssemblyScene | None) -> Trajectory:
    steps, place = state.trunks[at].steps, state.trunks[at].place
    if state.file and place is not None:
        trunk = state.file.work[place]
    elif before and before.state.origin == state.origin:
        trunk = before.trunks[at]
    else:
        return assemble(steps, seed=state.seed, **state.rules)
    return trunk.extend(steps - len(trunk)) if steps > len(trunk) else trunk.until(steps)


def _run(state: AssemblyState, future: Future, run: Trajectory) -> Trajectory:
    for edit in future.edits:
        run = edit.applied(run, state.seed)
    if state.erase_history == run.erased:
        return run
    return run.erase_history(state.seed) if state.erase_history else run.with_history()
