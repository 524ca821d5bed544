"""Which earlier graphs a graph was built from, and where they lie in it."""

from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from explorer.assembly.gluing import place_right
from explorer.assembly.isomorphism import isomorphism
from explorer.assembly.trajectory import Trajectory
from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices

# Copies overlap, so with a large M they can outnumber the nodes by far.
MOST_LISTED_NODES = 10_000_000


@dataclass(frozen=True, repr=False)
class Lineage:
    """The ancestry of one graph of a trajectory's pool.

    Isomorphic graphs count as one ancestor, whose key is their earliest place in the pool.

    Attributes
    ----------
    run : Trajectory
    index : int
        The graph's place in the pool.
    copies : dict
        For each ancestor, oldest first, how many copies of it went into the graph. The graph itself
        comes last, with 1.
    links : list of (parent, child)
        A graph that was both L and R is linked to its child once.
    keys : dict
        The key of each place in the pool that went into the graph.
    """

    run: Trajectory
    index: int
    copies: dict[int, int]
    links: list[tuple[int, int]]
    keys: dict[int, int]

    @property
    def joins(self) -> int:
        """How many steps the graph took, less those that only made a known shape again."""
        given = {key for place, key in self.keys.items() if place < len(self.run.start)}
        return len(self.copies) - len(given)

    def nodes_of(self, ancestor: int) -> list[Indices]:
        """Return, for each copy of `ancestor`, what its nodes 0, 1, 2… became in the graph."""
        ancestor = self.keys.get(ancestor, ancestor)
        if ancestor not in self.copies:
            raise ValueError(f"ancestor must be one of {list(self.copies)}, not {ancestor!r}")
        run = self.run
        if self.copies[ancestor] * run.sizes[ancestor] > MOST_LISTED_NODES:
            raise ValueError(
                f"the {self.copies[ancestor]:,} copies of graph {ancestor} hold more than the "
                f"{MOST_LISTED_NODES:,} nodes that can be listed: choose a later ancestor"
            )
        within: dict[int, Indices] = {}
        for place, key in self.keys.items():
            if key == ancestor:
                within[place] = np.array([isomorphism(run.network(key), run.network(place))])
            elif place >= len(run.start):
                merge = run.merges[place - len(run.start)]
                right = place_right(run.sizes[merge.left], run.sizes[merge.right], merge.pair_array)
                left_copies, right_copies = within[merge.left], right[within[merge.right]]
                within[place] = np.concatenate([left_copies, right_copies])
            else:
                within[place] = np.empty((0, run.sizes[ancestor]), np.int32)
        return list(within[self.index])

    def __repr__(self) -> str:
        return f"Lineage(graph {self.index}, copies={self.copies})"


def lineage(run: Trajectory, index: int | None = None) -> Lineage:
    """Trace a graph of the pool, by default the largest, back to the starting graphs.

    Copies are counted by isomorphism class. A step that only makes L or R again, as when all of R
    falls on edges of L, adds no copy of it. A graph whose history is erased was made of fresh
    random graphs, so it has no ancestors.

    Examples
    --------
    Two edges make a three-node path, which the pool has at place 1 already:

    >>> from explorer import assemble
    >>> lineage(assemble(0).merge(0, 0, [(0, 0)]).merge(1, 2, [(0, 0)])).copies
    {0: 2, 1: 2, 3: 1}
    """
    first = len(run.start)
    if index is None:
        index = run.largest_index()
    index = whole_number("index", index, 0, first + len(run) - 1)
    if run.erased:
        return Lineage(run, index, {index: 1}, [], {index: index})

    uses, descents = Counter({index: 1}), []
    for child in range(index, first - 1, -1):
        if child in uses:
            merge = run.merges[child - first]
            for parent in (merge.left, merge.right):
                uses[parent] += uses[child]
                descents.append((parent, child))
    keys = _earliest_isomorphic(run, sorted(uses))
    copies = dict.fromkeys(sorted(set(keys.values()) - {keys[index]}), 0) | {keys[index]: 1}
    links = set()
    for parent, child in descents:
        if keys[parent] != keys[child]:
            copies[keys[parent]] += uses[child]
            links.add((keys[parent], keys[child]))
    return Lineage(run, index, copies, sorted(links), keys)


def _earliest_isomorphic(run: Trajectory, places: list[int]) -> dict[int, int]:
    """Return, for each of these places, the first in the pool that holds the same shape."""
    by_size = defaultdict(list)
    keys: dict[int, int] = {}
    for place, size in enumerate(run.sizes):
        by_size[size].append(place)
    for place in places:
        keys[place] = next(
            other
            for other in by_size[run.sizes[place]]
            if other == place
            or (
                keys.get(other, other) == other
                and isomorphism(run.network(other), run.network(place)) is not None
            )
        )
    return keys
