"""Reading the ways in which users give groups of nodes."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping
from typing import Any

import numpy as np

from explorer.network.compiled import Indices
from explorer.network.core import Network
from explorer.network.wording import quoted

# A list of collections of nodes, a dict or Series from node to label, an array of labels in the
# nodes' order, the name of a node attribute, or a Macroscale.
Groups = Any


def listed_groups(groups: Groups, network: Network | None = None) -> list[list[Any]]:
    """Return the nodes of each group. A node whose label is None or NaN is in a group alone."""
    if isinstance(groups, str):
        groups = _attribute_values(network, groups)
    if hasattr(groups, "columns"):
        columns = ", ".join(map(quoted, groups.columns[:10]))
        raise ValueError(f"groups must be one column of labels, not a table: it has {columns}")
    if hasattr(groups, "items"):
        return _by_label(groups.items())
    groups = getattr(groups, "groups", groups)
    if not isinstance(groups, Iterable):
        raise ValueError(
            "groups must be a list of collections of nodes, a dict or Series of labels, or the "
            f"name of a node attribute, not {quoted(groups)}"
        )
    if network is not None and _is_label_array(groups, network.size):
        return _by_label(zip(network.names, groups, strict=True))
    return [_listed(group) for group in groups]


def group_labels(names: Iterable[Hashable], groups: list[list[Any]]) -> Indices:
    """Label each node with its group's place in `groups`, or else with a number of its own."""
    numbering = {name: index for index, name in enumerate(names)}
    labels = np.arange(len(numbering), dtype=np.int32) + len(groups)
    for label, group in enumerate(groups):
        members = _numbers(numbering, group)
        if (taken := labels[members] < label).any():
            raise ValueError(
                f"node {group[taken.argmax()]!r} is in two groups: groups must not overlap"
            )
        labels[members] = label
    return labels


def node_numbers(network: Network, nodes: Iterable[Hashable]) -> Indices:
    """Return the numbers of the nodes that have these names."""
    return _numbers({name: index for index, name in enumerate(network.names)}, _listed(nodes))


def is_label(value: object) -> bool:
    """Whether a value can label a group: it is hashable, and not None, NaN or pandas' NA."""
    try:
        hash(value)
        return value is not None and bool(value == value)
    except TypeError:
        return False


def _is_label_array(groups: Any, size: int) -> bool:
    """Whether there is a label for each node, as scikit-learn and igraph give them."""
    return (
        isinstance(groups, list | tuple | np.ndarray)
        and len(groups) == size
        and all(isinstance(label, str) or not isinstance(label, Iterable) for label in groups)
    )


def _attribute_values(network: Network | None, name: str) -> dict[Hashable, Any]:
    if network is None:
        raise ValueError(f"the attribute {name!r} needs a Macroscale on the other side to look in")
    attributes = network.attributes or []
    if not any(name in own for own in attributes):
        known = ", ".join(sorted({quoted(key) for own in attributes for key in own})) or "none"
        raise ValueError(f"no node has the attribute {name!r}: the nodes have {known}")
    return {node: own.get(name) for node, own in zip(network.names, attributes, strict=True)}


def _by_label(pairs: Iterable[tuple[Hashable, Any]]) -> list[list[Any]]:
    groups: dict[Hashable, list[Any]] = {}
    alone = []
    for node, label in pairs:
        if is_label(label):
            groups.setdefault(label, []).append(node)
        elif isinstance(label, Iterable):
            raise ValueError(
                f"node {node!r} has the label {quoted(label)}: a dict of groups must give each "
                "node one label, such as a number or text (or pass a list of sets)"
            )
        else:
            alone.append([node])
    return [*groups.values(), *alone]


def _listed(nodes: Any) -> list[Any]:
    if isinstance(nodes, str | bytes) or not isinstance(nodes, Iterable):
        raise ValueError(f"a group must be a collection of nodes, such as a set, not {nodes!r}")
    return list(nodes)


def _numbers(numbering: Mapping[Hashable, int], nodes: list[Any]) -> Indices:
    for node in nodes:
        if not isinstance(node, Hashable) or node not in numbering:
            raise ValueError(f"node {node!r} is not in the graph")
    return np.array([numbering[node] for node in nodes], np.int32)
