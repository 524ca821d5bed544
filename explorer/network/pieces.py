"""The pieces of a network: its weakly connected components."""

from __future__ import annotations

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike, as_network, to_networkx
from explorer.network.core import Network


def piece_numbers(network: Network) -> Indices:
    """Return each node's piece, numbered from the largest down, and at a tie by earliest node."""
    from scipy.sparse.csgraph import connected_components  # It is slow to import.

    found = connected_components(network.matrix, directed=False)[1]
    _, firsts, sizes = np.unique(found, return_index=True, return_counts=True)
    return np.argsort(np.lexsort((firsts, -sizes))).astype(np.int32)[found]


def piece_count(network: Network) -> int:
    """Return the number of pieces. A node with no edges is one."""
    return int(piece_numbers(network).max()) + 1


def largest_piece(graph: GraphLike, *, weight: str | None = "weight") -> nx.Graph:
    """Return a graph's largest weakly connected component, as a new NetworkX graph.

    It keeps the nodes' order and attributes, and the direction. Weights are under "weight". The
    nodes of a Macroscale's piece have their "members".

    Examples
    --------
    >>> list(largest_piece(nx.Graph([(0, 1), (4, 3), (3, 2)])))
    [4, 3, 2]
    """
    piece = to_networkx(largest_subnetwork(as_network(graph, weight)))
    if hasattr(type(graph), "macro"):
        nx.set_node_attributes(piece, dict(graph.graph.nodes(data="members")), "members")
    return piece


def largest_subnetwork(network: Network) -> Network:
    """Return the largest piece alone: the network itself, if it is in one piece."""
    nodes = np.flatnonzero(piece_numbers(network) == 0)
    return network if len(nodes) == network.size else subnetwork(network, nodes)


def subnetwork(network: Network, nodes: NDArray[np.integer]) -> Network:
    """Return these nodes, in this order, with their names, attributes and the edges among them."""
    chosen = nodes.tolist()
    names = [network.names[node] for node in chosen]
    attributes = network.attributes and [network.attributes[node] for node in chosen]
    return Network.from_matrix(network.matrix[nodes][:, nodes], network.directed, names, attributes)


def ring_count(simple: Network) -> int:
    """Return the cycle rank of a simple graph: edges − nodes + pieces."""
    return len(simple.indices) // 2 - simple.size + piece_count(simple)
