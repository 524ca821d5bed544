"""Networks to try: a few random models, simple shapes and NetworkX's real graphs."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import combinations_with_replacement
from typing import Any

import networkx as nx
import numpy as np

from explorer.network.arguments import Seed, generator, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.convert import as_network, to_networkx
from explorer.network.core import Network
from explorer.network.generators.attachment import MOST_EDGES, attachment_network
from explorer.network.parameters import Parameter

NODES = Parameter("n", "n", "The number of nodes", 150, least=2)
EDGES = Parameter("m", "m", "The edges that each node brings", 1, least=1)
SEED = Parameter("seed", "Seed", "The same seed gives the same result", 1, least=0)
ALPHA = Parameter(
    "alpha", "α", "How strongly new nodes prefer well-connected ones", 1.3, slider=(-1, 4, 0.05)
)
REWIRING = Parameter(
    "rewiring",
    "Rewiring",
    "The probability that an edge leaves the ring for a random node",
    0.1,
    least=0,
    most=1,
    slider=(0, 1, 0.01),
)


@dataclass(frozen=True)
class Example:
    """A kind of network. `build` takes each of its `parameters` by name."""

    label: str
    meaning: str
    parameters: tuple[Parameter, ...]
    build: Callable[..., Network]

    def arguments(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Return those of `values` that the network depends on, with defaults for any missing."""
        return {each.name: values.get(each.name, each.default) for each in self.parameters}


def example_network(
    name: str, n: int = 150, m: int = 1, alpha: float = 1.5, seed: Seed = None, **others: Any
) -> nx.Graph:
    """Return one of the networks that the emergence panel offers.

    Parameters
    ----------
    name
        - "attachment": preferential attachment with exponent `alpha`, `m` edges per new node.
        - "erdos_renyi": every pair is linked with the same probability; the mean degree is 2m.
        - "blocks": a stochastic block model of up to eight communities, each a core of m + 1
          nodes and a periphery that links to it.
        - "star": one hub and n − 1 leaves.
        - "ring": each node is linked to the `m` nearest on either side.
        - "small_world": that ring, with each edge rewired with the probability `rewiring` (Watts
          and Strogatz, 1998).
        - "karate", "les_miserables", "florentine", "southern_women": the real graphs that come
          with NetworkX, whose documentation credits them. They take no parameters.
    n
        The number of nodes. The product n·m may be at most 5,000,000.
    m, alpha
        As above.
    seed
        An int, a NumPy Generator or None.
    **others
        The parameters that only one network has, as above.

    Examples
    --------
    >>> example_network("ring", n=10, m=2).number_of_edges()
    20
    """
    example = EXAMPLES[one_of("name", name, EXAMPLES)]
    arguments = example.arguments({"n": n, "m": m, "alpha": alpha, "seed": seed, **others})
    if unknown := others.keys() - arguments.keys():
        allowed = ", ".join(arguments) or "none"
        raise ValueError(f"{name!r} has no parameter {min(unknown)!r}: it has {allowed}")
    return to_networkx(example.build(**arguments))


def example_parameters() -> dict[str, Parameter]:
    """Return every parameter that any of the examples has, by name."""
    return {each.name: each for example in EXAMPLES.values() for each in example.parameters}


def _sizes(n: int, m: int) -> tuple[int, int]:
    n = whole_number("n", n, 2, MOST_EDGES)
    return n, whole_number("m", m, 1, min(n - 1, MOST_EDGES // n))


def _block_model(sizes: list[int], chances: Reals, seed: Seed) -> Network:
    """Link each pair of nodes with the chance for their blocks, drawing only the edges."""
    rng, starts, edges = generator(seed), np.cumsum([0, *sizes]), []
    for first, second in combinations_with_replacement(range(len(sizes)), 2):
        pairs = sizes[first] * sizes[second]
        chosen = rng.choice(pairs, rng.binomial(pairs, min(chances[first, second], 1)), False)
        ends = np.column_stack(np.divmod(chosen, sizes[second])) + starts[[first, second]]
        edges.append(ends[ends[:, 0] < ends[:, 1]])
    return Network.simple(sum(sizes), np.concatenate(edges))


def _erdos_renyi(n: int, m: int, seed: Seed) -> Network:
    n, m = _sizes(n, m)
    return _block_model([n], np.array([[2 * m / (n - 1)]]), seed)


def _blocks(n: int, m: int, seed: Seed) -> Network:
    """Communities alone seldom gain by grouping. A periphery does, as its nodes lead alike."""
    n, m = _sizes(n, m)
    count = min(math.ceil(math.sqrt(n / 6)), 8)
    members = (n + np.arange(count)) // count
    cores = np.minimum(m + 1, members // 2)
    same = np.eye(count)
    among_cores = 0.95 * same + (1 - same) * 4 / (count * np.outer(cores, cores))
    chances = np.block([[among_cores, 0.95 * same], [0.95 * same, 0.1 * same / members]])
    return _block_model([*cores.tolist(), *(members - cores).tolist()], chances, seed)


def _star(n: int) -> Network:
    n, _ = _sizes(n, 1)
    return Network.simple(n, np.arange(n)[:, None] * [0, 1])


def _ring(n: int, m: int) -> Network:
    n, m = _sizes(n, m)
    nodes, behind = np.divmod(np.arange(n * m), m)
    return Network.simple(n, np.column_stack([nodes, (nodes + behind + 1) % n]))


def _small_world(n: int, m: int, rewiring: float, seed: Seed) -> Network:
    n, m = _sizes(n, m)
    # NetworkX takes at most n neighbours, at which the ring is complete.
    graph = nx.watts_strogatz_graph(n, min(2 * m, n), REWIRING.checked(rewiring), generator(seed))
    return as_network(graph)


def _real(label: str, meaning: str, make: Callable[[], nx.Graph]) -> Example:
    return Example(label, meaning, (), lambda: as_network(make()))


EXAMPLES = {
    "attachment": Example(
        "Preferential attachment",
        "Each new node links to m old ones, favouring high degree by the power α.",
        (ALPHA, NODES, EDGES, SEED),
        attachment_network,
    ),
    "erdos_renyi": Example(
        "Erdős–Rényi",
        "Every pair is equally likely to be linked, with m edges per node on average.",
        (NODES, EDGES, SEED),
        _erdos_renyi,
    ),
    "blocks": Example(
        "Block model",
        "Communities, each a core of m + 1 nodes and a periphery that links to it.",
        (NODES, EDGES, SEED),
        _blocks,
    ),
    "star": Example("Star", "One hub, and every other node a leaf of it.", (NODES,), _star),
    "ring": Example(
        "Ring", "Each node links to the m nearest on either side.", (NODES, EDGES), _ring
    ),
    "small_world": Example(
        "Small world",
        "A ring in which each edge may be rewired to a random node (Watts and Strogatz, 1998).",
        (REWIRING, NODES, EDGES, SEED),
        _small_world,
    ),
    "karate": _real(
        "Karate club", "Ties among 34 members of a club (Zachary, 1977).", nx.karate_club_graph
    ),
    "les_miserables": _real(
        "Les Misérables",
        "Characters who appear together in the novel (Knuth, 1993).",
        nx.les_miserables_graph,
    ),
    "florentine": _real(
        "Florentine families",
        "Marriages among 15 Renaissance families (Breiger and Pattison, 1986).",
        nx.florentine_families_graph,
    ),
    "southern_women": _real(
        "Southern women",
        "Which of 18 women went to which of 14 events (Davis, Gardner and Gardner, 1941).",
        nx.davis_southern_women_graph,
    ),
}
