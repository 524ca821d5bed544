"""The figure of `unusualness`: a histogram of controls per property, with the graph's own value."""

import math
from typing import Any

import numpy as np

from explorer.catalogue import PROPERTIES
from explorer.network.compiled import Reals
from explorer.studies.palette import BLUE, RED
from explorer.studies.significance import Comparison, rounding_slack

BARS = 24


def histogram_grid(rows: dict[str, Comparison], columns: dict[str, Reals]) -> dict[str, Any]:
    """Return a plotly spec with two histograms to a row, legible at 560 × 300 pixels for four."""
    across = min(len(rows), 2)
    down = math.ceil(len(rows) / across)
    data: list[dict[str, Any]] = []
    layout: dict[str, Any] = {
        "grid": {
            "rows": down,
            "columns": across,
            "pattern": "independent",
            "xgap": 0.22,
            "ygap": 0.46,
        },
        "margin": {"l": 50, "r": 12, "t": 22, "b": 40},
        "showlegend": False,
        "bargap": 0.06,
        "annotations": [],
        "shapes": [],
    }
    if down > 2:
        layout["height"] = 160 * down
    for place, (name, row) in enumerate(rows.items(), 1):
        number = str(place) if place > 1 else ""
        x, y = f"x{number}", f"y{number}"
        values = columns[name][~np.isnan(columns[name])]
        centres, counts, width = _bars(values, PROPERTIES[name].whole)
        data.append(
            {
                "type": "bar",
                "name": "controls",
                "x": centres,
                "y": counts,
                "width": 0.94 * width,
                "marker": {"color": BLUE, "line": {"width": 0}},
                "hovertemplate": "%{y} controls near %{x:.3g}<extra></extra>",
                "xaxis": x,
                "yaxis": y,
            }
        )
        layout[f"xaxis{number}"] = _axis(PROPERTIES[name].label, 6) | {
            "range": _span([*centres, row.value], width),
            "showgrid": False,
        }
        layout[f"yaxis{number}"] = _axis("Controls", 4) | {"rangemode": "tozero"}
        if not math.isnan(row.value):
            line = {"color": RED, "width": 2, "dash": "4px,2px"}
            layout["shapes"].append(
                {"type": "line", "line": line, "xref": x, "yref": f"{y} domain"}
                | {"x0": row.value, "x1": row.value, "y0": 0, "y1": 1}
            )
        layout["annotations"].append(
            {"text": _caption(row), "hovertext": row.reason or None, "font": {"size": 11}}
            | {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0.5, "y": 1}
            | {"xanchor": "center", "yanchor": "bottom", "showarrow": False}
        )
    return {"data": data, "layout": layout}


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
        "zeroline": False,
    }


def _caption(row: Comparison) -> str:
    if math.isnan(row.value):
        return "undefined for this graph"
    value = f"{row.value:,.0f}" if abs(row.value) >= 100 else f"{row.value:.3g}"
    parts = [f'<span style="color:{RED}">this graph {value}</span>']
    parts.append("Z undefined" if math.isnan(row.z) else f"Z = {row.z:.1f}")
    if not math.isnan(row.z):
        parts.append(f"p = {row.p_value:.2g}")
    return " · ".join(parts).replace(" -", " −")
