"""Adding a second file, of node attributes, to a graph."""

from dataclasses import replace
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from explorer.network.headers import words
from explorer.network.wording import counted, quoted
from explorer.reading.account import Account, Guess, NeedsChoice
from explorer.reading.cells import is_blank, is_placeholder, objects, read_numbers
from explorer.reading.graph import MergedEdges
from explorer.reading.network_file import NetworkFile
from explorer.reading.options import Options
from explorer.reading.source import File
from explorer.reading.tables.header import without_titles
from explorer.reading.tables.table import Table

# Pictures look for these in lower case.
_DRAWN = {"label", "x", "y", "color", "size"}


def graph_with_attributes(
    merged: MergedEdges, nodes: File | pd.DataFrame | None, encoding: str | None
) -> tuple[nx.Graph, Account]:
    """Build a graph, give its nodes their rows of any table of `nodes`, and account for it all."""
    graph, account = merged.graph(), merged.account
    if nodes is not None:
        try:
            guesses = _add_attributes(graph, _table_of(nodes, encoding))
        except ValueError as error:
            cause = error.problem if isinstance(error, NeedsChoice) else error
            raise ValueError(f"in the table of nodes, {cause}") from None
        account = replace(account, nodes=len(graph), guessed=(*account.guessed, *guesses))
    # Plain text, because NetworkX's writers refuse any other kind of graph attribute.
    graph.graph["account"] = " ".join([str(account), *account.guesses])
    return graph, account


def _table_of(nodes: File | pd.DataFrame, encoding: str | None) -> Table:
    if isinstance(nodes, pd.DataFrame) and not isinstance(nodes.index, pd.RangeIndex):
        nodes = nodes.reset_index()
    table = NetworkFile(nodes).parse(Options(encoding=encoding))
    if not isinstance(table, Table):
        raise ValueError("there must be a table, with a row for each node")
    return table if table.header is not None else without_titles(table, None)


def _add_attributes(graph: nx.Graph, table: Table) -> list[Guess]:
    """Give nodes their rows, found by the column called "id" or else that names the most nodes."""
    header = [str(cell).strip().lstrip("#") for cell in table.row(0)]
    nodes = {str(node): node for node in graph}
    named = [len(nodes.keys() & map(str, table.column(n))) for n in range(len(header))]
    ids = [n for n, name in enumerate(header) if words(name) == "id" and 2 * named[n] > max(named)]
    key = ids[0] if ids else int(np.argmax(named))
    if named[key] == 0:
        raise ValueError(f"no column has the network's names, such as {quoted(next(iter(nodes)))}")
    has_header = header[key] not in nodes if table.header is None else table.header
    body = table[int(has_header) :]
    rows: dict[Any, int] = {}
    for row, name in enumerate(body.column(key)):
        if is_blank(name) or rows.setdefault(nodes.get(str(name), name), row) != row:
            raise ValueError(f"{body.place(row)}: the name {quoted(name)} is blank or repeated")
    graph.add_nodes_from(rows)
    for column, name in enumerate(header):
        name = name.lower() if name.lower() in _DRAWN else name
        if column != key and (name or not has_header):
            cells = body.column(column)
            values = cells if name == "label" or body.header is not None else _typed(cells)
            filled = {node: values[row] for node, row in rows.items() if not is_blank(values[row])}
            nx.set_node_attributes(graph, filled, name if has_header else f"column {column + 1}")

    notes = [f"Of the nodes: {guess.text}" for guess in table.guesses]
    if added := len(graph) - len(nodes):
        notes.append(f"The table of nodes adds {counted(added, 'node')} without edges.")
    if lacking := len(graph) - len(rows):
        notes.append(f"The table of nodes has no row for {counted(lacking, 'node')}.")
    return [Guess(note) for note in notes]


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
