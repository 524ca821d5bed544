"""Curves of a mean with a band for its spread, as in the emergence paper's figures."""

from typing import Any

import pandas as pd

from explorer.plotting.palette import translucent
from explorer.plotting.subplots import Subplots

BAND_NOTE = "Mean and middle 80%:"


def draw_band(figure: Subplots, cell: int, name: str, colour: str, values: pd.Series) -> None:
    """Shade from the 10th to the 90th percentile of `values`, against their index."""
    groups = values.dropna().astype(float).groupby(level=0)
    outline = pd.concat([groups.quantile(0.1), groups.quantile(0.9).iloc[::-1]])
    band = {
        "x": outline.index.tolist(),
        "y": outline.tolist(),
        "mode": "none",
        "fill": "toself",
        "fillcolor": translucent(colour, 0.18),
        "hoverinfo": "skip",
        "legendgroup": name,
    }
    figure.add(cell, None, band)


def draw_mean(
    figure: Subplots, cell: int, name: str, colour: str, values: pd.Series, marker: dict[str, Any]
) -> None:
    """Draw the mean of `values` against their index."""
    mean = values.dropna().groupby(level=0).mean()
    line = {
        "x": mean.index.tolist(),
        "y": mean.tolist(),
        "mode": "lines+markers",
        "line": {"color": colour, "width": 1.5},
        "marker": marker,
        "hovertemplate": f"%{{y:.3g}} at {values.index.name} = %{{x}}",
    }
    figure.add(cell, name, line)
