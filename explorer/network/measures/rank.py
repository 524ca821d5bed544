"""The dimension of the kernel of the walk matrix W."""

import numpy as np
from numpy import uint32
from scipy.linalg import lapack

from explorer.execution.stopping import Stop, interruptible, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.measures.errors import PastLimit
from explorer.network.measures.modular import modular_rank
from explorer.network.measures.twins import row_fingerprints

# Limits on the core that is left after peeling: its rows for the dense route, and its rows times
# its entries for the exact one.
DENSE_LIMIT = 5_000
EXACT_LIMIT = 10**10
DECIMALS = 4


def kernel_dimension(network: Network, stop: Stop = None) -> int:
    """Return n − rank W.

    W has the rank of the weight matrix. An entry that is alone in its row or column adds one to
    the rank of what is left without that row and column, and a repeated row or column adds nothing.
    That settles a tree, and leaves a core of most other sparse graphs.
    """
    size, rank = network.size, 0
    rows, columns, weights = network.sources, network.indices, network.weights
    keep = weights > 0
    while True:
        raise_if_stopped(stop)
        rank += _peel(size, rows, columns, keep)
        rows, columns, weights = rows[keep], columns[keep], weights[keep]
        if not len(rows):
            return size - rank
        keep = _first_of_kind(size, rows, columns, weights)
        keep &= _first_of_kind(size, columns, rows, weights)
        if keep.all():
            break
    return size - rank - _core_rank(_renumber(rows), _renumber(columns), weights, stop)


def _first_of_kind(size: int, rows: Indices, columns: Indices, weights: Reals) -> np.ndarray:
    """Mark the entries of the rows that are not copies of an earlier row."""
    first = np.zeros(size, bool)
    first[np.unique(row_fingerprints(size, rows, columns, weights), return_index=True)[1]] = True
    return first[rows]


def _renumber(lines: Indices) -> Indices:
    return (np.bincount(lines) > 0).cumsum(dtype=np.int32)[lines] - np.int32(1)


def _core_rank(rows: Indices, columns: Indices, weights: Reals, stop: Stop) -> int:
    """Use exact arithmetic on a large sparse core if its weights allow, or else singular values."""
    height, width = int(rows[-1]) + 1, int(columns.max()) + 1
    largest = np.zeros(height)
    np.maximum.at(largest, rows, weights)
    cells = height * width
    dense_fits = cells <= DENSE_LIMIT**2
    dense_is_quicker = dense_fits and cells < 20 * len(rows)
    if not dense_is_quicker and min(height, width) * len(rows) <= EXACT_LIMIT:
        whole = _as_whole(rows, columns, weights, largest)
        if whole is not None:
            return modular_rank(height, width, rows, columns, whole, stop)
    if not dense_fits:
        raise PastLimit(
            f"past its limit: without leaves and twins, {height:,} nodes and {len(rows):,} links "
            f"are left; the limit is {DENSE_LIMIT:,} nodes or, for weights of at most "
            f"{DECIMALS} decimals, nodes × links of {EXACT_LIMIT:.0e}"
        )
    matrix = np.zeros((height, width))
    matrix[rows, columns] = weights
    symmetric = height == width and bool((matrix[columns, rows] == weights).all())
    # Scaling lines leaves the rank alone, and keeps light edges from passing for rounding.
    if symmetric:
        roots = np.sqrt(largest)
        matrix[rows, columns] = weights / roots[rows] / roots[columns]
    else:
        matrix[rows, columns] = weights / largest[rows]
        matrix /= np.maximum(matrix.max(axis=0), np.finfo(float).tiny)
    if height == width and interruptible(lambda: _clearly_invertible(matrix), stop):
        return height
    decompose = np.linalg.eigvalsh if symmetric else np.linalg.svdvals
    values = interruptible(lambda: abs(decompose(matrix)), stop)
    return int((values > values.max() * max(height, width) * np.finfo(float).eps).sum())


def _as_whole(rows: Indices, columns: Indices, weights: Reals, largest: Reals) -> Reals | None:
    """Scale the rows to whole numbers whose lines sum to less than 2³¹, if that can be done."""
    scalings = [weights / largest[rows]]
    if largest.max() < 2**32:
        scalings += [weights * 10**decimals for decimals in range(DECIMALS + 1)]
    for scaled in scalings:
        whole = np.rint(scaled)
        heaviest = max(np.bincount(rows, whole).max(), np.bincount(columns, whole).max())
        if heaviest < 2**31 and whole.all() and (abs(scaled - whole) <= 1e-15 * whole).all():
            return whole
    return None


def _clearly_invertible(matrix: Reals) -> bool:
    """Estimate the condition from LU factors, at a fifth of the cost of singular values."""
    factors, _, singular = lapack.dgetrf(matrix.T)
    return not singular and lapack.dgecon(factors, lapack.dlange("1", matrix.T))[0] > 1e-11


@compiled
def _peel(size: int, rows: Indices, columns: Indices, keep: np.ndarray) -> int:
    """Strike out lone entries with their rows and columns, from `keep`. Return how many.

    Lines 0..n−1 are the rows and n..2n−1 the columns. Half 2e of entry e is linked into the list of
    its row, and half 2e + 1 into that of its column.
    """
    heads, counts = np.full(2 * size, -1, np.int32), np.full(2 * size, 0, np.int32)
    lines, following = np.empty(2 * len(rows), np.int32), np.empty(2 * len(rows), np.int32)
    for half in range(2 * len(rows)):
        if keep[half >> 1]:
            line = uint32(size + columns[half >> 1] if half & 1 else rows[half >> 1])
            lines[half], following[half], heads[line] = line, heads[line], half
            counts[line] += 1
    lonely, waiting, rank = np.empty(2 * size, np.int32), 0, 0
    for start in range(2 * size):
        if counts[start] == 1:
            lonely[waiting] = start
            waiting += 1
    while waiting:
        waiting -= 1
        if counts[lonely[waiting]] != 1:
            continue
        half = heads[lonely[waiting]]
        while not keep[half >> 1]:
            half = following[half]
        crossing = lines[half ^ 1]
        half, counts[crossing] = heads[crossing], 0
        rank += 1
        while half >= 0:
            if keep[half >> 1]:
                keep[half >> 1] = False
                counts[lines[half ^ 1]] -= 1
                if counts[lines[half ^ 1]] == 1:
                    lonely[waiting] = lines[half ^ 1]
                    waiting += 1
            half = following[half]
    return rank
