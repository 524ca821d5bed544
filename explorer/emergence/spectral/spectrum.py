"""The eigenvalues and eigenvectors of the walk, by dense linear algebra."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.stationary import is_symmetric, occupancy

SPECTRUM_LIMIT = 5_000

# An eigenvalue smaller than this belongs to the kernel.
_ZERO = 1e-10


def spectrum(graph: GraphLike, *, weight: str | None = "weight") -> NDArray[np.complex128]:
    """Return the eigenvalues of the walk W, by descending real part, for up to 5,000 nodes.

    Those within rounding error of 0, which the spectral methods drop, are returned as exactly 0.

    Examples
    --------
    >>> import networkx as nx
    >>> spectrum(nx.star_graph(3)).real.round(6)
    array([ 1.,  0.,  0., -1.])
    """
    network = as_network(graph, weight)
    if network.size > SPECTRUM_LIMIT:
        raise ValueError(
            f"the spectrum is computed for at most {SPECTRUM_LIMIT:,} nodes, not {network.size:,}"
        )
    if is_symmetric(network):
        values = np.linalg.eigvalsh(_symmetrised(network)[0])
    else:
        values = np.linalg.eigvals(network.walk.matrix.toarray())
    return np.sort_complex(np.where(abs(values) < _ZERO, 0, values))[::-1]


def spectral_coordinates(network: Network) -> Reals:
    """Return a row per node: its entries in W's eigenvectors outside the kernel, each times λ.

    With symmetric weights the eigenvectors are π-orthonormal, so that angles between rows do not
    depend on the solver. Otherwise they have length 1, and give a real and an imaginary coordinate.
    """
    if is_symmetric(network):
        matrix, roots = _symmetrised(network)
        values, vectors = np.linalg.eigh(matrix)
        return (vectors * values)[:, abs(values) >= _ZERO] / roots[:, None]
    values, vectors = np.linalg.eig(network.walk.matrix.toarray())
    weighted = (vectors * values)[:, abs(values) >= _ZERO]
    return np.hstack([weighted.real, weighted.imag])


def _symmetrised(network: Network) -> tuple[Reals, Reals]:
    """Return diag(√π)·W·diag(1/√π), which is symmetric with W's eigenvalues, and √π."""
    visits = occupancy(network).visits
    roots = np.sqrt(np.where(visits > 0, visits, 1.0))
    return network.walk.matrix.toarray() * roots[:, None] / roots, roots
