"""The exponential of a symmetric sparse matrix B, a block of columns at a time."""

import math
from collections.abc import Iterator

import numpy as np
from numpy import uint64
from scipy import special
from scipy.sparse.linalg import ArpackError, LinearOperator, eigsh

from explorer.execution.stopping import Stop, interruptible, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.measures.errors import PastLimit

# A graph is within reach by either route: dense, or by a series at this many multiplications.
DENSE_LIMIT = 5_000
SERIES_LIMIT = 2 * 10**11
BLOCK = 64
# An eigenvalue this far below the top one adds about 10⁻¹⁴ as much, and is left out.
DEPTH = 32
MOST_EIGENPAIRS = 24

Blocks = Iterator[tuple[int, Reals]]


def exponential_blocks(graph: Network, top: float, stop: Stop) -> Blocks:
    """Yield exp(B − top) as a first column and a block, by the cheapest route.

    A block runs from its diagonal down to the last row that is not negligible.
    """
    size = graph.size
    # exp(λ(x − 1)) in Chebyshev polynomials of x: the coefficients are scaled Bessel functions.
    series = 2 * special.ive(np.arange(int(9 * math.sqrt(top)) + 16), top)
    series = series[series > 1e-14]
    series[0] /= 2
    work = len(series) * (len(graph.indices) + 2 * size) * size
    if size > 500 and top > DEPTH and (leading := _leading_eigenpairs(graph, top, stop)):
        return _from_eigenpairs(*leading, top, stop)
    if size <= DENSE_LIMIT and work > 2 * size**3 + 300 * size**2:
        values, vectors = interruptible(lambda: np.linalg.eigh(graph.matrix.toarray()), stop)
        return _from_eigenpairs(values, vectors, top, stop)
    if work <= SERIES_LIMIT or size <= DENSE_LIMIT:
        return _from_series(graph, series, top, stop)
    raise PastLimit(
        f"past its limit: {size:,} nodes have distinct neighbours (the limit for a dense graph "
        f"is {DENSE_LIMIT:,}), and a series would take {work:.1e} multiplications (the limit "
        f"is {SERIES_LIMIT:.0e})"
    )


def _leading_eigenpairs(graph: Network, top: float, stop: Stop) -> tuple[Reals, Reals] | None:
    """Return the eigenpairs that matter, if a few hubs or dense parts leave the rest far behind.

    They are found one at a time, each from a new start and with the others taken out, since one
    run of Lanczos' iteration can miss the copies of a repeated eigenvalue.
    """
    matrix, rng = graph.matrix, np.random.default_rng(0)
    values, vectors = np.empty(0), np.empty((0, graph.size))
    rest = LinearOperator(
        matrix.shape, lambda x: matrix @ x - (values * (vectors @ x)) @ vectors, dtype=float
    )
    while len(values) < MOST_EIGENPAIRS:
        raise_if_stopped(stop)
        try:
            start = rng.standard_normal(graph.size)
            value, vector = eigsh(rest, 1, which="LA", v0=start, maxiter=20, tol=1e-4)
            if value[0] < top - DEPTH:
                return values, vectors.T
            value, vector = eigsh(rest, 1, which="LA", v0=vector[:, 0], maxiter=20)
        except ArpackError:
            return None
        values, vectors = np.append(values, value), np.vstack([vectors, vector.T])
    return None


def _from_eigenpairs(values: Reals, vectors: Reals, top: float, stop: Stop) -> Blocks:
    matter = values > top - 60
    half = vectors[:, matter] * np.exp((values[matter] - top) / 2)
    width = BLOCK // 2 if half.shape[1] < BLOCK else 4 * BLOCK
    for first in range(0, len(half), width):
        raise_if_stopped(stop)
        yield first, half[first:] @ half[first : first + width].T


def _from_series(graph: Network, series: Reals, top: float, stop: Stop) -> Blocks:
    size, doubled = graph.size, graph.weights * (2 / top)
    width = math.ceil(size / math.ceil(size / BLOCK) / 16) * 16  # Whole vector instructions.
    newer, older = np.zeros((2, size, width))
    for first in range(0, size, width):
        raise_if_stopped(stop)
        low, high = _chebyshev_columns(
            graph.indptr, graph.indices, doubled, series, first, newer, older
        )
        yield first, (older if len(series) % 2 else newer)[first:high, : size - first]
        newer[low:high] = older[low:high] = 0


@compiled
def _chebyshev_columns(
    indptr: Indices,
    indices: Indices,
    doubled: Reals,
    series: Reals,
    first: int,
    newer: Reals,
    older: Reals,
) -> tuple[int, int]:
    """Find a block of columns of Σ series[k]·Tₖ(X) by Clenshaw's recurrence. `doubled` is 2X.

    The two arrays start as zeros and are written in turn, `older` first. Return the range of rows
    that the walks from these columns have reached: no other is touched.
    """
    width = uint64(newer.shape[1])
    low, high = first, min(first + newer.shape[1], len(newer))
    columns = high - low
    for term in range(len(series) - 1, -1, -1):
        factor = 1.0 if term else 0.5
        lowest, highest = low, high
        for node in range(low, high):
            start, end = indptr[node], indptr[node + 1]
            if start < end and term:
                lowest, highest = min(lowest, indices[start]), max(highest, indices[end - 1] + 1)
            row, keep = uint64(node), -1.0
            # Three neighbours at a time, the missing ones with no weight, spares most stores.
            for entry in range(start, end, 3):
                second, third = min(entry + 1, end - 1), min(entry + 2, end - 1)
                a, b, c = uint64(indices[entry]), uint64(indices[second]), uint64(indices[third])
                of_a = factor * doubled[entry]
                of_b = factor * doubled[second] * (second > entry)
                of_c = factor * doubled[third] * (third > second)
                for column in range(width):
                    older[row, column] = (
                        keep * older[row, column]
                        + of_a * newer[a, column]
                        + of_b * newer[b, column]
                        + of_c * newer[c, column]
                    )
                keep = 1.0
            if start == end:
                for column in range(width):
                    older[row, column] *= -1.0
        for own in range(columns):
            older[first + own, own] += series[term]
        newer, older, low, high = older, newer, lowest, highest
    return low, high
