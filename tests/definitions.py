"""The structural properties in plain NetworkX and NumPy, and graphs on which to compare them."""

import math
import warnings

import networkx as nx
import numpy as np
from hypothesis import strategies as st
from scipy import linalg, stats


def skeleton(graph):
    simple = nx.Graph()
    simple.add_nodes_from(graph)
    simple.add_edges_from((first, second) for first, second in graph.edges() if first != second)
    return simple


def component(graph):
    simple = skeleton(graph)
    return simple.subgraph(max(nx.connected_components(simple), key=len)).copy()


def assortativity(graph):
    with warnings.catch_warnings(action="ignore"):
        simple = skeleton(graph)
        if len({degree for _, degree in simple.degree if degree}) < 2:
            return math.nan
        return nx.degree_assortativity_coefficient(simple)


def algebraic_connectivity(graph):
    spectrum = nx.laplacian_spectrum(component(graph))
    return spectrum[1] if len(spectrum) > 1 else math.nan


def eigenvector_centrality(graph):
    return abs(np.linalg.eigh(nx.to_numpy_array(component(graph)))[1][:, -1]).mean()


def communicability_entropy(graph):
    matrix = nx.to_numpy_array(skeleton(graph))
    exponential = linalg.expm(matrix - np.linalg.eigvalsh(matrix)[-1] * np.eye(len(matrix)))
    return stats.entropy(exponential[np.triu_indices(len(matrix))].clip(0), base=2)


def kernel_dimension(graph):
    matrix = nx.to_numpy_array(graph)
    strength = matrix.sum(axis=1, keepdims=True)
    return len(graph) - np.linalg.matrix_rank(matrix / np.where(strength > 0, strength, 1))


DEFINITIONS = {
    "nodes": len,
    "edges": lambda graph: skeleton(graph).number_of_edges(),
    "mean_degree": lambda graph: np.mean([degree for _, degree in skeleton(graph).degree]),
    "degree_variance": lambda graph: np.var([degree for _, degree in skeleton(graph).degree]),
    "assortativity": assortativity,
    "clustering": lambda graph: nx.transitivity(component(graph)),
    "betweenness": lambda graph: np.mean([*nx.betweenness_centrality(component(graph)).values()]),
    "diameter": lambda graph: nx.diameter(component(graph)),
    "algebraic_connectivity": algebraic_connectivity,
    "efficiency": lambda graph: nx.global_efficiency(skeleton(graph)),
    "eigenvector_centrality": eigenvector_centrality,
    "communicability_entropy": communicability_entropy,
    "kernel_dimension": kernel_dimension,
    "rings": lambda graph: len(nx.cycle_basis(skeleton(graph))),
    "max_degree": lambda graph: max(degree for _, degree in skeleton(graph).degree),
}


@st.composite
def graphs(draw, most_nodes=14):
    """Small graphs of every kind: directed, parallel edges, loops, isolates, zero weights."""
    graph = draw(st.sampled_from([nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph]))()
    size = draw(st.integers(1, most_nodes))
    graph.add_nodes_from(draw(st.permutations(range(size))))
    node = st.integers(0, size - 1)
    weight = st.sampled_from(draw(st.sampled_from([[1], [1, 2, 3], [0, 0.1, 0.3, 1, 7.5]])))
    graph.add_weighted_edges_from(draw(st.lists(st.tuples(node, node, weight), max_size=3 * size)))
    return graph
