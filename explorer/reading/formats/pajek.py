"""Reading Pajek's .net and .paj files.

NetworkX's reader needs a line for every vertex, reads one section of edges and takes the next
heading for an edge, and joins vertices that share a label.
"""

import html
import io
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

from explorer.network.wording import quoted
from explorer.reading.cells import is_number
from explorer.reading.edges import EdgeList, EdgeListBuilder, require_all
from explorer.reading.limits import within_limit

_FIELD = re.compile(r'"(.*?)"(?=\s|$)|(\S+)')
# The times at which a vertex or an edge exists, unless inside quotes.
_TIMES = re.compile(r"\s\[[\d\s,*-]*\](?=\s|$)(?![^\"]*\"(\s|$))")
# Whether the edges under each heading are directed. Infomap's links do not say.
_EDGE_SECTIONS: dict[str, bool | None] = {
    "*arcs": True,
    "*arcslist": True,
    "*edges": False,
    "*edgeslist": False,
    "*links": None,
    "*bipartite": None,
    "*matrix": None,
}
_LAYERED = {"*states", "*multilayer", "*multiplex", "*intra", "*inter"}
_VALUE_SECTIONS = {"*partition", "*vector", "*permutation", "*cluster"}

Row = tuple[int, list[str]]


def read_pajek(text: str) -> EdgeList:
    """List the vertices, arcs and edges of a network, with any partitions as node attributes."""
    found = EdgeListBuilder()
    size, first_mode, attribute, sections = None, 0, None, set()
    relations: set[str] = set()
    attributes: dict[str, list[Any]] = {}
    for (line, heading), rows in _sections(text):
        kind = heading[0].lower()
        if kind in _VALUE_SECTIONS:
            attribute = " ".join(heading[1:]) or kind[1:]
        elif kind == "*vertices" and attribute:
            cells = (fields[0] for _, fields in rows)
            attributes[attribute] = [int(c) if c.isdecimal() else _number(c) for c in cells]
            attribute = None
        elif kind in _LAYERED:
            raise ValueError(f"line {line}: Infomap's {heading[0]} networks are not read")
        elif kind in ("*vertices", "*network") and size is not None:
            raise ValueError(f"line {line}: a second network begins: give each its own file")
        elif kind == "*vertices":
            if not all(map(str.isdecimal, heading[1:3])):
                raise ValueError(f"line {line}: *Vertices needs a count, not {quoted(heading[1:])}")
            counts = [within_limit(int(count), "nodes") for count in heading[1:3]]
            _read_vertices(found, counts[0] if counts else None, rows)
            size, first_mode = len(found.nodes), sum(counts[1:])
        elif kind == "*matrix":
            _read_matrix(found, line, rows, first_mode)
        elif kind in _EDGE_SECTIONS:
            _read_edges(found, kind, rows, size)
        elif kind != "*network":
            found.guesses.append(f"Skipped the section {quoted(heading[0])} at line {line}.")
        sections.add(kind)
        relations.update(word for word in heading[1:2] if word.startswith(":"))
    if len(relations) > 1:
        found.guesses.append(f"The file's {len(relations)} relations are read as one network.")
    if not sections & _EDGE_SECTIONS.keys():
        last = text.rstrip().count("\n") + 1
        raise ValueError(f"line {last}: there is no *Edges, *Arcs or *Matrix: it may be truncated")
    if first_mode:
        attributes["bipartite"] = [int(node >= first_mode) for node in range(len(found.nodes))]
    for name, column in attributes.items():
        for node, value in zip(found.nodes.values(), column, strict=False):
            node[name] = value
    found.name_nodes_by_label()
    # An edge with no value has the value 1, so a column of ones says nothing.
    if all(_number(value) == 1 for value in found.columns.get("value", {}).values()):
        found.columns.clear()
    values, defaults = found.columns.get("value", {}), {}
    # If only the last edge lacks one and its line has no end, it may be cut off: leave it to ask.
    whole = len(found.places) - (not text.endswith("\n"))
    if values and any(edge not in values for edge in range(whole)):
        defaults["value"] = 1
        found.guesses.append("Edges with no value weigh 1, as they do in Pajek.")
    # Beside edges that state their direction, a matrix holds arcs.
    stated = any(direction is not None for direction in found.directions)
    return replace(found.finish(stated or None, defaults), is_matrix="*matrix" in sections)


def _sections(text: str) -> Iterator[tuple[Row, Iterator[Row]]]:
    """Yield each heading with its rows, split into fields."""
    parts = re.split(r"(?m)^[ \t]*(?=\*)", text)
    line = 1 + parts[0].count("\n")
    for part in parts[1:]:
        within_limit(part.count("\n", 0, len(part.rstrip())), "edges")
    for part in parts[1:]:
        part = _TIMES.sub("", part) if "[" in part else part
        rows = (
            (number, [quote or word for quote, word in _FIELD.findall(row)])
            for number, row in enumerate(io.StringIO(part), line)
            if row.strip() and not row.lstrip().startswith(("%", "#", "/*"))
        )
        yield next(rows), rows
        line += part.count("\n")


def _number(text: str) -> Any:
    try:
        return float(text)
    except ValueError:
        return text


def _read_vertices(found: EdgeListBuilder, size: int | None, rows: Iterator[Row]) -> None:
    described = list(rows)
    if size == len(described) == len({fields[0] for _, fields in described}):
        size = None  # Every vertex is listed, and Infomap's numbers may have gaps.
    start = 0 if described and described[0][1][0] == "0" else 1  # Some writers count from 0.
    found.nodes.update((str(number), {}) for number in range(start, start + (size or 0)))
    for line, (number, *rest) in described:
        # igraph writes a quote as "&#34;".
        label = re.sub(r"&#\d+;", lambda entity: html.unescape(entity[0]), "".join(rest[:1]))
        values: dict[str, Any] = {"label": label} if label else {}
        position = list(takewhile(is_number, rest[1:4]))
        keys = ["weight"] if len(position) == 1 else "xyz"  # Infomap gives a weight alone.
        values |= dict(zip(keys, map(_number, position), strict=False))
        style = rest[1 + len(position) :]
        if len(style) % 2:
            values["shape"] = style.pop(0)
        values |= dict(zip(style[::2], style[1::2], strict=True))
        found.add_node(f"line {line}", _vertex(found, line, number, size), values)


def _vertex(found: EdgeListBuilder, line: int, number: str, size: int | None) -> str:
    if not size or number in found.nodes:
        return number
    if number.lstrip("0") in found.nodes:
        return number.lstrip("0")
    raise ValueError(f"line {line}: {quoted(number)} is not one of the {size:,} vertices' numbers")


def _read_edges(found: EdgeListBuilder, kind: str, rows: Iterator[Row], size: int | None) -> None:
    is_list = kind.endswith("list")
    for line, fields in rows:
        if fields[0].endswith(":"):  # The number of a relation.
            del fields[0]
        if len(fields) < (1 if is_list else 2):
            raise ValueError(f"line {line}: an edge needs two vertices: the file may be truncated")
        source, *targets = (_vertex(found, line, n, size) for n in fields[: None if is_list else 2])
        # A style, such as "c Blue" or "h2 0", may stand in place of the value.
        styled = len(fields) > 3 and fields[2][:1].isalpha()
        values = {"value": fields[2]} if len(fields) > 2 and not is_list and not styled else {}
        for target in targets:
            found.add_edge(line, (source, target), values, _EDGE_SECTIONS[kind])


def _read_matrix(found: EdgeListBuilder, line: int, rows: Iterator[Row], first_mode: int) -> None:
    """Read a square matrix, or in a two-mode network the block from one mode to the other."""
    names = list(found.nodes)
    sources, targets = names[: first_mode or None], names[first_mode:]
    declared, count = within_limit(len(sources) * len(targets), "cells"), 0
    for line, fields in rows:
        if count + len(fields) > declared:
            raise ValueError(f"line {line}: the matrix has more than its {declared:,} entries")
        for index, value in enumerate(fields, count):
            if _number(value) != 0:
                ends = sources[index // len(targets)], targets[index % len(targets)]
                found.add_edge(line, ends, {"value": value}, False if first_mode else None)
        count += len(fields)
    require_all(count, declared, "entries", f"line {line}")
