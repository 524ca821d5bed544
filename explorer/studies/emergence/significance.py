"""Whether a network's causal emergence is more than random networks like it have."""

from __future__ import annotations

import math
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from explorer.catalogue import Reading
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.stopping import Stop, interruptible, stopped
from explorer.network.arguments import Seed, generator, one_of, whole_number
from explorer.network.controls.rewiring import Rewiring
from explorer.network.controls.sampling import control_streams
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.wording import counted
from explorer.plotting.histograms import Histogram, histogram_grid
from explorer.studies.cases import shared_seed
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study
from explorer.studies.z_scores import compare, reaching

MOST_SAMPLES = 100_000
LEVEL, CLEAR_LEVEL = 0.05, 0.01


@dataclass(frozen=True, eq=False, repr=False)
class Significance(Study):
    """A `Study` that also holds the macroscale tested, the controls' gains and the verdict."""

    scale: Macroscale
    gains: list[float]
    verdict: str

    def __repr__(self) -> str:
        return f"Significance({self.verdict})"


def significance(
    graph: GraphLike,
    samples: int = 200,
    seed: Seed = None,
    *,
    method: str | None = None,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Significance:
    """Test a graph's causal emergence against the same search on random controls.

    The controls are those of `control_graphs`: they keep degrees, directions, weights, self-loops
    and pieces. If k of N controls gain at least as much as the graph, p = (1 + k) / (1 + N).

    Parameters
    ----------
    graph : graph or Macroscale
        For a Macroscale, the gain of its groups as stationary macro-nodes is tested, against
        controls of its micro network.
    samples : int
        The number of controls. It takes 19 for p to reach 0.05.
    seed : int, numpy.random.Generator or None
        With an int, the value is that of ``coarse_grain(graph, method, seed)``.
    method : str, optional
        The search, as for `coarse_grain`: by default "refined", or the one that found a Macroscale.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    executor, progress, stop
        As for `ensemble`. A test that is stopped keeps the controls so far.

    Returns
    -------
    Study
        A histogram, and one row: value, the controls' mean and sd, excess (value − mean), z and p.
        ``.verdict`` is the result in one sentence, which also says why if there is no test.
        ``.gains`` lists the controls' gains, and ``.scale`` is the graph's Macroscale.

    Examples
    --------
    >>> import networkx as nx
    >>> test = significance(nx.les_miserables_graph(), samples=19, seed=1, weight=None)
    >>> test.table["p"].tolist()
    [0.05]
    """
    network, method = searched_by(graph, method, weight)
    samples, seed = whole_number("samples", samples, 1, MOST_SAMPLES), shared_seed(seed)
    scale = tested_scale(graph, network, method, seed, stop)
    value = math.nan if stopped(stop) else scale.causal_emergence
    rewiring = interruptible(partial(Rewiring.of, network))

    def combine(gains: list[float]) -> Significance:
        row = chance_row(value, gains)
        sentence = verdict(row, gains, samples, rewiring)
        reason = sentence if math.isnan(row["z"]) else ""
        title = "Causal emergence (bits)"
        lead = _finding(row, gains).capitalize()
        bars = Histogram(title, np.array(gains), False, value, row["z"], row["p"], reason, lead)
        return Significance(pd.DataFrame([row]), histogram_grid([bars]), scale, gains, sentence)

    return run_tasks(
        partial(control_gain, rewiring, method, seed),
        [] if rewiring.rigid and not stopped(stop) else seeded_streams(seed, samples),
        combine,
        label="Controls",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def searched_by(graph: GraphLike, method: str | None, weight: str | None) -> tuple[Network, str]:
    """Return the network and the search that a question about a graph or Macroscale concerns."""
    default = "refined"
    if isinstance(graph, Macroscale):
        graph, default = graph.micro, graph.method if graph.method in METHODS else default
    return as_network(graph, weight), one_of("method", method or default, METHODS)


def tested_scale(
    graph: GraphLike, network: Network, method: str, seed: int, stop: Stop
) -> Macroscale:
    """Return a Macroscale's groups as a search would score them, or else what the search finds."""
    if isinstance(graph, Macroscale):
        return Macroscale(network, graph.labels, graph.tags, graph.method)
    return coarse_grain(network, method, seed, stop=stop)


def seeded_streams(seed: int, samples: int) -> list[int]:
    """Return the streams of the controls that `control_graphs` draws with this seed."""
    return control_streams(generator(seed), samples).tolist()


def control_gain(
    rewiring: Rewiring, method: str, seed: int, stream: int, stop: Stop = None
) -> float:
    """Return what the search gains on one control."""
    return coarse_grain(rewiring.draw(stream), method, seed, stop=stop).causal_emergence


def control_scale(
    network: Network, seed: int, method: str = "refined", stop: Stop = None
) -> Macroscale:
    """Return the first control of `significance`, as the search groups it."""
    control = Rewiring.of(network).draw(seeded_streams(seed, 1)[0])
    return coarse_grain(control, method, seed, stop=stop)


def chance_row(value: float, gains: list[float]) -> dict[str, float]:
    """Return the row of `significance` for a gain and those of its controls."""
    _, mean, sd, z, p, _ = compare(Reading(value), np.array(gains), two_sided=False)
    return {"value": value, "mean": mean, "sd": sd, "excess": value - mean, "z": z, "p": p}


def verdict(row: dict[str, float], gains: list[float], samples: int, rewiring: Rewiring) -> str:
    """Say in one sentence whether a gain is chance, after some or all of `samples` controls."""
    if math.isnan(row["value"]):
        return "There is no verdict: the search was stopped before it ended."
    gain = f"{_bits(row['value'])} bits"
    if rewiring.rigid:
        return f"The gain of {gain} cannot be tested: {rewiring.rigid}."
    if not gains:
        return f"The gain of {gain} is untested, after 0 of {counted(samples, 'control')}."
    beyond, done = reaching(row["value"], np.array(gains)), len(gains)
    networks = f"{counted(done, 'random network')} with the same degrees"
    typical = f"they average {_bits(row['mean'])} bits"
    if row["value"] <= 0:
        sentence = (
            f"There is no gain to explain, while {networks} average {_bits(row['mean'])} bits"
        )
    else:
        sentence = (
            f"The gain of {gain} is {_finding(row, gains)}: {beyond or 'none'} of "
            f"{networks} gained as much ({typical}; p = {row['p']:.2g})"
        )
    return sentence + (f", after {done:,} of {samples:,} controls." if done < samples else ".")


def _finding(row: dict[str, float], gains: list[float]) -> str:
    if math.isnan(row["p"]):
        return "untested"
    if row["value"] <= 0:
        return "no gain"
    if not reaching(row["value"], np.array(gains)):
        return "more than chance" if row["p"] <= LEVEL else "in need of more controls"
    if row["p"] <= LEVEL:
        return "more than chance" if row["p"] <= CLEAR_LEVEL else "narrowly more than chance"
    return "narrowly within chance" if row["p"] <= 2 * LEVEL else "within chance"


def _bits(value: float) -> str:
    decimals = 3 if abs(value) >= 0.001 else 5
    return f"{value:z.{decimals}f}".replace("-", "−") if round(value, decimals) else "0"
