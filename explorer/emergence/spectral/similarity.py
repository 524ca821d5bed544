"""Spectral distances between nodes, without an eigendecomposition.

On an undirected graph, the cosine between two nodes' eigenvalue-weighted eigenvector entries is the
cosine between their rows of W·diag(π)^(−1/2). Those rows are sparse, and two of them are less than
1 apart only if they share a column.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy import uint32
from scipy import sparse

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.measures.twins import row_fingerprints
from explorer.network.stationary import TRANSIENT, occupancy

MIN_SAMPLES = (2, 3, 4, 5)
NEAREST = max(MIN_SAMPLES) - 1
# Distances are rounded to this many places, so that ties are ties.
DECIMALS = 9
_SCALE = 10.0**DECIMALS

_PAIRS_PER_BLOCK = 2_000_000
_PRODUCTS_PER_CALL = 30_000_000
_FEW_PRODUCTS = 1_000_000
_BLAS_ADVANTAGE = 30


class Pairs(NamedTuple):
    """Pairs of rows that are less than 1 apart."""

    first: Indices
    second: Indices
    distances: Reals


@dataclass(frozen=True, eq=False)
class Profiles:
    """The distinct rows of W·diag(π)^(−1/2), scaled to length 1.

    A row's hub is its most crowded column. Rows are sorted by hub, the most crowded first, and
    then by their entry there, the largest first.

    Attributes
    ----------
    rows
        The rows, with each one's hub as its first entry.
    row_of
        Each node's row, or −1 for a sink.
    copies
        How many nodes have each row.
    """

    rows: sparse.csr_array
    row_of: Indices
    copies: Indices


def profiles(network: Network) -> Profiles:
    """Return the profiles of a network that has at least one step to take."""
    walk, long_run = network.walk, occupancy(network)
    # Steps into a closed class from outside get columns of their own, so that no member of the
    # class is ever near a node outside it.
    width = 2 * walk.size
    columns = walk.indices + walk.size * (long_run.classes[walk.sources] == TRANSIENT)
    values = walk.weights / np.sqrt(long_run.visits[walk.indices])
    values /= np.sqrt(np.bincount(walk.sources, values * values))[walk.sources]

    movers = np.flatnonzero(walk.degrees)
    prints = row_fingerprints(walk.size, walk.sources, columns, walk.weights)[movers]
    _, first, kind, copies = np.unique(prints, True, True, True)
    row_of = np.full(walk.size, -1, np.int32)
    row_of[movers[first]] = np.arange(len(first))
    kept = row_of[walk.sources] >= 0
    rows, columns, values = row_of[walk.sources[kept]], columns[kept], values[kept]

    crowding = np.argsort(-np.bincount(columns, minlength=width), kind="stable")
    rank = np.empty(width, np.int32)
    rank[crowding] = np.arange(width)
    columns = rank[columns]
    hubs = np.full(len(first), width, np.int32)
    np.minimum.at(hubs, rows, columns)
    at_hub = columns == hubs[rows]
    order = rows[at_hub][np.lexsort((-values[at_hub], columns[at_hub]))]
    place = np.empty(len(first), np.int32)
    place[order] = np.arange(len(first))
    row_of[movers] = place[kind]
    matrix = sparse.csr_array((values, (place[rows], columns)), (len(first), columns.max() + 1))
    matrix.sort_indices()
    return Profiles(matrix, row_of, copies[order].astype(np.int32))


def near_pairs(rows: sparse.csr_array) -> Iterator[Pairs]:
    """Yield, in blocks of bounded size and work, the pairs of profiles that decide the clusters."""
    size, width = rows.shape
    products = np.square(np.bincount(rows.indices), dtype=np.float64).sum()
    dense = products > max(_FEW_PRODUCTS, size * size * width / _BLAS_ADVANTAGE)
    return _dense_pairs(rows.toarray()) if dense else _sparse_pairs(rows)


def _dense_pairs(rows: Reals) -> Iterator[Pairs]:
    height = 1 + _PAIRS_PER_BLOCK // 4 // len(rows)
    for top in range(0, len(rows), height):
        distances = abs(1 - rows[top : top + height] @ rows[top:].T).round(DECIMALS)
        first, second = np.nonzero(np.triu(distances < 1, 1))
        ends = (np.array([first, second]) + top).astype(np.int32)
        yield Pairs(ends[0], ends[1], distances[first, second])


def _sparse_pairs(rows: sparse.csr_array) -> Iterator[Pairs]:
    """Leave out pairs that are neither nearest neighbours nor in any spanning tree.

    That holds where both rows are at least as near to each of a column's `NEAREST` leading rows as
    to each other. Two rows that share only their hub are such a pair, and are not even looked at.
    """
    size = rows.shape[0]
    columns = rows.tocsc()
    counts, unseen = np.diff(columns.indptr), columns.indptr[:-1].copy()
    descending = rows.data[np.lexsort((-rows.data, rows.indices))]
    leading = np.where(counts > NEAREST, descending.take(unseen + NEAREST - 1, mode="clip"), 0.0)
    hubs, at_hub = rows.indices[rows.indptr[:-1]], rows.data[rows.indptr[:-1]]
    room = min(_PAIRS_PER_BLOCK, size * size // 2) + size
    block = Pairs(np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room))
    sums, row = np.zeros(size), 0
    while row < size:
        row, found = _pair_with_later_rows(
            (rows.indptr, rows.indices, rows.data),
            (columns.indptr, columns.indices, columns.data),
            *(hubs, at_hub, leading, unseen, sums, row, *block),
        )
        yield Pairs._make(part[:found].copy() for part in block)


@compiled
def _pair_with_later_rows(
    rows: tuple[Indices, Indices, Reals],
    columns: tuple[Indices, Indices, Reals],
    hubs: Indices,
    at_hub: Reals,
    leading: Reals,
    unseen: Indices,
    sums: Reals,
    row: int,
    first: Indices,
    second: Indices,
    distances: Reals,
) -> tuple[int, int]:
    """Fill a block, starting at `row`. Return the next row and the number of pairs."""
    row_start, row_columns, row_values = rows
    column_start, column_rows, column_values = columns
    size, found, products = len(hubs), 0, 0
    while row < size and found + size <= len(first) and products < _PRODUCTS_PER_CALL:
        skips_hub = row >= NEAREST and hubs[row - NEAREST] == hubs[row]
        end = found
        for entry in range(row_start[row], row_start[row + 1]):
            column, value = row_columns[entry], row_values[entry]
            unseen[column] += 1
            if skips_hub and column == hubs[row]:
                continue
            products += column_start[column + 1] - unseen[column]
            lead = leading[column]
            for place in range(uint32(unseen[column]), uint32(column_start[column + 1])):
                other, theirs = uint32(column_rows[place]), column_values[place]
                # Until the pair is finished, its place holds the cosine that it has to reach.
                second[uint32(end)], distances[uint32(end)] = other, min(value, theirs) * lead
                end += sums[other] == 0
                sums[other] += value * theirs + 1e-300
        hub, mine, lead = hubs[row] if skips_hub else -1, at_hub[row], leading[hubs[row]]
        for place in range(uint32(found), uint32(end)):
            other = uint32(second[place])
            cosine, sums[other] = sums[other], 0.0
            needed = distances[place]
            if hubs[other] == hub:
                cosine += mine * at_hub[other]
                needed = max(needed, at_hub[other] * lead)
            if cosine >= needed:
                distance, slot = np.rint(abs(1 - cosine) * _SCALE) / _SCALE, uint32(found)
                first[slot], second[slot], distances[slot] = row, other, distance
                found += distance < 1
        row += 1
    return row, found
