"""An approximate inverse of a graph's Laplacian, in nearly linear time and memory.

Gaussian elimination of a node joins all of its neighbours to each other. Kyng and Sachdeva's
approximate Cholesky factorisation puts a random tree of the same expected weights in place of that
clique, so the graph never grows. Taking the lowest degree first makes it exact on trees and rings.
"""

from collections.abc import Callable

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.streams import uniform


def approximate_inverse(indptr: Indices, indices: Indices) -> Callable[[Reals], Reals]:
    """Return a function that roughly solves Lx = b, for a connected simple graph."""
    size = len(indptr) - 1
    sources = np.repeat(np.arange(size, dtype=np.int32), np.diff(indptr))
    once = sources < indices
    ends = np.column_stack([sources[once], indices[once]]).ravel()
    room = 2 * len(indices)
    while True:
        order, pivots, starts = np.empty(size, np.int32), np.zeros(size), np.zeros(size, np.int32)
        factor = order, pivots, starts, np.empty(room, np.int32), np.empty(room)
        if _eliminate(ends.copy(), *factor):
            return lambda right: _substitute(right - right.sum() / size, *factor)
        room *= 3


@compiled
def _eliminate(
    ends: Indices, order: Indices, pivots: Reals, starts: Indices, others: Indices, shares: Reals
) -> bool:
    """Fill in the factor, a column per node eliminated. Return False if it runs out of room.

    Half-edge h stands at node ends[h], and h ^ 1 is its other half. Each node has a linked list of
    its halves. An edge that is gone has weight zero.
    """
    size = len(order)
    weights = np.full(len(ends) // 2, 1.0)
    heads, degrees = np.full(size, -1, np.int32), np.full(size, 0, np.int32)
    following = np.empty(len(ends), np.int32)
    for half in range(len(ends)):
        following[half], heads[ends[half]] = heads[ends[half]], half
        degrees[ends[half]] += 1

    column_of, slot_of = np.full(size, -1, np.int32), np.empty(size, np.int32)
    spare = np.empty(size, np.int32)
    done = filled = 0
    ceiling = 1
    while done < size - 1:
        before, eligible = done, 0
        for node in range(size - 1, -1, -1):
            if not 0 < degrees[node] <= ceiling:
                continue
            eligible += 1
            # Sampling errors would multiply along a chain of neighbours taken one after another.
            if degrees[node] > 2 and column_of[node] >= before:
                continue
            if filled + degrees[node] > len(others):
                return False
            # Gather the node's edges, adding up parallel ones.
            start, total, half = filled, 0.0, heads[node]
            while half >= 0:
                other, weight = ends[half ^ 1], weights[half >> 1]
                if weight > 0:
                    if column_of[other] != done:
                        column_of[other], slot_of[other] = done, filled
                        others[filled], shares[filled], spare[other] = other, 0.0, half
                        filled += 1
                    shares[slot_of[other]] += weight
                    total += weight
                    degrees[other] -= 1
                    weights[half >> 1] = 0.0
                half = following[half]
            for slot in range(start + 1, filled):  # Lightest first, which keeps the errors small.
                while slot > start and shares[slot] < shares[slot - 1]:
                    shares[slot], shares[slot - 1] = shares[slot - 1], shares[slot]
                    others[slot], others[slot - 1] = others[slot - 1], others[slot]
                    slot -= 1
            # Turn the edge to each neighbour but the last towards a later one, drawn by weight.
            rest = total
            for slot in range(start, filled - 1):
                rest -= shares[slot]
                draw, chosen = rest * uniform(size, slot), filled - 1
                while chosen > slot + 1 and draw > shares[chosen]:
                    draw -= shares[chosen]
                    chosen -= 1
                half, target = spare[others[slot]], others[chosen]
                weights[half >> 1] = shares[slot] * max(rest, shares[chosen]) / total
                ends[half], following[half], heads[target] = target, heads[target], half
                degrees[target] += 1
                degrees[others[slot]] += 1
            order[done], pivots[done], degrees[node] = node, total, 0
            done += 1
            starts[done] = filled
        if 8 * eligible < size - before:
            ceiling += 1 + ceiling // 4
    return True


@compiled
def _substitute(
    vector: Reals, order: Indices, pivots: Reals, starts: Indices, others: Indices, shares: Reals
) -> Reals:
    """Solve with the factor, forwards and then backwards. The node left over is held at zero."""
    columns = len(order) - 1
    for column in range(columns):
        flow = vector[order[column]] / pivots[column]
        for slot in range(uint32(starts[column]), uint32(starts[column + 1])):
            vector[uint32(others[slot])] += shares[slot] * flow
    solution = np.zeros(len(vector))
    for column in range(columns - 1, -1, -1):
        total = vector[order[column]]
        for slot in range(uint32(starts[column]), uint32(starts[column + 1])):
            total += shares[slot] * solution[uint32(others[slot])]
        solution[order[column]] = total / pivots[column]
    return solution
