"""The graphs that the benchmarks share. Each is a function of the number of nodes."""

import warnings
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np

import explorer as ex

MOST_DENSE_NODES = 2_000


def _weighted(graph: nx.Graph) -> nx.Graph:
    weights = np.random.default_rng(1).uniform(0.1, 5, graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights.tolist(), strict=True)), "weight")
    return graph


def _grid(size: int) -> nx.Graph:
    side = round(size**0.5)
    return nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))


FAMILIES = {
    "tree": lambda size: ex.preferential_attachment(size, 1, 1.0, seed=1),
    "scale-free": lambda size: ex.preferential_attachment(size, 3, 1.0, seed=1),
    "hubs": lambda size: ex.preferential_attachment(size, 3, 1.5, seed=1),
    "huge hubs, weighted": lambda size: _weighted(ex.preferential_attachment(size, 2, 2.0, seed=1)),
    "path": nx.path_graph,
    "grid": _grid,
    "small world, weighted": lambda size: _weighted(
        nx.connected_watts_strogatz_graph(size, 4, 0.05, seed=1)
    ),
    "directed": lambda size: nx.gnm_random_graph(size, 2 * size, seed=1, directed=True),
    "dense": lambda size: nx.gnp_random_graph(size, 0.3, seed=1),
}


def families(size: int, most_dense: int = MOST_DENSE_NODES) -> Iterator[tuple[str, nx.Graph]]:
    """Yield a graph of each family, with its name."""
    for name, build in FAMILIES.items():
        if name != "dense" or size <= most_dense:
            yield name, build(size)


@cache
def real_networks(folder: Path | None) -> dict[str, nx.Graph]:
    """Read the files in a folder, and say which of them are refused."""
    graphs = {}
    for path in sorted(folder.iterdir()) if folder else []:
        try:
            with warnings.catch_warnings(action="ignore"):
                graphs[path.name] = ex.read_network(path)
        except ValueError as error:
            print(f"Left out, since it is refused: {path.name} ({error})\n")
    return graphs
