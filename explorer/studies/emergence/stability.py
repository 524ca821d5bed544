"""How far the groups that a search finds depend on its seed."""

from __future__ import annotations

import math
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

import numpy as np

from explorer.emergence.consensus import consensus_labels, firmness
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import coarse_grain
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, whole_number
from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike
from explorer.network.core import Network
from explorer.plotting.gains import stability_figure
from explorer.studies.cases import graph_seeds, shared_seed
from explorer.studies.emergence.significance import searched_by
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study

MOST_RUNS = 1_000


@dataclass(frozen=True, eq=False, repr=False)
class Stability(Study):
    """A `Study` that also holds the best and the consensus macroscale, and how the runs differ."""

    best: Macroscale
    consensus: Macroscale
    gains: list[float]
    agreement: float


def stability(
    graph: GraphLike,
    runs: int = 20,
    seed: Seed = None,
    *,
    method: str | None = None,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Stability:
    """Search a graph with several seeds, and find the groups that they agree on.

    Parameters
    ----------
    graph : graph or Macroscale
        For a Macroscale, its micro network is searched.
    runs : int
        The number of searches, from 2 to 1,000.
    seed : int, numpy.random.Generator or None
        With an int, the first run is ``coarse_grain(graph, method, seed)``.
    method, weight, executor, progress, stop
        As for `significance`.

    Returns
    -------
    Study
        A row per node: label; macro_node, its group in the consensus; firmness, from 0 to 1, the
        mean Jaccard index of its companions in a run and in the consensus; and grouped, the share
        of runs that group it. ``.best`` is the Macroscale that gains most, and ``.consensus`` holds
        nodes together where most runs do. ``.gains`` lists the runs' gains, and ``.agreement`` is
        the mean adjusted Rand index between one run and the next.

    Examples
    --------
    >>> import networkx as nx
    >>> study = stability(nx.star_graph(4), runs=3, seed=1)
    >>> study.consensus.groups, study.agreement
    ([{1, 2, 3, 4}], 1.0)
    """
    from sklearn.metrics import adjusted_rand_score

    network, method = searched_by(graph, method, weight)
    runs, seed = whole_number("runs", runs, 2, MOST_RUNS), shared_seed(seed)

    def combine(results: list[tuple[Indices, float]]) -> Stability:
        gains = [gain for _, gain in results]
        ungrouped = np.arange(network.size, dtype=np.int32)
        labels = np.array([run for run, _ in results] or [ungrouped])
        best = Macroscale.from_labels(network, labels[np.argmax(gains or [0])], method)
        consensus = Macroscale.from_labels(network, consensus_labels(labels), "consensus")
        table = consensus.membership()
        table["firmness"] = firmness(labels, consensus.labels) if results else math.nan
        grouped = [np.bincount(run)[run] > 1 for run in labels]
        table["grouped"] = np.mean(grouped, axis=0) if results else math.nan
        scores = [adjusted_rand_score(*pair) for pair in pairwise(labels)]
        agreement = float(np.mean(scores)) if scores else math.nan
        spec = stability_figure(consensus, table["firmness"].to_numpy(), gains, agreement)
        return Stability(table, spec, best, consensus, gains, agreement)

    return run_tasks(
        partial(_search, network, method),
        [seed, *graph_seeds(runs - 1, seed)],
        combine,
        label="Searches",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def _search(network: Network, method: str, seed: int, stop: Stop) -> tuple[Indices, float]:
    scale = coarse_grain(network, method, seed, stop=stop)
    return scale.labels, scale.causal_emergence
