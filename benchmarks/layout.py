"""The layout beside igraph's and NetworkX's: processor time, and stress (lower is better).

Stress is the mean squared relative error of the distances from 100 nodes to all others, at the best
magnification. Every side starts from a NetworkX graph. Run as ``python benchmarks/layout.py``.
"""

import random
import time
from functools import partial

import igraph
import networkx as nx
import numpy as np
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from timing import print_table, processor_seconds

import explorer as ex
from explorer.network.layout import layout

EQUAL = 1.05  # A peer's stress counts as equal up to this multiple of ours.


def with_igraph(method):
    return lambda graph: np.array(igraph.Graph(len(graph), list(graph.edges)).layout(method).coords)


def with_networkx(function):
    return lambda graph: np.array(list(function(graph).values()))


# Each peer, with the most nodes that it handles in a few seconds.
PEERS = {
    "igraph Kamada–Kawai": (with_igraph("kk"), 2_500),
    "igraph Fruchterman–Reingold": (with_igraph("fr"), 25_000),
    "igraph MDS": (with_igraph("mds"), 2_500),
    "NetworkX Kamada–Kawai": (with_networkx(nx.kamada_kawai_layout), 200),
    "NetworkX spring": (with_networkx(partial(nx.spring_layout, seed=0)), 200),
}


def graphs(n):
    side = round(n**0.5)
    yield "tree, α = 1", ex.preferential_attachment(n, 1, 1.0, seed=1)
    yield "hubs, m = 3, α = 1.5", ex.preferential_attachment(n, 3, 1.5, seed=1)
    yield "small world", nx.connected_watts_strogatz_graph(n, 4, 0.05, seed=1)
    yield "grid", nx.convert_node_labels_to_integers(nx.grid_2d_graph(side, side))


def stress(graph, positions):
    sources = np.random.default_rng(0).choice(len(graph), 100, replace=False)
    hops = shortest_path(nx.to_scipy_sparse_array(graph), indices=sources)
    ratios = cdist(positions[sources], positions)[hops > 0] / hops[hops > 0]
    return float(1 - ratios.mean() ** 2 / (ratios**2).mean())


def measure(function, graph):
    """Return the milliseconds and the stress. One call is enough to time a slow layout."""
    start = time.process_time()
    positions = function(graph)
    seconds = time.process_time() - start
    if seconds < 0.5:
        seconds = processor_seconds(partial(function, graph), budget=0.3)
    return 1000 * seconds, stress(graph, positions)


def compare(name, graph):
    ours, our_stress = measure(layout, graph)
    row = {"graph": name, "nodes": len(graph), "ms": ours, "stress": our_stress}
    peers = [
        (*measure(peer, graph), key) for key, (peer, most) in PEERS.items() if len(graph) <= most
    ]
    if not peers:
        return row
    equal = [peer for peer in peers if peer[1] <= EQUAL * our_stress]
    theirs, their_stress, key = min(equal) if equal else min(peers, key=lambda peer: peer[1])
    return row | {
        "fastest peer at equal stress": key if equal else f"none; the closest is {key}",
        "its ms": theirs,
        "its stress": their_stress,
        "speed-up (target 2)": theirs / ours,
        "over the fastest at any stress": min(peers)[0] / ours,
    }


if __name__ == "__main__":
    random.seed(0)  # igraph draws from this generator.
    layout(nx.path_graph(3))
    print_table([compare(*case) for n in (150, 2_000, 20_000, 100_000) for case in graphs(n)])
