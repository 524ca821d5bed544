"""Reading GraphML and GEXF.

NetworkX's readers of these formats lose an edge that repeats another's id, skip nested graphs,
refuse mixed directions and unfamiliar namespaces, and cannot name a line. So this walks the XML.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from explorer.network.wording import quoted
from explorer.reading.edges import EdgeList, EdgeListBuilder
from explorer.reading.limits import within_limit
from explorer.reading.source import decode, undecodable

_TYPES: dict[str, Callable[[str], Any]] = {
    "boolean": lambda text: {"true": True, "1": True, "false": False, "0": False}[text.lower()],
    **dict.fromkeys(["int", "integer", "long", "short", "byte"], int),
    **dict.fromkeys(["float", "double", "bigdecimal"], float),
}
_DIRECTED = {"directed": True, "true": True, "1": True}
_DIRECTED |= {"undirected": False, "mutual": False, "false": False, "0": False}
_CHUNK = 2**16


def is_xml(data: bytes, suffix: str) -> bool:
    """Whether a file is XML, in any encoding. A table's first name may look like a tag."""
    start = data[:1000].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if re.match(rb"\s*<(\?xml|!--|!DOCTYPE|(graphml|gexf|html)\b)", start):
        return suffix not in (".csv", ".tsv")
    return suffix in (".graphml", ".gexf") and b"<" in start


def read_xml(data: bytes, encoding: str | None) -> EdgeList:
    """List the nodes and edges of a GraphML or GEXF document, which declares its own encoding."""
    within_limit(data.count(b"<edge "), "edges")
    within_limit(data.count(b"<node "), "nodes")
    found = EdgeListBuilder()
    # For nodes and for edges: each attribute's name and type by its id, and its default by name.
    keys: dict[str, dict[str, tuple[str, str]]] = {"node": {}, "edge": {}}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    graphs, directed, root = 0, None, ""
    for line, element, parents in _elements(data, encoding):
        root = parents[0].tag
        if root not in ("graphml", "gexf"):
            raise ValueError(f"line {line}: expected GraphML or GEXF, found <{root}>")
        if element.tag in ("key", "attribute"):
            key = element.get("id", "")
            name = element.get("attr.name") or element.get("title") or key
            kind = (element.get("attr.type") or element.get("type") or "string").lower()
            owner = (element.get("for") or parents[-1].get("class") or "all").lower()
            if (root, owner) == ("gexf", "edge") and "weight" in (key, name.lower()):
                name = "weight"  # One that varies in time, which outranks the edge's fixed weight.
            for each in keys.keys() & ({owner} if owner != "all" else keys):
                keys[each][key] = name, kind
                if default := element.findtext("default", "").strip():
                    defaults[each][name] = _typed(default, kind)
        elif element.tag == "node":
            values = defaults["node"] | _looks(element) | _values(element, keys["node"])
            if values.keys() >= set("xyrgb"):  # Only Gephi's GraphML spells a colour so.
                values.setdefault("y_axis", "up")
            found.add_node(f"line {line}", element.get("id"), values)
        elif element.tag == "edge":
            values = _values(element, keys["edge"])
            if "weight" in element.attrib:
                values.setdefault("weight", element.get("weight"))
            graph = next((each for each in reversed(parents) if each.tag == "graph"), element)
            own = _direction(element, "directed", "type", line)
            if own is None:
                own = _direction(graph, "edgedefault", "defaultedgetype", line)
            found.add_edge(line, (element.get("source"), element.get("target")), values, own)
        elif element.tag == "hyperedge":
            raise ValueError(f"line {line}: a hyperedge joins many nodes, and cannot be read")
        elif element.tag == "graph" and len(parents) == 1:
            directed = _direction(element, "edgedefault", "defaultedgetype", line)
            if element.get("mode") == "dynamic":
                found.guesses.append("Time is ignored: each node and edge has its last values.")
            if (graphs := graphs + 1) > 1:
                raise ValueError(f"line {line}: a second graph begins: give each its own file")
    if root != "gexf":
        return found.finish(directed, defaults["edge"])
    # By GEXF's specification an edge is undirected and weighs 1, and Gephi relies on both.
    weight = {"weight": 1} if "weight" in found.columns else {}
    edges = found.finish(bool(directed), weight | defaults["edge"])
    return replace(edges, weight="weight") if weight else edges


def _elements(data: bytes, encoding: str | None) -> Iterator[tuple[int, Element, list[Element]]]:
    """Yield each element that matters as it closes, with its line and its ancestors."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    path: list[Element] = []
    lines: list[int] = []
    closed: list[tuple[int, Element, list[Element]]] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        path.append(builder.start(tag.rpartition(":")[2], attributes))
        lines.append(parser.CurrentLineNumber)
        if len(path) > 100:
            raise ValueError(f"line {lines[-1]}: elements are nested more than 100 deep")

    def end(tag: str) -> None:
        element, line = path.pop(), lines.pop()
        builder.end(element.tag)
        if path and element.tag in ("key", "attribute", "node", "edge", "hyperedge", "graph"):
            del path[-1][-1]  # The tree never grows large.
            if not any(parent.tag == "data" for parent in path):
                closed.append((line, element, path.copy()))

    def refuse_entity(*declaration: object) -> None:
        raise ValueError(f"line {parser.CurrentLineNumber}: XML entity declarations are not read")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.EntityDeclHandler = builder.data, refuse_entity
    body = (decode(data, encoding)[0] if encoding else data).lstrip()
    declared: list[str | None] = []
    parser.XmlDeclHandler = lambda version, name, standalone: declared.append(name)
    try:
        for offset in range(0, len(body), _CHUNK):
            parser.Parse(body[offset : offset + _CHUNK], offset + _CHUNK >= len(body))
            yield from closed
            closed.clear()
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        at = data[parser.ErrorByteIndex :][:4].decode(errors="replace")
        if not encoding and "\ufffd" in at[:1] and len(at) > 2:
            raise undecodable(data, f"line {error.lineno}: the XML is not UTF-8") from None
        raise ValueError(f"line {error.lineno}: the XML is truncated or damaged: {cause}") from None
    except (ValueError, LookupError):
        if path or encoding or not any(declared):
            raise
        # The parser knows no encoding with several bytes to a character, but for Unicode's.
        yield from _elements(data, declared[0])


def _direction(element: Element, graphml: str, gexf: str, line: int) -> bool | None:
    stated = element.get(graphml) or element.get(gexf)
    if stated and stated.lower() not in _DIRECTED:
        raise ValueError(f"line {line}: {quoted(stated)} is neither directed nor undirected")
    return _DIRECTED[stated.lower()] if stated else None


def _typed(text: str, kind: str) -> Any:
    """Return a value in its declared type, or as written if it is not of that type."""
    try:
        return _TYPES[kind](text.strip())
    except (KeyError, ValueError):
        return text


def _values(element: Element, keys: dict[str, tuple[str, str]]) -> dict[str, Any]:
    """Return the attributes of a node or an edge, as GraphML or GEXF writes them."""
    written = [(d.get("key", ""), d.text or "") for d in element.findall("data") if len(d) == 0]
    for each in chain.from_iterable(element.findall("attvalues")):
        written.append((each.get("for") or each.get("id", ""), each.get("value", "")))
    values = {}
    for key, text in written:
        name, kind = keys.get(key, (key, "string"))
        values[name] = _typed(text, kind)
    return values


def _looks(node: Element) -> dict[str, Any]:
    """Return the label, place, size and colour that Gephi or yEd gave a node."""
    looks: dict[str, Any] = {}
    label = node.get("label") or node.findtext("data//NodeLabel")
    if label and label != node.get("id"):
        looks["label"] = label
    for part in [*node, *node.iterfind("data//Geometry")]:
        if part.tag in ("position", "Geometry"):
            looks |= {axis: _typed(part.get(axis, "0"), "double") for axis in "xy"}
            if part.tag == "position":  # Gephi's y runs up, and yEd's down.
                looks["y_axis"] = "up"
        elif part.tag == "size":
            looks["size"] = _typed(part.get("value", "1"), "double")
        elif part.tag == "color":
            channels = [_typed(part.get(channel, ""), "int") for channel in "rgb"]
            if all(channel in range(256) for channel in channels):
                looks["color"] = f"#{bytes(channels).hex()}"
            elif "hex" in part.attrib:
                looks["color"] = part.get("hex")
    return looks
