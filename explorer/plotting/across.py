"""The figure of `properties_across_scales`: properties against α, micro and macro."""

from string import ascii_uppercase
from typing import Any

import pandas as pd

from explorer.catalogue import Property
from explorer.plotting.bands import BAND_NOTE, draw_band, draw_mean, spread_of
from explorer.plotting.palette import BLUE, ORANGE
from explorer.plotting.subplots import Subplots

# The paper's panels A to L, with their units.
CHARTS = {
    "causal_emergence": "bits",
    "determinism": "bits",
    "degeneracy": "bits",
    "entropy_rate": "bits",
    "efficiency": "",
    "betweenness": "",
    "eigenvector_centrality": "",
    "communicability_entropy": "bits",
    "mean_degree": "",
    "degree_variance": "",
    "assortativity": "",
    "kernel_dimension": "",
}
ACROSS = 4


def across_figure(
    table: pd.DataFrame, alphas: list[float], entries: list[Property]
) -> dict[str, Any]:
    """Return the charts. Their axes span `alphas`, however many the table has reached."""
    margin = {"l": 46, "r": 14, "t": 58, "b": 40}
    height = max(350, 100 + 140 * -(-len(entries) // ACROSS))
    figure = Subplots(len(entries), ACROSS, (0.24, 0.34), height=height, margin=margin)
    levels = {level: table[table["scale"] == level] for level in ("micro", "macro")}
    small, room = {"tickfont": {"size": 10}}, 0.04 * (alphas[-1] - alphas[0]) or 1
    for cell, entry in enumerate(entries):
        name, unit = entry.name, CHARTS.get(entry.name, "")
        x = {"title": {"text": "α" * (cell >= len(entries) - ACROSS)}, "nticks": 7, "tickangle": 0}
        y = {"title": {"text": unit, "font": {"size": 10}, "standoff": 2}, "nticks": 5}
        figure.axes(cell, x | small | {"range": [alphas[0] - room, alphas[-1] + room]}, y | small)
        letter = f"<b>{ascii_uppercase[cell % 26]}</b> " * (len(entries) > 1)
        figure.heading(cell, letter + entry.label)
        for (level, rows), colour in zip(levels.items(), (BLUE, ORANGE), strict=True):
            if level == "macro" or name != "causal_emergence":
                spread = spread_of(rows["alpha"], rows[name])
                curve = figure, cell, f"{level.title()}scale", colour, spread
                draw_band(*curve)
                draw_mean(*curve, "α", {"size": 3.5})
    figure.layout["legend"] |= {"title": {"text": BAND_NOTE}, "traceorder": "reversed"}
    return figure.spec
