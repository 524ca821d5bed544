"""Saving a trajectory or a macroscale as versioned JSON, and opening it again."""

import json
import math
import re
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import sparse

from explorer.assembly.record import from_record, to_record
from explorer.assembly.trajectory import Trajectory
from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.export.target import writing
from explorer.network.arguments import one_of, real_number, whole_number
from explorer.network.core import Network
from explorer.network.wording import quoted
from explorer.reading.formats.node_link import as_name, parse_json
from explorer.reading.limits import within_limit
from explorer.reading.source import File, decode, read_bytes

VERSION = 2


def save(work: Trajectory | Macroscale, path: File, *, futures: Iterable[Trajectory] = ()) -> None:
    """Save a trajectory with its other `futures`, or a macroscale with its network, as JSON.

    A path is replaced in one step, so a save that fails leaves the earlier file whole.

    Examples
    --------
    >>> import io
    >>> from explorer import assemble
    >>> run, file = assemble(10, seed=1), io.BytesIO()
    >>> save(run, file, futures=[run.rewind(4, seed=2)])
    >>> load(io.BytesIO(file.getvalue())) == run
    True
    """
    write_document(document_of(work, futures), path)


def document_of(work: Trajectory | Macroscale, futures: Iterable[Trajectory]) -> dict[str, Any]:
    """Return work as the fields of a saved file."""
    futures = list(futures)
    if all(isinstance(run, Trajectory) for run in [work, *futures]):
        first, *others = (to_record(run) for run in [work, *futures] if isinstance(run, Trajectory))
        body = {"kind": "trajectory", "trajectory": first, "futures": others}
    elif isinstance(work, Macroscale) and not futures:
        body = {"kind": "macroscale", **_scale_record(work)}
    else:
        found = ", ".join(sorted({type(each).__name__ for each in [work, *futures]}))
        raise TypeError(f"save takes a Macroscale, or a Trajectory and its futures, not {found}")
    return {"format": "explorer", "version": VERSION, **body}


def write_document(fields: dict[str, Any], path: File) -> None:
    """Write the fields of a saved file, one to a line."""
    lines = (f'  "{key}": {json.dumps(value, allow_nan=False)}' for key, value in fields.items())
    data = ("{\n" + ",\n".join(lines) + "\n}\n").encode()
    within_limit(len(data), "bytes")  # Write nothing that could not be opened again.
    with writing(path) as file:
        file.write(data)


def load(source: File) -> Trajectory | Macroscale:
    """Open what `save` wrote. For a trajectory, `load_futures` gives its other futures."""
    return work_in(read_document(source))[0]


def load_futures(source: File) -> list[Trajectory]:
    """Return the other futures that were saved with a trajectory. A macroscale has none."""
    return work_in(read_document(source))[1:]


def work_in(document: dict[str, Any]) -> list[Any]:
    """Return a saved file's macroscale, or its trajectory and then the other futures."""
    if document["kind"] == "macroscale":
        return [_read_scale(document)]
    futures = _list({"futures": []} | document, "futures")
    return [from_record(record) for record in [document.get("trajectory", {}), *futures]]


def is_saved_work(content: bytes) -> bool:
    """Whether a file's bytes begin as those that `save` writes."""
    return re.match(rb'\s*\{\s*"format"\s*:\s*"explorer"', content) is not None


def read_document(source: File) -> dict[str, Any]:
    """Return the fields of a saved file."""
    data = parse_json(decode(read_bytes(source), None)[0])
    if not isinstance(data, dict) or data.get("format") != "explorer":
        raise ValueError("this file is not saved work: read_network opens a plain network")
    if (version := whole_number("version", data.get("version"), 1)) > VERSION:
        raise ValueError(
            f"the file has version {version}, and this release reads up to {VERSION}: upgrade it"
        )
    one_of("kind", data.get("kind"), ("trajectory", "macroscale"))
    return data


def _scale_record(scale: Macroscale) -> dict[str, Any]:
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


def _read_scale(data: dict[str, Any]) -> Macroscale:
    names = [as_name(name) for name in _list(data, "nodes")]
    size, attributes = len(names), _list(data, "attributes", dict)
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
    for edge in _list(data, "edges", list):
        if len(edge) != 3 or (pair := (node(edge[0]), node(edge[1]))) in entries:
            raise ValueError(f"an edge must be a new [source, target, weight], not {quoted(edge)}")
        entries[pair] = real_number("a weight", edge[2], 0)
        if not directed:
            entries[pair[::-1]] = entries[pair]
    ends = np.array(list(entries), np.int32).reshape(-1, 2)
    matrix = sparse.coo_array((list(entries.values()), tuple(ends.T)), (size, size))
    network = Network.from_matrix(matrix, directed, names, attributes or None)
    groups = _list(data, "groups", dict)
    members = [[names[node(number)] for number in _list(group, "members")] for group in groups]
    tags = [group.get("tag") for group in groups]
    kind = data.get("macro_nodes", "stationary")  # Format 1 had no other kind.
    return replace(macroscale(network, members, tags, kind=kind), method=method)


def _list(data: dict[str, Any], key: str, kind: type = object) -> list[Any]:
    items = data.get(key)
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise ValueError(f'the saved file is damaged: "{key}" cannot be {quoted(items)}')
    return items
