"""The options of `read_network`, as one value."""

from dataclasses import dataclass
from types import EllipsisType

from explorer.network.arguments import one_of, real_number

#: Each way to merge the weights of a repeated edge, and the words that report it.
REPEATS = {
    "sum": "added up",
    "once": "counted once",
    "mean": "averaged",
    "max": "merged into the heaviest",
}
#: Each thing that a table may hold, and its name in a menu.
LAYOUTS = {
    "edges": "Edge list",
    "matrix": "Adjacency matrix",
    "two-mode": "Two-mode table",
    "adjacency": "Adjacency list",
    "sif": "Cytoscape SIF",
}


@dataclass(frozen=True)
class Options:
    """What the user has said about a file. None, or ``...`` for `weight`, leaves it to the file."""

    directed: bool | None = None
    weight: str | EllipsisType | None = ...
    repeats: str | None = None
    reverse: bool = False
    absolute: bool = False
    missing_weight: float | None = None
    layout: str | None = None
    header: bool | None = None
    ends: tuple[str, str] | None = None
    separator: str | None = None
    decimal: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def __post_init__(self) -> None:
        for option, choices in (("repeats", REPEATS), ("layout", LAYOUTS), ("decimal", (".", ","))):
            if (value := getattr(self, option)) is not None:
                one_of(option, value, choices)
        for option in ("directed", "header", "reverse", "absolute"):
            if (value := getattr(self, option)) not in (True, False, None):
                raise ValueError(f"{option} must be True, False or None, not {value!r}")
        if self.missing_weight is not None:
            real_number("missing_weight", self.missing_weight, 0)
        if (mark := self.separator) is not None and (len(mark) != 1 or mark in '"\r\n'):
            raise ValueError(f"separator must be one character, such as ',', not {mark!r}")
