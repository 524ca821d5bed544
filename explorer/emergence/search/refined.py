"""The default search: moving nodes and whole groups, with a bonus for grouping that fades."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from threading import Event
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from explorer.emergence.search.candidates import FEW_NODES
from explorer.emergence.search.flows import Report, blocks_of, flows_of
from explorer.emergence.search.moves import GROUPS, NODES, PASS, PIECES, Grouping, Mover
from explorer.emergence.spectral.scoring import NEGLIGIBLE
from explorer.emergence.spectral.sweep import better_cut, rough_cut
from explorer.execution.stopping import Stop, Stopped, in_background, raise_if_stopped, stopped
from explorer.network.compiled import Indices
from explorer.network.core import Network
from explorer.network.parameters import Parameter

First = TypeVar("First")
Second = TypeVar("Second")

ROUNDS = Parameter(
    "rounds",
    "Rounds",
    "how often the result is shaken and improved again; 0 leaves that to the network's size",
    0,
    least=0,
    most=1_000_000,
)


class _Annealing(NamedTuple):
    """Passes of moves in which a bonus for being in a group, and noise, fall to 0 in steps.

    The bonus finds large groups that gain although each step towards them loses.
    """

    bonus: float
    noise: float
    steps: int
    start: Literal["best", "single nodes", "sweep"] = "best"


_START = _Annealing(0.3, 0.15, 7, "single nodes"), _Annealing(0.12, 0.1, 2, "sweep")
_ROUNDS = (
    (_Annealing(0.1, 0.35, 3), _Annealing(0.5, 0.3, 4)),
    (_Annealing(0.3, 0.5, 3, "single nodes"), _Annealing(0.8, 0.3, 3, "single nodes")),
    (_Annealing(-0.05, 0.1, 3), _Annealing(0.05, 0.15, 3)),
    (_Annealing(-0.15, 0.1, 2), _Annealing(0.6, 0.3, 3)),
    (_Annealing(0.0, 0.4, 9), _Annealing(0.1, 0.5, 9, "single nodes")),
)
_CROSSING = np.array([(PIECES, 0, 0, 0)] * 2 + [(NODES, 0, 0, 0.1), (GROUPS, 0, 0, 0)], PASS)
_FINISH = np.array([(NODES, 0, 0, np.inf), (GROUPS, 0, 0, 0), (NODES, 0, 0, 0.05)], PASS)
# Settling is repeated while it adds this share to the gain.
_SETTLING = np.array([(NODES, 0, 0, 0.03)] * 2 + [(GROUPS, 0, 0, 0)], PASS)
_WORTHWHILE = 0.002
_MOST_SETTLINGS = 4

# The default rounds end once this many more annealings have come back to the best grouping than
# have ended elsewhere.
_CONFIRMATIONS = 8
# With fewer entries, a search is over in hundredths of a second on one core.
_PARALLEL_ENTRIES = 6_000
_RUNNING: set[_Search] = set()


def refined(
    network: Network, rng: np.random.Generator, stop: Stop, report: Report, *, rounds: int
) -> Indices:
    """Anneal from single nodes and from the sweep, and twice more in each round, and combine.

    If the spectral sweep's best is better still, it is improved and combined in the same way.
    """
    search = _Search(network, rng, stop, report, rounds or _usual_rounds(network))
    _RUNNING.add(search)
    try:
        with suppress(Stopped):
            search.anneal(_START)
            for pair in islice(cycle(_ROUNDS), search.rounds):
                if not rounds and search.confirmations >= _CONFIRMATIONS:
                    break
                search.anneal(pair)
            search.finish()
    finally:
        search.ended.set()
        _RUNNING.remove(search)
    return search.best.labels


def _usual_rounds(network: Network) -> int:
    """A small graph is to reach its optimum, and a huge one is to finish."""
    if network.size <= FEW_NODES:
        return 20
    return 2 if len(network.indices) <= 1_000 else int(len(network.indices) <= 500_000)


@cache
def _passes(annealing: _Annealing) -> Any:
    bonus, noise, steps, _ = annealing
    passes = []
    for step, level in enumerate(np.linspace(1, 0, steps + 1)):
        wear = 0.03 + abs(bonus) / steps + 0.3 * level * noise if step else np.inf
        passes.append((NODES, level * bonus, level * noise, wear))
        if step % 2:
            passes.append((GROUPS, level * bonus / 2, 0, 0))
    return np.array([*passes, (NODES, 0, 0, 0.05), (GROUPS, 0, 0, 0)], PASS)


class _Search:
    """The best grouping so far, and two movers.

    Each mover has its own random numbers and its own part of the work, so the result is the same
    whether they run side by side or in turn.
    """

    def __init__(
        self, network: Network, rng: np.random.Generator, stop: Stop, report: Report, rounds: int
    ) -> None:
        self.network, self.stop, self.report, self.rounds = network, stop, report, rounds
        flows, blocks = flows_of(network), blocks_of(network)
        self.first, self.second = Mover(flows, blocks, rng), Mover(flows, blocks, rng)
        self.best = self.single_nodes = self.first.grouping()
        self.confirmations, self.stages_done, self.ended = 0, 0, Event()

    def anneal(self, pair: tuple[_Annealing, _Annealing]) -> None:
        """Make two annealings, and combine each result with the best."""
        results = self._both(
            lambda: self._annealed(self.first, pair[0]),
            lambda: self._annealed(self.second, pair[1]),
        )
        self.stages_done += 1
        for found in results:
            self._combine(found)
        raise_if_stopped(self.stop)

    def finish(self) -> None:
        """Try every move again while that pays, and make sure that the sweep has nothing better."""
        for passes in _FINISH, *[_SETTLING] * _MOST_SETTLINGS:
            before = self.best.information
            self._keep(self._run(self.first, self.best.labels, passes))
            gain = self.best.information - self.single_nodes.information
            if self.best.information - before <= _WORTHWHILE * gain:
                break
        cut = better_cut(self.network, self.best.information, self.stop)
        if cut is not None:
            self._combine(self._run(self.first, cut, _FINISH))

    def _annealed(self, mover: Mover, annealing: _Annealing) -> Grouping:
        if annealing.start == "sweep":
            labels = rough_cut(self.network, self.stop)
        else:
            labels = (self.best if annealing.start == "best" else self.single_nodes).labels
        return self._run(mover, labels, _passes(annealing))

    def _combine(self, found: Grouping) -> None:
        """From the better of the two, let the pieces on which they agree move whole."""
        if abs(found.information - self.best.information) < NEGLIGIBLE:
            self.confirmations += 1
            return
        other, self.confirmations = self.best, self.confirmations - 1
        keys = other.labels.astype(np.int64) * self.network.size + found.labels
        self._keep(found)
        if other is not self.single_nodes and not stopped(self.stop):
            pieces = np.unique(keys, return_inverse=True)[1].astype(np.int32)
            self._keep(self._run(self.first, self.best.labels, _CROSSING, pieces))

    def _keep(self, found: Grouping) -> None:
        if found.information > self.best.information + NEGLIGIBLE:
            self.best, self.confirmations = found, 0

    def _run(
        self,
        mover: Mover,
        labels: Indices,
        passes: Any,
        pieces: Indices | None = None,
    ) -> Grouping:
        for done in mover.run(labels, passes, labels if pieces is None else pieces):
            if self.ended.is_set() or stopped(self.stop):
                break
            if mover is self.first and pieces is None:
                share = (self.stages_done + done) / (self.rounds + 2.2)
                self.report(share, self.best.labels)
        return mover.grouping()

    def _both(
        self, first: Callable[[], First], second: Callable[[], Second]
    ) -> tuple[First, Second]:
        """Make two calls: side by side, unless they are quick or other searches need the cores."""
        if len(self.network.indices) < _PARALLEL_ENTRIES or len(_RUNNING) > 1:
            return first(), second()
        wait = in_background(second)
        return first(), wait(None)
