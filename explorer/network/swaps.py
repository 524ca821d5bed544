"""Uniform simple graphs with given degrees, by edge swaps.

A swap turns the edges a–b and c–d into a–d and c–b, unless that makes a loop or a repeat. Refused
attempts count as steps: counting only successes would favour graphs that allow many swaps.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy import uint64

from explorer.network.compiled import Indices, kernel
from explorer.network.core import Network
from explorer.network.streams import Wholes, substream

# Attempts per movable edge. Where most are refused, as around hubs, there are more than the fewest,
# so that each edge begins about SUCCESSES swaps.
FEWEST_SWEEPS, MOST_SWEEPS, SUCCESSES = 10, 200, 2


@dataclass(frozen=True, eq=False)
class Shuffler:
    """A simple graph made ready for swaps. A dense one is held as its complement."""

    size: int
    #: The ends of the edges, two by two. The first `movable` edges can take part in a swap.
    ends: Indices
    movable: int
    sweeps: int
    complemented: bool

    @classmethod
    def of(cls, simple: Network) -> Shuffler:
        """Find the edges that can move, and how many sweeps will mix them."""
        size, ends = simple.size, simple.edges()[0]
        complemented = 4 * len(ends) > size * (size - 1)
        if complemented:
            ends = _complement(size, ends)
        forced = forced_edges(size, ends)
        ends, movable = np.concatenate([ends[~forced], ends[forced]]).ravel(), int((~forced).sum())
        sweeps = FEWEST_SWEEPS
        if movable:
            trial = _swap(size, ends, movable, sweeps, np.zeros(1, np.int64), ends[None].copy())
            rate = max(trial / (sweeps * movable), SUCCESSES / MOST_SWEEPS)
            sweeps = max(sweeps, math.ceil(SUCCESSES / rate))
        return cls(size, ends, movable, sweeps, complemented)

    def __call__(self, streams: Wholes) -> Indices:
        """Return the edges of one graph for each stream, in an array of shape (graphs, m, 2)."""
        rows = np.empty((len(streams), len(self.ends)), np.int32)
        _swap(self.size, self.ends, self.movable, self.sweeps, streams, rows)
        graphs = rows.reshape(len(streams), len(self.ends) // 2, 2)
        if self.complemented:
            return np.stack([_complement(self.size, ends) for ends in graphs])
        return graphs


def forced_edges(size: int, ends: Indices) -> np.ndarray:
    """Mark the edges that every graph with these degrees has.

    Where the k highest degrees come within 1 of the Erdős–Gallai bound, their nodes must all be
    joined to each other. Where they meet it, they must also join every node of degree k or more.
    """
    degrees = np.bincount(ends.ravel(), minlength=size)
    order = np.argsort(-degrees, kind="stable")
    ranked, k = degrees[order], np.arange(1, size + 1)
    sums = np.cumsum(ranked)
    reach = np.maximum(np.searchsorted(-ranked, -k, "right"), k)
    slack = k * (reach - 1) + sums[-1] - sums[reach - 1] - sums
    tight = k[slack == 0]
    higher, lower = np.sort(np.argsort(order)[ends], axis=1).T
    next_tight = np.append(tight, size + 1)[np.searchsorted(tight, higher, "right")]
    return (next_tight <= ranked[lower]) | (lower < k[slack <= 1].max(initial=0))


def _complement(size: int, ends: Indices) -> Indices:
    absent = ~np.tri(size, dtype=bool)
    absent[ends[:, 0], ends[:, 1]] = absent[ends[:, 1], ends[:, 0]] = False
    return np.argwhere(absent).astype(np.int32, order="C")


@kernel
def _swap(
    size: int, start: Indices, movable: int, sweeps: int, streams: Wholes, graphs: Indices
) -> int:
    """Fill in the rows of `graphs`, each from `start`, and return how many swaps succeeded.

    A sweep gives every movable edge one attempt, with a random partner. A table counts the edges in
    each of its cells. In a small graph every pair of nodes has a cell of its own. In a large one,
    pairs are hashed, anew for each sweep, and a swap goes ahead only if the four pairs have their
    cells to themselves. That refuses a few sound swaps, but their reverses too, so it adds no bias.
    """
    exact = size * size <= max(2**20, 64 * len(start))
    bits = 1
    while 1 << bits < (size * size if exact else 32 * len(start)):
        bits += 1
    table = np.zeros(1 << bits, np.uint8)
    shift = uint64(0 if exact else 64 - bits)
    swaps = 0
    for graph in range(len(streams)):
        ends, stream = graphs[graph], streams[graph]
        for end in range(len(start)):
            ends[end] = start[end]
        for sweep in range(sweeps):
            salt = uint64(1 if exact else substream(stream, -2 - sweep) | 1)
            if sweep == 0 or not exact:
                for end in range(0, len(ends), 2):
                    table[_cell(ends[end], ends[end + 1], size, salt, shift)] += 1
            for edge in range(movable):
                draw = uint64(substream(stream, sweep * movable + edge))
                mine = uint64(2 * edge) + (draw & uint64(1))
                theirs = (draw >> uint64(32)) * uint64(2 * movable) >> uint64(32)
                a, b = ends[mine ^ uint64(1)], ends[mine]
                c, d = ends[theirs ^ uint64(1)], ends[theirs]
                ab, cd = _cell(a, b, size, salt, shift), _cell(c, d, size, salt, shift)
                ad, cb = _cell(a, d, size, salt, shift), _cell(c, b, size, salt, shift)
                clear = (table[ab] | table[cd] == 1) & (table[ad] | table[cb] == 0)
                if clear & (a != d) & (c != b) & (ab != cd) & (ad != cb):
                    table[ab] = table[cd] = 0
                    table[ad] = table[cb] = 1
                    ends[mine], ends[theirs] = d, b
                    swaps += 1
            if sweep == sweeps - 1 or not exact:
                for end in range(0, len(ends), 2):
                    table[_cell(ends[end], ends[end + 1], size, salt, shift)] = 0
    return swaps


@kernel
def _cell(one: int, other: int, size: int, salt: np.uint64, shift: np.uint64) -> np.uint64:
    return uint64(min(one, other) * size + max(one, other)) * salt >> shift
