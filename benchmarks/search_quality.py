"""How much causal emergence the searches find, beside reference figures and brute force.

Run as `python benchmarks/search_quality.py [--attachment FILE] [--networks FILE FOLDER]`.
"""

import argparse
import json
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

import networkx as nx
import numpy as np
from timing import print_table

import explorer as ex

sys.path.append(str(Path(__file__).parents[1]))
from tests.brute_force import best_gain

Case = tuple[str, nx.Graph, dict]


def attachment_cases(file: Path) -> Iterator[Case]:
    """Read {"graphs": [{"n", "m", "alpha", "edges", "best_known", "einet_spectral", …}]}."""
    for figures in json.loads(file.read_text())["graphs"]:
        graph = nx.empty_graph(figures["n"])
        graph.add_edges_from(figures["edges"])
        yield f"m = {figures['m']}, α = {figures['alpha']}", graph, figures


def network_cases(file: Path, folder: Path) -> Iterator[Case]:
    """Read {"networks": [{"name", "best_known", "einet_spectral"}]}, naming files in `folder`."""
    for figures in json.loads(file.read_text())["networks"]:
        if "best_known" in figures:
            with warnings.catch_warnings(action="ignore"):
                graph = ex.read_network(folder / figures["name"])
            yield figures["name"], graph, figures


def against_reference(cases: Iterator[Case], methods: list[str]) -> None:
    rows, sums = [], {}
    for name, graph, figures in cases:
        gains = {key: figures.get(key) for key in ("einet_spectral", "einet_greedy", "best_known")}
        gains |= {method: ex.coarse_grain(graph, method, 1).causal_emergence for method in methods}
        rows.append((name, {key: gain for key, gain in gains.items() if gain is not None}))
        sums |= {key: sums.get(key, 0) + gain for key, gain in rows[-1][1].items()}
    print_table(
        [
            {"graph": name} | {key.replace("_", " "): f"{gain:.4f}" for key, gain in gains.items()}
            for name, gains in [*rows, ("sum", sums)]
        ]
    )


def small_graphs(family: str, count: int) -> Iterator[nx.Graph]:
    rng = np.random.default_rng(1)
    for _ in range(count):
        n = int(rng.integers(5, 10))
        if family == "attachment":
            yield ex.preferential_attachment(n, int(rng.integers(1, 3)), rng.uniform(0, 3), rng)
            continue
        edges = int(rng.integers(n, 2 * n + 1))
        graph = nx.gnm_random_graph(n, edges, int(rng.integers(2**31)), "directed" in family)
        if "weighted" in family:
            nx.set_edge_attributes(graph, {edge: rng.lognormal() for edge in graph.edges}, "weight")
        yield graph


def against_brute_force(family: str, count: int) -> dict:
    best, found = np.transpose(
        [
            (best_gain(graph), ex.coarse_grain(graph, seed=1).causal_emergence)
            for graph in small_graphs(family, count)
        ]
    )
    return {
        "graphs of 5 to 9 nodes": family,
        "tried": count,
        "with any gain": int((best > 1e-6).sum()),
        "refined is optimal": int((best - found < 1e-6).sum()),
        "worst shortfall": f"{(best - found).max():.4f}",
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--attachment", type=Path, metavar="FILE")
    parser.add_argument("--networks", type=Path, nargs=2, metavar=("FILE", "FOLDER"))
    parser.add_argument("--small", type=int, default=200, help="graphs per family for brute force")
    arguments = parser.parse_args()
    if arguments.attachment:
        methods = ["spectral", "optics", "greedy", "gradient", "refined"]
        against_reference(attachment_cases(arguments.attachment), methods)
    if arguments.networks:
        against_reference(network_cases(*arguments.networks), ["spectral", "greedy", "refined"])
    if arguments.small:
        families = ["attachment", "random", "random weighted", "random directed weighted"]
        print_table([against_brute_force(family, arguments.small) for family in families])
