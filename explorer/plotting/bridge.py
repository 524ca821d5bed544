"""The figures of `history_and_emergence` and `selection_and_emergence`."""

from typing import Any

import numpy as np
import pandas as pd

from explorer.plotting.palette import BLUE, GREEN, GREY, ORANGE
from explorer.plotting.subplots import Subplots

LOOKS = {
    "causal_emergence": ("Assembled", BLUE),
    "same_degrees": ("Same degrees", GREEN),
    "erased_history": ("History erased", ORANGE),
    "same_distance_and_degrees": ("Same distance, degrees", GREY),
    "same_distance": ("Same distance", GREY),
    "any_pair": ("Any pair", GREY),
    "best_plain": ("Best plain", ORANGE),
    "mean_plain": ("Mean plain", GREY),
}
LEAST_GAIN = 1e-4


def history_figure(table: pd.DataFrame, runs: pd.DataFrame) -> dict[str, Any]:
    """Return the spread of causal emergence, and each excess over a baseline with its interval."""
    figure = Subplots(3, 3, (0.26, 0))
    _survival(figure, runs[["causal_emergence", "same_degrees", "erased_history"]].astype(float))
    figure.heading(1, "<b>B</b> Assembled minus controls")
    _excess(figure, 1, table[table["measure"] == "causal_emergence"], "Causal emergence (bits)")
    figure.heading(2, "<b>C</b> Grouped minus other pairs")
    _excess(figure, 2, table[table["measure"] == "in_block"], "Share within one reused block")
    figure.layout["margin"]["b"] = 60
    return figure.spec


def selection_figure(table: pd.DataFrame, runs: pd.DataFrame) -> dict[str, Any]:
    """Return each steered run beside its baselines, and the excess over each with its interval."""
    figure, names = Subplots(2, 2, (0.26, 0), showlegend=False), ["causal_emergence", *table.index]
    figure.heading(0, "<b>A</b> Each run and its baselines")
    ticks = {"tickvals": list(range(len(names))), "tickangle": 0, "showgrid": False}
    labels = ["Steered", *(LOOKS[name][0].replace(" ", "<br>") for name in table.index)]
    figure.axes(
        0,
        {"title": {"text": ""}, "ticktext": labels, "range": [-0.5, len(names) - 0.5], **ticks},
        {"title": {"text": "Causal emergence (bits)"}, "rangemode": "tozero"},
    )
    offsets = np.linspace(-0.25, 0.25, len(runs) + 2)[1:-1]
    for place, name in enumerate(names):
        dots = {"x": (place + offsets).tolist(), "y": runs[name].tolist(), "mode": "markers"}
        hover = {"hovertemplate": "%{y:.3g} bits<extra></extra>"}
        figure.add(0, None, dots | hover | {"marker": {"color": LOOKS[name][1], "size": 6}})
    figure.heading(1, "<b>B</b> Steered minus baseline")
    _excess(figure, 1, table, "Causal emergence (bits)")
    figure.layout["margin"] |= {"t": 30, "b": 60}
    return figure.spec


def _survival(figure: Subplots, gains: pd.DataFrame) -> None:
    figure.heading(0, "<b>A</b> How much each run gains")
    x = {"title": {"text": "Causal emergence (bits)"}, "type": "log", "dtick": 1}
    x["exponentformat"] = "none"
    figure.axes(0, x, {"title": {"text": "Runs that gain more (%)"}, "range": [0, 102]})
    levels = np.geomspace(LEAST_GAIN, gains.to_numpy().max(initial=10 * LEAST_GAIN), 100)
    for name in gains.columns:
        label, colour = LOOKS[name]
        above = (gains[name].to_numpy()[:, None] > levels).sum(axis=0)
        curve = {"x": levels.tolist(), "y": (100 * above / max(len(gains), 1)).tolist()}
        hover = {"hovertemplate": "%{y:.0f}% gain over %{x:.2g} bits"}
        figure.add(0, label, curve | hover | {"mode": "lines", "line": {"color": colour}})


def _excess(figure: Subplots, cell: int, rows: pd.DataFrame, title: str) -> None:
    bars = {
        "type": "bar",
        "x": [LOOKS[name][0].replace(" ", "<br>") for name in rows.index],
        "y": rows["difference"].tolist(),
        "width": 0.6,
        "error_y": {"array": (rows["high"] - rows["difference"]).tolist(), "thickness": 1.2},
        "marker": {"color": [LOOKS[name][1] for name in rows.index]},
        "customdata": rows[["observed", "expected"]].to_numpy().tolist(),
        "hovertemplate": "%{customdata[0]:.3g} against %{customdata[1]:.3g}<extra></extra>",
    }
    x = {"title": {"text": "Baseline, with 95% interval"}, "tickangle": 0, "automargin": True}
    figure.axes(cell, x, {"title": {"text": title}})
    figure.add(cell, None, bars)
