"""Whether random walkers behave alike on a network and on its macroscale."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from explorer.emergence.macroscale import UNGROUPED, Macroscale
from explorer.network.arguments import whole_number
from explorer.network.compiled import Reals
from explorer.network.core import Network

MOST_STEPS = 100_000
_MOST_VALUES = 100_000_000


def consistency(scale: Macroscale, steps: int = 30) -> Reals:
    """Return, for steps 0 to `steps`, how far walkers on the two scales have diverged, in bits.

    Walkers start evenly on the ungrouped nodes (on all micro nodes, if there are none) and rest at
    sinks. With P their distribution on the micro network, summed by group, and Q that on the macro
    network, the divergence is Σ P log₂(P/Q).

    It is 0 throughout for a perfectly consistent macroscale. It is ∞ where micro walkers are in a
    place that no macro walker can be, which takes a group that mixes a sink with other nodes.

    Examples
    --------
    >>> import networkx as nx
    >>> from explorer.emergence.macroscale import macroscale
    >>> consistency(macroscale(nx.path_graph(5), [{1, 2}]), steps=2).round(3)
    array([0.   , 0.   , 0.014])
    """
    from scipy.special import rel_entr

    steps = whole_number("steps", steps, 0, MOST_STEPS)
    divergences = [
        rel_entr(np.bincount(scale.labels, micro), macro).sum()
        for micro, macro in _both_scales(scale, steps)
    ]
    return np.maximum(divergences, 0.0) / np.log(2)


def walkers(scale: Macroscale, steps: int = 30) -> tuple[Reals, Reals]:
    """Return the distributions that `consistency` compares: micro and macro, a row per step."""
    steps = whole_number("steps", steps, 0, min(MOST_STEPS, _MOST_VALUES // scale.micro.size))
    micro, macro = zip(*_both_scales(scale, steps), strict=True)
    return np.array(micro), np.array(macro)


def _both_scales(scale: Macroscale, steps: int) -> Iterator[tuple[Reals, Reals]]:
    alone = scale.node_tags == UNGROUPED
    start = alone / alone.sum() if alone.any() else np.full(len(alone), 1 / len(alone))
    return zip(
        _spread(scale.micro.walk, start, steps),
        _spread(scale.macro.walk, np.bincount(scale.labels, start).astype(np.float64), steps),
        strict=True,
    )


def _spread(walk: Network, shares: Reals, steps: int) -> Iterator[Reals]:
    step, resting = walk.matrix.T, walk.degrees == 0
    yield shares
    for _ in range(steps):
        shares = step @ shares + shares * resting
        yield shares
