"""The leading eigenvalue and eigenvector of a simple graph's adjacency matrix."""

import math
from functools import partial

from explorer.execution.stopping import Stop, interruptible
from explorer.network.compiled import Indices
from explorer.network.measures.errors import PastLimit
from explorer.network.measures.lanczos import lanczos

# Lanczos steps × (nodes + 2 × edges). Only a chain of some 100,000 nodes needs more.
WORK_LIMIT = 3 * 10**10


def leading_eigenpair(indptr: Indices, indices: Indices, stop: Stop = None) -> tuple[float, float]:
    """Return the top eigenvalue and the mean entry of its unit eigenvector.

    Where rounding cannot tell the top eigenvalues apart, the vector is the one among theirs that
    lies nearest to constant, as with power iteration.
    """
    size = len(indptr) - 1
    most_steps = WORK_LIMIT // (size + len(indices))
    steps = min(2 * size + 100, most_steps // 100)
    while True:
        run = partial(lanczos, indptr, indices, False, 1e-9, steps)
        value, cosine = interruptible(run, stop) if steps * len(indices) > 10**8 else run()
        if not math.isnan(value):
            return value, cosine / math.sqrt(size)
        if steps == most_steps:
            raise PastLimit(f"past its limit of {steps:,} Lanczos steps on a graph of this size")
        steps = min(10 * steps, most_steps)
