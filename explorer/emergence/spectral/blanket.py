"""The pairs of nodes that a search may group."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorer.network.core import Network
from explorer.network.stationary import SINK, occupancy


def groupable_pairs(network: Network) -> NDArray[np.bool_]:
    """Return a dense matrix of whether two nodes may be grouped on their own account.

    One must be in the other's Markov blanket: its parent, its child, or another parent of its
    child. Neither may be a sink, and if one is in a closed class, the other must be in it too.
    """
    steps = (network.walk.matrix.toarray() > 0).astype(np.float32)
    classes = occupancy(network).classes
    blanket = (steps + steps.T + steps @ steps.T) > 0
    return blanket & (classes[:, None] == classes) & (classes != SINK)
