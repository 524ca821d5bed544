"""Listing the edges of an adjacency matrix."""

import unicodedata
from collections.abc import Hashable, Sequence

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.formats.grid import Grid
from explorer.reading.limits import within_limit
from explorer.reading.listing import Listing, numbered, objects
from explorer.reading.weights import is_blank, read_numbers

# What people and programs put on a diagonal that has no meaning.
PLACEHOLDERS = {"na", "n/a", "nan", "-", "–", "—", ".", "x"}


def bare(label: object) -> str:
    """Return a cell without its padding and letter case."""
    return unicodedata.normalize("NFC", str(label)).strip().casefold()


def labelled_entries(grid: Grid, top: list[str], decimal: str | None) -> Listing:
    """Read rows that begin with their labels, in any order."""
    side = list(grid.cells[:, 0])
    if set(side) != set(top):  # The header may be padded, or in another letter case.
        spelling = {bare(label): label for label in side}
        top = [spelling.get(bare(label), label) for label in top]
    columns = set(top)
    for row in (row for row, label in enumerate(side) if label not in columns):
        problem = f"{grid.place(row)}: the matrix has a row {quoted(side[row])} but no such column"
        raise NeedsChoice(problem, "layout", ["edges"])
    if len(side) != len(top):
        raise ValueError(
            f"{grid.place(-1)}: the matrix has {len(top)} columns but {len(side)} rows: "
            "it must be square, and may be truncated"
        )
    return entries(grid, 1, side, decimal, top)


def entries(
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
    if {bare(cell) for cell in cells.diagonal()} <= PLACEHOLDERS:
        grid.guesses.append(f"{quoted(cells[0, 0])} on the diagonal is taken as no edge.")
        np.fill_diagonal(blank, True)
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
