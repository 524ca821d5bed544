"""Merging groups one pair at a time, always the pair that costs about the least."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from explorer.emergence.search.candidates import Screen, new_screen, shortlist, take_snapshot
from explorer.emergence.search.flows import Flows, int64
from explorer.emergence.search.incremental_ei import (
    END,
    Partition,
    information,
    insert_node,
    join_cost,
    new_partition,
    rebuild,
    remove_node,
)
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Indices, Reals, compiled_in_place

# Down to this many rows, long rows are rescaled only once they have grown by the tolerance.
_EXACT_ROWS = 2_000
_TOLERANCE = 0.005
_EDGES_PER_CALL = 100_000
# The cost of a group that waits for others to choose it.
_LAST = 1e300

_CLUSTER = np.dtype(
    [
        ("cost", "f8"),  # of joining its partner, when that was last priced
        ("partner", "i8"),  # a node
        ("first", "i8"),  # its nodes are linked from here
        ("last", "i8"),
        ("edges", "i8"),
        ("edges_when_priced", "i8"),
    ]
)


class Merges(NamedTuple):
    """For each merge, a node of either group, and the effective information in bits after it."""

    pairs: Indices
    information: Reals


def cheapest_merges(
    flows: Flows, stages: list[Indices], rng: np.random.Generator, stop: Stop
) -> Merges:
    """Merge single nodes until they form the blocks of each stage in turn.

    A stage labels each node with its block, and holds the blocks of the stage before it whole.
    """
    size = len(flows.classes)
    nodes = np.arange(size, dtype=np.int32)
    partition = new_partition(flows, nodes, _TOLERANCE)
    clusters = np.zeros(size + 1, _CLUSTER)
    clusters["first"][:size] = clusters["last"][:size] = clusters["partner"][:size] = nodes
    clusters["edges"][:size] = np.diff(flows.out_starts) + np.diff(flows.in_starts)
    merges, done = Merges(np.empty((size, 2), np.int32), np.empty(size)), 0
    for blocks in stages:
        screen, ring, sizes = new_screen(flows, blocks, rng), _ring(blocks), np.bincount(blocks)
        waiting = (partition.groups["members"][:size] > 0) & (sizes[blocks] > 1)
        clusters["cost"] = np.append(np.where(waiting, -np.inf, np.inf), np.inf)
        queue, end = _tournament(clusters["cost"]), size - int(np.count_nonzero(sizes))
        take_snapshot(flows, partition, screen)
        while done < end and not stopped(stop):
            done = _merge(flows, partition, screen, ring, clusters, queue, merges, done, end)
    return Merges(merges.pairs[:done], merges.information[:done])


def _ring(blocks: Indices) -> Indices:
    """Return the next node in each node's block, going round."""
    order = np.argsort(blocks, kind="stable")
    starts = np.flatnonzero(np.diff(blocks[order], prepend=-1))
    following = np.roll(order, -1)
    following[np.append(starts[1:], len(order)) - 1] = order[starts]
    ring = np.empty(len(blocks), np.int32)
    ring[order] = following
    return ring


def _tournament(costs: Reals) -> Indices:
    """Return a tree in which entry i holds the cheaper of entries 2i and 2i + 1."""
    level = np.minimum(np.arange(1 << len(costs).bit_length()), len(costs) - 1)
    levels = [level]
    while len(level) > 1:
        level = np.where(costs[level[1::2]] < costs[level[::2]], level[1::2], level[::2])
        levels.append(level)
    return np.concatenate([[0], *reversed(levels)]).astype(np.int32)


@compiled_in_place
def _merge(
    flows: Flows,
    partition: Partition,
    screen: Screen,
    ring: Indices,
    clusters: Any,
    queue: Indices,
    merges: Merges,
    done: int,
    end: int,
) -> int:
    """Make merges for a while, up to number `end`. Return how many there are now.

    Costs in the queue go stale, so the cheapest is priced again before it is trusted.
    """
    labels, totals, work = partition.labels, partition.totals[0], 0
    while done < end and work < _EDGES_PER_CALL:
        if totals.tolerance and totals.rows <= _EXACT_ROWS:
            totals.tolerance = 0.0
            rebuild(flows, partition)
        if totals.rows <= 0.9 * screen.status[0].rows:
            take_snapshot(flows, partition, screen)
        label = int64(queue[1])
        cluster = clusters[label]
        promised, other = cluster.cost, int64(labels[cluster.partner])
        # A large group that takes in one node after another is not read through each time.
        fresh = promised > -math.inf and cluster.edges < 1.2 * cluster.edges_when_priced
        if fresh and other != label and clusters[other].edges < cluster.edges:
            label, other = other, label
        mover = clusters[label]
        work += mover.edges + 8
        remove_node(flows, partition, mover.first)
        cost = join_cost(flows, partition, other) if fresh and other != label else math.inf
        # An error in the overlap counts for less the more rows there are.
        if cost > promised + min(2e-4 * totals.rows, 0.2):
            if label == queue[1]:
                _find_partner(flows, partition, screen, ring, clusters, mover)
            else:
                cluster.cost = -math.inf
            insert_node(partition, mover.first, int64(END))
            _requeue(clusters, queue, int64(queue[1]))
            continue
        insert_node(partition, mover.first, other)
        host = clusters[other]
        merges.pairs[done, 0], merges.pairs[done, 1] = host.first, mover.first
        merges.information[done] = information(partition)
        done += 1
        partition.next_node[host.last], host.last = mover.first, mover.last
        host.edges += mover.edges
        mover.cost = math.inf
        _requeue(clusters, queue, label)
        if host.edges >= 1.2 * host.edges_when_priced:
            host.cost = -math.inf
        elif labels[host.partner] == other:
            host.cost = _LAST
        _requeue(clusters, queue, other)
    return done


@compiled_in_place
def _find_partner(
    flows: Flows, partition: Partition, screen: Screen, ring: Indices, clusters: Any, cluster: Any
) -> None:
    """Price the removed cluster's likeliest neighbours or, if it has none, another in its block."""
    labels, own = partition.labels, len(partition.labels)
    count, node = shortlist(flows, partition, screen, cluster.first), cluster.first
    while count == 0 and node != END:
        screen.found[0] = labels[ring[node]]
        count, node = int64(screen.found[0] != own), int64(partition.next_node[node])
    screen.found[count] = labels[cluster.partner]
    count += screen.found[count] != own
    cluster.cost, cluster.edges_when_priced = math.inf, cluster.edges
    for place in range(count):
        cost = join_cost(flows, partition, int64(screen.found[place]))
        if cost < cluster.cost:
            cluster.cost, cluster.partner = cost, clusters[screen.found[place]].first


@compiled_in_place
def _requeue(clusters: Any, queue: Indices, label: int) -> None:
    place = len(queue) // 2 + label
    while place > 1:
        place //= 2
        left, right = queue[2 * place], queue[2 * place + 1]
        queue[place] = right if clusters[right].cost < clusters[left].cost else left
