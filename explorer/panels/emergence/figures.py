"""The small charts of the emergence panel. Each is a plotly figure dict and its data."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.spectral.sweep import Sweep
from explorer.network import information
from explorer.network.compiled import Reals
from explorer.plotting.palette import BLUE, GREEN, GREY, ORANGE, RED, tag_colour, translucent

Figure = tuple[dict[str, Any], dict[str, Any]]

MOST_POINTS = 1500
# A node that is never grouped with the one before it has a bar of this height.
UNREACHED = 1.08
KERNEL = 1e-7


def emergence_curve(sweep: Sweep, min_samples: int | None, level: float) -> Figure:
    """Causal emergence against ε, with its top marked, and room for a line at `level`."""
    epsilons, gains = sweep.curve(min_samples)
    x, y, top = np.append(epsilons, 1), np.append(gains, gains[-1]), int(gains.argmax())
    steps = {"x": x, "mode": "lines", "hoverinfo": "skip"}
    area = {**steps, "fill": "tozeroy", "line": {"shape": "hv", "width": 0}}
    traces = [
        {**area, "y": np.maximum(y, 0), "fillcolor": translucent(GREEN, 0.25)},
        {**area, "y": np.minimum(y, 0), "fillcolor": translucent(RED, 0.18)},
        {**steps, "y": y, "line": {"shape": "hv", "color": BLUE, "width": 1.8}},
        {
            "x": [x[top]],
            "y": [y[top]],
            "mode": "markers",
            "marker": {"symbol": "star", "size": 12, "color": ORANGE},
            "cliponaxis": False,
            "hovertemplate": "Best: %{y:.3f} bits at ε = %{x:.3f}<extra></extra>",
        },
    ]
    # A deep fall at large ε would flatten the part that matters.
    high = max(y.max(), 0.05 * abs(y.min()), 0.01)
    low = max(min(y.min(), 0), -2 * high) if y.max() > 0.01 else min(y.min(), 0)
    low, high = min(low, level), max(high, level)
    margin = 0.1 * (high - low)
    if y[top] <= 0:  # The best is to group nothing, which no ε does.
        traces.pop()
    words = {"xref": "paper", "x": 0.3, "xanchor": "center", "showarrow": False, "y": 0}
    layout = _layout("ε (★ is the best; click to set)", "Gain (bits)")
    layout["xaxis"] |= {"range": [-0.015, 1], "zeroline": False}
    layout["yaxis"] |= {"range": [low - 2 * margin, high + margin]}
    layout["annotations"] = [
        {**words, "text": "causal emergence", "yanchor": "bottom", "font": {"color": GREEN}},
        {**words, "text": "causal reduction", "yanchor": "top", "font": {"color": RED}},
    ]
    return {"data": traces, "layout": layout}, {"epsilon": epsilons, "causal_emergence": gains}


def reachability_plot(sweep: Sweep, min_samples: int | None, scale: Macroscale) -> Figure:
    """A bar per node, in the colour of its group. A valley below ε is a macro-node."""
    order, distances = sweep.reachability(min_samples)
    tags = scale.node_tags[order]
    # Where bars outnumber pixels, each run of them is drawn as its tallest.
    width = math.ceil(len(order) / MOST_POINTS)
    starts = np.arange(0, len(order), width)
    heights = np.maximum.reduceat(np.minimum(distances, UNREACHED), starts)
    bars = {
        "type": "bar",
        "x": starts,
        "y": heights + 0.06,
        "base": -0.06,
        "customdata": np.maximum.reduceat(distances, starts),
        "marker": {
            "color": [tag_colour(tag) for tag in tags[starts].tolist()],
            "line": {"width": 0},
        },
        "hovertemplate": "%{customdata:.3f}<extra></extra>",
    }
    layout = _layout("Nodes, in the order reached", "Reachability")
    layout["bargap"] = 0
    # There is room on the right for the label of the ε line.
    layout["xaxis"] |= {"range": [-width, 1.14 * len(order)]}
    layout["yaxis"] |= {"range": [-0.06, UNREACHED], "zeroline": False}
    layout["yaxis"] |= {"tickvals": [0, 0.5, UNREACHED], "ticktext": ["0", "0.5", "∞"]}
    names = [sweep.network.names[node] for node in order.tolist()]
    return {"data": [bars], "layout": layout}, {"node": names, "reachability": distances}


def spectrum_plot(eigenvalues: np.ndarray) -> Figure:
    """The eigenvalues of W, by rank or in the complex plane, with the kernel in orange."""
    kernel, real = np.abs(eigenvalues) < KERNEL, bool((np.abs(eigenvalues.imag) < KERNEL).all())
    x = np.arange(1, len(eigenvalues) + 1) if real else eigenvalues.real
    y = eigenvalues.real if real else eigenvalues.imag
    traces = [
        {"x": x[part], "y": y[part], "mode": "markers", "marker": {"size": size, "color": colour}}
        | {"hovertemplate": "%{x:.3g}, %{y:.3g}<extra></extra>"}
        for part, colour, size in ((~kernel, BLUE, 4), (kernel, ORANGE, 6))
    ]
    titles = ("Rank", "Eigenvalue of W") if real else ("Real part", "Imaginary part")
    layout = _layout(*titles)
    layout["annotations"] = [
        {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "yanchor": "bottom", "showarrow": False}
        | {"text": f"kernel: {kernel.sum():,} at zero", "font": {"color": ORANGE}}
    ]
    table = {"real": eigenvalues.real, "imaginary": eigenvalues.imag}
    return {"data": traces, "layout": layout}, table


def information_plane(scale: Macroscale) -> Figure:
    """Micro and macro by determinism and degeneracy. Height above the diagonal is their EI."""
    levels = {"micro": scale.micro, "macro": scale.macro}
    y = [information.determinism(network) for network in levels.values()]
    x = [information.degeneracy(network) for network in levels.values()]
    most = math.log2(max(scale.micro.size, 2))
    traces = [
        {"x": [0, most], "y": [0, most], "mode": "lines", "hoverinfo": "skip"}
        | {"line": {"color": GREY, "dash": "dot", "width": 1}},
        {
            "x": x,
            "y": y,
            "mode": "lines+markers+text",
            "text": list(levels),
            "textposition": ["top right", "bottom right"],
            "cliponaxis": False,
            "line": {"color": GREY, "width": 1},
            "marker": {"size": 9, "color": [BLUE, ORANGE]},
            "hovertemplate": "%{text}: %{y:.3f} − %{x:.3f}<extra></extra>",
        },
    ]
    layout = _layout("Degeneracy", "Determinism")
    layout["annotations"] = [
        {"x": 0.6 * most, "y": 0.6 * most, "xanchor": "left", "yanchor": "top", "text": "EI = 0"}
        | {"showarrow": False, "font": {"color": GREY}}
    ]
    table = {"scale": list(levels), "determinism": y, "degeneracy": x}
    return {"data": traces, "layout": layout}, table


def divergence_plot(divergence: Reals) -> Figure:
    """How far the walkers on the two scales have diverged, step by step."""
    steps = np.arange(len(divergence))
    trace = {"x": steps, "y": divergence, "mode": "lines+markers", "line": {"color": BLUE}}
    trace |= {"marker": {"size": 5}, "hovertemplate": "%{y:.3g} bits<extra></extra>"}
    layout = _layout("Steps walked", "Divergence (bits)")
    # Rounding error is not blown up into a curve.
    layout["yaxis"] |= {"range": [-0.05, 1.1] * np.array(max(divergence.max(), 0.01))}
    return {"data": [trace], "layout": layout}, {"step": steps, "divergence": divergence}


def _layout(across: str, up: str) -> dict[str, Any]:
    return {
        "xaxis": {"title": {"text": across}},
        "yaxis": {"title": {"text": up}},
        "showlegend": False,
        "margin": {"t": 18},
    }
