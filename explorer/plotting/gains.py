"""The figures of `stability` and `survey`."""

import html
import math
from typing import Any

import numpy as np
import pandas as pd

from explorer.emergence.macroscale import Macroscale
from explorer.network.compiled import Reals
from explorer.plotting.palette import BLUE, ORANGE, tag_colour
from explorer.plotting.subplots import Subplots
from explorer.plotting.text import printable

GAIN = "Causal emergence (bits)"
MOST_GROUPS = 8
MOST_POINTS = 300


def stability_figure(
    consensus: Macroscale, firmness: Reals, gains: list[float], agreement: float
) -> dict[str, Any]:
    """Return each run's gain, beside the firmness of the largest consensus groups' members."""
    figure = Subplots(2, 2, (0.22, 0.4), height=330, margin={"l": 60, "r": 16, "t": 56, "b": 46})
    runs = list(range(1, len(gains) + 1))
    points = {"x": runs, "y": gains, "mode": "markers", "marker": {"color": BLUE, "size": 7}}
    figure.add(0, "Each run", points | {"hovertemplate": "Run %{x}: %{y:.4f} bits<extra></extra>"})
    level = {"x": [0.5, len(gains) + 0.5], "y": [consensus.causal_emergence] * 2, "mode": "lines"}
    figure.add(0, "Consensus", level | {"line": {"color": ORANGE}, "hoverinfo": "y"})
    figure.axes(0, {"title": {"text": "Run"}}, {"title": {"text": GAIN}, "rangemode": "tozero"})
    if not math.isnan(agreement):
        figure.heading(0, f"Agreement between runs: {agreement:z.2f}")

    shown, labels = list(consensus.members.items())[:MOST_GROUPS], consensus.micro.labels
    for place, (tag, nodes) in enumerate(shown):
        nodes = nodes[:: math.ceil(len(nodes) / MOST_POINTS)]
        jitter = (np.arange(len(nodes)) * 0.618 + 0.5) % 1 - 0.5  # The golden ratio spreads evenly.
        members = {
            "x": (place + 0.6 * jitter).tolist(),
            "y": firmness[nodes].tolist(),
            "text": [_plain(labels[node], 40) for node in nodes.tolist()],
            "mode": "markers",
            "marker": {"color": tag_colour(tag), "size": 6, "opacity": 0.75},
            "hovertemplate": "%{text}: %{y:.2f}<extra></extra>",
        }
        figure.add(1, None, members)
    if not shown:
        figure.add(1, None, {"x": [], "y": []})
    names = [consensus.group_names[tag] for tag, _ in shown]
    ticks = {"tickvals": list(range(len(shown))), "ticktext": names, "tickangle": 0}
    figure.axes(
        1,
        {"title": {"text": "Consensus macro-node"}, "showgrid": False, **ticks},
        {"title": {"text": "Firmness of each member"}, "range": [0, 1.05]},
    )
    groups = len(consensus.members)
    if groups != len(shown) or not groups:
        figure.heading(1, f"The largest {len(shown)} of {groups:,}" if groups else "No groups")
    return figure.spec


def survey_figure(table: pd.DataFrame) -> dict[str, Any]:
    """Return a row for each network that was searched: its gain, and its controls' mean ± 2 sd."""
    table = table[table["causal_emergence"].notna()]
    margin = {"l": 20, "r": 16, "t": 36, "b": 46}
    figure = Subplots(1, 1, height=130 + 24 * len(table), margin=margin)
    rows = [f"row {number}" for number in range(len(table))]  # Shortened names may be alike.
    tested = table.assign(row=rows)[table["mean"].notna()]
    controls = {
        "x": tested["mean"].tolist(),
        "y": tested["row"].tolist(),
        "error_x": {"array": (2 * tested["sd"]).tolist(), "thickness": 1.5, "width": 4},
        "mode": "markers",
        "marker": {"color": BLUE, "size": 5},
        "hovertemplate": "Controls: %{x:.3f} bits<extra></extra>",
    }
    figure.add(0, "Controls ± 2 sd", controls)
    own = {
        "x": table["causal_emergence"].tolist(),
        "y": rows,
        "text": ["" if math.isnan(p) else f", p = {p:.2g}" for p in table["p"]],
        "mode": "markers",
        "marker": {"color": ORANGE, "size": 9, "symbol": "diamond"},
        "hovertemplate": "%{x:.3f} bits%{text}<extra></extra>",
    }
    figure.add(0, "Network", own)
    names = {"tickvals": rows, "ticktext": [_plain(name, 22) for name in table.index]}
    names |= {"categoryarray": rows}
    figure.axes(
        0,
        {"title": {"text": GAIN}},
        {"title": {"text": ""}, "automargin": True, "range": [len(rows) - 0.5, -0.5], **names},
    )
    return figure.spec


def _plain(value: object, length: int) -> str:
    """Return a user's text in a form that plotly reads neither as HTML nor as TeX."""
    return html.escape(printable(value, length), quote=False).replace("$", "&#36;")
