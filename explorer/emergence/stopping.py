"""Ending a search early."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread
from typing import TypeVar

from explorer.network.core import Network
from explorer.network.stationary import occupancy

Stop = Event | None
Result = TypeVar("Result")

# Up to this many entries, the stationary solve is over before a stop could be noticed.
_QUICK_ENTRIES = 5_000


def stopped(stop: Stop) -> bool:
    """Whether the caller has asked for the work to end."""
    return stop is not None and stop.is_set()


def occupancy_found(network: Network, stop: Stop) -> bool:
    """Work out the network's occupancy, which can be slow if it is directed, unless stopped."""
    if network.directed and len(network.indices) > _QUICK_ENTRIES:
        return unless_stopped(lambda: occupancy(network), stop) is not None
    return True


def unless_stopped(call: Callable[[], Result], stop: Stop) -> Result | None:
    """Wait for a library call that cannot be interrupted, but give way to `stop` or Ctrl-C.

    An abandoned call runs to its end in the background, and its result is dropped.
    """
    if stopped(stop):
        return None
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(call())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    while not wait([outcome], timeout=0.05).done:
        if stopped(stop):
            return None
    return outcome.result()
