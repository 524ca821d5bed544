"""Telling a table's titles and header from its data."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from explorer.network.headers import is_node_word, is_surely_weight, named_ends, weight_rank, words
from explorer.network.wording import quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.cells import is_blank, is_number, share_of_numbers
from explorer.reading.tables.table import HEAD, Table


def is_header(row: Sequence[Any]) -> bool:
    """Whether a row is a header by its words alone: it names the ends, or ends and a weight."""
    weighted = any(map(is_surely_weight, row[2:100]))
    return any(weighted or pair.sure for pair in named_ends(row))


def without_titles(table: Table, header: bool | None) -> Table:
    """Leave out the rows above the header or, if none is recognised, above the first data."""
    head = range(min(len(table), HEAD))
    top = next((row for row in head if header is not False and is_header(table.row(row))), None)
    if top is None:
        top = next((row for row in head if not _is_title(table, row)), 0)
    elif header is None and top and not any(_is_title(table, row) for row in range(top)):
        shapes = {tuple(map(is_number, table.filled(row))) for row in (0, len(table) - 1)}
        if len(shapes) == 1 and table.lines[top] - table.lines[0] == top:
            problem = f"{table.place(top)} looks like a header, but the rows above look like edges"
            raise NeedsChoice(problem, "header", (True, False))
    return table.without(range(top), "a title")


def _is_title(table: Table, row: int) -> bool:
    """Whether a row names no node, and is too unlike the rows below to be a faulty one."""
    cells, below = table.filled(row), table[row + 1 : row + 10 * HEAD]
    if len(below) == 0 or below.width < 2 or cells[0] in below.block(2):
        return False
    width = np.median(below.widths)
    if len(cells) == 1:
        return True
    if is_number(cells[0]) or len(cells) == len(below) == width - 1:  # R's labels above a matrix.
        return False
    apart = below.lines[0] - table.lines[row] > 1
    if table.widths[row] == width:  # Only prose, cut at a comma, stands out.
        return apart and cells[1].startswith(" ") and not below.column(1)[0].startswith(" ")
    return apart or share_of_numbers(below.column(0)[min(HEAD, len(below)) // 2 :]) == 1


def split_header(table: Table, header: bool | None) -> tuple[list[str], Table]:
    """Return the names that head the columns of an edge list, if any, and the rows of edges."""
    first, comment = table.row(0), list(table.last_comment)
    if header is None and has_commented_header(table) and not is_header(first):
        return [name.strip() for name in comment], table
    if header is None:
        header, guess = _has_header(table)
        if guess:
            role = "the header" if header else "an edge, not a header"
            text = f"Took {table.place(0)} ({quoted(' '.join(table.filled(0)))}) as {role}."
            table = replace(table, guesses=(*table.guesses, Guess(text, "header", not header)))
    if not header:
        return [], table
    if len(first) < 2:
        raise ValueError(f"{table.place(0)}: a header needs two columns, not {quoted(first)}")
    if len(table) == 1:
        raise ValueError(f"{table.place(0)}: there is a header, but no edge below it")
    body = table[1:]
    if table.header is None and is_header(first):
        again = [n for n in np.flatnonzero(body.column(0) == first[0]) if body.row(n) == first]
        body = body.without(again, "a repeat of the header")
    names = [str(cell).strip() for cell in first]
    names[0] = names[0].lstrip("#% ") or names[0]
    numbered = (cell == str(n) for n, cell in enumerate(body.column(0), 1))
    if len(body) > 2 and (body.widths == len(names) + 1).all() and all(numbered):
        names.insert(0, "")  # R gives no name to its column of row numbers.
    return names, body


def has_commented_header(table: Table) -> bool:
    """Whether the comment above the first row names the columns."""
    names = table.last_comment
    fits = len(names) == table.width and not any(map(is_number, names))
    return fits and bool(named_ends(names))


def _has_header(table: Table) -> tuple[bool, bool]:
    """Return whether the first row of an edge list is a header, and whether that is a guess."""
    first, below = table.row(0), table[1:]
    if is_header(first) or first[:3] == ["", "0", "1"]:  # pandas numbers unnamed columns.
        return True, False
    if len(below) >= 5 and first[0].isdecimal() and str(len(below)) in first[1:]:
        nodes = len(set(below.block(2).flat))
        if first[-1] == str(len(below)) and nodes <= float(first[0]) <= 2 * len(below):
            problem = f"{table.place(0)} may be an edge, or a header that counts nodes and edges"
            raise NeedsChoice(problem, "header", (True, False))
    if any(map(is_number, first)) and not is_blank(first[0]):
        return False, False
    if any(weight_rank(cell) is not None and len(cell) > 2 for cell in first[2:]):
        return True, False
    pairs = named_ends(first)
    ends = list(pairs[0][:2] if pairs else range(min(2, len(first))))
    names = np.column_stack([below.column(column) for column in ends])
    if any(first[column] and first[column] in names for column in ends):
        return False, False  # A header's words are not nodes.
    columns = zip(first, below[: 10 * HEAD].block(len(first)).T, strict=True)
    if any(name.strip() and share_of_numbers(cells) > 0.9 for name, cells in columns):
        return True, False
    # "node1, node2" is an edge if the next is "node3, node4".
    series = any(words(name).split()[:1] == words(first[0]).split()[:1] for name in names[:1, 0])
    if (pairs or all(is_node_word(first[column]) for column in ends)) and not series:
        return True, not pairs
    if len(below) >= 20 and not series and len(set(names.flat)) <= len(below):
        problem = f"{table.place(0)} has names that no other row has, so it may be a header"
        raise NeedsChoice(problem, "header", (True, False))
    return False, True
