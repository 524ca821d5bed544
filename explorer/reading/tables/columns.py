"""A table with a row for each edge: which columns are its ends, weight and direction."""

import re
from dataclasses import dataclass
from itertools import combinations, filterfalse

import numpy as np

from explorer.network import headers
from explorer.network.edge_list import first_two_pair_best
from explorer.network.wording import counted, quoted
from explorer.reading.account import Guess, NeedsChoice
from explorer.reading.cells import is_blank, is_placeholder, kind_of, objects, share_of_numbers
from explorer.reading.edges import EdgeList
from explorer.reading.limits import within_limit
from explorer.reading.options import Options
from explorer.reading.tables.comments import KONECT, as_declared
from explorer.reading.tables.table import Table
from explorer.reading.weights import named_weight

# Gephi translates its Type column. This only orders the answers to the question.
_DIRECTED = re.compile("(?!no|nã|un|nie|не|[无無]).*(dire|dirig|orient|richt|skier|ориент|向)")
Sample = dict[str, np.ndarray]


@dataclass(frozen=True, eq=False)
class Columns:
    """The rows of an edge list, and the part that each column plays."""

    body: Table
    names: tuple[str, ...]
    has_header: bool
    ends: tuple[str, str]
    weight: str | None
    #: As in `EdgeList`.
    directed: bool | np.ndarray | None
    unknown_direction: str
    guesses: tuple[Guess, ...]
    layout = "edges"

    def edges(self, options: Options) -> EdgeList:
        """List the edges."""
        body = self.body
        columns = {name: body.column(column) for column, name in enumerate(self.names)}
        sources, targets = (columns.pop(end) for end in self.ends)
        if body.header is None:  # A DataFrame's values are kept as they are.
            sources, targets = _unpadded(sources), _unpadded(targets)
        edges = EdgeList(
            *(sources, targets, body.place, columns, {}, self.directed, self.weight),
            unknown_direction=self.unknown_direction,
            semicolons=body.separator == ";",
            guesses=(*body.guesses, *self.guesses),
        )
        return as_declared(edges, body.comments)


def _unpadded(cells: np.ndarray) -> np.ndarray:
    """Drop the spaces around names if every one has some, since they are then only layout."""
    padded = all(cell != cell.strip(" ") for cell in cells) and len(set(cells)) > 1
    return objects(cell.strip(" ") for cell in cells) if padded else cells


def describe_columns(header: list[str], body: Table, options: Options) -> Columns:
    """Say what each column of an edge list is, or ask."""
    within_limit(len(body), "edges")
    names = [
        name if name and name not in header[:column] else f"column {column + 1}"
        for column, name in enumerate(header or [""] * _width(body))
    ]
    _check_rows(body, len(names))
    # An unnamed column beside named ones holds row numbers.
    columns = zip(names, header or names, body.sample().block(len(names)).T, strict=True)
    sample = {name: cells for name, written, cells in columns if written or len(names) == 2}
    konect = KONECT.search(body.comments)
    pairs = {(names[pair.source], names[pair.target]): pair for pair in headers.named_ends(header)}
    guesses: list[Guess] = []
    if options.ends is not None:
        if len(options.ends) != 2 or len(set(options.ends) & set(names)) != 2:
            raise ValueError(f"ends must be two of {quoted(names)}, not {options.ends!r}")
        ends = options.ends[0], options.ends[1]
    elif named := headers.clear_ends(list(pairs.values())):
        ends = names[named.source], names[named.target]
    elif pairs:
        raise NeedsChoice("the header names several pairs of ends", "ends", pairs)
    elif konect:
        ends = names[0], names[1]
    else:
        ends = _unnamed_ends({n: cells for n, cells in sample.items() if n != options.weight})
        if len(names) > 2 and ends != ("column 1", "column 2"):
            guesses.append(Guess(f"Edges run from {quoted(ends[0])} to {quoted(ends[1])}."))

    others = {n: cells for n, cells in sample.items() if n not in set(ends).union(*pairs)}
    weight = None
    if options.weight is ... and not konect:
        weight = named_weight(others, guesses) or _only_numbers(others, names, ends, guesses)
    implied = any(pair.directed and set(ends) == set(each) for each, pair in pairs.items())
    directed: bool | np.ndarray | None = None
    unknown = ""
    for name in filter(headers.direction_words, others):
        if directed is None and not unknown:
            directed, unknown = _stated_directions(body, names.index(name), name, implied, options)
    if directed is None and not unknown and implied and options.directed is None:
        text = f"{quoted(ends[0])} and {quoted(ends[1])} imply that edges are directed."
        directed, guesses = True, [*guesses, Guess(text, "directed", False)]
    return Columns(
        body, tuple(names), bool(header), ends, weight, directed, unknown, tuple(guesses)
    )


def _width(body: Table) -> int:
    """Return the number of columns of a list with no header. A row may omit its weight."""
    if body.width == 3 and share_of_numbers(body[body.widths == 3].sample().column(2)) == 1:
        return 3
    return max(int(np.bincount(body.widths).argmax()), 2)


def _check_rows(body: Table, width: int) -> None:
    """Refuse a row that has too many cells, lacks an end, or was cut off."""
    short = np.flatnonzero(body.widths < 2)
    long = (n for n in np.flatnonzero(body.widths > width) if any(body.row(n)[width:]))
    if body.ends_abruptly and body.widths[-1] < width <= body.widths[:-1].min(initial=width):
        row, cause = -1, "the file may be truncated"
    elif len(short):
        row, cause = short[0], "an edge needs two ends"
    elif (row := int(next(long, -1))) >= 0:
        cause = "quote any name that holds the separator"
    else:
        return
    found = f"{counted(int(body.widths[row]), 'field')} ({quoted(body.filled(row))})"
    raise ValueError(f"{body.place(row)}: expected {width} fields, found {found}: {cause}")


def _unnamed_ends(sample: Sample) -> tuple[str, str]:
    """Return the ends of two or three columns that look like edges. Otherwise ask."""
    names, words = list(sample)[:40], [headers.words(name) for name in sample]
    if words[:2] == ["id", "label"]:
        raise ValueError("this is a table of nodes: read the table of edges, with this as nodes=")
    details = [name for name in names if len(name) > 1 and headers.weight_rank(name) is not None]
    details += filter(headers.direction_words, names)
    free = [name for name in names if name not in details or len(names) == 2]
    if len(free) < 2:
        raise ValueError(f"the header {quoted(names)} lacks an end: name both with ends=(…, …)")
    if len(free) > 2 and words[0] in ("id", "index", "edge", "edge id", "unnamed 0"):
        names, free = names[1:], free[1:]
    values = {name: set(filterfalse(is_placeholder, set(sample[name]))) for name in free}
    kinds = {name: kind_of(sample[name]) for name in free}
    pairs = list(combinations(free, 2))
    shared = {(a, b): len(values[a] & values[b]) for a, b in pairs}
    overlap = list(shared.values())

    first, second, *third = kinds.values()
    if len(names) == 3 and [first, second, *third] == 3 * ["text"]:
        if overlap[1] and not overlap[0] and not overlap[2]:
            return pairs[1]  # "Ann likes Bob"
    elif len(names) <= 3 and first_two_pair_best(values.values()):
        unlike = "fractions" in (first, second) or (first == "text") != (second == "text")
        unlike = unlike or "text" in third or (bool(third) and first == "times")
        if overlap[0] or not unlike:
            return pairs[0]
    text = {name: kind == "text" for name, kind in kinds.items() if kind != "fractions"}
    alike = [
        (a, b) for a, b in pairs if shared[a, b] or ({a, b} <= text.keys() and text[a] == text[b])
    ]
    alike.sort(key=lambda pair: (-shared[pair], -min(len(values[name]) for name in pair)))
    problem = "no header names the ends of the edges, and the columns do not make them clear"
    raise NeedsChoice(problem, "ends", (alike or pairs)[:4])


def _only_numbers(
    others: Sample, names: list[str], ends: tuple[str, str], guesses: list[Guess]
) -> str | None:
    """Return the only column of numbers that holds neither ids nor times. Ask among several."""
    kinds = {
        name: kind_of(cells)
        for name, cells in others.items()
        if not headers.is_id_or_time(name) and not headers.direction_words(name)
    }
    for name, kind in kinds.items():
        if kind in ("times", "row numbers") and share_of_numbers(others[name]):
            text = f"{quoted(name)} looks like {kind}, and is not the weight."
            guesses.append(Guess(text, "weight", name))
    found = [name for name in kinds if kinds[name] in ("integers", "fractions", "rising")]
    if not found:
        return None
    name, cells = found[0], others[found[0]]
    follows = names.index(name) - max(map(names.index, ends))
    if len(found) > 1:
        problem = "several columns hold numbers, and none is named like a weight"
        raise NeedsChoice(problem, "weight", (*found, None) if follows == 1 else (None, *found))
    if kinds[name] == "rising" and (follows < 0 or len(cells) >= 100):
        raise NeedsChoice(f"{quoted(name)} only rises, as times or ids do", "weight", (None, name))
    if len(names) > 3 and np.mean([str(cell) == "0" for cell in cells]) > 0.5:
        raise NeedsChoice(f"{quoted(name)} is mostly 0, unlike a weight", "weight", (None, name))
    shown = name if re.fullmatch(r"column \d+", name) else quoted(name)
    text = f"As the only column of numbers, {shown} is taken as the weight."
    guesses.append(Guess(text, "weight", None))
    return name


def _stated_directions(
    body: Table, column: int, name: str, implied: bool, options: Options
) -> tuple[np.ndarray | None, str]:
    """Return each edge's direction from a column such as Gephi's Type, or why that is unknown."""
    meanings, cells = headers.direction_words(name), body.column(column)
    texts = {cell: str(cell).strip().lower() for cell in dict.fromkeys(cells)}
    unknown = [cell for cell, text in texts.items() if text not in meanings]
    if not unknown:
        return np.array([meanings[texts[cell]] for cell in cells]), ""
    likely = any(meanings.get(text, _DIRECTED.match(text)) for text in texts.values())
    # In lower case, and with no word of direction, "type" is a kind of relation.
    relation = len(unknown) == len(texts) and not likely and (implied or name == "type")
    if options.directed is not None or relation or all(map(is_blank, texts)):
        return None, ""
    place = body.place(cells.tolist().index(unknown[0]))
    problem = f"{place}: {name} is {quoted(unknown[0])}, which is not a known direction"
    if likely:
        raise NeedsChoice(problem, "directed", (True, False))
    return None, problem  # The reciprocal pairs will say which answer is likelier.
