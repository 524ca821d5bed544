"""A simple graph's largest component, in the forms that compiled loops read."""

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, compiled


@compiled
def largest_component(indptr: Indices, indices: Indices) -> tuple[Indices, Indices, Indices]:
    """Return the rows of the largest component (the first, at a tie), and its nodes.

    Nodes are renumbered in breadth-first order, which keeps neighbours close in memory. The rows
    are not sorted.
    """
    size = len(indptr) - 1
    place = np.full(size, -1, np.int32)
    order = np.empty(size, np.int32)
    found = first = largest = entries = 0
    for root in range(size):
        if place[root] >= 0:
            continue
        start = head = found
        order[found], place[root] = root, found
        found += 1
        degree_sum = 0
        while head < found:
            node = order[head]
            head += 1
            degree_sum += indptr[node + 1] - indptr[node]
            for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
                other = uint32(indices[entry])
                if place[other] < 0:
                    order[found], place[other] = other, found
                    found += 1
        if found - start > largest:
            first, largest, entries = start, found - start, degree_sum

    new_indptr = np.empty(largest + 1, np.int32)
    new_indices = np.empty(entries, np.int32)
    new_indptr[0] = filled = 0
    for row in range(largest):
        node = order[first + row]
        for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
            new_indices[uint32(filled)] = place[uint32(indices[entry])] - first
            filled += 1
        new_indptr[row + 1] = filled
    return new_indptr, new_indices, order[first : first + largest]


@compiled
def interleaved_edges(indptr: Indices, indices: Indices) -> Indices:
    """Return each edge's two ends, in a flat array in which consecutive edges seldom share a node.

    One loop over these has no branch to mispredict and no store to wait for, which makes it about
    twice as quick as a loop over short rows.
    """
    ends = np.empty(len(indices), np.int32)
    lane = place = 0
    for node in range(len(indptr) - 1):
        for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
            if indices[entry] > node:
                ends[place], ends[place + 1] = node, indices[entry]
                place += 16
                if place >= len(indices):
                    lane = place = lane + 2
    return ends
