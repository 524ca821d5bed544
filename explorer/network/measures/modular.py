"""The rank of a sparse matrix of whole numbers, with no rounding and no fill.

For random diagonal C and R, the non-zero eigenvalues of B = C Aᵀ R A C are distinct, so Lanczos'
iteration from a random vector in its range ends after exactly rank A steps (Eberly and Kaltofen).
If A is symmetric, B = C A C serves at half the cost. The arithmetic is modulo the prime 2³¹ − 1.
"""

import numpy as np
from numpy import uint32, uint64
from scipy import sparse

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled

PRIME = uint64(2**31 - 1)
Residues = np.ndarray


def modular_rank(
    height: int, width: int, rows: Indices, columns: Indices, whole: Reals, stop: Stop
) -> int:
    """Return the rank of the matrix with these entries, whose lines each sum to less than 2³²."""
    forward = sparse.csr_array((whole.astype(uint32), (rows, columns)), (height, width))
    backward = forward.tocsc()
    matrix = forward.indptr, forward.indices, forward.data
    transpose = backward.indptr, backward.indices, backward.data
    symmetric = all(map(np.array_equal, matrix, transpose))
    steps = 1 + 10**8 // len(rows)
    rng = np.random.default_rng(0)
    while True:
        row_scale = rng.integers(1, PRIME, 0 if symmetric else height, uint32)
        column_scale, start = rng.integers(1, PRIME, (2, width), uint32)
        # The last two vectors, and the inverse of the older one's square (0 before the first step).
        state = start, np.zeros(width, uint32), np.zeros(1, uint32)
        rank, taken = -1, steps
        while taken == steps:
            raise_if_stopped(stop)
            taken = _advance(*matrix, *transpose, row_scale, column_scale, *state, rank < 0, steps)
            rank += taken
        if not start.any():  # Otherwise a vector was orthogonal to itself, by a chance of n / 2³¹.
            return rank


@compiled
def _advance(
    indptr: Indices,
    indices: Indices,
    values: Residues,
    back_indptr: Indices,
    back_indices: Indices,
    back_values: Residues,
    row_scale: Residues,
    column_scale: Residues,
    current: Residues,
    previous: Residues,
    last_inverse: Residues,
    fresh: bool,
    steps: int,
) -> int:
    """Take up to `steps` steps, and return how many. A `fresh` first one only enters B's range.

    An empty `row_scale` says that the matrix is symmetric.
    """
    width = len(current)
    scaled, image = np.zeros(width, uint32), np.zeros(width, uint32)
    middle = np.zeros(len(row_scale), uint32)
    for step in range(steps):
        for node in range(width):
            scaled[node] = _reduce(uint64(current[node]) * column_scale[node])
        _multiply(indptr, indices, values, row_scale, scaled, middle)
        inner = middle if len(middle) else scaled
        _multiply(back_indptr, back_indices, back_values, column_scale, inner, image)
        square = product = uint64(0)
        for node in range(width):
            square += _reduce(uint64(current[node]) * current[node])
            product += _reduce(uint64(current[node]) * image[node])
        square, product = _reduce(square), _reduce(product)
        if square == 0:
            return step
        inverse = uint64(0) if fresh and step == 0 else _inverse(square)
        alpha = uint32(PRIME - _reduce(product * inverse))
        beta = uint32(PRIME - _reduce(square * last_inverse[0]))
        last_inverse[0] = inverse
        for node in range(width):
            total = image[node] + uint64(alpha) * current[node] + uint64(beta) * previous[node]
            previous[node], current[node] = current[node], _reduce(total)
    return steps


@compiled
def _multiply(
    indptr: Indices,
    indices: Indices,
    values: Residues,
    scale: Residues,
    vector: Residues,
    result: Residues,
) -> None:
    for row in range(len(result)):
        total = uint64(0)
        for entry in range(uint32(indptr[row]), uint32(indptr[row + 1])):
            total += uint64(values[entry]) * vector[uint32(indices[entry])]
        result[row] = _reduce(total)
    for row in range(len(result)):
        result[row] = _reduce(uint64(result[row]) * scale[row])


@compiled
def _reduce(number: np.uint64) -> np.uint64:
    """Return the remainder without dividing: 2³¹ is 1 modulo the prime."""
    number = (number & PRIME) + (number >> uint64(31))
    number = (number & PRIME) + (number >> uint64(31))
    return number - PRIME if number >= PRIME else number


@compiled
def _inverse(number: np.uint64) -> np.uint64:
    """Return number ** (PRIME − 2), which is its inverse by Fermat's little theorem."""
    result = uint64(1)
    for bit in range(31):
        if bit != 1:
            result = _reduce(result * number)
        number = _reduce(number * number)
    return result
