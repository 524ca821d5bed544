"""The small charts of the emergence panel. Each is a plotly figure dict and its data."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from explorer.emergence.hierarchy import Hierarchy
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.spectral.sweep import Sweep
from explorer.network import information
from explorer.network.compiled import Reals
from explorer.plotting.palette import BLUE, GREEN, GREY, ORANGE, RED, translucent
from explorer.plotting.picture import Picture

Figure = tuple[dict[str, Any], dict[str, Any]]

MOST_POINTS = 1500
# Up to this many sizes each get a tick, so that none falls between whole numbers.
FEW_SIZES = 15
# A node that is never grouped with the one before it has a bar of this height.
UNREACHED = 1.08
ROUNDING = 1e-7
# For each curve of divergence: its name in the legend, its colour and its dashes.
DIVERGENCES = {
    "divergence": ("From ungrouped nodes", BLUE, "solid"),
    "shuffled": ("… with shuffled groups", BLUE, "dot"),
    "worst": ("From the worst node", ORANGE, "solid"),
    "worst_shuffled": ("… with shuffled groups", ORANGE, "dot"),
}


def emergence_curve(sweep: Sweep, min_samples: int | None, level: float) -> Figure:
    """Causal emergence against ε, with its top marked, and room for a line at `level`."""
    epsilons, gains = sweep.curve(min_samples)
    x, y = np.append(epsilons, 1), np.append(gains, gains[-1])
    spec = _gain_curve(x, y, "hv", "Best: %{y:.3f} bits at ε = %{x:.3f}", level)
    spec["layout"]["xaxis"] = _peak_axis("ε", [-0.015, 1], y.max() > 0)
    return spec, {"epsilon": epsilons, "causal_emergence": gains}


def scale_curve(ladder: Hierarchy, curve: str, level: float) -> Figure:
    """The "gain" or the "effectiveness" against the number of nodes, with its peak marked."""
    nodes, values = ladder.nodes, ladder.gains if curve == "gain" else ladder.effectiveness
    few = np.geomspace(1, len(nodes), MOST_POINTS // 3).astype(int)
    spread = np.linspace(0, len(nodes) - 1, MOST_POINTS // 3).astype(int)
    kept = np.unique([*spread, *(len(nodes) - few), peak_of(values)])
    x, y, ends = nodes[kept], values[kept], np.array([nodes[-1] - 0.01, nodes[0] + 0.01])
    if curve == "gain":
        spec = _gain_curve(x, y, "linear", "Best: %{y:.3f} bits at %{x:,} nodes", level)
        spec["layout"]["xaxis"] = _peak_axis("Nodes at this scale", ends, y.max() > 0)
        if len(nodes) <= FEW_SIZES:
            spec["layout"]["xaxis"]["dtick"] = 1
    else:
        star = _star(x, y, "Most effective: %{y:.3f} at %{x:,} nodes")
        layout = _layout("", "Effectiveness")
        layout["xaxis"] = _peak_axis("Nodes at this scale", np.log10(ends)) | {"type": "log"}
        layout["xaxis"]["tickvals"] = [step * 10**power for power in range(6) for step in (1, 3)]
        layout["yaxis"] |= {"range": [0, 1.15 * np.nanmax([*y, level, 0.1])]}
        spec = {"data": [_line(x, y, "linear"), star], "layout": layout}
    table = {"causal_emergence": ladder.gains, "effectiveness": ladder.effectiveness}
    return spec, {"nodes": nodes} | table


def peak_of(values: Reals) -> int:
    """Return where the greatest value is, passing over NaN."""
    return int(np.nan_to_num(values, nan=-np.inf).argmax())


def _gain_curve(x: ArrayLike, y: Reals, shape: str, best: str, level: float) -> dict[str, Any]:
    area = _line(x, y, shape) | {"fill": "tozeroy", "line": {"shape": shape, "width": 0}}
    traces = [
        area | {"y": np.maximum(y, 0), "fillcolor": translucent(GREEN, 0.25)},
        area | {"y": np.minimum(y, 0), "fillcolor": translucent(RED, 0.18)},
        _line(x, y, shape),
    ]
    if y.max() > 0:
        traces.append(_star(x, y, best))
    # A deep fall at coarse scales would flatten the part that matters.
    high = max(y.max(), 0.01) if y.max() > 0.001 else max(0.3 * abs(y.min()), 0.01)
    low, high = min(max(min(y.min(), 0), -high), level), max(high, level)
    low = min(y.min(), low) if y.max() <= 0.001 else low
    margin = 0.12 * (high - low)
    layout = _layout("", "Gain (bits)")
    layout["yaxis"] |= {"range": [low - margin, high + margin]}
    # The words stand in the margin, where the curve cannot run through them.
    layout["margin"]["r"] = 72
    words = {"xref": "paper", "x": 1, "xanchor": "left", "align": "left", "y": 0}
    layout["annotations"] = [
        words | {"text": f"causal<br>{text}", "yanchor": side, "showarrow": False, "font": font}
        for text, side, font in (
            ("emergence", "bottom", {"color": GREEN}),
            ("reduction", "top", {"color": RED}),
        )
    ]
    return {"data": traces, "layout": layout}


def _line(x: ArrayLike, y: Reals, shape: str) -> dict[str, Any]:
    line = {"shape": shape, "color": BLUE, "width": 1.8}
    return {"x": x, "y": y, "mode": "lines", "hoverinfo": "skip", "line": line}


def _star(x: ArrayLike, y: Reals, words: str) -> dict[str, Any]:
    return {
        "x": [np.asarray(x)[peak_of(y)]],
        "y": [y[peak_of(y)]],
        "mode": "markers",
        "marker": {"symbol": "star", "size": 12, "color": ORANGE},
        "cliponaxis": False,
        "hovertemplate": f"{words}<extra></extra>",
    }


def _peak_axis(name: str, ends: ArrayLike, starred: bool = True) -> dict[str, Any]:
    title = {"text": f"{name} (★ is the peak)" if starred else name}
    return {"title": title, "range": ends, "zeroline": False}


def reachability_plot(sweep: Sweep, min_samples: int | None, picture: Picture) -> Figure:
    """A bar per node, in the colour of its group. A valley below ε is a macro-node."""
    order, distances = sweep.reachability(min_samples)
    tags = picture.node_tags[order]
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
            "color": [picture.group_colour(tag) for tag in tags[starts].tolist()],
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


def spectrum_plot(eigenvalues: np.ndarray, dimension: float) -> Figure:
    """The eigenvalues of W, by rank or in the complex plane, with the zeros in orange.

    `dimension` is the kernel's. A directed walk can have more zeros than that.
    """
    kernel, real = eigenvalues == 0, bool((np.abs(eigenvalues.imag) < ROUNDING).all())
    x = np.arange(1, len(eigenvalues) + 1) if real else eigenvalues.real
    y = eigenvalues.real if real else eigenvalues.imag
    traces = [
        {"x": x[part], "y": y[part], "mode": "markers", "marker": {"size": size, "color": colour}}
        | {"hovertemplate": "%{x:.3g}, %{y:.3g}<extra></extra>"}
        for part, colour, size in ((~kernel, BLUE, 4), (kernel, ORANGE, 6))
    ]
    titles = ("Rank", "Eigenvalue of W") if real else ("Real part", "Imaginary part")
    layout, others = _layout(*titles), kernel.sum() - dimension
    words = f"kernel: {dimension:,.0f} at zero" if math.isfinite(dimension) else "orange: at zero"
    if not kernel.any():
        words = "no eigenvalue is zero"
    elif others > 0:
        words += f"; {others:,.0f} more take several steps to vanish"
    layout["annotations"] = [
        {"xref": "paper", "yref": "paper", "x": 1, "y": 1, "yanchor": "bottom", "showarrow": False}
        | {"text": words, "font": {"color": ORANGE}}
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


def divergence_plot(curves: Mapping[str, Reals]) -> Figure:
    """How far walkers on the two scales have diverged, step by step.

    The keys are among those of `DIVERGENCES`.
    """
    steps = np.arange(len(curves["divergence"]))
    traces = [
        {"x": steps, "y": curves[key], "mode": "lines", "name": name}
        | {"line": {"color": colour, "dash": dash, "width": 2 if dash == "solid" else 1.2}}
        | {"hovertemplate": "%{y:.3g} bits<extra></extra>"}
        for key, (name, colour, dash) in DIVERGENCES.items()
        if key in curves
    ]
    values = np.concatenate(list(curves.values()))
    layout = _layout(
        "Steps walked" + " (a gap is ∞)" * bool(np.isinf(values).any()), "Divergence (bits)"
    )
    # Rounding error is not blown up into a curve.
    layout["yaxis"] |= {
        "range": [-0.05, 1.1] * values[np.isfinite(values)].max(initial=0.01, keepdims=True)
    }
    layout |= {"showlegend": True, "legend": {"x": 1, "xanchor": "left", "font": {"size": 10}}}
    layout["legend"] |= {"y": 0.5, "yanchor": "middle", "maxheight": 100}  # No scroll bar.
    return {"data": traces, "layout": layout}, {"step": steps, **curves}


def _layout(across: str, up: str) -> dict[str, Any]:
    return {
        "xaxis": {"title": {"text": across}},
        "yaxis": {"title": {"text": up}},
        "showlegend": False,
        "margin": {"t": 18},
    }
