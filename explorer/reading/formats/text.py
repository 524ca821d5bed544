"""Splitting delimited text into cells."""

import ast
import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from explorer.network.wording import quoted
from explorer.reading.formats.grid import HEAD, Grid
from explorer.reading.formats.header import is_header, named_ends
from explorer.reading.limits import LIMITS, within_limit
from explorer.reading.weights import is_number

# In order of preference. A space stands for any run of spaces and tabs.
_SEPARATORS = ("\t", ";", ",", " ", "|")
# "# note" and "%% note" are comments, but "#tag" may be a name.
_COMMENT = re.compile(r" *[#%]+( |[\r\n]|$|(a?sym|bip) |Nodes: )")
_SAMPLE = 200


def text_grid(text: str, separator: str | None) -> Grid:
    """Split text into cells, setting aside the comments at its top."""
    if separator is not None and (len(separator) != 1 or separator in '"\r\n'):
        raise ValueError(f"separator must be one character, such as ',', not {separator!r}")
    _refuse_early(text)
    file = io.StringIO(text, newline="")
    comments: list[str] = []
    while (line := file.readline()) and (line.isspace() or _COMMENT.match(line)):
        comments.append(line)
    start = file.tell() - len(line)
    file.seek(start)
    sample = list(islice((s for s in file if s.strip() and not _COMMENT.match(s)), _SAMPLE))
    file.seek(start)

    if sample and all(re.fullmatch(r"\S+\s+\S+\s+\{('.*)?\}\s*", line) for line in sample):
        grid = _dictionary_grid(enumerate(file, len(comments) + 1))
    else:
        separator = separator or max(_SEPARATORS, key=lambda mark: _fit(sample, mark))
        # "a, b" has a two-character separator if every row is written so.
        rest = [cell for _, row in _rows(sample, separator, strict=False) for cell in row[1:]]
        spaced = all(cell.startswith(" ") for cell in rest if cell)
        grid = Grid.from_rows(_rows(file, separator, len(comments), spaced))
        if last := "".join(comments).strip().splitlines()[-1:]:
            names = last[0].lstrip("#% ")
            grid.commented_header = next(_rows([names], separator, strict=False), (0, []))[1]
        if separator != " " and last and len(grid.commented_header) == grid.widths[0] > 1:
            _report_if_edge(grid, last[0])
        if "#" in text or "%" in text:
            grid = _without_comments(grid, separator)
    grid.comments, grid.separator = "".join(comments), separator
    return grid


def _refuse_early(text: str) -> None:
    """Count rows and cells, which takes far less time and memory than splitting them."""
    most = LIMITS["edges"] + HEAD
    if max(text.count("\n"), text.count("\r")) > most:
        rows = islice(re.finditer(r"[^\r\n]+", text), most + 1)
        within_limit(sum(1 for _ in rows) - HEAD, "edges")
    if len(text) > LIMITS["cells"]:
        within_limit(max(map(text.count, "\t;,")), "cells")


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
            f"line {number}: a quote is stray or never closed, so the file may be truncated "
            f'({error}). Write a name that begins with a quote as """a"" b"'
        ) from None


def _fit(sample: list[str], separator: str) -> tuple[bool, float]:
    """Score a separator: whether it reveals a header, then the share of rows of one width."""
    rows = [row for _, row in _rows(sample, separator, strict=False)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, 0
    width, count = widths.most_common(1)[0]
    share, rows = count / len(rows), [row for row in rows if len(row) == width or separator != " "]
    if separator == " ":
        rivals = [cell for row in rows for cell in row if "," in cell or ";" in cell or cell == "|"]
        tabs = any("\t" in line for line in sample)
        if all(is_number(cell) for row in rows for cell in row) and len(widths) == 1:
            share += 0.01  # Between numbers, spaces and tabs mix freely.
        elif rivals and width > 2 and not tabs and all(map(is_number, rivals)):
            share += 0.01  # The commas are decimal.
        elif tabs or len(rivals) > len(rows) / 2:
            return False, 0.55 * share  # The spaces are more likely to be inside names.
    return share >= 0.3 and any(map(is_header, rows[:HEAD])), share


def _report_if_edge(grid: Grid, comment: str) -> None:
    if not named_ends(grid.commented_header) and not named_ends(grid.cells[0]):
        grid.guesses.append(f"Skipped {quoted(comment)} as a comment.")


def _without_comments(grid: Grid, separator: str) -> Grid:
    """Leave out the rows that begin with # or % and cannot be edges."""
    marked = [row for row, cell in enumerate(grid.cells[:, 0]) if cell.startswith(("#", "%"))]
    plain = sorted(set(range(min(len(grid), len(marked) + _SAMPLE))).difference(marked))
    if not marked or not plain:
        return grid
    width = Counter(grid.widths[plain].tolist()).most_common(1)[0][0]
    # Where every other name is a number, "#nodes 34" is no edge.
    numbered = all(map(is_number, grid.cells[plain, :2].flat))
    numbered &= separator == " " or len(plain) >= 10

    def is_comment(row: int) -> bool:
        cells, size = grid.cells[row], grid.widths[row]
        if size == width:
            bare = separator == " " and not cells[0].strip("#%")
            return bare or (numbered and not named_ends(cells))
        # A row of several cells, or the last row, may be an edge with a fault, to be refused.
        suspect = row == len(grid) - 1 or (separator != " " and size > 1 and row > plain[0])
        return bool(_COMMENT.match(cells[0])) or not suspect

    return grid.without([row for row in marked if is_comment(row)], "a comment")


def _dictionary_grid(lines: Iterable[tuple[int, str]]) -> Grid:
    """Read NetworkX's own edge lists, whose rows are like "a b {'weight': 2}"."""
    edges = {}
    for number, line in lines:
        if line.strip():
            try:
                source, target, data = line.split(maxsplit=2)
                # NumPy 2 writes its numbers as "np.float64(0.5)".
                values = ast.literal_eval(re.sub(r"np\.\w+\(", "(", data))
                edges[number] = ([source, target], dict(values))
            except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                found = quoted(line.strip())
                raise ValueError(f"line {number}: expected 'a b {{…}}', found {found}") from None
    keys = list(dict.fromkeys(key for _, values in edges.values() for key in values))
    within_limit(len(keys) * len(edges), "cells")
    rows = [
        (n, ends + [str(data.get(key, "")) for key in keys]) for n, (ends, data) in edges.items()
    ]
    grid = Grid.from_rows([(0, ["source", "target", *map(str, keys)]), *rows])
    grid.header = True
    return grid
