"""Exporting a network's picture as PNG or SVG."""

from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection, LineCollection, PolyCollection
from matplotlib.figure import Figure

from explorer.emergence.macroscale import Macroscale
from explorer.export.drawing import EDGE_COLOUR, INK, RADIUS, Drawing, Positions, draw, printable
from explorer.export.target import format_of, writing
from explorer.network.arguments import one_of
from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike
from explorer.reading.source import File

# Lengths are in points, which are also the axes' units.
_SIDE, _MARGIN, _CAPTION, _FONT = 480.0, 44.0, 26.0, 7.5
_MOST_LABELS = 80


def write_picture(
    graph_or_scale: GraphLike | Macroscale,
    path: File,
    *,
    level: str = "micro",
    positions: Positions = None,
    format: str | None = None,
    weight: str | None = "weight",
) -> None:
    """Draw a network as PNG, at 300 dots per inch, or as SVG with editable text.

    Nodes are coloured by macro-node, and named if there are at most 80 and the name has room.

    Parameters
    ----------
    graph_or_scale : graph or Macroscale
    path : path or binary file
    level : {"micro", "macro", "both"}
    positions : (n, 2) array or mapping, optional
        Of the micro nodes. By default, the panels' layout.
    format : {"png", "svg"}, optional
        By default, the path's suffix.
    weight : str or None
        The edge attribute that holds a graph's weights.

    Examples
    --------
    >>> import io, networkx as nx
    >>> file = io.BytesIO()
    >>> write_picture(nx.path_graph(["one", "two"]), file, format="svg")
    >>> b">two</text>" in file.getvalue()
    True
    """
    format = format_of(path, format, ("png", "svg"))
    both = one_of("level", level, ("micro", "macro", "both")) == "both"
    micro = draw(graph_or_scale, "micro", positions, weight)
    drawings = {} if level == "macro" else {"Micro": micro}
    if level != "micro":
        drawings["Macro"] = draw(graph_or_scale, "macro", micro.positions, weight)

    # Both levels share one frame, so that a macro-node sits among its members.
    places = np.vstack([drawing.positions for drawing in (micro, *drawings.values())])
    corner, extent = places.min(0), np.ptp(places, axis=0)
    zoom = min(_SIDE / max(extent.max(), 1e-300), 90 / micro.spacing)
    frame = np.maximum(extent * zoom, 120) + 2 * _MARGIN
    radius = float(np.clip(RADIUS * zoom * micro.spacing, 0.7, 7))
    width, height = frame[0] * len(drawings), frame[1] + both * _CAPTION
    figure = Figure((width / 72, height / 72), facecolor="white")
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    for column, (name, drawing) in enumerate(drawings.items()):
        centre = frame * [column + 0.5, 0.5]
        points = (drawing.positions - corner - extent / 2) * zoom + centre
        radii = np.minimum(radius * drawing.growth, 0.7 * _MARGIN)
        _draw_edges(axes, drawing, points, radii, radius)
        _draw_nodes(axes, drawing, points, radii)
        _draw_labels(axes, drawing, points, radii, micro.network.size <= _MOST_LABELS)
        if both:
            _write(axes, (centre[0], frame[1]), f"{name}: {drawing.summary}", 11)
    with writing(path) as file, rc_context({"svg.fonttype": "none", "savefig.bbox": None}):
        figure.savefig(file, format=format, dpi=300)


def _draw_edges(axes: Axes, drawing: Drawing, points: Reals, radii: Reals, radius: float) -> None:
    ends = drawing.network.edges()[0]
    widths = drawing.widths() * np.clip(radius / 6, 0.25, 0.9)
    style: dict[str, Any] = {"alpha": drawing.edge_opacity, "zorder": 1}
    loop = ends[:, 0] == ends[:, 1]
    rings = np.maximum(0.7 * radii[ends[loop, 0]], 1.5)
    centres = points[ends[loop, 0]] + 0.78 * radii[ends[loop, 0], None] * [1, -1]
    _circles(axes, centres, rings, fc="none", ec=EDGE_COLOUR, linewidths=widths[loop], **style)

    (sources, targets), widths = ends[~loop].T, widths[~loop]
    start, stop = points[sources], points[targets]
    if drawing.network.directed:
        along = (stop - start) / np.maximum(np.hypot(*(stop - start).T), 1e-9)[:, None]
        tip = stop - along * radii[targets, None]
        head = along * (0.7 * radius + 1.6 * widths + 1)[:, None]
        stop, across = tip - head, 0.38 * head[:, ::-1] * [1, -1]
        heads = list(np.stack([tip, stop + across, stop - across], axis=1))
        axes.add_collection(
            PolyCollection(heads, fc=EDGE_COLOUR, ec="none", **style), autolim=False
        )
    lines = LineCollection(
        list(np.stack([start, stop], axis=1)), colors=EDGE_COLOUR, lw=widths, **style
    )
    axes.add_collection(lines, autolim=False)


def _draw_nodes(axes: Axes, drawing: Drawing, points: Reals, radii: Reals) -> None:
    order = np.argsort(-radii, kind="stable")  # A large node hides no small one.
    colours, rim = [drawing.colours[node] for node in order], radii.min() / 6
    _circles(axes, points[order], radii[order], fc=colours, ec="white", linewidths=rim, zorder=2)


def _circles(axes: Axes, centres: Reals, radii: Reals, **style: Any) -> None:
    if len(centres):
        style |= {"units": "xy", "offsets": centres, "offset_transform": axes.transData}
        circles = EllipseCollection(2 * radii, 2 * radii, 0, **style)
        axes.add_collection(circles, autolim=False)


def _draw_labels(axes: Axes, drawing: Drawing, points: Reals, radii: Reals, small: bool) -> None:
    """Name the nodes of a small network, or else the largest macro-nodes, where there is room."""
    network = drawing.network
    order = np.lexsort((-network.degrees, -drawing.members))[:_MOST_LABELS]
    if not small:
        order = order[drawing.members[order] > 1]
    # Each box is a centre and two half-sides.
    boxes = np.column_stack([points, 0.8 * radii, 0.8 * radii])[order]
    for node in order:
        label = printable(network.names[node], 20)
        half = np.array([0.3 * _FONT * len(label), 0.55 * _FONT])
        for side in ([0, 1], [0, -1], [1, 0], [-1, 0]):
            centre = points[node] + side * (radii[node] + half + 1)
            inside = half[0] < centre[0] < axes.get_xlim()[1] - half[0]
            if inside and (abs(boxes[:, :2] - centre) > boxes[:, 2:] + half).any(1).all():
                boxes = np.vstack([boxes, [*centre, *half]])
                _write(axes, tuple(centre), label, _FONT)
                break


def _write(axes: Axes, centre: tuple[float, float], text: str, size: float) -> None:
    backing = {"fc": "white", "ec": "none", "alpha": 0.7, "boxstyle": "round,pad=0.08"}
    literal: dict[str, Any] = {"parse_math": False, "usetex": False}
    axes.text(*centre, text, size=size, c=INK, ha="center", va="center", bbox=backing, **literal)
