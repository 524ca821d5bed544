"""A network seen at a higher scale: some of its nodes grouped into macro-nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from explorer.emergence.macro_nodes import KINDS, macro_matrix
from explorer.emergence.partition import Groups, group_labels, listed_groups, node_numbers
from explorer.network.arguments import one_of, whole_number
from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.information import (
    effective_information,
    row_entropies,
    stationary_distribution,
)
from explorer.network.lazy import lazy
from explorer.network.wording import counted

if TYPE_CHECKING:
    from pandas import DataFrame

UNGROUPED = -1
_LARGEST_TAG = 2**30


class GroupSummary(NamedTuple):
    """A row of `Macroscale.table`, with the group's tag."""

    tag: int
    macro_node: str
    size: int
    members: list[str]
    bits_lost: float
    pieces: int
    rich_in: str


@dataclass(frozen=True, eq=False, repr=False)
class Macroscale:
    """A grouping of a network's nodes, and the network of macro-nodes that it gives.

    Attributes
    ----------
    micro
        The original network.
    labels
        The part of each micro node. A part is a group or an ungrouped node, and parts are numbered
        in order of their first member.
    tags
        For each part, −1 if it is an ungrouped node, and otherwise a small number that stays with
        the group through edits and along a sweep. It gives the group's colour and name.
    method
        The search that found the groups, or "manual".
    kind
        The kind of macro-node, which turns the groups into a walk. See `macroscale`.
    """

    micro: Network
    labels: Indices
    tags: Indices
    method: str
    kind: str = "stationary"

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

    @lazy
    def members(self) -> dict[int, Indices]:
        """The numbers of each group's micro nodes, by tag, in order of the tags."""
        tags = self.node_tags
        nodes = np.argsort(tags, kind="stable").astype(np.int32)[np.count_nonzero(tags < 0) :]
        distinct, starts = np.unique(tags[nodes], return_index=True)
        return dict(zip(distinct.tolist(), np.split(nodes, starts)[1:], strict=True))

    @property
    def groups(self) -> list[set[Hashable]]:
        """The macro-nodes, as sets of two or more node names, in order of their tags."""
        names = self.micro.names
        return [{names[node] for node in nodes.tolist()} for nodes in self.members.values()]

    @lazy
    def group_names(self) -> dict[int, str]:
        """Each group's name by tag: "μ1" and so on, with primes if a node has that name."""
        tags = np.sort(self.tags[self.tags != UNGROUPED]).tolist()
        return dict(zip(tags, self._unused(f"μ{tag + 1}" for tag in tags), strict=True))

    @property
    def macro(self) -> Network:
        """The macro network: `micro` itself when nothing is grouped.

        With the stationary kind, an undirected network gives summed weights, an edge inside a group
        counting twice in its self-loop. Otherwise the weights are transition probabilities.
        """
        return self.micro if len(self.tags) == self.micro.size else self._macro

    @property
    def states(self) -> Indices:
        """The part that each node of `macro` stands for. Waiting states come last."""
        waiting = np.flatnonzero((self.tags != UNGROUPED) & (self.kind == "waiting"))
        return np.append(np.arange(len(self.tags)), waiting).astype(np.int32)

    @property
    def counts(self) -> dict[str, int]:
        """The macro network's nodes, edges, self-loops and transitions.

        Edges are pairs of distinct nodes that are joined, as in `properties`. Transitions are the
        arcs of `graph`: each direction that a walker can take, and each self-loop.
        """
        macro = self.macro
        return {
            "nodes": macro.size,
            "edges": len(macro.skeleton.indices) // 2,
            "self_loops": int(np.count_nonzero(macro.sources == macro.indices)),
            "transitions": len(macro.walk.indices),
        }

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
        shares = np.bincount(self.labels, stationary_distribution(self.micro))[self.states]
        walk, parts = self.macro.walk, len(self.tags)
        if len(shares) > parts:  # A group's π is split between its two states.
            loops = walk.matrix.diagonal()[parts:]
            shares[parts:] = shares[parts:] / (2 - loops)
        return float(shares @ row_entropies(walk))

    @property
    def graph(self) -> nx.DiGraph:
        """A new DiGraph of the macro network's transitions, weighted by their probabilities.

        Each node has the attribute "members", the set of the micro nodes that it stands for.
        """
        walk, names = self.macro.walk, list(self.macro.names)
        members: list[list[Hashable]] = [[] for _ in self.tags]
        for name, label in zip(self.micro.names, self.labels.tolist(), strict=True):
            members[label].append(name)
        graph = nx.DiGraph()
        states = zip(names, self.states.tolist(), strict=True)
        graph.add_nodes_from((name, {"members": set(members[part])}) for name, part in states)
        steps = zip(
            walk.sources.tolist(), walk.indices.tolist(), walk.weights.tolist(), strict=True
        )
        graph.add_weighted_edges_from((names[i], names[j], chance) for i, j, chance in steps)
        return graph

    @lazy
    def summaries(self) -> list[GroupSummary]:
        """The rows of `table`, without pandas."""
        from explorer.emergence import description  # SciPy's special functions are slow to import.

        micro, labels = self.micro, self.labels
        if not self.members:
            return []
        if self.kind == "waiting":
            without = np.zeros(len(self.tags))
            for nodes in self.members.values():
                without[labels[nodes[0]]] = self._without(nodes).effective_information
        else:
            without = description.ungrouped_information(micro, labels, self.kind)
        lost = (self.effective_information - without).tolist()
        pieces = description.piece_counts(micro, labels).tolist()
        rich_in, texts = description.enriched_values(micro, labels), micro.labels
        rows = []
        for tag, nodes in self.members.items():
            part, members = int(labels[nodes[0]]), [texts[node] for node in nodes.tolist()]
            facts = lost[part], pieces[part], rich_in.get(part, "")
            rows.append(GroupSummary(tag, self.group_names[tag], len(nodes), members, *facts))
        return rows

    def table(self) -> DataFrame:
        """Return a row for each macro-node, by its name.

        The columns are size; members, a list of their labels; bits_lost, the effective information
        lost if this group alone is ungrouped; pieces, how many weakly connected pieces the edges
        among its members leave it in; and rich_in, the attribute values that it has more of than
        chance would give it, at a false discovery rate of 5%.

        Examples
        --------
        >>> import networkx as nx
        >>> macroscale(nx.star_graph(3), [{1, 2, 3}]).table()["members"].to_dict()
        {'μ1': ['1', '2', '3']}
        """
        from pandas import DataFrame

        table = DataFrame(self.summaries, columns=GroupSummary._fields)
        return table.drop(columns="tag").set_index("macro_node")

    def membership(self) -> DataFrame:
        """Return a row for each node, by its name: its label, and its macro-node if it has one."""
        from pandas import DataFrame, Index

        groups = [self.group_names.get(tag) for tag in self.node_tags.tolist()]
        nodes = Index(list(self.micro.names), name="node", tupleize_cols=False)
        return DataFrame({"label": self.micro.labels, "macro_node": groups}, nodes)

    def as_kind(self, kind: str) -> Macroscale:
        """Return the same groups as macro-nodes of another kind, or say why they cannot be."""
        if one_of("kind", kind, KINDS) == self.kind:
            return self
        scale = replace(self, kind=kind)
        _ = scale.macro  # Refuse now, and not at first use.
        return scale

    def group(self, nodes: Iterable[Hashable]) -> Macroscale:
        """Return a macroscale in which `nodes` leave their groups and form one together.

        The new group takes the tag of the largest group that it swallows, or else a free tag.
        """
        labels = self.labels.copy()
        labels[node_numbers(self.micro, nodes)] = len(self.tags)
        left = np.bincount(labels, minlength=len(self.tags))[: len(self.tags)]
        swallowed = np.bincount(self.labels) * ((left == 0) & (self.tags != UNGROUPED))
        if swallowed.any():
            tag = self.tags[swallowed.argmax()]
        else:
            taken = set(self.tags.tolist())
            tag = next(tag for tag in count() if tag not in taken)
        return self._edited(labels, np.append(self.tags, tag))

    def ungroup(self, nodes: Iterable[Hashable]) -> Macroscale:
        """Return a macroscale in which each of `nodes` stands alone."""
        return self._without(node_numbers(self.micro, nodes))

    def _without(self, nodes: Indices) -> Macroscale:
        labels = self.labels.copy()
        labels[nodes] = len(self.tags) + np.arange(len(nodes))
        return self._edited(labels, np.append(self.tags, np.full(len(nodes), UNGROUPED)))

    def _edited(self, labels: Indices, tags: NDArray[np.integer]) -> Macroscale:
        return Macroscale.from_labels(self.micro, labels, "manual", tags).as_kind(self.kind)

    @lazy
    def _macro(self) -> Network:
        micro, member = self.micro, np.empty(len(self.tags), np.int32)
        member[self.labels] = np.arange(micro.size)
        parts = list(zip(member.tolist(), self.tags.tolist(), strict=True))
        names = [micro.names[node] if tag < 0 else self.group_names[tag] for node, tag in parts]
        matrix, directed = macro_matrix(micro, self.labels, self.kind, names)
        waiting = self.states[len(parts) :].tolist()
        names += self._unused(f"{names[part]} waiting" for part in waiting)
        labelled = None
        if micro.attributes and any("label" in own for own in micro.attributes):
            texts = micro.labels
            labelled = [{"label": texts[node]} if tag < 0 else {} for node, tag in parts]
            labelled += [{} for _ in waiting]
        return Network.from_matrix(matrix, directed, names, labelled)

    def _unused(self, names: Iterable[str]) -> list[str]:
        """Add primes to those of `names` that micro nodes have."""
        taken = () if isinstance(self.micro.names, range) else set(self.micro.names)
        unused = []
        for name in names:
            while name in taken:
                name += "′"
            unused.append(name)
        return unused

    def __repr__(self) -> str:
        kind = "" if self.kind == "stationary" else f", {self.kind} kind"
        return (
            f"Macroscale({self.micro.size:,} → {self.macro.size:,} nodes, "
            f"{counted(len(self.members), 'group')}, "
            f"causal emergence {self.causal_emergence:.4f} bits, {self.method}{kind})"
        )


def macroscale(
    graph: GraphLike,
    groups: Groups,
    tags: Sequence[int] | None = None,
    *,
    kind: str = "stationary",
    weight: str | None = "weight",
) -> Macroscale:
    """Recast a graph with each of `groups` as one macro-node.

    By default a macro-node μ is of the μ|π kind. Its transition probabilities are its members',
    weighted by the stationary distribution π and summed over the members of each target ν:

        W(μ → ν) = Σ πᵢ W(i → j) / Σ πᵢ,   for i in μ and j in ν.

    Parameters
    ----------
    graph
        A graph. With a Macroscale, `groups` name the nodes of its macro network, and the result
        groups its original nodes.
    groups
        Disjoint collections of nodes, a dict or Series from node to label, an array with each
        node's label in turn, or the name of a node attribute. A node in no group stays as it is.
    tags
        A distinct number from 0 up for each group, which gives its colour and name. By default
        the largest group comes first.
    kind
        "stationary" (μ|π); "input" (μ|j), which weights members by their column sums in W; or
        "waiting" (μ|μ), which has two states. The first takes all input and leads to the second,
        which leaves for k by Fₖ / (π(S) − F), where Fₖ is the group's flow to k and F = Σ Fₖ.
    weight
        The edge attribute that holds weights. None ignores them.

    Raises
    ------
    ValueError
        For "input", if no edge leads to a group's members. For "waiting", if a member has both an
        input from outside and an output to outside, or if 2F > π(S).

    Examples
    --------
    >>> import networkx as nx
    >>> macroscale(nx.star_graph(7), [range(1, 8)])
    Macroscale(8 → 2 nodes, 1 group, causal emergence 0.4564 bits, manual)
    """
    graph = as_searched(graph, weight)
    network = as_network(graph)
    if isinstance(graph, Macroscale) and isinstance(groups, str):
        raise ValueError(f"macro-nodes have no attribute {groups!r}: group scale.micro by it")
    members = listed_groups(groups, network)
    if isinstance(graph, Macroscale):
        _require_ungrouped(graph, members)
    by_label = None
    if tags is not None:
        given = [whole_number("a tag", tag, 0, _LARGEST_TAG) for tag in tags]
        if not len(given) == len(set(given)) == len(members):
            raise ValueError(
                f"tags must be {len(members)} distinct numbers, one a group, not {tags!r}"
            )
        by_label = np.array(given + [UNGROUPED] * network.size)
    found = Macroscale.from_labels(
        network, group_labels(network.names, members), "manual", by_label
    )
    return on_original(found, graph).as_kind(kind)


def _require_ungrouped(scale: Macroscale, groups: list[list[Hashable]]) -> None:
    named = {node for group in groups for node in group if isinstance(node, Hashable)}
    for name, members in zip(scale.group_names.values(), scale.groups, strict=True):
        if hidden := named & members:
            raise ValueError(
                f"node {hidden.pop()!r} is inside the macro-node {name!r}: name that instead, "
                "or move single nodes with scale.group"
            )


def as_searched(graph: GraphLike, weight: str | None) -> Network | Macroscale:
    """Return a graph as a Network, or a Macroscale's groups as a search scores them.

    That is as macro-nodes of the stationary kind, with `weight` applied to the micro network.
    """
    if not isinstance(graph, Macroscale):
        return as_network(graph, weight)
    micro = as_network(graph.micro, weight)
    if micro is graph.micro and graph.kind == "stationary":
        return graph
    return replace(graph, micro=micro, kind="stationary")


def on_original(found: Macroscale, graph: GraphLike) -> Macroscale:
    """Restate groups that were found on `graph` on its original nodes, if it is a Macroscale.

    Its groups that were not merged keep their tags.
    """
    if not isinstance(graph, Macroscale):
        return found
    labels, tags = found.labels[: len(graph.tags)], found.tags.copy()
    untouched = (found.tags[labels] == UNGROUPED) & (graph.tags != UNGROUPED)
    old, taken = graph.tags[untouched], {*tags.tolist(), *graph.tags[untouched].tolist()}
    free = (tag for tag in count() if tag not in taken)
    clashing = np.isin(tags, old)
    tags[clashing] = [next(free) for _ in range(clashing.sum())]
    tags[labels[untouched]] = old
    return Macroscale.from_labels(graph.micro, labels[graph.labels], found.method, tags)


def by_size(sizes: NDArray[np.integer]) -> NDArray[np.integer]:
    """Return the order in which groups of these sizes take their tags."""
    return np.argsort(-sizes, kind="stable")
