"""A table with a cell for each pair of nodes: an adjacency matrix, or a two-mode table."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.cells import is_blank, is_number, is_placeholder, objects, read_numbers
from explorer.reading.edges import EdgeList, Nodes, numbered, two_modes
from explorer.reading.limits import within_limit
from explorer.reading.options import Options
from explorer.reading.tables.table import HEAD, Table

# A list of edges with no header has at most a source, a target, a weight and a time.
_WIDEST_LIST = 4
_TRUTHS = {"true": "1", "false": "0"}


@dataclass(frozen=True, eq=False)
class Matrix:
    """The rows of a matrix, with the node of each row and of each column."""

    body: Table
    rows: list[Any]
    columns: list[Any]
    has_header: bool
    has_row_labels: bool
    layout: str = "matrix"

    def cells(self, rows: int | None = None) -> np.ndarray:
        """Return the entries of the first `rows`, as written, with TRUE and FALSE as 1 and 0."""
        start = int(self.has_row_labels)
        cells = self.body[:rows].block(start + len(self.columns), start)
        if any(_folded(cell) in _TRUTHS for cell in cells[:HEAD, :HEAD].flat):
            return objects(_TRUTHS.get(_folded(c), c) for c in cells.flat).reshape(cells.shape)
        return cells

    def edges(self, options: Options) -> EdgeList:
        """List the entries that are not zero."""
        body, cells, guesses = self.body, self.cells(), self.body.guesses
        for label, count in [*Counter(self.rows).items(), *Counter(self.columns).items()]:
            if count > 1 or is_blank(label):
                raise ValueError(f"the matrix's label {quoted(label)} is blank or repeated")
        rows, columns, directed = objects(self.rows), objects(self.columns), None
        nodes: Nodes = {name: {} for name in self.rows + self.columns}
        if self.layout == "two-mode":
            (rows, columns, nodes), directed = two_modes(self.rows, self.columns), False
        number = {name: index for index, name in enumerate(nodes)}
        row_of, column_of = np.ix_(*([number[name] for name in side] for side in (rows, columns)))
        diagonal, above, below = row_of == column_of, row_of < column_of, row_of > column_of
        if all(is_placeholder(cell) or _folded(cell) == "x" for cell in cells[diagonal]):
            cells[diagonal] = ""

        values, filled = np.zeros(cells.shape), cells != ""
        place = numbered(body.unit, body.lines[np.nonzero(filled)[0]])
        values[filled] = read_numbers(cells[filled], options.decimal, place)
        missing, unread = ~filled & ~diagonal, np.isnan(values)
        missing[unread] = [is_placeholder(cell) for cell in cells[unread]]
        square = len(nodes) == len(rows) == len(columns) > 2
        if square and (missing[above].all() or missing[below].all()):
            if options.directed is None:
                text = "One triangle is blank, so the matrix is undirected."
                guesses += (Guess(text, "directed", True),)
            directed, values[missing] = False, 0
        elif body.ends_abruptly and body.widths[-1] < body.width:
            raise ValueError(f"{body.place(-1)}: the row is short, so the file may be truncated")
        elif options.missing_weight == 0:
            values[missing] = 0
        elif (values[filled & ~diagonal] == 0).any():  # Without zeros, a blank stands for one.
            values[missing] = np.nan
            if square and options.directed is None and values[above].any() != values[below].any():
                problem = "one triangle is all 0: this may be half of a symmetric matrix"
                raise NeedsChoice(problem, "directed", (False, True))
        within_limit(int(np.count_nonzero(values)), "edges")
        row, column = listed = np.nonzero(values)
        weights = {"value": np.where(np.isnan(values[listed]), cells[listed], values[listed])}
        ends, place = (rows[row], columns[column]), numbered(body.unit, body.lines[row])
        return EdgeList(*ends, place, weights, nodes, directed, "value", True, guesses=guesses)


def describe_matrix(table: Table, options: Options) -> Matrix | None:
    """Find a matrix's labels. Return None if the table is rather a list of edges, or ask."""
    corner = table[1:HEAD].block(min(table.width, HEAD), 1)
    if not options.layout and not (_numeric(corner.flat) and _numeric(corner[:, :1].flat)):
        return None
    # Beyond this many rows, it is no square, and the rest would not change the question.
    matrix = _with_labels(table if options.layout else table[: table.width + 1000], options)
    rows, columns = matrix.rows, matrix.columns
    labelled = matrix.has_header and matrix.has_row_labels
    if not rows or not columns:
        if options.layout:
            raise ValueError(f"{table.place(0)}: a matrix needs a row and a column of numbers")
        return None
    if options.layout == "two-mode":
        return replace(matrix, layout="two-mode")
    size, square = len(columns), len(rows) == len(columns)
    if labelled:
        exact, loose = set(rows), {_key(label): label for label in rows}
        columns = [name if name in exact else loose.get(_key(name), name) for name in columns]
    matched = set(rows) & set(columns)
    if square and not (labelled and matched):  # Labels go by their places.
        rows = columns = rows if matrix.has_row_labels else columns
    matrix = replace(matrix, rows=rows, columns=columns)
    problem = f"{table.place(-1)}: a matrix is square, but this has {size:,} columns of numbers"
    problem += f" and {'fewer' if len(rows) < size else 'more'} rows"
    if options.layout and not (square or labelled):
        raise ValueError(problem)
    if options.layout:
        return matrix

    # The user has not said that this is a matrix, so its first entries must show it.
    cells = np.vectorize(_folded, otypes=[object])(matrix.cells(HEAD)[:, :HEAD])
    zero = np.vectorize(lambda text: not text.strip("0.,e+"), otypes=[bool])(cells)
    binary, hollow = (zero | (cells == "1")).all(), zero.diagonal().all()
    named = labelled and not _numeric(rows[:HEAD])
    if square and (len(matched) == size or not labelled):
        whole = [all(map(str.isdigit, column)) for column in cells.T]
        if size > _WIDEST_LIST or named or not all(whole[:2]) or (size > 2 and (binary or hollow)):
            return matrix if size > 1 else None
        if not all(whole[2:3]) or (size <= 2 and not hollow):  # Fractions there are weights.
            return None
        problem = f"{table.place(0)}: {size} rows of {size} numbers may be a matrix or some edges"
        raise NeedsChoice(problem, "layout", ("edges", "matrix"))
    named = named and len(set(rows)) == len(rows) and (size > 2 or is_blank(table.row(0)[0]))
    sparse = (binary and len(rows) > 3) if size == 3 else size > 3 and zero.mean() > 0.3
    if not (named or sparse or (labelled and square)):
        return None
    if labelled and set(rows) - matched:
        row = next(row for row, label in enumerate(rows) if label not in matched)
        problem = (
            f"{table.place(0)}: the columns' labels are not those that begin the rows: "
            f"{matrix.body.place(row)} has {quoted(rows[row])}, and there is no such column"
        )
    elif len(rows) < size:
        problem += ", so it is truncated or another kind of table"
    adjacency = labelled and (2 * len(matched) >= min(len(rows), size) or (square and hollow))
    choices = ("matrix", "two-mode", "edges") if adjacency else ("two-mode", "edges")
    raise NeedsChoice(problem, "layout", choices)


def _with_labels(table: Table, options: Options) -> Matrix:
    """Tell the labels above and beside a block of numbers. Where there are none, count from 0."""
    width, top, side = table.width, table.row(0), table[1:].column(0).tolist()
    if len(top) == width - 1 and (len(table) == width or not _numeric(top)):
        top = ["", *top]  # R writes no corner.
    both = not is_number(top[0]) and len(set(side)) == len(side)
    both = both and (is_blank(top[0]) or set(map(_key, side)) <= set(map(_key, top[1:])))
    beside, above = both or not _numeric(side[:HEAD]), both or not _numeric(top[1:HEAD])
    if not beside and len(table) == width + 1 and width > 2:  # Numbers may label the columns.
        hollow = not any(_folded(c).strip("0.,") for c in table[1:HEAD].block(width).diagonal())
        above = above or hollow or width > _WIDEST_LIST or options.layout == "matrix"
    above = above if options.header is None else options.header
    body = table[int(above) :]
    rows = body.column(0).tolist() if beside else [*range(len(body))]
    columns = (top + [""] * width)[beside:width] if above else [*range(width - beside)]
    return Matrix(body, rows, columns, above, beside)


def _key(label: Any) -> str:
    """Return a label without padding, case, or R's changes: V1 for 1, and Mr.Hi for Mr Hi."""
    return re.sub(r"^[vx](?=[\d._])", "", re.sub(r"\W", ".", _folded(label)))


def _folded(cell: Any) -> str:
    return unicodedata.normalize("NFC", str(cell)).strip().casefold()


def _numeric(cells: Iterable[Any]) -> bool:
    """Whether few of the cells hold text."""
    found = [is_number(c) or _folded(c) in _TRUTHS for c in cells if not is_placeholder(c)]
    return sum(found) >= 0.65 * len(found)
