"""Many runs at once: the futures of one past, grown in one compiled loop."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from explorer.assembly.gluing import Wiring, draw_pairs, glue, glued, stand_ins
from explorer.assembly.plan import plan_runs
from explorer.assembly.trajectory import Trajectory
from explorer.network.compiled import Indices, compiled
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
        subject = "no run is left out, as that would bias the rest, and one"
        return plan_runs(known, self.steps, self.past.rules, self.streams, subject)

    def planned(self) -> Iterator[np.ndarray]:
        """Yield the plans a few at a time, in little memory."""
        runs = max(1, GRAPHS_PLANNED_AT_ONCE // (len(self.past.plan) + self.steps))
        for first in range(0, len(self.streams), runs):
            yield replace(self, streams=self.streams[first : first + runs]).plans()

    def grow(self, plans: np.ndarray, runs: Wholes, indices: Wholes) -> Grown:
        """Build the new graphs at these places in the plans, which gain true edge counts."""
        known = len(self.past.plan)
        old = Grown.pool(self.past)
        plans["edges"][:, :known] = old.edges
        offsets = np.zeros(plans.shape, np.int64)
        offsets[:, :known] = old.offsets
        ends = np.empty((len(old.ends) + plans["edges"][:, known:].sum(), 2), np.int32)
        ends[: len(old.ends)] = old.ends
        needed = np.zeros(plans.shape, bool)
        needed[runs, indices] = True
        _grow(plans, known, self.streams, needed, offsets, ends)

        if not self.past.erased or not len(runs):
            nodes, edges = plans["nodes"][runs, indices], plans["edges"][runs, indices]
            return Grown(nodes, edges, offsets[runs, indices], ends)
        places = zip(runs, indices, strict=True)
        return Grown.of([_erased(plans[run], index, self.streams[run]) for run, index in places])


@dataclass(frozen=True, eq=False)
class Grown:
    """Many graphs: their numbers of nodes and of edges, and where those edges start in `ends`."""

    nodes: Wholes
    edges: Wholes
    offsets: Wholes
    ends: Indices

    def wiring(self, number: int) -> Wiring:
        """Return one of the graphs."""
        start = self.offsets[number]
        return Wiring(int(self.nodes[number]), self.ends[start : start + self.edges[number]])

    def chosen(self, numbers: Wholes) -> Grown:
        """Return some of the graphs, with no edges but their own: cheap to send to a worker."""
        return Grown.of([self.wiring(number) for number in numbers])

    @classmethod
    def pool(cls, run: Trajectory) -> Grown:
        """Gather a run's pool, as it is with its history."""
        return cls.of([run.builder.wiring(index) for index in range(len(run.plan))])

    @classmethod
    def of(cls, graphs: list[Wiring]) -> Grown:
        """Gather at least one graph."""
        nodes, edges = np.array([(size, len(ends)) for size, ends in graphs]).T.copy()
        return cls(nodes, edges, np.cumsum(edges) - edges, np.concatenate([g.ends for g in graphs]))


def _erased(plan: np.ndarray, index: int, stream: int) -> Wiring:
    graph = plan[index]
    counts = plan[["nodes", "edges"]][[graph["left"], graph["right"]]].tolist()
    left, right = stand_ins(stream, index, *counts)
    return glued(left, right, draw_pairs(stream, index, left.size, right.size, graph["merges"]))


@compiled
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
