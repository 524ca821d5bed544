"""The entropy of the communicability matrix exp(A) of a simple graph."""

import math
from collections.abc import Iterator
from threading import Event

import numpy as np
from numpy import uint32
from scipy import linalg, special

from explorer.network.compiled import Indices, Reals, kernel
from explorer.network.core import Network
from explorer.network.measures.centrality import leading_eigenpair
from explorer.network.measures.refusals import PastLimit, check_stop
from explorer.network.measures.twins import row_fingerprints

# A graph is within reach by either route: dense, or by a series at this many multiplications.
DENSE_LIMIT = 5_000
SERIES_LIMIT = 2 * 10**11
BLOCK = 32


def communicability_entropy(simple: Network, stop: Event | None = None) -> float:
    """Return the entropy, in bits, of the entries i ≤ j of exp(A), scaled to sum to 1.

    Nodes with the same neighbours are taken together. With s the sizes of such classes and B the
    adjacency between them, scaled by √s on both sides, exp(A) − I has the entries of exp(B) − I,
    divided by √s on both sides. Everything is scaled by exp(−λ₁), so that nothing overflows.
    """
    if not len(simple.indices):
        return math.log2(simple.size)
    top, _ = leading_eigenpair(simple.indptr, simple.indices, stop)
    classes, sizes = _twin_classes(simple)
    unit, roots = math.exp(-top), np.sqrt(sizes)
    total = weighted_logs = 0.0
    diagonal = np.empty(classes.size)
    for first, block in _exponential_blocks(classes, top, stop):
        # The block's rows start at its own diagonal. Those below that square count both ways.
        width = block.shape[1]
        own = np.arange(width)
        block[own, own] -= unit
        block /= roots[first:, None]
        block /= roots[first : first + width]
        np.maximum(block, 1e-300, out=block)
        diagonal[first : first + width] = block[own, own]
        rows, columns = sizes[first:].copy(), sizes[first : first + width]
        rows[:width] /= 2
        total += float(rows @ block @ columns)
        weighted_logs += float(rows @ (block * np.log2(block)) @ columns)
    # So far each node's pair with itself has counted half, and without the identity.
    for entries, share in ((diagonal, -0.5), (diagonal + unit, 1.0)):
        total += share * float(sizes @ entries)
        weighted_logs += share * float(sizes @ (entries * np.log2(entries)))
    return float(math.log2(total) - weighted_logs / total)


def _twin_classes(simple: Network) -> tuple[Network, Reals]:
    """Return B, and the size of each class of nodes that have the same neighbours."""
    prints = row_fingerprints(simple.size, simple.sources, simple.indices, simple.weights)
    counts = np.zeros(simple.size)
    _, firsts, members = np.unique(prints, return_index=True, return_counts=True)
    counts[firsts] = members
    kept = counts > 0
    inside = kept[simple.sources] & kept[simple.indices]
    rows, columns = simple.sources[inside], simple.indices[inside]
    number = np.cumsum(kept, dtype=np.int32) - np.int32(1)
    indptr = np.searchsorted(number[rows], np.arange(len(firsts) + 1)).astype(np.int32)
    weights = np.sqrt(counts[rows] * counts[columns])
    return Network(indptr, number[columns], weights, False, range(len(firsts))), counts[kept]


def _exponential_blocks(
    classes: Network, top: float, stop: Event | None
) -> Iterator[tuple[int, Reals]]:
    """Yield exp(B − λ₁) as blocks of columns, each from its diagonal down, by the cheaper route."""
    size = classes.size
    # exp(λ(x − 1)) in Chebyshev polynomials of x: the coefficients are scaled Bessel functions.
    series = 2 * special.ive(np.arange(int(9 * math.sqrt(top)) + 16), top)
    series = series[series > 1e-14]
    series[0] /= 2
    work = len(series) * (len(classes.indices) + 2 * size) * size
    if size <= DENSE_LIMIT and work > 2 * size**3 + 300 * size**2:
        values, vectors = linalg.eigh(classes.matrix.toarray(), driver="evd", overwrite_a=True)
        matter = values > top - 60
        half = vectors[:, matter] * np.exp((values[matter] - top) / 2)
        for first in range(0, size, 8 * BLOCK):
            yield first, half[first:] @ half[first : first + 8 * BLOCK].T
    elif work <= SERIES_LIMIT or size <= DENSE_LIMIT:
        doubled = classes.weights * (2 / top)
        for first in range(0, size, BLOCK):
            check_stop(stop)
            block = _chebyshev_columns(classes.indptr, classes.indices, doubled, series, first)
            yield first, block.reshape(size, BLOCK)[first:, : size - first]
    else:
        raise PastLimit(
            f"past its limit: {size:,} nodes have distinct neighbours (the limit for a dense graph "
            f"is {DENSE_LIMIT:,}), and a series would take {work:.1e} multiplications (the limit "
            f"is {SERIES_LIMIT:.0e})"
        )


@kernel
def _chebyshev_columns(
    indptr: Indices, indices: Indices, doubled: Reals, series: Reals, first: int
) -> Reals:
    """Return BLOCK columns of Σ series[k]·Tₖ(X), by Clenshaw's recurrence. `doubled` is 2X."""
    size = len(indptr) - 1
    newer, older = np.zeros(size * BLOCK), np.zeros(size * BLOCK)
    for term in range(len(series) - 1, -1, -1):
        factor = 1.0 if term else 0.5
        for node in range(size):
            row = node * BLOCK
            for column in range(BLOCK):
                older[uint32(row + column)] *= -1.0
            for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
                other, weight = indices[entry] * BLOCK, factor * doubled[entry]
                for column in range(BLOCK):
                    older[uint32(row + column)] += weight * newer[uint32(other + column)]
        for column in range(min(BLOCK, size - first)):
            older[(first + column) * BLOCK + column] += series[term]
        newer, older = older, newer
    return newer
