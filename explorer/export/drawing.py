"""What every drawn export shares: a network with a place, a colour and a group for each node."""

import re
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from explorer.emergence.macroscale import Macroscale
from explorer.network.arguments import one_of
from explorer.network.compiled import Indices, Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.layout.positions import group_centres, layout
from explorer.network.wording import counted
from explorer.plotting.palette import BLUE, tag_colour

# An (n, 2) array in the order of the micro nodes, or each one's (x, y) by its name.
Positions = ArrayLike | Mapping[Hashable, ArrayLike] | None
# The characters that XML cannot hold, even escaped.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# No export draws a lone node larger than this share of the spacing.
RADIUS = 0.3
EDGE_COLOUR, INK = "#8c959f", "#24292f"


@dataclass(frozen=True)
class Drawing:
    """One level of a network. As in the panels, y runs downwards."""

    network: Network
    positions: Reals
    colours: list[str]
    # The macro-node that each node is, or is in: "" for none. None for a plain graph.
    groups: list[str] | None
    # The number of micro nodes that each node stands for.
    members: Indices
    # The usual distance between nearest nodes, in the units of `positions`.
    spacing: float

    @property
    def summary(self) -> str:
        """The size in words."""
        edges = len(self.network.edges()[1])
        return f"{counted(self.network.size, 'node')}, {counted(edges, 'edge')}"

    @property
    def growth(self) -> Reals:
        """Each node's radius over a lone node's. It rises ever more slowly with membership."""
        return _growth(self.members)

    @property
    def edge_opacity(self) -> float:
        """The more edges there are, the fainter each is."""
        return float(np.clip(30 / np.sqrt(len(self.network.indices) + 1), 0.2, 0.85))

    def widths(self) -> Reals:
        """Each edge's width over an unweighted one's, from 0.6 to 3 by its weight."""
        weights = self.network.edges()[1]
        if len(weights) == 0 or weights.min() == weights.max():
            return np.ones(len(weights))
        return 0.6 + 2.4 * (weights - weights.min()) / np.ptp(weights)


def draw(
    subject: GraphLike | Macroscale, level: str, positions: Positions, weight: str | None
) -> Drawing:
    """Place and colour a graph, or the micro or macro level of a macroscale."""
    one_of("level", level, ("micro", "macro"))
    if not isinstance(subject, Macroscale):
        if level == "macro":
            raise ValueError("a plain graph has no macro level: pass a Macroscale")
        network = as_network(subject, weight)
        placed, ones = _placed(network, positions), np.ones(network.size, np.int32)
        return Drawing(network, placed, [BLUE] * network.size, None, ones, _spacing(placed))
    placed, tags, labels = _placed(subject.micro, positions), subject.tags.tolist(), subject.labels
    colours = [tag_colour(tag) for tag in tags]
    groups = group_names(subject)
    if level == "macro":
        members, centres = np.bincount(labels).astype(np.int32), group_centres(placed, labels)
        spacing = _spacing(placed)
        spacing = float(np.clip(_spacing(centres), spacing, 1.5 * spacing))
        centres = _uncovered(subject.macro.skeleton, centres, members, spacing)
        return Drawing(subject.macro, centres, colours, groups, members, spacing)
    colours, groups = ([each[label] for label in labels.tolist()] for each in (colours, groups))
    ones = np.ones(len(labels), np.int32)
    return Drawing(subject.micro, placed, colours, groups, ones, _spacing(placed))


def group_names(scale: Macroscale) -> list[str]:
    """Return the name of each macro node that is a group, and "" for the others."""
    named = zip(scale.macro.names, scale.tags.tolist(), strict=True)
    return [str(name) if tag >= 0 else "" for name, tag in named]


def printable(value: Any, length: int) -> str:
    """Return a value as one line of at most `length` characters."""
    text = " ".join(NOT_XML.sub("�", str(value)).splitlines())
    return text if len(text) <= length else f"{text[: length - 1]}…"


def _growth(members: Indices) -> Reals:
    return members.astype(np.float64) ** 0.33


def _spacing(positions: Reals) -> float:
    distinct = np.unique(positions, axis=0)
    if len(distinct) < 2:
        return 1.0
    return float(np.median(KDTree(distinct).query(distinct, 2)[0][:, 1]))


def _uncovered(skeleton: Network, centres: Reals, members: Indices, spacing: float) -> Reals:
    """Move each macro-node that hides one of its edges to the emptiest side of that neighbour.

    The centre of a hub's leaves is the hub itself.
    """
    points, radii = centres @ np.array([1, 1j]), RADIUS * spacing * _growth(members)
    pairs = skeleton.edges()[0]
    small, large = np.take_along_axis(pairs, members[pairs].argsort(kind="stable"), axis=1).T
    touching = radii[small] + radii[large]
    hidden = (members[large] > 1) & (abs(points[small] - points[large]) < touching + spacing / 3)
    nearby = KDTree(centres).query(centres[small[hidden]], range(1, min(len(points), 20) + 1))[1]
    sides = np.exp(2j * np.pi * np.arange(24) / 24)
    for hub, group, near in zip(small[hidden], large[hidden], nearby, strict=True):
        reach = radii[hub] + radii[group] + 0.7 * spacing
        linked = skeleton.indices[skeleton.indptr[hub] : skeleton.indptr[hub + 1]][:200]
        ways = np.exp(1j * np.angle(points[linked[linked != group]] - points[hub]))
        # In the way are the nodes nearby, and the hub's other edges.
        taken = np.append(points[near[(near != hub) & (near != group)]], points[hub] + reach * ways)
        places = points[hub] + reach * sides
        room = abs(places[:, None] - taken).min(axis=1, initial=np.inf)
        points[group] = places[room.argmax()]
    return np.column_stack([points.real, points.imag])


def _placed(network: Network, positions: Positions) -> Reals:
    if positions is None:
        return layout(network)
    if isinstance(positions, Mapping):
        for name in (name for name in network.names if name not in positions):
            raise ValueError(f"positions has no entry for the node {name!r}")
        placed = np.array([positions[name] for name in network.names], np.float64)
    else:
        placed = np.array(positions, np.float64)
    if placed.shape != (network.size, 2):
        raise ValueError(f"positions must have the shape ({network.size}, 2), not {placed.shape}")
    if not np.isfinite(placed).all():
        raise ValueError("positions must be finite numbers, not NaN or infinity")
    return placed
