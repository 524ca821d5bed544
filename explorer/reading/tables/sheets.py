"""The cells of an xlsx workbook or a DataFrame."""

import io
import warnings
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from explorer.network.headers import named_ends, words
from explorer.network.wording import quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.cells import objects
from explorer.reading.limits import within_limit
from explorer.reading.source import UNZIP_ERRORS
from explorer.reading.tables.header import is_header
from explorer.reading.tables.table import HEAD, Table


def workbook_table(data: bytes, sheet: str | None) -> Table:
    """Return the cells of one sheet as text, so that a workbook reads as its CSV would."""
    import openpyxl

    try:
        with warnings.catch_warnings():
            # It warns of styles and extensions, which hold no cells.
            warnings.filterwarnings("ignore", module="openpyxl")
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            for each in book.worksheets:
                each.reset_dimensions()  # Some programs declare the wrong ones.
            used = [each.title for each in book.worksheets if any(map(any, _rows(each)))]
            if not used:
                raise ValueError("the workbook is empty")
            chosen = sheet or _edge_sheet({name: book[name] for name in used})
            if chosen not in used:
                raise NeedsChoice(f"no sheet {sheet!r} holds any cells", "sheet", used)
            table = Table.from_rows(enumerate(_rows(book[chosen]), 1), "row")
    except (*UNZIP_ERRORS, KeyError, SyntaxError) as error:  # Or a part is missing, or not XML.
        raise ValueError(f"the workbook is truncated or damaged: {error}") from None
    # A sheet does not store the empty cells that end a row.
    table = Table.from_block(table.block(table.width), table.lines, "row")
    table = replace(table, sheets=tuple(dict.fromkeys([chosen, *used])))
    if sheet is None and len(used) > 1:
        text = f"Of {len(used)} sheets, only {quoted(chosen)} is read."
        table = replace(table, guesses=(Guess(text, "sheet", table.sheets[1]),))
    return table


def _rows(sheet: Any) -> Iterator[list[str]]:
    return (["" if cell is None else str(cell) for cell in row] for row in sheet.values)


def _edge_sheet(sheets: dict[str, Any]) -> str:
    """Return the one sheet with a header of edges, or named for edges, or with several columns."""
    heads = {name: list(islice(_rows(sheet), HEAD)) for name, sheet in sheets.items()}
    for names in (
        [name for name, rows in heads.items() if any(map(is_header, rows))],
        [name for name in heads if {"edges", "edge", "links"} & set(words(name).split())],
        [name for name, rows in heads.items() if any(sum(map(bool, row)) > 1 for row in rows)],
        list(heads),
    ):
        if len(names) == 1:
            return names[0]
    raise NeedsChoice("the workbook has several sheets", "sheet", sheets)


def frame_table(frame: pd.DataFrame) -> Table:
    """Return a DataFrame's own values, under its column names unless those only count."""
    if frame.empty:
        raise ValueError(f"the table is empty: its shape is {frame.shape}")
    within_limit(len(frame), "edges")
    within_limit(frame.size, "cells")
    names = list(frame.columns)
    counting = names == list(range(len(names)))
    cells = frame.astype(object).where(frame.notna(), "").to_numpy(object)
    lines = frame.index.to_numpy(object)
    square = len(frame) == len(names) and set(frame.index) == set(names)
    named = frame.index.dtype.kind == "O" and all(kind.kind in "biuf" for kind in frame.dtypes)
    if not counting:
        if square or (named and not named_ends(names)):  # A matrix, whose index labels its rows.
            cells, names = np.column_stack([lines, cells]), ["", *names]
        cells, lines = np.vstack([objects(names), cells]), np.concatenate([["of names"], lines])
    return replace(Table.from_block(cells, lines, "row"), header=not counting)
