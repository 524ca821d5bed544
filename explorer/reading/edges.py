"""What every format is read into: the edges as a file lists them, before repeats are merged."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from types import EllipsisType
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import Guess
from explorer.reading.cells import objects
from explorer.reading.limits import within_limit

Nodes = dict[Hashable, dict[str, Any]]


@dataclass(frozen=True, eq=False)
class EdgeList:
    """Edges in the order of their file, with all that it says about them."""

    sources: np.ndarray
    targets: np.ndarray
    #: Names the place of the edge with this index, as in "line 7".
    place: Callable[[int], str]
    #: The other values of each edge, as written. None or "" is a missing one.
    columns: Mapping[str, np.ndarray] = field(default_factory=dict)
    #: The nodes declared apart from the edges, with their attributes.
    nodes: Nodes = field(default_factory=dict)
    #: For the whole file or for each edge. None where the file is silent.
    directed: bool | np.ndarray | None = None
    #: The column of weights, or ``...`` for the one that is named like a weight.
    weight: str | EllipsisType | None = ...
    #: If the file is silent on direction, a matrix is directed unless it is symmetric.
    is_matrix: bool = False
    #: Whether semicolons separate the cells, which suggests a decimal comma.
    semicolons: bool = False
    guesses: tuple[Guess, ...] = ()
    #: Why the direction must be asked, if the file states it in words that are not known.
    unknown_direction: str = ""


class EdgeListBuilder:
    """Gathers the nodes and edges of a format that describes them one at a time."""

    def __init__(self, unit: str = "line") -> None:
        self.unit = unit
        self.nodes: Nodes = {}
        self.sources: list[Hashable] = []
        self.targets: list[Hashable] = []
        self.places: list[int] = []
        self.directions: list[bool | None] = []
        self.columns: dict[str, dict[int, Any]] = {}
        self.guesses: list[str] = []

    def add_node(self, place: str, name: Hashable, attributes: dict[str, Any]) -> None:
        """Declare a node. A later declaration may add attributes, but not contradict any."""
        if name is None:
            raise ValueError(f"{place}: this node has no id")
        known = self.nodes.setdefault(name, attributes)
        if known is not attributes:
            if any(known.get(key, value) != value for key, value in attributes.items()):
                raise ValueError(f"{place}: two different nodes have the id {quoted(name)}")
            known.update(attributes)
        within_limit(len(self.nodes), "nodes")

    def add_edge(
        self,
        place: int,
        ends: tuple[Hashable, Hashable],
        values: Mapping[str, Any],
        directed: bool | None,
    ) -> None:
        """List an edge."""
        if None in ends:
            raise ValueError(f"{self.unit} {place}: this edge needs both a source and a target")
        for key, value in values.items():
            self.columns.setdefault(key, {})[len(self.places)] = value
        self.sources.append(ends[0])
        self.targets.append(ends[1])
        self.places.append(place)
        self.directions.append(directed)
        within_limit(len(self.places), "edges")

    def name_nodes_by_label(self) -> None:
        """Where ids are only numbers for the file's own use, put labels in their place."""
        names = {key: attributes.get("label", key) for key, attributes in self.nodes.items()}
        names |= {end: end for end in self.sources + self.targets if end not in names}
        if len(set(names.values())) < len(names):
            self.guesses.append("Labels repeat, so nodes are named by their ids.")
            return
        for attributes in self.nodes.values():
            attributes.pop("label", None)
        self.nodes = {names[key]: attributes for key, attributes in self.nodes.items()}
        self.sources = [names[end] for end in self.sources]
        self.targets = [names[end] for end in self.targets]

    def finish(self, directed: bool | None, defaults: Mapping[str, Any] | None = None) -> EdgeList:
        """Return the list, given the direction and the values of edges that state none."""
        size = len(self.places)
        within_limit(size * len(self.columns), "cells")
        defaults = defaults or {}
        columns = {
            key: objects(self.columns.get(key, {}).get(i, defaults.get(key)) for i in range(size))
            for key in [*self.columns, *defaults]
        }
        each = None
        if any(own is not None for own in self.directions):
            each = np.array([directed if own is None else own for own in self.directions], bool)
        if self.nodes and (unknown := {*self.sources, *self.targets} - self.nodes.keys()):
            example = quoted(min(unknown, key=str))
            self.guesses.append(f"Edges name nodes that are not declared, such as {example}.")
        return EdgeList(
            objects(self.sources),
            objects(self.targets),
            numbered(self.unit, self.places),
            columns,
            self.nodes,
            directed if each is None else each,
            guesses=tuple(map(Guess, self.guesses)),
        )


def two_modes(
    rows: Collection[Any], columns: Collection[Any]
) -> tuple[np.ndarray, np.ndarray, Nodes]:
    """Return the names of two kinds of node, and their `bipartite` attributes, as in NetworkX.

    If the two kinds share a name, their names get "L" and "R" in front.
    """
    if not set(rows).isdisjoint(columns):
        rows, columns = [f"L{name}" for name in rows], [f"R{name}" for name in columns]
    sides = enumerate((rows, columns))
    nodes: Nodes = {name: {"bipartite": side} for side, names in sides for name in names}
    return objects(rows), objects(columns), nodes


def numbered(unit: str, numbers: Sequence[Any] | np.ndarray) -> Callable[[int], str]:
    """Return the function that names the place of an edge, given the line or row of each."""
    return lambda index: f"{unit} {numbers[index]}"


def require_all(found: int, declared: int, what: str, place: str) -> None:
    """Refuse a file that holds fewer things than it declares."""
    if found < declared:
        raise ValueError(
            f"{place}: the file is truncated: it declares {declared:,} {what}, "
            f"but ends after {found:,}"
        )
