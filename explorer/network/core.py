"""The internal form of a graph."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from explorer.network.compiled import Indices, Reals
from explorer.network.lazy import lazy

_SMALLEST = np.finfo(np.float64).smallest_subnormal


@dataclass(frozen=True, eq=False, repr=False)
class Network:
    """A weighted graph on nodes 0..n−1, in compressed sparse rows.

    Rows are sorted and hold no repeats. An undirected edge stands in both of its rows, and a
    self-loop once. An edge of weight zero belongs to the skeleton but not to the walk. Nothing
    writes to the arrays, so networks share them freely, across threads too.
    """

    indptr: Indices
    indices: Indices
    weights: Reals
    directed: bool
    names: Sequence[Hashable]
    attributes: Sequence[Mapping[Any, Any]] | None = field(default=None)

    @classmethod
    def from_matrix(
        cls,
        matrix: Any,
        directed: bool,
        names: Sequence[Hashable] | None = None,
        attributes: Sequence[Mapping[Any, Any]] | None = None,
    ) -> Network:
        """Take ownership of a square sparse matrix, adding up its repeated entries."""
        rows = matrix if isinstance(matrix, sparse.csr_array) else sparse.csr_array(matrix)
        rows.sum_duplicates()
        return cls(
            rows.indptr.astype(np.int32, copy=False),
            rows.indices.astype(np.int32, copy=False),
            rows.data.astype(np.float64, copy=False),
            directed,
            range(rows.shape[0]) if names is None else names,
            attributes,
        )

    @classmethod
    def simple(
        cls, size: int, edges: ArrayLike, names: Sequence[Hashable] | None = None
    ) -> Network:
        """Build an undirected, unweighted network from (m, 2) ends, less loops and repeats."""
        ends = np.asarray(edges, dtype=np.int64).reshape(-1, 2)
        return cls._joining(size, ends[:, 0], ends[:, 1], names)

    @classmethod
    def _joining(
        cls, size: int, first: NDArray, second: NDArray, names: Sequence[Hashable] | None
    ) -> Network:
        apart = first != second
        first, second = first[apart].astype(np.int64), second[apart].astype(np.int64)
        keys = np.concatenate([first << 32 | second, second << 32 | first])
        keys.sort()
        keys = np.concatenate([keys[:1], keys[1:][keys[1:] != keys[:-1]]])
        indptr = keys.searchsorted(np.arange(size + 1) << 32).astype(np.int32)
        columns = keys & 0xFFFFFFFF
        names = range(size) if names is None else names
        return cls(indptr, columns.astype(np.int32), np.ones(len(columns)), False, names)

    @property
    def size(self) -> int:
        """The number of nodes."""
        return len(self.indptr) - 1

    @lazy
    def labels(self) -> list[str]:
        """What each node goes by on screen: its "label" attribute, or else its name."""
        if not self.attributes:
            return list(map(str, self.names))
        given = (attributes.get("label") for attributes in self.attributes)
        return [
            str(name if label is None or str(label).strip() in ("", "nan") else label)
            for name, label in zip(self.names, given, strict=True)
        ]

    @property
    def degrees(self) -> Indices:
        """The number of entries in each row."""
        return self.indptr[1:] - self.indptr[:-1]

    @property
    def matrix(self) -> sparse.csr_array:
        """The weighted adjacency matrix, over the same arrays."""
        return sparse.csr_array((self.weights, self.indices, self.indptr), (self.size, self.size))

    @property
    def summable_weights(self) -> Reals:
        """The weights, scaled down by a power of 2 if their total could overflow."""
        if self.weights.max(initial=0) < 2.0**990:
            return self.weights
        return np.maximum(self.weights * 2.0**-34, np.minimum(self.weights, _SMALLEST))

    @lazy
    def sources(self) -> Indices:
        """The row of each entry of `indices`."""
        return np.arange(self.size, dtype=np.int32).repeat(self.degrees)

    @property
    def pattern(self) -> tuple[bytes, bytes]:
        """Which entries there are, without weights or names, in a form to compare or hash."""
        return self.indptr.tobytes(), self.indices.tobytes()

    def edges(self) -> tuple[Indices, Reals]:
        """Return each edge once: its (m, 2) ends and its weights."""
        keep = slice(None) if self.directed else self.sources <= self.indices
        return np.column_stack([self.sources[keep], self.indices[keep]]), self.weights[keep]

    @lazy
    def is_simple(self) -> bool:
        """Whether the network has no directions, weights or self-loops."""
        if self.directed or np.count_nonzero(self.weights != 1):
            return False
        return not np.count_nonzero(self.sources == self.indices)

    @property
    def skeleton(self) -> Network:
        """The simple undirected graph underneath."""
        return self if self.is_simple else self._simplified

    @lazy
    def _simplified(self) -> Network:
        if self.directed:
            return Network._joining(self.size, self.sources, self.indices, self.names)
        keep = self.sources != self.indices
        indices = self.indices[keep]
        return Network(self._indptr_of(keep), indices, np.ones(len(indices)), False, self.names)

    @lazy
    def walk(self) -> Network:
        """The random walk W: each row sums to 1, or is empty for a sink.

        It has an entry, never rounded to zero, for each edge of positive weight.
        """
        keep = self.weights > 0
        sources, weights = self.sources[keep], self.weights[keep]
        if weights.max(initial=0) >= 2.0**990:  # A row's sum could overflow.
            largest = np.zeros(self.size)
            np.maximum.at(largest, sources, weights)
            weights = weights / largest[sources]
        chances = weights / np.bincount(sources, weights, self.size)[sources]
        chances = np.maximum(chances, np.finfo(np.float64).tiny)
        return Network(self._indptr_of(keep), self.indices[keep], chances, True, self.names)

    def _indptr_of(self, keep: NDArray[np.bool_]) -> Indices:
        """Return where the rows start once only the entries marked in `keep` are left."""
        return self.indptr - (~keep).nonzero()[0].searchsorted(self.indptr).astype(np.int32)

    def __repr__(self) -> str:
        kind = "directed" if self.directed else "undirected"
        return f"Network({self.size:,} nodes, {len(self.edges()[1]):,} edges, {kind})"
