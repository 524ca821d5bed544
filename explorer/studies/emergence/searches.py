"""The searches for a macroscale, set against each other in gain and in time."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product

import pandas as pd

from explorer.emergence.agreement import agreement
from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale, as_searched, on_original
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.blas import one_thread
from explorer.execution.stopping import Stop, processor_time
from explorer.network.arguments import Seed, one_of, real_number, whole_number
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.generators.attachment import attachment_network
from explorer.plotting.searches import benchmark_figure, comparison_figure
from explorer.studies.cases import checked_alphas, graph_seeds, listed, shared_seed
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class MethodComparison(Study):
    """A `Study` that also holds the Macroscale that each method found, by its name."""

    scales: dict[str, Macroscale]


def compare_methods(
    graph: GraphLike,
    methods: str | Iterable[str] | None = None,
    seed: Seed = None,
    *,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> MethodComparison:
    """Run several searches on one graph.

    Parameters
    ----------
    graph : graph or Macroscale
    methods : str or list of str, optional
        Names that `coarse_grain` takes. By default, all that take a graph of this size.
    seed : int, numpy.random.Generator or None
        With an int, each result is that of ``coarse_grain(graph, method, seed)``.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        A row per method: method, causal_emergence, seconds (processor time, without compilation),
        macro_nodes (groups of two or more) and agreement (adjusted Rand, with the first method).
        ``.scales`` maps each method to its Macroscale.

    Examples
    --------
    >>> import networkx as nx
    >>> study = compare_methods(nx.star_graph(7), ["spectral", "greedy"], seed=1)
    >>> study.table["agreement"].tolist()
    [1.0, 1.0]
    """
    graph = as_searched(graph, weight)
    network = as_network(graph)
    names = _checked_methods(methods, network)

    def combine(results: list[tuple[Macroscale, float]]) -> MethodComparison:
        results = [(on_original(scale, graph), seconds) for scale, seconds in results]
        scales = {name: scale for name, (scale, _) in zip(names, results, strict=False)}
        rows = [
            (
                name,
                scale.causal_emergence,
                seconds,
                len(scale.members),
                agreement(results[0][0], scale),
            )
            for name, (scale, seconds) in zip(names, results, strict=False)
        ]
        columns = ["method", "causal_emergence", "seconds", "macro_nodes", "agreement"]
        table = pd.DataFrame(rows, columns=columns)
        return MethodComparison(table, comparison_figure(table), scales)

    task = partial(_timed_search, network, shared_seed(seed))
    return run_tasks(
        task,
        names,
        combine,
        label="Searches",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def search_benchmark(
    alphas: float | Iterable[float] = (-1, 0, 1, 1.25, 1.5, 1.75, 2, 3, 4),
    sizes: int | Iterable[int] = (25, 50, 100, 150),
    graphs: int = 3,
    methods: str | Iterable[str] | None = None,
    seed: Seed = None,
    *,
    n: int = 150,
    m: int = 1,
    alpha: float = 1.5,
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Study:
    """Time and score the searches on preferential attachment graphs: the paper's Figure 1.

    Parameters
    ----------
    alphas : float or list of float
        The values of α to try, at `n` nodes.
    sizes : int or list of int
        The numbers of nodes to try, at `alpha`.
    graphs : int
        The number of graphs at each point. Every method gets the same ones.
    methods : str or list of str, optional
        By default, all that take the largest graph.
    seed : int, numpy.random.Generator or None
        It fixes everything but the times.
    n, m, alpha
        As for `preferential_attachment`.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        A row per search: varied ("alpha" or "n"), alpha, n, seed, method, seconds (processor time,
        without compilation) and causal_emergence.

    Examples
    --------
    >>> len(search_benchmark([1, 2], 30, graphs=2, methods=["spectral", "greedy"], seed=1).table)
    12
    """
    n, alpha = whole_number("n", n, 2), real_number("alpha", alpha)
    counts = sorted(whole_number("a size", size, 2) for size in listed("sizes", sizes))
    points = [("alpha", each, n) for each in checked_alphas(alphas)]
    points += [("n", alpha, size) for size in counts]
    attachment_network(min(n, *counts), m, alpha, 0)  # Refuses a bad m before any work.
    names = _checked_methods(methods, attachment_network(max(n, *counts), m, alpha, 0))
    seeds = graph_seeds(graphs, seed)
    cases = [(*point, each, name) for each, point, name in product(seeds, points, names)]

    def combine(rows: list[tuple]) -> Study:
        columns = ["varied", "alpha", "n", "seed", "method", "seconds", "causal_emergence"]
        table = pd.DataFrame(rows, columns=columns)
        return Study(table, benchmark_figure(table, n, alpha))

    task = partial(_benchmark_row, m)
    return run_tasks(
        task,
        cases,
        combine,
        label="Searches",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def _checked_methods(methods: str | Iterable[str] | None, network: Network) -> list[str]:
    if methods is None:
        return [name for name, entry in METHODS.items() if network.size <= (entry.limit or 2**31)]
    names = [one_of("a method", name, METHODS) for name in listed("methods", methods)]
    for name in names:
        if (limit := METHODS[name].limit) is not None:
            require_size(name, network, limit)
    return names


def _timed_search(network: Network, seed: int, method: str, stop: Stop) -> tuple[Macroscale, float]:
    _warm_up(method, network.directed)
    fresh = replace(network)  # Without what another search has cached on it.
    with one_thread():  # The time of BLAS's own threads would not be counted.
        start = processor_time()
        scale = coarse_grain(fresh, method, seed, stop=stop)
        return scale, processor_time() - start


@cache
def _warm_up(method: str, directed: bool) -> None:
    coarse_grain(replace(attachment_network(20, 1, 1.5, 0), directed=directed), method, 0)


def _benchmark_row(m: int, case: tuple[str, float, int, int, str], stop: Stop) -> tuple:
    _, alpha, n, seed, method = case
    scale, seconds = _timed_search(attachment_network(n, m, alpha, seed), seed, method, stop)
    return *case, seconds, scale.causal_emergence
