"""Reading a network from the file that its owner already has."""

import re
import warnings
from pathlib import Path
from types import EllipsisType
from typing import Any

import networkx as nx
import pandas as pd

from explorer.network.arguments import one_of
from explorer.reading.account import REPEATS, Account, GuessWarning
from explorer.reading.formats.gml import read_gml
from explorer.reading.formats.grid import Grid
from explorer.reading.formats.markup import read_markup
from explorer.reading.formats.matrix_market import read_matrix_market
from explorer.reading.formats.node_link import read_node_link
from explorer.reading.formats.pajek import read_pajek
from explorer.reading.formats.sheets import frame_grid, workbook_grid
from explorer.reading.formats.table import read_table
from explorer.reading.formats.text import text_grid
from explorer.reading.listing import Listing
from explorer.reading.merging import merge_edges
from explorer.reading.source import File, decode, name_of, read_bytes

# Each format that is not a table: its reader, its suffixes, and how its text begins.
_FORMATS = (
    (read_markup, {".graphml", ".gexf", ".xml"}, r"\s*<(\?xml|!--|!DOCTYPE|(graphml|gexf|html)\b)"),
    (read_matrix_market, {".mtx"}, r"(?i)\s*%+\s*MatrixMarket"),
    (read_node_link, {".json"}, r'[\s\[]*\{\s*"[^"]*"\s*:'),
    (read_pajek, {".paj"}, r"(?i)(\s|[%#].*|/\*.*)*+\*(vertices|network|arcs|edges)(list)?\s"),
    (read_gml, {".gml"}, r"(\s|#.*|(?i:creator|version)\s.*)*+graph\s*\["),
)
# Text that would pass for an edge list, and be misread as one.
_UNSUPPORTED = {".adjlist", ".dl", ".dot", ".gdf", ".gv", ".lgl", ".sif", ".tar", ".tgf", ".xls"}


def read_network(source: File | pd.DataFrame, **options: Any) -> nx.Graph:
    """Read a network from a file or a table of edges.

    The formats are edge lists and adjacency matrices (as text or xlsx), GraphML, GEXF, GML, Pajek,
    Matrix Market and node-link JSON, gzipped or not. Names stay as written: ``007`` is "007".

    Parameters
    ----------
    source : path, binary file or pandas.DataFrame
    directed : bool, optional
        By default, what the file says, or else what its edges show.
    weight : str or None, optional
        The column or attribute of weights, or None for no weights. By default, the one named like
        a weight, or the third column of a list with no header.
    repeats : {"sum", "once", "mean", "max"}, optional
        By default, repeated weighted edges add up, and unweighted ones count once.
    layout : {"edges", "matrix"}, optional
        What a table holds.
    header : bool, optional
        Whether an edge list has a header.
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
    graph, account = read_with_account(source, **options)
    if account.guesses:
        warnings.warn(graph.graph["account"], GuessWarning, stacklevel=2)
    return graph


def read_with_account(
    source: File | pd.DataFrame,
    *,
    directed: bool | None = None,
    weight: str | EllipsisType | None = ...,
    repeats: str | None = None,
    layout: str | None = None,
    header: bool | None = None,
    ends: tuple[str, str] | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    name: str | None = None,
) -> tuple[nx.Graph, Account]:
    """Read as `read_network` does, and return the `Account` in place of a warning."""
    for option, value, choices in (
        ("repeats", repeats, REPEATS),
        ("layout", layout, ("edges", "matrix")),
        ("decimal", decimal, (".", ",")),
    ):
        if value is not None:
            one_of(option, value, choices)
    for option, flag in (("directed", directed), ("header", header)):
        if flag not in (True, False, None):
            raise ValueError(f"{option} must be True, False or None, not {flag!r}")

    if isinstance(source, pd.DataFrame):
        content: Grid | Listing = frame_grid(source)
    else:
        content = _parse(read_bytes(source), name_of(name or source), encoding, separator, sheet)
    if isinstance(content, Grid):
        content = read_table(content, layout, header, ends, decimal)
    merged = merge_edges(content, directed, weight, repeats, decimal)
    del content  # The cells take nearly as much memory as the graph will.
    return merged.graph(), merged.account


def _parse(
    data: bytes, name: str, encoding: str | None, separator: str | None, sheet: str | None
) -> Grid | Listing:
    """Recognise the format by how the file begins, or failing that by its name."""
    suffix = Path(re.sub(r"\.(gz|bz2|xz)$", "", name)).suffix
    if suffix in _UNSUPPORTED:
        raise ValueError(
            f"{suffix} files are not read: use an edge list or a matrix (as text or xlsx), "
            "GraphML, GEXF, GML, Pajek, Matrix Market or node-link JSON"
        )
    if data.startswith(b"PK\x03\x04"):
        return workbook_grid(data, sheet)
    text, used = decode(data, encoding)
    if not text or text.isspace():
        raise ValueError("the file is empty")
    # A table's first name may look like the start of any other format.
    openings = () if suffix in (".csv", ".tsv") else _FORMATS
    readers = [read for read, _, opening in openings if re.match(opening, text)]
    readers += [read for read, suffixes, _ in _FORMATS if suffix in suffixes]
    content = readers[0](text) if readers else text_grid(text, separator)
    if encoding is None and not used.startswith("utf") and not text.isascii():
        content.guesses.append(f"The text is not Unicode, and is read as {used}.")
    return content
