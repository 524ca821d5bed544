"""The figure of `unusualness`: a histogram of controls per property, with the graph's own value."""

import math
from typing import Any

import numpy as np

from explorer.catalogue import PROPERTIES
from explorer.network.compiled import Reals
from explorer.plotting.palette import BLUE, ORANGE
from explorer.plotting.subplots import Subplots
from explorer.studies.z_scores import Comparison, rounding_slack

BARS = 24


def histogram_grid(rows: dict[str, Comparison], columns: dict[str, Reals]) -> dict[str, Any]:
    """Return a plotly spec with two histograms to a row, legible at 560 × 300 pixels for four."""
    margin = {"l": 50, "r": 12, "t": 22, "b": 40}
    figure = Subplots(len(rows), 2, (0.22, 0.46), margin=margin, showlegend=False)
    del figure.layout["height"]  # Up to two rows fit whatever holds them.
    if len(rows) > 4:
        figure.layout["height"] = 160 * math.ceil(len(rows) / 2)
    for cell, (name, row) in enumerate(rows.items()):
        values = columns[name][~np.isnan(columns[name])]
        centres, counts, width = _bars(values, PROPERTIES[name].whole)
        bars = {
            "type": "bar",
            "x": centres,
            "y": counts,
            "width": 0.94 * width,
            "marker": {"color": BLUE, "line": {"width": 0}},
            "hovertemplate": "%{y} controls near %{x:.3g}<extra></extra>",
        }
        figure.add(cell, "controls", bars)
        x = {"range": _span([*centres, row.value], width), "showgrid": False}
        y = {"rangemode": "tozero"}
        figure.axes(cell, _axis(PROPERTIES[name].label, 6) | x, _axis("Controls", 4) | y)
        if not math.isnan(row.value):
            figure.upright(cell, row.value, {"color": ORANGE, "width": 2, "dash": "4px,2px"})
        figure.heading(cell, _caption(row), hovertext=row.reason or None, font={"size": 11})
    return figure.spec


def _bars(values: Reals, whole: bool) -> tuple[list[float], list[int], float]:
    """Return the centres, heights and width of bars that each span equally many possible values."""
    if not len(values):
        return [], [], 1.0
    least, spread = float(values.min()), float(np.ptp(values))
    if spread <= rounding_slack(values):
        return [least], [len(values)], 1.0 if whole else max(abs(least), 0.1) / BARS
    step = 1.0 if whole else _step(values, spread / BARS)
    width = step * math.ceil(spread / BARS / step)
    start = least - step / 2
    counts = np.bincount(((values - start) / width).astype(np.int64))
    return (start + width * (np.arange(len(counts)) + 0.5)).tolist(), counts.tolist(), width


def _step(values: Reals, otherwise: float) -> float:
    """Return the spacing of the values if they come in steps, as clustering does by the triangle.

    Bars of any other width would form a comb.
    """
    distinct, counts = np.unique(values, return_counts=True)
    offsets = np.abs(distinct - distinct[counts.argmax()])
    step = float(offsets[np.where(offsets > otherwise / 2, counts, 0).argmax()])
    steps = offsets / step
    in_step = counts[np.abs(steps - np.rint(steps)) < 0.25].sum()
    return step if in_step > 0.95 * len(values) else otherwise


def _span(marks: list[float], width: float) -> list[float]:
    known = [mark for mark in marks if not math.isnan(mark)] or [0.0]
    margin = max(0.05 * (max(known) - min(known)), width if len(set(known)) > 1 else 3 * width)
    return [min(known) - margin, max(known) + margin]


def _axis(title: str, ticks: int) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 11}, "standoff": 3},
        "tickfont": {"size": 10},
        "tickangle": 0,
        "nticks": ticks,
    }


def _caption(row: Comparison) -> str:
    if math.isnan(row.value):
        return "undefined for this graph"
    value = f"{row.value:,.0f}" if abs(row.value) >= 100 else f"{row.value:z.3g}"
    parts = [f'<span style="color:{ORANGE}">this graph {value}</span>']
    parts.append("Z undefined" if math.isnan(row.z) else f"Z = {row.z:z.1f}")
    if not math.isnan(row.z):
        parts.append(f"p = {row.p_value:.2g}")
    return " · ".join(parts).replace(" -", " −")
