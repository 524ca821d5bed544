"""Reading a table as a list of edges, with the conventions of KONECT, SNAP and Gephi."""

import re
from collections import Counter
from typing import Any

import numpy as np

from explorer.network.wording import counted, quoted
from explorer.reading.formats.grid import HEAD, Grid
from explorer.reading.formats.header import has_header, is_header, named_ends, without_titles
from explorer.reading.formats.matrix import read_matrix
from explorer.reading.limits import within_limit
from explorer.reading.listing import Listing, require_all
from explorer.reading.weights import is_blank, is_number, weight_rank, words

_KONECT = re.compile(r"^%\s*(sym|asym|bip)\s+(\w+)\s*(?:^% *(\d+) +(\d+) +(\d+)\s*$)?", re.M | re.I)
_SNAP_SIZE = re.compile(r"^#\s*Nodes:\s*(\d+),?\s+Edges:\s*(\d+)", re.M | re.I)
_SNAP_DIRECTION = re.compile(r"^[#%]\s*(un)?directed\b", re.M | re.I)
_DIRECTIONS = {
    "type": {"directed": True, "undirected": False, "mutual": False},
    "directed": {"true": True, "false": False, "1": True, "0": False},
}


def read_table(
    grid: Grid,
    layout: str | None,
    header: bool | None,
    ends: tuple[str, str] | None,
    decimal: str | None,
) -> Listing:
    """Read a grid as an adjacency matrix or as a list of edges."""
    if grid.header is None:
        grid = without_titles(grid, header).without_margins()
    konect = _KONECT.search(grid.comments)
    names: Any = grid.commented_header
    fits = len(names) == grid.widths[0] and not any(map(is_number, names))
    if header is False or not (fits and named_ends(names)):
        names = None
    elif named_ends(names) != (0, 1):
        grid.guesses.append(f"Took the comment {quoted(' '.join(names))} as the header.")
    is_list = konect or names or ends or header is not None or _SNAP_SIZE.search(grid.comments)
    layout = layout or ("edges" if is_list or is_header(grid.cells[0]) else None)
    if layout != "edges" and (matrix := read_matrix(grid, layout, decimal)):
        return matrix

    if header is None:
        header = True if ends and set(ends) <= set(grid.cells[0]) else grid.header
    if header is None:
        header = is_header(grid.cells[0]) if names else has_header(grid)
    if header:
        names, grid = _split_header(grid)
    listing = _edges(grid, names, ends)
    _apply_comments(listing, grid)
    return listing


def _split_header(grid: Grid) -> tuple[list[str], Grid]:
    row = grid.cells[0, : grid.widths[0]]
    if len(row) < 2:
        raise ValueError(f"{grid.place(0)}: a header needs two columns, not {quoted(list(row))}")
    if len(grid) == 1:
        raise ValueError(f"{grid.place(0)}: there is a header, but no edge below it")
    grid = grid[1:]
    if grid.header is None and is_header(row):
        again = np.flatnonzero(grid.cells[:, 0] == row[0])
        again = again[(grid.cells[again, : len(row)] == row).all(1)]
        grid = grid.without(again, "a repeat of the header")
    names = [str(cell).strip() for cell in row]
    names[0] = names[0].lstrip("#% ") or names[0]
    numbered = all(cell == str(n) for n, cell in enumerate(grid.cells[:, 0], 1))
    if len(grid) > 2 and numbered and (grid.widths == len(names) + 1).all():
        grid.guesses.append("The first column has no name, and is taken as R's row numbers.")
        names.insert(0, "")
    return names, grid


def _edges(grid: Grid, header: list[str] | None, ends: tuple[str, str] | None) -> Listing:
    within_limit(len(grid), "edges")
    width = (
        len(header) if header else Counter(grid.widths[: 10 * HEAD].tolist()).most_common()[0][0]
    )
    _check_widths(grid, max(width, 2), header is not None)
    written = [name.strip() for name in header] if header else [""] * width
    names = [
        name if name and name not in written[:column] else f"column {column + 1}"
        for column, name in enumerate(written)
    ]
    source, target = _end_columns(grid, written, names, ends)
    columns = {
        name: grid.cells[:, column]
        for column, name in enumerate(names)
        if column not in (source, target) and (written[column] or not header)
    }
    if twice := [n for n in columns if written.count(n) > 1 and weight_rank(n) is not None]:
        grid.guesses.append(f"Two columns are named {quoted(twice[0])}: the first has that name.")
    sources, targets = (_names(grid, column, grid.header is None) for column in (source, target))
    listing = Listing(sources, targets, grid.place, columns, guesses=grid.guesses)
    listing.has_header, listing.separator = header is not None, grid.separator
    listing.directed = _stated_directions(listing)
    return listing


def _check_widths(grid: Grid, width: int, has_header: bool) -> None:
    """Refuse a row with cells that belong to no column, or that may have been cut off."""
    short = grid.widths < width
    if has_header and short.sum() > 1:
        short = grid.widths < 2  # Some writers leave out the empty cells that end a row.
    long = (grid.cells[:, width:] != "").any(1)
    for row in np.flatnonzero(short | long)[:1]:
        found = f"{counted(int(grid.widths[row]), 'field')} ({quoted(grid.filled(row))})"
        cause = "the row is truncated" if short[row] else "quote any name that holds the separator"
        raise ValueError(f"{grid.place(row)}: expected {width} fields, found {found}: {cause}")
    if grid.cells.shape[1] < width:
        grid.cells = np.pad(
            grid.cells, [(0, 0), (0, width - grid.cells.shape[1])], constant_values=""
        )


def _end_columns(
    grid: Grid, written: list[str], names: list[str], ends: tuple[str, str] | None
) -> tuple[int, int]:
    if ends is not None:
        if len(set(ends)) != 2 or len(ends) != 2 or not set(ends) <= set(names):
            raise ValueError(f"ends must be two of the columns {quoted(names)}, not {ends!r}")
        return names.index(ends[0]), names.index(ends[1])
    if found := named_ends(written):
        return found
    if [words(name) for name in written[:2]] == ["id", "label"]:
        raise ValueError("this is Gephi's table of nodes: export its table of edges")
    if not any(written) and _are_triples(grid.cells[: 10 * HEAD]):
        grid.guesses.append("Edges run from column 1 to column 3, as column 2 holds relations.")
        return 0, 2
    if not any(written) or len(names) == 2:
        return 0, 1
    index = re.compile(r"|id|index|edge|edge id|unnamed 0")
    free = [
        column
        for column, name in enumerate(written)
        if not index.fullmatch(words(name)) and (weight_rank(name) is None or len(name) == 1)
    ]
    source, target = free[:2] if len(free) > 1 else (0, 1)
    if words(names[source]) == "target" or words(names[target]) in ("source", "type"):
        raise ValueError(f"the header {quoted(names)} lacks an end: name both with ends=(…, …)")
    grid.guesses.append(f"Edges run from {quoted(names[source])} to {quoted(names[target])}.")
    return source, target


def _are_triples(cells: np.ndarray) -> bool:
    """Whether rows are like "Ann likes Bob": the last column shares names with the first."""
    if cells.shape[1] != 3 or any(map(is_number, cells[:, 1:].flat)):
        return False
    first, middle, last = map(set, cells.T)
    return bool(first & last) and not middle & (first | last) and len(middle) < len(last)


def _names(grid: Grid, column: int, is_text: bool) -> np.ndarray:
    """Return a column of names, less the spaces that pad every one of them."""
    cells = grid.cells[:, column]
    if is_text and all(cell != cell.strip(" ") for cell in cells) and len(set(cells)) > 1:
        grid.guesses.append(f"Every name in column {column + 1} is padded: the spaces are dropped.")
        return np.array([cell.strip(" ") for cell in cells], object)
    return cells


def _stated_directions(listing: Listing) -> np.ndarray | None:
    """Return each edge's direction from Gephi's Type column, or Cytoscape's directed column."""
    for name, cells in listing.columns.items():
        if meanings := _DIRECTIONS.get(words(name)):
            stated = {cell: meanings.get(str(cell).strip().lower()) for cell in set(cells)}
            known = set(stated.values()) - {None}
            if not known:
                continue
            for row in (row for row, cell in enumerate(cells) if stated[cell] is None):
                found = "nothing" if is_blank(cells[row]) else quoted(cells[row])
                expected = " or ".join(list(meanings)[:2])
                raise ValueError(f"{listing.place(row)}: {name} must be {expected}, not {found}")
            return np.array([stated[cell] for cell in cells])
    return None


def _apply_comments(listing: Listing, grid: Grid) -> None:
    """Take direction and size from the comments that head a KONECT or SNAP file."""
    nodes = edges = None
    if size := _SNAP_SIZE.search(grid.comments):
        nodes, edges = size.groups()
    if (direction := _SNAP_DIRECTION.search(grid.comments)) and listing.directed is None:
        listing.directed = direction[1] is None
        # SNAP also puts this line on undirected networks that list each edge both ways.
        if "Directed graph (each unordered pair of nodes is saved once)" in grid.comments:
            listing.directed, listing.symmetry_decides = None, True
    if konect := _KONECT.search(grid.comments):
        kind, weights, edges, nodes = konect[1].lower(), konect[2].lower(), konect[3], konect[4]
        listing.directed = kind == "asym"
        if weights == "dynamic":
            raise ValueError(
                "this KONECT file logs edges as they come and go: it is no one network"
            )
        if (third := listing.columns.get("column 3")) is not None:
            if weights in ("unweighted", "positive") and (third == "1").all():
                listing.has_header = True  # The ones only hold the place before a timestamp.
                listing.columns = {}
            else:
                listing.weight = "column 3"
        if kind == "bip":
            listing.sources, listing.targets = "L" + listing.sources, "R" + listing.targets
            listing.guesses.append("Each side counts from 1, so nodes are named L1… and R1….")
    if nodes and edges:
        within_limit(int(nodes), "nodes")
        require_all(len(grid), within_limit(int(edges), "edges"), "edges", grid.place(-1))
