"""Telling a table's titles and header from its data."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from explorer.files.account import NeedsChoice, quoted
from explorer.files.formats.grid import HEAD, Grid
from explorer.files.weights import is_blank, is_number, weight_rank, words

# The words that name an edge's two ends. The first few are hardly ever the names of nodes.
_SURE = (("source", "target"), ("from", "to"), ("src", "dst"), ("source", "destination"))
_LIKELY = (
    *(("origin", "destination"), ("origin", "dest"), ("src", "dest"), ("src", "tgt")),
    *(("src", "trg"), ("sender", "receiver"), ("sender", "recipient"), ("ego", "alter")),
    *(("parent", "child"), ("citing", "cited"), ("pre", "post"), ("start", "end")),
    *(("regulator", "target"), ("tf", "target"), ("bait", "prey"), ("follower", "followee")),
)
_COUNTED = (("1", "2"), ("a", "b"))
_THINGS = re.compile(
    r".*\b(node|vertex|id|name|item|protein|gene|interactor|person|user|actor|author|character)\b.*"
)


def named_ends(row: Sequence[Any], sure: bool = False) -> tuple[int, int] | None:
    """Return the columns that a header names as source and target, if it does."""
    names = [words(cell) for cell in row[:100]]
    # Plain names come before longer ones, such as "source id".
    order = sorted(range(len(names)), key=lambda column: names[column].count(" "))
    for first, second in _SURE if sure else _SURE + _LIKELY + _COUNTED:
        for column in order:
            name = names[column]
            if first not in name.split():
                continue
            partner = " ".join(second if word == first else word for word in name.split())
            if partner in names and ((first, second) not in _COUNTED or _THINGS.fullmatch(name)):
                return column, names.index(partner)
    return None


def without_titles(grid: Grid, header: bool | None) -> Grid:
    """Leave out the rows above the header or, if none is recognised, above the first data."""
    head = range(min(len(grid), HEAD))
    found = (row for row in head if header is not False and named_ends(grid.cells[row], sure=True))
    top = next(found, None)
    if top is None:
        top = next((row for row in head if not _is_title(grid, row)), 0)
    elif header is None and top and all(_resembles(grid, row, top + 1) for row in range(top)):
        problem = f"{grid.place(top)} looks like a header, but the rows above it look like edges"
        raise NeedsChoice(problem, "header", (True, False))
    return grid.without(range(top), "a title")


def _resembles(grid: Grid, row: int, other: int) -> bool:
    """Whether a row is like a later one, and not set apart by a blank line."""
    if other >= len(grid):
        return True
    shapes = [[is_number(cell) for cell in grid.filled(each)] for each in (row, other)]
    apart = grid.lines[row + 1] - grid.lines[row] > 1
    return shapes[0] == shapes[1] and not apart and not grid.filled(row)[0].startswith(("#", "%"))


def _is_title(grid: Grid, row: int) -> bool:
    cells, below = grid.filled(row), grid[row + 1 :]
    if len(below) == 0 or (below.cells[:, :2] == cells[0]).any():
        return False
    if len(cells) == 1:
        return True
    if len(cells) == len(below):  # The labels of a matrix.
        return False
    odd = grid.widths[row] != np.median(below.widths[: 10 * HEAD])
    apart = below.lines[0] - grid.lines[row] > 1
    text_above_numbers = not is_number(cells[0]) and _numeric(below.cells[HEAD // 3 :, 0])
    return bool(odd and (apart or text_above_numbers or not any(map(is_number, cells))))


def _numeric(column: np.ndarray) -> bool:
    cells = [cell for cell in column[: 10 * HEAD] if not is_blank(cell)]
    return bool(cells) and all(map(is_number, cells))


def has_header(grid: Grid) -> bool:
    """Decide whether the first row of an edge list names its columns."""
    first, below = list(grid.cells[0]), grid.cells[1:]
    if named_ends(first, sure=True):
        return True
    if any(map(is_number, first)) and not is_blank(first[0]):
        return False
    ends = named_ends(first)
    columns = list(ends or range(min(2, len(first))))
    if any((below[:, columns] == first[column]).any() for column in columns if first[column]):
        return False  # A header's words are not nodes.
    if any(weight_rank(cell) is not None for cell in first[2:]):
        return True
    text = quoted(" ".join(grid.filled(0)))
    over_numbers = any(cell.strip() and _numeric(below[:, n]) for n, cell in enumerate(first))
    # "node1, node2" is an edge if the other nodes are "node3", "node4" and so on.
    stem = words(first[columns[0]]).rpartition(" ")[0] + " "
    series = len(below) > 0 and words(below[0, columns[0]]).startswith(stem)
    if over_numbers or (ends and not series):
        if not ends:
            grid.guesses.append(f"Took {grid.place(0)} ({text}) as the header.")
        return True
    grid.guesses.append(f"Took {grid.place(0)} ({text}) as an edge, not a header.")
    return False
