"""Where a random walker spends its time."""

from __future__ import annotations

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from explorer.execution.stopping import Stop, interruptible
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network

SINK = -1
TRANSIENT = 0

# δ, the chance that a walker vanishes at each step. It stands for the limit δ → 0.
_LEAK = 1e-12
_QUICK_ENTRIES = 5_000


@dataclass(frozen=True, eq=False)
class Occupancy:
    """The long-run behaviour of the walk.

    Attributes
    ----------
    visits
        Each node's weight within a macro-node. With symmetric weights it is proportional to
        strength. Otherwise it is x = 1ᵀ(I − (1 − δ)W)⁻¹ as δ → 0: proportional to the stationary
        distribution inside a closed class, and the expected number of visits elsewhere.
    classes
        `SINK`, `TRANSIENT`, or the number from 1 up of the node's closed class. With symmetric
        weights all closed classes share the number 1, since no walk leads into them.
    """

    visits: Reals
    classes: Indices


_KNOWN: WeakKeyDictionary[Network, Occupancy] = WeakKeyDictionary()


def occupancy(network: Network, stop: Stop = None) -> Occupancy:
    """Return the network's occupancy, which is worked out once. It may raise `Stopped`."""
    if network not in _KNOWN:
        if is_symmetric(network):
            _KNOWN[network] = _by_strength(network)
        elif len(network.indices) <= _QUICK_ENTRIES:
            _KNOWN[network] = _by_walking(network.walk)
        else:
            _KNOWN[network] = interruptible(lambda: _by_walking(network.walk), stop)
    return _KNOWN[network]


def is_symmetric(network: Network) -> bool:
    """Whether every edge weighs the same in both directions."""
    return not network.directed or not (network.matrix != network.matrix.T).nnz


def is_strongly_connected(network: Network) -> bool:
    """Whether a walker can get from every node to every other."""
    return bool(_strong_components(network.walk).max() == 0)


def _by_strength(network: Network) -> Occupancy:
    largest = network.weights.max(initial=0.0) or 1.0
    strength = np.bincount(network.sources, network.weights / largest, network.size)
    moves = network.walk.degrees > 0
    # The floor keeps ratios finite where weights span the whole range of a float.
    return Occupancy(np.maximum(strength, 1e-150) * moves, np.where(moves, 1, SINK).astype("i4"))


def _by_walking(walk: Network) -> Occupancy:
    from explorer.network.stationary_solver import balance  # SciPy's solvers are slow to import

    component = _strong_components(walk)
    leaving = component[walk.sources] != component[walk.indices]
    is_open = np.bincount(component[walk.sources[leaving]], minlength=walk.size) > 0
    classes = np.where(is_open[component], TRANSIENT, component + 1).astype(np.int32)
    classes[walk.degrees == 0] = SINK

    step = (1 - _LEAK) * walk.matrix.T.tocsr()
    closed = classes > TRANSIENT
    visits = np.zeros(walk.size)
    visits[~closed] = balance(step[~closed][:, ~closed], np.ones(walk.size - closed.sum()))

    arrivals = (1 + step @ visits)[closed]
    shares = balance(step[closed][:, closed], _LEAK * arrivals)
    # A class's total is the one ill-conditioned quantity, and it is known: all who arrive stay.
    members = classes[closed]
    totals = np.bincount(members, arrivals)[members] / _LEAK
    visits[closed] = shares / np.bincount(members, shares)[members] * totals
    return Occupancy(np.maximum(visits, 1.0), classes)


def _strong_components(walk: Network) -> Indices:
    from scipy.sparse.csgraph import connected_components

    return connected_components(walk.matrix, connection="strong")[1]
