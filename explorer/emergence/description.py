"""What each group of a partition is like: its worth in bits, its pieces and its attributes.

Throughout, `labels` numbers the parts of the partition from 0, and gives the part of each node.
"""

from __future__ import annotations

from collections import defaultdict
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.special import entr, gammaln, logsumexp

from explorer.emergence.macro_nodes import step_shares
from explorer.emergence.partition import is_label
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network

FALSE_DISCOVERY_RATE = 0.05
MOST_VALUES_LISTED = 3
# The terms of a hypergeometric tail fall so fast that later ones cannot decide a test.
_TAIL_TERMS = 30


def ungrouped_information(micro: Network, labels: Indices, kind: str) -> Reals:
    """Return, for each part, the effective information in bits once that part alone is ungrouped.

    Ungrouping a part replaces its row by its members' rows, and splits its column among them. All
    parts together therefore take one pass over the edges. It needs a kind with one state a part.
    """
    walk, parts = micro.walk, labels.max() + 1
    sources, targets, chances = walk.sources, walk.indices, walk.weights
    origins, ends = labels[sources], labels[targets]
    shares, inside = step_shares(micro, labels, kind), origins == ends
    across = ~inside

    def summed(values: Reals, rows: Indices, columns: Indices) -> Any:
        entries = values[across], (rows[across], columns[across])
        return sparse.csr_array(entries, (micro.size, micro.size)).tocoo()

    def by_part(part: Indices, values: Any) -> Any:
        return np.bincount(part, values, parts)

    # Complex numbers make two sums on one sparsity pattern: the real part is the macro walk between
    # parts, and the imaginary part is the sum of the members' rows.
    between = summed(shares + 1j * chances, origins, ends)
    steps, loops = between.data.real, by_part(origins, shares * inside)
    entering, leaving = summed(shares, origins, targets), summed(chances, sources, ends)

    row_entropy = entr(steps).sum() + entr(loops).sum() - entr(loops)
    row_entropy -= by_part(between.row, entr(steps)) + by_part(between.col, entr(steps))
    row_entropy += by_part(labels[entering.col], entr(entering.data))
    row_entropy += by_part(labels[leaving.row], entr(leaving.data))
    row_entropy += by_part(origins, entr(chances) * inside)

    columns = by_part(ends, shares)
    others = np.maximum(columns[between.col] - steps, 0) + between.data.imag
    members = np.bincount(targets, np.where(inside, chances, shares), micro.size)
    column_entropy = entr(columns).sum() - entr(columns) + by_part(labels, entr(members))
    column_entropy += by_part(between.row, entr(others) - entr(columns[between.col]))

    has_row = by_part(origins, shares) > 0
    rows = has_row.sum() - has_row + by_part(labels, walk.degrees > 0)
    rows = np.where(rows > 0, rows, np.nan)
    return np.log2(rows) + (column_entropy - row_entropy) / rows / np.log(2)


def piece_counts(micro: Network, labels: Indices) -> Indices:
    """Return how many weakly connected pieces each part's own edges leave it in."""
    walk = micro.walk
    inside = labels[walk.sources] == labels[walk.indices]
    entries = walk.weights[inside], (walk.sources[inside], walk.indices[inside])
    _, pieces = connected_components(sparse.csr_array(entries, (micro.size, micro.size)), False)
    return np.bincount(labels[np.unique(pieces, return_index=True)[1]]).astype(np.int32)


def enriched_values(micro: Network, labels: Indices) -> dict[int, str]:
    """Say which attribute values each part has more of than chance would give it, if any.

    Each group and value gets a one-sided hypergeometric test, among the nodes that have the
    attribute. Benjamini and Hochberg's rule, over all the tests, decides which count.
    """
    grouped = np.bincount(labels) > 1
    found, tests = [], 0
    for name, (nodes, codes, values) in _categories(micro).items():
        sizes, totals = np.bincount(labels[nodes]), np.bincount(codes)
        tests += int(np.count_nonzero(totals > 1) * np.count_nonzero(grouped))
        cells, counts = np.unique_counts(labels[nodes].astype(np.int64) * len(values) + codes)
        parts, held = np.divmod(cells, len(values))
        rich = (counts > 1) & (counts * len(nodes) > sizes[parts] * totals[held])
        parts, held, counts = parts[rich], held[rich], counts[rich]
        p_values = _upper_tail(counts, len(nodes), totals[held], sizes[parts])
        for p_value, part, code, count in zip(p_values, parts, held, counts, strict=True):
            if p_value <= FALSE_DISCOVERY_RATE:
                text = f"{name}: {values[code]} ({count:,} of {sizes[part]:,})"
                found.append((float(p_value), int(part), text))
    found.sort()
    while found and found[-1][0] > FALSE_DISCOVERY_RATE * len(found) / tests:
        found.pop()
    texts = defaultdict(list)
    for _, part, text in found:
        texts[part].append(text)
    return {part: "; ".join(each[:MOST_VALUES_LISTED]) for part, each in texts.items()}


def _categories(micro: Network) -> dict[Any, tuple[Any, Any, list[Any]]]:
    """Return, for each attribute whose values repeat, its nodes, their codes and the values."""
    columns: dict[Any, dict[int, Any]] = defaultdict(dict)
    for node, own in enumerate(micro.attributes or ()):
        for name, value in own.items():
            if is_label(value) and value != "":
                columns[name][node] = value
    categories, seen = {}, set()
    for name, column in columns.items():
        code_of: dict[Any, int] = {}
        codes = [code_of.setdefault(value, len(code_of)) for value in column.values()]
        # Drawing programs write a colour or a size that only repeats another attribute.
        if 1 < len(code_of) <= len(codes) / 2 and (split := (*column, *codes)) not in seen:
            seen.add(split)
            categories[name] = np.array(list(column)), np.array(codes), list(code_of)
    return categories


def _upper_tail(counts: Any, population: int, marked: Any, drawn: Any) -> Reals:
    """Return the chance of `counts` or more marked nodes among those drawn.

    SciPy's `hypergeom.sf` gives the same, but loops in Python and is slow to import.
    """

    def log_choose(n: Any, k: Any) -> Any:
        return gammaln(n + 1) - gammaln(k + 1) - gammaln(n - k + 1)

    hits = counts + np.arange(_TAIL_TERMS + 3 * int(counts.max(initial=0) ** 0.5))[:, None]
    terms = log_choose(marked, hits) + log_choose(population - marked, drawn - hits)
    return np.exp(logsumexp(terms, axis=0) - log_choose(population, drawn))
