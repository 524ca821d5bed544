"""Screening all the groups near a node in one pass, to leave a few that are worth pricing.

The screen estimates `join_cost` without a logarithm for each edge, from a snapshot of the macro
network that lists the groups on either side of each group.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy import uint32, uint64

from explorer.emergence.search.flows import Flows, int64
from explorer.emergence.search.incremental_ei import Partition, entropy, row_series, x_log_x
from explorer.network.compiled import Indices, Reals, compiled_in_place

_CANDIDATES = 4
# Up to this many nodes, groups outside a node's Markov blanket are screened too.
FEW_NODES = 60
# Of a longer list of groups, only the largest and a random stretch are read.
_REACH = 40
_MANY_LISTS = 1_000  # A node with more reads less of each.

_SUMMARY = np.dtype(
    [
        ("outflow", "f8"),
        ("column_sum", "f8"),
        ("slope", "f8"),  # of the row's part in the overlap, as it is diluted
        ("curvature", "f8"),
        ("inside", "f8"),
        ("outflow_log", "f4"),
        ("column_log", "f4"),
        ("inside_log", "f4"),
        ("node", "i4"),  # any member
        ("block", "i8"),
    ]
)
# What a group shares with the removed node, added up while that is screened.
_SHARED = np.dtype([("children", "f8"), ("parents", "f8")])
_STATUS = np.dtype([("random", "u8"), ("rows", "i8")])  # the rows at the last snapshot
_ENTRY = np.dtype([("flow", "f8"), ("log", "f4"), ("group", "u4")])


class Screen(NamedTuple):
    """A snapshot, scratch space, and the state of a random generator.

    Only nodes of one block are offered to each other. With n nodes, list g holds the parents of
    group g, and list n + g its children, unless those are the same. Larger groups come first.
    """

    blocks: Indices
    summaries: Any
    shared: Any
    starts: Indices
    entries: Any
    touched: Indices
    found: Indices
    estimates: Reals
    status: Any


def new_screen(flows: Flows, blocks: Indices, rng: np.random.Generator) -> Screen:
    """Return a screen that is seeded from `rng`. It needs a snapshot before it is used."""
    size, sides = len(blocks), 1 if flows.symmetric else 2
    summaries = np.zeros(size, _SUMMARY)
    summaries["node"], summaries["block"] = np.arange(size), blocks
    return Screen(
        blocks.astype(np.int32),
        summaries,
        np.zeros(size, _SHARED),
        np.zeros(sides * size + 2, np.int32),
        np.empty(sides * len(flows.targets), _ENTRY),
        np.empty(size + 1, np.int32),
        np.empty(_CANDIDATES + 1, np.int32),
        np.empty(_CANDIDATES),
        np.array([(rng.integers(2**63), 0)], _STATUS),
    )


@compiled_in_place
def draw(status: Any, count: int) -> int:
    """Return a random number below `count`, by a linear congruential generator."""
    status.random = status.random * uint64(6364136223846793005) + uint64(1442695040888963407)
    return int64((status.random >> uint64(32)) * uint64(count) >> uint64(32))


@compiled_in_place
def take_snapshot(flows: Flows, partition: Partition, screen: Screen) -> None:
    """Note the macro network as it is now."""
    groups, slots, starts, entries = (
        partition.groups,
        partition.slots,
        screen.starts,
        screen.entries,
    )
    size, order, count = len(partition.labels), screen.touched, 0
    for node in range(size):
        summary = screen.summaries[partition.labels[node]]
        summary.node, summary.block = node, screen.blocks[node]
    screen.status[0].rows, ceiling = partition.totals[0].rows, size + 1
    for floor in (256, 32, 8, 3, 2, 1):
        for label in range(size if floor < ceiling else 0):
            order[count] = label
            count += floor <= groups[label].members < ceiling
        ceiling = min(floor, ceiling)

    for place in range(len(starts)):
        starts[place] = 0
    for label in order[:count]:
        group, summary = groups[label], screen.summaries[label]
        summary.inside = summary.inside_log = 0.0
        summary.outflow, summary.outflow_log = group.outflow, group.outflow_log
        summary.column_sum, summary.column_log = group.column_sum, group.column_log
        slope, summary.curvature = row_series(
            groups, slots, group.start, group.capacity, group.outflow
        )
        summary.slope = slope - entropy(group)
        for slot in range(group.start, group.start + group.capacity):
            held = slots[slot]
            if held.flow and held.column == label:
                summary.inside, summary.inside_log = held.flow, held.term / held.flow
            elif held.flow:
                starts[held.column + 2] += 1
                if not flows.symmetric:
                    starts[size + label + 2] += 1
    for place in range(2, len(starts)):
        starts[place] += starts[place - 1]
    for label in order[:count]:
        for slot in range(groups[label].start, groups[label].start + groups[label].capacity):
            held = slots[slot]
            if held.flow and held.column != label:
                entry = entries[starts[held.column + 1]]
                entry.flow, entry.log, entry.group = held.flow, held.term / held.flow, label
                starts[held.column + 1] += 1
    for label in order[: 0 if flows.symmetric else count]:
        for place in range(starts[label], starts[label + 1]):
            end = size + entries[place].group + 1
            entries[starts[end]] = entries[place]
            entries[starts[end]].group = label
            starts[end] += 1


@compiled_in_place
def shortlist(flows: Flows, partition: Partition, screen: Screen, node: int) -> int:
    """Put the few likeliest groups for the removed node in `found`, the best first.

    Return how many there are. `estimates` gets their costs.
    """
    labels, groups, totals = partition.labels, partition.groups, partition.totals[0]
    removed, count = groups[len(labels)], int64(0)
    reach = _REACH if totals.children + totals.parents < _MANY_LISTS else _REACH // 3
    phase = draw(screen.status[0], int64(1 << 30)) / (1 << 30)
    for child in partition.children[: totals.children]:
        group = groups[child.column]
        weight = 1 / group.outflow if flows.symmetric else 0.0
        count = _read(screen, int64(child.column), child, 1.0, weight, reach, phase, count)
        back = child.term if flows.symmetric else x_log_x(group.to_removed)
        shared = _linking(screen.summaries[child.column], removed, child.flow + group.to_removed)
        count = _credit(screen, int64(child.column), shared - child.term - back, count)
    for parent in partition.parents[: 0 if flows.symmetric else totals.parents]:
        group = groups[parent.column]
        count = _read(
            screen, len(labels) + parent.column, parent, 0.0, 1 / group.outflow, reach, phase, count
        )
        if not group.from_removed:
            shared = _linking(screen.summaries[parent.column], removed, parent.flow)
            count = _credit(screen, int64(parent.column), shared - parent.term, count)
    for label in range(len(labels) if len(labels) <= FEW_NODES else 0):
        count = _credit(screen, label, 0.0, count) if groups[label].members else count

    loop = removed.from_removed
    loop_log = math.log(loop + 1e-300)
    slope, curvature = row_series(
        groups, partition.children, uint32(0), uint32(totals.children), removed.outflow
    )
    column_log = math.log(removed.column_sum + 1e-300)
    slope -= entropy(removed) + loop / removed.outflow * (1 + column_log)
    kept, bar = int64(0), math.inf
    for label in screen.touched[:count]:
        summary, common = screen.summaries[uint32(label)], screen.shared[uint32(label)]
        shared, cost = common.children, -common.parents
        common.children = common.parents = 0.0
        shared += _mixing(summary.inside, loop, summary.inside_log - loop_log)
        scale = 1 / (summary.outflow + removed.outflow)
        share, rest = removed.outflow * scale, summary.outflow * scale
        mixing = _mixing(
            summary.outflow, removed.outflow, summary.outflow_log - removed.outflow_log
        )
        cost += (mixing - shared) * scale
        cost += _mixing(summary.column_sum, removed.column_sum, summary.column_log - column_log)
        cost += share * (summary.slope + share * summary.curvature) + rest * (
            slope + rest * curvature
        )
        if cost < bar and summary.block == screen.blocks[node]:
            kept = _offer(screen, int64(labels[summary.node]), cost, kept, partition)
            bar = screen.estimates[kept - 1] if kept == _CANDIDATES else bar
    return kept


@compiled_in_place
def _read(
    screen: Screen,
    index: int,
    edge: Any,
    as_child: float,
    as_parent: float,
    reach: int,
    phase: float,
    count: int,
) -> int:
    """Credit the groups of one list with what they share with the removed node."""
    begin, end = screen.starts[index], screen.starts[index + 1]
    flow, log, skipped = edge.flow, edge.term / edge.flow, max(end - begin - reach, 0)
    middle, jump = begin + reach // 2, int64(phase * (skipped + 1))
    for place in range(begin, end - skipped):
        entry = screen.entries[uint32(place + (jump if place >= middle else 0))]
        common, mixing = screen.shared[entry.group], _mixing(entry.flow, flow, entry.log - log)
        screen.touched[uint32(count)] = entry.group
        count += common.children == 0
        common.children += as_child * mixing + 1e-300
        common.parents += as_parent * mixing
    return count


@compiled_in_place
def _linking(summary: Any, removed: Any, flow: float) -> float:
    """Return what the flow between a group and the removed node adds to f(the flow inside both)."""
    inside = summary.inside + removed.from_removed
    before = x_log_x(inside) if removed.from_removed else inside * summary.inside_log
    return x_log_x(inside + flow) - before


@compiled_in_place
def _credit(screen: Screen, label: int, shared: float, count: int) -> int:
    """List a group if it is new, and add to what it shares. Return how many are listed."""
    screen.touched[count] = label
    count += screen.shared[label].children == 0
    screen.shared[label].children += max(shared, 0.0) + 1e-300
    return count


@compiled_in_place
def _offer(screen: Screen, label: int, cost: float, kept: int, partition: Partition) -> int:
    """Put a group in its place among those found. Return how many there are now."""
    if label == len(partition.labels) or label == partition.totals[0].home:
        return kept
    for place in range(kept):
        if screen.found[place] == label:
            return kept
    place = min(kept, _CANDIDATES - 1)
    while place and screen.estimates[place - 1] > cost:
        screen.found[place], screen.estimates[place] = (
            screen.found[place - 1],
            screen.estimates[place - 1],
        )
        place -= 1
    screen.found[place], screen.estimates[place] = label, cost
    return min(kept + 1, _CANDIDATES)


@compiled_in_place
def _mixing(a: float, b: float, log_ratio: float) -> float:
    """Return f(a + b) − f(a) − f(b) to within 2%, where f(x) = x log x."""
    close, far = 1.386 + 0.81 * abs(log_ratio), 1.03 + abs(log_ratio)
    return (a if a < b else b) * (close if close > far else far)
