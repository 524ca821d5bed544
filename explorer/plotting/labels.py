"""Placing a printed picture's labels, clear of each other, of macro-nodes and of arrowheads."""

import numpy as np

from explorer.network.compiled import Reals
from explorer.plotting.canvas import LINE, Canvas
from explorer.plotting.picture import Picture
from explorer.plotting.text import printable

NAME_LENGTH = 24
_CELL = 2
_SIDES = [(0, -1), (0, 1), (1, 0), (-1, 0), (0.7, -0.7), (-0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)]
# What a cell of the canvas holds. A label may cover a NODE if it must, but no RESERVED cell.
EMPTY, NODE, RESERVED = range(3)


class Occupancy:
    """Which parts of a canvas are taken."""

    def __init__(self, size: Reals) -> None:
        self.size, self._cells = size, np.zeros((size // _CELL + 1).astype(int), np.uint8)

    def box(self, x: float, y: float, half_width: float, half_height: float) -> np.ndarray:
        """Return the cells of a box, to read or set."""
        left, top = max(0, int((x - half_width) / _CELL)), max(0, int((y - half_height) / _CELL))
        right, bottom = int((x + half_width) / _CELL) + 1, int((y + half_height) / _CELL) + 1
        return self._cells[left : max(right, 0), top : max(bottom, 0)]

    def beside(self, centre: Reals, radius: float, half: float, worst: int) -> Reals | None:
        """Reserve a place beside a disc for a label `half` wide each way, and return its centre.

        The place is an empty one if possible, and covers nothing more than `worst`.
        """
        halves = np.array([half, LINE / 2])
        places = centre + np.multiply(_SIDES, radius + 2) + np.sign(_SIDES) * halves
        places = places[((places > halves) & (places < self.size - halves)).all(axis=1)]
        for allowed in range(worst + 1):
            for place in places:
                if self.box(*place, *halves - 1.5).max() <= allowed:
                    self.box(*place, *halves - 1)[:] = RESERVED
                    return place
        return None

    def near(self, centre: Reals, radius: float, half: float) -> Reals | None:
        """Like `beside`, for a label that matters enough to go over nodes, or further away."""
        places = (self.beside(centre, radius + gap, half, NODE) for gap in (0, 5, 10, 16))
        return next((place for place in places if place is not None), None)


def write_labels(
    canvas: Canvas, picture: Picture, points: Reals, radii: Reals, heads: Reals, room: Occupancy
) -> None:
    """Write the badges, then the groups' labels, then the names. Arrow `heads` stay clear."""
    colours = picture.node_colours
    macro = (picture.node_tags >= 0) & (picture.owners is not None)
    for (x, y), half in zip(points.tolist(), (0.7 * radii).tolist(), strict=True):
        room.box(x, y, half, half)[:] = NODE
    kept = np.vstack([points[macro], heads]), np.append(0.7 * radii[macro], [2.5] * len(heads))
    for (x, y), half in zip(*kept, strict=True):
        room.box(x, y, half, half)[:] = RESERVED
    for node, text in picture.marks.items():
        place = room.near(points[node], radii[node] + 1, canvas.width_of(text) / 2 + 3)
        if place is not None:
            _write_badge(canvas, place, text, colours[node])
    _write_groups(canvas, picture, points, radii, room)
    if picture.named:
        _write_names(canvas, picture, points, radii, room, np.flatnonzero(~macro))


def _write_groups(
    canvas: Canvas, picture: Picture, points: Reals, radii: Reals, room: Occupancy
) -> None:
    lumped = picture.owners is not None
    for rank, (tag, nodes) in enumerate(list(picture.groups.items())[:40]):
        # Among many groups, a label much larger than its group would only hide the picture.
        area = radii.min() ** 2 * picture.members[nodes].sum()
        if len(picture.groups) > 30 and rank >= 8 and area < 30:
            break
        name, colour = printable(picture.group_names[tag], NAME_LENGTH), picture.outline_colour(tag)
        half, centre = canvas.width_of(name) / 2 + 3, points[nodes].mean(axis=0)
        apart = np.hypot(*(points[nodes] - centre).T)
        central, place = nodes[0] if lumped else nodes[apart.argmin()], None
        if lumped and radii[central] >= half - 1:
            canvas.write(points[central], name, _ink_on(colour))
            continue
        compact = apart.max() < min(50, 3 * radii.min() * len(nodes) ** 0.5)
        if not lumped and (picture.outlined or compact):
            worst = NODE if picture.outlined else EMPTY
            place = room.beside(centre, apart.max() + radii.min(), half, worst)
        if place is None:
            place = room.near(points[central], radii[central], half)
        if place is not None:
            _write_badge(canvas, place, name, colour)


def _write_names(
    canvas: Canvas,
    picture: Picture,
    points: Reals,
    radii: Reals,
    room: Occupancy,
    nodes: np.ndarray,
) -> None:
    """Name the best-connected nodes first, as far as there is room."""
    few = len(nodes) <= 80
    left = 80 if few else int(room.size.prod() / 10_000)
    backing = {"fc": canvas.page, "ec": "none", "alpha": 0.7, "boxstyle": "round,pad=0.05"}
    ranked = nodes[np.argsort(-picture.network.skeleton.degrees[nodes], kind="stable")]
    for rank, node in enumerate(ranked[:200]):
        name = printable(picture.node_names[node], NAME_LENGTH)
        worst = NODE if rank < 6 or len(nodes) <= 40 else EMPTY
        place = room.beside(points[node], radii[node], canvas.width_of(name) / 2 + 2.5, worst)
        if place is not None:
            canvas.write(place, name, bbox=backing)
            if not (left := left - 1):
                break


def _write_badge(canvas: Canvas, at: Reals, text: str, colour: str) -> None:
    shape = "round,pad=0.2,rounding_size=0.35"
    box = {"fc": colour, "ec": canvas.page, "lw": 0.5, "boxstyle": shape}
    canvas.write(at, text, _ink_on(colour), bbox=box)


def _ink_on(colour: str) -> str:
    brightness = np.dot(list(bytes.fromhex(colour[1:])), [0.3, 0.59, 0.11])
    return "#111111" if brightness > 135 else "#ffffff"
