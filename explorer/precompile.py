"""Compiling ahead, by making on small graphs each call that a panel or a lesson makes."""

from math import sin

import networkx as nx

import explorer
from explorer.emergence.search.methods import METHODS
from explorer.network.controls.sampling import CONTROL_MODELS


def compile_ahead() -> None:
    """Fill Numba's cache, beginning with what the first pictures need."""
    explorer.AssemblyPanel().close()
    explorer.EmergencePanel().close()
    run = explorer.assemble(20, seed=1)
    tree, mesh = (explorer.preferential_attachment(60, m, 1.5, seed=1) for m in (1, 3))
    large = explorer.preferential_attachment(600, 2, 1.0, seed=1)
    for graph in (tree, mesh, large, nx.cycle_graph(300), nx.path_graph(3000)):
        explorer.properties(explorer.spectral_sweep(graph).best)
        explorer.properties(graph)
        explorer.properties(graph, "diameter")
    explorer.history_loss(run, 3, futures=4, seed=1, progress=False)
    for erased in (False, True):
        explorer.ensemble(4, 12, seed=1, erase_history=erased, progress=False)
    for model in CONTROL_MODELS:
        for graph in (mesh, large):
            explorer.controls(graph, model, samples=4, seed=1, progress=False)
    for method in METHODS:
        explorer.coarse_grain(mesh, method, seed=1)
    explorer.hierarchy(mesh, seed=1)
    explorer.layout(explorer.coarse_grain(tree, seed=1))
    for size in (40, 200, 1500):
        directed = nx.gnm_random_graph(size, 4 * size, seed=1, directed=True)
        explorer.properties(explorer.spectral_sweep(directed).best)
        explorer.significance(directed, samples=2, seed=1, progress=False)
    for graph in (tree, mesh):
        explorer.significance(graph, samples=2, seed=1, progress=False)
    # The sweep has other paths for very many pairs of nodes, and for many nodes on a few hubs.
    explorer.spectral_sweep(explorer.preferential_attachment(3000, 30, 1.0, seed=1))
    hubs = explorer.preferential_attachment(5000, 3, 1.6, seed=1)
    nx.set_edge_attributes(
        hubs, {edge: 2 + sin(at) for at, edge in enumerate(hubs.edges)}, "weight"
    )
    explorer.spectral_sweep(hubs)
    explorer.steer("clustering", steps=4, population=4, min_nodes=4, seed=1, progress=False)


if __name__ == "__main__":
    compile_ahead()
