"""The boundary between users' graphs and the internal form."""

from __future__ import annotations

import reprlib
from collections.abc import Callable, Hashable, Iterator
from dataclasses import replace
from itertools import accumulate, chain
from operator import itemgetter, methodcaller
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse

from explorer.network.compiled import Reals
from explorer.network.core import Network

# A NetworkX graph, a square NumPy array or SciPy sparse matrix, or a Network.
GraphLike = Any
EdgeAt = Callable[[int], tuple[Any, Any]]


def as_network(graph: GraphLike, weight: str | None = "weight") -> Network:
    """Convert a graph to the internal form, leaving the caller's object as it is.

    An edge without the attribute `weight` weighs 1, and None ignores all weights. Parallel edges
    add up. A matrix is directed unless it is symmetric.
    """
    if callable(weight) or not isinstance(weight, Hashable):
        raise ValueError(f"weight must be the name of an edge attribute, or None, not {weight!r}")
    if isinstance(graph, Network):
        if weight is None and (graph.weights != 1).any():
            return replace(graph, weights=np.ones(len(graph.weights)))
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
    attributes = network.attributes
    graph.add_nodes_from(zip(names, attributes, strict=True) if attributes else names)
    ends, weights = network.edges()
    name_of = list(names).__getitem__
    pairs = zip(*(map(name_of, side) for side in ends.T.tolist()), strict=True)
    if (weights == 1).all():
        graph.add_edges_from(pairs)
    else:
        graph.add_weighted_edges_from(
            (*pair, value) for pair, value in zip(pairs, weights.tolist(), strict=True)
        )
    return graph


def _from_networkx(graph: nx.Graph, weight: str | None) -> Network:
    names = list(graph)
    size = len(names)
    _require_nodes(size)
    rows = list(map(dict(graph.adjacency()).__getitem__, names))
    number = dict(zip(names, range(size), strict=True))
    indptr = np.fromiter(accumulate(map(len, rows), initial=0), np.int32, size + 1)
    indices = np.fromiter(map(number.__getitem__, chain.from_iterable(rows)), np.int32, indptr[-1])

    def edge_at(entry: int) -> tuple[Any, Any]:
        return names[np.searchsorted(indptr, entry, "right") - 1], names[indices[entry]]

    if graph.is_multigraph():
        bundles = list(_values(rows))
        owners = np.repeat(np.arange(len(bundles)), list(map(len, bundles)))
        parallel = _weights(bundles, len(owners), weight, lambda edge: edge_at(owners[edge]))
        weights = np.bincount(owners, parallel, len(bundles)).astype(np.float64)
        _require_weights(weights, weights, edge_at)
    else:
        weights = _weights(rows, len(indices), weight, edge_at)
    described = graph.nodes(data=True)
    attributes = (
        [dict(data) for _, data in described] if any(map(itemgetter(1), described)) else None
    )
    row_keys = np.arange(0, size * size, size).repeat(indptr[1:] - indptr[:-1])
    order = (row_keys + indices).argsort(kind="stable")  # It is nearly in order already.
    return Network(indptr, indices[order], weights[order], graph.is_directed(), names, attributes)


def _weights(holders: list[Any], count: int, weight: str | None, edge_at: EdgeAt) -> Reals:
    """Read the weights of the `count` edges whose attributes are the values of `holders`."""
    if weight is None or not any(_values(holders)):
        return np.ones(count)
    values = [edge.get(weight, 1) for edge in _values(holders)]
    weights = _as_reals(values)
    _require_weights(weights, values, edge_at)
    return weights


def _values(mappings: list[Any]) -> Iterator[Any]:
    """Chain the values of mappings, which are plain dicts unless the graph is a view."""
    plain = not mappings or type(mappings[0]) is dict
    return chain.from_iterable(map(dict.values if plain else methodcaller("values"), mappings))


def _from_matrix(matrix: Any, weight: str | None) -> Network:
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix must be square, not of shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise ValueError(f"an adjacency matrix must hold real numbers, not {matrix.dtype}")
    _require_nodes(matrix.shape[0])
    if sparse.issparse(matrix):
        rows = sparse.csr_array(matrix.astype(np.float64))
    else:  # Convert only the entries that are there. A masked one is not.
        dense = np.asarray(np.ma.filled(matrix, 0))
        places = np.nonzero(dense)
        rows = sparse.csr_array((dense[places].astype(np.float64), places), dense.shape)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    if weight is None:
        rows.data[:] = 1
    _require_weights(
        rows.data,
        rows.data,
        lambda at: (int(np.searchsorted(rows.indptr, at, "right")) - 1, int(rows.indices[at])),
    )
    return Network.from_matrix(rows, directed=bool((rows != rows.T).nnz))


def _require_nodes(size: int) -> None:
    if size == 0:
        raise ValueError("the graph is empty: it has 0 nodes, and needs at least 1")


def _as_reals(values: list[Any]) -> Reals:
    """Convert to floats, as far as the first that is not a number, which becomes NaN."""
    try:
        return np.fromiter(values, np.float64, len(values))
    except (TypeError, ValueError, OverflowError):
        if len(values) == 1:
            return np.array([np.nan])
        middle = len(values) // 2
        first = _as_reals(values[:middle])
        rest = (
            np.zeros(len(values) - middle) if np.isnan(first).any() else _as_reals(values[middle:])
        )
        return np.append(first, rest)


def _require_weights(weights: Reals, given: Any, edge_at: EdgeAt) -> None:
    """Name the first edge whose weight is not allowed, with the value as it was `given`."""
    allowed = (weights >= 0) & (weights < np.inf)
    if not allowed.all():
        bad = int(allowed.argmin())
        value = given[bad].item() if isinstance(given[bad], np.generic) else given[bad]
        raise ValueError(
            f"edge {edge_at(bad)!r} has weight {reprlib.repr(value)}: weights must be finite "
            "numbers, not negative (weight=None ignores them)"
        )
