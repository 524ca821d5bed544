"""The global clustering coefficient."""

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, compiled


@compiled
def transitivity(indptr: Indices, indices: Indices) -> float:
    """Return 3 × triangles / connected triples, or 0 where there is no triple.

    Each edge points to its end of higher degree, so that no hub's row is searched for pairs.
    """
    size = len(indptr) - 1
    starts = np.empty(size + 1, np.int32)
    higher = np.empty(len(indices), np.int32)
    starts[0] = filled = triples = 0
    for node in range(size):
        degree = indptr[node + 1] - indptr[node]
        triples += degree * (degree - 1) // 2
        for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
            other = higher[uint32(filled)] = uint32(indices[entry])
            filled += (indptr[other + 1] - indptr[other]) * size + other > degree * size + node
        starts[node + 1] = filled

    marked_by = np.full(size, -1, np.int32)
    triangles = 0
    for node in range(size):
        for entry in range(uint32(starts[node]), uint32(starts[node + 1])):
            marked_by[uint32(higher[entry])] = node
        for entry in range(uint32(starts[node]), uint32(starts[node + 1])):
            other = uint32(higher[entry])
            for far in range(uint32(starts[other]), uint32(starts[other + 1])):
                triangles += marked_by[uint32(higher[far])] == node
    return 3 * triangles / max(triples, 1)
