"""Reading Pajek's .net and .paj files.

NetworkX's reader needs a line for every vertex, reads one section of edges and takes the next
heading for an edge, and joins vertices that share a label.
"""

import io
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from explorer.network.wording import quoted
from explorer.reading.limits import within_limit
from explorer.reading.listing import Collector, Listing, require_all
from explorer.reading.weights import is_number

_FIELD = re.compile(r'"(.*?)"(?=\s|$)|(\S+)')
_EDGE_SECTIONS = {"*arcs", "*edges", "*arcslist", "*edgeslist", "*matrix"}
_VALUE_SECTIONS = {"*partition", "*vector", "*permutation", "*cluster"}

Row = tuple[int, list[str]]


def read_pajek(text: str) -> Listing:
    """List the vertices, arcs and edges of a network, with any partitions as node attributes."""
    found = Collector()
    size, first_mode, attribute, sections = None, 0, None, set()
    relations: set[str] = set()
    for (line, heading), rows in _sections(text):
        kind = heading[0].lower()
        if kind in _VALUE_SECTIONS:
            attribute = " ".join(heading[1:]) or kind[1:]
        elif kind == "*vertices" and attribute:
            for node, (_, fields) in zip(found.nodes.values(), rows, strict=False):
                node[attribute] = int(fields[0]) if fields[0].isdecimal() else _number(fields[0])
        elif kind in ("*vertices", "*network") and size is not None:
            raise ValueError(f"line {line}: a second network begins: give each its own file")
        elif kind == "*vertices":
            if not heading[1:] or not all(map(str.isdecimal, heading[1:3])):
                raise ValueError(f"line {line}: *Vertices needs a count, not {quoted(heading[1:])}")
            size, first_mode = within_limit(int(heading[1]), "nodes"), int([*heading, "0"][2])
            _read_vertices(found, size, rows)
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
    if not sections & _EDGE_SECTIONS:
        last = text.rstrip().count("\n") + 1
        raise ValueError(f"line {last}: the file is truncated: it has no *Edges, *Arcs or *Matrix")
    found.name_nodes_by_label()
    # An edge with no value has the value 1, so a column of ones says nothing.
    if all(_number(value) == 1 for value in found.columns.get("value", {}).values()):
        found.columns.clear()
    values, defaults = found.columns.get("value", {}), {}
    # If only the last edge lacks one, it was cut off, and is left to be refused.
    if values and any(edge not in values for edge in range(len(found.places) - 1)):
        defaults["value"] = 1
        found.guesses.append("Edges with no value weigh 1, as they do in Pajek.")
    # Beside edges that state their direction, a matrix holds arcs.
    stated = any(direction is not None for direction in found.directions)
    listing = found.listing(stated or None, defaults)
    listing.is_matrix = "*matrix" in sections
    return listing


def _sections(text: str) -> Iterator[tuple[Row, Iterator[Row]]]:
    """Yield each heading with its rows, split into fields."""
    parts = re.split(r"(?m)^[ \t]*(?=\*)", text.replace("\r\n", "\n").replace("\r", "\n"))
    line = 1 + parts[0].count("\n")
    for part in parts[1:]:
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


def _read_vertices(found: Collector, size: int, rows: Iterator[Row]) -> None:
    described = list(rows)
    start = 0 if described and described[0][1][0] == "0" else 1  # Some writers count from 0.
    found.nodes.update((str(number), {}) for number in range(start, start + size))
    for line, (number, *rest) in described:
        values: dict[str, Any] = {"label": rest[0]} if rest and rest[0] else {}
        position = list(takewhile(is_number, rest[1:4]))
        values |= dict(zip("xyz", map(_number, position), strict=False))
        style = rest[1 + len(position) :]
        if len(style) % 2:
            values["shape"] = style.pop(0)
        values |= dict(zip(style[::2], style[1::2], strict=True))
        found.add_node(f"line {line}", _vertex(found, line, number, size), values)


def _vertex(found: Collector, line: int, number: str, size: int | None) -> str:
    if size is None or number in found.nodes:
        return number
    if number.lstrip("0") in found.nodes:
        return number.lstrip("0")
    raise ValueError(f"line {line}: {quoted(number)} is not one of the {size:,} vertices' numbers")


def _read_edges(found: Collector, kind: str, rows: Iterator[Row], size: int | None) -> None:
    is_list = kind.endswith("list")
    for line, fields in rows:
        if fields[0].endswith(":"):  # The number of a relation.
            del fields[0]
        if len(fields) < (1 if is_list else 2):
            raise ValueError(f"line {line}: the row is truncated: an edge needs two vertices")
        source, *targets = (_vertex(found, line, n, size) for n in fields[: None if is_list else 2])
        # A style, such as "c Blue" or "h2 0", may stand in place of the value.
        styled = len(fields) > 3 and fields[2][:1].isalpha()
        values = {"value": fields[2]} if len(fields) > 2 and not is_list and not styled else {}
        for target in targets:
            found.add_edge(line, (source, target), values, kind.startswith("*arcs"))


def _read_matrix(found: Collector, line: int, rows: Iterator[Row], first_mode: int) -> None:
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
