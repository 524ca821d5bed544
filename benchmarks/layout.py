"""The layout beside igraph's and NetworkX's: processor time, and stress (lower is better).

Stress is the mean squared relative error of the distances from 100 nodes to all others, at the best
magnification. Every side starts from a NetworkX graph.
"""

import random
import time
from collections.abc import Iterator
from functools import partial

import igraph
import networkx as nx
import numpy as np
from families import FAMILIES
from report import Table
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist
from timing import peak_megabytes, processor_seconds

from explorer.network.layout.positions import layout as by_node

EQUAL = 1.05  # A peer's stress counts as equal up to this multiple of ours.


def layout(graph):
    return np.array(list(by_node(graph).values()))


def with_igraph(method):
    return lambda graph: np.array(igraph.Graph(len(graph), list(graph.edges)).layout(method).coords)


def with_networkx(function):
    return lambda graph: np.array(list(function(graph).values()))


# Each peer, with the most nodes that it handles in a few seconds.
PEERS = {
    "igraph Kamada–Kawai": (with_igraph("kk"), 2_500),
    "igraph Fruchterman–Reingold": (with_igraph("fr"), 25_000),
    "igraph MDS": (with_igraph("mds"), 2_500),
    "NetworkX Kamada–Kawai": (with_networkx(partial(nx.kamada_kawai_layout, weight=None)), 200),
    "NetworkX spring": (with_networkx(partial(nx.spring_layout, weight=None, seed=0)), 200),
}


def stress(graph, positions):
    sources = np.random.default_rng(0).choice(len(graph), 100, replace=False)
    hops = shortest_path(nx.to_scipy_sparse_array(graph, weight=None), indices=sources)
    ratios = cdist(positions[sources], positions)[hops > 0] / hops[hops > 0]
    return float(1 - ratios.mean() ** 2 / (ratios**2).mean())


def measure(function, graph):
    """Return the milliseconds and the stress. One call is enough to time a slow layout."""
    start = time.process_time()
    positions = function(graph)
    seconds = time.process_time() - start
    if seconds < 0.5:
        seconds = processor_seconds(partial(function, graph), budget=0.1, warm=True)
    return 1000 * seconds, stress(graph, positions)


def compare(name, graph):
    ours, our_stress = measure(layout, graph)
    row = {"graph": name, "nodes": len(graph), "ms": ours}
    row |= {"peak MB": peak_megabytes(partial(layout, graph)), "stress": our_stress}
    peers = [
        (*measure(peer, graph), key) for key, (peer, most) in PEERS.items() if len(graph) <= most
    ]
    if not peers:
        return row
    equal = [peer for peer in peers if peer[1] <= EQUAL * our_stress]
    theirs, their_stress, key = min(equal) if equal else min(peers, key=lambda peer: peer[1])
    return row | {
        "peer": key if equal else f"{key} (none is equal)",
        "its stress": their_stress,
        "ratio": theirs / ours,
        "target": 2 if equal else "",
        "ratio at any stress": min(peers)[0] / ours,
    }


def tables() -> Iterator[Table]:
    random.seed(0)  # igraph draws from this generator.
    layout(nx.path_graph(3))
    rows = [
        compare(name, FAMILIES[name](size))
        for size in (150, 2_000, 20_000)
        for name in ("tree", "hubs", "small world, weighted", "grid")
    ]
    yield Table("`layout` beside the fastest peer at equal stress, or else the closest", rows)
