"""The figure of `macroscale_gallery`: networks above their macroscales."""

from typing import Any, NamedTuple

import numpy as np

from explorer.emergence.macroscale import Macroscale
from explorer.network.compiled import Reals
from explorer.plotting.palette import GREY, translucent
from explorer.plotting.picture import Picture
from explorer.plotting.subplots import Subplots

ROW_PIXELS = 165


class Exhibit(NamedTuple):
    """A preferential attachment graph's macroscale, and the pictures of its two levels."""

    m: int
    alpha: float
    scale: Macroscale
    micro: Picture
    macro: Picture


def gallery_figure(exhibits: list[Exhibit], rows: int, columns: int) -> dict[str, Any]:
    """Return a column for each α, and two rows for each m."""
    height, margin = 40 + 2 * rows * ROW_PIXELS, {"l": 40, "r": 10, "t": 30, "b": 10}
    figure = Subplots(2 * rows * columns, columns, (0.04, 0.16), height=height, margin=margin)
    for number, (m, alpha, scale, micro, macro) in enumerate(exhibits):
        above, first = number + number // columns * columns, number % columns == 0
        below, dot = above + columns, min(8, 45 / np.sqrt(scale.micro.size))
        figure.heading(above, f"<b>α = {alpha:g}</b>".replace("-", "−"))
        figure.heading(below, f"{scale.causal_emergence:+z.2f} bits")
        for cell, picture, level in (above, micro, "Micro"), (below, macro, "Macro"):
            _draw(figure, cell, picture, dot)
            _frame(figure, cell, picture.positions, f"{level}, m = {m}" * first)
    return figure.spec


def _draw(figure: Subplots, cell: int, picture: Picture, dot: float) -> None:
    network, positions, members = picture.network, picture.positions, picture.members
    segments = positions.round(2)[network.skeleton.edges()[0]]
    x, y = (
        [end for pair in segments[:, :, axis].tolist() for end in (*pair, None)] for axis in (0, 1)
    )
    line = {"color": translucent(GREY, 0.8), "width": 0.8}
    figure.add(cell, None, {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"})
    marker = {
        "color": picture.node_colours,
        "size": (dot * members**0.27).round(1).tolist(),
        "opacity": 1,
        "line": {"width": 0},
    }
    x, y = positions.round(2).T.tolist()
    text = [
        f"{name}: {count:,} nodes" if count > 1 else f"node {name}"
        for name, count in zip(network.names, members.tolist(), strict=True)
    ]
    nodes = {"x": x, "y": y, "mode": "markers", "marker": marker, "text": text, "hoverinfo": "text"}
    figure.add(cell, None, nodes)


def _frame(figure: Subplots, cell: int, positions: Reals, title: str) -> None:
    """Show the picture undistorted, and do not blow up one of a few nodes."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    half = np.maximum(0.56 * (high - low), 2)
    x, y = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half]).tolist()
    bare = {"showgrid": False, "showticklabels": False, "showline": False, "ticks": ""}
    across, up = {"title": {"text": ""}, "range": x}, {"title": {"text": title}, "range": y}
    figure.axes(cell, across | bare, up | bare, same_scale=True)
