"""Graphs of every kind that the emergence code has to get right."""

import json
import threading

import networkx as nx
import numpy as np
from hypothesis import strategies as st

from explorer.network.generators.attachment import preferential_attachment


def awkward_graph(seed, most=24):
    """Perhaps directed, weighted or in pieces, with sinks, loops, hubs and odd names."""
    rng = np.random.default_rng(seed)
    size = int(rng.integers(3, most + 1))
    graph = nx.DiGraph() if rng.random() < 0.5 else nx.Graph()
    names = [(index, f"μ{index}", (index, "t"), -index - 0.5)[index % 4] for index in range(size)]
    graph.add_nodes_from(names)
    pull = rng.random(size) ** rng.choice([0, 3, 12])
    weights = [[1.0], [0.0, 1.0, 2.0, 2.0], rng.lognormal(0, 1.5, 50)][rng.integers(3)]
    for _ in range(int(size * rng.uniform(0.6, 3))):
        source, target = rng.integers(size), rng.choice(size, p=pull / pull.sum())
        graph.add_edge(names[source], names[target], weight=float(rng.choice(weights)))
    graph.add_edge(names[0], names[1], weight=1.0)
    return graph


def hub_graph(seed):
    """An attachment graph with crowded columns, weighted for odd seeds."""
    rng = np.random.default_rng(seed)
    graph = preferential_attachment(120, int(rng.integers(1, 5)), rng.uniform(1, 2.2), rng)
    if seed % 2:
        for _, _, data in graph.edges(data=True):
            data["weight"] = float(rng.integers(1, 4))
    return graph


def regulatory_graph(seed, size):
    """A directed graph in which a few nodes have most of the edges."""
    rng = np.random.default_rng(seed)
    pulls = rng.random((2, size)) ** [[3], [2]]
    ends = [rng.choice(size, 3 * size, p=pull / pull.sum()).tolist() for pull in pulls]
    return nx.DiGraph(zip(*ends, strict=True))


def reference_graphs(shared):
    """Yield each reference attachment graph, with its figures."""
    for figures in json.loads((shared / "reference" / "attachment.json").read_text())["graphs"]:
        graph = nx.empty_graph(figures["n"])
        graph.add_edges_from(figures["edges"])
        yield graph, figures


class StopAfter(threading.Event):
    """Becomes set once it has been asked a number of times."""

    def __init__(self, calls):
        super().__init__()
        self.left = calls

    def is_set(self):
        self.left -= 1
        return self.left < 0


seeds = st.integers(0, 10**6)
awkward_graphs = seeds.map(awkward_graph)
