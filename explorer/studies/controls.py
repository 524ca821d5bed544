"""A graph's properties set against those of random controls."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from functools import partial
from threading import Event
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from explorer import catalogue
from explorer.catalogue import ASSEMBLY_PROPERTIES, Names, property_names
from explorer.network.arguments import Seed, generator, whole_number
from explorer.network.compiled import Reals
from explorer.network.controls.sampling import Sampler, control_streams, fit_sampler
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.streams import Wholes
from explorer.plotting.histograms import histogram_grid
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.small_graphs import measure_many, measure_one
from explorer.studies.study import Study
from explorer.studies.z_scores import compare

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")

MOST_SAMPLES = 10_000_000


def controls(
    graph: GraphLike,
    model: str = "degree",
    samples: int = 1000,
    seed: Seed = None,
    *,
    properties: Names = ASSEMBLY_PROPERTIES,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
) -> DataFrame:
    """Measure random graphs that keep something of the graph's simple undirected skeleton.

    Parameters
    ----------
    graph : NetworkX graph, NumPy array or SciPy sparse matrix
    model : {"degree", "configuration", "er"}
        "degree" keeps every degree exactly. "configuration" matches edge ends at random, and
        erases loops and repeats. "er" keeps the numbers of nodes and edges.
    samples : int
        The number of controls.
    seed : int, numpy.random.Generator or None
    properties : str or list of str
        By default clustering, betweenness, diameter and algebraic connectivity.
    weight : str or None
        The edge attribute that holds weights. They are checked, but controls have none.
    executor : concurrent.futures.Executor, optional
        By default, a thread for each core. The result does not depend on it.
    progress : bool or callable
    stop : threading.Event, optional
        Once it is set, the controls so far are returned, with ``attrs["complete"]`` False.

    Returns
    -------
    pandas.DataFrame
        A row per control and a column per property. If the model can give only the graph itself,
        as for a star's degrees, the rows are all alike and ``attrs["reason"]`` says why.

    Examples
    --------
    >>> import networkx as nx
    >>> table = controls(nx.karate_club_graph(), samples=200, seed=1)
    >>> table.shape
    (200, 4)
    """
    from pandas import DataFrame

    network, names = as_network(graph, weight).skeleton, property_names(properties)
    sampler = fit_sampler(network, model)

    def tabulate(values: Reals) -> DataFrame:
        table = DataFrame(values, columns=names, copy=False).rename_axis("control")
        table.attrs["reason"] = sampler.rigid
        return table

    return _run(network, sampler, samples, seed, names, tabulate, executor, progress, stop)


def unusualness(
    graph: GraphLike,
    model: str = "degree",
    samples: int = 1000,
    seed: Seed = None,
    *,
    properties: Names = ASSEMBLY_PROPERTIES,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
) -> Study:
    """Ask how unusual a graph is among its controls (the assembly paper's Figure 1c).

    For a property whose value on the graph's skeleton is x, and N controls,

        Z = (x − mean) / sd,    p = min(1, 2 (1 + k) / (1 + N)),

    where k counts the controls at or beyond x, on the side that has fewer. The arguments are those
    of `controls`.

    Returns
    -------
    Study
        A histogram per property. The table has a row for each, with the columns value, mean, sd,
        z, p_value and reason, which says why Z is undefined where it is.

    Examples
    --------
    >>> import networkx as nx
    >>> study = unusualness(nx.ring_of_cliques(8, 4), samples=199, seed=1)
    >>> float(study.table.loc["clustering", "p_value"])
    0.01
    """
    from pandas import DataFrame, Index

    network, names = as_network(graph, weight).skeleton, property_names(properties)
    sampler = fit_sampler(network, model)
    own = catalogue.measure(network, names, stop=stop)

    def summarise(values: Reals) -> Study:
        columns = dict(zip(names, values.T, strict=True))
        rows = {name: compare(own[name], columns[name], sampler.rigid) for name in names}
        table = DataFrame(list(rows.values()), Index(names, name="property"))
        return Study(table, histogram_grid(rows, columns))

    return _run(network, sampler, samples, seed, names, summarise, executor, progress, stop)


def control_values(
    network: Network, model: str, samples: int, rng: np.random.Generator, names: Sequence[str]
) -> Reals:
    """Return the numbers that `controls` would, as an array, on the calling thread."""
    names = property_names(names)
    task, blocks = _plan(network.skeleton, fit_sampler(network, model), samples, rng, names)
    return np.concatenate([task(block) for block in blocks])


def _run(
    simple: Network,
    sampler: Sampler,
    samples: int,
    seed: Seed,
    names: list[str],
    finish: Callable[[Reals], T],
    executor: Executor | None,
    progress: Reporter,
    stop: Event | None,
) -> T:
    return run_tasks(
        *_plan(simple, sampler, samples, generator(seed), names),
        lambda parts: finish(np.concatenate([np.empty((0, len(names))), *parts])),
        label="Controls",
        executor=executor,
        progress=progress,
        stop=stop,
    )


def _plan(
    simple: Network, sampler: Sampler, samples: int, rng: np.random.Generator, names: list[str]
) -> tuple[Callable[[Wholes], Reals], list[Wholes]]:
    """Return a task, and blocks of streams that each keep it some hundredths of a second."""
    if not names:
        raise ValueError("properties must name at least one property, not []")
    streams = control_streams(rng, whole_number("samples", samples, 1, MOST_SAMPLES))
    if sampler.rigid:
        return partial(_repeat, measure_one(simple, names)), [streams]
    work = (simple.size + len(simple.indices) + 50) * (1 + simple.size // 500)
    if not set(names) <= set(ASSEMBLY_PROPERTIES):
        work *= 10
    block = max(1, 100_000 // work)
    blocks = [streams[first : first + block] for first in range(0, samples, block)]
    return partial(_measure_block, simple.size, sampler, names), blocks


def _repeat(row: list[float], streams: Wholes) -> Reals:
    return np.tile(np.array(row, np.float64), (len(streams), 1))


def _measure_block(size: int, sampler: Sampler, names: list[str], streams: Wholes) -> Reals:
    return measure_many([(size, sampler.draw(streams))], names)
