"""Drawing controls for the walk beside searching them, and what else a real network is asked."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import process_time

import networkx as nx
from families import FAMILIES, real_networks
from report import Table
from timing import processor_seconds

import explorer as ex
from explorer.network.controls.rewiring import Rewiring
from explorer.network.convert import as_network

SIZES = 200, 2_000, 20_000
KINDS = "tree", "hubs", "huge hubs, weighted", "small world, weighted", "directed"


def drawing(graph: nx.Graph) -> dict:
    rewiring = Rewiring.of(as_network(graph))
    control = rewiring.draw(1)
    draw = processor_seconds(partial(rewiring.draw, 1), budget=0.05, warm=True)
    search = processor_seconds(
        lambda: ex.coarse_grain(replace(control), seed=1), budget=0.05, warm=True
    )
    return {"draw ms": 1e3 * draw, "search ms": 1e3 * search, "ratio": search / draw, "target": 1}


def describing(graph: nx.Graph) -> dict:
    scale = ex.coarse_grain(graph, seed=1)
    calls = {
        "table ms": lambda: replace(scale).table(),
        "worst start ms": lambda: ex.consistency(scale, start="worst"),
    }
    return {name: 1e3 * processor_seconds(call, budget=0.05) for name, call in calls.items()}


def rough_figure() -> dict:
    """Time Figure 3 until every α has a graph and is drawn, beside its whole time."""
    ex.properties_across_scales(graphs=1, seed=1, progress=False)
    start, rough = process_time(), []

    def report(state: object) -> None:
        if not rough and state.done >= state.total / 40:
            state.result()
            rough.append(process_time() - start)

    ex.properties_across_scales(graphs=40, seed=1, progress=report)
    whole = process_time() - start
    return {"rough ms": 1e3 * rough[0], "whole ms": 1e3 * whole, "ratio": whole / rough[0]}


def tables(networks: Path | None = None) -> Iterator[Table]:
    for warm in nx.karate_club_graph(), FAMILIES["tree"](50), FAMILIES["directed"](50):
        drawing(warm)
    graphs = {f"{kind}, {size:,}": FAMILIES[kind](size) for size in SIZES[:2] for kind in KINDS}
    graphs |= {f"{kind}, 20,000": FAMILIES[kind](SIZES[2]) for kind in KINDS[:2]}
    tree = nx.random_labeled_tree(SIZES[2], seed=1)
    graphs["two-way tree, 20,000"] = nx.DiGraph(edge[:: (-1) ** edge[1]] for edge in tree.edges)
    graphs["directed ring, 2,000"] = nx.cycle_graph(SIZES[1], nx.DiGraph)
    graphs |= real_networks(networks)
    rows = [{"graph": name, **drawing(graph)} for name, graph in graphs.items()]
    yield Table("Drawing a control for the walk, beside searching it", rows)
    rows = [{"graph": f"hubs, {n:,}", **describing(FAMILIES["hubs"](n))} for n in SIZES]
    yield Table("Describing a macroscale", rows)
    row = {"graph": "Figure 3", **rough_figure(), "target": 10}
    yield Table("A whole rough figure across α, beside the finished one", [row])
