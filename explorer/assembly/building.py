"""Building the graphs of one trajectory on demand."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from explorer.assembly.gluing import Join, Wiring, glued, place_right, stand_ins
from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices
from explorer.network.core import Network


@dataclass(frozen=True)
class Merge:
    """One step of an assembly.

    Attributes
    ----------
    left, right : int
        The places in the pool of L and R.
    pairs : tuple of (int, int)
        The M vertex pairs, each a node of L and a node of R.
    forced : bool
        Whether L had to be a largest graph, as it must with probability p.
    by_hand : bool
        Whether the step was chosen with `Trajectory.merge`, and not drawn.
    """

    left: int
    right: int
    pairs: tuple[tuple[int, int], ...]
    forced: bool
    by_hand: bool = False

    @property
    def pair_array(self) -> Indices:
        """The pairs as an (M, 2) array."""
        return np.array(self.pairs, np.int32)


def checked_merge(sizes: Sequence[int], left: Any, right: Any, pairs: Any) -> Merge:
    """Return a step chosen by hand from a pool of graphs with these sizes, or name its fault."""
    left = whole_number("left, a place in the pool,", left, 0, len(sizes) - 1)
    right = whole_number("right, a place in the pool,", right, 0, len(sizes) - 1)
    try:
        listed = [(first, second) for first, second in pairs]
    except (TypeError, ValueError):
        listed = []
    if not listed:
        raise ValueError(
            f"pairs must be a list of at least 1 (node of L, node of R), not {pairs!r:.80}"
        )
    sides = []
    for letter, index, given in zip("LR", (left, right), zip(*listed, strict=True), strict=True):
        nodes = [whole_number(f"a node of {letter}", node, 0, sizes[index] - 1) for node in given]
        node, count = Counter(nodes).most_common(1)[0]
        if count > 1:
            raise ValueError(f"node {node} of {letter} is in {count} pairs, and may be in only 1")
        sides.append(nodes)
    return Merge(left, right, tuple(zip(*sides, strict=True)), forced=False, by_hand=True)


@dataclass(frozen=True)
class Builder:
    """Builds a pool's graphs and keeps them. Threads that race build the same, so need no lock."""

    start: tuple[Network, ...]
    merges: tuple[Merge, ...]
    erasure: int | None
    wirings: dict[int, Wiring] = field(default_factory=dict)  # always with history
    networks: dict[int, Network] = field(default_factory=dict)

    def inherit(self, other: Builder, kept: int) -> None:
        """Share what `other` has built of its first `kept` graphs, which are ours too."""
        self.wirings.update(item for item in other.wirings.copy().items() if item[0] < kept)
        if self.erasure == other.erasure:
            self.networks.update(item for item in other.networks.copy().items() if item[0] < kept)

    def wiring(self, index: int) -> Wiring:
        """Return a graph as it is with its history, building only its missing ancestors."""
        pending = [index]
        while pending:
            latest = pending.pop()
            if latest in self.wirings:
                continue
            if latest < len(self.start):
                self.wirings[latest] = Wiring(
                    self.start[latest].size, self.start[latest].edges()[0]
                )
                continue
            merge = self._merge(latest)
            if merge.left in self.wirings and merge.right in self.wirings:
                self.wirings[latest] = glued(*self._parents(merge), merge.pair_array)
            else:
                pending += [latest, merge.left, merge.right]
        return self.wirings[index]

    def network(self, index: int) -> Network:
        """Return a graph of the pool, erased if the trajectory is."""
        if index < len(self.start):
            return self.start[index]
        if index not in self.networks:
            if self.erasure is None:
                wiring = self.wiring(index)
            else:
                wiring = glued(*self._stand_ins(index, self.erasure), self._merge(index).pair_array)
            self.networks.setdefault(index, Network.simple(*wiring))
        return self.networks[index]

    def join(self, index: int) -> Join:
        """Return the step that made a graph."""
        merge, product = self._merge(index), self.network(index)
        if self.erasure is None:
            left, right = self.network(merge.left), self.network(merge.right)
        else:
            left, right = (Network.simple(*side) for side in self._stand_ins(index, self.erasure))
        pairs = merge.pair_array
        combined = (len(left.indices) + len(right.indices) - len(product.indices)) // 2
        return Join(
            left, right, product, pairs, place_right(left.size, right.size, pairs), combined
        )

    def _merge(self, index: int) -> Merge:
        return self.merges[index - len(self.start)]

    def _parents(self, merge: Merge) -> tuple[Wiring, Wiring]:
        return self.wiring(merge.left), self.wiring(merge.right)

    def _stand_ins(self, index: int, erasure: int) -> tuple[Wiring, Wiring]:
        counts = [(side.size, len(side.ends)) for side in self._parents(self._merge(index))]
        return stand_ins(erasure, index, *counts)
