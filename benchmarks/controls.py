"""`controls` beside igraph with LAPACK, and how well their swaps mix."""

from collections.abc import Iterator
from functools import partial

import igraph
import networkx as nx
import numpy as np
from families import FAMILIES
from peers import assembly_properties, to_igraph
from report import Table
from timing import cost, processor_seconds

import explorer as ex
from explorer.network.controls.sampling import control_streams, fit_sampler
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
    ours = cost(run, budget=0.3)
    theirs = processor_seconds(partial(peer_controls, graph), budget=0.3) * SAMPLES / PEER_SAMPLES
    return ours | {"ratio": 1e3 * theirs / ours["ms"], "target": 15}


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


def tables() -> Iterator[Table]:
    igraph.set_random_number_generator(None)  # Its own, which is quicker than Python's.
    graphs = {f"assembled, seed {seed}": ex.assemble(seed=seed).largest() for seed in range(4)}
    graphs |= {
        "assembled tree": ex.assemble(max_merges=1, seed=1).largest(),
        "karate club": nx.karate_club_graph(),
        "hubs": FAMILIES["hubs"](150),
        "dense": FAMILIES["dense"](80),
    }
    for title, measure in (
        (f"{SAMPLES:,} controls with four properties, beside igraph with LAPACK", speed),
        ("How well the swaps mix", mixing),
    ):
        rows = [
            {"graph": name, "nodes": len(graph), "edges": graph.size(), **measure(graph)}
            for name, graph in graphs.items()
        ]
        yield Table(title, rows)
