"""The paper's spectral search, step by step in NumPy and scikit-learn: the baseline for speed."""

import networkx as nx
import numpy as np
from scipy import sparse
from scipy.special import entr
from sklearn.cluster import OPTICS, cluster_optics_dbscan
from sklearn.metrics.pairwise import cosine_distances

FAR = 1000.0


def literal_spectral(graph: nx.Graph) -> tuple[float, np.ndarray]:
    """Return the best causal emergence among 15 values of ε, and its labels.

    The graph must be undirected, with no isolated node.
    """
    adjacency = nx.to_scipy_sparse_array(graph, dtype=float)
    values, vectors = np.linalg.eig(adjacency.toarray() / adjacency.sum(axis=1)[:, None])
    distances = cosine_distances((vectors * values).real[:, abs(values) > 1e-10])
    distances[(adjacency + adjacency @ adjacency).toarray() == 0] = FAR
    optics = OPTICS(min_samples=3, metric="precomputed", cluster_method="dbscan").fit(distances)

    nodes = np.arange(len(graph))
    micro = literal_information(adjacency)
    best = 0.0, nodes
    for epsilon in np.linspace(1e-4, 0.98, 15):
        clusters = cluster_optics_dbscan(
            reachability=optics.reachability_,
            core_distances=optics.core_distances_,
            ordering=optics.ordering_,
            eps=epsilon,
        )
        labels = np.unique(np.where(clusters < 0, -1 - nodes, clusters), return_inverse=True)[1]
        members = sparse.csr_array((np.ones(len(nodes)), (nodes, labels)))
        gain = literal_information(members.T @ adjacency @ members) - micro
        if gain > best[0]:
            best = gain, labels
    return best


def literal_information(adjacency: sparse.sparray) -> float:
    """Return the effective information in bits, if every node has an out-edge."""
    walk = sparse.diags_array(1 / adjacency.sum(axis=1)) @ adjacency
    return (entr(walk.mean(axis=0)).sum() - entr(walk.data).sum() / walk.shape[0]) / np.log(2)
