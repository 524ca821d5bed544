"""The network view: one or two pictures on canvases that live as long as their panel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import traitlets

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.information import node_effects
from explorer.network.layout.edges import drawn_edges, edge_widths
from explorer.plotting.matrix import COLOUR, Cells
from explorer.plotting.picture import Picture
from explorer.plotting.text import printable
from explorer.views.base import View, asset, packed, script

TOOLTIP_LINES, LINE_LENGTH = 8, 80
SAME = {"same": True}  # Sent for a part of the second picture that equals the first one's.


class NetworkView(View):
    """Pictures that pan, zoom and drag. Two of the same network move and light up together.

    Each picture travels as three traits, so that new colours or places do not resend the graph.
    Pointing at an element of the same panel that has ``data-group`` (a tag) or ``data-node`` lights
    that group or node, without a message to the kernel.
    """

    _esm = script("figure.js", "labels.js", "painter.js", "matrix.js", "pointer.js", "network.js")
    _css = asset("network.css")

    placeholder = traitlets.Unicode("Preparing the picture…").tag(sync=True)
    selectable = traitlets.Bool(False).tag(sync=True)
    graph0 = traitlets.Dict().tag(sync=True)
    graph1 = traitlets.Dict().tag(sync=True)
    places0 = traitlets.Dict().tag(sync=True)
    places1 = traitlets.Dict().tag(sync=True)
    paint0 = traitlets.Dict().tag(sync=True)
    paint1 = traitlets.Dict().tag(sync=True)
    #: The attributes of the first picture's nodes, for tooltips. A recorded page leaves them out.
    details: traitlets.List = traitlets.List().tag(sync=True, private=True)
    #: Nodes of the first picture: those that are ringed, and those that stand out with their names.
    selected: traitlets.List = traitlets.List().tag(sync=True)
    lit: traitlets.List = traitlets.List().tag(sync=True)

    def __init__(
        self,
        *classes: str,
        on_pick: Callable[[int, int], None] | None = None,
        on_select: Callable[[list[int]], None] | None = None,
        on_move: Callable[[dict[int, tuple[float, float]]], None] | None = None,
        **traits: Any,
    ) -> None:
        """Take the functions to call when the user clicks, selects or drags nodes.

        `on_pick(picture, node)` is called for a node of either picture. `on_select(nodes)` and
        `on_move({node: (x, y)})` number the nodes as the first picture does.
        """
        super().__init__("ex-canvas", *classes, **{"selectable": on_select is not None} | traits)
        self.pictures: tuple[Picture, ...] = ()
        self._pick, self._select, self._move = on_pick, on_select, on_move

    def show(self, *pictures: Picture, selected: Iterable[int] | None = None) -> None:
        """Draw one picture or two, in one message. A new network starts with nothing `selected`."""
        before, self.pictures = self.pictures, pictures
        first, second = pictures[0], pictures[-1]
        with self.hold_sync():
            if not (before and _same_graph(before[0], first)):
                self.graph0, self.selected, self.lit = _graph(first), [], []
                self.details = [_details(row) for row in first.network.attributes or ()]
            self.places0, self.paint0 = _places(first), _paint(first)
            if selected is not None:
                self.selected = [int(node) for node in selected]
            if len(pictures) == 1:
                self.graph1, self.places1, self.paint1 = {}, {}, {}
                return
            if _same_graph(first, second):
                self.graph1 = SAME
            elif self.graph1 in ({}, SAME) or not _same_graph(before[-1], second):
                self.graph1 = _graph(second)
            places = _places(second)
            self.places1 = SAME if self.graph1 == SAME and places == self.places0 else places
            self.paint1 = _paint(second)

    def _on_pick(self, picture: int, node: int) -> None:
        if self._pick:
            self._pick(picture, node)

    def _on_select(self, nodes: list[int]) -> None:
        if self._select:
            self._select(nodes)

    def _on_move(self, places: Sequence[tuple[int, float, float]]) -> None:
        if self._move:
            self._move({node: (x, y) for node, x, y in places})


def _same_graph(first: Picture, second: Picture) -> bool:
    if first.network is not second.network or first.walk != second.walk:
        return False
    return first.names is second.names or list(first.node_names) == list(second.node_names)


def _graph(picture: Picture) -> dict[str, Any]:
    """Return what depends on the network alone."""
    network = picture.network
    ends, weights = drawn_edges(network)
    thirds = np.round(3 * edge_widths(weights))
    return {
        "edges": packed(ends, np.int32),
        "thirds": packed(thirds if (thirds != 3).any() else None, np.uint8),
        "directed": network.directed,
        "names": _lines(picture.node_names),
        "size": network.size,
        "named": picture.named,
        **(_walk(network, ends) if picture.walk and len(network.walk.weights) else {}),
    }


def _walk(network: Network, ends: np.ndarray) -> dict[str, Any]:
    """Return the chance of a step along each edge, both ways, and each node's share of EI."""
    effect = np.nan_to_num(node_effects(network))
    chances = network.walk.matrix[ends.ravel(), ends[:, ::-1].ravel()].reshape(-1, 2)
    chances[:, 1] *= (ends[:, 0] != ends[:, 1]) & (not network.directed)
    return {
        "chances": packed(_rounded(chances), np.float32),
        "exits": packed(network.walk.degrees, np.int32),
        "shares": packed(_rounded(effect / effect.sum()) if effect.sum() > 1e-9 else None, "f4"),
    }


def _places(picture: Picture) -> dict[str, Any]:
    return {
        "xy": packed(np.round(64 * picture.positions / picture.unit) / 64, np.float32),
        "unit": picture.unit,
        "frame": (picture.frame / picture.unit).ravel().tolist(),
        "origin": packed(None if picture.origin is None else picture.origin / picture.unit, "f4"),
        "keys": packed(picture.keys, np.int32),
        "owners": packed(picture.owners, np.int32),
        "bends": packed(picture.bends, np.float32),
    }


def _paint(picture: Picture) -> dict[str, Any]:
    inks, colours = picture.indexed_colours
    return {
        "title": printable(picture.title, LINE_LENGTH),
        "inks": packed(inks, np.uint8),
        "colours": colours,
        "tags": packed(picture.tags, np.int32),
        "groups": [
            (tag, printable(name, LINE_LENGTH), picture.outline_colour(tag))
            for tag, name in picture.group_names.items()
        ],
        "outlined": picture.outlined,
        "legend": [(ink, printable(text, LINE_LENGTH)) for ink, text in picture.legend_entries],
        "heat": packed(picture.heat, np.float32),
        "marks": [(int(node), printable(text, 12)) for node, text in picture.marks.items()],
        "links": [[int(node) for node in link] for link in picture.links],
        "order": packed(picture.order, np.int32),
        "cells": picture.cells and _cells(picture.cells),
    }


def _cells(cells: Cells) -> dict[str, Any]:
    return {
        "side": cells.side,
        "block": cells.block,
        "colour": COLOUR,
        "at": packed(cells.rows * cells.side + cells.columns, np.int32),
        "chances": packed(cells.chances, np.float32),
        "opacities": packed(255 * cells.opacities, np.uint8),
    }


def _rounded(values: Reals) -> Reals:
    """Keep 12 binary digits, which is more than is shown, so that a recorded page is small."""
    fractions, exponents = np.frexp(values)
    return np.ldexp(np.round(4096 * fractions) / 4096, exponents)


def _lines(texts: Sequence[str]) -> str:
    """Join texts with line breaks. Checking them all at once is much quicker than one by one."""
    if max(map(len, texts)) > LINE_LENGTH or not "".join(texts).isprintable():
        texts = [printable(text, LINE_LENGTH) for text in texts]
    return "\n".join(texts)


def _details(attributes: Mapping[Any, Any]) -> str:
    lines = [f"{key}: {value}" for key, value in attributes.items() if key != "label"]
    return "\n".join(printable(line, LINE_LENGTH) for line in lines[:TOOLTIP_LINES])
