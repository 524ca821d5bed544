"""Time `controls` beside igraph with LAPACK, and compare how well their swaps mix.

python benchmarks/controls.py
"""

from functools import partial

import igraph
import networkx as nx
import numpy as np
from peers import assembly_properties, to_igraph
from timing import print_table, processor_seconds

import explorer as ex
from explorer.network.controls import control_streams, fit_sampler
from explorer.network.convert import as_network

SAMPLES, PEER_SAMPLES, MIXING_SAMPLES = 1000, 30, 300


def rewired(graph: igraph.Graph, per_edge: int) -> igraph.Graph:
    control = graph.copy()
    control.rewire(per_edge * control.ecount())
    return control


def peer_controls(graph: nx.Graph) -> list[list[float]]:
    start = to_igraph(graph)
    return [assembly_properties(rewired(start, 10)) for _ in range(PEER_SAMPLES)]


def speed(graph: nx.Graph) -> dict:
    run = partial(ex.controls, graph, samples=SAMPLES, seed=1, progress=False)
    ours = processor_seconds(run, budget=0.5) / SAMPLES
    theirs = processor_seconds(partial(peer_controls, graph), budget=0.5) / PEER_SAMPLES
    return {
        "ours (µs per control)": 1e6 * ours,
        "igraph with LAPACK (µs)": 1e6 * theirs,
        "ratio": theirs / ours,
        "target": "≥ 15" + (" MISSED" if theirs < 15 * ours else ""),
    }


def mixing(graph: nx.Graph) -> dict:
    """Give the share of the graph's own edges left in a control, which falls as swaps mix."""
    adjacent, start = nx.to_numpy_array(graph, weight=None), to_igraph(graph)

    def kept(controls: list) -> str:
        shares = [100 * adjacent[*np.transpose(ends)].mean() for ends in controls]
        return f"{np.mean(shares):.2f} ± {np.std(shares) / len(shares) ** 0.5:.2f}"

    streams = control_streams(np.random.default_rng(1), MIXING_SAMPLES)
    row = {"edges kept, ours (%)": kept(fit_sampler(as_network(graph), "degree").draw(streams))}
    for per_edge in (10, 100):
        controls = [rewired(start, per_edge).get_edgelist() for _ in range(MIXING_SAMPLES)]
        row[f"igraph, {per_edge} per edge"] = kept(controls)
    return row


def main() -> None:
    igraph.set_random_number_generator(None)  # Its own, which is quicker than Python's.
    graphs = {f"assembled, seed {seed}": ex.assemble(seed=seed).largest() for seed in range(6)}
    graphs |= {
        "assembled tree": ex.assemble(max_merges=1, seed=1).largest(),
        "karate club": nx.karate_club_graph(),
        "hubs": ex.preferential_attachment(150, 2, 1.5, seed=1),
        "dense": nx.gnp_random_graph(80, 0.3, seed=1),
    }
    for measure in (speed, mixing):
        print_table(
            [
                {"graph": name, "nodes": len(graph), "edges": graph.size(), **measure(graph)}
                for name, graph in graphs.items()
            ]
        )


if __name__ == "__main__":
    main()
