"""Measures of the degrees of a simple graph."""

import numpy as np

from explorer.network.core import Network
from explorer.network.measures.errors import NoValue


def mean_degree(simple: Network) -> float:
    """Return 2m / n."""
    return len(simple.indices) / simple.size


def degree_variance(simple: Network) -> float:
    """Return the population variance of the degrees."""
    deviations = simple.degrees - mean_degree(simple)
    return float((deviations * deviations).sum()) / simple.size


def assortativity(simple: Network) -> float:
    """Return Pearson's correlation between the degrees at the two ends of an edge."""
    if not len(simple.indices):
        raise NoValue("undefined: no edge joins two nodes")
    degrees = simple.degrees.astype(np.float64)
    deviations = degrees - (degrees * degrees).sum() / len(simple.indices)
    variance = (degrees * deviations * deviations).sum()
    if variance == 0:
        raise NoValue("undefined: every edge joins nodes of one and the same degree")
    covariance = (deviations[simple.sources] * deviations[simple.indices]).sum()
    return max(-1.0, min(1.0, float(covariance / variance)))
