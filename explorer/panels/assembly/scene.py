"""The runs, pool and pictures that the assembly panel's state gives."""

from __future__ import annotations

from dataclasses import dataclass, replace

import explorer
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.emergence.macroscale import Macroscale
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.panels.assembly.edits import resized, resizing_code
from explorer.panels.assembly.joining import by_side, graph_name, plain_picture, step_pictures
from explorer.panels.assembly.places import Placed, Places
from explorer.panels.assembly.state import OWN, AssemblyState, Future, Trunk
from explorer.panels.base.code import Source, call, program
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.property_values import PropertyCache
from explorer.panels.base.state import Scene
from explorer.plotting.picture import Picture
from explorer.plotting.scales import micro_picture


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

    @property
    def picture(self) -> Picture:
        """The graph on show: by macro-node, or by its two sides if this step made it."""
        shown, step = self.shown, self.state.step
        role = "the largest graph" if self.state.inspected is None else "from the pool"
        picture = plain_picture(shown.network, shown.positions, f"{self.name}, {role}")
        if self.scale:
            title = f"{self.name}: {self.scale.causal_emergence:.3f} bits of causal emergence"
            picture = replace(micro_picture(self.scale, shown.positions), title=title)
        elif step and self.index == len(self.pool) - 1:
            picture = replace(picture, colouring=by_side(self.run.join(step), legend=True))
        return replace(picture, keys=shown.keys).with_moved(self.dragged)

    def pictures(self) -> list[Picture]:
        """Return what a saved notebook shows of the scene."""
        return [self.picture]

    def lines(self) -> list[str]:
        """Return the code for `run`."""
        state, future = self.state, self.state.future
        trunk = state.trunks[future.trunk]
        if state.file and trunk.place is not None:
            saved = state.file.work[trunk.place]
            lines, length = (
                [*state.file.file.check, f"run = {state.file.code(trunk.place)}"],
                len(saved),
            )
            lines += ["run = run.with_history()"] * bool(trunk.edits and saved.erased)
        else:
            rules = state.rules
            if state.pool == OWN:
                rules["pool"] = [Source(block.code) for block in state.blocks]
            usual = {"pool": "paths", "merge_draw": "uniform"}
            rules = {name: value for name, value in rules.items() if value != usual.get(name, ...)}
            lines = [*dict.fromkeys(line for block in state.blocks for line in block.preamble)]
            length = trunk.edits[0].after if trunk.edits else trunk.steps
            lines.append(f"run = {call('assemble', steps=length, **rules, seed=state.seed)}")
        for edit in trunk.edits:
            lines += [*resizing_code(length, edit.after), edit.code(edit.after, state.seed)]
            length = edit.end
        lines += resizing_code(length, trunk.steps)
        if future.rewind:
            lines.append(future.rewind.code(trunk.steps, state.seed))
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
        grouping = ["scale = ex.coarse_grain(graph, seed=1)"] * self.state.macro_nodes
        return program(
            [*self.lines(), f"graph = {self.graph_code}", *grouping, "ex.properties(graph)"]
        )


def build(
    state: AssemblyState, before: AssemblyScene | None, places: Places, stop: Stop
) -> AssemblyScene:
    """Return the scene of a state, reusing what is unchanged from the one `before`."""
    trunks = [_trunk(state, trunk, before) for trunk in state.trunks]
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
        # The same search as that of the property "causal_emergence", so that the two agree.
        scale = explorer.coarse_grain(pool[index].network, seed=1, stop=stop)
        raise_if_stopped(stop)
    return AssemblyScene(state, trunks, run, runs, pool, index, compared, joining, scale)


def _trunk(state: AssemblyState, trunk: Trunk, before: AssemblyScene | None) -> Trajectory:
    if before and before.state.origin == state.origin and trunk.place is None:
        for known, run in zip(before.state.trunks, before.trunks, strict=True):
            if (known.place, known.edits) == (None, trunk.edits):
                return resized(run, trunk.steps)
    if state.file and trunk.place is not None:
        run = state.file.work[trunk.place]
    else:
        run = assemble(0, seed=state.seed, **state.rules)
    for edit in trunk.edits:
        run = edit.applied(resized(run.with_history(), edit.after), state.seed)
    return resized(run, trunk.steps)


def _run(state: AssemblyState, future: Future, run: Trajectory) -> Trajectory:
    if future.rewind:
        run = future.rewind.applied(run, state.seed)
    if state.erase_history == run.erased:
        return run
    return run.erase_history(state.seed) if state.erase_history else run.with_history()
