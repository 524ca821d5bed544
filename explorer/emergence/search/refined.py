"""The default search: the spectral sweep, improved by moving nodes and whole groups."""

from __future__ import annotations

from dataclasses import dataclass, replace
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from explorer.emergence.search.flows import Flows, flows_of, lumped, renumbered
from explorer.emergence.search.incremental_ei import Ledger, information, open_ledger
from explorer.emergence.search.moves import move_nodes
from explorer.emergence.spectral.scoring import NEGLIGIBLE
from explorer.emergence.spectral.sweep import spectral_sweep
from explorer.emergence.stopping import Stop, stopped
from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import SINK

# Large groups often gain where each step towards them loses. A shake is a pass of moves in which
# joining a group earns one of these bonuses, in nats of overlap.
_BONUSES = (0.5, 0.25, 0.8)
_PATIENCE = 2


class _Grouping(NamedTuple):
    information: float
    labels: Indices


def refined(
    network: Network, rng: np.random.Generator, stop: Stop, *, rounds: int | None = None
) -> Indices:
    """Climb from the sweep's best and from single nodes, then shake the result and climb again.

    `rounds` is the number of shakes. By default there are up to 12, depending on the graph's size,
    and they end once two in a row have failed.
    """
    search = _Search(flows_of(network), rng, stop)
    edges = len(search.flows.targets)
    if rounds is None:
        rounds, patience = _affordable_rounds(edges), _PATIENCE
    else:
        patience = rounds = whole_number("rounds", rounds, 0, 1_000_000)

    best = search.climb(spectral_sweep(network, stop=stop).best.labels)
    best = search.challenge(best, np.arange(network.size, dtype=np.int32))
    failures = 0
    for bonus in islice(cycle(_BONUSES), rounds):
        if failures == patience or stopped(stop):
            break
        before, best = best, search.challenge(best, search.shake(best.labels, bonus))
        failures = failures + 1 if search.stalled(before, best) else 0
    thorough = replace(search, breadth=max(search.breadth, 2_000_000 // edges), close_call=np.inf)
    return thorough.settle(search.flows, best.labels, passes=10).labels


@dataclass(frozen=True)
class _Search:
    flows: Flows
    rng: np.random.Generator
    stop: Stop
    breadth: int = 20
    # After a first pass, only nodes whose second choice was this close are tried again.
    close_call: float = 0.15

    def stalled(self, before: _Grouping, after: _Grouping) -> bool:
        """Whether a gain is too small to pay for more passes over a graph of this size."""
        worthwhile = min(max(1e-5, 1.5e-8 * len(self.flows.targets)), 5e-3)
        return not after.information > before.information + worthwhile

    def shake(self, labels: Indices, bonus: float) -> Indices:
        """Move every node once, with a bonus for being in a group."""
        ledger, margins = open_ledger(self.flows, labels), _margins(self.flows)
        self._move(self.flows, ledger, margins, bonus)
        return renumbered(ledger.labels)

    def challenge(self, best: _Grouping, start: Indices) -> _Grouping:
        """Climb from `start`. Then let the pieces on which that and `best` agree move whole."""
        if stopped(self.stop):
            return best
        found = self.climb(start)
        if abs(found.information - best.information) < NEGLIGIBLE:
            return _better(best, found)
        keys = best.labels.astype(np.int64) * len(start) + found.labels
        _, members, pieces = np.unique(keys, return_index=True, return_inverse=True)
        best = _better(best, found)
        return self._move_pieces(best, pieces.astype(np.int32), best.labels[members])

    def climb(self, labels: Indices) -> _Grouping:
        """Move nodes, and then whole groups, in turn until that stops gaining."""
        best = self.settle(self.flows, labels)
        while (groups := best.labels.max() + 1) < len(labels) and not stopped(self.stop):
            before, best = best, self._move_pieces(best, best.labels, np.arange(groups, dtype="i4"))
            if self.stalled(before, best):
                break
        return best

    def settle(self, flows: Flows, labels: Indices, passes: int = 2) -> _Grouping:
        """Move the nodes of `flows` for some passes, or until one gains nothing."""
        ledger, margins = open_ledger(flows, labels), _margins(flows)
        best = _Grouping(information(ledger), labels)
        for _ in range(passes):
            self._move(flows, ledger, margins, 0.0)
            if (ledger.labels == best.labels).all():
                break
            labels = renumbered(ledger.labels)
            ledger = open_ledger(flows, labels)
            before, best = best, _better(best, _Grouping(information(ledger), labels))
            if self.stalled(before, best):
                break
        return best

    def _move(self, flows: Flows, ledger: Ledger, margins: Reals, bonus: float) -> None:
        move_nodes(
            flows, ledger, margins, self.close_call, self.breadth, bonus, self.rng, self.stop
        )

    def _move_pieces(self, best: _Grouping, pieces: Indices, homes: Indices) -> _Grouping:
        """Move pieces of groups as if they were nodes and, if that gains, the nodes themselves."""
        moved = self.settle(lumped(self.flows, pieces), homes)
        if _better(best, moved) is best:
            return best
        return self.settle(self.flows, moved.labels[pieces])


def _affordable_rounds(edges: int) -> int:
    """A small graph is to feel instant, and a large one is to finish: those between get most."""
    return min(max(edges // 300, 2), 12, 200_000 // edges)


def _margins(flows: Flows) -> Reals:
    """Return margins with which every node but the sinks is tried."""
    return np.where(flows.classes == SINK, np.inf, 0.0)


def _better(held: _Grouping, found: _Grouping) -> _Grouping:
    return found if found.information > held.information + NEGLIGIBLE else held
