"""Painting a picture with matplotlib, as the network view paints it on screen."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba_array
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from scipy.spatial import ConvexHull

from explorer.network.compiled import Indices, Reals
from explorer.network.layout.bends import LOOP_SIDE
from explorer.network.layout.edges import drawn_edges, edge_widths
from explorer.network.layout.groups import RADIUS
from explorer.network.layout.packing import as_pairs, as_points
from explorer.plotting.canvas import LINE, Canvas
from explorer.plotting.labels import RESERVED, Occupancy, write_labels
from explorer.plotting.matrix import COLOUR, Cells
from explorer.plotting.palette import BLUE, EDGE_COLOUR
from explorer.plotting.picture import Picture
from explorer.plotting.text import printable

MOST_ARROWS = 800  # Past this many, arrowheads would be noise.
_BATCH = 64  # Edges per path. One path each is slow, and within one, crossings do not darken.


def paint(
    picture: Picture, axes: Axes, ink: str, upwards: bool = False, bottom: float = 0.0
) -> None:
    """Fill an axes with a picture, keeping at least `bottom` pixels clear for the legend."""
    texts = [*picture.group_names.values(), *(text for _, text in picture.legend_entries)]
    texts += picture.node_names if picture.named else []
    canvas = Canvas(axes, (printable(text, 80) for text in (*texts, *picture.marks.values())), ink)
    size = np.maximum(canvas.size - [0, max(bottom, canvas.legend(picture.legend_entries))], 60)
    if picture.cells:
        canvas.view(np.zeros(2), np.ones(2))
        return _paint_matrix(canvas, picture, picture.cells, size)

    low, high = picture.frame
    fits = (size - [48, 40]).clip(20) / np.maximum(high - low, 1e-9 * picture.unit)
    scale = min(fits.min(), max(64, size.min() / 3.5) / picture.unit)
    scales = scale * np.array([1, -1 if upwards else 1])
    origin = (low + high) / 2 - size / 2 / scales
    canvas.view(origin, scales)
    points = (picture.positions - origin) * scales

    # These sizes are the network view's, in figure.js.
    unit, nodes = scales[0] * picture.unit, (picture.micro or picture).network.size
    dot = max(0.8, min(7, 1.2 + 0.13 * unit, 0.42 * unit, 0.3 * np.sqrt(size.prod() / nodes)))
    radii = np.maximum(dot, min(dot, RADIUS * unit) * picture.relative_radii)
    ends, weights = drawn_edges(picture.network)
    if not (picture.micro or picture.outlined):
        radii *= np.clip((np.bincount(ends.ravel(), minlength=nodes) / 3) ** 0.14, 1, 1.8)
    heads = _paint_edges(canvas, picture, points, radii, ends, weights, scales, dot)
    if picture.outlined:
        _paint_outlines(canvas, picture, points, dot, dot + np.clip(0.17 * unit, 1.2, 6))
    _paint_nodes(canvas, picture, points, radii)
    write_labels(canvas, picture, points, radii, heads, Occupancy(size))


def _paint_nodes(canvas: Canvas, picture: Picture, points: Reals, radii: Reals) -> None:
    if picture.heat is not None:
        halos = np.sqrt(radii**2 + 4200 * picture.heat)
        canvas.discs(points, halos, fc=BLUE, alpha=0.35, zorder=2)
    indices, colours = picture.indexed_colours
    order = np.argsort(indices, kind="stable")  # Grey nodes go underneath.
    faces, rim = to_rgba_array(colours)[indices[order]], 0.8 * (radii.min() > 2.6)
    canvas.discs(points[order], radii[order], rim, fc=faces, ec=[canvas.page], zorder=3)
    ink = {"fc": "none", "ec": canvas.ink, "zorder": 4}
    if marked := list(picture.marks):
        canvas.discs(points[marked], radii[marked] + 1.5, 1.5, **ink)
    if picture.links:
        canvas.paths([Path(points[list(link)]) for link in picture.links], 1, ls="--", **ink)


def _paint_edges(
    canvas: Canvas,
    picture: Picture,
    points: Reals,
    radii: Reals,
    ends: Indices,
    weights: Reals,
    scales: Reals,
    dot: float,
) -> Reals:
    """Draw the edges, loops and arrowheads. Return points on the loops and arrowheads."""
    width = 0.5 if len(ends) > 1500 else min(1.6, 0.55 + 0.14 * dot)
    widths, loop = width * edge_widths(weights), ends[:, 0] == ends[:, 1]
    start, stop = as_points(points)[ends.T]
    # Edges fade with the number of times that their ink would cover the picture.
    area = (np.ptp(picture.frame, axis=0) * abs(scales) + 40).prod()
    cover = abs(stop - start).sum() * width / area
    style = {"alpha": np.clip(0.17 / (cover + 1e-9) ** 0.6, 0.04, 0.8), "zorder": 1}
    line: dict[str, Any] = {"fc": "none", "ec": EDGE_COLOUR, **style}
    # In a picture that is mirrored, edges bend the other way.
    bends = None if picture.bends is None else picture.bends * np.sign(scales[1])
    heads = start[:0]
    if loop.any():
        rings = 1 + 0.7 * dot + 0.2 * radii[ends[loop, 0]]
        sides = np.exp(1j * (LOOP_SIDE if bends is None else bends[loop]))
        centres = start[loop] + (radii[ends[loop, 0]] + 0.5 * rings) * sides
        canvas.discs(as_pairs(centres), rings, widths[loop], **line)
        heads = (centres + 0.5 * rings * sides)[rings > 4]

    via = (start + stop) / 2 + (0 if bends is None else 2j * bends * (stop - start))
    start, via, stop, widths = start[~loop], via[~loop], stop[~loop], widths[~loop]
    if picture.network.directed and 0 < len(start) <= MOST_ARROWS:
        along = np.exp(1j * np.angle(stop - via))
        tips = stop - along * radii[ends[~loop, 1]]
        head = along * (2 + 0.7 * dot + 1.5 * widths)
        via = np.where(abs(stop - via) > abs(stop - tips + head), via, start)
        stop, heads = tips - head, np.append(heads, tips - head / 2)
        corners = np.column_stack([tips, stop + 0.4j * head, stop - 0.4j * head])
        canvas.paths([Path(as_pairs(each)) for each in corners], fc=EDGE_COLOUR, **style)
    curved = bends is not None
    codes = [Path.MOVETO, Path.CURVE3, Path.CURVE3] if curved else [Path.MOVETO, Path.LINETO]
    corners = np.column_stack([start, via, stop] if curved else [start, stop])
    for each in np.unique(widths):
        chosen = corners[widths == each]
        batches = np.split(chosen, range(_BATCH, len(chosen), _BATCH))
        canvas.paths([Path(as_pairs(b.ravel()), codes * len(b)) for b in batches], each, **line)
    return as_pairs(heads)


def _paint_outlines(
    canvas: Canvas, picture: Picture, points: Reals, dot: float, margin: float
) -> None:
    ring, outlines = margin * np.exp(2j * np.pi * np.arange(36) / 36), []
    # A group that is drawn very small gets none, since the line would hide it.
    groups = {tag: nodes for tag, nodes in picture.groups.items() if dot**2 * len(nodes) >= 12}
    for nodes in groups.values():
        widened = as_pairs((as_points(points[nodes])[:, None] + ring).ravel())
        corners = ConvexHull(widened).vertices
        outlines.append(Path(widened[np.append(corners, corners[0])], closed=True))
    if colours := [picture.outline_colour(tag) for tag in groups]:
        canvas.paths(outlines, fc=[canvas.page], alpha=0.5, zorder=2)
        faces, rims = to_rgba_array(colours, 0.14), to_rgba_array(colours, 0.85)
        canvas.paths(outlines, 1.2, fc=faces, ec=rims, zorder=2)


def _paint_matrix(canvas: Canvas, picture: Picture, cells: Cells, size: Reals) -> None:
    margin, strip, count = 44, 6, picture.network.size
    side = min(size[0] - margin - 4, size[1] - strip - 8)
    step, left, top = side / count, (size[0] + margin - side) / 2, strip + 4
    ranks = np.argsort(np.asarray(picture.order))

    def image(pixels: Reals, x: float, y: float, width: float, height: float) -> None:
        extent = x, x + width, y + height, y
        canvas.axes.imshow(pixels, extent=extent, interpolation="none", origin="upper")

    def box(x: float, y: float, width: float, height: float) -> Path:
        return Path.unit_rectangle().transformed(Affine2D().scale(width, height).translate(x, y))

    pixels = np.tile([*to_rgb(COLOUR), 0], (cells.side, cells.side, 1))
    pixels[cells.rows, cells.columns, 3] = cells.opacities
    image(pixels, left, top, *[cells.side * cells.block * step] * 2)
    colours = to_rgba_array(picture.node_colours)[picture.order]
    image(colours[None], left, top - strip - 2, side, strip)
    image(colours[:, None], left - strip - 2, top, strip, side)
    canvas.paths([box(left, top, side, side)], 0.6, fc="none", ec=EDGE_COLOUR)
    rows = []
    for tag, nodes in picture.groups.items():
        start, length = step * ranks[nodes].min(), step * len(nodes)
        style: dict[str, Any] = {"fc": "none", "ec": picture.outline_colour(tag)}
        if length > 8:
            bands = [box(left, top + start, side, length), box(left + start, top, length, side)]
            canvas.paths(bands, 0.6, alpha=0.45, **style)
        canvas.paths([box(left + start, top + start, length, length)], 1.2, **style)
        rows.append((picture.group_names[tag], top + start + length / 2))
    if step >= 10:
        rows = list(zip(picture.node_names, top + step * (ranks + 0.5), strict=True))
    room = Occupancy(size)
    for name, y in rows:
        if not room.box(0, y, 1, LINE / 2 - 3).any():
            room.box(0, y, 1, LINE / 2 - 3)[:] = RESERVED
            canvas.write((left - strip - 5, y), printable(name, int(left / 7)), ha="right")
