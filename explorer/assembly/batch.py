"""Many runs at once: the futures of one past, grown inside a single kernel."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.assembly.gluing import Wiring, draw_pairs, glue, glued, stand_ins
from explorer.assembly.plan import plan_runs
from explorer.assembly.trajectory import Trajectory
from explorer.network.compiled import Indices, kernel
from explorer.network.streams import Wholes

MOST_RUNS = 10_000_000
GRAPHS_PLANNED_AT_ONCE = 2**16


@dataclass(frozen=True, eq=False)
class Batch:
    """One future of `past` for each stream, just as `Trajectory.extend` would draw it.

    If the past is erased, so is each future, by its own stream.
    """

    past: Trajectory
    steps: int
    streams: Wholes

    def plans(self) -> np.ndarray:
        """Return a row of `GRAPH` records for each run, past included."""
        known = self.past.plan.copy()
        known["largest"][len(self.past.leaders) :] = -1
        subject = "one of these runs (leaving it out would bias the rest)"
        return plan_runs(known, self.steps, self.past.rules, self.streams, subject)

    def planned(self) -> Iterator[np.ndarray]:
        """Yield the plans a few at a time, in little memory."""
        runs = max(1, GRAPHS_PLANNED_AT_ONCE // (len(self.past.plan) + self.steps))
        for first in range(0, len(self.streams), runs):
            yield replace(self, streams=self.streams[first : first + runs]).plans()

    def grow(self, plans: np.ndarray, wanted: np.ndarray) -> Grown:
        """Build the new graphs that the mask `wanted` marks in the plans, and their ancestors."""
        known = len(self.past.plan)
        old = [self.past.builder.wiring(index).ends for index in range(known)]
        counts = [len(ends) for ends in old]
        plans["edges"][:, :known] = counts
        offsets = np.zeros(plans.shape, np.int64)
        offsets[:, :known] = np.cumsum(counts) - counts
        ends = np.empty((sum(counts) + plans["edges"][:, known:].sum(), 2), np.int32)
        np.concatenate(old, out=ends[: sum(counts)])
        _grow(plans, known, self.streams, wanted.copy(), offsets, ends)
        return Grown(self, plans, offsets, ends)


@dataclass(frozen=True, eq=False)
class Grown:
    """The graphs of a batch, end to end in one array. The plans now hold their true edge counts."""

    batch: Batch
    plans: np.ndarray
    offsets: Wholes
    ends: Indices

    def counts(self, runs: Wholes, indices: Wholes) -> tuple[Wholes, Wholes]:
        """Return the numbers of nodes and of edges of some new graphs."""
        if self.batch.past.erased:
            edges = np.array([len(wiring.ends) for wiring in self.wirings(runs, indices)], int)
        else:
            edges = self.plans["edges"][runs, indices]
        return self.plans["nodes"][runs, indices], edges

    def wirings(self, runs: Wholes, indices: Wholes) -> Iterator[Wiring]:
        """Yield some new graphs."""
        for run, index in zip(runs.tolist(), indices.tolist(), strict=True):
            plan = self.plans[run]
            left, right, merges, _, nodes, edges, _ = plan[index].item()
            if self.batch.past.erased:
                stream = self.batch.streams[run]
                counts = plan[["nodes", "edges"]][[left, right]].tolist()
                new_left, new_right = stand_ins(stream, index, *counts)
                pairs = draw_pairs(stream, index, new_left.size, new_right.size, merges)
                yield glued(new_left, new_right, pairs)
            else:
                yield Wiring(nodes, self.ends[self.offsets[run, index] :][:edges])


@kernel
def _grow(
    plans: np.ndarray,
    known: int,
    streams: Wholes,
    needed: np.ndarray,
    offsets: Wholes,
    ends: Indices,
) -> None:
    used = offsets[0, known - 1] + plans[0, known - 1].edges
    for run in range(len(plans)):
        plan, offset = plans[run], offsets[run]
        for index in range(len(plan) - 1, known - 1, -1):
            if needed[run, index]:
                needed[run, plan[index].left] = needed[run, plan[index].right] = True
        for index in range(known, len(plan)):
            if needed[run, index]:
                graph = plan[index]
                left, right = plan[graph.left], plan[graph.right]
                graph.edges = glue(
                    left.nodes,
                    ends[offset[graph.left] : offset[graph.left] + left.edges],
                    right.nodes,
                    ends[offset[graph.right] : offset[graph.right] + right.edges],
                    draw_pairs(streams[run], index, left.nodes, right.nodes, graph.merges),
                    ends[used:],
                )
                offset[index] = used
                used += graph.edges
