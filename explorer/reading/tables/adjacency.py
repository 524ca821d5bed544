"""A table with a row for each node: an adjacency list, or Cytoscape's SIF."""

from dataclasses import dataclass

from explorer.network.headers import words
from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.cells import is_blank, is_number, objects
from explorer.reading.edges import EdgeList, Nodes, numbered
from explorer.reading.limits import within_limit
from explorer.reading.options import Options
from explorer.reading.tables.table import Table


@dataclass(frozen=True, eq=False)
class AdjacencyList:
    """Rows that each give a node and then its neighbours. In SIF, a relation stands between."""

    body: Table
    layout: str
    has_header: bool

    def edges(self, options: Options) -> EdgeList:
        """List an edge to each neighbour."""
        body, first = self.body, 2 if self.layout == "sif" else 1
        rows: list[int] = []
        targets: list[str] = []
        for row in range(len(body)):
            cells = body.row(row) or [""]
            if is_blank(cells[0]):
                raise ValueError(f"{body.place(row)}: the row begins with no node")
            neighbours = [cell for cell in cells[first:] if not is_blank(cell)]
            if not neighbours and (relation := body.filled(row)[1:]):
                problem = f"the relation {quoted(relation[0])} has no target"
                raise ValueError(f"{body.place(row)}: {problem}")
            rows += [row] * len(neighbours)
            targets += neighbours
            within_limit(len(rows), "edges")
        names = body.column(0)
        ends, place = (names[rows], objects(targets)), numbered(body.unit, body.lines[rows])
        nodes: Nodes = {name: {} for name in names}
        directed = True if first == 2 else None
        return EdgeList(*ends, place, {}, nodes, directed, guesses=body.guesses)


def describe_adjacency(table: Table, layout: str, header: bool | None) -> AdjacencyList:
    """Set aside the header of an adjacency list, if it has one."""
    if header is None:
        header = words(table.row(0)[0]) in ("node", "source", "vertex", "id")
    header = header and len(table) > 1
    return AdjacencyList(table[int(header) :], layout, header)


def ask_if_adjacency(table: Table, ragged: bool) -> None:
    """Ask about a table whose rows may each be a node and its neighbours.

    Its rows are `ragged`, or else of one length, with names that recur from column to column.
    """
    sample = table[: len(table) - table.ends_abruptly][:200]
    if len(sample) < 2 or sample.width < 2:
        return
    cells = sample.block(min(sample.width, 40))
    lengths = {sum(not is_blank(cell) for cell in row) for row in cells}
    columns = [{cell for cell in column if not is_blank(cell)} for column in cells.T]
    if (len(lengths) > 1) != ragged or any(map(is_blank, cells[:, 0])):
        return
    names, once = set().union(*columns), len(columns[0]) == len(sample)
    # The names are all words, or else all whole numbers, each of which begins at most one row.
    numbers = any(map(is_number, names))
    if numbers and not (once and all(str(name).strip().isdecimal() for name in names)):
        return
    recur = all(
        column & set().union(*columns[:index], *columns[index + 1 :])
        for index, column in enumerate(columns[:3])
    )
    if (once or recur) if ragged else (recur and len(columns) > (3 if numbers else 2)):
        problem = "each row may be a node and its neighbours, or an edge and its details"
        raise NeedsChoice(problem, "layout", ("adjacency", "edges"))
