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
from explorer.network.layout.given import unit_of
from explorer.network.layout.groups import RADIUS
from explorer.network.lazy import lazy
from explorer.network.wording import counted
from explorer.plotting.matrix import Cells, walk_cells
from explorer.plotting.palette import GREY, PALETTE, tag_colour

# Where the user dropped some nodes.
Moved = Mapping[int, Sequence[float]]

# Up to both of these, edges curve around nodes.
MOST_BENT_NODES, MOST_BENT_EDGES = 60, 120
MOST_IN_LEGEND, MOST_NUMBERED = 12, 80


@dataclass(frozen=True, eq=False)
class Colouring:
    """A colour for each node, and the legend. A node's code picks both; −1 is grey."""

    codes: ArrayLike
    names: Sequence[str]
    colours: Sequence[str] = PALETTE
    title: str = ""
    #: What the legend calls the grey nodes.
    rest: str = ""


@dataclass(frozen=True, eq=False)
class Picture:
    """A network, where its nodes lie, and how to paint them.

    Arrays have an entry per node. As on a screen, y runs downwards.
    """

    network: Network
    positions: Reals
    title: str = ""
    #: Which node of the last picture each one is, so that it glides from there. By default, itself.
    keys: Indices | None = None
    #: Where the nodes start from, to show a change slowly.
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

    #: For a macro network: the micro network's picture, and the node here of each node there.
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
    #: Whether to show names from the start, whatever they are.
    naming: bool = False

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
        """Whether names are shown from the start. Mere numbers would only clutter a crowd."""
        if self.micro is not None:
            return self.micro.named
        if self.naming:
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
    def inks(self) -> tuple[Indices, list[str]]:
        """Each node's place in a list of distinct colours that starts with grey, and the list."""
        own = self.colouring
        codes, inverse = np.unique(own.codes if own else self.node_tags, return_inverse=True)
        colours = [
            GREY
            if code < 0
            else own.colours[code % len(own.colours)]
            if own
            else self.group_colour(code)
            for code in codes.tolist()
        ]
        distinct = list(dict.fromkeys([GREY, *colours]))
        return np.array([distinct.index(each) for each in colours], np.int32)[inverse], distinct

    @property
    def node_colours(self) -> list[str]:
        """Each node's colour, as ``#rrggbb``."""
        places, colours = self.inks
        return [colours[place] for place in places.tolist()]

    @property
    def legend_entries(self) -> list[tuple[str, str]]:
        """The legend, as pairs of a colour and a caption. A heading or a note has no colour."""
        entries = []
        if own := self.colouring:
            used = np.unique(own.codes).tolist()
            named = [code for code in used if 0 <= code < len(own.names)]
            entries += [("", f"{own.title}:")] * bool(own.title)
            for code in named[:MOST_IN_LEGEND]:
                entries.append((own.colours[code % len(own.colours)], own.names[code]))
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
    def growth(self) -> Reals:
        """Each node's radius over a lone node's: its area is in proportion to its members."""
        return np.sqrt(self.members)

    @property
    def spacing(self) -> float:
        """The usual distance between nearest micro nodes."""
        return 0.75 * unit_of((self.micro or self).positions)

    @lazy
    def frame(self) -> Reals:
        """The two corners of the region to show. A macro network's includes its micro network's."""
        reach = (RADIUS * self.unit * (self.growth - 1))[:, None]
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
        if self.network.size > MOST_BENT_NODES:
            return None
        if len(ends := self.network.edges()[0]) > MOST_BENT_EDGES:
            return None
        extent = np.ptp(self.positions, axis=0).max()
        lone = np.clip(extent / 30, 0.2 * self.unit, RADIUS * self.unit)
        return edge_bends(self.positions, lone * self.growth, ends)

    @property
    def summary(self) -> str:
        """The size in words."""
        ends = self.network.edges()[0]
        loops = int(np.count_nonzero(ends[:, 0] == ends[:, 1]))
        noun = "directed edge" if self.network.directed else "edge"
        counts = [counted(self.network.size, "node"), counted(len(ends) - loops, noun)]
        return ", ".join(counts + [counted(loops, "self-loop")] * bool(loops))
