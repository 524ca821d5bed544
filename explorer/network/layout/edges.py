"""Which of a network's edges a picture shows, and how wide."""

from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network

# A network with over MOST_EDGES, and many to a node, shows each node's EDGES_PER_NODE strongest.
MOST_EDGES, EDGES_PER_NODE = 10_000, 20

_strongest: WeakKeyDictionary[Network, tuple[Indices, Reals]] = WeakKeyDictionary()


def is_dense(network: Network) -> bool:
    """Return whether a network has too many edges for all of them to be drawn."""
    edges = len(network.indices) // (1 if network.directed else 2)
    return edges > max(MOST_EDGES, 1.5 * EDGES_PER_NODE * network.size)


def drawn_edges(network: Network) -> tuple[Indices, Reals]:
    """Return the (m, 2) ends and the weights of the edges to draw."""
    if not is_dense(network):
        return network.edges()
    if network not in _strongest:
        _strongest[network] = _strongest_edges(network)
    return _strongest[network]


def edge_widths(weights: Reals) -> Reals:
    """Return each edge's relative width: √(weight / mean weight), to the nearest third."""
    if not weights.any():
        return np.ones(len(weights))
    relative = weights / weights.max()
    return np.round(3 * np.sqrt(relative / relative.mean())).clip(2, 9) / 3


def _strongest_edges(network: Network) -> tuple[Indices, Reals]:
    # Ties are broken at random, or every node would keep its edges to the same first nodes.
    noise = np.random.default_rng(0).random(len(network.weights))
    weakness = -network.weights * (1 - 1e-9 * noise)
    rows = pairwise(network.indptr.tolist())
    entries = np.concatenate(
        [start + weakness[start:stop].argsort()[:EDGES_PER_NODE] for start, stop in rows]
    )
    ends = np.column_stack([network.sources[entries], network.indices[entries]])
    if not network.directed:
        ends.sort(axis=1)
    first = np.unique(ends @ [network.size, 1], return_index=True)[1]
    return ends[first], network.weights[entries[first]]
