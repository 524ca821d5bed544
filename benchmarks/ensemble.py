"""Assembly ensembles beside a literal NetworkX assembly."""

import random
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from report import Table
from timing import cost, processor_seconds

import explorer as ex

sys.path.append(str(Path(__file__).parents[1]))
from tests.literal_assembly import literal_largest, literal_pool

TARGET = 100

PEERS = {
    "nodes": len,
    "mean_degree": lambda graph: 2 * graph.number_of_edges() / len(graph),
    "clustering": nx.transitivity,
    "betweenness": lambda graph: np.mean(list(nx.betweenness_centrality(graph).values())),
    "diameter": nx.diameter,
    "algebraic_connectivity": lambda graph: nx.laplacian_spectrum(graph)[1],
}
COUNTS = ["nodes", "mean_degree"]
KARATE = nx.Graph(nx.karate_club_graph().edges)

# A label, our runs, the peer's runs, the properties, and the model's parameters.
CASES = [
    ("the paper's: 25 steps, p = 0.5, M ≤ 3", 10_000, 100, COUNTS, {}),
    ("the same, with clustering", 2000, 100, ["clustering"], {}),
    ("the same, with all six properties", 1000, 30, list(PEERS), {}),
    ("100 runs only", 100, 100, COUNTS, {}),
    ("5 steps", 20_000, 1000, COUNTS, {"steps": 5}),
    ("60 steps", 1000, 15, COUNTS, {"steps": 60}),
    ("300 steps, p = 0", 1000, 5, COUNTS, {"steps": 300, "p": 0}),
    ("trees: p = 1, M = 1", 1000, 10, COUNTS, {"p": 1, "max_merges": 1}),
    ("dense: no limit on M", 5000, 100, COUNTS, {"max_merges": None}),
    ("from the karate club", 1000, 10, COUNTS, {"pool": [KARATE]}),
    ("from a star of 1,000", 100, 3, COUNTS, {"pool": [nx.star_graph(999)], "steps": 15}),
]


def literal_ensemble(runs: int, names: list[str], options: dict) -> list[list[float]]:
    rng = random.Random(1)
    graphs = (literal_largest(rng, literal_pool(rng, **options)) for _ in range(runs))
    return [[PEERS[name](graph) for name in names] for graph in graphs]


def tables() -> Iterator[Table]:
    rows = []
    for label, runs, peer_runs, names, options in CASES:
        call = partial(ex.ensemble, runs, seed=1, properties=names, progress=False, **options)
        ours = cost(call, budget=0.3)
        peer = partial(literal_ensemble, peer_runs, names, options)
        theirs = processor_seconds(peer, budget=0.3) * runs / peer_runs
        verdict = {"ratio": 1e3 * theirs / ours["ms"], "target": TARGET}
        rows.append({"ensemble": label, "runs": f"{runs:,}"} | ours | verdict)
    yield Table("`ensemble` beside a literal NetworkX assembly", rows)
