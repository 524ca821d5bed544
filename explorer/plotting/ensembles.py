"""The figures of studies that compare ensembles of assembly runs."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.network.compiled import Reals
from explorer.plotting.histograms import bin_edges
from explorer.plotting.palette import BLUE, GREY, ORANGE, tag_colour, translucent
from explorer.plotting.subplots import Subplots

CALL_OUTS = (2, 4)
CALL_OUT_HEIGHT = 9  # in percentage points
BINS = 30


def atypicality_figure(shares: pd.DataFrame) -> dict[str, Any]:
    """Chart the percentages past each threshold, which have a column per model and property."""
    models = shares.columns.unique(0)
    figure = Subplots(len(models), columns=len(models))
    for cell, model in enumerate(models):
        figure.heading(cell, model)
        figure.axes(
            cell,
            {
                "title": {"text": "Threshold on |Z|"},
                "range": [0, float(shares.index[-1])],
                "dtick": 2,
            },
            {
                "title": {"text": "" if cell else "Graphs past the threshold (%)"},
                "range": [-4, 104],
            },
        )
        for number, name in enumerate(shares[model]):
            curve = {
                "x": shares.index.tolist(),
                "y": shares[model, name].tolist(),
                "mode": "lines",
                "line": {"color": tag_colour(number), "width": 2},
                "hovertemplate": "%{y:.1f}% past %{x}",
            }
            figure.add(cell, name, curve)
        for threshold in CALL_OUTS:
            _call_out(figure, cell, threshold, shares[model].loc[threshold].to_numpy())
    return figure.spec


def _call_out(figure: Subplots, cell: int, threshold: float, shares: Reals) -> None:
    """Label where each curve crosses a threshold, moving the labels as little as parts them."""
    from scipy.optimize import isotonic_regression

    guide = {"x": [threshold] * 2, "y": [0, 100], "mode": "lines", "hoverinfo": "skip"}
    figure.add(cell, None, {**guide, "line": {"color": GREY, "width": 1, "dash": "dot"}})
    order = np.argsort(shares)[: np.count_nonzero(~np.isnan(shares))]
    if not len(order):
        return
    stack = min(CALL_OUT_HEIGHT, 100 / len(order)) * np.arange(len(order))
    heights = isotonic_regression(shares[order] - stack).x.clip(0, 100 - stack[-1]) + stack
    side = -1 if threshold == CALL_OUTS[0] else 1
    for number, height in zip(order.tolist(), heights.tolist(), strict=True):
        colour = tag_colour(number)
        label = {
            "text": f"{shares[number]:.0f}%",
            "x": threshold,
            "y": float(shares[number]),
            "ax": 12 * side,
            "ay": height,
            "xanchor": "left" if side > 0 else "right",
            "font": {"size": 11, "color": "white" if number == 0 else "black"},
            "bgcolor": colour,
            "arrowcolor": colour,
            "arrowhead": 6,
            "arrowwidth": 1,
            "arrowsize": 1.4,
        }
        figure.annotate(cell, label)


def erasure_figure(
    table: pd.DataFrame, first: pd.DataFrame, second: pd.DataFrame, axes: list[tuple[str, bool]]
) -> dict[str, Any]:
    """Overlay two ensembles' histograms. `axes` has each one's title, and whether it is a count."""
    figure = Subplots(len(table), columns=2)
    for cell, test in enumerate(table.itertuples()):
        name, (title, whole) = test.property, axes[cell]
        samples = [ensemble[name].dropna().to_numpy(float) for ensemble in (first, second)]
        edges, scale = _bins(np.concatenate(samples), whole)
        figure.axes(
            cell,
            {"title": {"text": title}, **scale},
            {"title": {"text": "Runs (%)"}, "rangemode": "tozero"},
        )
        for sample, label, colour in zip(
            samples, ("Assembled", "History erased"), (BLUE, ORANGE), strict=True
        ):
            shares = 100 * np.histogram(sample, edges)[0] / max(len(sample), 1)
            outline = {
                "x": np.repeat(edges, 2).tolist(),
                "y": [0, *np.repeat(shares, 2).tolist(), 0],
                "mode": "lines",
                "line": {"color": colour, "width": 1.5},
                "fill": "tozeroy",
                "fillcolor": translucent(colour, 0.3),
                "hovertemplate": "%{y:.1f}% of runs",
            }
            figure.add(cell, label, outline)
        if not np.isnan(test.p_value):
            chance = "p < 0.0001" if test.p_value < 1e-4 else f"p = {test.p_value:.2g}"
            figure.heading(cell, f"D = {test.statistic:.2f}, {chance}")
    return figure.spec


def _bins(values: Reals, whole: bool) -> tuple[Reals, dict[str, Any]]:
    """Return bin edges, and the settings of their axis: logarithmic if the values span decades."""
    if not whole and len(values) and 1e-9 < values.min() < values.max() / 100:
        return np.geomspace(values.min(), values.max(), BINS + 1), {"type": "log", "dtick": 1}
    return bin_edges(values, whole, BINS), {}


def map_figure(
    chances: list[float], limits: list[int | None], means: Reals, title: str
) -> dict[str, Any]:
    """Return a heatmap of means, with a row per largest M and a column per p."""
    heatmap = {
        "type": "heatmap",
        "x": [f"{chance:g}" for chance in chances],
        "y": ["no limit" if most is None else str(most) for most in limits],
        "z": means.tolist(),
        "colorscale": "Viridis",
        "colorbar": {"title": {"text": title, "side": "right"}, "thickness": 14, "outlinewidth": 0},
        "texttemplate": "%{z:,.3r}",
        "hovertemplate": "p = %{x}, largest M = %{y}: %{z:.4g}<extra></extra>",
        "hoverongaps": False,
        "xgap": 2,
        "ygap": 2,
    }
    axis = {"type": "category", "showgrid": False}
    layout = {
        "xaxis": {**axis, "title": {"text": "p, the chance that L must be a largest graph"}},
        "yaxis": {**axis, "title": {"text": "Largest M"}},
        "margin": {"l": 70, "r": 20, "t": 30, "b": 50},
    }
    return {"data": [heatmap], "layout": layout}
