"""Matching the nodes of two simple graphs that have the same shape."""

import networkx as nx
import numpy as np

from explorer.network.compiled import Indices
from explorer.network.core import Network

MOST_ROUNDS = 200


def isomorphism(first: Network, second: Network) -> Indices | None:
    """Return the node of `second` for each node of `first`, or None if their shapes differ.

    Colour refinement (Weisfeiler and Leman) tells nearly all different graphs apart, and leaves
    NetworkX's exact search few candidates to try.
    """
    if first.pattern == second.pattern:
        return np.arange(first.size, dtype=np.int32)
    if (first.size, len(first.indices)) != (second.size, len(second.indices)):
        return None
    colours = _refined_colours(first, second)
    if colours is None:
        return None
    graphs = nx.Graph(), nx.Graph()
    for graph, network, own in zip(graphs, (first, second), colours.tolist(), strict=True):
        graph.add_nodes_from((node, {"colour": colour}) for node, colour in enumerate(own))
        graph.add_edges_from(network.edges()[0].tolist())
    if (match := nx.vf2pp_isomorphism(*graphs, node_label="colour")) is None:
        return None
    return np.array([match[node] for node in range(first.size)], np.int32)


def _refined_colours(first: Network, second: Network) -> np.ndarray | None:
    """Colour the nodes of both by their surroundings. Return None if the colours' counts differ."""
    rng, matrices = np.random.default_rng(0), (first.matrix, second.matrix)
    colours, count = np.zeros((2, first.size), np.int64), 1
    for _ in range(MOST_ROUNDS):
        # Whole numbers this small add up exactly, so the order of the neighbours does not matter.
        own, neighbour = rng.integers(2**30, size=(2, count)).astype(float)
        sums = [
            own[row] + matrix @ neighbour[row]
            for matrix, row in zip(matrices, colours, strict=True)
        ]
        distinct, colours = np.unique(sums, return_inverse=True)
        colours = colours.reshape(2, -1)
        if not np.array_equal(*np.sort(colours)):
            return None
        if len(distinct) <= count:
            break
        count = len(distinct)
    return colours
