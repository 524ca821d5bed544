"""How to call each function that `functions.py` times, and the peers that do the same job.

Files are written to the working folder.
"""

import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path
from random import Random

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import peers
from literal_spectral import literal_information, literal_spectral
from sklearn.metrics import adjusted_rand_score

import explorer as ex

sys.path.append(str(Path(__file__).parents[1]))
from tests.literal_assembly import literal_pool

QUIET = {"seed": 1, "progress": False}


@dataclass
class Sample:
    """A graph, and what the calls need of it."""

    graph: nx.Graph

    @cached_property
    def scale(self) -> ex.Macroscale:
        return ex.coarse_grain(self.graph, "spectral")

    @cached_property
    def other(self) -> ex.Macroscale:
        return ex.spectral_sweep(self.graph).at(0.3)

    @cached_property
    def groups(self) -> list[set]:
        return self.scale.groups

    @cached_property
    def positions(self) -> np.ndarray:
        return np.array(list(ex.layout(self.graph).values()))

    @cached_property
    def saved(self) -> Path:
        ex.save(self.scale, path := Path(f"{id(self)}.json"))
        return path

    @cached_property
    def graphml(self) -> Path:
        ex.write_network(self.graph, path := Path(f"{id(self)}.graphml"))
        return path

    def prepare(self, needs: str) -> None:
        """Work out the attributes named, so that they are not timed."""
        for name in needs.split():
            getattr(self, name)


@dataclass(frozen=True)
class Case:
    """A call on a `Sample`, or on what `make` gives for a count, and its `usual` size."""

    usual: int
    call: Callable
    peers: dict[str, Callable] = field(default_factory=dict)
    needs: str = ""
    make: Callable = int
    #: Whether it takes so long that it is given only a few of the graphs.
    costly: bool = False


def _search(method: str, usual: int) -> Case:
    return Case(usual, lambda it: ex.coarse_grain(it.graph, method, seed=1), costly=True)


def _drawing(write: Callable, path: str, rivals: dict[str, Callable], costly: bool = False) -> Case:
    """Both sides are given the positions, since the layout has a part of its own."""
    rivals = {
        name: lambda it, rival=rival: rival(it.graph, it.positions, path)
        for name, rival in rivals.items()
    }
    return Case(
        100,
        lambda it: write(it.scale, path, positions=it.positions),
        rivals,
        "scale positions",
        costly=costly,
    )


BY_GRAPH = {
    "effective_information": Case(
        1_000,
        lambda it: ex.effective_information(it.graph),
        {"SciPy": lambda it: literal_information(nx.to_scipy_sparse_array(it.graph, dtype=float))},
    ),
    "properties, all 17": Case(100, lambda it: ex.properties(it.graph)),
    "spectral_sweep": Case(1_000, lambda it: ex.spectral_sweep(it.graph).best),
    "coarse_grain, refined": _search("refined", 100),
    "coarse_grain, greedy": _search("greedy", 100),
    "coarse_grain, gradient": _search("gradient", 15),
    "optics_sweep": Case(
        30,
        lambda it: ex.optics_sweep(it.graph).best,
        {"scikit-learn": lambda it: literal_spectral(it.graph)},
        costly=True,
    ),
    "spectrum": Case(
        100, lambda it: ex.spectrum(it.graph), {"NetworkX": lambda it: peers.spectrum(it.graph)}
    ),
    "macroscale": Case(
        1_000, lambda it: ex.macroscale(it.graph, it.groups).causal_emergence, needs="groups"
    ),
    "agreement": Case(
        1_000,
        lambda it: ex.agreement(it.scale, it.other),
        {"scikit-learn": lambda it: adjusted_rand_score(it.scale.labels, it.other.labels)},
        "scale other",
    ),
    "effect_information": Case(1_000, lambda it: ex.effect_information(it.graph)),
    "largest_piece": Case(1_000, lambda it: ex.largest_piece(it.graph)),
    "Macroscale.table": Case(
        1_000, lambda it: ex.macroscale(it.graph, it.groups).table(), needs="groups"
    ),
    "significance, 10 controls": Case(
        100, lambda it: ex.significance(it.graph, 10, **QUIET), costly=True
    ),
    "stability, 5 runs": Case(100, lambda it: ex.stability(it.graph, 5, **QUIET), costly=True),
    "consistency": Case(1_000, lambda it: ex.consistency(it.scale), needs="scale"),
    "walkers": Case(1_000, lambda it: ex.walkers(it.scale), needs="scale"),
    "compare_methods": Case(15, lambda it: ex.compare_methods(it.graph, **QUIET), costly=True),
    "unusualness, 100 controls": Case(
        100, lambda it: ex.unusualness(it.graph, samples=100, **QUIET), costly=True
    ),
    "read_network, GraphML": Case(
        100,
        lambda it: ex.read_network(it.graphml),
        {"NetworkX": lambda it: nx.read_graphml(it.graphml)},
        "graphml",
    ),
    "write_network, GraphML": _drawing(
        ex.write_network, "out.graphml", {"NetworkX": partial(peers.write_placed, nx.write_graphml)}
    ),
    "write_network, GEXF": _drawing(
        ex.write_network, "out.gexf", {"NetworkX": partial(peers.write_placed, nx.write_gexf)}
    ),
    "write_html": _drawing(ex.write_html, "out.html", {"pyvis": peers.write_page}),
    "write_picture, PNG": _drawing(
        ex.write_picture, "out.png", {"NetworkX": peers.write_picture}, costly=True
    ),
    "write_picture, SVG": _drawing(
        ex.write_picture, "out.svg", {"NetworkX": peers.write_picture}, costly=True
    ),
    "write_picture, PDF": _drawing(
        ex.write_picture, "out.pdf", {"NetworkX": peers.write_picture}, costly=True
    ),
    "to_pyvis": Case(
        100,
        lambda it: ex.to_pyvis(it.scale, positions=it.positions),
        {"pyvis": lambda it: peers.to_pyvis(it.graph, it.positions)},
        "scale positions",
    ),
    "write_membership": Case(
        1_000, lambda it: ex.write_membership(it.scale, "out.csv"), needs="scale"
    ),
    "write_properties": Case(
        100, lambda it: ex.write_properties(it.scale, "out.csv"), needs="scale"
    ),
    "save, a macroscale": Case(100, lambda it: ex.save(it.scale, "out.json"), needs="scale"),
    "load, a macroscale": Case(100, lambda it: ex.load(it.saved), needs="saved"),
}


def _run(steps: int) -> ex.Trajectory:
    """Without a bias to the largest graph, a long run stays within the node budget."""
    return ex.assemble(steps, p=0, seed=1)


def _saved_run(steps: int) -> Path:
    run = _run(steps)
    ex.save(run, path := Path("run.json"), futures=[run.rewind(3, seed) for seed in range(5)])
    return path


def _table(rows: int) -> pd.DataFrame:
    return pd.DataFrame(np.random.default_rng(1).random((rows, 6))).add_prefix("column ")


def _study(function: Callable, count: str, usual: int, **options) -> Case:
    return Case(usual, lambda size: function(**{count: size}, **options, **QUIET).figure)


BY_COUNT = {
    "preferential_attachment, nodes": Case(
        1_000,
        lambda n: ex.preferential_attachment(n, 3, 1.5, seed=1),
        {"igraph": lambda n: nx.Graph(igraph.Graph.Barabasi(n, 3, power=1.5).get_edgelist())},
    ),
    "example_network, nodes in blocks": Case(
        1_000, lambda n: ex.example_network("blocks", n, 3, seed=1)
    ),
    "assemble, steps": Case(
        25,
        lambda steps: _run(steps).largest(),
        {"NetworkX": lambda steps: literal_pool(Random(1), steps, p=0)},
    ),
    "lineage, steps": Case(25, ex.lineage, make=_run),
    "trajectory_properties, steps": Case(25, ex.trajectory_properties, make=_run),
    "save, steps": Case(25, lambda run: ex.save(run, "out.json"), make=_run),
    "load, steps": Case(25, ex.load, make=_saved_run),
    "load_futures, steps": Case(25, ex.load_futures, make=_saved_run),
    "write_table, rows": Case(
        10_000,
        lambda table: ex.write_table(table, "out.csv"),
        {"pandas": lambda table: table.to_csv("out.csv")},
        make=_table,
    ),
    "atypicality, graphs of 100 controls": _study(ex.atypicality, "graphs", 10, samples=100),
    "history_loss, futures": _study(
        ex.history_loss, "futures", 1_000, run=ex.assemble(max_merges=2, seed=1)
    ),
    "erased_history, runs": _study(ex.erased_history, "runs", 200),
    "parameter_map, runs": _study(ex.parameter_map, "runs", 200),
    "history_and_emergence, runs": _study(ex.history_and_emergence, "runs", 10),
    "macroscale_gallery, nodes": _study(ex.macroscale_gallery, "n", 50),
    "properties_across_scales, graphs": _study(
        ex.properties_across_scales, "graphs", 5, alphas=(0, 1, 1.5, 2, 3)
    ),
    "search_benchmark, nodes": _study(
        ex.search_benchmark, "n", 15, alphas=(1, 2), sizes=(25,), graphs=1
    ),
}
