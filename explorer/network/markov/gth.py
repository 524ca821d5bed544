"""The stationary distribution of a dense irreducible chain, by GTH elimination.

Grassmann, Taksar and Heyman take each pivot as the sum of a row's other entries. Nothing is
subtracted, so every entry of the answer is accurate, however slowly the chain mixes.
"""

import numpy as np

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Reals, compiled

TINY = np.finfo(np.float64).tiny
_BLOCK = 64


def dense_log_stationary(rates: Reals, stop: Stop) -> Reals:
    """Return log(π / π₀), overwriting `rates`, whose diagonal is ignored."""
    pivots = np.ones(len(rates))
    for high in range(len(rates), 1, -_BLOCK):
        raise_if_stopped(stop)
        low = max(high - _BLOCK, 1)
        eliminate(rates, pivots, low, high)
        rates[:low, :low] += rates[:low, low:high] @ rates[low:high, :low]
    return substitute(rates, pivots)


@compiled
def eliminate(rates: Reals, pivots: Reals, low: int, high: int) -> None:
    """Eliminate states `high` − 1 down to `low`, but leave the block `[:low, :low]` as it is."""
    for state in range(high - 1, low - 1, -1):
        onward = rates[state, :state]
        pivots[state] = TINY
        for target in range(state):
            pivots[state] += onward[target]
        for target in range(state):
            onward[target] /= pivots[state]
        for source in range(state):
            inward = rates[source, state]
            if inward:
                first = low if source < low else 0
                row, part = rates[source, first:state], onward[first:]
                for target in range(len(row)):
                    row[target] += inward * part[target]


@compiled
def substitute(rates: Reals, pivots: Reals) -> Reals:
    """Return log(π / π₀), once all states but 0 are eliminated. π itself could overflow."""
    logs, lowest = np.zeros(len(rates)), 0.0
    for state in range(1, len(rates)):
        top, inflow = lowest, 0.0
        for source in range(state):
            if rates[source, state]:
                top = max(top, logs[source])
        for source in range(state):
            if rates[source, state]:
                inflow += rates[source, state] * np.exp(logs[source] - top)
        logs[state] = top + np.log(max(inflow, TINY)) - np.log(pivots[state])
        lowest = min(lowest, logs[state])
    return logs
