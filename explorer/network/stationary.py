"""Where a random walker spends its time."""

from __future__ import annotations

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from explorer.execution.stopping import Stop
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network

SINK = -1
TRANSIENT = 0

# Floats must hold products of visits, so a node counts as at most this much rarer than another of
# its kind, transient or closed.
_LOG_RANGE = np.log(1e140)
# A closed class is visited without end. Its nodes outweigh any transient node by at least this.
_LOG_FOREVER = np.log(1e12)


@dataclass(frozen=True, eq=False)
class Occupancy:
    """The long-run behaviour of the walk.

    Attributes
    ----------
    visits
        Each node's weight within a macro-node. With symmetric weights it is proportional to
        strength. Otherwise one walker starts at each node: it is proportional to the expected
        number of visits at a transient node, and far greater in a closed class, where it is
        proportional to the stationary distribution times the walkers that arrive.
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
        symmetric = is_symmetric(network)
        _KNOWN[network] = _by_strength(network) if symmetric else _by_walking(network.walk, stop)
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


def _by_walking(walk: Network, stop: Stop) -> Occupancy:
    from explorer.network.markov.components import log_visits  # SciPy's solvers are slow to import.

    component = _strong_components(walk)
    leaving = component[walk.sources] != component[walk.indices]
    is_open = np.bincount(component[walk.sources[leaving]], minlength=walk.size) > 0
    classes = np.where(is_open[component], TRANSIENT, component + 1).astype(np.int32)
    classes[walk.degrees == 0] = SINK

    logs, arrivals = log_visits(walk, component, stop)
    closed, sinks = classes > TRANSIENT, classes == SINK
    logs[sinks] = np.log(arrivals[sinks])
    top = logs[~closed].max(initial=0.0)
    logs[~closed] = np.maximum(logs[~closed], top - _LOG_RANGE)
    if closed.any():
        members, totals = classes[closed], np.full(walk.size + 1, -np.inf)
        np.logaddexp.at(totals, members, logs[closed])
        shares = np.maximum(logs[closed] - totals[members], -_LOG_RANGE)
        shares += np.log(np.bincount(members, arrivals[closed])[members])
        logs[closed] = shares - shares.min() + top + _LOG_FOREVER
    return Occupancy(np.exp(logs - max(logs.max() - _LOG_RANGE, 0.0)), classes)


def _strong_components(walk: Network) -> Indices:
    from scipy.sparse.csgraph import connected_components

    return connected_components(walk.matrix, connection="strong")[1]
