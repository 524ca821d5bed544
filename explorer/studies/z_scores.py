"""How far a value lies from those of its controls. A control with no value is left out."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from explorer.catalogue import Reading
from explorer.network.compiled import Reals


class Comparison(NamedTuple):
    """One property of a graph beside its controls. `reason` says why `z` is NaN, if it is."""

    value: float
    mean: float
    sd: float
    z: float
    p_value: float
    reason: str


def compare(own: Reading, values: Reals, rigid: str = "") -> Comparison:
    """Return the Z-score and the two-sided rank p-value. `rigid` is why controls cannot vary."""
    values = values[~np.isnan(values)]
    if not len(values):
        reason = own.note if math.isnan(own.value) else "no control has a value"
        return Comparison(own.value, math.nan, math.nan, math.nan, math.nan, reason)
    mean, slack = float(values.mean()), rounding_slack(values)
    sd = float(values.std(ddof=1)) if np.ptp(values) > slack else 0.0
    if math.isnan(own.value):
        return Comparison(own.value, mean, sd, math.nan, math.nan, own.note)
    beyond = min((values >= own.value - slack).sum(), (values <= own.value + slack).sum())
    p_value = min(1.0, 2 * (1 + int(beyond)) / (1 + len(values)))
    if sd == 0:
        reason = rigid or "the controls do not vary"
        return Comparison(own.value, mean, sd, math.nan, p_value, reason)
    return Comparison(own.value, mean, sd, (own.value - mean) / sd, p_value, "")


def z_scores(own: ArrayLike, values: Reals) -> Reals:
    """Return (own − mean) / sd for each column of `values`: NaN where it does not vary."""
    pairs = zip(np.asarray(own, np.float64), values.T, strict=True)
    return np.array([compare(Reading(value), column).z for value, column in pairs])


def rounding_slack(values: Reals) -> float:
    """Return how far apart two of these may be and still tie.

    Graphs that differ only in the order of their nodes give values that differ by rounding.
    """
    return 1e-9 * float(np.abs(values).max()) + 1e-13
