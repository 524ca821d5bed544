"""Reading a table as an adjacency matrix, with or without labels."""

import unicodedata
from collections.abc import Hashable, Sequence

import numpy as np

from explorer.files.account import NeedsChoice, quoted
from explorer.files.formats.grid import HEAD, Grid
from explorer.files.limits import within_limit
from explorer.files.listing import Listing, numbered, objects
from explorer.files.weights import is_blank, is_number, read_numbers

# A list of edges with no header has at most a source, a target, a weight and a time.
_WIDEST_LIST = 4


def read_matrix(grid: Grid, layout: str | None, decimal: str | None) -> Listing | None:
    """Read a grid as a matrix. Unless `layout` insists, return None for a list of edges."""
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
        return _entries(grid, 1, side, decimal)
    if numeric and width > 2 and _has_labels(grid, top, side[1:]):
        return _labelled(grid[1:], top[1:], decimal)
    if numeric and plain_side and rows == width + 1 and _heads_columns(grid, top, layout):
        return _entries(grid[1:], 0, top, decimal)
    if rows == width and (layout or (plain and _is_matrix(grid))):
        return _entries(grid, 0, range(rows), decimal)
    problem = f"{grid.place(-1)}: a matrix must be square, but this ends at {rows} × {width}"
    if layout:
        raise ValueError(problem)
    body = grid.cells if plain_top else grid.cells[1:]
    zero_diagonal = width > 3 and 1 < len(body) < width and _hollow(body)
    unnamed = plain_top or rows <= width
    if numeric and plain_side and (zero_diagonal or (width > _WIDEST_LIST and unnamed)):
        raise NeedsChoice(f"{problem}, so it is truncated, or a list of edges", "layout", ["edges"])
    return None


def _bare(label: object) -> str:
    return unicodedata.normalize("NFC", str(label)).strip().casefold()


def _mostly_numbers(cells: np.ndarray) -> bool:
    sample = [cell for cell in cells[:HEAD, :HEAD].flat if not is_blank(cell)]
    return bool(sample) and sum(map(is_number, sample)) >= 0.75 * len(sample)


def _hollow(cells: np.ndarray) -> bool:
    return all(not _bare(cell).strip("0.,") for cell in cells.diagonal())


def _has_labels(grid: Grid, top: list[str], side: list[str]) -> bool:
    """Whether a block of numbers has labels both above it and beside it."""
    known = {_bare(label) for label in top[1:]}
    if is_number(top[0]) or (len(known) < len(top) - 1 and all(map(is_number, top[1:]))):
        return False
    if all(_bare(label) in known for label in side):
        return True
    # Labels that do not match are a fault, unless this is a list of edges with row numbers.
    blank_or_wide = is_blank(top[0]) or len(top) > _WIDEST_LIST
    return blank_or_wide and not any(map(is_number, side)) and _mostly_numbers(grid.cells[1:, 1:2])


def _heads_columns(grid: Grid, top: list[str], layout: str | None) -> bool:
    """Whether a row above a square of numbers labels its columns."""
    size = len(top)
    counting = [_bare(cell) for cell in top] in (
        [str(n + start) for n in range(size)] for start in (0, 1)
    )
    if layout or size > _WIDEST_LIST:
        return bool(layout) or counting or not any(map(is_number, top)) or _hollow(grid.cells[1:])
    return (counting or not any(map(is_number, top))) and size > 2 and _hollow(grid.cells[1:])


def _is_matrix(grid: Grid) -> bool:
    """Whether a square of numbers is a matrix. A small one may as well be a few edges."""
    size = len(grid)
    binary = {_bare(cell) for cell in grid.cells[:HEAD, :HEAD].flat} <= {"0", "1"}
    whole_ends = all(_bare(cell).isdigit() for cell in grid.cells[:, :2].flat)
    if size > _WIDEST_LIST or not whole_ends or (size > 2 and (binary or _hollow(grid.cells))):
        if size <= _WIDEST_LIST:
            grid.guesses.append(f"The {size} × {size} table is taken as a matrix.")
        return True
    # Fractions that stand in the third column alone are weights.
    fractions = size > 2 and not all(_bare(cell).isdigit() for cell in grid.cells[:, 2])
    if fractions or (size == 2 and not binary and not _hollow(grid.cells)):
        return False
    problem = f"{grid.place(0)}: {size} rows of {size} numbers may be a matrix or a list of edges"
    raise NeedsChoice(problem, "layout", ("edges", "matrix"))


def _labelled(grid: Grid, top: list[str], decimal: str | None) -> Listing:
    """Read rows that begin with their labels, in any order."""
    side = list(grid.cells[:, 0])
    if set(side) != set(top):  # The header may be padded, or in another letter case.
        spelling = {_bare(label): label for label in side}
        top = [spelling.get(_bare(label), label) for label in top]
    columns = set(top)
    for row in (row for row, label in enumerate(side) if label not in columns):
        problem = f"{grid.place(row)}: the matrix has a row {quoted(side[row])} but no such column"
        raise NeedsChoice(problem, "layout", ["edges"])
    if len(side) != len(top):
        raise ValueError(
            f"{grid.place(-1)}: the matrix has {len(top)} columns but {len(side)} rows: "
            "it must be square, and may be truncated"
        )
    return _entries(grid, 1, side, decimal, top)


def _entries(
    grid: Grid,
    margin: int,
    labels: Sequence[Hashable],
    decimal: str | None,
    column_labels: Sequence[Hashable] | None = None,
) -> Listing:
    """List the entries that are not zero, in the square to the right of `margin` columns."""
    size, cells = len(labels), grid.cells[:, margin:]
    seen: set[Hashable] = set()
    for row, label in enumerate(labels):
        if label in seen or is_blank(label):
            raise ValueError(f"{grid.place(row)}: the label {quoted(label)} is blank or repeated")
        seen.add(label)
    for row in np.flatnonzero(grid.widths < margin + size)[:1]:
        found = grid.widths[row] - margin
        raise ValueError(f"{grid.place(row)}: the row is truncated: {found} of {size} entries")
    if column_labels is not None:
        position = {label: column for column, label in enumerate(column_labels)}
        cells = cells[:, [position[label] for label in labels]]

    blank = cells == ""
    values = np.zeros((size, size))
    filled_rows = np.nonzero(~blank)[0]
    values[~blank] = read_numbers(cells[~blank], decimal, lambda n: grid.place(filled_rows[n]))
    upper = np.triu(np.ones((size, size), bool), 1)
    triangle = size > 2 and bool(blank[upper].all() or blank.T[upper].all())
    # Among zeros, a blank is a value that has gone missing. Without them, it stands for one.
    missing = blank & ~np.eye(size, dtype=bool)
    if missing.any() and (triangle or not (values[~blank & (upper | upper.T)] == 0).any()):
        half = " One triangle is blank, so the matrix is undirected." if triangle else ""
        grid.guesses.append(f"Blank cells are taken as no edge.{half}")
        missing[:] = False
    listed = (values != 0) | missing
    within_limit(int(listed.sum()), "edges")
    rows, columns = np.nonzero(listed)
    weights = np.where(np.isnan(values[listed]) | missing[listed], cells[listed], values[listed])
    names = objects(labels)
    return Listing(
        names[rows],
        names[columns],
        numbered(grid.unit, grid.lines[rows]),
        {"value": weights},
        {label: {} for label in labels},
        directed=False if triangle else None,
        weight="value",
        is_matrix=True,
        guesses=grid.guesses,
    )
