"""Algebraic connectivity: the second-smallest eigenvalue of the Laplacian L = D − A."""

import math
from threading import Event

import numpy as np
from scipy import linalg, sparse

from explorer.network.compiled import Indices, kernel
from explorer.network.measures.elimination import approximate_inverse
from explorer.network.measures.lanczos import lanczos
from explorer.network.measures.refusals import NoValue, PastLimit, check_stop

MOST_ITERATIONS = 5_000


def algebraic_connectivity(indptr: Indices, indices: Indices, stop: Event | None = None) -> float:
    """Return λ₂ of a connected simple graph."""
    if len(indptr) < 3:
        raise NoValue("undefined: no edge joins two nodes")
    value = quick_connectivity(indptr, indices)
    return _preconditioned_connectivity(indptr, indices, stop) if math.isnan(value) else value


@kernel
def quick_connectivity(indptr: Indices, indices: Indices) -> float:
    """Return λ₂ if Lanczos' iteration finds it soon, as on small or well-knit graphs, or NaN."""
    size = len(indptr) - 1
    if size < 2:
        return math.nan
    steps = min(4 * size + 50, max(100, 2_000_000 // (size + len(indices))))
    return -lanczos(indptr, indices, size > 1, 1e-7, steps)[0]


def _preconditioned_connectivity(indptr: Indices, indices: Indices, stop: Event | None) -> float:
    """Minimise xᵀLx over unit vectors that sum to zero, by Knyazev's LOBPCG.

    With an approximate inverse of L, neither long chains nor hubs slow it. SciPy's version stops
    at an absolute residual, which says little when λ₂ may be anything from 10⁻¹⁰ to 10³.
    """
    size = len(indptr) - 1
    degrees = np.diff(indptr)
    adjacency = sparse.csr_array((np.ones(len(indices)), indices, indptr), (size, size))
    solve = approximate_inverse(indptr, indices)
    # Rows: the best vector so far, the last step taken, and a new direction. `images` is L × each.
    basis, images = np.zeros((3, size)), np.zeros((3, size))
    direction = solve(np.random.default_rng(0).standard_normal(size))
    for iteration in range(MOST_ITERATIONS):
        check_stop(stop)
        for _ in range(2):
            direction -= direction.mean() + (basis[:2] @ direction) @ basis[:2]
        basis[2] = direction / np.linalg.norm(direction)
        images[2] = degrees * basis[2] - adjacency @ basis[2]
        used = [[2], [0, 2], [0, 1, 2]][min(iteration, 2)]
        values, vectors = linalg.eigh((basis @ images.T)[np.ix_(used, used)], check_finite=False)
        mix = np.zeros((2, 3))
        mix[0, used] = vectors[:, 0]
        if iteration:  # The part of the old best vector that the new one leaves out.
            mix[1, used] = vectors[:, 1:] @ vectors[0, 1:] / np.linalg.norm(vectors[0, 1:])
        basis[:2], images[:2] = mix @ basis, mix @ images
        residual = images[0] - values[0] * basis[0]
        direction = solve(residual)
        if residual @ direction <= 1e-13 * values[0]:
            # Differences across edges keep their precision however small λ₂ is.
            differences = np.repeat(basis[0], degrees) - basis[0, indices]
            return float(differences @ differences / (2 * basis[0] @ basis[0]))
    raise PastLimit(f"past its limit of {MOST_ITERATIONS:,} iterations")
