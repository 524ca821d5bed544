"""Telling whether a table is an adjacency matrix, and where its labels stand."""

import re
from dataclasses import replace

import numpy as np

from explorer.reading.account import NeedsChoice
from explorer.reading.formats.entries import PLACEHOLDERS, bare, entries, labelled_entries
from explorer.reading.formats.grid import HEAD, Grid
from explorer.reading.listing import Listing, objects
from explorer.reading.weights import is_blank, is_number

# A list of edges with no header has at most a source, a target, a weight and a time.
_WIDEST_LIST = 4
_TRUTHS = {"true": "1", "false": "0"}


def read_matrix(grid: Grid, layout: str | None, decimal: str | None) -> Listing | None:
    """Read a grid as a matrix. Unless `layout` insists, return None for a list of edges."""
    grid = _truths_as_numbers(grid)
    rows, width = grid.cells.shape
    top, side = list(grid.cells[0]), list(grid.cells[: width + 1, 0])
    if grid.widths[0] == width - 1 and rows > 1:
        top = ["", *top[:-1]]  # R writes no corner.
    numeric = _mostly_numbers(grid.cells[1:, 1:])
    plain_top, plain_side = _mostly_numbers(grid.cells[:1]), _mostly_numbers(grid.cells[1:, :1])
    plain = numeric and plain_top and plain_side

    beside = rows == width - 1 and not any(is_number(cell) or is_blank(cell) for cell in side)
    if (
        beside
        and all(map(is_number, top[1:]))
        and (rows > 3 or layout or _hollow(grid.cells[:, 1:]))
    ):
        return entries(grid, 1, side, decimal)
    if numeric and rows == width and _has_r_labels(grid, top, side[1:], layout):
        return entries(grid[1:], 1, side[1:], decimal)
    if numeric and width > 2 and _has_labels(grid, top, side[1:]):
        return labelled_entries(grid[1:], top[1:], decimal)
    if numeric and plain_side and rows == width + 1 and _heads_columns(grid, top, layout):
        return entries(grid[1:], 0, top, decimal)
    if rows == width and (layout or (plain and _is_matrix(grid))):
        return entries(grid, 0, range(rows), decimal)
    problem = f"{grid.place(-1)}: a matrix must be square, but this ends at {rows} × {width}"
    if layout:
        raise ValueError(problem)
    body = grid.cells if plain_top else grid.cells[1:]
    zero_diagonal = width > 3 and 1 < len(body) < width and _hollow(body)
    unnamed = plain_top or rows <= width
    if numeric and plain_side and (zero_diagonal or (width > _WIDEST_LIST and unnamed)):
        if rows == width and is_blank(top[0]):
            problem = f"{grid.place(0)}: the columns' labels are not those that begin the rows"
            raise NeedsChoice(f"{problem}, so this is no adjacency matrix", "layout", ["edges"])
        raise NeedsChoice(f"{problem}, so it is truncated, or a list of edges", "layout", ["edges"])
    if not plain_top and width > 3 and rows > 3 and _spellings(grid.cells[1:, 1:]) == {"0", "1"}:
        problem = f"{grid.place(0)}: this table of 0s and 1s has rows that are not its columns"
        raise NeedsChoice(f"{problem}, so it is no adjacency matrix", "layout", ["edges"])
    return None


def _truths_as_numbers(grid: Grid) -> Grid:
    """Turn a table of TRUE and FALSE into one of 1 and 0."""
    used = _spellings(grid.cells[1:, 1:]) - {""} - PLACEHOLDERS
    if not used or not used <= _TRUTHS.keys():
        return grid
    cells = objects(_TRUTHS.get(bare(cell), cell) for cell in grid.cells.flat)
    return replace(grid, cells=cells.reshape(grid.cells.shape))


def _spellings(cells: np.ndarray) -> set[str]:
    return {bare(cell) for cell in cells[:HEAD, :HEAD].flat}


def _mostly_numbers(cells: np.ndarray) -> bool:
    corner = cells[:HEAD, :HEAD].copy()
    if min(corner.shape) > 2 and _spellings(corner.diagonal()[None]) <= PLACEHOLDERS:
        np.fill_diagonal(corner, "")
    sample = [cell for cell in corner.flat if not is_blank(cell)]
    return bool(sample) and sum(map(is_number, sample)) >= 0.75 * len(sample)


def _hollow(cells: np.ndarray) -> bool:
    return all(not bare(cell).strip("0.,") for cell in cells.diagonal())


def _has_labels(grid: Grid, top: list[str], side: list[str]) -> bool:
    """Whether a block of numbers has labels both above it and beside it."""
    known = {bare(label) for label in top[1:]}
    if is_number(top[0]) or (len(known) < len(top) - 1 and all(map(is_number, top[1:]))):
        return False
    if all(bare(label) in known for label in side):
        return True
    # Labels that do not match are a fault, unless this is a list of edges with row numbers.
    blank_or_wide = is_blank(top[0]) or len(top) > _WIDEST_LIST
    return blank_or_wide and not any(map(is_number, side)) and _mostly_numbers(grid.cells[1:, 1:2])


def _has_r_labels(grid: Grid, top: list[str], side: list[str], layout: str | None) -> bool:
    """Whether the columns' labels are what R makes of the rows': V1 for 1, or Mr.Hi for Mr Hi."""
    columns, rows = [bare(label) for label in top[1:]], [bare(label) for label in side]
    if not is_blank(top[0]) or columns == rows:
        return False
    if rows == [str(row) for row in range(1, len(top))]:
        matched = any(columns == [letter + row for row in rows] for letter in "vx")
        return matched and bool(layout or _is_matrix(replace(grid[1:], cells=grid.cells[1:, 1:])))
    return columns == [re.sub(r"\W", ".", re.sub(r"^(?=[\W\d_])", "x", row)) for row in rows]


def _heads_columns(grid: Grid, top: list[str], layout: str | None) -> bool:
    """Whether a row above a square of numbers labels its columns."""
    size = len(top)
    counting = [bare(cell) for cell in top] in (
        [str(n + start) for n in range(size)] for start in (0, 1)
    )
    if layout or size > _WIDEST_LIST:
        return bool(layout) or counting or not any(map(is_number, top)) or _hollow(grid.cells[1:])
    return (counting or not any(map(is_number, top))) and size > 2 and _hollow(grid.cells[1:])


def _is_matrix(grid: Grid) -> bool:
    """Whether a square of numbers is a matrix. A small one may as well be a few edges."""
    size = len(grid)
    binary = _spellings(grid.cells) <= {"0", "1"}
    whole_ends = all(bare(cell).isdigit() for cell in grid.cells[:, :2].flat)
    if size > _WIDEST_LIST or not whole_ends or (size > 2 and (binary or _hollow(grid.cells))):
        if size <= _WIDEST_LIST:
            grid.guesses.append(f"The {size} × {size} table is taken as a matrix.")
        return True
    # Fractions that stand in the third column alone are weights.
    fractions = size > 2 and not all(bare(cell).isdigit() for cell in grid.cells[:, 2])
    if fractions or (size == 2 and not binary and not _hollow(grid.cells)):
        return False
    problem = f"{grid.place(0)}: {size} rows of {size} numbers may be a matrix or a list of edges"
    raise NeedsChoice(problem, "layout", ("edges", "matrix"))
