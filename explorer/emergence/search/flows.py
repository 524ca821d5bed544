"""The walk as the searches that move nodes see it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, cast

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import SINK, is_symmetric, occupancy

# What a search calls as it goes: with the share of its work that is done, and its best labels.
Report = Callable[[float, Indices], object]
# Numba compiles a function anew for each width of integer, and for each constant, that it is given.
int64 = cast(Callable[[Any], int], np.int64)


class Flows(NamedTuple):
    """The matrix diag(π)·W by rows and by columns, and each node's class in `Occupancy`.

    Grouping nodes adds up their flows, and a row scaled to sum 1 is that of a μ|π macro-node.
    """

    out_starts: Indices
    targets: Indices
    outflows: Reals
    in_starts: Indices
    sources: Indices
    inflows: Reals
    classes: Indices
    symmetric: bool


def flows_of(network: Network, order: Indices | None = None) -> Flows:
    """Return the flows between a network's nodes, which may be renumbered along an `order`."""
    walk, long_run = network.walk, occupancy(network)
    # The floor keeps every flow above 0, which stands for no flow.
    amounts = walk.weights * long_run.visits[walk.sources] + 1e-300
    rows = sparse.csr_array((amounts, walk.indices, walk.indptr), (walk.size, walk.size))
    classes = long_run.classes
    if order is not None:
        rows, classes = rows[order][:, order].sorted_indices(), classes[order]
    columns = rows.tocsc()
    symmetric = (
        np.array_equal(rows.indptr, columns.indptr)
        and np.array_equal(rows.indices, columns.indices)
        and bool((abs(rows.data - columns.data) < 1e-12 * rows.data).all())
    )
    by_row = rows.indptr, rows.indices, rows.data
    by_column = by_row if symmetric else (columns.indptr, columns.indices, columns.data)
    return Flows(*by_row, *by_column, classes, symmetric)


def blocks_of(network: Network) -> Indices:
    """Number the nodes so that only those of one number may be grouped.

    Each closed class and each sink has its own, and all other nodes share one.
    """
    from scipy.sparse.csgraph import connected_components  # It is slow to import.

    classes = occupancy(network).classes
    keys = classes.astype(np.int64)
    if is_symmetric(network):  # Then `classes` does not tell the closed classes apart.
        keys = connected_components(network.walk.matrix, connection="strong")[1].astype(np.int64)
    keys[classes == SINK] = -1 - np.flatnonzero(classes == SINK)
    return np.unique(keys, return_inverse=True)[1].astype(np.int32)
