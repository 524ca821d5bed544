"""The boundary between users' graphs and the internal form."""

from __future__ import annotations

from itertools import chain
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse

from explorer.network.core import Network

# A NetworkX graph, a square NumPy array or SciPy sparse matrix, or a Network.
GraphLike = Any


def as_network(graph: GraphLike, weight: str | None = "weight") -> Network:
    """Convert a graph to the internal form, leaving the caller's object as it is.

    An edge without the attribute `weight` weighs 1, and None ignores all weights. Parallel edges
    add up. A matrix is directed unless it is symmetric.
    """
    if isinstance(graph, Network):
        return graph
    if isinstance(graph, nx.Graph):
        return _from_networkx(graph, weight)
    if isinstance(graph, np.ndarray) or sparse.issparse(graph):
        return _from_matrix(graph, weight)
    raise TypeError(
        "graph must be a NetworkX graph, a NumPy array or a SciPy sparse matrix, "
        f"not {type(graph).__name__}"
    )


def to_networkx(network: Network) -> nx.Graph:
    """Return a new NetworkX graph, with weights under "weight" unless all are 1."""
    graph = nx.DiGraph() if network.directed else nx.Graph()
    names = network.names
    attributes = network.attributes or [{}] * network.size
    graph.add_nodes_from(zip(names, attributes, strict=True))
    ends, weights = network.edges()
    pairs = ((names[first], names[second]) for first, second in ends.tolist())
    if (weights == 1).all():
        graph.add_edges_from(pairs)
    else:
        graph.add_weighted_edges_from(
            (*pair, value) for pair, value in zip(pairs, weights.tolist(), strict=True)
        )
    return graph


def _from_networkx(graph: nx.Graph, weight: str | None) -> Network:
    names = list(graph)
    _require_nodes(len(names))
    number = {name: index for index, name in enumerate(names)}
    neighbours = dict(graph.adjacency())
    rows = [neighbours[name] for name in names]
    indptr = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    indices = np.fromiter(map(number.__getitem__, chain.from_iterable(rows)), np.int32, indptr[-1])
    data = [edge for row in rows for edge in row.values()]
    if graph.is_multigraph():
        counts = [len(parallel) for parallel in data]
        indices = np.repeat(indices, counts)
        indptr = np.cumsum([0, *counts], dtype=np.int32)[indptr]
        data = [edge for parallel in data for edge in parallel.values()]

    if weight is None or not any(data):
        weights = np.ones(len(data))
    else:
        values = [edge.get(weight, 1) for edge in data]
        weights = _as_reals(values)
        if (bad := _first_bad(weights)) is not None:
            source = names[np.searchsorted(indptr, bad, "right") - 1]
            raise _bad_weight((source, names[indices[bad]]), values[bad])
    matrix = sparse.csr_array((weights, indices, indptr), (len(names), len(names)))
    attributes = [dict(data) for _, data in graph.nodes(data=True)]
    return Network.from_matrix(
        matrix, graph.is_directed(), names, attributes if any(attributes) else None
    )


def _from_matrix(matrix: Any, weight: str | None) -> Network:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"an adjacency matrix must hold real numbers, not {matrix.dtype}")
    _require_nodes(matrix.shape[0])
    rows = sparse.csr_array(matrix.astype(np.float64))
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if weight is None:
        rows.data[:] = 1
    if (bad := _first_bad(rows.data)) is not None:
        source = int(np.searchsorted(rows.indptr, bad, "right")) - 1
        raise _bad_weight((source, int(rows.indices[bad])), float(rows.data[bad]))
    return Network.from_matrix(rows, directed=bool((rows != rows.T).nnz))


def _require_nodes(size: int) -> None:
    if size == 0:
        raise ValueError("the graph is empty: it has 0 nodes, and needs at least 1")


def _as_reals(values: list[Any]) -> np.ndarray:
    """Convert to floats, with NaN for whatever is not a number."""
    try:
        return np.fromiter(values, np.float64, len(values))
    except (TypeError, ValueError):
        if len(values) == 1:
            return np.array([np.nan])
        return np.concatenate([_as_reals([value]) for value in values])


def _first_bad(weights: np.ndarray) -> int | None:
    bad = np.flatnonzero(~(np.isfinite(weights) & (weights >= 0)))
    return int(bad[0]) if len(bad) else None


def _bad_weight(edge: tuple[Any, Any], value: object) -> ValueError:
    return ValueError(
        f"edge {edge!r} has weight {value!r}: weights must be finite numbers, not negative "
        "(weight=None ignores them)"
    )
