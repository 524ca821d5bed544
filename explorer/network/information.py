"""The information in a network's random walk, in bits."""

from __future__ import annotations

import math
from collections.abc import Hashable

import numpy as np

from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.stationary import is_strongly_connected, occupancy


def effective_information(graph: GraphLike, *, weight: str | None = "weight") -> float:
    """Return how much a random walker's position tells of its next one, in bits.

    With Wᵢ the transition probabilities out of node i and H the Shannon entropy,

        EI = H(⟨Wᵢ⟩) − ⟨H(Wᵢ)⟩,

    where both means run over the nodes that have out-edges.

    Parameters
    ----------
    graph
        A NetworkX or igraph graph, a matrix, a DataFrame of edges or a Macroscale.
    weight
        The edge attribute that holds weights. None ignores them.

    Returns
    -------
    float
        NaN if the graph has no edge of positive weight.

    Examples
    --------
    >>> import networkx as nx
    >>> effective_information(nx.cycle_graph(8))
    2.0
    """
    walk = as_network(graph, weight).walk
    return max(_target_entropy(walk) - _mean_row_entropy(walk), 0.0)


def effect_information(graph: GraphLike, *, weight: str | None = "weight") -> dict[Hashable, float]:
    """Return how far each node's next step differs from the average node's, in bits.

    For node i this is the Kullback–Leibler divergence KL(Wᵢ ‖ ⟨W⟩). Its mean over the nodes that
    have out-edges is the effective information. The parameters are those of
    `effective_information`.

    Returns
    -------
    dict
        A value for each node: NaN for a sink.

    Examples
    --------
    >>> import networkx as nx
    >>> effect_information(nx.DiGraph([("a", "b"), ("b", "c")]))
    {'a': 1.0, 'b': 1.0, 'c': nan}
    """
    network = as_network(graph, weight)
    return dict(zip(network.names, node_effects(network).tolist(), strict=True))


def node_effects(network: Network) -> Reals:
    """Return the effect information of each node, in order."""
    walk = network.walk
    moves = walk.degrees > 0
    shares = walk.weights / np.bincount(walk.indices, walk.weights)[walk.indices]
    terms = walk.weights * np.log2(shares * moves.sum())
    return np.where(moves, np.maximum(np.bincount(walk.sources, terms, walk.size), 0.0), np.nan)


def effectiveness(network: Network) -> float:
    """Return EI / log₂n: the effective information as a share of the most that n nodes allow."""
    if network.size == 1:
        return math.nan
    return effective_information(network) / math.log2(network.size)


def determinism(network: Network) -> float:
    """Return log₂n − ⟨H(Wᵢ)⟩: how certain a walker's next step is."""
    return math.log2(network.size) - _mean_row_entropy(network.walk)


def degeneracy(network: Network) -> float:
    """Return log₂n − H(⟨Wᵢ⟩): how far steps from different nodes lead to the same few."""
    return max(math.log2(network.size) - _target_entropy(network.walk), 0.0)


def entropy_rate(network: Network) -> float:
    """Return Σ πᵢ H(Wᵢ), or NaN where `stationary_distribution` is undefined."""
    return float(stationary_distribution(network) @ row_entropies(network.walk))


def stationary_distribution(network: Network) -> Reals:
    """Return π: all NaN without edges, or if the network is directed and not strongly connected."""
    if not len(network.walk.weights) or (network.directed and not is_strongly_connected(network)):
        return np.full(network.size, np.nan)
    visits = occupancy(network).visits
    return visits / visits.sum()


def row_entropies(walk: Network) -> Reals:
    """Return H(Wᵢ) for each node, which is 0 for a sink."""
    return np.bincount(walk.sources, _entropy_terms(walk.weights), walk.size).astype(np.float64)


def _mean_row_entropy(walk: Network) -> float:
    rows = np.count_nonzero(walk.degrees)
    return float(_entropy_terms(walk.weights).sum() / rows) if rows else math.nan


def _target_entropy(walk: Network) -> float:
    rows = np.count_nonzero(walk.degrees)
    if not rows:
        return math.nan
    return float(_entropy_terms(np.bincount(walk.indices, walk.weights) / rows).sum())


def _entropy_terms(probabilities: Reals) -> Reals:
    return 0.0 - probabilities * np.log2(np.where(probabilities > 0, probabilities, 1.0))
