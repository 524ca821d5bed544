"""Reading GML.

NetworkX's reader refuses text that is not ASCII, keys such as ``_pos``, repeated labels and
repeated edges, and turns the label ``007`` into 7. Published files have all of these.
"""

import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from explorer.network.wording import quoted
from explorer.reading.edges import EdgeList, EdgeListBuilder
from explorer.reading.limits import within_limit

# A key with its value or an opening bracket, or a closing bracket. Anything else is a fault.
_GAP = r"(?:\s|\#[^\r\n]*)*+"
_ENTRY = re.compile(rf'{_GAP}(?:([^\s\[\]"]++){_GAP}("[^"]*"|\[|[^\s\[\]"]+)|(\])|(\S)|\Z)')
# Gephi leaves an id with spaces unquoted, on a line of its own.
_UNQUOTED = re.compile(
    r"(?m)^([ \t]*(?:id|source|target) )(?![\d.+-]+\s)"
    r"(?!.*\s(?:id|label|source|target|value|weight)\s)"
    r'([^\s"\[\]]+ [^\r\n"\[\]]*[^\s"\[\]])(?= *$)'
)
# NetworkX writes this before the value in a list of one.
_LIST_START = "_networkx_list_start"
_VERBATIM = {"id", "label", "name", "source", "target"}


def read_gml(text: str) -> EdgeList:
    """List the nodes and edges of a GML document. Labels name the nodes, if they all differ."""
    within_limit(text.count("source "), "edges")
    found, graphs, directed = EdgeListBuilder(), 0, False
    from_gephi = re.search(r'Creator\s+"?Gephi', text[:1000])
    for line, kind, values in _blocks(_UNQUOTED.sub(r'\1"\2"', text)):
        for key in ("id", "label", "source", "target"):
            if kind != "graph" and isinstance(values.get(key), list):
                raise ValueError(f"line {line}: this {kind} has more than one {key}")
        if kind == "node":
            if from_gephi and "y" in values:
                values.setdefault("y_axis", "up")
            found.add_node(f"line {line}", values.pop("id", None), values)
        elif kind == "edge":
            ends = values.pop("source", None), values.pop("target", None)
            own = _is_directed(values) if "directed" in values else None  # As Gephi writes it.
            found.add_edge(line, ends, values, own)
        else:
            directed = _is_directed(values)
            if (graphs := graphs + 1) > 1:
                raise ValueError(f"line {line}: a second graph begins: give each its own file")
    found.name_nodes_by_label()
    return found.finish(directed)


def _is_directed(values: dict[str, Any]) -> bool:
    return str(values.pop("directed", 0)).lower() in ("1", "true")


def _blocks(text: str) -> Iterator[tuple[int, str, dict[str, Any]]]:
    """Yield the line, kind and values of each node, edge and graph. Inner blocks are flattened."""
    stack: list[tuple[int, str, dict[str, Any]]] = [(1, "", {})]
    line, counted_to = 1, 0
    for entry in _ENTRY.finditer(text):
        key, value, closing, stray = entry.groups()
        if key and value != "[":
            values, item = stack[-1][2], _value(key, value)
            if key not in values:
                values[key] = [] if item == _LIST_START else item
            elif isinstance(values[key], list):  # A list is written as a repeated key.
                values[key].append(item)
            else:
                values[key] = [values[key], item]
            continue
        position = entry.start(1) if key else entry.end()
        line, counted_to = line + text.count("\n", counted_to, position), position
        if key:
            stack.append((line, key, {}))
        elif closing and len(stack) > 1:
            start, kind, values = stack.pop()
            if (len(stack), kind.lower()) in ((1, "graph"), (2, "node"), (2, "edge")):
                yield start, kind.lower(), values
            else:
                for name, inner in values.items():
                    keep = kind == "graphics" and name in ("x", "y")
                    stack[-1][2].setdefault(name if keep else f"{kind}_{name}", inner)
        elif closing or stray:
            found = quoted(text[position - 1 : position + 30].partition("\n")[0])
            raise ValueError(f"line {line}: the GML is truncated or damaged at {found}")
        if len(stack) > 100:
            raise ValueError(f"line {line}: blocks are nested more than 100 deep")
    if len(stack) > 1:
        start, kind, _ = stack[-1]
        raise ValueError(f"line {start}: the file is truncated: {quoted(kind)} is never closed")


def _value(key: str, text: str) -> Any:
    if text.startswith('"'):
        # Only whole entities: html.unescape alone would also change "a&copy".
        return re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text[1:-1])
    if key not in _VERBATIM:
        with suppress(ValueError):
            return int(text) if text.lstrip("+-").isdecimal() else float(text)
    return text
