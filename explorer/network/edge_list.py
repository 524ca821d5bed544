"""From a list of edges to a network: the rules for repeated edges and for direction."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from scipy import sparse

from explorer.network import headers
from explorer.network.core import Network
from explorer.network.lazy import lazy
from explorer.network.wording import quoted


@dataclass(frozen=True, eq=False)
class Arcs:
    """Ordered pairs of node numbers, sorted and without repeats, and their weights."""

    sources: np.ndarray
    targets: np.ndarray
    weights: np.ndarray

    @classmethod
    def merged(cls, ends: np.ndarray, weights: np.ndarray, repeats: str) -> Arcs:
        """Merge the repeats among (m, 2) ends by "sum", "mean", "max" or "once" (the first)."""
        keys = ends[:, 0].astype(np.int64) << 32 | ends[:, 1]
        order = keys.argsort()
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        first = np.minimum.reduceat(order, starts)
        if repeats == "once":
            merged = weights[first]
        else:
            with np.errstate(over="ignore"):
                combine = np.maximum if repeats == "max" else np.add
                merged = combine.reduceat(weights[order], starts)
        if repeats == "mean":
            merged /= np.diff(starts, append=len(keys))
        return cls(keys[first] >> 32, keys[first] & 0xFFFFFFFF, merged)

    def __len__(self) -> int:
        return len(self.weights)

    @lazy
    def mutual(self) -> np.ndarray:
        """The (k, 2) indices of the arcs that reverse each other."""
        low, high = np.minimum(self.sources, self.targets), np.maximum(self.sources, self.targets)
        keys = low << 32 | high
        order = keys.argsort()
        twins = np.flatnonzero(np.diff(keys[order]) == 0)
        return np.column_stack([order[twins], order[twins + 1]])

    @property
    def pairs(self) -> int:
        """The number of unordered pairs of different nodes that are joined."""
        return int(np.count_nonzero(self.sources != self.targets)) - len(self.mutual)

    @property
    def balanced(self) -> bool:
        """Whether each pair that appears both ways has the same weight each way."""
        forth, back = self.weights[self.mutual.T]
        return bool(np.isclose(forth, back, rtol=1e-9, atol=0).all())

    @property
    def symmetric(self) -> bool:
        """Whether every pair appears both ways, with the same weight."""
        return len(self.mutual) == self.pairs and self.balanced


def direction_of(arcs: Arcs) -> tuple[bool | None, str]:
    """Return whether its reciprocal pairs show a list to be directed (None if unclear), and why."""
    both, pairs = len(arcs.mutual), arcs.pairs
    if both == 0 or arcs.symmetric:
        return False, f"{'every' if both else 'no'} pair appears both ways"
    if not arcs.balanced:
        return True, "a pair has a different weight each way"
    reason = f"{both:,} of its {pairs:,} pairs appear both ways"
    return (True, reason) if 20 * both >= pairs else (None, f"only {reason}")


def with_direction(
    arcs: Arcs, ends: np.ndarray, weights: np.ndarray, repeats: str, directed: bool | np.ndarray
) -> tuple[Arcs, int]:
    """Return the edges of a list, given its merged `arcs`, and how many listed edges were repeats.

    If `directed` differs from edge to edge, each undirected edge becomes an arc each way.
    """
    if np.ndim(directed) and np.any(directed) and not np.all(directed):
        two_way = np.logical_not(directed) & (ends[:, 0] != ends[:, 1])
        ends = np.concatenate([ends, ends[two_way, ::-1]])
        arcs = Arcs.merged(ends, np.concatenate([weights, weights[two_way]]), repeats)
    elif not np.any(directed) and len(arcs.mutual):
        if arcs.symmetric:  # The second half restates the first: it adds no weight, and no repeat.
            half = ends[:, 0] <= ends[:, 1]
            ends, weights = ends[half], weights[half]
        arcs = Arcs.merged(np.sort(ends), weights, repeats)
    return arcs, len(ends) - len(arcs)


def are_times(values: np.ndarray) -> bool:
    """Whether numbers are all years, dates such as 20240131, or Unix times from 1979 to 2065."""
    least, most = values.min(), values.max()
    if any(3e8 <= least / unit <= most / unit <= 3e9 for unit in (1, 1e3, 1e6, 1e9)):
        return True
    calendar = 1900 <= least <= most <= 2100 or 19000101 <= least <= most <= 21001231
    return bool(calendar and not (values % 1).any())


def first_two_pair_best(columns: Iterable[set]) -> bool:
    """Whether no pair of columns has clearly more names in common than the first two have."""
    shares = [len(a & b) / max(len(a | b), 1) for a, b in combinations(columns, 2)]
    return max(shares) <= max(2 * shares[0], 0.1)


def from_edge_table(table: pd.DataFrame, weight: Hashable = "weight") -> Network:
    """Convert a DataFrame with a row for each edge, by the rules of `read_network`.

    A table that leaves its ends, weights or direction unclear is refused.
    """
    names = list(table.columns)
    if table.empty or len(names) < 2 or not table.columns.is_unique:
        raise ValueError(
            "a table of edges needs a row for each edge and differently named columns, "
            f"not {len(table):,} rows of {quoted(names)}"
        )
    numeric = [name for name in names if table[name].dtype.kind in "iuf"]
    pairs = headers.named_ends(names)
    named = headers.clear_ends(pairs)
    if named is None and len(names) > 2:
        third = len(names) == 3 and names[2] in numeric and not headers.is_id_or_time(names[0])
        alike = (names[0] in numeric) == (names[1] in numeric)
        if not (third and alike and first_two_pair_best(set(table[name]) for name in names)):
            raise _unclear(f"which of the columns {quoted(names)} are the ends", "ends=(…, …)")
    end_columns = list(named[:2] if named else (0, 1))
    numbers, nodes = pd.factorize(table.iloc[:, end_columns].to_numpy(object).ravel())
    ends = numbers.reshape(-1, 2)
    for row in np.flatnonzero((ends < 0).any(1))[:1]:
        raise ValueError(f"row {table.index[row]} of the table of edges lacks an end")

    taken = {*end_columns, *(column for pair in pairs for column in pair[:2])}
    others = [name for column, name in enumerate(names) if column not in taken]
    amounts = [n for n in numeric if not are_times(table[n].to_numpy(float, na_value=np.nan))]
    column = _weight_column(others, amounts, weight)
    weights, repeats = np.ones(len(table)), "once"
    if column is not None:
        weights = pd.to_numeric(table[column], errors="coerce").to_numpy(float, na_value=np.nan)
        repeats = "sum"
    for row in np.flatnonzero(~((weights >= 0) & (weights < np.inf)))[:1]:
        raise ValueError(
            f"row {table.index[row]} has {table[column].iloc[row]} as its weight, in {column!r}: "
            "weights must be finite numbers, not negative (weight=None ignores them)"
        )

    arcs = Arcs.merged(ends, weights, repeats)
    implied = named is not None and named.directed
    directed: bool | np.ndarray | None = implied or direction_of(arcs)[0]
    for name in others:
        if meanings := headers.direction_words(name):
            stated = table[name].astype(str).str.lower().map(meanings)
            if stated.notna().any() or (name == "Type" and not implied):
                directed = stated.to_numpy(bool) if stated.notna().all() else None
    if directed is None:
        raise _unclear("whether the edges are directed", "directed=…")
    arcs = with_direction(arcs, ends, weights, repeats, directed)[0]
    if not np.isfinite(arcs.weights).all():
        raise ValueError("the weights of a repeated edge add up to infinity")
    rows, columns, values = arcs.sources, arcs.targets, arcs.weights
    if not np.any(directed):
        apart = rows != columns
        rows, columns = np.append(rows, columns[apart]), np.append(columns, rows[apart])
        values = np.append(values, values[apart])
    matrix = sparse.csr_array((values, (rows, columns)), (len(nodes), len(nodes)))
    return Network.from_matrix(matrix, bool(np.any(directed)), nodes.tolist())


def _weight_column(others: list[str], numeric: list[str], weight: Hashable) -> Hashable:
    if weight is None or weight in others:
        return weight
    if weight != "weight":
        raise ValueError(f"the table has no column {weight!r} of weights: it has {quoted(others)}")
    found = headers.named_weights(others) or [
        name for name in others if name in numeric and not headers.is_id_or_time(name)
    ]
    if len(found) > 1:
        raise _unclear(f"which of the columns {quoted(found)} is the weight", "weight=…")
    return found[0] if found else None


def _unclear(what: str, option: str) -> ValueError:
    return ValueError(f"the table leaves unclear {what}: pass read_network(table, {option})")
