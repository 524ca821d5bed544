"""Recognising a format by how its file begins, or failing that by the file's name."""

import re
from collections.abc import Callable

from explorer.reading.edges import EdgeList
from explorer.reading.formats.gml import read_gml
from explorer.reading.formats.matrix_market import read_matrix_market
from explorer.reading.formats.networkx_list import read_networkx_list
from explorer.reading.formats.node_link import read_node_link
from explorer.reading.formats.pajek import read_pajek

# Each reader of text that is not a table, with its suffixes and the start of its files.
_FORMATS = (
    (read_matrix_market, {".mtx"}, r"(?i)\s*%+\s*MatrixMarket"),
    (read_node_link, {".json", ".cyjs"}, r'[\s\[]*\{\s*"[^"]*"\s*:'),
    (
        read_pajek,
        {".paj"},
        r"(?i)(\s|[%#].*|/\*.*)*+\*(vertices|network|arcs|edges|links|partition|vector)(list)?\s",
    ),
    (read_gml, {".gml"}, r"(\s|#.*|(?i:creator|version)\s.*)*+graph\s*\["),
)
_NETWORKX_LIST = r"(\s|#.*)*+(.+[ ,;|\t]\{('.*)?\}|\(.*,.*\) \(.*,.*\))[ \t\r]*(\n|$)"
# Formats that would pass for a table, and be misread as one.
_UNSUPPORTED: tuple[tuple[str, set[str], bytes], ...] = (
    ("Graphviz", {".dot", ".gv"}, rb"(\s|//.*|/\*.*)*+(strict\s+)?(di)?graph(\s+[^,;\t\n]*)?\s*\{"),
    ("UCINET DL", {".dl"}, rb"(?i)\s*dl[\s,]+n[rc]?\s*="),
    ("GDF", {".gdf"}, rb"(?i)\s*nodedef>"),
    ("LEDA", {".gw"}, rb"(\s|#.*)*+LEDA\.GRAPH"),
    ("DIMACS", {".dimacs"}, rb"(\s|c(\s.*)?\n)*+p (edge|col|max|min|sp) +\d+ +\d+"),
    ("LGL", {".lgl"}, rb"(# \S+\r?\n(\S+( [\d.e+-]+)?\r?\n)+?){3}"),
    ("Multiline adjacency list", set(), rb"(#.*\n)*(.+ 0\r?\n)*.+ \d+\r?\n.+ \{.*\}\r?\n"),
    ("Old Excel (.xls)", {".xls"}, rb"\xd0\xcf\x11\xe0"),
    ("Packed tar", {".tar", ".tgz"}, rb"(?s).{257}ustar"),
    ("Trivial Graph Format", {".tgf"}, rb"(?!)"),
    ("Graph6", {".g6", ".s6"}, rb">>(graph|sparse)6<<"),
)


def reader_for(text: str, suffix: str) -> Callable[[str], EdgeList] | None:
    """Return the reader of a file, which takes lines ending in "\\n", or None for a table."""
    if re.match(_NETWORKX_LIST, text[: 2**16]):
        return read_networkx_list
    # A table's first name may look like the start of any other format.
    starts = () if suffix in (".csv", ".tsv") else _FORMATS
    readers = [read for read, _, start in starts if re.match(start, text)]
    readers += [read for read, suffixes, _ in _FORMATS if suffix in suffixes]
    return readers[0] if readers else None


def refuse_unsupported(data: bytes, suffix: str) -> None:
    """Refuse a file in a format that is not read."""
    for name, suffixes, start in _UNSUPPORTED:
        if suffix in suffixes or re.match(start, data[: 2**12]):
            raise ValueError(
                f"{name} files are not read: use a table (as text or xlsx), GraphML, GEXF, GML, "
                "Pajek, Matrix Market or node-link JSON"
            )
