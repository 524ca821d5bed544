"""Uniform simple graphs with given degrees, by edge swaps.

A swap turns the edges a–b and c–d into a–d and c–b, unless that makes a loop or a repeat. Refused
attempts count as steps: counting only successes would favour graphs that allow many swaps.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy import uint32, uint64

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
    #: Each edge a < b as a·2³² + b. The first `movable` can take part in a swap.
    keys: Wholes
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
        ends = np.concatenate([ends[~forced], ends[forced]]).astype(np.int64)
        keys, movable = (ends[:, 0] << 32) + ends[:, 1], int((~forced).sum())
        sweeps = FEWEST_SWEEPS
        if movable:
            trial = np.empty((1, len(keys), 2), np.int32)
            rate = _swap(keys, movable, sweeps, np.zeros(1, np.int64), trial) / (sweeps * movable)
            sweeps = max(sweeps, math.ceil(SUCCESSES / max(rate, SUCCESSES / MOST_SWEEPS)))
        return cls(size, keys, movable, sweeps, complemented)

    def __call__(self, streams: Wholes) -> Indices:
        """Return the edges of one graph for each stream, in an array of shape (graphs, m, 2)."""
        graphs = np.empty((len(streams), len(self.keys), 2), np.int32)
        _swap(self.keys, self.movable, self.sweeps, streams, graphs)
        if self.complemented:
            return np.stack([_complement(self.size, ends) for ends in graphs])
        return graphs


def forced_edges(size: int, ends: Indices) -> np.ndarray:
    """Mark the edges that every graph with these degrees has.

    Where the k highest degrees meet the Erdős–Gallai bound exactly, their nodes must all be joined
    to each other, and to every other node of degree k or more.
    """
    degrees = np.bincount(ends.ravel(), minlength=size)
    order = np.argsort(-degrees, kind="stable")
    ranked, k = degrees[order], np.arange(1, size + 1)
    sums = np.cumsum(ranked)
    reach = np.maximum(np.searchsorted(-ranked, -k, "right"), k)
    tight = k[sums == k * (reach - 1) + sums[-1] - sums[reach - 1]]
    higher, lower = np.sort(np.argsort(order)[ends], axis=1).T
    next_tight = np.append(tight, size + 1)[np.searchsorted(tight, higher, "right")]
    return (next_tight <= ranked[lower]) | (lower < tight.max(initial=0))


def _complement(size: int, ends: Indices) -> Indices:
    absent = ~np.tri(size, dtype=bool)
    absent[ends[:, 0], ends[:, 1]] = False
    return np.argwhere(absent).astype(np.int32, order="C")


@kernel
def _swap(start: Wholes, movable: int, sweeps: int, streams: Wholes, graphs: Indices) -> int:
    """Fill in `graphs`, each from `start`, and return how many swaps succeeded.

    A sweep gives every movable edge one attempt, with a random partner. The edges are chained into
    a hash table, by their places in `keys`.
    """
    bits = 4
    while 1 << bits < min(32 * len(start), 2 * len(start) + 2**16):
        bits += 1
    shift = uint64(64 - bits)
    heads, following = np.full(1 << bits, -1, np.int32), np.empty(len(start), np.int32)
    keys = np.empty(len(start), np.int64)
    swaps = 0
    for graph in range(len(streams)):
        for edge in range(len(keys)):
            keys[edge] = start[edge]
            bucket = _bucket(keys[edge], shift)
            following[edge], heads[bucket] = heads[bucket], edge
        for sweep in range(sweeps):
            for edge in range(movable):
                draw = uint64(substream(streams[graph], sweep * movable + edge))
                partner = (draw >> uint64(32)) * uint64(movable) >> uint64(32)
                turn, partner_turn = np.int64(draw) & 32, np.int64(draw >> uint64(1)) & 32
                a, b = keys[edge] >> turn & 0xFFFFFFFF, keys[edge] >> (32 - turn) & 0xFFFFFFFF
                c = keys[partner] >> partner_turn & 0xFFFFFFFF
                d = keys[partner] >> (32 - partner_turn) & 0xFFFFFFFF
                first, second = min(a, d) << 32 | max(a, d), min(c, b) << 32 | max(c, b)
                refused = (a == d) | (c == b)
                for key in (first, second):
                    other = heads[_bucket(key, shift)]
                    while other >= 0 and keys[uint32(other)] != key:
                        other = following[uint32(other)]
                    refused |= other >= 0
                if refused:
                    continue
                swaps += 1
                for place, key in ((uint32(edge), first), (uint32(partner), second)):
                    bucket = _bucket(keys[place], shift)
                    other = heads[bucket]
                    if other == place:
                        heads[bucket] = following[place]
                    else:
                        while following[other] != place:
                            other = following[other]
                        following[other] = following[place]
                    keys[place], bucket = key, _bucket(key, shift)
                    following[place], heads[bucket] = heads[bucket], place
        for edge in range(len(keys)):
            heads[_bucket(keys[edge], shift)] = -1
            graphs[graph, edge, 0] = keys[edge] >> 32
            graphs[graph, edge, 1] = keys[edge] & 0xFFFFFFFF
    return swaps


@kernel
def _bucket(key: int, shift: np.uint64) -> np.uint64:
    return uint64(key) * uint64(0x9E3779B97F4A7C15) >> shift
