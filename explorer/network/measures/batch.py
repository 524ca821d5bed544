"""The assembly paper's four properties of many small graphs, in one call that frees the GIL."""

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.measures.clustering import transitivity
from explorer.network.measures.components import largest_component
from explorer.network.measures.connectivity import quick_connectivity
from explorer.network.measures.distances import count_distances, longest_distance, mean_betweenness

CLUSTERING, BETWEENNESS, DIAMETER, CONNECTIVITY = COLUMNS = range(4)


@compiled
def measure_batch(size: int, graphs: Indices, wanted: np.ndarray) -> Reals:
    """Return a row per graph, with a value in each of the `COLUMNS` that `wanted` marks.

    `graphs` holds ends, in shape (graphs, m, 2). A value that is not found quickly is NaN.
    """
    values = np.full((len(graphs), len(wanted)), np.nan)
    for graph in range(len(graphs)):
        indptr, indices, nodes = largest_component(*_simple_rows(size, graphs[graph]))
        if wanted[CLUSTERING]:
            values[graph, CLUSTERING] = transitivity(indptr, indices)
        if wanted[BETWEENNESS] or wanted[DIAMETER]:
            for node in range(len(nodes)):
                nodes[node] = node
            counts = count_distances(indptr, indices, nodes)
            values[graph, BETWEENNESS] = mean_betweenness(counts)
            values[graph, DIAMETER] = longest_distance(counts)
        if wanted[CONNECTIVITY]:
            values[graph, CONNECTIVITY] = quick_connectivity(indptr, indices)
    return values


@compiled
def _simple_rows(size: int, ends: Indices) -> tuple[Indices, Indices]:
    """Return the `indptr` and `indices` of these edges, without loops and repeats."""
    indptr = np.full(size + 1, 0, np.int32)
    for edge in range(len(ends)):
        indptr[uint32(ends[edge, 0])] += 1
        indptr[uint32(ends[edge, 1])] += 1
    for node in range(size):
        indptr[node + 1] += indptr[node]
    indices = np.empty(2 * len(ends), np.int32)
    for edge in range(len(ends)):
        for side in range(2):
            end = uint32(ends[edge, side])
            indptr[end] -= 1
            indices[uint32(indptr[end])] = ends[edge, 1 - side]

    last_seen_by = np.full(size, -1, np.int32)
    kept = 0
    for node in range(size):
        start, indptr[node], last_seen_by[node] = indptr[node], kept, node
        for entry in range(uint32(start), uint32(indptr[node + 1])):
            other = indices[uint32(kept)] = uint32(indices[entry])
            kept += last_seen_by[other] != node
            last_seen_by[other] = node
    indptr[size] = kept
    return indptr, indices
