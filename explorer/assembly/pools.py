"""The graphs that an assembly starts from."""

from collections.abc import Iterable

import networkx as nx
import numpy as np
from scipy import sparse

from explorer.network.arguments import one_of
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network

# A name in POOLS, a list of graphs, or None for the paper's two paths.
Pool = str | Iterable[GraphLike] | None

POOLS: dict[str, tuple[Network, ...]] = {
    "paths": (Network.simple(2, [(0, 1)]), Network.simple(3, [(0, 1), (1, 2)])),
    "triangles": (Network.simple(3, [(0, 1), (1, 2), (0, 2)]),),
    "stars": (
        Network.simple(4, [(0, 1), (0, 2), (0, 3)]),
        Network.simple(5, [(0, 1), (0, 2), (0, 3), (0, 4)]),
    ),
    "edge": (Network.simple(2, [(0, 1)]),),
}


def starting_pool(pool: Pool) -> tuple[Network, ...]:
    """Return the pool as simple graphs on 0..n−1, with no weights, directions or self-loops."""
    if pool is None:
        return POOLS["paths"]
    if isinstance(pool, str):
        return POOLS[one_of("pool", pool, POOLS)]
    if isinstance(pool, nx.Graph | Network | np.ndarray) or sparse.issparse(pool):
        pool = [pool]
    blocks = tuple(map(_block, pool)) if isinstance(pool, Iterable) else ()
    if not blocks:
        names = ", ".join(map(repr, POOLS))
        raise ValueError(f"pool must be one of {names} or a list of graphs, not {pool!r}")
    for index, block in enumerate(blocks):
        if not len(block.indices):
            raise ValueError(f"graph {index} of the pool has 0 edges, and each needs at least 1")
    return blocks


def require_connected(start: Iterable[Network]) -> None:
    """Refuse a pool whose history cannot be erased, as its graphs have no connected likeness."""
    from scipy.sparse.csgraph import connected_components

    for index, block in enumerate(start):
        if (parts := connected_components(block.matrix, return_labels=False)) > 1:
            raise ValueError(
                f"graph {index} of the pool has {parts:,} components: "
                "erasing history needs every starting graph to be connected"
            )


def _block(graph: GraphLike) -> Network:
    network = as_network(graph, weight=None)
    return Network.simple(network.size, network.edges()[0])
