"""Reading Matrix Market files, whose headers are often looser than SciPy allows."""

import io
import re

import numpy as np
from scipy import sparse
from scipy.io import mmread

from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.cells import objects
from explorer.reading.edges import EdgeList, Nodes, require_all, two_modes
from explorer.reading.limits import within_limit

_BANNER = re.compile(
    "%+ ?matrixmarket matrix (coordinate|array) (real|double|integer|pattern)( general| symmetric)?"
)
_ROW = re.compile(r"^[ \t]*[^%\s].*", re.M)


def read_matrix_market(text: str, two_mode: bool = False) -> EdgeList:
    """List a matrix's entries, on nodes named from "1"."""
    text = text.rstrip() + "\n"
    banner = text.lstrip().partition("\n")[0].lower().split()
    if not _BANNER.fullmatch(" ".join(banner)):
        raise ValueError(
            "line 1: expected the Matrix Market banner of a real, integer or pattern matrix, "
            f"general or symmetric, found {quoted(' '.join(banner[-4:]))}"
        )
    dense, symmetric, pattern = "array" in banner, "symmetric" in banner, "pattern" in banner
    shape, start = _size_line(text, dense)
    rows, columns = (within_limit(size, "nodes") for size in shape[:2])
    skipped, two_mode = text.count("\n", 0, start), two_mode and not symmetric
    if rows != columns and not two_mode:
        problem = f"line {skipped}: an adjacency matrix must be square, not {rows:,} × {columns:,}"
        raise ValueError(problem) if symmetric else NeedsChoice(problem, "layout", ["two-mode"])
    cells = rows * (rows + 1) // 2 if symmetric else rows * columns
    declared = within_limit(cells if dense else shape[2], "edges")

    body = re.sub(r"(?m)^[ \t]*%.*|(?<![eE])\+", "", text[start:])
    # SciPy would read "1,5" as 1, and pass over a value too many.
    number = r"[ \t]*+(?i:-?(?:\d++\.?\d*+|\.\d++)(?:e[+-]?\d++)?|nan|-?inf)(?![^ \t\n])"
    width = 1 if dense else 2 if pattern else 3
    if fault := re.search(rf"(?m)^(?!(?:{number * width})?[ \t]*$).+", body):
        line = skipped + body.count("\n", 0, fault.start()) + 1
        raise ValueError(f"line {line}: expected {width} numbers, found {quoted(fault[0])}")
    require_all(_count_rows(body), declared, "entries", f"line {text.count(chr(10))}")
    # A symmetric list is read as general, which keeps each entry once, and in its place.
    kind = "array real" if dense else "coordinate pattern" if pattern else "coordinate real"
    header = f"%%MatrixMarket matrix {kind} {'symmetric' if symmetric and dense else 'general'}\n"
    header += "%\n" * (skipped - 2) + " ".join(map(str, shape)) + "\n"
    try:
        matrix = sparse.coo_array(mmread(io.BytesIO((header + body).encode()), spmatrix=False))
    except (ValueError, OverflowError) as error:
        size = f"rows run from 1 to {rows:,}, and columns from 1 to {columns:,}"
        raise ValueError(f"{str(error).lower()} ({size})") from None

    def place(index: int) -> str:
        if dense:
            return f"row {matrix.row[index] + 1}, column {matrix.col[index] + 1}"
        entry = next(row for n, row in enumerate(_ROW.finditer(body)) if n == index)
        return f"line {skipped + body.count(chr(10), 0, entry.start()) + 1}"

    sources = targets = objects(map(str, range(1, rows + 1)))
    nodes: Nodes = {name: {} for name in sources}
    if two_mode:
        sources, targets, nodes = two_modes(list(sources), [*map(str, range(1, columns + 1))])
    values = {} if pattern else {"value": matrix.data.astype(np.float64)}
    directed = False if symmetric or two_mode else None
    ends = sources[matrix.row], targets[matrix.col]
    return EdgeList(*ends, place, values, nodes, directed, next(iter(values), None), is_matrix=True)


def _size_line(text: str, dense: bool) -> tuple[list[int], int]:
    """Return the size that a file declares, and where its entries start."""
    first = _ROW.search(text)
    start = first.start() if first else len(text)
    # Some collections make the size a comment, and some of those put the count of entries first.
    if not dense and (size := re.search(r"(?m)^%+ *(\d+) +(\d+) +(\d+)\s*\Z", text[:start])):
        numbers, count = [*map(int, size.groups())], _count_rows(text[start:])
        if numbers[2] != count == numbers[0]:
            numbers = [*numbers[1:], count]
        if numbers[2] == count or not first or len(first[0].split()) != 3:
            return numbers, start
    shape = first[0].split() if first else []
    if not first or len(shape) != (2 if dense else 3) or not all(map(str.isdecimal, shape)):
        line = text.count("\n", 0, start) + 1
        raise ValueError(f"line {line}: expected the matrix's size, found {quoted(shape)}")
    return [*map(int, shape)], first.end() + 1


def _count_rows(text: str) -> int:
    return sum(1 for _ in _ROW.finditer(text))
