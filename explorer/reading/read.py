"""Reading a network from the file that its owner already has."""

import warnings
from types import EllipsisType
from typing import Any

import networkx as nx
import pandas as pd

from explorer.reading.account import Account, GuessWarning
from explorer.reading.attributes import graph_with_attributes
from explorer.reading.network_file import NetworkFile
from explorer.reading.options import Options
from explorer.reading.source import File


def read_network(
    source: File | pd.DataFrame,
    *,
    directed: bool | None = None,
    weight: str | EllipsisType | None = ...,
    repeats: str | None = None,
    reverse: bool = False,
    absolute: bool = False,
    missing_weight: float | None = None,
    nodes: File | pd.DataFrame | None = None,
    layout: str | None = None,
    header: bool | None = None,
    ends: tuple[str, str] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    name: str | None = None,
) -> nx.Graph:
    """Read a network from a file or a table of edges.

    The formats are edge lists, adjacency lists, matrices and two-mode tables (as text or xlsx),
    GraphML, GEXF, GML, Pajek, SIF, Matrix Market and node-link JSON, compressed or not. What the
    file makes clear is read at once, and the rest is asked. Names stay as written: 007 is "007".

    Parameters
    ----------
    source : path, binary file or pandas.DataFrame
    directed : bool, optional
        By default, what the file says, or else what its edges show.
    weight : str or None, optional
        The column or attribute of weights, or None for no weights. By default, the one named like
        a weight, or else a table's only column of numbers.
    repeats : {"sum", "once", "mean", "max"}, optional
        By default, repeated weighted edges add up, and unweighted ones count once.
    reverse : bool
        Whether to turn every edge round, as for a matrix whose columns are sources.
    absolute : bool
        Whether to drop the signs of weights.
    missing_weight : float, optional
        The weight of an edge that has none.
    nodes : path, binary file or pandas.DataFrame, optional
        A table of attributes, with a row for each node.
    layout : {"edges", "matrix", "two-mode", "adjacency", "sif"}, optional
        What a table holds.
    header : bool, optional
        Whether a table has a header.
    ends : pair of str, optional
        The columns of sources and targets.
    separator, decimal, encoding, sheet : str, optional
        The mark between columns (" " for any blank space), the decimal mark, the text's encoding,
        and the sheet of a workbook.
    name : str, optional
        The file's name, for a file object that has none.

    Returns
    -------
    networkx.Graph or networkx.DiGraph
        Weights are under "weight", and ``graph.graph["account"]`` says how the file was read.

    Raises
    ------
    ValueError
        Naming the line and the cause. It is a `NeedsChoice` if an option would settle it.

    Warns
    -----
    GuessWarning
        If anything was guessed, or any row is not an edge.

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO(b"from;to;weight\\n007;NA;1,5\\n007;NA;1\\n")
    >>> graph = read_network(file, directed=True)
    >>> list(graph.edges(data="weight"))
    [('007', 'NA', 2.5)]
    >>> graph.graph["account"]
    "Read 2 nodes and 1 directed edge, weighted by 'weight', with 1 repeat added up."
    """
    graph, account = read_with_account(**locals())
    if account.guesses:
        warnings.warn(graph.graph["account"], GuessWarning, stacklevel=2)
    return graph


def read_with_account(
    source: File | pd.DataFrame,
    *,
    nodes: File | pd.DataFrame | None = None,
    name: str | None = None,
    **options: Any,
) -> tuple[nx.Graph, Account]:
    """Read as `read_network` does, with its options, and return the `Account` without a warning."""
    chosen = Options(**options)
    # The file's cells take nearly as much memory as the graph will, so they go before it is built.
    merged = NetworkFile(source, name).read(chosen)
    return graph_with_attributes(merged, nodes, chosen.encoding)
