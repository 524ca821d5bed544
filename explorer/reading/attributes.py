"""Adding a second file, of node attributes, to a graph."""

from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from explorer.network.headers import words
from explorer.network.wording import counted, quoted
from explorer.reading.account import Guess
from explorer.reading.cells import is_blank, is_placeholder, objects, read_numbers
from explorer.reading.network_file import NetworkFile
from explorer.reading.options import Options
from explorer.reading.source import File
from explorer.reading.tables.table import HEAD, Table

_ID_NAMES = ("id", "name", "shared name", "node", "node id", "key")
# Pictures look for these in lower case.
_DRAWN = {"label", "x", "y", "color", "size"}


def add_attributes(
    graph: nx.Graph, source: File | pd.DataFrame, encoding: str | None
) -> list[Guess]:
    """Give nodes the values in their rows of a table. A row that names no node adds one.

    The column that names the most nodes is the key.
    """
    if isinstance(source, pd.DataFrame) and not isinstance(source.index, pd.RangeIndex):
        source = source.reset_index()
    table = NetworkFile(source).parse(Options(encoding=encoding))
    if not isinstance(table, Table):
        raise ValueError("the file of nodes must be a table, with a header and a row for each node")
    top = int(np.argmax([len(table.filled(row)) > 1 for row in range(min(len(table), HEAD))]))
    header = [str(cell).strip().lstrip("#") for cell in table.row(top)]
    nodes = {str(node): node for node in graph}
    named = [sum(str(cell) in nodes for cell in table.column(n)) for n in range(len(header))]
    key = max(
        range(len(header)),
        key=lambda n: (
            named[n] > 0 and words(header[n]) in _ID_NAMES[:1],
            len(nodes.keys() & set(map(str, table.column(n)))),
            words(header[n]) in _ID_NAMES,
        ),
    )
    if named[key] == 0:
        example = quoted(next(iter(nodes)))
        raise ValueError(
            f"no column of the table of nodes has the network's names, such as {example}"
        )
    has_header = header[key] not in nodes or table.header
    body = table[top + bool(has_header) :]
    names = header if has_header else [""] * len(header)
    keys, seen = body.column(key), set()
    for row, name in enumerate(keys):
        if is_blank(name) or name in seen:
            raise ValueError(f"{body.place(row)} of the nodes: {quoted(name)} is blank or repeated")
        seen.add(name)
    rows, before = [nodes.get(str(name), name) for name in keys], len(graph)
    graph.add_nodes_from(rows)
    for column, name in enumerate(names):
        if column != key and (name or not has_header):
            name = name.lower() if name.lower() in _DRAWN else name or f"column {column + 1}"
            cells = body.column(column)
            values = cells if name == "label" or body.header is not None else _typed(cells)
            filled = {
                n: value for n, value in zip(rows, values, strict=True) if not is_blank(value)
            }
            nx.set_node_attributes(graph, filled, name)

    guesses = list(table.guesses)
    if added := len(graph) - before:
        guesses.append(Guess(f"The table of nodes adds {counted(added, 'node')} without edges."))
    if lacking := len(graph) - len(rows):
        guesses.append(Guess(f"The table of nodes has no row for {counted(lacking, 'node')}."))
    return guesses


def _typed(cells: np.ndarray) -> np.ndarray | list[Any]:
    """Return a column as numbers if it holds nothing else. "007" is not one."""
    given = [cell for cell in cells if not is_placeholder(cell)]
    texts = [cell.strip() for cell in given]
    if not given or any(text[0] == "0" and text[1:2].isdigit() for text in texts):
        return cells
    if all(text.removeprefix("-").isdecimal() for text in texts):
        numbers: list[Any] = [*map(int, texts)]
    else:
        try:
            numbers = read_numbers(objects(given), None, str).tolist()
        except ValueError:  # "1,250" may be either of two numbers.
            return cells
    known = dict(zip(given, numbers, strict=True))
    return cells if any(n != n for n in numbers) else [known.get(cell) for cell in cells]
