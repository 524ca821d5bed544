"""Telling a table's titles and header from its data."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.formats.grid import HEAD, Grid
from explorer.reading.weights import is_blank, is_number, weight_rank, words

_SAMPLE = 10 * HEAD
Row = Sequence[Any] | np.ndarray

# The words that name an edge's two ends. The first few are hardly ever the names of nodes.
_SURE = (("source", "target"), ("from", "to"), ("src", "dst"), ("source", "destination"))
_LIKELY = (
    *(("origin", "destination"), ("origin", "dest"), ("src", "dest"), ("src", "tgt")),
    *(("src", "trg"), ("sender", "receiver"), ("sender", "recipient"), ("ego", "alter")),
    *(("parent", "child"), ("citing", "cited"), ("pre", "post"), ("start", "end")),
    *(("regulator", "target"), ("tf", "target"), ("bait", "prey"), ("follower", "followee")),
    *(("subject", "object"), ("head", "tail")),
)
_NUMBERED = (("1", "2"), ("a", "b"), ("u", "v"), ("i", "j"))
# Words for what a node is. Such a word, or any in lower case, heads a column when numbered.
_THING = re.compile(
    r".*\b(node|vertex|id|name|item|protein|gene|interactor|person|friend|user|actor|author"
    r"|character|source|target|city|country|species)s?\b.*"
)


def named_ends(row: Row, sure: bool = False) -> tuple[int, int] | None:
    """Return the columns that a header names as source and target, if it does."""
    names = [words(cell) for cell in row[:100]]
    # Plain names come before longer ones, such as "source id".
    order = sorted(range(len(names)), key=lambda column: names[column].count(" "))
    for (first, second), column in product(_SURE if sure else _SURE + _LIKELY + _NUMBERED, order):
        name = names[column]
        partner = " ".join(second if word == first else word for word in name.split())
        if partner != name and partner in names:
            # "hero1, hero2" is a header, but "BRCA1, BRCA2" and "a, b" are edges.
            plain = re.fullmatch("[a-z]{3,}[ _.]?[1aA]|[ui]", str(row[column]).strip())
            if (first, second) not in _NUMBERED or plain or _THING.fullmatch(name):
                return column, names.index(partner)
    return None


def is_header(row: Row) -> bool:
    """Whether a row is a header by its words alone: it names the ends, or ends and a weight."""
    weighted = any(weight_rank(cell) in (0, 1, 2) for cell in row[2:100])
    return bool(named_ends(row, sure=not weighted))


def without_titles(grid: Grid, header: bool | None) -> Grid:
    """Leave out the rows above the header or, if none is recognised, above the first data."""
    head = range(min(len(grid), HEAD))
    top = next((row for row in head if header is not False and is_header(grid.cells[row])), None)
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
    """Whether a row names no node, and is too unlike the rows below to be a faulty one."""
    cells, below = grid.filled(row), grid[row + 1 :]
    if len(below) == 0:
        return False
    if len(cells) == 1:
        return not (below.cells[:, :2] == cells[0]).any()
    width = np.median(below.widths[:_SAMPLE])
    if is_number(cells[0]) or len(cells) == len(below) == width - 1:  # R's labels of a matrix
        return False
    apart = below.lines[0] - grid.lines[row] > 1 and cells[0] not in below.cells[:, :2]
    if grid.widths[row] == width:  # Only prose, cut at a comma, stands out.
        return apart and cells[1].startswith(" ") and not below.cells[0, 1].startswith(" ")
    return apart or _numeric(below.cells[min(HEAD, len(below)) // 2 :, 0])


def _numeric(column: np.ndarray) -> bool:
    cells = [cell for cell in column[:_SAMPLE] if not is_blank(cell)]
    return bool(cells) and all(map(is_number, cells))


def _may_be_counts(first: list[str], below: np.ndarray) -> bool:
    """Whether a row gives the numbers of nodes and of edges that follow it."""
    if len(below) < 5 or first[1:] != [str(len(below))] or not first[0].isdecimal():
        return False
    return len(set(below.flat)) <= float(first[0]) <= 2 * len(below)


def has_header(grid: Grid) -> bool:
    """Decide whether the first row of an edge list names its columns."""
    first, below = list(grid.cells[0]), grid.cells[1:]
    if is_header(first) or first[:3] == ["", "0", "1"]:  # pandas numbers unnamed columns.
        return True
    if _may_be_counts(first, below):
        problem = f"{grid.place(0)} may be an edge, or a header that counts the nodes and edges"
        raise NeedsChoice(problem, "header", (True, False))
    if any(map(is_number, first)) and not is_blank(first[0]):
        return False
    if any(weight_rank(cell) is not None and len(cell) > 2 for cell in first[2:]):
        return True
    ends = named_ends(first)
    columns = list(ends or range(min(2, len(first))))
    if any((below[:, columns] == first[column]).any() for column in columns if first[column]):
        return False  # A header's words are not nodes.
    over_numbers = any(cell.strip() and _numeric(below[:, n]) for n, cell in enumerate(first))
    worded = ends or all(_THING.fullmatch(words(first[column])) for column in columns)
    # "node1, node2" is an edge if the next is "node3, node4".
    series = any(words(row[0]).split()[:1] == words(first[0]).split()[:1] for row in below[:1])
    header = over_numbers or bool(worded and not series)
    role = "the header" if header else "an edge, not a header"
    grid.guesses.append(f"Took {grid.place(0)} ({quoted(' '.join(grid.filled(0)))}) as {role}.")
    return header
