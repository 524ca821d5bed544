"""The figures that compare searches."""

from itertools import product
from typing import Any

import pandas as pd

from explorer.emergence.search.methods import METHODS
from explorer.plotting.bands import BAND_NOTE, draw_band, draw_mean, spread_of
from explorer.plotting.palette import tag_colour
from explorer.plotting.subplots import Subplots

TITLES = {"seconds": "Processor time (s)", "causal_emergence": "Causal emergence (bits)"}
# Open shapes stay visible where methods tie.
SYMBOLS = "circle-open", "square-open", "x-thin-open", "triangle-up-open", "cross-thin-open"


def _colour(method: str) -> str:
    return tag_colour(list(METHODS).index(method))


def comparison_figure(table: pd.DataFrame) -> dict[str, Any]:
    """Return bars of each method's gain and time."""
    height, margin = 110 + 36 * len(table), {"r": 20, "t": 20, "b": 50}
    figure = Subplots(2, 2, (0.08, 0), height=height, margin=margin)
    labels = [METHODS[name].label for name in table["method"]]
    for cell, column in enumerate(("causal_emergence", "seconds")):
        names = {"type": "category", "autorange": "reversed", "showticklabels": cell == 0}
        figure.axes(
            cell,
            {
                "title": {"text": TITLES[column]},
                "range": [0, 1.3 * max(table[column], default=0) or 1],
            },
            {"title": {"text": ""}, "automargin": True, **names},
        )
        bars = {
            "type": "bar",
            "orientation": "h",
            "x": table[column].tolist(),
            "y": labels,
            "marker": {"color": [_colour(name) for name in table["method"]]},
            "text": [f"{value:.3g}" for value in table[column]],
            "textposition": "outside",
            "hoverinfo": "x+y",
        }
        figure.add(cell, None, bars)
    return figure.spec


def benchmark_figure(table: pd.DataFrame, n: int, alpha: float) -> dict[str, Any]:
    """Return charts of time and gain, against α at `n` nodes and against size at `alpha`."""
    figure = Subplots(4, columns=2)
    sweeps = ("alpha", "α", "α", f"n = {n:,}"), ("n", "n", "Nodes, n", f"α = {alpha:g}")
    for cell, (column, (varied, symbol, title, fixed)) in enumerate(product(TITLES, sweeps)):
        rows = table[table["varied"] == varied]
        scale = _logarithmic(rows[column]) if column == "seconds" else {"rangemode": "tozero"}
        figure.axes(cell, {"title": {"text": title}}, {"title": {"text": TITLES[column]}, **scale})
        figure.heading(cell, f"<b>{'ABCD'[cell]}</b> {TITLES[column].split(' (')[0]} at {fixed}")
        for number, name in enumerate(table["method"].unique()):
            own, label = rows[rows["method"] == name], METHODS[name].label
            spread = spread_of(own[varied], own[column])
            # Gains differ far more between graphs than between methods, so one band serves for all.
            if column == "seconds" or number == 0:
                draw_band(figure, cell, label, _colour(name), spread)
            marker = {"symbol": SYMBOLS[number % len(SYMBOLS)], "size": 8}
            draw_mean(figure, cell, label, _colour(name), spread, symbol, marker)
    figure.layout["legend"]["title"] = {"text": BAND_NOTE}
    return figure.spec


def _logarithmic(values: pd.Series) -> dict[str, Any]:
    """Return an axis with a tick per decade, or with plotly's finer ticks over a short span."""
    decades = {"dtick": 1} if values.max() > 100 * values.min() else {}
    return {"type": "log", "exponentformat": "power", **decades}
