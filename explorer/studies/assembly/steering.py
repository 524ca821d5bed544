"""Steering an assembly: choosing among its futures at every step."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.assembly.batch import Grown
from explorer.assembly.plan import MOST_STEPS
from explorer.assembly.pools import Pool
from explorer.assembly.selection import Bounds, Population, replay
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.catalogue import PROPERTIES, Property, PropertyLike
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of, real_number, whole_number
from explorer.network.compiled import Reals
from explorer.network.streams import STREAMS, fresh_stream, substream
from explorer.plotting.cones import steering_figure
from explorer.studies.assembly.measuring import measure_grown, one_property
from explorer.studies.running import Reporter, Spread, run_rounds
from explorer.studies.study import Study

MAX_NODES = 1000  # By default. Selection for size would double it at every step.
MOST_CHILDREN = 200_000  # population × steps
GRAPHS_PER_TASK = (1_000, 20, 5)  # by the property's cost
STATISTICS = ("minimum", "mean", "maximum")
COLUMNS = ["step", "best", "nodes", *STATISTICS, *(f"unselected_{name}" for name in STATISTICS)]


@dataclass(frozen=True, eq=False, repr=False)
class Steering(Study):
    """A `Study` that also holds the best run, and the stream that drew each of its new steps."""

    best: Trajectory
    streams: tuple[int, ...]


class SteeringError(ValueError):
    """Steering could not go on. Its `study` holds the steps up to there."""

    study: Steering


class Generation(NamedTuple):
    """The population after a step: its row of the table, and the streams of its best run."""

    row: tuple[float, ...]
    streams: list[int]


def steer(
    property: PropertyLike = "clustering",
    steps: int = 25,
    population: int = 40,
    min_nodes: int = 30,
    max_degree: int | None = None,
    seed: Seed = None,
    *,
    goal: str | float = "max",
    max_nodes: int = MAX_NODES,
    p: float = 0.5,
    max_merges: int | None = 3,
    pool: Pool = None,
    merge_draw: str = "uniform",
    start: Trajectory | None = None,
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Steering:
    """Select among the futures of an assembly, for a property of its largest graph.

    Each run of a population takes one random step, and the population is then refilled from its
    best quarter. A step that breaks the bounds is drawn again. The floor on size rises along the
    way, up to `min_nodes`. As many runs grow within the same bounds with no selection, to compare.

    Parameters
    ----------
    property : str or function
        The name of a property, or a function that takes a NetworkX graph and returns a number.
    steps, population : int
    min_nodes, max_nodes : int
        The bounds on the largest graph at the end.
    max_degree : int, optional
        The most neighbours of any node. 4 gives the skeletons of carbon compounds.
    goal : "max", "min" or a number
        Whether to raise the property, lower it or bring it near a value.
    seed, p, max_merges, pool, merge_draw
        As for `assemble`.
    start : Trajectory, optional
        A run to continue by its own rules, in place of `p`, `max_merges`, `pool` and `merge_draw`.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        ``.best`` is the best run, a `Trajectory`. The table has a row per step: the value ("best")
        and the nodes of the best run then, the minimum, mean and maximum of the population, and
        those of the unselected runs.

    Raises
    ------
    ValueError
        If no run meets the bounds, or the function raises or returns NaN. Once steering has begun,
        the error's ``.study`` holds the steps so far.

    Examples
    --------
    >>> study = steer("rings", steps=12, min_nodes=10, max_degree=4, seed=1, goal=5)
    >>> graph = study.best.largest()
    >>> graph.number_of_edges() - len(graph) + 1
    5
    """
    fresh = assemble(0, p, max_merges, 0, pool=pool, merge_draw=merge_draw)
    if start is not None and fresh != assemble(0, seed=0):
        raise ValueError("start has its own rules and pool: leave out p, max_merges and the rest")
    start, bounds = fresh if start is None else start, (min_nodes, max_nodes, max_degree)
    plan = Selection.checked(one_property(property), goal, start, steps, population, *bounds)
    done: list[Generation] = []

    def rounds(spread: Spread) -> Iterator[Generation]:
        for generation in plan.generations(fresh_stream(seed), spread):
            done.append(generation)
            yield generation

    try:
        return run_rounds(
            rounds,
            steps + 1,
            plan.study,
            label="Steering",
            executor=executor,
            progress=progress,
            stop=stop,
        )
    except SteeringError as error:
        error.study = plan.study(done)
        raise


@dataclass(frozen=True)
class Selection:
    """All that defines a steering but its seed."""

    entry: Property
    goal: str | float
    start: Trajectory
    steps: int
    population: int
    bounds: Bounds
    unselected: int

    @classmethod
    def checked(
        cls, entry: Property, goal: Any, start: Any, steps: int, population: int, *bounds: Any
    ) -> Selection:
        """Check the arguments of `steer`. `bounds` are min_nodes, max_nodes and max_degree."""
        if not isinstance(start, Trajectory) or start.erased:
            raise ValueError(f"start must be a Trajectory that has its history, not {start!r:.80}")
        goal = (
            one_of("goal", goal, ("max", "min"))
            if isinstance(goal, str)
            else real_number("goal", goal)
        )
        steps = whole_number("steps", steps, 1, MOST_STEPS - len(start))
        population = whole_number("population", population, 2, MOST_CHILDREN // steps)
        return cls(
            entry, goal, start, steps, population, Bounds.checked(start, steps, *bounds), population
        )

    def generations(self, stream: int, spread: Spread) -> Iterator[Generation]:
        """Yield the start and then each step. Selected runs come first in every array."""
        start, size, runs = self.start, self.population, Population(self.start)
        values = self._measured(runs.largest(), spread)
        yield Generation((len(start), values[0], max(start.sizes), *values.repeat(6)), [])

        parents, others = np.zeros(size + self.unselected, int), np.zeros(size, int)
        floors = self.bounds.rising(max(start.sizes), self.steps)
        for step, bounds in enumerate(floors, len(start) + 1):
            before, draws = copy(runs), substream(stream, step) % STREAMS
            alive = runs.step(parents, bounds, draws)
            if not alive[:size].any():  # The best are at a dead end, so any run may be a parent.
                runs, parents = before, np.concatenate([others, parents[size:]])
                alive = runs.step(parents, bounds, draws)
            if not (kept := np.count_nonzero(alive[:size])):
                raise SteeringError(
                    f"steering found no run that meets the bounds: at step {step:,}, no draw gave "
                    f"{bounds}. Widen the bounds, or try more steps, more runs or another seed"
                )
            values, graphs = values[parents[alive]], runs.largest()
            if len(changed := np.flatnonzero(runs.changed)):
                values[changed] = self._measured(graphs.chosen(changed), spread)
            best, *_ = ranking = np.argsort(self._shortfall(values[:kept]), kind="stable")
            statistics = *_statistics(values[:kept]), *_statistics(values[kept:])
            row = step, values[best], graphs.nodes[best], *statistics
            yield Generation(row, runs.streams(best))
            chosen = np.resize(ranking[: max(1, size // 4)], size)
            parents = np.concatenate([chosen, np.arange(kept, len(values))])
            others = np.linspace(0, len(values) - 1, size).astype(int)

    def study(self, generations: list[Generation]) -> Steering:
        """Return the study of the generations so far."""
        table = pd.DataFrame([each.row for each in generations], columns=COLUMNS)
        first, target = len(self.start), None if isinstance(self.goal, str) else self.goal
        spec = steering_figure(table, self.entry.label, first, first + self.steps, target)
        streams = tuple(generations[-1].streams if generations else ())
        return Steering(
            table,
            spec,
            replay(self.start, streams),
            streams,
            complete=len(generations) > self.steps,
        )

    def _shortfall(self, values: Reals) -> Reals:
        """Return what selection lowers, rounded so that isomorphic graphs tie. NaN sorts last."""
        if isinstance(self.goal, str):
            values = -values if self.goal == "max" else values
        else:
            values = np.abs(values - self.goal)
        return values.astype(np.float32)

    def _measured(self, graphs: Grown, spread: Spread) -> Reals:
        numbers = np.arange(len(graphs.nodes))
        tasks = -(-len(numbers) // GRAPHS_PER_TASK[self.entry.cost])
        parts = list(map(graphs.chosen, np.array_split(numbers, tasks))) if tasks > 1 else [graphs]
        return np.concatenate(spread(partial(_values, self.entry), parts))


def _values(entry: Property, graphs: Grown) -> Reals:
    """Measure some graphs. A property of the catalogue may be undefined, but no user's function."""
    if entry.name in PROPERTIES:
        return measure_grown(graphs, [entry])[:, 0]
    try:
        values = measure_grown(graphs, [entry])[:, 0]
    except Exception as error:
        raise SteeringError(f"{entry.name} raised {type(error).__name__}: {error}") from error
    if len(faults := np.flatnonzero(~np.isfinite(values))):
        raise SteeringError(
            f"{entry.name} returned {values[faults[0]]} for a graph of {graphs.nodes[faults[0]]:,} "
            "nodes, and steering needs a finite number"
        )
    return values


def _statistics(values: Reals) -> tuple[float, float, float]:
    known = values[~np.isnan(values)]
    return (known.min(), known.mean(), known.max()) if len(known) else (np.nan,) * 3
