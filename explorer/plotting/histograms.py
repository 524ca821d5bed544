"""Histograms of controls' values, each with the graph's own value."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from explorer.network.compiled import Reals
from explorer.network.controls.sampling import rounding_slack
from explorer.plotting.palette import BLUE, ORANGE
from explorer.plotting.subplots import Subplots

BARS = 24


class Histogram(NamedTuple):
    """One property of a graph and of its controls. `reason` says why `z` is NaN, if it is."""

    title: str
    controls: Reals
    whole: bool
    value: float
    z: float
    p_value: float
    reason: str
    #: A few words to lead the caption.
    finding: str = ""


def histogram_grid(histograms: Sequence[Histogram]) -> dict[str, Any]:
    """Return a plotly spec with two histograms to a row, legible at 420 × 290 pixels for four."""
    margin = {"l": 50, "r": 16, "t": 44, "b": 40}
    figure = Subplots(len(histograms), 2, (0.22, 0.5), margin=margin)
    figure.layout["legend"] |= {"y": 1, "font": {"size": 11}, "itemclick": False}
    del figure.layout["height"]  # Up to two rows fit whatever holds them.
    if len(histograms) > 4:
        figure.layout["height"] = 160 * math.ceil(len(histograms) / 2)
    line = {"color": ORANGE, "width": 2, "dash": "4px,2px"}
    for cell, histogram in enumerate(histograms):
        values = histogram.controls[np.isfinite(histogram.controls)]
        edges = bin_edges(values, histogram.whole)
        width = float(edges[1] - edges[0])
        centres = (edges[:-1] + width / 2).tolist() if len(values) else []
        bars = {
            "type": "bar",
            "x": centres,
            "y": np.histogram(values, edges)[0][: len(centres)].tolist(),
            "width": 0.94 * width,
            "marker": {"color": BLUE, "line": {"width": 0}},
            "hovertemplate": "%{y} controls near %{x:.3g}<extra></extra>",
        }
        figure.add(cell, "Random controls", bars)
        x = {"range": _span([*centres, histogram.value], width), "showgrid": False}
        y = {"rangemode": "nonnegative"}
        figure.axes(cell, _axis(histogram.title, 5) | x, _axis("Controls", 4) | y)
        if math.isfinite(histogram.value):
            figure.upright(cell, histogram.value, line)
        caption = _caption(histogram)
        figure.heading(cell, caption, hovertext=histogram.reason or None, font={"size": 11})
    figure.layout["showlegend"] = True
    for shape in figure.layout.get("shapes", [])[:1]:
        shape |= {"name": "This graph", "showlegend": True}
    return figure.spec


def bin_edges(values: Reals, whole: bool, bars: int = BARS) -> Reals:
    """Return the edges of about `bars` equal bins, which each span equally many possible values."""
    least, spread = (float(values.min()), float(np.ptp(values))) if len(values) else (0.0, 0.0)
    if not spread or spread <= rounding_slack(values):
        return least + np.array([-0.5, 0.5]) * (1.0 if whole else max(abs(least), 0.1) / bars)
    step = 1.0 if whole else _step(values, spread / bars)
    width = step * math.ceil(spread / bars / step)
    return least - step / 2 + width * np.arange(int((spread + step / 2) / width) + 2)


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
    known = [mark for mark in marks if math.isfinite(mark)] or [0.0]
    margin = max(0.05 * (max(known) - min(known)), width if len(set(known)) > 1 else 3 * width)
    return [min(known) - margin, max(known) + margin]


def _axis(title: str, ticks: int) -> dict[str, Any]:
    return {
        "title": {"text": title, "font": {"size": 11}, "standoff": 3},
        "tickfont": {"size": 10},
        "tickangle": 0,
        "nticks": ticks,
    }


def _caption(row: Histogram) -> str:
    if math.isnan(row.value):
        return "undefined for this graph"
    value = f"{row.value:,.0f}" if abs(row.value) >= 100 else f"{row.value:z.3g}"
    parts = [f"<b>{row.finding}</b>"] if row.finding else []
    parts += [f'<span style="color:{ORANGE}"><b>{value}</b></span>']
    if not (row.finding and math.isnan(row.z)):
        parts.append("Z undefined" if math.isnan(row.z) else f"Z = {row.z:z.1f}")
    if not math.isnan(row.p_value):
        parts.append(f"p = {row.p_value:.2g}")
    return " · ".join(parts).replace(" -", " −").replace(">-", ">−")
