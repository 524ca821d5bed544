"""The top eigenvalue of a graph's adjacency matrix A, or of A − D, by Lanczos' iteration.

Only three vectors are kept. They lose orthogonality only once an eigenvalue has converged, and by
then the iteration has stopped.
"""

import math

import numpy as np
from numpy import uint32

from explorer.network.compiled import Indices, Reals, compiled, compiled_sums
from explorer.network.measures.components import interleaved_edges
from explorer.network.streams import uniform


@compiled_sums
def lanczos(
    indptr: Indices, indices: Indices, laplacian: bool, tolerance: float, most_steps: int
) -> tuple[float, float]:
    """Return the top eigenvalue, and the cosine between its eigenvector and the start.

    For A the start is constant. With `laplacian`, the matrix is A − D on the vectors that sum to
    zero, so the eigenvalue is −λ₂. Both results are NaN unless the residual falls to `tolerance`
    times the eigenvalue within `most_steps`.
    """
    size = len(indptr) - 1
    ends = interleaved_edges(indptr, indices)
    current, image, loops = np.zeros(size), np.zeros(size), np.zeros(size)
    diagonal, beside = np.zeros(most_steps), np.zeros(most_steps)
    noise = 0.0
    for node in range(size):
        degree = indptr[node + 1] - indptr[node]
        noise = max(noise, 1e-15 * degree)
        loops[node] = -degree if laplacian else 0
        image[node] = uniform(size, node) if laplacian else 1.0

    alpha, next_check = 0.0, min(size - 1, 32) if laplacian else 1
    for step in range(most_steps + 1):
        total = square = 0.0
        for node in range(size):
            image[node] -= alpha * current[node]
            total += image[node]
        mean = total / size if laplacian else 0.0
        for node in range(size):
            square += (image[node] - mean) ** 2
        beta = math.sqrt(square)
        if step:
            beside[step - 1] = beta
            if step >= next_check or beta <= 1e9 * noise:
                value = _top_eigenvalue(diagonal, beside, step, laplacian)
                first, last = _eigenvector_ends(diagonal, beside, step, value)
                wanted = tolerance * abs(value) + noise
                if beta * last <= wanted:
                    return value, first
                # Test less often while far from converged. Steps past convergence leave the
                # eigenvalue right but spoil the cosine, so test sooner for A, where it is used.
                distance = math.log(beta * last / wanted)
                next_check = step + 1 + int(step * distance / (36 if laplacian else 200))
        if step == most_steps:
            break
        scale = 1 / beta
        for node in range(size):
            newest = (image[node] - mean) * scale
            image[node] = loops[node] * newest - beta * current[node]
            current[node] = newest
        for edge in range(len(ends) // 2):
            one, other = uint32(ends[2 * edge]), uint32(ends[2 * edge + 1])
            image[one] += current[other]
            image[other] += current[one]
        alpha = 0.0
        for node in range(size):
            alpha += image[node] * current[node]
        diagonal[step] = alpha
    return math.nan, math.nan


@compiled
def _top_eigenvalue(diagonal: Reals, beside: Reals, size: int, negative: bool) -> float:
    """Find a tridiagonal matrix's top eigenvalue by Laguerre's iteration, falling from above."""
    value = 0.0
    if not negative:
        for row in range(size):
            value = max(value, diagonal[row] + beside[row] + (beside[row - 1] if row else 0.0))
    for _ in range(200):
        # The characteristic polynomial p and two derivatives, row by row, up to a common factor.
        p, p1, p2 = value - diagonal[0], 1.0, 0.0
        old, old1, old2 = 1.0, 0.0, 0.0
        for row in range(1, size):
            shifted, coupling = value - diagonal[row], beside[row - 1] ** 2
            p2, old2 = shifted * p2 + (2 * p1 - coupling * old2), p2
            p1, old1 = shifted * p1 + (p - coupling * old1), p1
            p, old = shifted * p - coupling * old, p
            if not 1e-100 < p1 < 1e100:
                scale = 1 / p1
                p, p1, p2 = p * scale, 1.0, p2 * scale
                old, old1, old2 = old * scale, old1 * scale, old2 * scale
        newton = p / p1
        if not newton > 0:
            break
        # `crowding` is near 0 once one root is much nearer than the rest: the fall is then exact.
        crowding = newton * p2 / p1
        fall = size * newton / (1 + math.sqrt(max((size - 1) * (size - 1 - size * crowding), 0.0)))
        value -= fall
        if fall * crowding**2 <= 1e-16 * abs(value):
            break
    return value


@compiled
def _eigenvector_ends(
    diagonal: Reals, beside: Reals, size: int, value: float
) -> tuple[float, float]:
    """Return the sizes of the first and last entries of the unit eigenvector for `value`."""
    below, entry, square = 0.0, 1.0, 1.0
    for row in range(size - 1, 0, -1):
        above = ((value - diagonal[row]) * entry - beside[row] * below) * (1 / beside[row - 1])
        below, entry = entry, above
        square += entry * entry
    return abs(entry) / math.sqrt(square), 1 / math.sqrt(square)
