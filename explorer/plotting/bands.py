"""Curves of a mean with a band for its spread, as in the emergence paper's figures."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from explorer.plotting.palette import translucent
from explorer.plotting.subplots import Subplots

BAND_NOTE = "Mean and middle 80%:"


class Spread(NamedTuple):
    """At each distinct x, the mean and the 10th and 90th percentiles of the values there."""

    x: list[float]
    mean: list[float]
    low: list[float]
    high: list[float]


def spread_of(x: ArrayLike, values: ArrayLike) -> Spread:
    """Summarise values by their x, leaving out NaN. Figures that fill in live call this often."""
    x, values = np.asarray(x, np.float64), np.asarray(values, np.float64)
    order = np.lexsort((values, x))
    order = order[~np.isnan(values[order])]
    if not len(order):
        return Spread([], [], [], [])
    places, firsts, counts = np.unique(x[order], return_index=True, return_counts=True)
    ranks = firsts + np.array([[0.1], [0.9]]) * (counts - 1)
    low, high = np.interp(ranks, np.arange(len(order)), values[order]).tolist()
    means = np.add.reduceat(values[order], firsts) / counts
    return Spread(places.tolist(), means.tolist(), low, high)


def draw_band(figure: Subplots, cell: int, name: str, colour: str, spread: Spread) -> None:
    """Shade from the 10th to the 90th percentile."""
    band = {
        "x": spread.x + spread.x[::-1],
        "y": spread.low + spread.high[::-1],
        "mode": "none",
        "fill": "toself",
        "fillcolor": translucent(colour, 0.18),
        "hoverinfo": "skip",
        "legendgroup": name,
    }
    figure.add(cell, None, band)


def draw_mean(
    figure: Subplots,
    cell: int,
    name: str,
    colour: str,
    spread: Spread,
    symbol: str,
    marker: dict[str, Any],
) -> None:
    """Draw the mean. `symbol` is what a tooltip calls x."""
    line = {
        "x": spread.x,
        "y": spread.mean,
        "mode": "lines+markers",
        "line": {"color": colour, "width": 1.5},
        "marker": marker,
        "hovertemplate": f"%{{y:.3g}} at {symbol} = %{{x}}",
    }
    figure.add(cell, name, line)
