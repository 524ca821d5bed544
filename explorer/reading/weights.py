"""Finding the column that holds the weights, and reading its numbers."""

import re
from collections.abc import Callable
from types import EllipsisType
from typing import Any

import numpy as np

from explorer.network.wording import quoted
from explorer.reading.account import NeedsChoice
from explorer.reading.listing import Listing

# Names of weights, surest first. Each is matched against a column's words, joined by spaces.
_WEIGHT_NAMES = (
    "(edge |link )?weights?",
    "combined score",
    "values?",
    r".*\bweights?\b.*|w|wt|gewicht|poids|peso",
    "scores?|strength|counts?|freq|frequency",
    "amount|capacity|confidence|flow|intensity|volume|(?!p |q |e ).* (value|score|strength|count)",
)
_NOT_WEIGHT = re.compile(r".*\b(ids?|key|index|time|timestamp|date|year)\b.*")
_THOUSANDS = re.compile(r"\d+|[1-9]\d{0,2}\.\d{3}")
_NUMBER = {
    decimal: re.compile(
        rf"[+-]?(\d+|[1-9]\d{{0,2}}([{group} '’\xa0\u202f]\d{{3}})+|(?=[{decimal}]\d))"
        rf"([{decimal}]\d+|\.)?([eE][+-]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}


def words(name: object) -> str:
    """Return the words of a column's name: "FromNodeId" gives "from node id"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z])(?=\d)", " ", str(name))
    return " ".join(re.findall(r"[^\W_]+", spaced)).lower()


def weight_rank(name: object) -> int | None:
    """Return how surely a name is that of a weight (0 is surest), or None if it is not."""
    text = words(name)
    ranks = (rank for rank, names in enumerate(_WEIGHT_NAMES) if re.fullmatch(names, text))
    return None if _NOT_WEIGHT.fullmatch(text) else next(ranks, None)


def is_number(cell: Any) -> bool:
    """Whether a cell holds a number, written in either convention."""
    text = str(cell).strip().replace("−", "-")
    return any(number.fullmatch(text) for number in _NUMBER.values())


def is_blank(cell: Any) -> bool:
    """Whether a cell holds nothing."""
    return cell is None or not str(cell).strip()


def weight_choices(listing: Listing) -> tuple[str, ...]:
    """Return the columns that a user might want as weights: those with numbers in them."""
    return tuple(
        name
        for name, cells in listing.columns.items()
        if name == listing.weight or any(map(is_number, cells[:: len(cells) // 100 + 1]))
    )


def choose_weight(listing: Listing, wanted: str | EllipsisType | None) -> str | None:
    """Return the column of weights: the one `wanted`, or for ``...`` the one the file means."""
    choices = (*weight_choices(listing), None)
    if wanted is None or wanted in listing.columns:
        return wanted
    if wanted is not ...:
        for name in listing.columns:
            if name.lower() == str(wanted).lower():
                return name
        raise NeedsChoice(f"the edges have no column {wanted!r}", "weight", choices)
    if listing.weight is not None:
        return listing.weight
    if not listing.has_header:
        return _third_column(listing, choices)
    ranks = {name: rank for name in listing.columns if (rank := weight_rank(name)) is not None}
    best = [name for name, rank in ranks.items() if rank == min(ranks.values())]
    if len(best) > 1:
        raise NeedsChoice("several columns are named like a weight", "weight", (*best, None))
    if best and ranks[best[0]] > 2:
        listing.guesses.append(f"The weights are taken from {quoted(best[0])}, by its name.")
    if not best and (unused := [n for n in choices[:-1] if not _NOT_WEIGHT.fullmatch(words(n))]):
        listing.guesses.append(f"{quoted(unused[0])} is not named like a weight, and is not used.")
    return best[0] if best else None


def _third_column(listing: Listing, choices: tuple[str | None, ...]) -> str | None:
    """Return the first unnamed column after the ends, unless it holds text, times or ids."""
    if not listing.columns:
        return None
    name, cells = next(iter(listing.columns.items()))
    kind = None if name in choices else "text"
    values = _plain_numbers(cells)
    if values is not None and np.isfinite(values).all():
        least, most, steps = values.min(), values.max(), np.diff(values)
        whole = (values % 1 == 0).all()
        years, dates = (1900 <= least <= most <= 2100), (19000101 <= least <= most <= 21001231)
        if least >= 3e8 or (whole and (years or dates)):  # 3e8 seconds reach 1979
            kind = "times"
        elif len(values) >= 10 and whole and (steps == 1).all():
            kind = "row numbers"
        elif len(values) >= 100 and whole and (steps >= 0).all() and (steps > 0).mean() > 0.5:
            raise NeedsChoice(f"{name} only rises, as times or ids do", "weight", choices)
    if kind:
        listing.guesses.append(f"The edges are unweighted, as {name} looks like {kind}.")
        return None
    rest = ", and later columns are not used" if len(listing.columns) > 1 else ""
    listing.guesses.append(f"With no header to say, {name} is taken as the weight{rest}.")
    return name


def read_weights(listing: Listing, name: str, decimal: str | None) -> np.ndarray:
    """Return a column as weights, or name the first edge that has none."""
    cells = listing.columns[name]
    # Where semicolons separate, a point often marks thousands.
    doubtful = listing.separator == ";" and all(_THOUSANDS.fullmatch(cell) for cell in cells)
    values = read_numbers(cells, decimal, listing.place, doubtful)
    for index in np.flatnonzero(~(np.isfinite(values) & (values >= 0)))[:1]:
        if is_blank(cells[index]):
            fault = "is missing"
        else:
            cause = "negative" if values[index] < 0 else "not a finite number"
            fault = f"is {quoted(str(cells[index]))}, which is {cause}"
        edge = f"{quoted(listing.sources[index])} to {quoted(listing.targets[index])}"
        others = [other for other in weight_choices(listing) if other != name]
        problem = f"{listing.place(index)}: the weight from {edge} {fault}"
        raise NeedsChoice(problem, "weight", (*others, None))
    return values


def read_numbers(
    cells: np.ndarray, decimal: str | None, place: Callable[[int], str], doubtful: bool = False
) -> np.ndarray:
    """Return cells as floats, with NaN for what is no number.

    Without `decimal`, the mark is a point if that reads every cell as it stands, unless that is
    `doubtful`. Otherwise it is the mark that reads the most.
    """
    if decimal != "," and not doubtful and (values := _plain_numbers(cells)) is not None:
        return values
    if decimal:
        return _numbers_with(cells, decimal)
    point, comma = _numbers_with(cells, "."), _numbers_with(cells, ",")
    if (lead := int(np.isnan(point).sum() - np.isnan(comma).sum())) != 0:
        return comma if lead > 0 else point
    for index in np.flatnonzero(abs(point - comma) > 0)[:1]:
        readings = f"{point[index]:g} or {comma[index]:g}"
        problem = f"{place(index)}: {quoted(cells[index])} may mean {readings}"
        raise NeedsChoice(problem, "decimal", (".", ","))
    return point


def _plain_numbers(cells: np.ndarray) -> np.ndarray | None:
    try:
        return cells.astype(np.float64)
    except (TypeError, ValueError, OverflowError):
        return None


def _numbers_with(cells: np.ndarray, decimal: str) -> np.ndarray:
    def number(cell: str) -> float:
        text = cell.strip().replace("−", "-")
        if not _NUMBER[decimal].fullmatch(text):
            return np.nan
        return float(re.sub(rf"[^\deE+\-{decimal}]", "", text).replace(",", "."))

    # A cell that is already a number is spelled in the convention being tried.
    texts = [cell if isinstance(cell, str) else str(cell).replace(".", decimal) for cell in cells]
    known = {text: number(text) for text in set(texts)}
    return np.array([known[text] for text in texts])
