"""The default search: the spectral sweep, improved by moving nodes and whole groups."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.emergence.flows import Flows, flows_of, lumped, renumbered
from explorer.emergence.ledger import information, open_ledger
from explorer.emergence.moves import move_nodes
from explorer.emergence.scoring import NEGLIGIBLE
from explorer.emergence.stopping import Stop, stopped
from explorer.emergence.sweep import spectral_sweep
from explorer.network.compiled import Indices
from explorer.network.core import Network
from explorer.network.stationary import SINK

_BREADTH = 64
_CLOSE_CALL = 0.3
_MOST_PASSES = 30
_SETTLED = 1e-5


class _Grouping(NamedTuple):
    information: float
    labels: Indices


def refined(network: Network, rng: np.random.Generator, stop: Stop, *, rounds: int = 0) -> Indices:
    search = _Search(flows_of(network), rng, stop)
    starts = [spectral_sweep(network, stop=stop).best.labels, np.arange(network.size, dtype="i4")]
    if starts[0].max() == network.size - 1:
        del starts[0]
    best = max((search.climb(start) for start in starts), key=lambda found: found.information)
    for _ in range(rounds):
        found = search.climb(search.shaken(best.labels, _))
        if found.information > best.information:
            best = found
    return best.labels


@dataclass(frozen=True)
class _Search:
    flows: Flows
    rng: np.random.Generator
    stop: Stop

    def shaken(self, labels, turn):
        ledger = open_ledger(self.flows, labels)
        nodes = np.flatnonzero(self.flows.classes != SINK).astype(np.int32)
        move_nodes(
            self.flows,
            ledger,
            nodes,
            np.zeros(len(labels)),
            _BREADTH,
            BONUS[turn % len(BONUS)],
            self.rng,
            self.stop,
        )
        return renumbered(ledger.labels)

    def climb(self, labels: Indices) -> _Grouping:
        """Move nodes, and then whole groups, in turn until neither gains."""
        best = self._settle(self.flows, labels)
        while not stopped(self.stop) and (groups := best.labels.max() + 1) < len(labels):
            merged = self._settle(lumped(self.flows, best.labels), np.arange(groups, dtype="i4"))
            if merged.information < best.information + NEGLIGIBLE:
                break
            best, before = self._settle(self.flows, merged.labels[best.labels]), best
            if best.information < before.information + _SETTLED:
                break
        return best

    def _settle(self, flows: Flows, labels: Indices) -> _Grouping:
        """Move the nodes of `flows` until a pass gains next to nothing."""
        ledger = open_ledger(flows, labels)
        best = _Grouping(information(ledger), labels)
        margins = np.where(flows.classes == SINK, np.inf, 0.0)
        for _ in range(_MOST_PASSES):
            nodes = np.flatnonzero(margins < _CLOSE_CALL).astype(np.int32)
            move_nodes(flows, ledger, nodes, margins, _BREADTH, 0.0, self.rng, self.stop)
            if (ledger.labels == best.labels).all():
                break
            labels = renumbered(ledger.labels)
            ledger = open_ledger(flows, labels)
            gain = information(ledger) - best.information
            if gain > NEGLIGIBLE:
                best = _Grouping(information(ledger), labels)
            if not gain > _SETTLED:
                break
        return best


BONUS = [0.3, 1.0, -0.3]
