"""A population of runs that grow a step at a time within bounds, and from which some are chosen."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from explorer.assembly.batch import Grown
from explorer.assembly.gluing import draw_pairs, glue
from explorer.assembly.plan import GRAPH, NODE_BUDGET, POOL_BUDGET, draw_plans
from explorer.assembly.trajectory import Trajectory
from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices, compiled
from explorer.network.streams import STREAMS, Wholes, substream

MOST_NODES = 100_000
MOST_DRAWS = 2_000  # of one step of one run, until it keeps to the bounds

# Where a graph's edges lie in the population's store, and the stream of the step that made it.
STORED = np.dtype([("offset", np.int64), ("edges", np.int64), ("stream", np.int64)])


@dataclass(frozen=True)
class Bounds:
    """The fewest nodes in a run's largest graph, and the most nodes and neighbours in any."""

    min_nodes: int
    max_nodes: int
    max_degree: int | None

    @classmethod
    def checked(
        cls, start: Trajectory, steps: int, least: object, most: object, degree: object
    ) -> Bounds:
        """Return the bounds, or say why no run of `steps` more steps can meet them."""
        min_nodes = whole_number("min_nodes", least, 0, MOST_NODES)
        max_nodes = whole_number("max_nodes", most, 2, MOST_NODES)
        max_degree = None if degree is None else whole_number("max_degree", degree, 1)
        nodes = max(start.sizes)
        reach = (nodes - 1) * 2**steps + 1
        hub = max(start.network(index).degrees.max() for index in range(len(start.sizes)))
        if min_nodes > max_nodes:
            cause = f"no graph has at least {min_nodes:,} nodes and at most {max_nodes:,}"
        elif min_nodes > reach:
            cause = f"these steps can reach {reach:,} nodes, not {min_nodes:,}: take more of them"
        elif nodes > max_nodes:
            cause = f"the run has {nodes:,} nodes already, and may have {max_nodes:,}"
        elif max_degree and hub > max_degree:
            cause = f"the run has a degree of {hub:,} already, and may have {max_degree:,}"
        else:
            return cls(min_nodes, max_nodes, max_degree)
        raise ValueError(f"no run meets the bounds: {cause}")

    def __str__(self) -> str:
        degree = f" and no degree above {self.max_degree:,}" if self.max_degree else ""
        return f"{self.min_nodes:,} to {self.max_nodes:,} nodes{degree}"

    def rising(self, nodes: int, steps: int) -> list[Bounds]:
        """Return the bounds at each step, with a floor that rises from `nodes` by a fixed ratio.

        With no floor along the way, selection would keep a small graph, such as a triangle.
        """
        even = 1 + np.geomspace(nodes - 1, max(self.min_nodes, nodes) - 1, steps + 1)[1:]
        floors = (even + 1e-9).astype(int)
        for step in reversed(range(steps - 1)):  # A step takes n nodes to at most 2n − 1.
            floors[step] = max(floors[step], floors[step + 1] // 2 + 1)
        return [replace(self, min_nodes=floor) for floor in floors.tolist()]


class Population:
    """Runs that descend from `start`. They share one store of edges, so a copy is cheap."""

    def __init__(self, start: Trajectory) -> None:
        pool, stored = Grown.pool(start), np.zeros(len(start.plan), STORED)
        stored["edges"], stored["offset"] = pool.edges, pool.offsets
        self._start, self._ends, self._used = start, pool.ends, len(pool.ends)
        self._plans, self._stored = start.plan[None], stored[None]

    def step(self, parents: Wholes, bounds: Bounds, stream: int) -> np.ndarray:
        """Replace the runs by a child of each of `parents`, and return which of them had one.

        A child is its parent with one random step, drawn again until it keeps to the bounds.
        """
        shape = len(parents), self._plans.shape[1] + 1
        plans, stored = np.zeros(shape, GRAPH), np.zeros(shape, STORED)
        for new, old in (plans, self._plans), (stored, self._stored):
            new.view(np.int64)[:, : old.view(np.int64).shape[1]] = old.view(np.int64)[parents]
        self._reserve(2 * int(stored["edges"].max(axis=1).sum()))
        rules = self._start.rules
        self._used = _draw_steps(
            plans,
            stored,
            self._ends,
            self._used,
            stream,
            (rules.p, rules.max_merges or NODE_BUDGET, rules.merge_draw == "clamped"),
            (bounds.min_nodes, bounds.max_nodes, bounds.max_degree or NODE_BUDGET),
        )
        alive = stored["edges"][:, -1] > 0
        if not alive.all():
            plans, stored = plans[alive], stored[alive]
        self._plans, self._stored = plans, stored
        return alive

    @property
    def changed(self) -> np.ndarray:
        """For each run, whether its last step made its largest graph."""
        return self._plans["largest"][:, -1] == self._plans.shape[1] - 1

    def largest(self) -> Grown:
        """Return the largest graph of each run."""
        at = np.arange(len(self._plans)), self._plans["largest"][:, -1]
        stored = self._stored[at]
        return Grown(self._plans["nodes"][at], stored["edges"], stored["offset"], self._ends)

    def streams(self, run: int) -> list[int]:
        """Return what `replay` needs to rebuild a run."""
        return self._stored["stream"][run, len(self._start.plan) :].tolist()

    def _reserve(self, edges: int) -> None:
        if (needed := self._used + edges) > POOL_BUDGET:
            raise ValueError(
                f"these runs could hold {needed:,} edges, past the budget of {POOL_BUDGET:,}: "
                "take fewer runs or steps, or allow fewer nodes"
            )
        if needed > len(self._ends):
            ends = np.empty((2 * needed, 2), np.int32)
            ends[: self._used] = self._ends[: self._used]
            self._ends = ends


def replay(start: Trajectory, streams: Iterable[int]) -> Trajectory:
    """Return the run that takes one more step from each of these streams in turn."""
    for stream in streams:
        start = replace(start, stream=stream).extend()
    return start


@compiled
def _draw_steps(
    plans: np.ndarray,
    stored: np.ndarray,
    ends: Indices,
    used: int,
    stream: int,
    rules: tuple[float, int, bool],
    bounds: tuple[int, int, int],
) -> int:
    """Fill in each run's last graph, or leave it with no edges. Return the new length of `ends`."""
    index, drawn = plans.shape[1] - 1, np.empty(1, np.int64)
    min_nodes, max_nodes, max_degree = bounds
    for run in range(len(plans)):
        plan, store = plans[run], stored[run]
        for attempt in range(MOST_DRAWS):
            drawn[0] = substream(substream(stream, run), attempt) & (STREAMS - 1)
            past_budget = draw_plans(plans[run : run + 1], index, drawn, *rules)[0] >= 0
            graph = plan[index]
            if past_budget or not min_nodes <= plan[graph.largest].nodes <= max_nodes:
                continue
            left_nodes, right_nodes = plan[graph.left].nodes, plan[graph.right].nodes
            left, right = store[graph.left], store[graph.right]
            edges = glue(
                left_nodes,
                ends[left.offset : left.offset + left.edges],
                right_nodes,
                ends[right.offset : right.offset + right.edges],
                draw_pairs(drawn[0], index, left_nodes, right_nodes, graph.merges),
                ends[used:],
            )
            if _greatest_degree(graph.nodes, ends[used : used + edges]) <= max_degree:
                store[index].offset, store[index].edges, store[index].stream = used, edges, drawn[0]
                used += edges
                break
    return used


@compiled
def _greatest_degree(nodes: int, ends: Indices) -> int:
    degrees, greatest = np.zeros(nodes, np.int64), 0
    for edge in range(len(ends)):
        for side in range(2):
            degrees[ends[edge, side]] += 1
            greatest = max(greatest, degrees[ends[edge, side]])
    return greatest
