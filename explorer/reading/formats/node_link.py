"""Reading node-link JSON, as NetworkX, D3, graphology and Cytoscape write it."""

import json
from collections.abc import Hashable
from typing import Any

from explorer.network.wording import quoted
from explorer.reading.edges import EdgeList, EdgeListBuilder
from explorer.reading.limits import within_limit

_NAME_KEYS = ["id", "key", "name", "label"]
_ENDS = ("source", "from"), ("target", "to")


def parse_json(text: str) -> Any:
    """Parse JSON, or name the line at fault."""
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        cause = f"the JSON is truncated or damaged: {error.msg}"
        raise ValueError(f"line {error.lineno}: {cause}") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None


def as_name(value: Any) -> Hashable:
    """Return the node that a JSON value names. A list stands for a tuple."""
    if isinstance(value, dict):
        raise ValueError(f"{quoted(value)} cannot be the id of a node")
    return tuple(map(as_name, value)) if isinstance(value, list) else value


def read_node_link(text: str) -> EdgeList:
    """List the nodes and edges of a JSON document. Ids keep their JSON types."""
    within_limit(text.count('"source"'), "edges")
    data = parse_json(text)
    if isinstance(data, dict) and data.get("format") == "explorer":
        raise ValueError("this file holds saved work, not a plain network: open it with load")
    if isinstance(data, list):
        data = {"elements": data}
    for wrapper in ("graph", "elements"):
        if isinstance(data, dict) and "nodes" not in data and isinstance(data.get(wrapper), dict):
            data |= data.pop(wrapper)
    if isinstance(data, dict) and isinstance(data.get("elements"), list):
        data = _split_elements(data.pop("elements")) | data
    if not isinstance(data, dict) or not data.keys() & {"links", "edges"}:
        raise ValueError('node-link JSON must be an object with "nodes", and "links" or "edges"')
    if data.get("links") and data.get("edges"):
        raise ValueError('the JSON has both "links" and "edges": keep one of them')
    nodes = _records(data, "nodes")
    edges = _records(data, "links" if data.get("links") else "edges")

    found = EdgeListBuilder("edge")
    # A node's own fields come before its attributes, as graphology's "key" before an "id".
    outer = data["nodes"][0] if nodes and isinstance(data["nodes"][0], dict) else {}
    keys = [key for key in _NAME_KEYS if nodes and key in nodes[0]]
    keys.sort(key=lambda key: key not in outer)
    pairs = [[_end(edge, keys, *words) for words in _ENDS] for edge in edges]
    ends = {end for pair in pairs for end in pair}
    names: list[Hashable] = list(range(len(nodes)))
    meant: dict[Hashable, Hashable] = {}
    if keys and (named := _node_names(nodes, keys, ends)):
        names, meant = named
        for node in nodes:
            node.pop(keys[0], None)
    elif keys:
        found.guesses.append("Names repeat, so nodes are named by their places in the list.")
    for number, (name, node) in enumerate(zip(names, nodes, strict=True), 1):
        found.add_node(f"node {number}", name, node)
    for number, ((source, target), edge) in enumerate(zip(pairs, edges, strict=True), 1):
        pair = meant.get(source, source), meant.get(target, target)
        found.add_edge(number, pair, edge, False if edge.get("undirected") is True else None)
    return found.finish(_directed(data))


def _split_elements(elements: list[Any]) -> dict[str, list[Any]]:
    """Sort Cytoscape.js's one list into nodes, whose data have an id and no end, and edges."""
    split: dict[str, list[Any]] = {"nodes": [], "edges": []}
    for element in elements:
        data = element.get("data") if isinstance(element, dict) else None
        is_node = isinstance(data, dict) and not {"source", "target"} <= data.keys()
        is_node = is_node or bool(data and element.get("group") == "nodes")
        split["nodes" if is_node else "edges"].append(element)
    return split


def _node_names(
    nodes: list[dict[str, Any]], keys: list[str], ends: set[Hashable]
) -> tuple[list[Hashable], dict[Hashable, Hashable]] | None:
    """Return the nodes' names and the name that each end stands for, or None if names repeat."""
    numbers = list(range(len(nodes)))
    names = [as_name(node.get(keys[0])) for node in nodes]
    others = ([node.get(key) for node in nodes] for key in keys[1:])
    # Ends may be ids, ids of another type, places in the list (as in D3), or another key.
    texts = {str(name): name for name in names}
    if keys[0] in ("id", "key") and not ends <= set(names) and set(map(str, ends)) <= texts.keys():
        return names, {end: texts[str(end)] for end in ends}
    spellings: list[list[Any]] = [names, numbers, list(map(str, names)), *others]
    plain = (each for each in spellings if all(isinstance(cell, Hashable) for cell in each))
    used = next((each for each in plain if ends <= set(each)), names)
    if used is numbers and len(set(names)) < len(names):
        return None
    if len(set(used)) < len(set(names)):
        used = names
    return names, dict(zip(used, names, strict=True))


def _records(data: dict[str, Any], key: str) -> list[dict[str, Any]]:
    """Return nodes or edges as flat records, without nulls."""
    items = data.get(key) or []
    if not isinstance(items, list):
        raise ValueError(f'"{key}" must be a list, not {quoted(items)}')
    within_limit(len(items), "nodes" if key == "nodes" else "edges")
    records = []
    for item in items:
        if not isinstance(item, dict):
            is_edge = key != "nodes" and isinstance(item, list)
            fields = ("source", "target", "weight") if is_edge else ("id",)
            item = dict(zip(fields, item if is_edge else [item], strict=False))
        for wrapper in ("data", "attributes", "position"):
            if isinstance(item.get(wrapper), dict):
                item = item.pop(wrapper) | item
        records.append({name: value for name, value in item.items() if value is not None})
    return records


def _end(edge: dict[str, Any], keys: list[str], name: str, alias: str) -> Any:
    end = edge.pop(name) if name in edge else edge.pop(alias, None)
    return as_name(end.get(keys[0]) if keys and isinstance(end, dict) else end)


def _directed(data: dict[str, Any]) -> bool | None:
    options = data.get("options")
    if isinstance(options, dict) and options.get("type") in ("directed", "undirected", "mixed"):
        return options["type"] != "undirected"
    if (directed := data.get("directed")) not in (True, False, None):
        raise ValueError(f'"directed" must be true or false, not {quoted(directed)}')
    return None if directed is None else bool(directed)
