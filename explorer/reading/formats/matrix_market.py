"""Reading Matrix Market files."""

import io
import re
from itertools import chain

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.formats.grid import Grid
from explorer.reading.limits import within_limit
from explorer.reading.listing import Listing, numbered, objects, require_all
from explorer.reading.weights import read_numbers

_BANNER = re.compile(
    "%+ ?matrixmarket matrix (coordinate|array) (real|double|integer|pattern)( general| symmetric)?"
)


def read_matrix_market(text: str) -> Listing:
    """List a matrix's entries, on nodes named from "1" as in the file."""
    lines = enumerate(io.StringIO(text, newline=None), 1)
    banner = next(line for _, line in lines if line.strip()).lower().split()
    rows = ((n, line.split()) for n, line in lines if line.strip() and line.lstrip()[0] != "%")
    if not _BANNER.fullmatch(" ".join(banner)):
        raise ValueError(
            "line 1: expected the Matrix Market banner of a real, integer or pattern matrix, "
            f"general or symmetric, found {quoted(' '.join(banner[-4:]))}"
        )
    dense, symmetric = "array" in banner, "symmetric" in banner
    line, shape = next(rows, (1, []))
    if len(shape) != (2 if dense else 3) or not all(map(str.isdecimal, shape)):
        raise ValueError(f"line {line}: expected the matrix's size, found {quoted(shape)}")
    size = within_limit(int(shape[0]), "nodes")
    if size != int(shape[1]):
        raise ValueError(f"line {line}: a matrix must be square, not {shape[0]} × {shape[1]}")
    full = size * (size + 1) // 2 if symmetric else size**2
    declared = within_limit(full if dense else int(shape[2]), "edges")

    grid = Grid.from_rows(chain([(line, shape)], rows))
    last, grid = grid.place(-1), grid[1:]
    require_all(len(grid), declared, "entries", last)
    if len(grid) > declared:
        raise ValueError(f"{grid.place(declared)}: the file declares only {declared:,} entries")
    width = 1 if dense else 2 if "pattern" in banner else 3
    for row in np.flatnonzero(grid.widths != width)[:1]:
        found = quoted(grid.filled(row))
        raise ValueError(f"{grid.place(row)}: expected {width} numbers, found {found}")

    if dense:  # Column by column, and from the diagonal down if symmetric.
        pairs = np.triu_indices(size) if symmetric else np.divmod(np.arange(declared), size)
        kept = read_numbers(grid.cells[:, 0], ".", grid.place) != 0
        ends, grid = np.column_stack(pairs[::-1])[kept], grid[kept]
    else:
        ends = read_numbers(grid.cells[:, :2].ravel(), ".", grid.place).reshape(-1, 2) - 1
        for row in np.flatnonzero(~((ends >= 0) & (ends < size) & (ends % 1 == 0)).all(1))[:1]:
            found = quoted(grid.filled(row)[:2])
            raise ValueError(f"{grid.place(row)}: indices run from 1 to {size}, not {found}")
    names = objects(map(str, range(1, size + 1)))
    sources, targets = names[ends.astype(np.int64).T]
    columns = {} if width == 2 else {"value": grid.cells[:, width - 1]}
    return Listing(
        sources,
        targets,
        numbered("line", grid.lines),
        columns,
        {name: {} for name in names},
        directed=False if symmetric else None,
        is_matrix=True,
    )
