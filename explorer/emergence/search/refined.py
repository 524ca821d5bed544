"""The default search: the spectral sweep, improved by moving nodes and whole groups."""

from __future__ import annotations

from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from explorer.emergence.search.candidates import new_sampler
from explorer.emergence.search.flows import Flows, flows_of
from explorer.emergence.search.incremental_ei import (
    END,
    information,
    new_partition,
    rebuild,
    settle,
)
from explorer.emergence.search.moves import move_nodes
from explorer.emergence.spectral.scoring import NEGLIGIBLE
from explorer.emergence.spectral.sweep import spectral_sweep
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Indices
from explorer.network.core import Network
from explorer.network.parameters import Parameter
from explorer.network.stationary import SINK

ROUNDS = Parameter(
    "rounds", "Rounds", "how often the result is shaken and improved again", 0, 0, 1_000_000
)

# Large groups often gain where each step towards them loses. A shake is a pass of moves in which
# joining a group earns one of these bonuses, in nats of overlap.
_BONUSES = (0.5, 0.25, 0.8)
_PATIENCE = 2
_TOLERANCE = 0.03


class _Grouping(NamedTuple):
    information: float
    labels: Indices


def refined(network: Network, rng: np.random.Generator, stop: Stop, *, rounds: int) -> Indices:
    """Climb from the sweep's best and from single nodes, then shake the result and climb again.

    `rounds` is the number of shakes. By default there are up to 12, depending on the graph's size,
    and they end once two in a row have failed.
    """
    search = _Search(flows_of(network), rng, stop)
    edges = len(search.flows.targets)
    if not rounds:
        rounds, patience = min(max(edges // 300, 2), 12, 200_000 // edges), _PATIENCE
    else:
        patience = rounds = rounds

    best = search.climb(search.load(spectral_sweep(network, stop=stop).best.labels))
    best = search.challenge(best, search.load(search.nodes))
    failures = 0
    for bonus in islice(cycle(_BONUSES), rounds):
        if failures == patience or stopped(stop):
            break
        search.load(best.labels)
        before, best = best, search.challenge(best, search.move(search.movers, bonus))
        failures = failures + 1 if search.stalled(before, best) else 0
    search.samples, search.most, search.close_call = 200, 30, np.inf
    return search.settle(search.load(best.labels), search.movers, 10).labels


class _Search:
    samples, most, close_call = 40, 12, 0.15

    def __init__(self, flows: Flows, rng: np.random.Generator, stop: Stop) -> None:
        self.flows, self.stop = flows, stop
        self.nodes = np.arange(len(flows.classes), dtype=np.int32)
        self.movers = self.nodes[flows.classes != SINK]
        self.partition = new_partition(flows, self.nodes, _TOLERANCE)
        self.sampler = new_sampler(flows.classes, rng)
        self.margins, self.rivals = np.zeros(len(self.nodes)), self.nodes.copy()

    def stalled(self, before: _Grouping, after: _Grouping) -> bool:
        """Whether a gain is too small to pay for more passes over a graph of this size."""
        worthwhile = min(max(1e-5, 1.5e-8 * len(self.flows.targets)), 5e-3)
        return not after.information > before.information + worthwhile

    def load(self, labels: Indices) -> _Grouping:
        self.partition.labels[:] = labels
        rebuild(self.flows, self.partition)
        return _Grouping(information(self.partition), labels)

    def move(self, nodes: Indices, bonus: float = 0.0, heat: float = 0.0) -> _Grouping:
        nodes, done = nodes.copy(), 0
        while done < len(nodes) and not stopped(self.stop):
            done += move_nodes(
                *(self.flows, self.partition, self.sampler, nodes[done:], self.margins),
                *(self.rivals, self.samples, self.most, bonus, heat),
            )
        settle(self.partition)
        return _Grouping(information(self.partition), self.partition.labels.copy())

    def challenge(self, best: _Grouping, start: _Grouping) -> _Grouping:
        """Climb from `start`. Then let the pieces on which that and `best` agree move whole."""
        if stopped(self.stop):
            return best
        found = self.climb(start)
        if abs(found.information - best.information) < NEGLIGIBLE:
            return _better(best, found)
        keys = best.labels.astype(np.int64) * len(self.nodes) + found.labels
        return self._move_pieces(self.load(_better(best, found).labels), keys)

    def climb(self, best: _Grouping) -> _Grouping:
        """Move nodes, and then whole groups, in turn until that stops gaining."""
        best = self.settle(best, self.movers)
        while not stopped(self.stop):
            before, best = best, self._move_pieces(best, self.partition.labels.copy())
            if self.stalled(before, best):
                break
        return best

    def settle(self, best: _Grouping, nodes: Indices, passes: int = 2) -> _Grouping:
        """Move nodes for some passes, or until one gains nothing."""
        for _ in range(passes):
            before, best = best, _better(best, self.move(nodes))
            if self.stalled(before, best):
                break
            nodes = nodes[self.margins[nodes] < self.close_call]
        return best

    def _move_pieces(self, best: _Grouping, pieces: Indices) -> _Grouping:
        """Move pieces of groups as if they were nodes and, if that gains, the nodes themselves."""
        order = self.movers[np.argsort(pieces[self.movers], kind="stable")]
        linked = pieces[order[1:]] == pieces[order[:-1]]
        self.partition.next_node[order[:-1][linked]] = order[1:][linked]
        moved = self.settle(best, order[np.append(True, ~linked)])
        self.partition.next_node[:] = END
        return best if moved is best else self.settle(moved, self.movers)


def _better(held: _Grouping, found: _Grouping) -> _Grouping:
    return found if found.information > held.information + NEGLIGIBLE else held
