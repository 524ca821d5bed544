"""The ways in which a measure declines to give a number. The message is the reason."""

from threading import Event


class NoValue(ValueError):
    """The measure is undefined for this graph, or was stopped."""


class PastLimit(NoValue):
    """The measure is defined, but the graph is past its stated limit."""


def check_stop(stop: Event | None) -> None:
    """Give up if the caller no longer wants the value."""
    if stop is not None and stop.is_set():
        raise NoValue("stopped before it was finished")
