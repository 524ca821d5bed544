"""Time assembly ensembles and cones beside a literal NetworkX assembly.

python benchmarks/ensemble.py
"""

import random
from functools import partial

import networkx as nx
import numpy as np
from literal_assembly import literal_largest, literal_pool
from timing import print_table, processor_seconds

import explorer as ex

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


def ensemble_rows() -> list[dict]:
    rows = []
    for label, runs, peer_runs, names, options in CASES:
        call = partial(ex.ensemble, runs, seed=1, properties=names, progress=False, **options)
        ours = processor_seconds(call) / runs
        peer = processor_seconds(partial(literal_ensemble, peer_runs, names, options)) / peer_runs
        times = {"explorer, µs a run": 1e6 * ours, "NetworkX, µs a run": 1e6 * peer}
        rows.append({"ensemble": label, **times, "ratio": peer / ours, "target": f"≥ {TARGET}"})
    return sorted(rows, key=lambda row: row["ratio"])


def call_rows() -> list[dict]:
    run = ex.assemble(max_merges=2, seed=1)
    cone = partial(ex.history_loss, run, seed=1, progress=False)
    calls = {
        "assemble 25 steps and take the largest graph": lambda: ex.assemble(seed=1).largest(),
        "one more step, and its join": lambda: run.extend(1).join(26),
        "a cone of 1,000 futures: loss 10, mean degree": partial(cone, 10),
        "a cone of 1,000 futures: loss 25, mean degree": partial(cone, 25),
        "a cone of 1,000 futures: loss 10, clustering": partial(cone, 10, property="clustering"),
        "Figure 3": cone,
        "Figure 4": partial(ex.erased_history, seed=1, progress=False),
        "the map of mean degree over p and M": partial(ex.parameter_map, seed=1, progress=False),
    }
    return [{"call": label, "ms": 1e3 * processor_seconds(call)} for label, call in calls.items()]


if __name__ == "__main__":
    print_table(ensemble_rows())
    print_table(call_rows())
