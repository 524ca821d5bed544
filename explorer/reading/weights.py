"""Finding the column that holds the weights, and reading it."""

from collections.abc import Mapping

import numpy as np

from explorer.network.headers import is_id_or_time, is_surely_weight, named_weights, weight_rank
from explorer.network.wording import quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.cells import (
    is_blank,
    is_number,
    is_placeholder,
    read_numbers,
    share_of_numbers,
)
from explorer.reading.edges import EdgeList
from explorer.reading.options import Options


def weight_choices(columns: Mapping[str, np.ndarray]) -> tuple[str, ...]:
    """Return the columns that a user might want as weights: those with numbers in them."""
    return tuple(name for name, cells in columns.items() if any(map(is_number, _sample(cells))))


def _sample(cells: np.ndarray) -> np.ndarray:
    return cells[:: len(cells) // 1000 + 1]


def named_weight(columns: Mapping[str, np.ndarray], guesses: list[Guess]) -> str | None:
    """Return the column that is named like a weight. Any name but "weight" must head numbers."""
    found = named_weights(
        name
        for name, cells in columns.items()
        if weight_rank(name) == 0 or share_of_numbers(_sample(cells)) >= 0.5
    )
    if len(found) > 1:
        raise NeedsChoice("several columns are named like a weight", "weight", (*found, None))
    if found and not is_surely_weight(found[0]):
        text = f"The weights are taken from {quoted(found[0])}, by its name."
        guesses.append(Guess(text, "weight", None))
    return found[0] if found else None


def choose_weight(edges: EdgeList, options: Options, guesses: list[Guess]) -> str | None:
    """Return the column of weights: the one that the user names, or else the one the file means."""
    wanted = edges.weight if options.weight is ... else options.weight
    if wanted is None or (wanted is not ... and wanted in edges.columns):
        return wanted
    choices = weight_choices(edges.columns)
    if wanted is ...:
        found = named_weight(edges.columns, guesses)
        if not found and (unused := [name for name in choices if not is_id_or_time(name)]):
            text = f"{quoted(unused[0])} is not named like a weight, and is not used."
            guesses.append(Guess(text, "weight", unused[0]))
        return found
    for name in edges.columns:
        if name.lower() == str(wanted).lower():
            return name
    raise NeedsChoice(f"the edges have no column {wanted!r}", "weight", (*choices, None))


def read_weights(edges: EdgeList, name: str, options: Options) -> np.ndarray:
    """Return a column as weights, or ask about the first edge that has none."""
    cells = edges.columns[name]
    values = read_numbers(cells, options.decimal, edges.place, edges.semicolons)
    if options.absolute:
        values = abs(values)
    if options.missing_weight is not None:
        gaps = [index for index in np.flatnonzero(np.isnan(values)) if is_placeholder(cells[index])]
        values[gaps] = options.missing_weight
    assumed = (0, 1) if edges.is_matrix else (1, 0)  # For a missing weight, likeliest first.
    for index in np.flatnonzero(~(np.isfinite(values) & (values >= 0)))[:1]:
        edge = f"{quoted(edges.sources[index])} to {quoted(edges.targets[index])}"
        problem = f"{edges.place(index)}: the weight from {edge} is"
        if is_blank(cells[index]):
            raise NeedsChoice(f"{problem} missing", "missing_weight", assumed, {"weight": None})
        cause = "not a finite number"
        otherwise: dict[str, object] = {}
        if -np.inf < values[index] < 0:
            cause, otherwise = "negative", {"absolute": True}
        elif is_placeholder(cells[index]):
            otherwise = {"missing_weight": assumed[0]}
        others = (other for other in weight_choices(edges.columns) if other != name)
        problem += f" {quoted(str(cells[index]))}, which is {cause}"
        raise NeedsChoice(problem, "weight", (None, *others), otherwise)
    return values
