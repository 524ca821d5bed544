"""Uniform simple graphs with given degrees, by edge swaps.

A swap turns the edges a–b and c–d into a–d and c–b, unless that makes a loop or a repeat. Refused
attempts count as steps: counting only successes would favour graphs that allow many swaps.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy import uint32, uint64

from explorer.network.compiled import Indices, compiled
from explorer.network.core import Network
from explorer.network.streams import Wholes, substream

# Attempts per movable edge. Where most are refused, as around hubs, there are more than the fewest,
# so that each edge begins about SUCCESSES swaps.
FEWEST_SWEEPS, MOST_SWEEPS, SUCCESSES = 10, 200, 2
# Up to this many nodes, a whole adjacency matrix stays in the processor's cache.
MATRIX_NODES = 512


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


def _swap(
    size: int, start: Indices, movable: int, sweeps: int, streams: Wholes, graphs: Indices
) -> int:
    """Fill in the rows of `graphs`, each from `start`, and return how many swaps succeeded.

    A sweep gives every movable edge one attempt, with a random partner.
    """
    graphs[:] = start
    if size <= MATRIX_NODES:
        return _swap_in_matrix(np.eye(size, dtype=np.uint8), movable, sweeps, streams, graphs)
    bits = (32 * len(start)).bit_length()
    # The extra sweeps make up for the swaps that the table refuses needlessly: under a sixteenth.
    table, sweeps = np.zeros(1 << bits, np.uint8), sweeps + sweeps // 10
    return _swap_in_table(table, uint64(64 - bits), movable, sweeps, streams, graphs)


@compiled
def _swap_in_matrix(
    joined: np.ndarray, movable: int, sweeps: int, streams: Wholes, graphs: Indices
) -> int:
    """Keep the edges in an adjacency matrix, whose diagonal is set so as to refuse loops."""
    swaps = 0
    for graph in range(len(streams)):
        ends, stream = graphs[graph], streams[graph]
        for end in range(len(ends)):
            joined[ends[end], ends[end ^ 1]] = 1
        for sweep in range(sweeps):
            for edge in range(movable):
                mine, theirs = _ends_to_trade(stream, sweep, edge, movable)
                a, b = uint32(ends[mine ^ uint64(1)]), uint32(ends[mine])
                c, d = uint32(ends[theirs ^ uint64(1)]), uint32(ends[theirs])
                # Writing the old edges back is quicker than a branch that cannot be predicted.
                allowed = not joined[a, d] | joined[c, b]
                joined[a, b] = joined[b, a] = joined[c, d] = joined[d, c] = 0
                b, d = (d if allowed else b), (b if allowed else d)
                joined[a, b] = joined[b, a] = joined[c, d] = joined[d, c] = 1
                ends[mine], ends[theirs] = b, d
                swaps += allowed
        for end in range(len(ends)):
            joined[ends[end], ends[end ^ 1]] = 0
    return swaps


@compiled
def _swap_in_table(
    table: np.ndarray, shift: np.uint64, movable: int, sweeps: int, streams: Wholes, graphs: Indices
) -> int:
    """Count the edges in the cells of a hash table, which is salted anew for each sweep.

    A swap goes ahead only if its four pairs of nodes have their cells to themselves. That refuses a
    few sound swaps, but their reverses too, so it adds no bias.
    """
    swaps = 0
    for graph in range(len(streams)):
        ends, stream = graphs[graph], streams[graph]
        for sweep in range(sweeps):
            salt = uint64(substream(stream, -2 - sweep) | 1)
            for end in range(0, len(ends), 2):
                table[_cell(ends[end], ends[end + 1], salt, shift)] += 1
            for edge in range(movable):
                mine, theirs = _ends_to_trade(stream, sweep, edge, movable)
                a, b = ends[mine ^ uint64(1)], ends[mine]
                c, d = ends[theirs ^ uint64(1)], ends[theirs]
                ab, cd = _cell(a, b, salt, shift), _cell(c, d, salt, shift)
                ad, cb = _cell(a, d, salt, shift), _cell(c, b, salt, shift)
                clear = (table[ab] | table[cd] == 1) & (table[ad] | table[cb] == 0)
                if clear & (a != d) & (c != b) & (ab != cd) & (ad != cb):
                    table[ab] = table[cd] = 0
                    table[ad] = table[cb] = 1
                    ends[mine], ends[theirs] = d, b
                    swaps += 1
            for end in range(0, len(ends), 2):
                table[_cell(ends[end], ends[end + 1], salt, shift)] = 0
    return swaps


@compiled
def _ends_to_trade(stream: int, sweep: int, edge: int, movable: int) -> tuple[np.uint64, np.uint64]:
    """Return the places of a random end of `edge`, and of a random end of any movable edge."""
    draw = uint64(substream(stream, sweep * movable + edge))
    mine = uint64(2 * edge) + (draw & uint64(1))
    return mine, (draw >> uint64(32)) * uint64(2 * movable) >> uint64(32)


@compiled
def _cell(one: int, other: int, salt: np.uint64, shift: np.uint64) -> np.uint64:
    return uint64(min(one, other) << 32 | max(one, other)) * salt >> shift
