"""The paper's greedy search."""

from __future__ import annotations

import numpy as np

from explorer.emergence.search.flows import Flows, Report, flows_of, int64
from explorer.emergence.search.incremental_ei import (
    END,
    Partition,
    break_even,
    insert_node,
    join_cost,
    new_partition,
    remove_node,
)
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Indices, compiled_in_place
from explorer.network.core import Network
from explorer.network.stationary import SINK

_EDGES_PER_CALL = 1_000_000
_TOLERANCE = 0.005
# After this many failures in a row, a group passes over nodes with which it shares only one child,
# if that child has more parents than this. Trying them all takes quadratic time, and gains little.
_PATIENCE = 200


def greedy(network: Network, rng: np.random.Generator, stop: Stop, report: Report) -> Indices:
    """Grow a group from each node that is still ungrouped.

    A group tries each ungrouped node in the Markov blanket of its members once, and keeps those
    that raise the effective information. The paper leaves the order open: here nodes with fewer
    out-edges come first, and ties fall at random.
    """
    size = network.size
    order = np.argsort(network.walk.degrees + rng.random(size)).astype(np.int32)
    flows, rank = flows_of(network, order), np.argsort(order)
    partition = new_partition(flows, np.arange(size, dtype=np.int32), _TOLERANCE)
    founders = np.flatnonzero(flows.classes != SINK).astype(np.int32)
    queue, marks = np.empty(size, np.int32), np.full((3, size), -1, np.int32)
    done = 0
    while done < len(founders) and not stopped(stop):
        done += _grow_groups(flows, partition, founders[done:], queue, marks)
        report(done / len(founders), partition.labels[rank])
    return partition.labels[rank]


@compiled_in_place
def _grow_groups(
    flows: Flows,
    partition: Partition,
    founders: Indices,
    queue: Indices,
    marks: Indices,
) -> int:
    """Return how many founders were dealt with.

    Of the `marks`, `queued` holds the founder for which a node was last queued, `read` that for
    which its parents were, and `remote` whether it was met only once, at a crowded child.
    """
    labels, groups, edges = partition.labels, partition.groups, 0
    queued, read, remote = marks[0], marks[1], marks[2]
    for done in range(len(founders)):
        founder = int64(founders[done])
        if edges > _EDGES_PER_CALL:
            return done
        if groups[labels[founder]].members > 1:
            continue
        queue[0], queued[founder], head, end = founder, founder, 0, 1
        failures = 0
        while head < end:
            node = int64(queue[head])
            head += 1
            edges += 1
            if failures >= _PATIENCE and remote[node]:
                continue
            if groups[labels[node]].members > 1 or flows.classes[node] != flows.classes[founder]:
                continue
            if node != founder:
                remove_node(flows, partition, node)
                gains = join_cost(flows, partition, founder) < break_even(partition) - 1e-9
                insert_node(partition, node, founder if gains else END)
                edges += flows.out_starts[node + 1] - flows.out_starts[node]
                failures = 0 if gains else failures + 1
                if not gains:
                    continue
            # The blanket: each child's parents and then the child, and last the node's parents.
            for edge in range(flows.out_starts[node], flows.out_starts[node + 1] + 1):
                child = flows.targets[edge] if edge < flows.out_starts[node + 1] else node
                if read[child] == founder:
                    continue
                read[child] = founder
                crowded = flows.in_starts[child + 1] - flows.in_starts[child] > _PATIENCE
                for place in range(flows.in_starts[child], flows.in_starts[child + 1] + 1):
                    other = flows.sources[place] if place < flows.in_starts[child + 1] else child
                    remote[other] = crowded and queued[other] != founder and other != child
                    if queued[other] != founder:
                        queue[end], queued[other] = other, founder
                        end += 1
    return len(founders)
