"""A macro network kept up to date as single nodes move between its groups.

With N rows of transition probabilities p, column sums s and f(x) = x log x, the effective
information in nats is log N − T/N, where T = Σ f(s) − Σ f(p) is called the overlap here. A move has
three parts: `lift` a node out of its group, ask what `joining` each other group would add to the
overlap, and `drop` the node into one. Each takes time in proportion to the node's degree.
"""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np

from explorer.emergence.search.flows import Flows
from explorer.network.compiled import Indices, compiled

# A group that takes in a node rescales its whole row. For a row longer than this and a node below
# this share of its flow, the effect on the column sums is put off, and priced to first order.
_LONG_ROW = 32
_SLIGHT = 0.005

_GROUP = np.dtype(
    [
        ("outflow", "f8"),
        ("divisor", "f8"),  # the outflow by which the row is divided in the column sums
        ("row_terms", "f8"),  # Σ f(flow) along the row
        ("column_sum", "f8"),
        ("slope", "f8"),  # of Σ f(s), as the row is scaled
        ("from_lifted", "f8"),
        ("to_lifted", "f8"),
        ("slope_uses", "i4"),  # left before the slope is worked out anew
        ("members", "i4"),
        ("first_entry", "i4"),
        ("row_length", "i4"),
    ]
)
_ENTRY = np.dtype(
    [("flow", "f8"), ("row", "i4"), ("column", "i4"), ("next", "i4"), ("next_in_bucket", "i4")]
)
_TOTALS = np.dtype(
    [
        ("overlap", "f8"),
        ("outflow", "f8"),  # this and the next five describe the lifted node
        ("loop", "f8"),
        ("column_sum", "f8"),
        ("row_terms", "f8"),
        ("children", "i4"),
        ("parents", "i4"),
        ("rows", "i4"),
        ("entries", "i4"),
    ]
)


class Ledger(NamedTuple):
    """The groups, and a hash table of the flows between them in which entry 0 stands for none.

    There is room for every node to move once. Group n + v is kept empty for node v to be alone in.
    `children` and `parents` list the groups that the lifted node has flows to and from.
    """

    labels: Indices
    groups: Any
    entries: Any
    buckets: Indices
    children: Indices
    parents: Indices
    totals: Any


def open_ledger(flows: Flows, labels: Indices) -> Ledger:
    """Return the ledger of a grouping whose labels are below the number of nodes."""
    size, count = len(labels), len(flows.targets)
    ledger = Ledger(
        labels.copy(),
        np.zeros(2 * size, _GROUP),
        np.zeros(3 * count + 1, _ENTRY),
        np.zeros(2 << count.bit_length(), np.int32),
        np.empty(size, np.int32),
        np.empty(size, np.int32),
        np.zeros(1, _TOTALS),
    )
    _fill(flows, ledger)
    return ledger


def information(ledger: Ledger) -> float:
    """Return the effective information in bits. It is exact for a ledger just opened."""
    rows, overlap = int(ledger.totals["rows"][0]), float(ledger.totals["overlap"][0])
    return math.log2(rows) - overlap / rows / math.log(2)


@compiled
def break_even(ledger: Ledger) -> float:
    """Return the added overlap at which the lifted node is as well off in a group as alone."""
    totals = ledger.totals[0]
    return (totals.rows - 1) * math.log1p(-1 / totals.rows) - totals.overlap / totals.rows


@compiled
def lift(flows: Flows, ledger: Ledger, node: int) -> float:
    """Make `node` a macro node of its own. Return what `joining` its old group would add."""
    labels, groups, totals = ledger.labels, ledger.groups, ledger.totals[0]
    totals.outflow = totals.loop = totals.row_terms = 0.0
    totals.children = totals.parents = 0
    for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
        target, flow = flows.targets[edge], flows.outflows[edge] + 1e-300
        totals.outflow += flow
        if target == node:
            totals.loop = flow
            continue
        ledger.children[totals.children] = labels[target]
        totals.children += groups[labels[target]].from_lifted == 0
        groups[labels[target]].from_lifted += flow
    for edge in range(flows.in_starts[node], flows.in_starts[node + 1]):
        source = flows.sources[edge]
        if source != node:
            ledger.parents[totals.parents] = labels[source]
            totals.parents += groups[labels[source]].to_lifted == 0
            groups[labels[source]].to_lifted += flows.inflows[edge] + 1e-300
    for place in range(totals.children):
        totals.row_terms += _f(groups[ledger.children[place]].from_lifted / totals.outflow)
    totals.row_terms += _f(totals.loop / totals.outflow)

    home = labels[node]
    _transfer(ledger, home, -1.0)
    if groups[home].members == 0:
        return math.inf
    added = joining(ledger, home)
    totals.overlap -= added
    totals.rows += 1
    return added


@compiled
def joining(ledger: Ledger, label: int) -> float:
    """Return what putting the lifted node into a group that has members would add to T."""
    groups, entries, buckets, lifted = (
        ledger.groups,
        ledger.entries,
        ledger.buckets,
        ledger.totals[0],
    )
    group = groups[label]
    outflow = group.outflow + lifted.outflow
    share = lifted.outflow / outflow
    shrink = share / group.outflow
    dilute = (1 - share) / lifted.outflow

    added = _shrinking(groups, entries, label, share)
    terms = group.row_terms
    for place in range(lifted.children):
        column = ledger.children[place]
        if column != label:
            held = entries[_find(entries, buckets, label, column)].flow
            flow, total = groups[column].from_lifted, groups[column].column_sum - shrink * held
            terms += _f(held + flow) - _f(held)
            added += _f(total - dilute * flow) - _f(total)

    inside = entries[_find(entries, buckets, label, label)].flow
    outward = group.from_lifted + lifted.loop
    terms += _f(inside + group.to_lifted + outward) - _f(inside)
    total = group.column_sum - shrink * inside
    added += _f(total + lifted.column_sum - shrink * group.to_lifted - dilute * outward)
    added -= _f(total) + _f(lifted.column_sum)
    added += (group.row_terms + _f(group.to_lifted)) / group.outflow + lifted.row_terms
    added -= terms / outflow - math.log(outflow / group.outflow)

    for place in range(lifted.parents):
        row = ledger.parents[place]
        held = entries[_find(entries, buckets, row, label)].flow
        if row != label and held > 0:
            flow = groups[row].to_lifted
            added -= (_f(held + flow) - _f(held) - _f(flow)) / groups[row].outflow
    return added


@compiled
def drop(ledger: Ledger, node: int, label: int, added: float) -> None:
    """Put the lifted node into an empty group, or into one whose `joining` is `added`."""
    groups, totals = ledger.groups, ledger.totals[0]
    if groups[label].members:
        totals.overlap += added
        totals.rows -= 1
    ledger.labels[node] = label
    _transfer(ledger, label, 1.0)
    for place in range(totals.children):
        groups[ledger.children[place]].from_lifted = 0.0
    for place in range(totals.parents):
        groups[ledger.parents[place]].to_lifted = 0.0


@compiled
def _transfer(ledger: Ledger, label: int, sign: float) -> None:
    """Add the lifted node's row and column to a group's, or with sign −1 take them out."""
    groups, entries, lifted = ledger.groups, ledger.entries, ledger.totals[0]
    group = groups[label]
    if group.members == 0:
        group.divisor = lifted.outflow
    elif sign > 0:
        _rescale(groups, entries, label, group.outflow + lifted.outflow)
    group.members += int(sign)
    group.outflow = max(group.outflow + sign * lifted.outflow, 1e-15 * group.outflow)

    for place in range(lifted.children):
        column = ledger.children[place]
        flow = sign * groups[column].from_lifted
        _add(ledger, label, column, flow)
        groups[column].column_sum -= flow / lifted.outflow
    for place in range(lifted.parents):
        _add(ledger, ledger.parents[place], label, sign * groups[ledger.parents[place]].to_lifted)
    if lifted.loop:
        _add(ledger, label, label, sign * lifted.loop)

    if group.members == 0:
        group.outflow = group.row_terms = 0.0
    elif sign < 0:
        _rescale(groups, entries, label, group.outflow)
    lifted.column_sum = lifted.loop / lifted.outflow
    for place in range(lifted.parents):
        parent = groups[ledger.parents[place]]
        lifted.column_sum += parent.to_lifted / parent.divisor


@compiled
def _shrinking(groups: Any, entries: Any, label: int, share: float) -> float:
    """Return the change in Σ f(s) if a group's row lost a share of each of its probabilities."""
    group = groups[label]
    slight = share < _SLIGHT and group.row_length > _LONG_ROW
    if slight and group.slope_uses > 0:
        group.slope_uses -= 1
        return group.slope * share
    change, entry = 0.0, group.first_entry
    while entry:
        if entries[entry].flow:
            total = groups[entries[entry].column].column_sum
            change += _f(total - share * entries[entry].flow / group.outflow) - _f(total)
        entry = entries[entry].next
    if slight and share > 1e-9:
        group.slope, group.slope_uses = change / share, group.row_length // 8
    return change


@compiled
def _rescale(groups: Any, entries: Any, label: int, divisor: float) -> None:
    """Divide a group's row by a new outflow in the column sums."""
    group = groups[label]
    if group.row_length > _LONG_ROW and abs(group.divisor / divisor - 1) < _SLIGHT:
        return
    change, entry = 1 / divisor - 1 / group.divisor, group.first_entry
    while entry:
        groups[entries[entry].column].column_sum += entries[entry].flow * change
        entry = entries[entry].next
    group.divisor, group.slope_uses = divisor, 0


@compiled
def _fill(flows: Flows, ledger: Ledger) -> None:
    labels, groups, totals = ledger.labels, ledger.groups, ledger.totals[0]
    for node in range(len(labels)):
        group = groups[labels[node]]
        group.members += 1
        for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
            group.outflow += flows.outflows[edge]
        group.divisor = group.outflow
    for node in range(len(labels)):
        for edge in range(flows.out_starts[node], flows.out_starts[node + 1]):
            _add(ledger, labels[node], labels[flows.targets[edge]], flows.outflows[edge])
    for label in range(len(labels)):
        group = groups[label]
        totals.overlap += _f(group.column_sum)
        if group.outflow:
            totals.overlap -= group.row_terms / group.outflow - math.log(group.outflow)
            totals.rows += 1


@compiled
def _add(ledger: Ledger, row: int, column: int, flow: float) -> None:
    """Add to the flow from one group to another."""
    entries, group, totals = ledger.entries, ledger.groups[row], ledger.totals[0]
    index = _find(entries, ledger.buckets, row, column)
    if index == 0:
        totals.entries += 1
        index, bucket = totals.entries, _bucket(row, column, len(ledger.buckets))
        entries[index].row, entries[index].column = row, column
        entries[index].next, group.first_entry = group.first_entry, index
        entries[index].next_in_bucket, ledger.buckets[bucket] = ledger.buckets[bucket], index
        group.row_length += 1
    before = entries[index].flow
    after = before + flow if before + flow > 1e-13 * before else 0.0
    entries[index].flow = after
    group.row_terms += _f(after) - _f(before)
    ledger.groups[column].column_sum += flow / group.divisor


@compiled
def _find(entries: Any, buckets: Indices, row: int, column: int) -> int:
    index = buckets[_bucket(row, column, len(buckets))]
    while index and (entries[index].row != row or entries[index].column != column):
        index = entries[index].next_in_bucket
    return index


@compiled
def _bucket(row: int, column: int, buckets: int) -> int:
    return (row * 2_654_435_761 + column * 1_540_483_477) >> 8 & (buckets - 1)


@compiled
def _f(x: float) -> float:
    return x * math.log(x) if x > 0 else 0.0
