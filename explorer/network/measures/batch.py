"""The assembly paper's four properties of many small graphs, in one call that frees the GIL."""

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.measures.clustering import transitivity
from explorer.network.measures.components import largest_component
from explorer.network.measures.connectivity import quick_connectivity
from explorer.network.measures.distances import count_distances, longest_distance, mean_betweenness


@compiled
def measure_batch(size: int, graphs: Indices, distances: bool, connectivity: bool) -> Reals:
    """Return a row of clustering, betweenness, diameter and algebraic connectivity per graph.

    `graphs` holds ends, in shape (graphs, m, 2). What is not asked for, or not found, is NaN.
    """
    values = np.empty((len(graphs), 4))
    for graph in range(len(graphs)):
        indptr, indices, nodes = largest_component(*_simple_rows(size, graphs[graph]))
        values[graph, 0] = transitivity(indptr, indices)
        values[graph, 1] = values[graph, 2] = np.nan
        if distances:
            for node in range(len(nodes)):
                nodes[node] = node
            counts = count_distances(indptr, indices, nodes)
            values[graph, 1], values[graph, 2] = mean_betweenness(counts), longest_distance(counts)
        values[graph, 3] = quick_connectivity(indptr, indices) if connectivity else np.nan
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
