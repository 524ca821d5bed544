"""Drawing L, R and M for every step.

Sizes do not depend on wiring, so a whole run is planned, and refused if it is too large, before any
of it is built. A plan is an array with one `GRAPH` record for each graph of the pool.
"""

from dataclasses import dataclass
from typing import cast

import numpy as np

from explorer.network.arguments import one_of, real_number, whole_number
from explorer.network.compiled import compiled
from explorer.network.streams import Wholes, substream, uniform

NODE_BUDGET = 1_000_000  # in any one graph
EDGE_BUDGET = 10_000_000  # in any one graph
POOL_BUDGET = 50_000_000  # edges in a whole pool
MOST_STEPS = 10_000
MERGE_DRAWS = ("uniform", "clamped")

GRAPH = np.dtype(
    [
        ("left", np.int64),  # −1 for a starting graph
        ("right", np.int64),
        ("merges", np.int64),
        ("forced", np.int64),
        ("nodes", np.int64),
        ("edges", np.int64),  # an upper bound, until the graph is built
        ("largest", np.int64),  # among this graph and those before it
    ]
)

# What each position in a graph's own stream decides. Numba would compile anew for each plain int.
_POSITIONS = cast(list[int], np.arange(9))
FORCED, LEFT, RIGHT, MERGES, TIE, LEFT_PAIRS, RIGHT_PAIRS, NEW_LEFT, NEW_RIGHT = _POSITIONS


@dataclass(frozen=True)
class Rules:
    """How L and M are drawn. See `assemble`."""

    p: float
    max_merges: int | None
    merge_draw: str

    @classmethod
    def checked(cls, p: object, max_merges: object, merge_draw: object) -> "Rules":
        """Return the rules, or say which of them is not allowed."""
        most = None if max_merges is None else whole_number("max_merges", max_merges, 1, 2**53)
        draw = one_of("merge_draw", merge_draw, MERGE_DRAWS)
        if most is None and draw == "clamped":
            raise ValueError(
                "merge_draw='clamped' needs max_merges to be a whole number of at least 1, not None"
            )
        return cls(real_number("p", p, 0, 1), most, draw)


def plan_runs(
    known: np.ndarray, steps: int, rules: Rules, streams: Wholes, subject: str = "this run"
) -> np.ndarray:
    """Return, for each stream, a row that continues the plan `known` by `steps` steps.

    A step in `known` needs only its left, right, merges and largest. A largest of −1 is drawn.
    """
    plans = np.zeros((len(streams), len(known) + steps), GRAPH)
    plans.view(np.int64)[:, : known.view(np.int64).size] = known.view(np.int64)
    clamped = rules.merge_draw == "clamped"
    most = rules.max_merges or NODE_BUDGET
    run, index = draw_plans(plans, len(known), streams, rules.p, most, clamped)
    if run < 0:
        return plans
    refusal = _refusal(plans[run, : index + 1])
    raise ValueError(f"{subject} is too large: {refusal}")


def _refusal(plan: np.ndarray) -> str:
    """Say which budget the plan's last graph passes."""
    nodes, edges, total = plan["nodes"][-1], plan["edges"][-1], plan["edges"].sum()
    if nodes > NODE_BUDGET:
        excess = f"a graph would have {nodes:,} nodes, past the node budget of {NODE_BUDGET:,}"
    elif edges > EDGE_BUDGET:
        excess = f"a graph could have {edges:,} edges, past the edge budget of {EDGE_BUDGET:,}"
    else:
        excess = f"the pool could hold {total:,} edges, past the pool budget of {POOL_BUDGET:,}"
    step = np.count_nonzero(plan["left"] >= 0)
    remedy = "Take fewer steps or a lower p" if step else "Start from smaller graphs"
    return f"at step {step:,}, {excess}. {remedy}."


@compiled
def draw_plans(
    plans: np.ndarray, known: int, streams: Wholes, p: float, most: int, clamped: bool
) -> tuple[int, int]:
    """Fill in the plans. Return the first run and graph past a budget, or (−1, −1)."""
    tied = np.empty(plans.shape[1], np.int64)  # the graphs that have the most nodes
    for run in range(len(plans)):
        plan = plans[run]
        ties = record = pool_edges = 0
        for index in range(len(plan)):
            graph, draws = plan[index], substream(streams[run], index)
            if index >= known:
                graph.forced = uniform(draws, FORCED) < p
                pick = uniform(draws, LEFT)
                graph.left = tied[int(pick * ties)] if graph.forced else int(pick * index)
                graph.right = int(uniform(draws, RIGHT) * index)
                room = min(most, plan[graph.left].nodes, plan[graph.right].nodes)
                pick = uniform(draws, MERGES)
                graph.merges = min(room, 1 + int(pick * (most if clamped else room)))
                graph.largest = -1
            if graph.left >= 0:
                left, right = plan[graph.left], plan[graph.right]
                graph.nodes = left.nodes + right.nodes - graph.merges
                graph.edges = min(left.edges + right.edges, graph.nodes * (graph.nodes - 1) // 2)
            pool_edges += graph.edges
            if graph.nodes > NODE_BUDGET or graph.edges > EDGE_BUDGET or pool_edges > POOL_BUDGET:
                return run, index
            if graph.nodes > record:
                record, ties = graph.nodes, 0
            if graph.nodes == record:
                tied[ties] = index
                ties += 1
            if graph.largest < 0:
                # The k-th of k tied graphs takes over with chance 1/k, so all are equally likely.
                pick = uniform(draws, TIE)
                takes_over = graph.nodes == record and pick * ties < 1
                graph.largest = index if takes_over else plan[index - 1].largest
    return -1, -1
