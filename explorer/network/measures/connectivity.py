"""Algebraic connectivity: the second-smallest eigenvalue of the Laplacian L = D − A."""

import math

import numpy as np
from scipy import sparse

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, compiled
from explorer.network.measures.elimination import approximate_inverse
from explorer.network.measures.errors import NoValue, PastLimit
from explorer.network.measures.lanczos import lanczos

MOST_ITERATIONS = 5_000


def algebraic_connectivity(indptr: Indices, indices: Indices, stop: Stop = None) -> float:
    """Return λ₂ of a connected simple graph, as `largest_component` gives it."""
    if len(indptr) < 3:
        raise NoValue("undefined: no edge joins two nodes")
    value = quick_connectivity(indptr, indices)
    return _preconditioned_connectivity(indptr, indices, stop) if math.isnan(value) else value


@compiled
def quick_connectivity(indptr: Indices, indices: Indices) -> float:
    """Return λ₂ if Lanczos' iteration finds it soon, as on small or well-knit graphs, or NaN."""
    size = len(indptr) - 1
    if size < 2:
        return math.nan
    # The other route is quickest on a graph that is nearly a tree, and costs more on the rest.
    steps = max(1_000_000 // len(indices), 1000 if len(indices) > 2.2 * size else 40)
    depth, node = 0, size - 1
    while node:  # In breadth-first order, a node's lowest neighbour is a step nearer to node 0.
        depth, nearer = depth + 1, node - 1
        for entry in range(indptr[node], indptr[node + 1]):
            nearer = min(nearer, indices[entry])
        node = nearer
    if 2 * depth > steps:
        return math.nan
    laplacian = bool(size)  # A literal True would make Numba compile a second `lanczos`.
    return -lanczos(indptr, indices, laplacian, 1e-7, min(steps, 4 * size + 50))[0]


def _preconditioned_connectivity(indptr: Indices, indices: Indices, stop: Stop) -> float:
    """Minimise xᵀLx over unit vectors that sum to zero, by Knyazev's LOBPCG.

    With an approximate inverse of L, neither long chains nor hubs slow it. SciPy's version stops
    at an absolute residual, which says little when λ₂ may be anything from 10⁻¹⁰ to 10³.
    """
    size = len(indptr) - 1
    degrees = np.diff(indptr)
    adjacency = sparse.csr_array((np.ones(len(indices)), indices, indptr), (size, size))
    solve = approximate_inverse(indptr, indices)
    # Rows: the last step taken, the best vector so far, and a new direction. `images` is L × each.
    basis, images = np.zeros((3, size)), np.zeros((3, size))
    direction = solve(np.random.default_rng(0).standard_normal(size))
    for iteration in range(MOST_ITERATIONS):
        raise_if_stopped(stop)
        for _ in range(2):
            direction -= direction.sum() / size + (basis[:2] @ direction) @ basis[:2]
        basis[2] = direction / np.linalg.norm(direction)
        images[2] = degrees * basis[2] - adjacency @ basis[2]
        unused = max(2 - iteration, 0)  # The first two rows start empty.
        values, vectors = np.linalg.eigh(basis[unused:] @ images[unused:].T)
        mix = np.zeros((2, 3))
        mix[1, unused:] = vectors[:, 0]
        if iteration:  # The part of the old best vector that the new one leaves out.
            mix[0, unused:] = vectors[:, 1:] @ vectors[-2, 1:] / math.hypot(*vectors[-2, 1:])
        basis[:2], images[:2] = mix @ basis, mix @ images
        residual = images[1] - values[0] * basis[1]
        direction = solve(residual)
        if residual @ direction <= 1e-12 * values[0]:
            # Differences across edges keep their precision however small λ₂ is.
            differences = np.repeat(basis[1], degrees) - basis[1, indices]
            return float(differences @ differences / (2 * basis[1] @ basis[1]))
    raise PastLimit(f"past its limit of {MOST_ITERATIONS:,} iterations")
