"""A network seen at a higher scale: some of its nodes grouped into macro-nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import networkx as nx
import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.information import (
    effective_information,
    row_entropies,
    stationary_distribution,
)
from explorer.network.lazy import lazy
from explorer.network.stationary import occupancy

UNGROUPED = -1
_LARGEST_TAG = 2**30


@dataclass(frozen=True, eq=False, repr=False)
class Macroscale:
    """A grouping of a network's nodes, and the network of macro-nodes that it gives.

    Attributes
    ----------
    micro
        The original network.
    labels
        The macro node of each micro node. Macro nodes are numbered in order of their first member.
    tags
        For each macro node, −1 if it is one ungrouped node, and otherwise a small number that
        stays with the group through edits and along a sweep. It gives the group's colour and name.
    method
        The search that found the groups, or "manual".
    """

    micro: Network
    labels: Indices
    tags: Indices
    method: str

    @classmethod
    def from_labels(
        cls,
        network: Network,
        labels: NDArray[np.integer],
        method: str,
        tags: NDArray[np.integer] | None = None,
    ) -> Macroscale:
        """Group the nodes that share a label, a small number from 0 up.

        `tags` is indexed by label. By default the groups are tagged by size, largest first.
        """
        nodes = np.arange(network.size)
        first = np.full(labels.max() + 1, network.size)
        np.minimum.at(first, labels, nodes)
        leads = first[labels] == nodes
        numbered = (np.cumsum(leads, dtype=np.int32) - 1)[first[labels]]
        sizes = np.bincount(numbered)
        chosen = np.argsort(by_size(sizes)) if tags is None else tags[labels[leads]]
        return cls(network, numbered, np.where(sizes > 1, chosen, UNGROUPED).astype("i4"), method)

    @classmethod
    def ungrouped(cls, network: Network, method: str) -> Macroscale:
        """Return the network unchanged."""
        return cls.from_labels(network, np.arange(network.size), method)

    @property
    def node_tags(self) -> Indices:
        """The tag of each micro node's group, or −1 if it is ungrouped."""
        return self.tags[self.labels]

    @property
    def groups(self) -> list[set[Hashable]]:
        """The macro-nodes, as sets of two or more node names, in order of their tags."""
        tags = self.node_tags
        groups: dict[int, set[Hashable]] = {tag: set() for tag in np.unique(tags).tolist()}
        for name, tag in zip(self.micro.names, tags.tolist(), strict=True):
            groups[tag].add(name)
        return [group for tag, group in groups.items() if tag != UNGROUPED]

    @property
    def macro(self) -> Network:
        """The network of macro nodes: `micro` itself when nothing is grouped.

        An undirected network gives summed weights, an edge inside a group counting twice in its
        self-loop. A directed one gives transition probabilities.
        """
        return self.micro if len(self.tags) == self.micro.size else self._lumped

    @lazy
    def effective_information(self) -> float:
        """The effective information of the macro network, in bits."""
        return effective_information(self.macro)

    @lazy
    def causal_emergence(self) -> float:
        """The gain in effective information over the micro network. Below 0 it is a reduction."""
        if self.macro is self.micro:
            return 0.0
        return self.effective_information - effective_information(self.micro)

    @property
    def entropy_rate(self) -> float:
        """Σ π H(W) over the macro nodes, with the micro π summed by group."""
        shares = np.bincount(self.labels, stationary_distribution(self.micro))
        return float(shares @ row_entropies(self.macro.walk))

    @property
    def graph(self) -> nx.DiGraph:
        """A new DiGraph of the macro network, whose weights are transition probabilities.

        Each node has the attribute "members", the set of the micro nodes that it stands for.
        """
        walk, names = self.macro.walk, list(self.macro.names)
        members: list[set[Hashable]] = [set() for _ in names]
        for name, label in zip(self.micro.names, self.labels.tolist(), strict=True):
            members[label].add(name)
        graph = nx.DiGraph()
        graph.add_nodes_from((name, {"members": members[i]}) for i, name in enumerate(names))
        steps = zip(
            walk.sources.tolist(), walk.indices.tolist(), walk.weights.tolist(), strict=True
        )
        graph.add_weighted_edges_from((names[i], names[j], chance) for i, j, chance in steps)
        return graph

    def group(self, nodes: Iterable[Hashable]) -> Macroscale:
        """Return a macroscale in which `nodes` leave their groups and form one together.

        The new group takes the tag of the largest group that it swallows, or else a free tag.
        """
        chosen = _positions(_numbering(self.micro), nodes)
        labels = self.labels.copy()
        labels[chosen] = len(self.tags)
        left = np.bincount(labels, minlength=len(self.tags))[: len(self.tags)]
        swallowed = np.bincount(self.labels) * ((left == 0) & (self.tags != UNGROUPED))
        if swallowed.any():
            tag = self.tags[swallowed.argmax()]
        else:
            taken = set(self.tags.tolist())
            tag = next(tag for tag in count() if tag not in taken)
        return Macroscale.from_labels(self.micro, labels, "manual", np.append(self.tags, tag))

    def ungroup(self, nodes: Iterable[Hashable]) -> Macroscale:
        """Return a macroscale in which each of `nodes` stands alone."""
        chosen = _positions(_numbering(self.micro), nodes)
        labels = self.labels.copy()
        labels[chosen] = len(self.tags) + np.arange(len(chosen))
        tags = np.append(self.tags, np.full(len(chosen), UNGROUPED))
        return Macroscale.from_labels(self.micro, labels, "manual", tags)

    @lazy
    def _lumped(self) -> Network:
        micro, size = self.micro, len(self.tags)
        rows, columns = self.labels[micro.sources], self.labels[micro.indices]
        weights = micro.weights
        if micro.directed:
            walk, weights = micro.walk, np.zeros(len(weights))
            flows = walk.weights * occupancy(micro).visits[walk.sources]
            origins = self.labels[walk.sources]
            weights[micro.weights > 0] = flows / np.bincount(origins, flows)[origins]
        matrix = sparse.csr_array((weights, (rows, columns)), (size, size))
        return Network.from_matrix(matrix, micro.directed, self._macro_names())

    def _macro_names(self) -> list[Hashable]:
        member = np.empty(len(self.tags), np.int32)
        member[self.labels] = np.arange(self.micro.size)
        names = list(map(self.micro.names.__getitem__, member.tolist()))
        taken = () if isinstance(self.micro.names, range) else set(self.micro.names)
        for node in np.flatnonzero(self.tags != UNGROUPED).tolist():
            name = f"μ{self.tags[node] + 1}"
            while name in taken:
                name += "′"
            names[node] = name
        return names

    def __repr__(self) -> str:
        groups = np.count_nonzero(self.tags != UNGROUPED)
        return (
            f"Macroscale({self.micro.size:,} → {len(self.tags):,} nodes, "
            f"{groups:,} group{'' if groups == 1 else 's'}, "
            f"causal emergence {self.causal_emergence:.4f} bits, {self.method})"
        )


def macroscale(
    graph: GraphLike,
    groups: Iterable[Iterable[Hashable]],
    tags: Sequence[int] | None = None,
    *,
    weight: str | None = "weight",
) -> Macroscale:
    """Recast a graph with each of `groups` as one macro-node.

    A macro-node μ is of the μ|π kind. Its transition probabilities are its members', weighted by
    the stationary distribution π and summed over the members of each target ν:

        W(μ → ν) = Σ πᵢ W(i → j) / Σ πᵢ,   for i in μ and j in ν.

    Parameters
    ----------
    graph
        A NetworkX graph, a NumPy array or a SciPy sparse matrix.
    groups
        Disjoint collections of nodes. A node in none of them stays as it is.
    tags
        A distinct number from 0 up for each group, which gives its colour and name. By default
        the largest group comes first.
    weight
        The edge attribute that holds weights. None ignores them.

    Examples
    --------
    >>> import networkx as nx
    >>> macroscale(nx.star_graph(7), [range(1, 8)])
    Macroscale(8 → 2 nodes, 1 group, causal emergence 0.4564 bits, manual)
    """
    network = as_network(graph, weight)
    if not isinstance(groups, Iterable) or isinstance(groups, Mapping):
        raise ValueError(f"groups must be a list of collections of nodes, not {groups!r:.60}")
    numbering = _numbering(network)
    members = [_positions(numbering, group) for group in groups]
    labels = np.arange(network.size) + len(members)
    for label, group in enumerate(members):
        if len(shared := group[labels[group] < label]):
            raise ValueError(
                f"node {network.names[shared[0]]!r} is in two groups: groups must not overlap"
            )
        labels[group] = label
    if tags is None:
        return Macroscale.from_labels(network, labels, "manual")
    given = [whole_number("a tag", tag, 0, _LARGEST_TAG) for tag in tags]
    if not len(given) == len(set(given)) == len(members):
        raise ValueError(f"tags must be {len(members)} distinct numbers, one a group, not {tags!r}")
    by_label = np.array(given + [UNGROUPED] * network.size)
    return Macroscale.from_labels(network, labels, "manual", by_label)


def by_size(sizes: NDArray[np.integer]) -> NDArray[np.integer]:
    """Return the order in which groups of these sizes take their tags."""
    return np.argsort(-sizes, kind="stable")


def _numbering(network: Network) -> dict[Hashable, int]:
    return {name: index for index, name in enumerate(network.names)}


def _positions(numbering: dict[Hashable, int], nodes: Iterable[Hashable]) -> Indices:
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise ValueError(f"a group must be a collection of nodes, such as a set, not {nodes!r}")
    nodes = list(nodes)
    for node in nodes:
        if not isinstance(node, Hashable) or node not in numbering:
            raise ValueError(f"node {node!r} is not in the graph: a group may hold only its nodes")
    return np.array([numbering[node] for node in nodes], np.int32)
