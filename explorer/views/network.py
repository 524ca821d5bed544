"""The network view: one or two pictures on canvases that live as long as their panel."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import traitlets

from explorer.network.compiled import Reals
from explorer.plotting.palette import GREY, PALETTE
from explorer.plotting.picture import Picture
from explorer.views.base import View, asset, packed, script

TOOLTIP_LINES = 8
TOOLTIP_WIDTH = 80


class NetworkView(View):
    """Pictures that pan, zoom and drag. Two of the same network move and light up together.

    Shapes and paints are separate traits, so that new colours do not resend the network.
    """

    _esm = script("figure.js", "painter.js", "pointer.js", "network.js")
    _css = asset("network.css")

    palette = traitlets.List(list(PALETTE)).tag(sync=True)
    grey = traitlets.Unicode(GREY).tag(sync=True)
    placeholder = traitlets.Unicode("Preparing the picture…").tag(sync=True)
    selectable = traitlets.Bool(False).tag(sync=True)
    shape0 = traitlets.Dict().tag(sync=True)
    shape1 = traitlets.Dict().tag(sync=True)
    paint0 = traitlets.Dict().tag(sync=True)
    paint1 = traitlets.Dict().tag(sync=True)
    #: The selected nodes of the first picture, and where its dragged nodes were dropped.
    selected: traitlets.List = traitlets.List().tag(sync=True)
    moved = traitlets.Dict().tag(sync=True)

    def __init__(
        self, *classes: str, on_pick: Callable[[int, int], None] | None = None, **traits: Any
    ) -> None:
        """`on_pick(picture, node)` is called when a node is clicked."""
        super().__init__("ex-canvas", *classes, **traits)
        self.pictures: tuple[Picture, ...] = ()
        self._pick = on_pick

    def show(self, *pictures: Picture) -> None:
        """Draw one picture or two, in one message."""
        before, self.pictures = self.pictures, pictures
        first, second = pictures[0], pictures[-1]
        with self.hold_sync():
            if not (before and _same_shape(before[0], first)):
                self.shape0, self.selected, self.moved = _shape(first), [], {}
            if _same_shape(first, second):
                self.shape1 = {}
            elif not (self.shape1 and _same_shape(before[-1], second)):
                self.shape1 = _shape(second)
            self.paint0 = _paint(first)
            self.paint1 = _paint(second) if len(pictures) > 1 else {}

    @property
    def positions(self) -> Reals:
        """Where the first picture's nodes are now, dragged ones included."""
        positions = self.pictures[0].positions.copy()
        for node, place in self.moved.items():
            positions[int(node)] = place
        return positions

    def _on_pick(self, picture: int, node: int) -> None:
        if self._pick:
            self._pick(picture, node)


def _same_shape(first: Picture, second: Picture) -> bool:
    return first.network is second.network and first.positions is second.positions


def _shape(picture: Picture) -> dict[str, Any]:
    network = picture.network
    numbered = isinstance(network.names, range) and network.names == range(network.size)
    ends, weights = network.edges()
    uneven = len(weights) and weights.min() < weights.max()
    return {
        "xy": packed(picture.positions, np.float32),
        "origin": packed(picture.origin, np.float32),
        "keys": packed(picture.keys, np.int32),
        "edges": packed(ends, np.int32),
        "weights": packed(weights / weights.max() if uneven else None, np.float32),
        "directed": network.directed,
        "names": picture.names if numbered else [_text(name) for name in network.names],
        "named": not numbered,
        "details": [_details(row) for row in network.attributes or ()],
    }


def _paint(picture: Picture) -> dict[str, Any]:
    return {
        "title": _text(picture.title),
        "tags": packed(picture.tags, np.int32),
        "legend": None if picture.legend is None else [_text(name) for name in picture.legend],
        "lumped": picture.lumped,
        "heat": packed(picture.heat, np.float32),
        "marks": list(picture.marks.items()),
        "links": [list(link) for link in picture.links],
    }


def _details(attributes: Mapping[Any, Any]) -> str:
    lines = [_text(f"{key}: {value}") for key, value in attributes.items()][:TOOLTIP_LINES]
    return "\n".join(
        line if len(line) <= TOOLTIP_WIDTH else line[:TOOLTIP_WIDTH] + "…" for line in lines
    )


def _text(value: object) -> str:
    """Return text that can be sent: a lone surrogate would stop the whole message."""
    return str(value).encode(errors="replace").decode()
