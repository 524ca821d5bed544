"""A table's cells, from text, a workbook or a DataFrame, before they have a meaning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import Guess
from explorer.reading.cells import is_blank, objects
from explorer.reading.limits import within_limit

#: Titles and a header are looked for in this many rows.
HEAD = 30
Row = int | np.integer


@dataclass(frozen=True, eq=False)
class Table:
    """The rows that are not blank. They may differ in length, so their cells lie end to end."""

    cells: np.ndarray
    starts: np.ndarray  # of each row, in `cells`
    widths: np.ndarray
    lines: np.ndarray  # where each row stands in its file
    unit: str = "line"
    separator: str | None = None
    #: The comments above the first row, and the cells of the last one, which may be a header.
    comments: str = ""
    last_comment: tuple[str, ...] = ()
    #: Whether the first row is known to be a header, as in a DataFrame.
    header: bool | None = None
    #: Whether the text ends without a line break, as it would if it were cut off.
    ends_abruptly: bool = False
    #: Of a workbook: this sheet's name, and then the others'.
    sheets: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, Sequence[str]]], unit: str = "line") -> Table:
        """Gather rows, each with its number in the file."""
        cells: list[str] = []
        sizes, lines = [], []
        for line, row in rows:
            if "".join(row).strip():
                cells += row
                sizes.append(len(row))
                lines.append(line)
                within_limit(len(cells), "cells")
        if not lines:
            raise ValueError("the file is empty: it has no rows")
        widths = np.array(sizes)
        return cls(objects(cells), widths.cumsum() - widths, widths, np.array(lines), unit)

    @classmethod
    def from_block(cls, block: np.ndarray, lines: np.ndarray, unit: str = "line") -> Table:
        """Take the rows of a two-dimensional array."""
        size, width = block.shape
        return cls(block.ravel(), np.arange(size) * width, np.full(size, width), lines, unit)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, rows: Any) -> Table:
        return replace(
            self, starts=self.starts[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    @property
    def width(self) -> int:
        """The length of the longest row."""
        return int(self.widths.max(initial=0))

    def row(self, row: Row) -> list[Any]:
        """Return the cells of a row."""
        return self.cells[self.starts[row] : self.starts[row] + self.widths[row]].tolist()

    def filled(self, row: Row) -> list[Any]:
        """Return the cells of a row that hold something."""
        return [cell for cell in self.row(row) if not is_blank(cell)]

    def block(self, stop: int, start: int = 0) -> np.ndarray:
        """Return a range of columns as a two-dimensional array, with "" where a row is short."""
        columns = np.arange(start, stop)
        within_limit(len(self) * len(columns), "cells")
        cells = self.cells.take(self.starts[:, None] + columns, mode="clip")
        cells[columns >= self.widths[:, None]] = ""
        return cells

    def column(self, column: int) -> np.ndarray:
        """Return the cells of a column."""
        return self.block(column + 1, column)[:, 0]

    def sample(self) -> Table:
        """Return up to 5,000 rows, spread evenly."""
        return self[:: len(self) // 5000 + 1]

    def place(self, row: Row) -> str:
        """Name the place of a row, as in "line 7"."""
        return f"{self.unit} {self.lines[row]}"

    def without(self, rows: Sequence[Row] | np.ndarray, kind: str) -> Table:
        """Leave out rows that are not data, and say so."""
        if len(rows) == 0:
            return self
        text = quoted(" ".join(map(str, self.filled(rows[0]))))
        if len(rows) == len(self):
            raise ValueError(f"{self.place(0)}: expected edges, found {text}")
        more = f", with {len(rows) - 1:,} more" if len(rows) > 1 else ""
        skipped = Guess(f"Skipped {self.place(rows[0])} ({text}) as {kind}{more}.")
        rest = self[np.delete(np.arange(len(self)), np.asarray(rows))]
        return replace(rest, guesses=(*self.guesses, skipped))

    def without_margins(self) -> Table:
        """Leave out the empty columns on either side."""
        start, stop = 0, self.width
        while stop > 1 and all(map(is_blank, self[self.widths >= stop].column(stop - 1))):
            stop -= 1
        while start < stop - 1 and all(map(is_blank, self.column(start))):
            start += 1
        widths = np.minimum(self.widths, stop) - start
        return replace(self, starts=self.starts + start, widths=widths)
