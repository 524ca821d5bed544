"""A macroscale as plain data, ready for JSON."""

import math
from collections.abc import Hashable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.network.arguments import real_number, whole_number
from explorer.network.core import Network
from explorer.network.wording import quoted
from explorer.reading.formats.node_link import as_name


def scale_record(scale: Macroscale) -> dict[str, Any]:
    """Return a macroscale and its network as JSON data."""
    network, (ends, weights) = scale.micro, scale.micro.edges()
    return {
        "method": scale.method,
        "macro_nodes": scale.kind,
        "directed": network.directed,
        "nodes": [_name_record(name) for name in network.names],
        "attributes": _plain(list(network.attributes or [])),
        "edges": [[*pair, w] for pair, w in zip(ends.tolist(), weights.tolist(), strict=True)],
        "groups": [{"tag": tag, "members": at.tolist()} for tag, at in scale.members.items()],
    }


def _name_record(name: Hashable) -> Any:
    if isinstance(name, tuple):
        return [_name_record(part) for part in name]
    if (plain := _plain(name)) != name:
        raise ValueError(
            f"the node {quoted(name)} cannot be saved: names must be text, numbers or tuples"
        )
    return plain


def _plain(value: Any) -> Any:
    """Return a value in JSON's own types, or as text if it has no such form."""
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        return {str(key): _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple | set | frozenset):
        return [_plain(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return str(value)
    return value if value is None or isinstance(value, str | int | float) else str(value)


def read_scale(data: dict[str, Any]) -> Macroscale:
    """Return the macroscale that `scale_record` described, or say what is wrong."""
    names = [as_name(name) for name in listed(data, "nodes")]
    size, attributes = len(names), listed(data, "attributes", dict)
    if size == 0 or len(set(names)) < size or len(attributes) not in (0, size):
        raise ValueError("nodes must be distinct names, with attributes for all of them or none")
    directed, method = data.get("directed"), data.get("method")
    if not isinstance(directed, bool) or not isinstance(method, str):
        raise ValueError(
            f"directed must be a bool and method text, not {quoted([directed, method])}"
        )

    def node(number: Any) -> int:
        return whole_number("a node's number", number, 0, size - 1)

    entries = {}
    for edge in listed(data, "edges", list):
        if len(edge) != 3 or (pair := (node(edge[0]), node(edge[1]))) in entries:
            raise ValueError(f"an edge must be a new [source, target, weight], not {quoted(edge)}")
        entries[pair] = real_number("a weight", edge[2], 0)
        if not directed:
            entries[pair[::-1]] = entries[pair]
    ends = np.array(list(entries), np.int32).reshape(-1, 2)
    matrix = sparse.coo_array((list(entries.values()), tuple(ends.T)), (size, size))
    network = Network.from_matrix(matrix, directed, names, attributes or None)
    groups = listed(data, "groups", dict)
    members = [[names[node(number)] for number in listed(group, "members")] for group in groups]
    tags = [group.get("tag") for group in groups]
    kind = data.get("macro_nodes", "stationary")  # Format 1 had no other kind.
    return replace(macroscale(network, members, tags, kind=kind), method=method)


def listed(data: dict[str, Any], key: str, kind: type = object) -> list[Any]:
    """Return a field of a saved file that must be a list of one `kind` of value."""
    items = data.get(key)
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ValueError(f'the saved file is damaged: "{key}" cannot be {quoted(items)}')
    return items
