"""Whether random walkers behave alike on a network and on its macroscale."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from typing import Any

import numpy as np
from scipy import sparse

from explorer.emergence.macroscale import UNGROUPED, Macroscale
from explorer.emergence.partition import node_numbers
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.arguments import Seed, generator, real_number, whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import occupancy

# None, "worst", a node, a collection of nodes, or weights as a dict, Series or array of floats.
Start = Any

MOST_STEPS = 100_000
_MOST_VALUES = 100_000_000
SHUFFLES = 5
# `worst_start` follows as many starts as this many multiplications allow, and at least the fewest.
_WORK, _FEWEST_STARTS = 300_000_000, 8
_STARTS_AT_ONCE = 64


def consistency(scale: Macroscale, steps: int = 30, start: Start = None) -> Reals:
    """Return, for steps 0 to `steps`, how far walkers on the two scales have diverged, in bits.

    With P the walkers' distribution on the micro network, summed by group, and Q that on the macro
    network, the divergence is Σ P log₂(P/Q). Walkers rest at sinks.

    It is 0 throughout for a perfectly consistent macroscale. It is ∞ where micro walkers are in a
    place that no macro walker can be, as when a group mixes a sink with other nodes.

    Parameters
    ----------
    scale : Macroscale
    steps : int
    start : optional
        Where the walkers start: on a node, evenly on a collection of nodes, by a dict, Series or
        array of weights, or on the node that diverges most, with "worst". By default they start
        evenly on the ungrouped nodes, or on all nodes if every one is grouped. A start that is
        already stationary shows no divergence, however bad the groups.

    Examples
    --------
    >>> import networkx as nx
    >>> from explorer.emergence.macroscale import macroscale
    >>> arcs = macroscale(nx.cycle_graph(4, nx.DiGraph), [{0, 1}, {2, 3}])
    >>> consistency(arcs, 2), consistency(arcs, 2, start=0)
    (array([0., 0., 0.]), array([0., 1., 1.]))
    """
    _require_macroscale(scale)
    steps = whole_number("steps", steps, 0, MOST_STEPS)
    return _divergences(scale, steps, _distribution(scale, steps, start))


def walkers(scale: Macroscale, steps: int = 30, start: Start = None) -> tuple[Reals, Reals]:
    """Return the distributions that `consistency` compares: micro and macro, a row per step."""
    _require_macroscale(scale)
    steps = whole_number("steps", steps, 0, min(MOST_STEPS, _MOST_VALUES // scale.micro.size))
    micro, macro = zip(*_both_scales(scale, steps, _distribution(scale, steps, start)), strict=True)
    return np.array(micro), np.array(macro)


def worst_start(scale: Macroscale, steps: int = 30, stop: Stop = None) -> Hashable:
    """Return the node from which walkers diverge most, summed over the steps.

    On a network too large to follow every start, those whose first step diverges most are followed.
    """
    micro = scale.micro
    work = (steps + 1) * (2 * len(micro.indices) + 20 * micro.size)
    suspects = np.argsort(-_first_step_divergences(scale), kind="stable")
    suspects = suspects[: max(_WORK // work, _FEWEST_STARTS)]
    totals: list[float] = []
    for first in range(0, len(suspects), _STARTS_AT_ONCE):
        raise_if_stopped(stop)
        starts = np.arange(micro.size)[:, None] == suspects[first : first + _STARTS_AT_ONCE]
        totals += _divergences(scale, steps, starts.astype(np.float64)).sum(axis=0).tolist()
    return micro.names[suspects[np.argmax(np.round(totals, 9))]]


def shuffled_consistency(
    scale: Macroscale, steps: int = 30, start: Start = None, seed: Seed = None, stop: Stop = None
) -> Reals:
    """Return the median `consistency` of a few random groupings with the same sizes.

    As in a search, sinks and closed classes are not mixed with other nodes, and macro-nodes are of
    the stationary kind. With "worst", each grouping has its own worst start.
    """
    rng, classes = generator(seed), occupancy(scale.micro).classes
    curves = []
    for _ in range(SHUFFLES):
        raise_if_stopped(stop)
        labels = np.empty_like(scale.labels)
        order = np.lexsort((rng.random(len(labels)), classes))
        labels[np.argsort(classes, kind="stable")] = scale.labels[order]
        curves.append(consistency(Macroscale.from_labels(scale.micro, labels, ""), steps, start))
    return np.median(curves, axis=0)


def _require_macroscale(scale: object) -> None:
    if not isinstance(scale, Macroscale):
        raise TypeError(
            f"scale must be a Macroscale, as coarse_grain returns, not {type(scale).__name__}"
        )


def _distribution(scale: Macroscale, steps: int, start: Start) -> Reals:
    micro, weights = scale.micro, np.zeros(scale.micro.size)
    if isinstance(start, np.ndarray) and start.dtype.kind in "fb" and start.shape == weights.shape:
        start = dict(zip(micro.names, start.astype(np.float64).tolist(), strict=True))
    if start is None:
        alone = scale.node_tags == UNGROUPED
        weights[alone | ~alone.any()] = 1
    elif hasattr(start, "items"):
        given = {node: real_number("a start's weight", value, 0) for node, value in start.items()}
        weights[node_numbers(micro, given)] = list(given.values())
    elif isinstance(start, Hashable) and start in micro.names:
        weights[micro.names.index(start)] = 1
    elif isinstance(start, str) and start == "worst":
        weights[micro.names.index(worst_start(scale, steps))] = 1
    else:
        several = isinstance(start, Iterable) and not isinstance(start, str)
        nodes = node_numbers(micro, start if several else [start])
        weights[nodes] = 1
        if weights.sum() < len(nodes):
            raise ValueError(
                f"start repeats node {micro.names[int(np.bincount(nodes).argmax())]!r}: "
                "give weights as a dict, or as an array of floats"
            )
    if not weights.any():
        raise ValueError(f"start must put walkers on at least one node, not {start!r:.60}")
    weights /= weights.max()  # Their sum could overflow.
    return weights / weights.sum()


def _divergences(scale: Macroscale, steps: int, start: Reals) -> Reals:
    """Return a divergence for each step, or a row of them if `start` has a column per start."""
    from scipy.special import rel_entr

    of_nodes, of_states = _summing(scale.labels), _summing(scale.states)
    divergences = [
        rel_entr(of_nodes @ micro, of_states @ macro).sum(axis=0)
        for micro, macro in _both_scales(scale, steps, start)
    ]
    return np.maximum(divergences, 0.0) / np.log(2)


def _first_step_divergences(scale: Macroscale) -> Reals:
    from scipy.special import rel_entr

    micro = (_resting_walk(scale.micro) @ _summing(scale.labels).T).tocoo()
    macro = _resting_walk(scale.macro) @ _summing(scale.states).T
    terms = rel_entr(micro.data, macro[scale.labels[micro.row], micro.col])
    return np.bincount(micro.row, terms).astype(np.float64)


def _both_scales(scale: Macroscale, steps: int, start: Reals) -> Iterator[tuple[Reals, Reals]]:
    micro_step, macro_step = _resting_walk(scale.micro).T, _resting_walk(scale.macro).T
    micro, macro = start, _summing(scale.labels, scale.macro.size) @ start
    yield micro, macro
    for _ in range(steps):
        micro, macro = micro_step @ micro, macro_step @ macro
        yield micro, macro


def _resting_walk(network: Network) -> sparse.csr_array:
    """Return W with a self-loop at each sink."""
    walk = network.walk
    return walk.matrix + sparse.diags_array((walk.degrees == 0).astype(np.float64))


def _summing(labels: Indices, rows: int | None = None) -> sparse.csr_array:
    """Return the matrix that sums a vector's entries by their labels."""
    entries = np.ones(len(labels)), (labels, np.arange(len(labels)))
    return sparse.csr_array(entries, (rows or labels.max() + 1, len(labels)))
