"""Splitting delimited text into cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from explorer.network.headers import named_ends
from explorer.network.wording import quoted
from explorer.reading.account import Guess
from explorer.reading.cells import is_number
from explorer.reading.limits import within_limit
from explorer.reading.tables.header import is_header
from explorer.reading.tables.table import HEAD, Row, Table

# In order of preference. A space stands for any run of spaces and tabs.
_SEPARATORS = ("\t", ";", ",", " ", "|")
# "# note" and "%% note" are comments, but "#tag" may be a name.
_COMMENT = r" *[#%]+(?:[ \t]|(?=[\r\n])|$|(?:a?sym|bip) |Nodes: |.*[\r\n]+# GMT )"
# The comments and blank lines above the first row.
_TOP = re.compile(rf"((?:[ \t]*[\r\n]|(?={_COMMENT})[^\r\n]*)*+)")
_SAMPLE = 200


def text_table(text: str, separator: str | None) -> Table:
    """Split text into cells, setting aside its comments."""
    _, comments, body = _TOP.split(text, maxsplit=1)
    lines = (line[0] for line in re.finditer(r"[^\r\n]+", body))
    sample = list(islice((s for s in lines if s.strip() and not re.match(_COMMENT, s)), _SAMPLE))
    separator = separator or max(_SEPARATORS, key=lambda mark: _fit(sample, mark))
    rows = (row for _, row in _rows(sample, separator, strict=False))
    # "a, b" has a separator of two characters if every row is written so.
    spaced = all(cell.startswith(" ") for row in rows for cell in row[1:] if cell)
    skipped = len(re.findall(r"\r\n?|\n", comments))

    if separator != " ":
        within_limit(body.count(separator), "cells")
    table = None
    if '"' in body or not separator.isascii():
        rows_by_line = _rows(io.StringIO(body, newline=""), separator, skipped, spaced)
        try:
            table = Table.from_rows(rows_by_line)
        except ValueError:
            if separator != "\t":  # Databases write tabs with no quoting: a stray quote is text.
                raise
    table = table or _split_unquoted(body, separator, skipped, spaced)
    last = comments.strip().splitlines()[-1] if comments.strip() else ""
    names = tuple(next(_rows([last.lstrip("#% \t")], separator, strict=False))[1])
    table = replace(table, separator=separator, comments=comments, last_comment=names)
    if separator != " " and len(names) == table.widths[0] > 1 and not named_ends(names):
        table = replace(table, guesses=(Guess(f"Skipped {quoted(last)} as a comment."),))
    table = replace(table, ends_abruptly=not text.endswith(("\n", "\r")))
    return _without_comments(table) if "#" in body or "%" in body else table


def _rows(
    lines: Iterable[str],
    separator: str,
    skipped: int = 0,
    spaced: bool = False,
    strict: bool = True,
) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the cells of each row."""
    if separator == " ":
        lines, spaced = (line.replace("\t", " ").strip(" \r\n") for line in lines), True
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=spaced, strict=strict)
    number = skipped + 1
    try:
        for row in reader:
            yield number, row
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {number}: a quote is stray or never closed ({error}). "
            'Write a name that begins with a quote as """a"" b"'
        ) from None


def _split_unquoted(body: str, separator: str, skipped: int, spaced: bool) -> Table:
    """Split all rows at once, which is several times faster than `_rows`."""
    body = body.replace("\r\n", "\n").replace("\r", "\n") + "\n"
    if separator == " ":
        body = re.sub("  +", " ", body.replace("\t", " ")).lstrip(" ")
        body = body.replace(" \n", "\n").replace("\n ", "\n")
    elif spaced and " " in body:
        body = re.sub(rf"(?<![^\n{re.escape(separator)}]) +", "", body)
    data = np.frombuffer(body.encode(errors="surrogatepass"), np.uint8)
    marks = data[(data == ord(separator)) | (data == ord("\n"))]
    stops = np.flatnonzero(marks == ord("\n")) + 1
    widths = np.diff(stops, prepend=0)
    within_limit(len(marks) - len(stops), "cells")
    line_starts = np.append(0, np.flatnonzero(data == ord("\n"))[:-1] + 1)
    filled = np.logical_or.reduceat((data > ord(" ")) & (data != ord(separator)), line_starts)
    if not filled.any():
        raise ValueError("the file is empty: it has no rows")
    cells = np.array(body.replace("\n", separator).split(separator), object)
    return Table(cells, stops - widths, widths, np.arange(len(widths)) + skipped + 1)[filled]


def _fit(sample: list[str], separator: str) -> tuple[bool, float]:
    """Score a separator: whether it reveals a header, then how evenly it splits the rows."""
    rows = [row for _, row in _rows(sample, separator, strict=False)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, 0
    width, count = widths.most_common(1)[0]
    share = (count + widths.total()) / len(rows) / 2
    if separator == " ":
        rows = [row for row in rows if len(row) == width]
        rivals = [cell for row in rows for cell in row if "," in cell or ";" in cell or cell == "|"]
        tabs = any("\t" in line for line in sample)
        if all(is_number(cell) for row in rows for cell in row) and len(widths) == 1:
            share += 0.01  # Between numbers, spaces and tabs mix freely.
        elif rivals and width > 2 and not tabs and all(map(is_number, rivals)):
            share += 0.01  # The commas are decimal.
        elif tabs or len(rivals) > len(rows) / 2:
            return False, 0.5 * share  # The spaces are more likely to be inside names.
    return share >= 0.3 and any(map(is_header, rows[:HEAD])), share


def _without_comments(table: Table) -> Table:
    """Leave out the rows that begin with # or % and cannot be edges."""
    marked = np.array([cell.startswith(("#", "%")) for cell in table.column(0)])
    plain = table[~marked][:_SAMPLE]
    if len(plain) == 0:
        return table
    width, spaces = np.bincount(plain.widths).argmax(), table.separator == " "
    # Where every other name is a number, "#nodes 34" is no edge.
    numbered = all(map(is_number, plain.block(2).flat)) and (spaces or len(plain) >= 10)

    def is_comment(row: Row) -> bool:
        cells = table.row(row)
        if len(cells) == width:
            return (spaces and not cells[0].strip("#%")) or (numbered and not named_ends(cells))
        # A short last row, or a later row of several cells, may be a faulty edge.
        later = not spaces and len(cells) > 1 and table.lines[row] > plain.lines[0]
        return bool(re.match(_COMMENT, cells[0])) or not (later or row == len(table) - 1)

    return table.without([row for row in np.flatnonzero(marked) if is_comment(row)], "a comment")
