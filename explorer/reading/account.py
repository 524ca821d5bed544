"""What a reader tells its caller: how a file was read, and what it could not decide."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from explorer.network.wording import counted

# Each way to merge the weights of a repeated edge, and the words that report it.
REPEATS = {
    "sum": "added up",
    "once": "counted once",
    "mean": "averaged",
    "max": "merged into the heaviest",
}


@dataclass(frozen=True)
class Account:
    """How a file became a graph. Its ``str`` is one sentence.

    Attributes
    ----------
    nodes, edges : int
        The size of the graph.
    directed : bool
    weight : str or None
        The column or attribute that gave the weights.
    weight_choices : tuple of str
        The columns that could give them.
    repeats : str
        How repeated edges merge: one of `REPEATS`.
    repeats_merged : int
        The number of listed edges that merged into another.
    guesses : tuple of str
        A sentence for each thing that the file left unsaid, and each row that is not an edge.
    """

    nodes: int
    edges: int
    directed: bool
    weight: str | None
    weight_choices: tuple[str, ...]
    repeats: str
    repeats_merged: int
    guesses: tuple[str, ...]

    def __str__(self) -> str:
        edges = counted(self.edges, "directed edge" if self.directed else "undirected edge")
        weight = "unweighted" if self.weight is None else f"weighted by {self.weight!r}"
        merged = f"{counted(self.repeats_merged, 'repeat')} {REPEATS[self.repeats]}"
        repeats = merged if self.repeats_merged else "no repeats"
        return f"Read {counted(self.nodes, 'node')} and {edges}, {weight}, with {repeats}."


class GuessWarning(UserWarning):
    """A file left something unsaid, and the reader chose."""


class NeedsChoice(ValueError):
    """A file can be read once the reader's `option` is set to one of `choices`."""

    def __init__(self, problem: str, option: str, choices: Iterable[Any]) -> None:
        self.problem, self.option, self.choices = problem, option, tuple(choices)
        super().__init__(problem, option, self.choices)

    def __str__(self) -> str:
        settings = " or ".join(f"{self.option}={choice!r}" for choice in self.choices)
        return f"{self.problem}. Choose {settings}."
