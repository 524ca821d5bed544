"""One pass of moving nodes, or pieces of groups, to the groups that suit them best."""

from __future__ import annotations

import math

from numpy import int64

from explorer.emergence.search.candidates import Sampler, draw, nearby_groups
from explorer.emergence.search.flows import Flows
from explorer.emergence.search.incremental_ei import (
    END,
    Partition,
    break_even,
    insert_node,
    join_cost,
    remove_node,
)
from explorer.network.compiled import Indices, Reals, compiled

_TERMS_PER_CALL = 1_000_000


@compiled
def move_nodes(
    flows: Flows,
    partition: Partition,
    sampler: Sampler,
    nodes: Indices,
    margins: Reals,
    rivals: Indices,
    samples: int,
    most: int,
    bonus: float,
    heat: float,
) -> int:
    """Return how many of the nodes were dealt with."""
    labels, totals, terms = partition.labels, partition.totals[0], 0
    for done in range(len(nodes)):
        if terms > _TERMS_PER_CALL:
            return done
        pick = done + draw(sampler.state, len(nodes) - done)
        node = int64(nodes[pick])
        nodes[pick], nodes[done] = nodes[done], node
        if not remove_node(flows, partition, node):
            continue
        best, least, second = int64(END), break_even(partition) + bonus, math.inf
        best_node = rival = node
        if not totals.whole:
            cost = join_cost(flows, partition, totals.home)
            second = max(least, cost)
            if cost < least + 1e-9:
                best, least = totals.home, cost
        count = nearby_groups(flows, partition, sampler, node, samples, most)
        known = labels[rivals[node]]
        fresh = known != len(labels)
        for other in sampler.found[:count]:
            fresh &= labels[other] != known
        sampler.found[count] = rivals[node]
        rival_cost = math.inf
        for other in sampler.found[: count + fresh]:
            label = int64(labels[other])
            if label != totals.home:
                cost = join_cost(flows, partition, label)
                if heat:
                    cost += heat * (draw(sampler.state, 1024) / 1024 - 0.7)
                second = min(second, max(cost, least))
                if cost < least - 1e-9:
                    best, least = label, cost
                elif cost < rival_cost:
                    rival, rival_cost = other, cost
        insert_node(partition, node, best)
        margins[node], rivals[node] = second - least, rival
        terms += (count + 4) * (4 + totals.children + totals.parents)
    return len(nodes)
