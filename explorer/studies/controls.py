"""A graph's properties set against those of random controls."""

from __future__ import annotations

import math
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import networkx as nx
import numpy as np

from explorer import catalogue
from explorer.catalogue import ASSEMBLY_PROPERTIES, Names, Property, Reading, property_entries
from explorer.emergence.macroscale import Macroscale, as_searched
from explorer.execution.stopping import Stop, Stopped, interruptible
from explorer.network.arguments import Seed, generator, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.controls.rewiring import Rewiring
from explorer.network.controls.sampling import Sampler, control_streams, fit_sampler, simple_control
from explorer.network.convert import GraphLike, as_network, to_networkx
from explorer.network.core import Network
from explorer.network.streams import Wholes
from explorer.plotting.histograms import Histogram, histogram_grid
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.small_graphs import measure_many, measure_one
from explorer.studies.study import Study
from explorer.studies.z_scores import compare

if TYPE_CHECKING:
    from pandas import DataFrame

T = TypeVar("T")

MOST_SAMPLES = 10_000_000
# `control_graphs` holds at most this many nodes and edges in all, which is some gigabytes.
MOST_HELD = 20_000_000


class _Family(NamedTuple):
    """The properties that are measured on one kind of control."""

    entries: list[Property]
    #: What the controls are compared with.
    subject: Network | Macroscale
    #: Gives a row of values for each stream.
    measure: Callable[[Wholes], Reals]
    #: Why the controls cannot vary, if so.
    rigid: str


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
    stop: Stop = None,
) -> DataFrame:
    """Measure random graphs that keep something of a graph.

    Parameters
    ----------
    graph : graph or Macroscale
    model : {"degree", "configuration", "er"}
        "degree" keeps every degree exactly. For properties of the walk, and for functions, it also
        keeps directions, weights, self-loops and pieces. "configuration" matches edge ends at
        random, and erases loops and repeats. "er" keeps the numbers of nodes and edges. Those two
        give only simple graphs, so with them every property is that of the skeleton.
    samples : int
        The number of controls.
    seed : int, numpy.random.Generator or None
    properties : str, function, or list of them
        By default clustering, betweenness, diameter and algebraic connectivity. A function takes a
        NetworkX graph and returns a number.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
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

    entries = property_entries(properties)
    families = _families(graph, weight, model, entries)

    def tabulate(values: Reals) -> DataFrame:
        table = DataFrame(values, columns=[entry.name for entry in entries], copy=False)
        table.attrs["reason"] = next((family.rigid for family in families if family.rigid), "")
        return table.rename_axis("control")

    return _run(families, entries, samples, seed, tabulate, executor, progress, stop)


def control_graphs(
    graph: GraphLike,
    model: str = "degree",
    samples: int = 100,
    seed: Seed = None,
    *,
    of: str = "walk",
    weight: str | None = "weight",
) -> list[nx.Graph]:
    """Return the random graphs that `controls` and `significance` measure, given the same seed.

    With ``model="degree"``, `of` chooses between the controls for properties of the "walk", which
    keep directions, weights, self-loops and pieces, and the simple ones for those of the
    "skeleton". All keep the nodes' attributes. The other arguments are as for `controls`.

    Raises
    ------
    ValueError
        If the model can give only the graph itself.

    Examples
    --------
    >>> club = nx.karate_club_graph()
    >>> first, second = control_graphs(club, samples=2, seed=1)
    >>> dict(first.degree) == dict(club.degree), first.size("weight") == club.size("weight")
    (True, True)
    """
    network = as_network(graph, weight)
    most = max(MOST_HELD // (network.size + len(network.indices)), 1)
    streams = control_streams(generator(seed), whole_number("samples", samples, 1, most))
    draw, rigid = _fit(network, model, one_of("of", of, ("walk", "skeleton")))
    if rigid:
        raise ValueError(f"the graph cannot be rewired: {rigid}")
    return [to_networkx(draw(stream)) for stream in streams]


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
    stop: Stop = None,
) -> Study:
    """Ask how unusual a graph is among its controls (the assembly paper's Figure 1c).

    For a property whose value on the graph is x, and N controls,

        Z = (x − mean) / sd,    p = min(1, 2 (1 + k) / (1 + N)),

    where k counts the controls at or beyond x, on the side that has fewer. The arguments are those
    of `controls`. A Macroscale's causal emergence is set against controls of its micro network, and
    its other properties against controls of its macro network.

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

    entries = property_entries(properties)
    families = _families(graph, weight, model, entries)
    own = {entry.name: Reading(math.nan, "stopped before it was measured") for entry in entries}
    with suppress(Stopped):
        for family in families:
            own |= catalogue.measure(family.subject, family.entries, stop=stop)
    rigid = {entry.name: family.rigid for family in families for entry in family.entries}
    simplified = model != "degree" and not as_network(graph, weight).is_simple

    def summarise(values: Reals) -> Study:
        rows, histograms = [], []
        for entry, column in zip(entries, values.T, strict=True):
            rows.append(row := compare(own[entry.name], column, rigid[entry.name]))
            title = entry.label + " of the skeleton" * (simplified and entry.of == "walk")
            histograms.append(
                Histogram(title, column, entry.whole, row.value, row.z, row.p_value, row.reason)
            )
        return Study(DataFrame(rows, Index(list(own), name="property")), histogram_grid(histograms))

    return _run(families, entries, samples, seed, summarise, executor, progress, stop)


def control_values(
    network: Network, model: str, samples: int, rng: np.random.Generator, names: Names
) -> Reals:
    """Return the numbers that `controls` would, as an array, on the calling thread."""
    entries = property_entries(names)
    task, blocks = _plan(_families(network, "weight", model, entries), entries, samples, rng)
    return np.concatenate([task(block) for block in blocks])


def _families(
    graph: GraphLike, weight: str | None, model: str, entries: list[Property]
) -> list[_Family]:
    """Sort the properties by the kind of control that they need, and fit each kind."""
    if not entries:
        raise ValueError("properties must name at least one property, not []")
    network = as_network(graph, weight)
    walk = [entry for entry in entries if entry.of == "walk"]
    families = []
    if simple := [entry for entry in entries if entry not in walk]:
        sampler = fit_sampler(network, model)
        measure = partial(_measure_simple, network.size, sampler, simple)
        families.append(_Family(simple, network.skeleton, measure, sampler.rigid))
    gain = catalogue.PROPERTIES["causal_emergence"]
    if model != "degree":
        network = replace(network.skeleton, attributes=network.attributes)
    elif isinstance(graph, Macroscale) and gain in walk:
        walk.remove(gain)
        scale = as_searched(graph, weight)
        families.append(_walk_family([gain], scale, as_network(graph.micro, weight), model))
    if walk:
        families.append(_walk_family(walk, network, network, model))
    return families


def _walk_family(
    entries: list[Property], subject: Network | Macroscale, rewired: Network, model: str
) -> _Family:
    draw, rigid = _fit(rewired, model, "walk")
    return _Family(entries, subject, partial(_measure_walks, draw, entries), rigid)


def _fit(network: Network, model: str, of: str) -> tuple[Callable[[int], Network], str]:
    """Return what draws the control of a stream, and why the controls cannot vary, if so."""
    if of == "walk" and model == "degree":
        rewiring = interruptible(partial(Rewiring.of, network))
        return rewiring.draw, rewiring.rigid
    sampler = fit_sampler(network, model)
    return partial(simple_control, network, sampler), sampler.rigid


def _run(
    families: list[_Family],
    entries: list[Property],
    samples: int,
    seed: Seed,
    finish: Callable[[Reals], T],
    executor: Executor | None,
    progress: Reporter,
    stop: Stop,
) -> T:
    return run_tasks(
        *_plan(families, entries, samples, generator(seed)),
        lambda parts: finish(np.concatenate([np.empty((0, len(entries))), *parts])),
        label="Controls",
        executor=executor,
        progress=progress,
        stop=stop,
    )


def _plan(
    families: list[_Family], entries: list[Property], samples: int, rng: np.random.Generator
) -> tuple[Callable[[Wholes], Reals], list[Wholes]]:
    """Return a task, and blocks of streams that each keep it some hundredths of a second."""
    streams = control_streams(rng, whole_number("samples", samples, 1, MOST_SAMPLES))
    measures = []
    for family in families:
        measure = partial(_repeat, family.measure(streams[:1])) if family.rigid else family.measure
        measures.append(([entries.index(entry) for entry in family.entries], measure))
    network = as_network(families[0].subject)
    # A rough cost of one control, in which an edge of a small graph counts 1.
    work = (network.size + len(network.indices) + 50) * (1 + network.size // 500)
    if any(entry.batch is None for entry in entries):
        work *= 100 if any(entry.cost == 2 for entry in entries) else 10
    block = samples if all(family.rigid for family in families) else max(1, 100_000 // work)
    blocks = [streams[first : first + block] for first in range(0, samples, block)]
    return partial(_measure_block, measures, len(entries)), blocks


def _measure_block(
    measures: list[tuple[list[int], Callable[[Wholes], Reals]]], width: int, streams: Wholes
) -> Reals:
    values = np.empty((len(streams), width))
    for columns, measure in measures:
        values[:, columns] = measure(streams)
    return values


def _repeat(row: Reals, streams: Wholes) -> Reals:
    return np.tile(row, (len(streams), 1))


def _measure_simple(size: int, sampler: Sampler, entries: list[Property], streams: Wholes) -> Reals:
    return measure_many([(size, sampler.draw(streams))], entries)


def _measure_walks(
    draw: Callable[[int], Network], entries: list[Property], streams: Wholes
) -> Reals:
    return np.array([measure_one(draw(stream), entries) for stream in streams], np.float64)
