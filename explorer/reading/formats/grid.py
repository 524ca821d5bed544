"""A table's cells, from text, a workbook or a DataFrame, before they have a meaning."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.limits import LIMITS, within_limit
from explorer.reading.listing import objects

# Titles and a header are looked for in this many rows.
HEAD = 30


@dataclass
class Grid:
    """The rows that are not blank, padded to one width with ""."""

    cells: np.ndarray
    widths: np.ndarray  # of each row before padding
    lines: np.ndarray  # where each row stands in its file
    unit: str = "line"
    separator: str | None = None
    # The comments above the first row, and the cells of the last one, which may be a header.
    comments: str = ""
    commented_header: Sequence[str] = ()
    # Whether the first row is known to be a header.
    header: bool | None = None
    guesses: list[str] = field(default_factory=list)

    @classmethod
    def from_rows(cls, rows: Iterable[tuple[int, Sequence[str]]], unit: str = "line") -> Grid:
        """Gather numbered rows. One flat list spares the garbage collector a list for each."""
        flat: list[str] = []
        sizes, lines = [], []
        most_rows, most_cells = LIMITS["edges"] + HEAD, LIMITS["cells"]
        for line, row in rows:
            if "".join(row).strip():
                flat += row
                sizes.append(len(row))
                lines.append(line)
                if len(lines) > most_rows or len(flat) > most_cells:
                    within_limit(len(flat), "cells")
                    within_limit(len(lines) - HEAD, "edges")
        if not lines:
            raise ValueError("the file is empty: it has no rows")
        widths = np.array(sizes)
        within_limit(len(widths) * int(widths.max()), "cells")
        cells = np.full((len(widths), widths.max()), "", object)
        cells[np.arange(widths.max()) < widths[:, None]] = objects(flat)
        return cls(cells, widths, np.array(lines), unit)

    def __len__(self) -> int:
        return len(self.cells)

    def __getitem__(self, rows: Any) -> Grid:
        return replace(
            self, cells=self.cells[rows], widths=self.widths[rows], lines=self.lines[rows]
        )

    def place(self, row: int) -> str:
        """Name the place of a row, as in "line 7"."""
        return f"{self.unit} {self.lines[row]}"

    def filled(self, row: int) -> list[Any]:
        """Return the cells of a row that hold something."""
        return [cell for cell in self.cells[row] if str(cell).strip()]

    def without(self, rows: Sequence[int] | np.ndarray, kind: str) -> Grid:
        """Leave out rows that are not data, and say so."""
        if len(rows) == 0:
            return self
        text = quoted(" ".join(map(str, self.filled(rows[0]))))
        more = f", with {len(rows) - 1:,} more" if len(rows) > 1 else ""
        self.guesses.append(f"Skipped {self.place(rows[0])} ({text}) as {kind}{more}.")
        if len(rows) == len(self):
            raise ValueError(f"{self.place(0)}: expected edges, found {text}")
        return self[np.delete(np.arange(len(self)), rows)]

    def without_margins(self) -> Grid:
        """Leave out the empty columns on either side."""
        start, stop = 0, self.cells.shape[1]
        while not any(str(cell).strip() for cell in self.cells[:, stop - 1]):
            stop -= 1
        while not any(str(cell).strip() for cell in self.cells[:, start]):
            start += 1
        if start:
            self.guesses.append("The first column is empty, and is left out.")
        widths = np.minimum(self.widths, stop) - start
        return replace(self, cells=self.cells[:, start:stop], widths=widths)
