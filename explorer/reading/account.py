"""What a reader tells its caller: how a file was read, and what it could not decide."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.network.wording import counted
from explorer.reading.options import REPEATS


class Guess(NamedTuple):
    """A sentence on something that a file left unsaid, and any `option` that would change it."""

    text: str
    option: str | None = None
    #: The next likeliest value of that option.
    alternative: Any = None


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
    repeats : {"sum", "once", "mean", "max"}
        How repeated edges merge.
    repeats_merged : int
        The number of listed edges that merged into another.
    guessed : tuple of Guess
        Each thing that the file left unsaid, and each row that is not an edge.
    guesses : tuple of str
        The same, as sentences.
    """

    nodes: int
    edges: int
    directed: bool
    weight: str | None
    weight_choices: tuple[str, ...]
    repeats: str
    repeats_merged: int
    guessed: tuple[Guess, ...]

    @property
    def guesses(self) -> tuple[str, ...]:
        return tuple(guess.text for guess in self.guessed)

    def __str__(self) -> str:
        edges = counted(self.edges, "directed edge" if self.directed else "undirected edge")
        weight = "unweighted" if self.weight is None else f"weighted by {self.weight!r}"
        merged = f"{counted(self.repeats_merged, 'repeat')} {REPEATS[self.repeats]}"
        repeats = merged if self.repeats_merged else "no repeats"
        return f"Read {counted(self.nodes, 'node')} and {edges}, {weight}, with {repeats}."


class GuessWarning(UserWarning):
    """A file left something unsaid, and the reader chose."""


class NeedsChoice(ValueError):
    """A file can be read once the reader's `option` is set to one of `choices`.

    Attributes
    ----------
    problem : str
    option : str
    choices : tuple
        The likeliest comes first.
    previews : tuple of tuple of str
        For each choice, the first few edges as it would read them.
    otherwise : dict
        Other options, each with a value that would settle the question too.
    """

    def __init__(
        self,
        problem: str,
        option: str,
        choices: Iterable[Any],
        otherwise: Mapping[str, Any] | None = None,
    ) -> None:
        self.problem, self.option, self.choices = problem, option, tuple(choices)
        self.otherwise = dict(otherwise or {})
        self.previews: tuple[tuple[str, ...], ...] = ()
        super().__init__(problem, option, self.choices)

    def __str__(self) -> str:
        settings = [f"{self.option}={choice!r}" for choice in self.choices]
        lines = [f"{self.problem}. Choose {' or '.join(settings)}."]
        for setting, edges in zip(settings, self.previews, strict=False):
            if edges:
                lines.append(f"  {setting} reads {', '.join(edges)}")
        lines += [f"  Or pass {option}={value!r}." for option, value in self.otherwise.items()]
        return "\n".join(lines)
