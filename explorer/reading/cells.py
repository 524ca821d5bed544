"""What a cell holds: nothing, a name or a number, with either decimal mark."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

import numpy as np

from explorer.network.edge_list import are_times
from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice

_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(\d+|[1-9]\d{{0,2}}([{group} '’\xa0\u202f]\d{{3}})+|(?=[{decimal}]\d))"
        rf"([{decimal}]\d+|\.)?([eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}
_THOUSANDS = re.compile(r"\d+|[1-9]\d{0,2}\.\d{3}")
_NOT_FLOATS = TypeError, ValueError, OverflowError
_PLACEHOLDERS = {"", "na", "n/a", "nan", "null", "\\n", "-", "–", "—", "."}


def objects(values: Iterable[Any]) -> np.ndarray:
    """Return a flat array of the values themselves, even if they are tuples."""
    return np.fromiter(values, object)


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing."""
    return cell is None or not str(cell).strip()


def is_placeholder(cell: Any) -> bool:
    """Whether a cell is blank, or holds a mark for a missing value, such as NA."""
    return cell is None or str(cell).strip().lower() in _PLACEHOLDERS


def is_number(cell: Any) -> bool:
    """Whether a cell holds a number, written with either decimal mark."""
    text = str(cell).strip().replace("−", "-")
    return any(number.fullmatch(text) for number in _NUMBER.values())


def share_of_numbers(cells: Iterable[Any]) -> float:
    """Return the share of numbers among the cells that are not blank, from up to 200 of them."""
    filled = [cell for cell in cells if not is_blank(cell)]
    sample = filled[:: len(filled) // 200 + 1]
    return sum(map(is_number, sample)) / max(len(sample), 1)


def kind_of(cells: np.ndarray) -> str:
    """Name what a column holds: text, times, fractions, row numbers, rising or other integers."""
    if all(re.match(r"\d{4}-\d\d-\d\d|\d\d?[/.]\d\d?[/.]\d\d|\d\d?:\d\d", str(c)) for c in cells):
        return "times"
    values = np.array([np.nan])
    with suppress(*_NOT_FLOATS):
        values = cells.astype(np.float64)
    if not np.isfinite(values).all():
        return "integers" if share_of_numbers(cells) >= 0.5 else "text"
    if are_times(values):
        return "times"
    if (values % 1).any():
        return "fractions"
    steps = np.diff(values)
    if len(values) >= 10 and (steps == 1).all():
        return "row numbers"
    rising = (steps >= 0).all() and 2 * (steps > 0).sum() > min(len(steps), 100)
    return "rising" if rising else "integers"


def read_numbers(
    cells: np.ndarray, decimal: str | None, place: Callable[[int], str], semicolons: bool = False
) -> np.ndarray:
    """Return cells as floats, with NaN for what is no number.

    Without `decimal`, the mark is the one that reads the most cells. A point that reads them all is
    taken at once, unless it may mark thousands in a file separated by `semicolons`.
    """
    doubtful = semicolons and all(_THOUSANDS.fullmatch(str(cell)) for cell in cells)
    if decimal != "," and not doubtful:
        with suppress(*_NOT_FLOATS):
            return cells.astype(np.float64)
    if decimal:
        return _numbers_with(cells, decimal)
    point, comma = _numbers_with(cells, "."), _numbers_with(cells, ",")
    if (lead := int(np.isnan(point).sum() - np.isnan(comma).sum())) != 0:
        return comma if lead > 0 else point
    for index in np.flatnonzero(abs(point - comma) > 0)[:1]:
        readings = f"{point[index]:g} or {comma[index]:g}"
        problem = f"{place(index)}: {quoted(cells[index])} may mean {readings}"
        raise NeedsChoice(problem, "decimal", ",." if semicolons else ".,")
    return point


def _numbers_with(cells: np.ndarray, decimal: str) -> np.ndarray:
    def number(cell: str) -> float:
        text = cell.strip().replace("−", "-")
        if not _NUMBER[decimal].fullmatch(text):
            return np.nan
        return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))

    # A cell that is already a number is spelled with the mark being tried.
    texts = [cell if isinstance(cell, str) else str(cell).replace(".", decimal) for cell in cells]
    known = {text: number(text) for text in set(texts)}
    return np.array([known[text] for text in texts])
