"""The scene that the assembly panel's settings give."""

from __future__ import annotations

from dataclasses import dataclass
from threading import Event

import explorer
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.emergence.macroscale import Macroscale
from explorer.panels.assembly.joining import graph_name, step_pictures
from explorer.panels.assembly.places import Placed, Places
from explorer.panels.assembly.settings import OWN, Future, Settings
from explorer.panels.base.code import Source, call, program
from explorer.panels.panel import require_drawable
from explorer.panels.readings import Measured
from explorer.views.network import Picture


@dataclass(frozen=True, eq=False)
class Scene:
    """A run at one step, ready to draw."""

    settings: Settings
    trunk: Trajectory
    run: Trajectory
    others: dict[Future, Trajectory]
    pool: list[Placed]
    #: The place in the pool of the graph on show, and of the one with which it is compared.
    index: int
    compared: int | None
    joining: tuple[Picture, ...]
    scale: Macroscale | None
    final: bool = True

    @property
    def shown(self) -> Placed:
        """The graph on show: the largest, unless another is being inspected."""
        return self.pool[self.index]

    @property
    def name(self) -> str:
        """The name of the graph on show."""
        return graph_name(self.run, self.index)

    @property
    def measured(self) -> list[Measured]:
        """What the table describes."""
        return [self.pool[at].measured for at in (self.index, self.compared) if at is not None]

    def lines(self) -> list[str]:
        """Return the code for `run`."""
        settings, future = self.settings, self.settings.future
        if settings.saved:
            saved = call("load_futures" if future.trunk else "load", settings.saved_as)
            lines = [f"run = {saved}" + f"[{future.trunk - 1}]" * bool(future.trunk)]
            if added := settings.steps - len(settings.saved[future.trunk]):
                lines.append(f"run = run.extend({added})")
        else:
            rules = settings.rules
            if settings.pool == OWN:
                rules["pool"] = [Source(block.code) for block in settings.blocks]
            usual = {"pool": "paths", "merge_draw": "uniform"}
            rules = {name: value for name, value in rules.items() if value != usual.get(name, ...)}
            lines = [line for block in settings.blocks[:1] for line in block.preamble]
            lines.append(
                f"run = {call('assemble', steps=settings.steps, **rules, seed=settings.seed)}"
            )
        if future.fork is not None:
            seed = settings.seed + future.draw
            lines.append(f"run = run.rewind({settings.history_loss}, seed={seed})")
        if settings.erase_history != self.trunk.erased:
            erase = f"erase_history(seed={settings.seed})"
            lines.append(f"run = run.{erase if settings.erase_history else 'with_history()'}")
        return lines

    @property
    def graph_code(self) -> str:
        """An expression for the graph on show."""
        if self.settings.inspected is None:
            return f"run.largest(step={self.settings.step})"
        return f"run.graph({self.index})"

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        grouping = ["scale = ex.spectral_sweep(graph).best"] * self.settings.macro_nodes
        return program(
            [*self.lines(), f"graph = {self.graph_code}", *grouping, "ex.properties(graph)"]
        )


def build(settings: Settings, before: Scene | None, places: Places, stop: Event) -> Scene:
    """Return the scene for these settings, reusing what is unchanged from the one `before`."""
    trunk = _trunk(settings, before)
    runs = {future: _run(settings, future, trunk) for future in settings.futures}
    run, step = runs.pop(settings.future), settings.step
    require_drawable(max(run.sizes))
    if before and before.run == run:
        run = before.run
    pool = places.pool(run, step, stop)
    if settings.inspected is not None:
        index, compared = settings.inspected, None
    else:
        index, compared = run.largest_index(step), run.largest_index(step - 1) if step else None
    same_step = before and before.run.until(before.settings.step) == run.until(step)
    joining = before.joining if before and same_step else step_pictures(run, step, pool)
    scale = None
    if settings.macro_nodes:
        scale = explorer.spectral_sweep(pool[index].network, stop=stop).best
    return Scene(settings, trunk, run, runs, pool, index, compared, joining, scale)


def _trunk(settings: Settings, before: Scene | None) -> Trajectory:
    if settings.saved:
        trunk = settings.saved[settings.future.trunk]
    elif before and _origin(before.settings) == _origin(settings):
        trunk = before.trunk.until(min(settings.steps, len(before.trunk)))
    else:
        return assemble(settings.steps, seed=settings.seed, **settings.rules)
    return trunk.extend(settings.steps - len(trunk))


def _origin(settings: Settings) -> tuple:
    return settings.rules, settings.seed, settings.saved


def _run(settings: Settings, future: Future, trunk: Trajectory) -> Trajectory:
    run = trunk if future.trunk == settings.future.trunk else settings.saved[future.trunk]
    if future.fork is not None:
        run = run.rewind(max(0, len(run) - future.fork), seed=settings.seed + future.draw)
    if settings.erase_history == run.erased:
        return run
    return run.erase_history(settings.seed) if settings.erase_history else run.with_history()
