"""One file, which can be read again with other options without being parsed again."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from explorer.network.wording import quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.edges import EdgeList
from explorer.reading.formats.graphml_gexf import is_xml, read_xml
from explorer.reading.formats.matrix_market import read_matrix_market
from explorer.reading.formats.recognise import reader_for, refuse_unsupported
from explorer.reading.graph import MergedEdges, merge_edges
from explorer.reading.limits import LIMITS, within_limit
from explorer.reading.options import Options
from explorer.reading.source import File, decode, name_of, read_bytes
from explorer.reading.tables.describe import Description, describe
from explorer.reading.tables.header import split_header, without_titles
from explorer.reading.tables.sheets import frame_table, workbook_table
from explorer.reading.tables.table import Table
from explorer.reading.tables.text import text_table
from explorer.reading.weights import choose_weight, read_weights

_LAYOUT_OF_SUFFIX = {".adjlist": "adjacency", ".sif": "sif"}
_PREVIEWED = 3


class NetworkFile:
    """The bytes of a file, or a DataFrame, and the steps from there to a network."""

    def __init__(self, source: File | pd.DataFrame, name: str | None = None) -> None:
        self._data = source if isinstance(source, pd.DataFrame) else read_bytes(source)
        name = "" if isinstance(source, pd.DataFrame) else name_of(name or source)
        self._suffix = Path(re.sub(r"\.(gz|bz2|xz|zip)$", "", name)).suffix
        #: The encoding that the text was last read in, if it is not plain ASCII.
        self.encoding: str | None = None
        self._parsed: tuple[tuple, Table | EdgeList] | None = None

    def parse(self, options: Options) -> Table | EdgeList:
        """Return the cells of a table, or the edges of any other format."""
        key = options.encoding, options.separator, options.sheet, options.layout == "two-mode"
        if (parsed := self._parsed) is None or parsed[0] != key:
            parsed = self._parsed = key, self._parse(options)
        return parsed[1]

    def describe(self, options: Options) -> Description | None:
        """Return which cells are what, if the file is a table."""
        table = self.parse(options)
        if not isinstance(table, Table):
            return None
        # NetworkX heads an adjacency list with the time of writing.
        by_networkx = "\n# GMT " in table.comments
        layout = "adjacency" if by_networkx else _LAYOUT_OF_SUFFIX.get(self._suffix)
        return describe(table, replace(options, layout=options.layout or layout))

    def edges(self, options: Options) -> EdgeList:
        """Return the edges as the file lists them."""
        parsed = self.describe(options) or self.parse(options)
        assert not isinstance(parsed, Table)
        return parsed if isinstance(parsed, EdgeList) else parsed.edges(options)

    def read(self, options: Options) -> MergedEdges:
        """Return the network, or raise a question that shows what each answer would give."""
        try:
            return merge_edges(self.edges(options), options)
        except NeedsChoice as question:
            previews = {}
            for choice in question.choices:
                with suppress(ValueError):  # An answer that fails is not offered.
                    previews[choice] = self._first_edges(answer(options, question, choice))
            if previews:
                question.choices, question.previews = tuple(previews), tuple(previews.values())
            raise

    def _first_edges(self, options: Options) -> tuple[str, ...]:
        """Spell out a few edges, giving any further question its likeliest answer."""
        try:
            edges = self.edges(options)
            column = choose_weight(edges, options, [])
            edges = replace(edges, columns={n: c[:_PREVIEWED] for n, c in edges.columns.items()})
            weights = read_weights(edges, column, options) if column else ()
        except NeedsChoice as question:
            return self._first_edges(answer(options, question, question.choices[0]))
        directed = edges.directed if options.directed is None else options.directed
        arrow = "→" if np.any(directed) else "–"
        ends = (edges.sources[:_PREVIEWED], edges.targets[:_PREVIEWED])
        labels = [f" ({weight:g})" for weight in weights] or [""] * _PREVIEWED
        rows = zip(*ends[:: -1 if options.reverse else 1], labels, strict=False)
        return tuple(f"{str(a)[:40]} {arrow} {str(b)[:40]}{label}" for a, b, label in rows)

    def _parse(self, options: Options) -> Table | EdgeList:
        data = self._data
        if isinstance(data, pd.DataFrame):
            return frame_table(data)
        if data.startswith(b"PK\x03\x04"):
            return workbook_table(data, options.sheet)
        refuse_unsupported(data, self._suffix)
        if is_xml(data, self._suffix):
            return read_xml(data, options.encoding)
        text, encoding = decode(data, options.encoding)
        self.encoding = None if text.isascii() else encoding
        if not text or text.isspace():
            raise ValueError("the file is empty")
        parsed: Table | EdgeList
        if reader := reader_for(text, self._suffix):
            if reader is read_matrix_market:
                reader = partial(read_matrix_market, two_mode=options.layout == "two-mode")
            parsed = reader(text.replace("\r\n", "\n").replace("\r", "\n"))
        else:
            separator = options.separator
            if self._suffix == ".sif":
                separator = separator or ("\t" if "\t" in text else " ")
            _refuse_long_list(text, separator, options.header)
            parsed = text_table(text, separator)
        if options.encoding is None and self.encoding and not encoding.startswith("utf"):
            word = re.search(r"\w{0,20}[^\0-\x7f]\w*", text)
            shown = quoted(word and word[0])
            read_as = f"The text is not Unicode, and is read as {encoding}: {shown}."
            guess = Guess(read_as, "encoding", "cp1250" if encoding == "cp1252" else "cp1252")
            parsed = replace(parsed, guesses=(*parsed.guesses, guess))
        return parsed


def answer(options: Options, question: NeedsChoice, choice: Any) -> Options:
    """Return the options with a question answered, unless that answer has already failed."""
    answered = replace(options, **{question.option: choice})
    if answered == options:
        raise ValueError(question.problem)
    return answered


def _refuse_long_list(text: str, separator: str | None, header: bool | None) -> None:
    """Count the rows, which takes far less time and memory than splitting them into cells."""
    newline = "\n" if "\n" in text else "\r"
    if (breaks := text.count(newline)) < LIMITS["edges"]:
        return
    rows = breaks + 1 - len(re.findall(rf"{newline}(?=[\r\n#%]|\Z)", text))
    start = text[: 2**16].rpartition(newline)[0] + newline
    with suppress(ValueError):
        head = text_table(start, separator)
        rows -= len(head) - len(split_header(without_titles(head, header), header)[1]) - 1
    within_limit(rows - 1 - text.startswith(("#", "%", "\r", "\n")), "edges")
