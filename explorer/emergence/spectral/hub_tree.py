"""The pairs that decide the clusters, where many rows share several hubs.

Such rows make quadratically many pairs. Two rows that share nothing but hubs are as near as their
few entries at the hubs say, so a tree of boxes around those entries finds the nearest of them.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from explorer.emergence.spectral.similarity import DECIMALS, NEAREST, Pairs
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled

_MOST_HUBS = 48
_CROWDED = 100
# The tree's work for each row and for each pair outside the hubs, in products of the direct way.
_COST_PER_ROW = 1_500
_COST_PER_PAIR = 4
_LEAF = 8
_ROWS_PER_CALL = 20_000
_PRODUCTS_PER_BLOCK = 2_000_000
_SCALE = 10.0**DECIMALS


class _Boxes(NamedTuple):
    """A binary tree over `points`, in which box i holds boxes 2i and 2i + 1.

    `spare` is the least squared length that a box's rows have outside the hubs, plus the squared
    length of its `low` corner.
    """

    points: Reals
    low: Reals
    high: Reals
    spare: Reals


class HubTree:
    """Rows of length 1, of which the first few columns are crowded."""

    def __init__(self, rows: sparse.csr_array, hubs: int, stop: Stop) -> None:
        self._rest, self._at_hubs, self._stop = rows[:, hubs:], rows[:, :hubs].toarray(), stop
        members = np.flatnonzero(self._at_hubs.any(axis=1)).astype(np.int32)
        self._members = members[_tree_order(self._at_hubs[members])]
        points = self._at_hubs[self._members]
        low = _by_box(points, np.minimum)
        spare = _by_box(1 - np.square(points).sum(axis=1), np.minimum) + np.square(low).sum(axis=1)
        self._boxes = _Boxes(points, low, _by_box(points, np.maximum), spare)

    @classmethod
    def if_quicker(cls, rows: sparse.csr_array, stop: Stop) -> HubTree | None:
        """Return a tree for rows of `Profiles`, unless `near_pairs` would be quicker."""
        counts = np.bincount(rows.indices).astype(float)
        as_hub = np.bincount(rows.indices[rows.indptr[:-1]], minlength=len(counts))
        hubs = int(np.count_nonzero(counts[:_MOST_HUBS] > _CROWDED))
        ours = _COST_PER_ROW * rows.shape[0] + _COST_PER_PAIR * np.square(counts[hubs:]).sum() / 2
        few_each = counts[:hubs].sum() <= 8 * rows.shape[0]  # Else the boxes rule out too little.
        quicker = hubs and few_each and ours < (counts - as_hub) @ counts / 2
        return cls(rows, hubs, stop) if quicker else None

    def near_pairs(self) -> Iterator[Pairs]:
        """Yield, once each, the pairs that share more than hubs, and each row's nearest others."""
        rest, size = self._rest, self._rest.shape[0]
        products = np.cumsum(rest.sign() @ np.bincount(rest.indices, minlength=rest.shape[1]))
        tops = np.flatnonzero(np.diff(products // _PRODUCTS_PER_BLOCK, prepend=-1))
        columns = rest.T.tocsr()
        for top, end in zip(tops, [*tops[1:], size], strict=True):
            block = sparse.triu(rest[top:end] @ columns, top + 1)
            yield self._pairs(block.row + top, block.col, block.data)

        count = len(self._members)
        nearest = self._nearest(np.arange(count), np.zeros(count), np.zeros(count), NEAREST)
        ends = self._members[nearest]
        keys = np.unique(np.sort(ends).astype(np.int64) @ [size, 1])
        first, second = np.divmod(keys, size)
        new = (rest[first] * rest[second]).sum(axis=1) == 0
        yield self._pairs(first[new], second[new], np.zeros(new.sum()))

    def spanning_pairs(self, cores: Reals) -> Iterator[Pairs]:
        """For each row of core distances, yield a minimum spanning forest, by Borůvka's method."""
        from scipy.sparse.csgraph import connected_components

        for core in cores[:, self._members]:
            clusters, core, passed = np.arange(len(core)), core.copy(), core.copy()
            while len(ends := self._nearest(clusters, core, passed, 1)):
                first, second = self._members[ends.T]
                yield self._pairs(first, second, np.zeros(len(ends)))
                links = sparse.coo_array((np.ones(len(ends)), clusters[ends.T]), (len(core),) * 2)
                clusters = connected_components(links, directed=False)[1][clusters]

    def _nearest(self, clusters: Any, core: Reals, passed: Reals, most: int) -> Indices:
        """Return the ends of each cluster's `most` shortest links to others, in tree order."""
        clusters = clusters.astype(np.int32)
        least, greatest = _by_box(clusters, np.minimum), _by_box(clusters, np.maximum)
        owners = np.where(least == greatest, least, -1).astype(np.int32)
        lengths, ends = np.ones((len(core), most)), np.zeros((len(core), most, 2), np.int32)
        floors = _by_box(core, np.minimum)
        for top in range(0, len(core), _ROWS_PER_CALL):
            raise_if_stopped(self._stop)
            _search(self._boxes, clusters, owners, core, passed, floors, top, lengths, ends)
        return ends[lengths < 1]

    def _pairs(self, first: Any, second: Any, cosines: Reals) -> Pairs:
        """Finish cosines that lack the hubs' part."""
        pairs = Pairs(first.astype(np.int32), second.astype(np.int32), cosines)
        _to_distances(self._at_hubs, *pairs)
        return Pairs._make(part[cosines < 1] for part in pairs)


def _tree_order(points: Reals) -> Indices:
    """Order points so that each box's two halves part along its longest side."""
    places = np.arange(len(points), dtype=np.int32)
    order, width = places, _LEAF << (len(points) // _LEAF).bit_length()
    while width > _LEAF:
        ordered, starts, box = points[order], places[::width], places // width
        sides = np.maximum.reduceat(ordered, starts) - np.minimum.reduceat(ordered, starts)
        order = order[np.lexsort((ordered[places, sides.argmax(axis=1)[box]], box))]
        width //= 2
    return order


def _by_box(values: Any, combine: np.ufunc) -> Any:
    """Combine the points' values for each box. Leaves past the last point repeat its value."""
    leaves = 1 << (len(values) // _LEAF).bit_length()
    starts = np.minimum(np.arange(leaves) * _LEAF, len(values) - 1)
    filled = -(-len(values) // _LEAF)
    levels = [np.concatenate([combine.reduceat(values, starts[:filled]), values[starts[filled:]]])]
    while len(levels[-1]) > 1:
        levels.append(combine(levels[-1][::2], levels[-1][1::2]))
    return np.concatenate([levels[-1], *reversed(levels)])


@compiled
def _to_distances(points: Reals, first: Indices, second: Indices, cosines: Reals) -> None:
    for pair in range(len(first)):
        cosine = cosines[pair]
        for hub in range(points.shape[1]):
            cosine += points[first[pair], hub] * points[second[pair], hub]
        cosines[pair] = _rounded(abs(1 - cosine))


@compiled
def _search(
    boxes: _Boxes,
    clusters: Indices,
    owners: Indices,
    core: Reals,
    passed: Reals,
    floors: Reals,
    top: int,
    lengths: Reals,
    ends: Indices,
) -> None:
    """Offer each point's links, by mutual reachability, to its cluster's list of the shortest.

    A box's owner is the cluster that holds all of it, and its floor is its least core distance.
    A point has no link to another cluster that is shorter than `passed`, which is kept up to date.
    """
    points, leaves, last = boxes.points, len(owners) // 2, lengths.shape[1] - 1
    hubs, stack, bounds = np.empty(points.shape[1], np.int32), np.empty(64, np.int32), np.empty(64)
    for point in range(top, min(top + _ROWS_PER_CALL, len(points))):
        cluster, count, depth = clusters[point], 0, 1
        for hub in range(points.shape[1]):
            if points[point, hub]:
                hubs[count] = hub
                count += 1
        stack[0], bounds[0] = 1, passed[point]
        while depth:
            depth -= 1
            box = stack[depth]
            if bounds[depth] >= lengths[cluster, last] or owners[box] == cluster:
                continue
            if box < leaves:
                left = max(_least_distance(boxes, 2 * box, point, hubs, count), floors[2 * box])
                right = _least_distance(boxes, 2 * box + 1, point, hubs, count)
                right = max(right, floors[2 * box + 1])
                stack[depth], stack[depth + 1] = 2 * box + (left < right), 2 * box + (left >= right)
                bounds[depth] = max(left, right, passed[point])
                bounds[depth + 1] = max(min(left, right), passed[point])
                depth += 2
                continue
            start = (box - leaves) * _LEAF
            for other in range(start, min(start + _LEAF, len(points))):
                cosine = 0.0
                for place in range(count):
                    cosine += points[point, hubs[place]] * points[other, hubs[place]]
                length, rank = max(_rounded(abs(1 - cosine)), core[point], core[other]), last
                if length < lengths[cluster, last] and clusters[other] != cluster:
                    while rank and lengths[cluster, rank - 1] > length:
                        lengths[cluster, rank] = lengths[cluster, rank - 1]
                        ends[cluster, rank, 1] = ends[cluster, rank - 1, 1]
                        ends[cluster, rank, 0] = point  # Only a cluster of one keeps several.
                        rank -= 1
                    lengths[cluster, rank] = length
                    ends[cluster, rank, 0], ends[cluster, rank, 1] = point, other
        passed[point] = max(passed[point], lengths[cluster, 0])


@compiled
def _least_distance(boxes: _Boxes, box: int, point: int, hubs: Indices, count: int) -> float:
    """Bound 1 − x·y over a box: by its far corner, and as (|x − y|² + 1 − |x|² + 1 − |y|²) / 2."""
    cosine, twice = 0.0, 1 + boxes.spare[box]
    for place in range(count):
        x = boxes.points[point, hubs[place]]
        low, high = boxes.low[box, hubs[place]], boxes.high[box, hubs[place]]
        gap = max(low - x, x - high, 0.0)
        cosine += x * high
        twice += gap * gap - low * low - x * x
    return _rounded(max(1 - cosine, twice / 2))


@compiled
def _rounded(distance: float) -> float:
    return np.rint(distance * _SCALE) / _SCALE
