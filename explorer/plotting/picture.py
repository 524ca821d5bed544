"""The description of a picture of a network, which the view and every export draw."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from numpy.typing import ArrayLike

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.layout.bends import edge_bends
from explorer.network.layout.edges import EDGES_PER_NODE, is_dense
from explorer.network.layout.given import NEAREST, unit_of
from explorer.network.layout.groups import RADIUS
from explorer.network.lazy import lazy
from explorer.network.wording import counted
from explorer.plotting.matrix import Cells, walk_cells
from explorer.plotting.palette import GREY, PALETTE, tag_colour

# Where the user dropped some nodes.
Moved = Mapping[int, Sequence[float]]

# In a picture with at most this many nodes and edges, edges curve around the nodes in their way.
MOST_BENT_NODES, MOST_BENT_EDGES = 60, 120
EXPORTED_RADIUS = 10.0  # Of a lone node, in Gephi's units and in a web page's pixels.
MOST_IN_LEGEND = 12
MOST_NUMBERED = 80  # Past this many nodes, names that are only numbers are hidden at first.


@dataclass(frozen=True, eq=False)
class Colouring:
    """A colour for each node, and the legend. A node's code picks both; −1 is grey."""

    codes: ArrayLike
    names: Sequence[str]
    colours: Sequence[str] = PALETTE
    title: str = ""
    #: What the legend calls the grey nodes.
    rest: str = ""

    def colour(self, code: int) -> str:
        """Return the colour of the nodes with this code."""
        return GREY if code < 0 else self.colours[code % len(self.colours)]


@dataclass(frozen=True, eq=False)
class Picture:
    """A network, where its nodes lie, and how to paint them.

    Arrays have an entry per node. As on a screen, y runs downwards.
    """

    network: Network
    positions: Reals
    title: str = ""
    #: An id for each node, by default its index. It glides from the last picture's node of that id.
    keys: Indices | None = None
    #: Positions from which the nodes glide slowly, as when two graphs join.
    origin: Reals | None = None
    #: The length among the `positions` of an ordinary edge.
    unit: float = 1.0

    #: The group of each node, or −1 for none.
    tags: ArrayLike | None = None
    #: By tag: the groups' labels, and their colours where these are not `tag_colour`.
    group_names: Mapping[int, str] = field(default_factory=dict)
    group_colours: Mapping[int, str] = field(default_factory=dict)
    #: Whether a line is drawn around each group.
    outlined: bool = False
    #: The nodes' colours, if they are not their groups'.
    colouring: Colouring | None = None

    #: For a macro network: the micro network's picture, and each micro node's macro-node.
    micro: Picture | None = None
    owners: Indices | None = None
    #: With an order of the nodes, the picture is the walk's matrix in that order.
    order: Indices | None = None
    #: Whether pointing at a node shows where its walker goes, and its share of EI.
    walk: bool = False
    #: The share of walkers on each node, drawn as a halo.
    heat: Reals | None = None

    #: Badges beside ringed nodes, and dashed lines between pairs of nodes.
    marks: Mapping[int, str] = field(default_factory=dict)
    links: Sequence[Sequence[int]] = ()
    #: What to call the nodes, in place of the network's labels.
    names: Sequence[str] | None = None
    #: Whether to show names from the start, even if they are only numbers.
    always_named: bool = False

    def with_moved(self, moved: Moved | None) -> Picture:
        """Return the picture with some nodes put elsewhere."""
        if not moved:
            return self
        positions = self.positions.copy()
        positions[[int(node) for node in moved]] = list(moved.values())
        return replace(self, positions=positions)

    @lazy
    def node_tags(self) -> Indices:
        """The `tags`, as an array."""
        return np.full(self.network.size, -1 if self.tags is None else self.tags, np.int32)

    @lazy
    def node_names(self) -> Sequence[str]:
        """What each node is called."""
        if self.names is not None:
            return self.names
        if self.micro is None or self.owners is None:
            return self.network.labels
        member = np.zeros(self.network.size, np.int32)
        member[self.owners] = np.arange(len(self.owners))
        alone = self.micro.node_names
        states = zip(self.network.names, self.node_tags.tolist(), member.tolist(), strict=True)
        return [alone[node] if tag < 0 else str(name) for name, tag, node in states]

    @property
    def named(self) -> bool:
        """Whether names are shown from the start. In a large picture, numbers are not."""
        if self.micro is not None:
            return self.micro.named
        if self.always_named:
            return True
        if isinstance(self.network.names, range) and not self.network.attributes:
            return False
        return self.network.size <= MOST_NUMBERED or not all(map(str.isdigit, self.node_names))

    @property
    def node_groups(self) -> list[str]:
        """The name of each node's group, or "" for none."""
        return [self.group_names.get(tag, "") for tag in self.node_tags.tolist()]

    @lazy
    def groups(self) -> dict[int, np.ndarray]:
        """The nodes of each labelled group by tag, with the largest group first."""
        order = np.argsort(self.node_tags, kind="stable")
        tags, starts = np.unique(self.node_tags[order], return_index=True)
        groups = dict(zip(tags.tolist(), np.split(order, starts[1:]), strict=True))
        labelled = [tag for tag in groups if tag in self.group_names]
        labelled.sort(key=lambda tag: -self.members[groups[tag]].sum())
        return {tag: groups[tag] for tag in labelled}

    def group_colour(self, tag: int) -> str:
        """Return the colour of the group with this tag."""
        return self.group_colours.get(tag) or tag_colour(tag)

    def outline_colour(self, tag: int) -> str:
        """Return the colour of a group's outline and label: grey if colour means something else."""
        return GREY if self.colouring else self.group_colour(tag)

    @lazy
    def indexed_colours(self) -> tuple[Indices, list[str]]:
        """Each node's index in a list of distinct colours that starts with grey, and the list."""
        own = self.colouring
        codes, inverse = np.unique(own.codes if own else self.node_tags, return_inverse=True)
        colours = list(map(own.colour if own else self.group_colour, codes.tolist()))
        distinct = list(dict.fromkeys([GREY, *colours]))
        return np.array([distinct.index(each) for each in colours], np.int32)[inverse], distinct

    @property
    def node_colours(self) -> list[str]:
        """Each node's colour, as ``#rrggbb``."""
        indices, colours = self.indexed_colours
        return [colours[index] for index in indices.tolist()]

    @property
    def legend_entries(self) -> list[tuple[str, str]]:
        """The legend, as pairs of a colour and a caption. A heading or a note has no colour."""
        entries = []
        if own := self.colouring:
            used = np.unique(own.codes).tolist()
            named = [code for code in used if 0 <= code < len(own.names)]
            entries += [("", f"{own.title}:")] * bool(own.title)
            entries += [(own.colour(code), own.names[code]) for code in named[:MOST_IN_LEGEND]]
            if len(named) > MOST_IN_LEGEND:
                entries.append(("", f"and {len(named) - MOST_IN_LEGEND:,} more"))
            entries += [(GREY, own.rest)] * bool(own.rest and used[0] < 0)
        if self.cells:
            entries += self.cells.legend
        elif is_dense(self.network):
            entries.append(("", f"Only each node's {EDGES_PER_NODE} strongest edges are drawn"))
        return entries

    @lazy
    def members(self) -> Indices:
        """The number of micro nodes that each node stands for."""
        owners = np.empty(0, np.int32) if self.owners is None else self.owners
        return np.bincount(owners, minlength=self.network.size).clip(min=1).astype(np.int32)

    @property
    def relative_radii(self) -> Reals:
        """Each node's radius over a lone node's: its area is in proportion to its members."""
        return np.sqrt(self.members)

    def for_export(self, spacing: float = 40.0) -> tuple[Reals, Reals]:
        """Return positions with nearest micro nodes about `spacing` apart, and the nodes' radii."""
        nearest = NEAREST * unit_of((self.micro or self).positions)
        return self.positions * spacing / nearest, EXPORTED_RADIUS * self.relative_radii

    @lazy
    def frame(self) -> Reals:
        """The two corners of the region to show. A macro network's includes its micro network's."""
        reach = (RADIUS * self.unit * (self.relative_radii - 1))[:, None]
        corners = [(self.positions - reach).min(axis=0), (self.positions + reach).max(axis=0)]
        if self.bends is not None:
            first, second = self.positions[self.network.edges()[0].T]
            across = (second - first)[:, ::-1] * [-1, 1]
            corners += list((first + second) / 2 + self.bends[:, None] * across)
        if self.micro:
            corners += list(self.micro.frame)
        return np.array([np.min(corners, axis=0), np.max(corners, axis=0)])

    @lazy
    def cells(self) -> Cells | None:
        """The cells to paint, if the picture is a matrix."""
        return None if self.order is None else walk_cells(self.network, self.order)

    @lazy
    def bends(self) -> Reals | None:
        """How far each edge curves, as `edge_bends` gives it. None in a large picture."""
        network = self.network
        if network.size > MOST_BENT_NODES or len(ends := network.edges()[0]) > MOST_BENT_EDGES:
            return None
        extent = np.ptp(self.positions, axis=0).max()
        lone = np.clip(extent / 30, 0.2 * self.unit, RADIUS * self.unit)
        return edge_bends(self.positions, lone * self.relative_radii, ends)

    @property
    def summary(self) -> str:
        """The size in words."""
        ends = self.network.edges()[0]
        loops = int(np.count_nonzero(ends[:, 0] == ends[:, 1]))
        noun = "directed edge" if self.network.directed else "edge"
        counts = [counted(self.network.size, "node"), counted(len(ends) - loops, noun)]
        return ", ".join(counts + [counted(loops, "self-loop")] * bool(loops))
