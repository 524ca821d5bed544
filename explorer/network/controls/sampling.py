"""Controls for the skeleton: simple random graphs that keep something of a given one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from explorer.network.arguments import Seed, generator, one_of
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.controls.swaps import Shuffler
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.streams import Wholes, distinct, uniform


@dataclass(frozen=True)
class Sampler:
    """A control model fitted to one graph."""

    #: Gives a graph for each stream, as ends of shape (graphs, m, 2), maybe with loops and repeats.
    draw: Callable[[Wholes], Indices]
    #: If the model can give nothing but the graph itself, the reason.
    rigid: str = ""


@dataclass(frozen=True)
class ControlModel:
    """A way of drawing random graphs that keep something of a given one."""

    label: str
    meaning: str
    fit: Callable[[Network], Sampler] = field(repr=False)


def _same_degrees(simple: Network) -> Sampler:
    shuffler = Shuffler.of(simple)
    reason = "no edge swap is possible, since no other graph has these degrees"
    return Sampler(shuffler, "" if shuffler.movable else reason)


def _configuration(simple: Network) -> Sampler:
    reason = "the graph has fewer than two edges to rewire"
    return Sampler(partial(_stub_matchings, simple.sources), reason * (len(simple.indices) < 4))


def _same_size(simple: Network) -> Sampler:
    size, edges = simple.size, len(simple.indices) // 2
    reason = "no other graph has these numbers of nodes and edges"
    rigid = edges in (0, size * (size - 1) // 2)
    return Sampler(partial(_uniform_edges, size, edges), reason if rigid else "")


CONTROL_MODELS = {
    "degree": ControlModel(
        "Same degrees", "Every node keeps its degree exactly, while edges swap ends.", _same_degrees
    ),
    "configuration": ControlModel(
        "Configuration model",
        "Edge ends are matched at random, and loops and repeats are erased.",
        _configuration,
    ),
    "er": ControlModel("Erdős–Rényi", "Only the numbers of nodes and edges are kept.", _same_size),
}


def fit_sampler(network: Network, model: str) -> Sampler:
    """Return what draws controls for the network's skeleton."""
    return CONTROL_MODELS[one_of("model", model, CONTROL_MODELS)].fit(network.skeleton)


def control_streams(rng: np.random.Generator, samples: int) -> Wholes:
    """Give each control a stream of its own, so that it is the same whoever draws it."""
    return rng.integers(2**62, size=samples)


def draw_control(graph: GraphLike, model: str, rng: Seed) -> Network:
    """Return one control, with the graph's node names: the first that `rng` gives to `controls`."""
    network = as_network(graph)
    stream = control_streams(generator(rng), 1)[0]
    return simple_control(network, fit_sampler(network, model), stream)


def simple_control(network: Network, sampler: Sampler, stream: int) -> Network:
    """Return the control of this stream, with the network's node names and attributes."""
    ends = sampler.draw(np.array([stream], np.int64))[0]
    return replace(Network.simple(network.size, ends, network.names), attributes=network.attributes)


def rounding_slack(values: Reals) -> float:
    """Return how far apart two controls' values may be and still tie.

    Graphs that differ only in the order of their nodes give values that differ by rounding.
    """
    return 1e-9 * float(np.abs(values).max(initial=0, where=np.isfinite(values))) + 1e-13


def _stub_matchings(stubs: Indices, streams: Wholes) -> Indices:
    shuffled = np.tile(stubs, (len(streams), 1))
    _shuffle_rows(shuffled, streams)
    return shuffled.reshape(len(streams), len(stubs) // 2, 2)


@compiled
def _shuffle_rows(rows: Indices, streams: Wholes) -> None:
    for row in range(len(streams)):
        for place in range(1, rows.shape[1]):
            other = int(uniform(streams[row], place) * (place + 1))
            rows[row, place], rows[row, other] = rows[row, other], rows[row, place]


def _uniform_edges(size: int, edges: int, streams: Wholes) -> Indices:
    # Pair number k joins node k mod n to the one 1 + k div n further round a ring.
    pairs = np.stack([distinct(stream, size * (size - 1) // 2, edges) for stream in streams])
    laps, nodes = np.divmod(pairs, size)
    return np.stack([nodes, (nodes + laps + 1) % size], axis=-1).astype(np.int32)
