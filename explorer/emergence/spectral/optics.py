"""The paper's literal spectral route: an eigendecomposition, and then scikit-learn's OPTICS."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

import numpy as np

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import as_searched
from explorer.emergence.spectral.blanket import groupable_pairs
from explorer.emergence.spectral.ordering import Ordering, no_clusters
from explorer.emergence.spectral.similarity import DECIMALS, MIN_SAMPLES
from explorer.emergence.spectral.spectrum import SPECTRUM_LIMIT, spectral_coordinates
from explorer.emergence.spectral.sweep import Sweep
from explorer.execution.stopping import Stop, Stopped, interruptible
from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.stationary import occupancy

OPTICS_LIMIT = SPECTRUM_LIMIT

# scikit-learn refuses ∞, so a distance past every radius stands for it.
_FAR = 3.0
_RADIUS = 1 - 0.5 * 10.0**-DECIMALS


def optics_sweep(graph: GraphLike, *, weight: str | None = "weight", stop: Stop = None) -> Sweep:
    """Sweep ε as the paper does, in O(n³) time, for up to 5,000 nodes.

    The distance between two nodes is 1 − cos of their entries in the eigenvectors of W, weighted
    by the eigenvalues, or ∞ outside the Markov blanket. The groups at ε are those of
    `sklearn.cluster.cluster_optics_dbscan`: unlike those of `spectral_sweep`, they take in border
    points. The parameters and the result are as for `spectral_sweep`.

    Examples
    --------
    >>> import networkx as nx
    >>> optics_sweep(nx.star_graph(4)).best.groups
    [{1, 2, 3, 4}]
    """
    graph = as_searched(graph, weight)
    network = as_network(graph)
    require_size("optics", network, OPTICS_LIMIT)
    orderings = no_clusters(network.size)
    with suppress(Stopped):
        occupancy(network, stop)
        distances = interruptible(partial(eigenvector_distances, network), stop)
        for min_samples in MIN_SAMPLES:
            if min_samples <= network.size:
                ordering = interruptible(partial(_order, distances, min_samples), stop)
                orderings[min_samples] = ordering
    return Sweep.scored(network, "optics", orderings, stop).stated_on(graph)


def eigenvector_distances(network: Network) -> Reals:
    """Return the cosine distances between all nodes, with ∞ for pairs that may not be grouped."""
    coordinates = spectral_coordinates(network)
    lengths = np.linalg.norm(coordinates, axis=1, keepdims=True)
    coordinates /= np.where(lengths > 0, lengths, 1.0)
    distances = abs(1 - coordinates @ coordinates.T).round(DECIMALS)
    distances[~groupable_pairs(network)] = np.inf
    np.fill_diagonal(distances, 0.0)
    return distances


def _order(distances: Reals, min_samples: int) -> Ordering:
    from sklearn.cluster import compute_optics_graph

    if np.count_nonzero(distances < 1, axis=1).max() < min_samples:
        return no_clusters(len(distances))[min_samples]
    order, _, reachability, _ = compute_optics_graph(
        np.minimum(distances, _FAR),
        min_samples=min_samples,
        max_eps=_RADIUS,
        metric="precomputed",
        p=2,
        metric_params=None,
        algorithm="brute",
        leaf_size=30,
        n_jobs=None,
    )
    return Ordering(order.astype(np.int32), reachability[order].round(DECIMALS))
