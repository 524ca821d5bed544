"""The same jobs done by igraph, NetworkX, SciPy and pyvis, each from a NetworkX graph."""

from functools import partial
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
from matplotlib import pyplot  # noqa: F401  (NetworkX would import it while being timed)
from matplotlib.figure import Figure
from pyvis.network import Network
from scipy import linalg, sparse, special
from scipy.sparse import csgraph
from scipy.sparse.linalg import LinearOperator, eigsh, lobpcg


def to_igraph(graph: nx.Graph) -> igraph.Graph:
    """Return the skeleton. This is several times quicker than igraph's own `from_networkx`."""
    number = {name: index for index, name in enumerate(graph)}
    edges = [(number[first], number[second]) for first, second in graph.edges()]
    return igraph.Graph(len(number), edges).simplify()


def largest(graph: igraph.Graph) -> igraph.Graph:
    return graph if graph.is_connected() else graph.connected_components().giant()


def dense_laplacian(graph: igraph.Graph) -> np.ndarray:
    first, second = np.array(graph.get_edgelist()).T
    matrix = np.diag(np.array(graph.degree(), float))
    matrix[first, second] = matrix[second, first] = -1
    return matrix


def lapack_connectivity(graph: igraph.Graph) -> float:
    matrix = dense_laplacian(graph)
    return linalg.eigvalsh(matrix, subset_by_index=(1, 1), overwrite_a=True, check_finite=False)[0]


def distance_measures(graph: igraph.Graph) -> tuple[float, int]:
    """Return the mean betweenness and the diameter, from one search of all pairs."""
    histogram = graph.path_length_hist(directed=False)
    return (histogram.mean - 1) / max(graph.vcount() - 2, 1), int(max(histogram.bins())[0])


def assembly_properties(graph: igraph.Graph, connectivity=lapack_connectivity) -> list[float]:
    graph = largest(graph)
    return [graph.transitivity_undirected("zero"), *distance_measures(graph), connectivity(graph)]


def adjacency(graph: igraph.Graph) -> sparse.csr_array:
    ends = np.array(graph.get_edgelist())
    half = sparse.csr_array((np.ones(len(ends)), ends.T), (graph.vcount(),) * 2)
    return half + half.T


def _igraph_efficiency(graph: igraph.Graph) -> float:
    return float(np.mean(graph.harmonic_centrality()))


def _shift_invert_connectivity(graph: igraph.Graph) -> float:
    laplacian = csgraph.laplacian(adjacency(graph)).tocsc()
    return eigsh(laplacian, 2, sigma=-1e-9, tol=1e-8, return_eigenvectors=False).max()


def _arpack_connectivity(graph: igraph.Graph) -> float:
    laplacian = csgraph.laplacian(adjacency(graph)).tocsr()
    size, lift = graph.vcount(), 2 * laplacian.diagonal().mean()
    # Adding the mean lifts the constant vector's eigenvalue out of the way.
    lifted = LinearOperator((size, size), lambda x: laplacian @ x + lift * x.mean())
    return eigsh(lifted, 1, which="SA", tol=1e-7, ncv=min(size, 40))[0][0]


def _lobpcg_connectivity(graph: igraph.Graph) -> float:
    laplacian = csgraph.laplacian(adjacency(graph)).tocsr()
    start = np.random.default_rng(0).standard_normal((graph.vcount(), 1))
    options = {"M": sparse.diags_array(1 / laplacian.diagonal()), "Y": np.ones_like(start)}
    return lobpcg(laplacian, start, tol=1e-6, maxiter=10_000, largest=False, **options)[0][0]


def _igraph_centrality(graph: igraph.Graph) -> float:
    vector = np.array(graph.eigenvector_centrality())
    return vector.mean() / np.linalg.norm(vector)


def _arpack_centrality(graph: igraph.Graph) -> float:
    vector = eigsh(adjacency(graph), 1, which="LA", v0=np.ones(graph.vcount()), tol=1e-9)[1]
    return abs(vector.mean())


def _lapack_communicability(graph: igraph.Graph) -> float:
    values, vectors = linalg.eigh(adjacency(graph).toarray(), driver="evd")
    half = vectors * np.exp((values - values[-1]) / 2)
    entries = (half @ half.T)[np.triu_indices(len(values))].clip(0)
    return special.entr(entries / entries.sum()).sum() / np.log(2)


def _lapack_kernel(graph: nx.Graph) -> int:
    matrix = nx.to_numpy_array(graph)
    return len(graph) - np.linalg.matrix_rank(matrix, hermitian=not graph.is_directed())


def _networkx_diameter(graph: nx.Graph) -> int:
    return nx.diameter(graph, usebounds=True)


def _on_skeleton(function):
    return lambda graph: function(to_igraph(graph))


def _on_component(function):
    return lambda graph: function(largest(to_igraph(graph)))


_CONNECTIVITY = {
    "LAPACK": lapack_connectivity,
    "SciPy shift-invert": _shift_invert_connectivity,
    "SciPy ARPACK": _arpack_connectivity,
    "SciPy LOBPCG": _lobpcg_connectivity,
}
# For each property that costs more than reading the graph, the routes that are quickest somewhere.
PEERS = {
    "clustering": {"igraph": _on_component(lambda graph: graph.transitivity_undirected("zero"))},
    "betweenness": {"igraph": _on_component(lambda graph: distance_measures(graph)[0])},
    "diameter": {"igraph": _on_component(igraph.Graph.diameter), "NetworkX": _networkx_diameter},
    "algebraic_connectivity": {name: _on_component(route) for name, route in _CONNECTIVITY.items()},
    "efficiency": {"igraph": _on_skeleton(_igraph_efficiency)},
    "eigenvector_centrality": {
        "igraph": _on_component(_igraph_centrality),
        "SciPy ARPACK": _on_component(_arpack_centrality),
    },
    "communicability_entropy": {"LAPACK": _on_skeleton(_lapack_communicability)},
    "kernel_dimension": {"LAPACK": _lapack_kernel},
}
ASSEMBLY_PEERS = {
    f"igraph, {name}": _on_skeleton(partial(assembly_properties, connectivity=route))
    for name, route in _CONNECTIVITY.items()
}


def spectrum(graph: nx.Graph) -> np.ndarray:
    if not graph.is_directed():
        return 1 - nx.normalized_laplacian_spectrum(graph)
    matrix = nx.to_numpy_array(graph)
    return linalg.eigvals(matrix / matrix.sum(axis=1, keepdims=True).clip(1e-300))


def _placed(graph: nx.Graph, positions: np.ndarray) -> nx.Graph:
    placed = graph.copy()
    for node, (x, y) in zip(graph, positions.tolist(), strict=True):
        placed.add_node(node, x=x, y=y, color="#888888")
    return placed


def write_placed(write, graph: nx.Graph, positions: np.ndarray, path: str) -> None:
    write(_placed(graph, positions), path)


def to_pyvis(graph: nx.Graph, positions: np.ndarray) -> Network:
    network = Network(directed=graph.is_directed(), cdn_resources="in_line")
    network.from_nx(_placed(graph, positions))
    return network


def write_page(graph: nx.Graph, positions: np.ndarray, path: str) -> None:
    Path(path).write_text(to_pyvis(graph, positions).generate_html(), "utf-8")


def write_picture(graph: nx.Graph, positions: np.ndarray, path: str) -> None:
    figure = Figure((7, 7))  # About the size and resolution of ours.
    nx.draw(graph, dict(zip(graph, positions, strict=True)), figure.subplots(), node_size=20)
    figure.savefig(path, dpi=300)
