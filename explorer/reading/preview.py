"""The likeliest reading of a file, with its first rows, for a user to check and change."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from explorer.reading.account import NeedsChoice
from explorer.reading.graph import MergedEdges
from explorer.reading.network_file import NetworkFile, answer
from explorer.reading.options import Options
from explorer.reading.tables.columns import Columns
from explorer.reading.tables.describe import Description
from explorer.reading.tables.table import Table

ROWS, COLUMNS = 5, 40


@dataclass(frozen=True)
class FirstRows:
    """The top of a file, as a table."""

    rows: list[list[Any]] = field(default_factory=list)
    #: For a list of edges: the names of the columns, and which of them are the ends.
    names: tuple[str, ...] = ()
    ends: tuple[str, ...] = ()
    #: For a table, as against a format that says what its values are.
    layout: str | None = None
    has_header: bool = False
    sheets: tuple[str, ...] = ()


@dataclass(frozen=True)
class Preview:
    """What a file gives once each question has its likeliest answer: a network, or an error."""

    options: Options
    questions: tuple[NeedsChoice, ...]
    first_rows: FirstRows
    merged: MergedEdges | None
    error: str


def preview(file: NetworkFile, options: Options) -> Preview:
    """Read a file, giving each question that it raises its first answer."""
    questions: list[NeedsChoice] = []
    merged, error, first_rows = None, "", FirstRows()
    try:
        while merged is None:
            try:
                merged = file.read(options)
            except NeedsChoice as question:
                questions.append(question)
                options = answer(options, question, question.choices[0])
    except ValueError as failure:
        error = str(failure)
    with suppress(ValueError):
        first_rows = _first_rows(file, options)
    return Preview(options, tuple(questions), first_rows, merged, error)


def _first_rows(file: NetworkFile, options: Options) -> FirstRows:
    parsed = file.parse(options)
    if not isinstance(parsed, Table):
        ends = {"(source)": parsed.sources, "(target)": parsed.targets}
        columns = dict(list({**ends, **parsed.columns}.items())[:COLUMNS])
        rows = zip(*(cells[:ROWS] for cells in columns.values()), strict=True)
        return FirstRows([list(row) for row in rows], tuple(columns), tuple(ends))
    found: Description | None = None
    with suppress(ValueError):
        found = file.describe(replace(options, weight=None, directed=False))
    if isinstance(found, Columns):
        names = found.names[:COLUMNS]
        body = found.body[:ROWS].block(len(names)).tolist()
        return FirstRows(body, names, found.ends, found.layout, found.has_header, parsed.sheets)
    layout, has_header, start = options.layout or "edges", bool(options.header), 0
    if found:
        layout, has_header = found.layout, found.has_header
        start = int((parsed.lines == found.body.lines[0]).argmax()) - has_header
    top = parsed[start : start + ROWS + 1]
    cells = top.block(min(top.width, COLUMNS)).tolist()
    return FirstRows(cells, (), (), layout, has_header, parsed.sheets)
