"""The eigenvalues and eigenvectors of the walk, by dense linear algebra."""

from __future__ import annotations

from functools import partial

import numpy as np
from numpy.typing import NDArray

from explorer.execution.stopping import Stop, interruptible
from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.stationary import is_symmetric, occupancy

SPECTRUM_LIMIT = 5_000

# An eigenvalue smaller than this belongs to the kernel.
_ZERO = 1e-10


def spectrum(
    graph: GraphLike, *, weight: str | None = "weight", stop: Stop = None
) -> NDArray[np.complex128]:
    """Return the eigenvalues of the walk W, by descending real part, for up to 5,000 nodes.

    Those within rounding error of 0, which the spectral methods drop, are returned as exactly 0.
    With symmetric weights there are as many as the property "kernel_dimension". Otherwise there can
    be more: it counts what one step wipes out, and they count what any number of steps does.
    Setting the `threading.Event` `stop` raises `Stopped`.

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
    values: NDArray[np.inexact]
    if is_symmetric(network):
        values = interruptible(partial(np.linalg.eigvalsh, _symmetrised(network)), stop)
    else:
        values = interruptible(partial(np.linalg.eigvals, network.walk.matrix.toarray()), stop)
    return np.sort_complex(np.where(abs(values) < _ZERO, 0, values))[::-1]


def spectral_coordinates(network: Network) -> Reals:
    """Return a row per node: its entries in W's eigenvectors outside the kernel, each times λ.

    With symmetric weights the eigenvectors are π-orthonormal, so that angles between rows do not
    depend on the solver. Otherwise they have length 1, and give a real and an imaginary coordinate.
    """
    if is_symmetric(network):
        visits = occupancy(network).visits
        roots = np.sqrt(np.where(visits > 0, visits, 1.0))
        values, vectors = np.linalg.eigh(_symmetrised(network))
        return (vectors * values)[:, abs(values) >= _ZERO] / roots[:, None]
    values, vectors = np.linalg.eig(network.walk.matrix.toarray())
    weighted = (vectors * values)[:, abs(values) >= _ZERO]
    return np.hstack([weighted.real, weighted.imag])


def _symmetrised(network: Network) -> Reals:
    """Return diag(√π)·W·diag(1/√π), whose entries are √(Wᵢⱼ·Wⱼᵢ). It has W's eigenvalues."""
    roots = network.walk.matrix.sqrt()
    return (roots * roots.T).toarray()
