"""The boundary between users' graphs and the internal form."""

from __future__ import annotations

import reprlib
import sys
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from operator import itemgetter, methodcaller
from typing import Any

import networkx as nx
import numpy as np
from scipy import sparse

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.wording import quoted

# Anything that `as_network` takes.
GraphLike = Any
EdgeAt = Callable[[int], tuple[Any, Any]]

DEFAULT_WEIGHT = "weight"


def as_network(graph: GraphLike, weight: str | None = DEFAULT_WEIGHT) -> Network:
    """Convert a graph to the internal form, leaving the caller's object as it is.

    Parameters
    ----------
    graph
        A NetworkX or igraph graph; a square NumPy array or SciPy sparse matrix, which is directed
        unless it is symmetric up to rounding; a DataFrame; a Network; or a Macroscale, which
        stands for its macro network.
    weight
        The edge attribute that holds weights. An edge without it weighs 1, and None ignores all
        weights. Parallel edges add up.
    """
    if callable(weight) or not isinstance(weight, Hashable):
        raise ValueError(f"weight must be the name of an edge attribute, or None, not {weight!r}")
    if hasattr(type(graph), "macro"):
        graph = graph.macro
    if isinstance(graph, Network):
        if weight is None and (graph.weights != 1).any():
            return replace(graph, weights=np.ones(len(graph.weights)))
        return graph
    if isinstance(graph, nx.Graph):
        return _from_networkx(graph, weight)
    if isinstance(graph, np.ndarray) or sparse.issparse(graph):
        return _from_matrix(graph, weight)
    if _is_instance(graph, "igraph", "Graph"):
        return _from_igraph(graph, weight)
    if _is_instance(graph, "pandas", "DataFrame"):
        return _from_frame(graph, weight)
    raise TypeError(
        "graph must be a NetworkX or igraph graph, a NumPy array, a SciPy sparse matrix, "
        f"a DataFrame of edges or a Macroscale, not {type(graph).__name__}"
    )


def columns_sum_to_one(matrix: Any) -> bool:
    """Whether a matrix looks like a transposed walk: its columns sum to 1, and its rows do not."""
    with np.errstate(over="ignore"):
        columns, rows = (abs(matrix.sum(axis=axis) - 1) < 0.015 for axis in (0, 1))
    return bool(columns.all() and not rows.all())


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


def _is_instance(value: object, module: str, name: str) -> bool:
    """Test for a class without importing its module, which is loaded if there is an instance."""
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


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
    if count:
        _require_attribute(weight, lambda: chain.from_iterable(_values(holders)))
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


def _from_igraph(graph: Any, weight: str | None) -> Network:
    """Name the nodes by their "name", if those are distinct, and otherwise by number."""
    _require_nodes(graph.vcount())
    attributes = [
        {key: value for key, value in vertex.attributes().items() if value is not None}
        for vertex in graph.vs
    ]
    names: Sequence[Hashable] = range(graph.vcount())
    for key in ("name", "_nx_name"):  # `igraph.Graph.from_networkx` writes the second.
        given = [each.get(key) for each in attributes]
        if None not in given and len(set(given)) == len(given):
            names = [each.pop(key) for each in attributes]
            break
    ends = np.array(graph.get_edgelist(), np.int32).reshape(-1, 2)
    if len(ends):
        _require_attribute(weight, graph.es.attributes)
    values = graph.es[weight] if weight in graph.es.attributes() else [None] * len(ends)
    values = [1 if value is None else value for value in values]
    weights, directed, shape = _as_reals(values), graph.is_directed(), (len(names), len(names))
    _require_weights(weights, values, lambda edge: (names[ends[edge, 0]], names[ends[edge, 1]]))
    back = (ends[:, 0] != ends[:, 1]) & (not directed)
    ends = np.concatenate([ends, ends[back, ::-1]])
    matrix = sparse.csr_array((np.append(weights, weights[back]), ends.T), shape)
    described = attributes if any(attributes) else None
    return _checked(Network.from_matrix(matrix, directed, names, described))


def _from_frame(frame: Any, weight: str | None) -> Network:
    """Take a table whose rows and columns have the same labels as a matrix, any other as edges."""
    # Imported here, so that compiled code is not keyed on the rules for tables.
    from explorer.network.edge_list import from_edge_table

    names = frame.index
    square = len(names) == len(frame.columns) > 0 and names.is_unique
    if square and set(names) == set(frame.columns) and all(t.kind in "biuf" for t in frame.dtypes):
        kind = np.float32 if (frame.dtypes == np.float32).all() else np.float64
        matrix = frame.loc[:, names].to_numpy(kind, na_value=np.nan)
        return _from_matrix(matrix, weight, names.tolist())
    return from_edge_table(frame, weight)


def _from_matrix(matrix: Any, weight: str | None, names: list[Any] | None = None) -> Network:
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
    _require_attribute(weight, tuple)
    if weight is None:
        rows.data[:] = 1
    network = _checked(Network.from_matrix(rows, True, names))
    mirror = Network.from_matrix(rows.T.tocsr(), True)
    if network.pattern == mirror.pattern:
        larger = np.maximum(network.weights, mirror.weights)
        rounding = 1e-6 if matrix.dtype == np.float32 else 1e-9
        if (abs(network.weights - mirror.weights) <= rounding * larger).all():
            return replace(network, weights=larger, directed=False)
    if weight is not None and columns_sum_to_one(rows):
        warnings.warn(
            "this matrix's columns sum to 1 and its rows do not, but rows are taken as sources: "
            "if entry (i, j) is the chance of going from j to i, pass its transpose, matrix.T",
            stacklevel=4,
        )
    return network


def _checked(network: Network) -> Network:
    names, weights = network.names, network.weights
    _require_weights(
        weights, weights, lambda at: (names[network.sources[at]], names[network.indices[at]])
    )
    return network


def _require_attribute(weight: str | None, attributes: Callable[[], Iterable[Any]]) -> None:
    """Refuse a name, other than the default, that is not among the edges' attributes."""
    if weight is not None and weight != DEFAULT_WEIGHT and weight not in attributes():
        known = ", ".join(map(quoted, list(dict.fromkeys(attributes()))[:20])) or "none"
        raise ValueError(f"no edge has the attribute weight={weight!r}: the edges have {known}")


def _require_nodes(size: int) -> None:
    if size == 0:
        raise ValueError("the graph is empty: it has 0 nodes, and needs at least 1")


def _as_reals(values: Any) -> Reals:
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
