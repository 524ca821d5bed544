"""Passes in which nodes, or whole pieces of groups, move to the groups that suit them best."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from explorer.emergence.search.candidates import Screen, draw, new_screen, shortlist, take_snapshot
from explorer.emergence.search.flows import Flows, int64
from explorer.emergence.search.incremental_ei import (
    END,
    Partition,
    break_even,
    information,
    insert_node,
    join_cost,
    new_partition,
    rebuild,
    remove_node,
)
from explorer.network.compiled import Indices, Reals, compiled_in_place
from explorer.network.stationary import SINK

# What moves in a pass.
NODES, GROUPS, PIECES = range(3)

# Bonus, noise and wear are in nats of overlap.
PASS = np.dtype(
    [
        ("movers", "i8"),
        ("bonus", "f8"),  # for being in a group
        ("noise", "f8"),  # the range of a random error, mostly in favour of moving
        ("wear", "f8"),  # of each node's margin over its second choice: at 0 it is tried again
    ]
)
_CURSOR = np.dtype([("passes", "i8"), ("waiting", "i8"), ("changes", "i8"), ("work", "i8")])

_TOLERANCE = 0.03
_EDGES_PER_CALL = 100_000
# A group is priced exactly if its estimate is within this of the best so far.
_SLACK = 0.1


class Grouping(NamedTuple):
    """A label for each node, and the effective information in bits."""

    information: float
    labels: Indices


class Mover:
    """Runs passes of moves. Each thread needs its own."""

    def __init__(self, flows: Flows, blocks: Indices, rng: np.random.Generator) -> None:
        size = len(flows.classes)
        self.flows = flows
        self._partition = new_partition(flows, np.arange(size, dtype=np.int32), _TOLERANCE)
        self._screen = new_screen(flows, blocks, rng)
        self._margins, self._queue = np.zeros(size), np.empty(size, np.int32)

    def run(self, labels: Indices, passes: Any, pieces: Indices) -> Iterator[float]:
        """Make passes from a start, and every few moments yield the share of them that is done.

        Call `grouping` after each run.
        """
        if (self._partition.labels != labels).any():
            self._partition.labels[:] = labels
            rebuild(self.flows, self._partition)
        take_snapshot(self.flows, self._partition, self._screen)
        cursor, done = np.zeros(1, _CURSOR), 0
        while done < len(passes):
            state = self._partition, self._screen, self._margins, self._queue, cursor
            done = _advance(self.flows, *state, passes, pieces)
            waiting = int(cursor["waiting"][0])
            yield (done + (1 - waiting / len(labels) if waiting else 0)) / len(passes)

    def grouping(self) -> Grouping:
        """Return the groups as they are now, scored afresh."""
        rebuild(self.flows, self._partition)
        return Grouping(information(self._partition), self._partition.labels.copy())


@compiled_in_place
def _advance(
    flows: Flows,
    partition: Partition,
    screen: Screen,
    margins: Reals,
    queue: Indices,
    cursors: Any,
    passes: Any,
    pieces: Indices,
) -> int:
    """Go on with the passes for a while. Return how many are done."""
    cursor, totals, work = cursors[0], partition.totals[0], 0
    while cursor.passes < len(passes) and work < _EDGES_PER_CALL:
        current = passes[cursor.passes]
        if cursor.waiting == 0:
            labels = pieces if current.movers == PIECES else partition.labels
            cursor.waiting = _enqueue(flows, partition, current, labels, margins, queue)
            cursor.changes *= 3
        while cursor.waiting and work < _EDGES_PER_CALL:
            # A snapshot reads every node, so it waits for some work as well as for changes.
            if cursor.changes > totals.rows // 4 and cursor.work >= len(queue):
                take_snapshot(flows, partition, screen)
                cursor.changes = cursor.work = 0
            pick = draw(screen.status[0], cursor.waiting)
            cursor.waiting -= 1
            node, queue[pick] = int64(queue[pick]), queue[cursor.waiting]
            if remove_node(flows, partition, node):
                label, margin = _choose(flows, partition, screen, node, current)
                insert_node(partition, node, label)
                cursor.changes += label != (END if totals.whole else totals.home)
                margins[node] = margin if current.movers == NODES else margins[node]
                cursor.work += 4 + totals.children
                work += 4 + totals.children
        cursor.passes += cursor.waiting == 0
    return cursor.passes


@compiled_in_place
def _enqueue(
    flows: Flows,
    partition: Partition,
    current: Any,
    pieces: Indices,
    margins: Reals,
    queue: Indices,
) -> int:
    """List the nodes to move, or link each piece of several and list its first. Count them."""
    size, count = len(queue), 0
    for node in range(size):
        queue[node] = partition.next_node[node] = END
    for node in range(size):
        if current.movers != NODES:
            partition.next_node[node], queue[pieces[node]] = queue[pieces[node]], node
        elif flows.classes[node] != SINK:
            queue[count], margins[node] = node, margins[node] - current.wear
            count += not margins[node] > 0
    for piece in range(0 if current.movers == NODES else size):
        if queue[piece] != END and partition.next_node[queue[piece]] != END:
            queue[count] = queue[piece]
            count += 1
    return count


@compiled_in_place
def _choose(
    flows: Flows, partition: Partition, screen: Screen, node: int, current: Any
) -> tuple[int, float]:
    """Return the best place for the removed node, and how much more its second choice costs."""
    totals = partition.totals[0]
    best, least, second = int64(END), break_even(partition) + current.bonus, math.inf
    least += current.noise * (draw(screen.status[0], int64(1024)) / 1024 - 0.5)
    if not totals.whole:
        cost = join_cost(flows, partition, totals.home)
        second = max(least, cost)
        if cost < least + 1e-9:
            best, least = totals.home, cost
    for place in range(shortlist(flows, partition, screen, node)):
        label = int64(screen.found[place])
        noise = current.noise * (draw(screen.status[0], int64(1024)) / 1024 - 0.7)
        cost = screen.estimates[place] + noise
        if cost < least + _SLACK:
            cost = join_cost(flows, partition, label) + noise
        second = min(second, max(cost, least))
        if cost < least - 1e-9:
            best, least = label, cost
    return best, second - least
