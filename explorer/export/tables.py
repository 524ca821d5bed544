"""Exporting tables as CSV that a spreadsheet opens safely."""

import csv
import re
from collections.abc import Sequence
from numbers import Number
from typing import Any

import pandas as pd

from explorer.catalogue import properties
from explorer.emergence.macroscale import Macroscale
from explorer.export.target import writing
from explorer.network.convert import GraphLike
from explorer.reading.source import File
from explorer.studies.study import Study

# What a spreadsheet would run. Apostrophes in front count too, so that escaping can be undone.
_FORMULA = re.compile(r"'*(\s*[=+\-@＝＋－＠]|[\t\r\n])")
_NEGATIVE = re.compile(r"-[0-9]+(\.[0-9]+)?")


def write_table(table: pd.DataFrame | Study, path: File) -> None:
    """Write a table, or a study's table, as CSV.

    The index is written if it has a name or holds more than row numbers.
    Text that a spreadsheet would run as a formula gets an apostrophe in front.

    Examples
    --------
    >>> import io
    >>> file = io.BytesIO()
    >>> write_table(pd.DataFrame({"name": ["=1+1"], "value": [-2]}), file)
    >>> print(file.getvalue().decode("utf-8-sig"), end="")
    "name","value"
    "'=1+1",-2
    """
    if isinstance(table, Study):
        table = table.table
    if not isinstance(table, pd.DataFrame | pd.Series):
        raise TypeError(f"table must be a DataFrame or a Study, not {type(table).__name__}")
    table = pd.DataFrame(table)
    if any(table.index.names) or not pd.api.types.is_integer_dtype(table.index):
        table = table.reset_index(allow_duplicates=True)
    columns = {
        number: column if pd.api.types.is_numeric_dtype(column) else _as_text(column)
        for number, (_, column) in enumerate(table.items())
    }
    with writing(path) as file:
        # The byte-order mark tells Excel that this is UTF-8.
        text = pd.DataFrame(columns).to_csv(
            header=[_inert(name) for name in table.columns],
            index=False,
            quoting=csv.QUOTE_NONNUMERIC,
            lineterminator="\n",
        )
        file.write(text.encode("utf-8-sig"))


def _as_text(column: pd.Series) -> pd.Series:
    cells = [None if gap else _inert(cell) for cell, gap in zip(column, column.isna(), strict=True)]
    return pd.Series(cells, column.index, object)


def _inert(cell: Any) -> Any:
    if isinstance(cell, Number):
        return cell
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text) else text


def write_membership(scale: Macroscale, path: File) -> None:
    """Write a CSV with a row for each node: its name, its label, and its macro-node if any.

    Examples
    --------
    >>> import io, networkx as nx
    >>> from explorer import macroscale
    >>> file = io.BytesIO()
    >>> write_membership(macroscale(nx.path_graph(3), [{0, 2}]), file)
    >>> file.getvalue().decode("utf-8-sig").split()
    ['"node","label","macro_node"', '0,"0","μ1"', '1,"1",""', '2,"2","μ1"']
    """
    if not isinstance(scale, Macroscale):
        raise TypeError(f"scale must be a Macroscale, not {type(scale).__name__}")
    write_table(scale.membership(), path)


def write_properties(
    graph_or_scale: GraphLike | Macroscale,
    path: File,
    names: Sequence[str] | None = None,
    *,
    weight: str | None = "weight",
) -> None:
    """Write a CSV with a row for each property: its value, or its micro and macro values.

    Examples
    --------
    >>> import io, networkx as nx
    >>> file = io.BytesIO()
    >>> write_properties(nx.path_graph(3), file, ["diameter"])
    >>> pd.read_csv(io.BytesIO(file.getvalue())).to_dict("records")
    [{'property': 'diameter', 'value': 2.0}]
    """
    subjects = {"value": graph_or_scale}
    if isinstance(graph_or_scale, Macroscale):
        subjects = {"micro": graph_or_scale.micro, "macro": graph_or_scale}
    values = {key: properties(subject, names, weight=weight) for key, subject in subjects.items()}
    write_table(pd.DataFrame(values, dtype=float).rename_axis("property"), path)
