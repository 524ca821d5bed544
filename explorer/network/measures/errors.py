"""The ways in which a measure declines to give a number. The message is the reason."""


class NoValue(ValueError):
    """The measure is undefined for this graph."""


class PastLimit(NoValue):
    """The measure is defined, but the graph is past its stated limit."""
