"""Saying what a table holds, from its header, its shape and the user's options."""

from explorer.network.headers import named_ends
from explorer.reading.options import Options
from explorer.reading.tables.adjacency import AdjacencyList, ask_if_adjacency, describe_adjacency
from explorer.reading.tables.columns import Columns, describe_columns
from explorer.reading.tables.comments import KONECT, SNAP_SIZE
from explorer.reading.tables.header import (
    has_commented_header,
    is_header,
    split_header,
    without_titles,
)
from explorer.reading.tables.matrix import Matrix, describe_matrix
from explorer.reading.tables.table import Table

Description = Columns | Matrix | AdjacencyList


def describe(table: Table, options: Options) -> Description:
    """Return which cells of a table are what, or raise `NeedsChoice` where that is unclear."""
    layout, header = options.layout, table.header if options.header is None else options.header
    if layout in ("adjacency", "sif"):
        return describe_adjacency(table, layout, header)
    whole, declared = table, KONECT.search(table.comments) or SNAP_SIZE.search(table.comments)
    if table.header is None:
        table = without_titles(table, header).without_margins()
    first = table.row(0)
    listed = declared or is_header(first) or has_commented_header(table)
    if layout is None and (listed or options.ends or options.header is not None):
        layout = "edges"
    unnamed = layout is None and not named_ends(first)
    if unnamed:
        ask_if_adjacency(table if table.width > 2 else whole, ragged=True)
    if layout != "edges" and (matrix := describe_matrix(table, options)):
        return matrix
    if unnamed:
        ask_if_adjacency(table, ragged=False)
    if header is None and options.ends and set(options.ends) <= set(first):
        header = True
    return describe_columns(*split_header(table, header), options)
