"""How far a value lies from those of its controls. A control with no value is left out."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from explorer.catalogue import Reading
from explorer.network.compiled import Reals
from explorer.network.controls.sampling import rounding_slack


class Comparison(NamedTuple):
    """One property of a graph beside its controls. `reason` says why `z` is NaN, if it is."""

    value: float
    mean: float
    sd: float
    z: float
    p_value: float
    reason: str


def compare(own: Reading, values: Reals, rigid: str = "", *, two_sided: bool = True) -> Comparison:
    """Return the Z-score and the rank p-value. `rigid` is why the controls cannot vary."""
    values = values[~np.isnan(values)]
    if not len(values):
        reason = own.note if math.isnan(own.value) else "no control has a value"
        return Comparison(own.value, math.nan, math.nan, math.nan, math.nan, reason)
    mean = sd = math.nan
    if np.isfinite(values).all():
        mean = float(values.mean())
        sd = float(values.std(ddof=1)) if np.ptp(values) > rounding_slack(values) else 0.0
    if math.isnan(own.value):
        return Comparison(own.value, mean, sd, math.nan, math.nan, own.note)
    beyond = reaching(own.value, values)
    if two_sided:
        beyond = min(beyond, reaching(-own.value, -values))
    p_value = min(1.0, (1 + two_sided) * (1 + beyond) / (1 + len(values)))
    if not sd > 0:
        reason = rigid or ("the controls do not vary" if sd == 0 else "some controls are infinite")
        return Comparison(own.value, mean, sd, math.nan, p_value, reason)
    return Comparison(own.value, mean, sd, (own.value - mean) / sd, p_value, "")


def reaching(value: float, values: Reals) -> int:
    """Return how many of `values` are at or above `value`."""
    return int(np.count_nonzero(values >= value - rounding_slack(values)))


def z_scores(own: ArrayLike, values: Reals) -> Reals:
    """Return (own − mean) / sd for each column of `values`: NaN where it does not vary."""
    pairs = zip(np.asarray(own, np.float64), values.T, strict=True)
    return np.array([compare(Reading(value), column).z for value, column in pairs])
