"""Walkers through any chain, one strong component at a time, in topological order.

One walker starts at each node. A component that they leave is made irreducible by one more state,
the outside, which supplies its arrivals and takes its departures.
"""

import numpy as np
from scipy import sparse

from explorer.execution.stopping import Stop
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.markov.gth import eliminate, substitute
from explorer.network.markov.irreducible import log_stationary

# Components of up to this many nodes are solved without a return to Python.
_SMALL = 128


def log_visits(walk: Network, component: Indices, stop: Stop) -> tuple[Reals, Reals]:
    """Return the logarithm of each node's visits, and how many walkers start or enter there.

    In a component that no walker leaves, the visits are known only up to a factor. `component`
    must number the strong components so that no edge leads to a higher number, as SciPy does.
    """
    if (component[walk.sources] < component[walk.indices]).any():
        raise RuntimeError("the strong components are not in reverse topological order")
    order = np.argsort(-component, kind="stable")
    bounds = np.append(0, np.bincount(component)[::-1].cumsum())
    steps = Network.from_matrix(walk.matrix[order][:, order], True)
    logs, arrivals = np.full(walk.size, np.nan), np.ones(walk.size)
    while done := _advance(steps.indptr, steps.indices, steps.weights, bounds, arrivals, logs):
        bounds = bounds[done - 1 :]
        start, end = bounds[:2]
        rows = steps.matrix[start:end]
        rates, exits = rows[:, start:end], rows[:, end:].sum(axis=1)
        if exits.any():
            rates = sparse.block_array([[None, arrivals[None, start:end]], [exits[:, None], rates]])
        found = log_stationary(sparse.csr_array(rates), stop)
        logs[start:end] = found[1:] - found[0] if exits.any() else found
    place = np.argsort(order)
    return logs[place], arrivals[place]


@compiled
def _advance(
    indptr: Indices,
    indices: Indices,
    chances: Reals,
    bounds: np.ndarray,
    arrivals: Reals,
    logs: Reals,
) -> int:
    """Fill in `logs` for small components, and pass their walkers on to `arrivals`.

    Return the number, from 1, of the first large component that is unsolved, or 0 at the end.
    """
    for number in range(1, len(bounds)):
        start, end = bounds[number - 1], bounds[number]
        entries = range(indptr[start], indptr[end])
        if np.isnan(logs[start]):
            if end - start > _SMALL:
                return number
            outside = 0
            for entry in entries:
                outside |= indices[entry] >= end
            size = end - start + outside
            rates, pivots = np.zeros((size, size)), np.zeros(size)
            for node in range(start, end):
                state = node - start + outside
                rates[0, state] += arrivals[node] * outside
                for entry in range(indptr[node], indptr[node + 1]):
                    target = indices[entry] - start + outside if indices[entry] < end else 0
                    rates[state, target] += chances[entry]
            eliminate(rates, pivots, 1, size)
            found = substitute(rates, pivots)
            for node in range(start, end):
                logs[node] = found[node - start + outside]
        for node in range(start, end):
            for entry in range(indptr[node], indptr[node + 1]):
                if indices[entry] >= end:
                    arrivals[indices[entry]] += np.exp(logs[node] + np.log(chances[entry]))
    return 0
