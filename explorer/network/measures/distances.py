"""Shortest paths in a simple graph, and the measures that follow from their lengths.

Inner loops index with unsigned numbers, which spares Numba's test for a negative index.
"""

import numpy as np
from numpy import uint32, uint64

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.measures.components import interleaved_edges

# A compiled call takes about this many steps, so that a stop or Ctrl-C is soon noticed.
STEPS_PER_CALL = 10**8


def distance_counts(
    indptr: Indices, indices: Indices, sources: Indices, stop: Stop = None
) -> Reals:
    """Return, for each distance d ≥ 1, how many pairs (source, node) lie d apart."""
    batch = 64 * (1 + STEPS_PER_CALL // (64 * (len(indptr) + len(indices))))
    counts = count_distances(indptr, indices, sources[:batch])
    for first in range(batch, len(sources), batch):
        raise_if_stopped(stop)
        counts += count_distances(indptr, indices, sources[first : first + batch])
    return counts


def efficiency(counts: Reals, size: int) -> float:
    """Return the mean of 1 / distance over all pairs, or 0 where there is no pair."""
    return float((counts[1:] / np.arange(1, len(counts))).sum()) / max(size * (size - 1), 1)


@compiled
def mean_betweenness(counts: Reals) -> float:
    """Return (d − 1) / (n − 2), for a connected graph of mean distance d.

    A shortest path of length d has d − 1 inner nodes, however it is shared among equal paths.
    """
    size = len(counts)
    inner_nodes = 0.0
    for distance in range(2, size):
        inner_nodes += (distance - 1) * counts[distance]
    return inner_nodes / max(float(size) * (size - 1) * (size - 2), 1.0)


@compiled
def longest_distance(counts: Reals) -> int:
    """Return the greatest distance that occurs."""
    distance = 0
    while distance + 1 < len(counts) and counts[distance + 1] > 0:
        distance += 1
    return distance


def diameter(indptr: Indices, indices: Indices, stop: Stop = None) -> int:
    """Return the diameter of a connected graph, searching only from nodes that could attain it."""
    at_least, ceilings = _bound_eccentricities(indptr, indices)
    candidates = np.flatnonzero(ceilings > at_least).astype(np.int32)
    return max(at_least, longest_distance(distance_counts(indptr, indices, candidates, stop)))


@compiled
def _bound_eccentricities(indptr: Indices, indices: Indices) -> tuple[int, Indices]:
    """Return the greatest eccentricity seen in a few searches, and a ceiling on each node's.

    The searches start in turn from the most outlying and the most central node, as far as is known
    (Takes and Kosters' bounds).
    """
    size = len(indptr) - 1
    floors = np.full(size, 0, np.int32)
    ceilings = np.full(size, size, np.int32)
    queue = np.empty(size, np.int32)
    source = greatest = 0
    for search in range(min(4 + size // 128, 32)):
        distances = np.full(size, -1, np.int32)
        queue[0], distances[source], found = source, 0, 1
        for head in range(size):
            node = queue[head]
            for entry in range(indptr[node], indptr[node + 1]):
                other = indices[entry]
                if distances[other] < 0:
                    queue[found], distances[other] = other, distances[node] + 1
                    found += 1
        eccentricity = distances[queue[size - 1]]
        greatest = max(greatest, eccentricity)
        outlying = central = 0
        for node in range(size):
            floors[node] = max(floors[node], distances[node], eccentricity - distances[node])
            ceilings[node] = min(ceilings[node], eccentricity + distances[node])
            if ceilings[node] > ceilings[outlying]:
                outlying = node
            if floors[node] < floors[central]:
                central = node
        if ceilings[outlying] <= greatest:
            break
        source = central if search % 2 else outlying
    return greatest, ceilings


@compiled
def count_distances(indptr: Indices, indices: Indices, sources: Indices) -> Reals:
    """Search breadth first from 64 sources at a time, each one a bit of a word."""
    size = len(indptr) - 1
    counts, ends = np.zeros(size), interleaved_edges(indptr, indices)
    front, next_front = np.zeros(size, uint64), np.zeros(size, uint64)
    active, next_active = np.empty(size + 1, np.int32), np.empty(size + 1, np.int32)
    for first in range(0, len(sources), 64):
        seen = np.zeros(size, uint64)
        width = min(64, len(sources) - first)
        for bit in range(width):
            active[bit] = source = sources[first + bit]
            seen[source] = front[source] = uint64(1) << uint64(bit)
        distance = 0
        while width:
            next_width = pairs = 0
            if 6 * width > size:  # A wide front: every edge passes on what its ends have.
                for edge in range(len(ends) // 2):
                    one, other = uint32(ends[2 * edge]), uint32(ends[2 * edge + 1])
                    next_front[one] |= front[other]
                    next_front[other] |= front[one]
                for node in range(size):
                    next_front[node] = bits = next_front[node] & ~seen[node]
                    seen[node] |= bits
                    next_active[uint32(next_width)] = node
                    next_width += bits != 0
                    pairs += _bit_count(bits)
            else:  # A narrow one: its nodes tell their neighbours.
                for place in range(width):
                    teller = uint32(active[place])
                    for entry in range(uint32(indptr[teller]), uint32(indptr[teller + 1])):
                        other = uint32(indices[entry])
                        bits = front[teller] & ~seen[other]
                        if bits:
                            next_active[uint32(next_width)] = other
                            next_width += next_front[other] == 0
                            next_front[other] |= bits
                            seen[other] |= bits
                            pairs += _bit_count(bits)
            for place in range(width):
                front[uint32(active[place])] = 0
            distance += 1
            if pairs:
                counts[distance] += pairs
            front, next_front = next_front, front
            active, next_active, width = next_active, active, next_width
    return counts


@compiled
def _bit_count(bits: np.uint64) -> int:
    """Count the set bits. The compiler knows this form, and emits one instruction for it."""
    bits -= (bits >> uint64(1)) & uint64(0x5555555555555555)
    bits = (bits & uint64(0x3333333333333333)) + ((bits >> uint64(2)) & uint64(0x3333333333333333))
    bits = (bits + (bits >> uint64(4))) & uint64(0x0F0F0F0F0F0F0F0F)
    return int(np.int64((bits * uint64(0x0101010101010101)) >> uint64(56)))
