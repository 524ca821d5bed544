"""The top eigenvalue of a graph's adjacency matrix A, or of A − D, by Lanczos' iteration.

Only three vectors are kept. They lose orthogonality only once an eigenvalue has converged, and by
then the iteration has stopped.
"""

import math

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, Reals, kernel


@kernel
def lanczos(
    indptr: Indices, indices: Indices, laplacian: bool, tolerance: float, most_steps: int
) -> tuple[float, float]:
    """Return the top eigenvalue, and the cosine between its eigenvector and the start.

    For A the start is constant. With `laplacian`, the matrix is A − D on the vectors that sum to
    zero, so the eigenvalue is −λ₂. Both results are NaN unless the residual falls to `tolerance`
    times the eigenvalue within `most_steps`.
    """
    size = len(indptr) - 1
    previous, current, image = np.zeros(size), np.zeros(size), np.zeros(size)
    loops, diagonal, beside = np.zeros(size), np.zeros(most_steps), np.zeros(most_steps)
    total = noise = 0.0
    state = 1
    for node in range(size):
        degree = indptr[node + 1] - indptr[node]
        noise = max(noise, 1e-15 * degree)
        state = state * 48271 % 2147483647
        loops[node] = -degree if laplacian else 0
        image[node] = state / 2147483647 if laplacian else 1.0
        total += image[node]

    alpha, next_check = 0.0, 16 if laplacian else 1
    for step in range(most_steps + 1):
        mean = total / size if laplacian else 0.0
        square = 0.0
        for node in range(size):
            image[node] -= alpha * current[node] + mean
            square += image[node] * image[node]
        beta = math.sqrt(square)
        if step:
            beside[step - 1] = beta
            if step >= next_check or beta < 1e9 * noise or beta == 0:
                value = _top_eigenvalue(diagonal, beside, step, laplacian)
                first, last = _eigenvector_ends(diagonal, beside, step, value)
                wanted = tolerance * abs(value) + noise
                if beta * last <= wanted:
                    return value, first
                # The further from converged, the longer until the next look.
                next_check = step + 1 + int(step * math.log(beta * last / wanted) / 48)
        if step == most_steps:
            break
        scale = 1 / beta
        for node in range(size):
            previous[node] = current[node]
            current[node] = image[node] * scale
        alpha = total = drift = 0.0
        for node in range(size):
            value = loops[node] * current[node] - beta * previous[node]
            for entry in range(uint32(indptr[node]), uint32(indptr[node + 1])):
                value += current[uint32(indices[entry])]
            image[node] = value
            alpha += value * current[node]
            total += value
            drift += current[node]
        diagonal[step] = alpha
        total -= alpha * drift
    return math.nan, math.nan


@kernel
def _top_eigenvalue(diagonal: Reals, beside: Reals, size: int, negative: bool) -> float:
    """Find a tridiagonal matrix's top eigenvalue by Laguerre's iteration, falling from above."""
    value = 0.0
    if not negative:
        for row in range(size):
            value = max(value, diagonal[row] + beside[row] + (beside[row - 1] if row else 0.0))
    for _ in range(200):
        # The pivots of value·I − T multiply to its determinant p. Sum their logarithmic
        # derivatives, for `slope` = (log p)′ and `bend` = −(log p)″.
        inverse = rate = curve = slope = bend = 0.0
        for row in range(size):
            coupling = beside[row - 1] ** 2 * inverse if row else 0.0
            pivot = value - diagonal[row] - coupling
            if pivot <= 0:
                return value
            inverse = 1 / pivot
            curve = coupling * (curve - 2 * rate * rate) * inverse
            rate = (1 + coupling * rate) * inverse
            slope += rate
            bend += rate * rate - curve
        fall = size / (slope + math.sqrt(max((size - 1) * (size * bend - slope * slope), 0.0)))
        value -= fall
        if fall <= 1e-14 * abs(value):
            break
    return value


@kernel
def _eigenvector_ends(
    diagonal: Reals, beside: Reals, size: int, value: float
) -> tuple[float, float]:
    """Return the sizes of the first and last entries of the unit eigenvector for `value`."""
    below, entry, square = 0.0, 1.0, 1.0
    for row in range(size - 1, 0, -1):
        above = ((value - diagonal[row]) * entry - beside[row] * below) / beside[row - 1]
        below, entry = entry, above
        square += entry * entry
    return abs(entry) / math.sqrt(square), 1 / math.sqrt(square)
