"""What the emergence paper's figures share: seeded graphs, and curves with their spread."""

from __future__ import annotations

from numbers import Integral
from typing import Any

import pandas as pd

from explorer.network.arguments import Seed, generator, real_number, whole_number
from explorer.studies.measuring import listed
from explorer.studies.palette import translucent
from explorer.studies.subplots import Subplots

MOST_GRAPHS = 10_000
BAND_NOTE = "Mean and middle 80%:"


def graph_seeds(graphs: int, seed: Seed) -> list[int]:
    """Return a seed for each graph. It is used at every α, which makes curves smoother."""
    count = whole_number("graphs", graphs, 1, MOST_GRAPHS)
    return generator(seed).integers(2**31, size=count).tolist()


def shared_seed(seed: Seed) -> int:
    """Return one seed for several tasks to share. A whole number stands for itself."""
    return whole_number("seed", seed) if isinstance(seed, Integral) else graph_seeds(1, seed)[0]


def checked_alphas(alphas: Any) -> list[float]:
    """Return one α or several as a rising list."""
    return sorted(real_number("alpha", alpha) for alpha in listed("alphas", alphas))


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
    figure.scatter(cell, None, band)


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
    figure.scatter(cell, name, line)
