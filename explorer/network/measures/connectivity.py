"""Algebraic connectivity: the second-smallest eigenvalue of the Laplacian L = D − A."""

import math

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph
from scipy.sparse.linalg import lobpcg

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled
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
    """Minimise xᵀLx over unit vectors that sum to zero, by SciPy's LOBPCG.

    With an approximate inverse of L, neither long chains nor hubs slow it.
    """
    size, degrees = len(indptr) - 1, np.diff(indptr)
    laplacian = csgraph.laplacian(sparse.csr_array((np.ones(len(indices)), indices, indptr)))
    laplacian, solve = laplacian.tocsr(), approximate_inverse(indptr, indices)

    def precondition(column: Reals) -> Reals:
        raise_if_stopped(stop)
        return solve(column[:, 0])[:, None]

    def quotient(column: Reals) -> float:
        """Return xᵀLx / xᵀx from differences across edges, which stay precise when it is tiny."""
        differences = column.repeat(degrees) - column[indices, 0]
        return float(differences @ differences / (2 * size * column.var()))

    vector = np.random.default_rng(0).standard_normal((size, 1))
    vector = precondition(precondition(precondition(vector)))
    # The tolerance is absolute, and λ₂ may be anything from 10⁻¹² to 10³.
    tolerance = 1e-6 * quotient(vector) + 1e-13
    options = {"largest": False, "maxiter": MOST_ITERATIONS, "retResidualNormsHistory": True}
    _, vector, residuals = lobpcg(
        laplacian, vector, M=precondition, Y=np.ones((size, 1)), tol=tolerance, **options
    )
    if residuals[-1] > 10 * tolerance:
        raise PastLimit(f"past its limit of {MOST_ITERATIONS:,} iterations")
    return quotient(vector)
