"""A macro network whose effective information is kept up to date as nodes change groups.

With N rows of transition probabilities p, column sums s and f(x) = x log x, the effective
information in nats is log N − T/N, where T = Σ f(s) − Σ f(p) is called the overlap here. A move has
three parts: `remove_node` takes a node out of its group, `join_cost` says what putting it into a
group would add to the overlap, and `insert_node` puts it there. Each takes time in proportion to
the node's degree. Nodes that are linked through `next_node` move together, as one.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy import uint64

from explorer.emergence.search.flows import Flows, int64
from explorer.network.compiled import Indices, compiled_in_place

END = -1
_EMPTY = -1

# A group that takes in a node rescales its whole row. For a row of more slots than this, and a node
# below `Totals.tolerance` of its flow, that is put off, and priced by a series.
_LONG_ROW = 64

_GROUP = np.dtype(
    [
        ("column_sum", "f8"),
        ("column_log", "f8"),
        ("from_removed", "f8"),
        ("to_removed", "f8"),
        ("edges_from_removed", "i4"),
        ("edges_to_removed", "i4"),
        ("outflow", "f8"),
        ("outflow_log", "f8"),
        ("row_terms", "f8"),  # Σ f(flow) along the row
        ("start", "u4"),  # of the row's hash table, among the slots
        ("capacity", "u4"),
        ("column_term", "f8"),  # f(column_sum), as counted in the overlap
        ("divisor", "f8"),  # the outflow by which the row is divided in the column sums
        ("peak_outflow", "f8"),
        ("slope", "f8"),  # of Σ f(s), as the row is scaled down
        ("curvature", "f8"),
        ("series_credit", "i8"),  # the work left before those two are worked out anew
        ("members", "i4"),
        ("used", "i4"),  # slots
    ]
)
# Counting the edges behind a flow tells it from rounding error, once they have all gone.
_SLOT = np.dtype([("flow", "f8"), ("term", "f8"), ("column", "i4"), ("edges", "i4")])
_TOTALS = np.dtype(
    [
        ("overlap", "f8"),
        ("tolerance", "f8"),
        ("rows", "i8"),
        ("slots", "i8"),  # given out so far
        ("free_labels", "i8"),
        ("home", "i8"),  # this and the rest describe the removed node
        ("whole", "i8"),  # whether it is all of its group, and so is still in the tables
        ("children", "i8"),
        ("parents", "i8"),
    ]
)


class Partition(NamedTuple):
    """Groups of n nodes, each with a hash table of its flows to the others.

    Group n stands for the removed node, and the last is the column of empty slots. `children` and
    `parents` hold the removed node's flows to and from the groups.
    """

    labels: Indices
    next_node: Indices
    free_labels: Indices
    groups: Any
    slots: Any
    children: Any
    parents: Any
    totals: Any


def new_partition(flows: Flows, labels: Indices, tolerance: float = 0.0) -> Partition:
    """Return a partition with these labels, which are below the number of nodes."""
    size = len(labels)
    partition = Partition(
        labels.astype(np.int32),
        np.full(size, END, np.int32),
        np.empty(size, np.int32),
        np.zeros(size + 2, _GROUP),
        np.empty(10 * (len(flows.targets) + size), _SLOT),
        np.empty(size + 1, _SLOT),
        np.empty(size + 1, _SLOT),
        np.zeros(1, _TOTALS),
    )
    partition.totals["tolerance"] = tolerance
    rebuild(flows, partition)
    return partition


@compiled_in_place
def information(partition: Partition) -> float:
    """Return the effective information in bits. It is exact if nothing was put off."""
    totals = partition.totals[0]
    return (math.log(totals.rows) - totals.overlap / totals.rows) / math.log(2)


@compiled_in_place
def break_even(partition: Partition) -> float:
    """Return the `join_cost` at which the removed node is as well off in a group as alone."""
    totals = partition.totals[0]
    return (totals.rows - 1) * math.log1p(-1 / totals.rows) - totals.overlap / totals.rows


@compiled_in_place
def rebuild(flows: Flows, partition: Partition) -> None:
    """Work out everything afresh from the labels."""
    labels, groups, slots = partition.labels, partition.groups, partition.slots
    totals, size = partition.totals[0], len(labels)
    totals.overlap = 0.0
    totals.rows = totals.slots = totals.free_labels = 0
    for label in range(size):
        group = groups[label]
        group.column_sum = group.column_term = group.outflow = group.row_terms = 0.0
        group.members = group.used = group.capacity = group.series_credit = 0
    groups[size + 1].column_sum = 1.0
    # Until the rows are filled, `free_labels` links each group's members from its `start`.
    for node in range(size):
        group = groups[labels[node]]
        partition.free_labels[node], group.start = group.start, node
        group.members += 1
    for label in range(size):
        group = groups[label]
        node, count = int64(group.start), 0
        for _ in range(group.members):
            for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
                column = labels[flows.targets[edge]]
                partition.children[count].column = column
                count += groups[column].from_removed == 0
                groups[column].from_removed += flows.outflows[edge]
                groups[column].edges_from_removed += 1
                group.outflow += flows.outflows[edge]
            node = int64(partition.free_labels[node])
        if count:
            _reserve(groups, slots, totals, label, int64(count))
            for place in range(count):
                column = int64(partition.children[place].column)
                target = groups[column]
                flow, edges = target.from_removed, int64(target.edges_from_removed)
                group.row_terms += _add(group, slots, column, flow, edges)
                target.column_sum += flow / group.outflow
                target.from_removed, target.edges_from_removed = 0.0, 0
            group.divisor = group.peak_outflow = group.outflow
            group.outflow_log = math.log(group.outflow)
            totals.overlap += entropy(group)
            totals.rows += 1
    for label in range(size):
        totals.overlap += _count_column(groups[label])
        partition.free_labels[totals.free_labels] = label
        totals.free_labels += groups[label].members == 0


@compiled_in_place
def remove_node(flows: Flows, partition: Partition, first: int) -> bool:
    """Make a node a macro node of its own, until `insert_node` is called.

    Return False, and do nothing, if what is left of its group's flows would be rounding error.
    """
    labels, groups, totals = partition.labels, partition.groups, partition.totals[0]
    if totals.slots > 0.55 * len(partition.slots):  # One move may need the rest.
        rebuild(flows, partition)
    own, home = len(labels), int64(labels[first])
    removed, group = groups[own], groups[home]
    removed.members, removed.outflow, node = 0, 0.0, first
    while node != END:
        removed.members += 1
        for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
            removed.outflow += flows.outflows[edge]
        node = partition.next_node[node]
    totals.home, totals.whole = home, removed.members == group.members
    if not totals.whole and group.outflow - removed.outflow < 1e-7 * group.peak_outflow:
        return False

    _relabel(partition, first, own)
    _gather(flows, partition, first)
    if totals.whole:
        if group.divisor != group.outflow:
            totals.overlap += _rescale(groups, partition.slots, home)
        removed.column_sum, removed.column_term = group.column_sum, group.column_term
    else:
        _transfer(partition, home, int64(-1))
    return True


@compiled_in_place
def join_cost(flows: Flows, partition: Partition, label: int) -> float:
    """Return what putting the removed node into another group would add to the overlap."""
    groups, slots, totals = partition.groups, partition.slots, partition.totals[0]
    group, removed = groups[label], groups[len(partition.labels)]
    outflow = group.outflow + removed.outflow
    share = removed.outflow / outflow
    shrink, dilute = share / group.outflow, group.outflow / outflow / removed.outflow

    cost, terms = _shrinking(partition, label, share), group.row_terms + removed.row_terms
    for place in range(totals.children):
        child = partition.children[place]
        if child.column != label:
            column, held = groups[child.column], slots[_find(slots, group, int64(child.column))]
            cost += _loss(column, shrink * held.flow + dilute * child.flow)
            if held.flow:
                mixing = x_log_x(held.flow + child.flow) - held.term - child.term
                terms += mixing
                cost -= _loss(column, shrink * held.flow)
                if flows.symmetric:
                    cost -= mixing / column.outflow
    if not flows.symmetric:
        for place in range(totals.parents):
            parent = partition.parents[place]
            row = groups[parent.column]
            held = slots[_find(slots, row, label)]
            if held.flow and parent.column != label:
                cost -= (x_log_x(held.flow + parent.flow) - held.term - parent.term) / row.outflow

    inside = slots[_find(slots, group, label)]
    outward = group.from_removed + removed.from_removed
    if outward or group.to_removed:
        terms += x_log_x(inside.flow + group.to_removed + outward) - inside.term
        terms -= (
            x_log_x(group.from_removed) + x_log_x(removed.from_removed) + x_log_x(group.to_removed)
        )
        if totals.whole:  # The row still has an entry for the removed node.
            cost -= _loss(groups[totals.home], shrink * group.to_removed)
    lost = shrink * (inside.flow + group.to_removed) + dilute * outward
    cost += x_log_x(group.column_sum + removed.column_sum - lost) - _loss(
        group, shrink * inside.flow
    )
    cost -= group.column_term + removed.column_term
    return cost + math.log(outflow) - terms / outflow - entropy(group) - entropy(removed)


@compiled_in_place
def insert_node(partition: Partition, first: int, label: int) -> None:
    """Put the removed node into a group, or with the label `END` leave it alone."""
    groups, totals = partition.groups, partition.totals[0]
    if totals.whole and label in (END, totals.home):
        label = totals.home
    else:
        if totals.whole:
            _vacate(partition, totals.home)
        if label == END:
            totals.free_labels -= 1
            label = partition.free_labels[totals.free_labels]
        _transfer(partition, label, int64(1))
    _relabel(partition, first, label)
    removed = groups[len(partition.labels)]
    removed.from_removed, removed.edges_from_removed, removed.column_term = 0.0, 0, 0.0
    for place in range(totals.children):
        group = groups[partition.children[place].column]
        group.from_removed, group.edges_from_removed = 0.0, 0
    for place in range(totals.parents):
        group = groups[partition.parents[place].column]
        group.to_removed, group.edges_to_removed = 0.0, 0


@compiled_in_place
def _relabel(partition: Partition, node: int, label: int) -> None:
    while node != END:
        partition.labels[node] = label
        node = partition.next_node[node]


@compiled_in_place
def _gather(flows: Flows, partition: Partition, node: int) -> None:
    """Add up the removed node's flows by group. Its flow to itself is not listed."""
    labels, groups, totals = partition.labels, partition.groups, partition.totals[0]
    own, children, parents = len(labels), 0, 0
    while node != END:
        for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
            label = labels[flows.targets[edge]]
            partition.children[children].column = label
            children += (groups[label].from_removed == 0) & (label != own)
            groups[label].from_removed += flows.outflows[edge]
            groups[label].edges_from_removed += 1
        if not flows.symmetric:
            for edge in range(flows.in_starts[node], flows.in_starts[node + 1]):
                label = labels[flows.sources[edge]]
                partition.parents[parents].column = label
                parents += (groups[label].to_removed == 0) & (label != own)
                groups[label].to_removed += flows.inflows[edge]
                groups[label].edges_to_removed += 1
        node = partition.next_node[node]

    terms = x_log_x(groups[own].from_removed)
    for place in range(children):
        child = partition.children[place]
        child.flow, child.edges = (
            groups[child.column].from_removed,
            groups[child.column].edges_from_removed,
        )
        child.term = x_log_x(child.flow)
        terms += child.term
        if flows.symmetric:
            partition.parents[place], groups[child.column].to_removed = child, child.flow
    for place in range(parents):
        parent = partition.parents[place]
        parent.flow, parent.edges = (
            groups[parent.column].to_removed,
            groups[parent.column].edges_to_removed,
        )
        parent.term = x_log_x(parent.flow)
    groups[own].row_terms, groups[own].outflow_log = terms, math.log(groups[own].outflow)
    totals.children, totals.parents = children, children if flows.symmetric else parents


@compiled_in_place
def _vacate(partition: Partition, label: int) -> None:
    """Take a group that was removed whole out of the tables. The overlap stays as it is."""
    groups, slots, totals = partition.groups, partition.slots, partition.totals[0]
    group = groups[label]
    for place in range(totals.parents):
        held = slots[_find(slots, groups[partition.parents[place].column], label)]
        held.flow, held.term, held.edges = 0.0, 0.0, 0
    _wipe(slots, group)
    group.column_sum = group.column_term = group.outflow = group.row_terms = 0.0
    group.members = 0
    partition.free_labels[totals.free_labels] = label
    totals.free_labels += 1


@compiled_in_place
def _transfer(partition: Partition, label: int, sign: int) -> None:
    """Add the removed node's row and column to a group's, or with sign −1 take them out."""
    groups, slots, totals = partition.groups, partition.slots, partition.totals[0]
    group, removed = groups[label], groups[len(partition.labels)]
    change = -sign * entropy(removed)
    if group.members:
        change -= entropy(group)
        totals.rows -= sign
    else:
        group.divisor = group.peak_outflow = removed.outflow
    group.members += sign * removed.members
    group.outflow += sign * removed.outflow
    group.outflow_log = math.log(group.outflow)
    group.peak_outflow = max(group.peak_outflow, group.outflow)
    drift = abs(group.divisor / group.outflow - 1)
    rescales = drift > (totals.tolerance if group.capacity > _LONG_ROW else 0.0)
    # The row is always divided by the larger outflow while it holds the node, to keep precision.
    if rescales and sign > 0:
        change += _rescale(groups, slots, label)

    _reserve(groups, slots, totals, label, max(sign, 0) * (totals.children + 1))
    moved = sign * (1 / group.divisor - 1 / removed.outflow)
    for place in range(totals.children):
        child = partition.children[place]
        column = groups[child.column]
        group.row_terms += _add(
            group, slots, int64(child.column), sign * child.flow, sign * child.edges
        )
        column.column_sum += moved * child.flow
        if sign > 0 or not rescales:
            change += _count_column(column)
    inflow = removed.from_removed / group.divisor
    for place in range(totals.parents):
        parent = partition.parents[place]
        row = groups[parent.column]
        _reserve(groups, slots, totals, int64(parent.column), max(sign, 0))
        terms = _add(row, slots, label, sign * parent.flow, sign * parent.edges)
        row.row_terms += terms - sign * parent.term
        if parent.column != label:
            change -= (terms - sign * parent.term) / row.outflow
        inflow += parent.flow / row.divisor
    if removed.from_removed:
        flow, edges = sign * removed.from_removed, sign * removed.edges_from_removed
        group.row_terms += _add(group, slots, label, flow, edges)
    group.column_sum += sign * inflow

    removed.column_sum = 0.0
    if sign < 0:
        if rescales:
            change += _rescale(groups, slots, label)
        removed.column_sum = removed.from_removed / removed.outflow
        for place in range(totals.parents):
            parent = partition.parents[place]
            removed.column_sum += parent.flow / groups[parent.column].divisor
    totals.overlap += change + entropy(group) + _count_column(group) + _count_column(removed)


@compiled_in_place
def _shrinking(partition: Partition, label: int, share: float) -> float:
    """Return the change in Σ f(s) if a group's row lost a share of each of its probabilities."""
    groups, slots, totals = partition.groups, partition.slots, partition.totals[0]
    group, change = groups[label], 0.0
    scale = 1 / group.outflow
    if group.capacity <= _LONG_ROW or share >= totals.tolerance:
        for slot in range(group.start, group.start + group.capacity):
            change += _loss(groups[slots[slot].column], share * scale * slots[slot].flow)
        return change
    if group.series_credit <= 0:
        series = row_series(groups, slots, group.start, group.capacity, group.outflow)
        group.slope, group.curvature, group.series_credit = series[0], series[1], group.capacity
    group.series_credit -= 2 + totals.children // 2
    return share * (group.slope + share * group.curvature)


@compiled_in_place
def row_series(
    groups: Any, slots: Any, start: Any, count: Any, outflow: float
) -> tuple[float, float]:
    """Return the terms in λ and λ² of the change in Σ f(s), if a row lost a share λ."""
    slope, curvature, scale = 0.0, 0.0, 1 / outflow
    for slot in range(start, start + count):
        column, chance = groups[slots[slot].column], scale * slots[slot].flow
        slope -= chance * (1 + column.column_log)
        curvature += chance * chance / (2 * max(column.column_sum, chance + 1e-300))
    return slope, curvature


@compiled_in_place
def _rescale(groups: Any, slots: Any, label: int) -> float:
    """Divide a group's row by its outflow in the column sums. Return the change in overlap."""
    group, change = groups[label], 0.0
    factor = 1 / group.outflow - 1 / group.divisor
    for slot in range(group.start, group.start + group.capacity):
        column = groups[slots[slot].column]
        if slots[slot].flow or column.from_removed:
            column.column_sum += factor * slots[slot].flow
            change += _count_column(column)
    group.divisor, group.series_credit = group.outflow, 0
    return change


@compiled_in_place
def _count_column(column: Any) -> float:
    """Bring a column's logarithm up to date with its sum. Return the change in overlap."""
    before = column.column_term
    column.column_log = math.log(max(column.column_sum, 1e-300))
    column.column_term = max(column.column_sum, 0.0) * column.column_log
    return column.column_term - before


@compiled_in_place
def _loss(column: Any, amount: float) -> float:
    """Return f(s − amount) − f(s): for a small amount by a series, to a millionth of it."""
    if amount >= 0.2 * column.column_sum:
        return x_log_x(column.column_sum - amount) - column.column_term
    x = amount / column.column_sum
    series = x * (1 / 2 + x * (1 / 6 + x * (1 / 12 + x * (1 / 20 + x / 26))))
    return amount * (series - 1 - column.column_log)


@compiled_in_place
def entropy(group: Any) -> float:
    """Return the entropy of a group's row, in nats."""
    return group.outflow_log - group.row_terms / group.outflow


@compiled_in_place
def _add(group: Any, slots: Any, column: int, flow: float, edges: int) -> float:
    """Add to the flow from one group to another. Return the change in f(flow)."""
    held = slots[_find(slots, group, column)]
    group.used += held.column != column
    before, held.column = held.term, column
    held.edges += edges
    held.flow = max(held.flow + flow, 1e-300) if held.edges else 0.0
    held.term = x_log_x(held.flow)
    return held.term - before


@compiled_in_place
def _reserve(groups: Any, slots: Any, totals: Any, label: int, room: int) -> None:
    """Make room in a row for more columns, by moving it to a table that is at most half full."""
    group = groups[label]
    if 4 * (group.used + room) <= 3 * group.capacity or group.capacity >= len(groups):
        return
    old, live = range(group.start, group.start + group.capacity), 0
    for slot in old:
        live += slots[slot].flow > 0
    group.start, group.capacity = totals.slots, 2
    while group.capacity < min(2 * (live + room), len(groups)):
        group.capacity *= 2
    totals.slots += group.capacity
    _wipe(slots, group)
    for slot in old:
        if slots[slot].flow:
            slots[_find(slots, group, int64(slots[slot].column))] = slots[slot]
    group.used = live


@compiled_in_place
def _wipe(slots: Any, group: Any) -> None:
    for slot in range(group.start, group.start + group.capacity):
        held = slots[slot]
        held.flow, held.term, held.column, held.edges = 0.0, 0.0, _EMPTY, 0
    group.used = 0


@compiled_in_place
def _find(slots: Any, group: Any, column: int) -> uint64:
    """Return the slot of a row that holds a column, or else the empty one where it would go."""
    mask = group.capacity - 1
    place = column * 40_503 & mask
    while True:
        slot = uint64(group.start + place)
        if (slots[slot].column == column) | (slots[slot].column == _EMPTY):
            return slot
        place = (place + 1) & mask


@compiled_in_place
def x_log_x(x: float) -> float:
    """Return f(x), which is 0 at 0."""
    return x * math.log(x) if x > 0 else 0.0
