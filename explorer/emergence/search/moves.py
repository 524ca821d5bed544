"""One pass of moving nodes to the groups that suit them best."""

from __future__ import annotations

import numpy as np

from explorer.emergence.search.flows import Flows
from explorer.emergence.search.incremental_ei import Ledger, break_even, drop, joining, lift
from explorer.emergence.stopping import Stop, stopped
from explorer.network.compiled import Indices, Reals, compiled

_TERMS_PER_CALL = 1_000_000


def move_nodes(
    flows: Flows,
    ledger: Ledger,
    margins: Reals,
    close_call: float,
    breadth: int,
    bonus: float,
    rng: np.random.Generator,
    stop: Stop,
) -> None:
    """Move nodes, in random order, to a blanket neighbour's group or out alone.

    A node's margin is how much more overlap its second choice would add. Those with a margin below
    `close_call` are tried, and have it updated. A blanket of more than about `breadth` nodes is
    sampled. Joining a group is favoured by `bonus`, so with 0 only moves that gain are made.
    """
    nodes = rng.permutation(np.flatnonzero(margins < close_call)).astype(np.int32)
    draws = rng.integers(2**30, size=len(margins), dtype=np.int32)
    tried, options = np.full(len(ledger.groups), -1, np.int32), np.empty(len(margins), np.int32)
    done = 0
    while done < len(nodes) and not stopped(stop):
        done += _move(flows, ledger, nodes[done:], draws, breadth, bonus, tried, options, margins)


@compiled
def _move(
    flows: Flows,
    ledger: Ledger,
    nodes: Indices,
    draws: Indices,
    breadth: int,
    bonus: float,
    tried: Indices,
    options: Indices,
    margins: Reals,
) -> int:
    """Return how many of the nodes were dealt with."""
    terms, totals = 0, ledger.totals[0]
    for done in range(len(nodes)):
        if terms > _TERMS_PER_CALL:
            return done
        node = nodes[done]
        best = ledger.labels[node]
        if _dwarfs_its_group(flows, ledger, node):
            continue
        tried[best] = node
        count = _nearby_groups(flows, ledger.labels, node, draws[node], breadth, tried, options)
        added = lift(flows, ledger, node)
        alone = break_even(ledger) + bonus
        least, second = min(added, alone), max(added, alone)
        if ledger.groups[best].members and alone < added - 1e-9:
            best = len(ledger.labels) + node
        for place in range(count):
            cost = joining(ledger, options[place])
            second = min(second, max(cost, least))
            if cost < least - 1e-9:
                best, added, least = options[place], cost, cost
        drop(ledger, node, best, added)
        margins[node] = second - least
        terms += (count + 4) * (1 + totals.children + totals.parents)
    return len(nodes)


@compiled
def _dwarfs_its_group(flows: Flows, ledger: Ledger, node: int) -> bool:
    """Whether taking the node's flows from its group's would leave mostly rounding error."""
    group, outflow = ledger.groups[ledger.labels[node]], 0.0
    for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
        outflow += flows.outflows[edge]
    return group.members > 1 and outflow > (1 - 1e-7) * group.outflow


@compiled
def _nearby_groups(
    flows: Flows,
    labels: Indices,
    node: int,
    draw: int,
    breadth: int,
    tried: Indices,
    found: Indices,
) -> int:
    """List the groups of the node's parents, children and children's parents. Return how many."""
    first, children = flows.out_starts[node], flows.out_starts[node + 1] - flows.out_starts[node]
    lists = min(children, breadth // 2) + 1
    count = 0
    for step in range(lists):
        child = flows.targets[first + (draw + step) % children] if step else node
        begin, parents = flows.in_starts[child], flows.in_starts[child + 1] - flows.in_starts[child]
        for turn in range(min(parents, breadth // lists) + 1):
            other = flows.sources[begin + (draw + turn * 7919) % parents] if turn else child
            if tried[labels[other]] != node and flows.classes[other] == flows.classes[node]:
                tried[labels[other]], found[count] = node, labels[other]
                count += 1
    return count
