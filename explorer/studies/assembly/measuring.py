"""MeasureJob batches of assembly runs: what ensembles, cones and maps share."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np

from explorer.assembly.batch import MOST_RUNS, Batch, Grown
from explorer.assembly.plan import MOST_STEPS, Rules
from explorer.assembly.pools import Pool, starting_pool
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import PROPERTIES, Property, PropertyLike, property_entries
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.streams import Wholes, fresh_stream
from explorer.studies.running import run_tasks
from explorer.studies.small_graphs import measure_many, measure_one

T = TypeVar("T")

SUBJECTS = ("largest", "pool")

# A task builds about this many edges, or fewer if it does more than count: some milliseconds.
EDGES_PER_TASK = 1_000_000


def fresh_runs(
    runs: int,
    steps: int,
    seed: Seed,
    p: float,
    max_merges: int | None,
    pool: Pool,
    merge_draw: str,
    name: str = "runs",
) -> Batch:
    """Return the batch in which run i is ``assemble(seed=batch.streams[i])``."""
    start = Trajectory(Rules.checked(p, max_merges, merge_draw), starting_pool(pool), (), (), 0)
    steps = whole_number("steps", steps, 0, MOST_STEPS)
    return Batch(start, steps, consecutive_streams(name, runs, seed))


def erased_runs(batch: Batch) -> Batch:
    """Return the same runs with their history erased."""
    return replace(batch, past=batch.past.erase_history(0))


def consecutive_streams(name: str, count: int, seed: Seed) -> Wholes:
    """Return `count` streams in a row. `name` is what an error calls the count."""
    return np.arange(whole_number(name, count, 1, MOST_RUNS)) + fresh_stream(seed)


@dataclass(frozen=True, eq=False)
class MeasureJob:
    """The job of measuring the largest graph, or the pool, at the `last` few steps of each run."""

    batch: Batch
    entries: list[Property]
    of: str = "largest"
    last: int = 1

    def __post_init__(self) -> None:
        one_of("of", self.of, SUBJECTS)
        if not self.entries:
            raise ValueError("properties must name at least 1 property, not []")

    def tasks(self) -> list[MeasureJob]:
        """Split the job into short ones, after checking every run against the limits."""
        batch, work = self.batch, []
        for plans in batch.planned():
            self._check_size(int(plans["nodes"].max()))
            new_edges = plans["edges"][:, len(batch.past.plan) :].sum(axis=1)
            work.append(new_edges + plans[0].nbytes // 8)  # The plan takes room too.
        # Every task copies the past, so none does less than that.
        share = max(EDGES_PER_TASK, batch.past.plan["edges"].sum()) // self._effort
        task_of_run = np.cumsum(np.concatenate(work)) // share
        bounds = [*np.flatnonzero(np.diff(task_of_run, prepend=-1)), len(task_of_run)]
        parts = (replace(batch, streams=batch.streams[a:b]) for a, b in pairwise(bounds))
        return [replace(self, batch=part) for part in parts]

    def values(self) -> Reals:
        """Return an array of runs × steps × properties."""
        plans = self.batch.plans()
        chosen = plans["largest"][:, -self.last :]
        wanted = np.full(plans.shape, self.of == "pool")
        np.put_along_axis(wanted, chosen, True, axis=1)
        known = len(self.batch.past.plan)
        values = np.full((*plans.shape, len(self.entries)), np.nan)

        for index in np.flatnonzero(wanted[:, :known].any(axis=0)).tolist():
            values[:, index] = measure_one(self.batch.past.network(index), self.entries)
        runs, indices = np.nonzero(wanted[:, known:])
        indices += known
        values[runs, indices] = measure_grown(self.batch.grow(plans, runs, indices), self.entries)

        if self.of == "pool":
            return running_mean(values)[:, -self.last :]
        return values[np.arange(len(plans))[:, None], chosen]

    @property
    def _effort(self) -> int:
        """Roughly how many times longer a run takes than if its edges were only counted."""
        if any(entry.cost for entry in self.entries):
            return 20
        counted = all(entry.from_counts for entry in self.entries)
        return 1 if counted and not self.batch.past.erased else 5

    def _check_size(self, nodes: int) -> None:
        for entry in self.entries:
            if entry.limit is not None and nodes > entry.limit:
                raise ValueError(
                    f"one of these runs makes a graph of {nodes:,} nodes, and {entry.name} has a "
                    f"limit of {entry.limit:,}: take fewer steps or a lower p, or leave it out"
                )


def measure_grown(grown: Grown, entries: list[Property]) -> Reals:
    """Return a row of properties for each graph, taking from its counts those that they give."""
    values = np.empty((len(grown.nodes), len(entries)))
    for column, entry in enumerate(entries):
        if entry.from_counts:
            values[:, column] = entry.from_counts(grown.nodes, grown.edges)
    if others := [column for column, entry in enumerate(entries) if not entry.from_counts]:
        stacks = [(size, ends[None]) for size, ends in map(grown.wiring, range(len(values)))]
        values[:, others] = measure_many(stacks, [entries[column] for column in others])
    return values


def run_jobs(jobs: list[MeasureJob], combine: Callable[[list[Reals]], T], **options: Any) -> T:
    """Give `combine` the values of each job, or those of its first runs if the work is unfinished.

    The jobs advance side by side, so that a figure fills in evenly. `options` go to `run_tasks`.
    """
    splits = [job.tasks() for job in jobs]
    order = sorted(
        (part / len(tasks), number, part)
        for number, tasks in enumerate(splits)
        for part in range(len(tasks))
    )

    def gather(results: list[Reals]) -> T:
        parts = [[np.empty((0, job.last, len(job.entries)))] for job in jobs]
        for (_, number, _), values in zip(order, results, strict=False):
            parts[number].append(values)
        return combine([np.concatenate(values) for values in parts])

    tasks = [splits[number][part] for _, number, part in order]
    return run_tasks(MeasureJob.values, tasks, gather, **options)


def one_property(given: PropertyLike) -> Property:
    """Check a single property: its name, or a function of a NetworkX graph."""
    if isinstance(given, str):
        one_of("property", given, PROPERTIES)
    return property_entries([given])[0]


def axis_title(entry: Property, of: str) -> str:
    """Return what a chart calls a property of the largest graph or of the pool."""
    return entry.label + (" (pool mean)" if of == "pool" else "")


def running_mean(values: Reals) -> Reals:
    """Average along the last axis but one, up to each place, over the values that are defined."""
    with np.errstate(invalid="ignore"):
        return np.nancumsum(values, axis=-2) / np.cumsum(~np.isnan(values), axis=-2)
