"""Ending work early. Work that has a best result so far returns it; other work raises `Stopped`."""

import time
from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Event, Thread, local
from typing import TypeVar

Stop = Event | None
Result = TypeVar("Result")

POLL_SECONDS = 0.05

_delegated = local()


class Stopped(Exception):
    """The caller asked for the work to end, and it has no result."""


def stopped(stop: Stop) -> bool:
    """Whether the caller has asked for the work to end."""
    return stop is not None and stop.is_set()


def raise_if_stopped(stop: Stop) -> None:
    """Raise `Stopped` if the caller has asked for the work to end."""
    if stopped(stop):
        raise Stopped


def interruptible(call: Callable[[], Result], stop: Stop = None) -> Result:
    """Wait for a call that cannot be interrupted, but give way to `stop` or Ctrl-C.

    The call must release the GIL. If it is abandoned, it runs to its end in the background.
    """
    raise_if_stopped(stop)
    return in_background(call)(stop)


def in_background(call: Callable[[], Result]) -> Callable[[Stop], Result]:
    """Start a call on another thread, and return the function that waits for its result."""
    outcome: Future[tuple[Result, float]] = Future()

    def run() -> None:
        try:
            outcome.set_result((call(), processor_time()))
        except Exception as error:
            outcome.set_exception(error)

    def result(stop: Stop) -> Result:
        while not wait([outcome], timeout=POLL_SECONDS).done:
            raise_if_stopped(stop)
        value, seconds = outcome.result()
        _delegated.seconds = getattr(_delegated, "seconds", 0.0) + seconds
        return value

    Thread(target=run, daemon=True).start()
    return result


def processor_time() -> float:
    """Return the seconds that this thread has computed for, with the calls that it waited for."""
    return time.thread_time() + getattr(_delegated, "seconds", 0.0)
