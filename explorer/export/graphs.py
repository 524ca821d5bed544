"""Exporting a network as GraphML or GEXF, ready for Gephi."""

from collections.abc import Mapping, Sequence
from typing import Any

import networkx as nx
import numpy as np
from networkx.readwrite.gexf import GEXFWriter

from explorer.emergence.macroscale import Macroscale
from explorer.export.target import format_of, writing
from explorer.network.convert import GraphLike
from explorer.network.layout.given import Positions
from explorer.network.wording import quoted
from explorer.plotting.picture import Picture
from explorer.plotting.scales import picture_of
from explorer.plotting.text import NOT_XML
from explorer.reading.source import File

# Attributes that this writer sets, or to which NetworkX's writers give a meaning of their own.
_RESERVED = {"x", "y", "y_axis", "r", "g", "b", "size", "color", "macro_node", "members"}
_RESERVED |= {"id", "pid", "start", "end", "viz", "parents", "spells", "slices", "networkx_key"}


class _GexfWriter(GEXFWriter):
    """NetworkX's writer, which would rename a node attribute called "key"."""

    def get_attr_id(self, title: str, *details: Any) -> Any:
        return super().get_attr_id("key" if title == "networkx_key" else title, *details)


def write_network(
    graph_or_scale: GraphLike | Macroscale | Picture,
    path: File,
    *,
    level: str = "micro",
    positions: Positions = None,
    format: str | None = None,
    weight: str | None = "weight",
) -> None:
    """Write a network with its groups, colours and positions, as GraphML or GEXF.

    Nodes keep their attributes. One whose name the export needs, such as "x", becomes
    "original_x". For a macroscale, "macro_node" names each node's group.

    Parameters
    ----------
    graph_or_scale : graph or Macroscale
    path : path or binary file
    level : {"micro", "macro"}
    positions : (n, 2) array or mapping, optional
        Of the micro nodes. By default, the panels' layout.
    format : {"graphml", "gexf"}, optional
        By default, the path's suffix.
    weight : str or None
        The edge attribute that holds a graph's weights.

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO()
    >>> write_network(nx.path_graph(3), file, format="gexf")
    >>> list(nx.read_gexf(io.BytesIO(file.getvalue())).edges)
    [('0', '1'), ('1', '2')]
    """
    format = format_of(path, format, ("graphml", "gexf"))
    graph = _styled(picture_of(graph_or_scale, level, positions, weight), level, format)
    with writing(path) as file:
        if format == "gexf":
            _GexfWriter(graph).write(file)
        else:
            nx.write_graphml(graph, file)


def _styled(picture: Picture, level: str, format: str) -> nx.Graph:
    network = picture.network
    names = _ids(network.names)
    records = _plain(network.attributes or [{}] * network.size)
    positions, radii = picture.for_export()
    places, sizes = (positions * [1, -1]).tolist(), radii.tolist()  # Gephi's y runs up.
    groups, colours = picture.node_groups, picture.node_colours
    for node, (record, (x, y), size) in enumerate(zip(records, places, sizes, strict=True)):
        record.setdefault("label", _text(picture.node_names[node]))
        if picture.tags is not None:
            record["macro_node"] = groups[node] or "ungrouped"
        if level == "macro":
            record["members"] = int(picture.members[node])
        colour = dict(zip("rgb", bytes.fromhex(colours[node][1:]), strict=True))
        if format == "gexf":
            position = {"x": x, "y": y, "z": 0.0}
            record["viz"] = {"position": position, "size": size, "color": colour | {"a": 1.0}}
        else:
            record |= {"x": x, "y": y, "size": size, "color": colours[node], **colour}

    graph = nx.DiGraph() if network.directed else nx.Graph()
    graph.add_nodes_from(zip(names, records, strict=True))
    ends, weights = network.edges()
    weighted = bool((weights != 1).any())
    graph.add_edges_from(
        (names[source], names[target], {"weight": value} if weighted else {})
        for (source, target), value in zip(ends.tolist(), weights.tolist(), strict=True)
    )
    return graph


def _ids(names: Sequence[Any]) -> list[str]:
    """Return the names as text, provided that XML can hold them and tell them apart."""
    ids: dict[str, Any] = {}
    for name in names:
        if NOT_XML.search(text := str(name)):
            raise ValueError(f"XML cannot hold the control character in the name {quoted(name)}")
        if text in ids:
            raise ValueError(f"the nodes {ids[text]!r} and {name!r} would have the same id")
        ids[text] = name
    return list(ids)


def _plain(attributes: Sequence[Mapping[Any, Any]]) -> list[dict[str, Any]]:
    """Return copies in which each attribute has a free name and one type that XML knows."""
    records: list[dict[str, Any]] = [{} for _ in attributes]
    keys = dict.fromkeys(key for each in attributes for key in each)
    taken = _RESERVED | set(map(_text, keys))
    for key in keys:
        name = _text(key)
        if name in _RESERVED:
            while name in taken:
                name = f"original_{name}"
            taken.add(name)
        values = {
            node: value.item() if isinstance(value, np.generic) else value
            for node, each in enumerate(attributes)
            if (value := each.get(key)) is not None
        }
        types = set(map(type, values.values()))
        kind: Any = _text
        if name != "label" and types in ({bool}, {int}, {float}, {int, float}):
            kind = float if float in types else types.pop()
        for node, value in values.items():
            records[node][name] = kind(value)
    return records


def _text(value: Any) -> str:
    return NOT_XML.sub("�", str(value))
