"""Which earlier graphs a graph was built from, and where they lie in it."""

from dataclasses import dataclass

import numpy as np

from explorer.assembly.gluing import place_right
from explorer.assembly.trajectory import Trajectory
from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices

# Copies overlap, so with a large M they can outnumber the nodes by far.
MOST_LISTED_NODES = 10_000_000


@dataclass(frozen=True, repr=False)
class Lineage:
    """The ancestry of one graph of a trajectory's pool.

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
    """

    run: Trajectory
    index: int
    copies: dict[int, int]
    links: list[tuple[int, int]]

    def nodes_of(self, ancestor: int) -> list[Indices]:
        """Return, for each copy of `ancestor`, what its nodes 0, 1, 2… became in the graph."""
        if ancestor not in self.copies:
            raise ValueError(f"ancestor must be one of {list(self.copies)}, not {ancestor!r}")
        sizes, first = self.run.sizes, len(self.run.start)
        if self.copies[ancestor] * sizes[ancestor] > MOST_LISTED_NODES:
            raise ValueError(
                f"the {self.copies[ancestor]:,} copies of graph {ancestor} hold more than the "
                f"{MOST_LISTED_NODES:,} nodes that can be listed: choose a later ancestor"
            )
        within = {ancestor: np.arange(sizes[ancestor], dtype=np.int32)[None]}
        none = within[ancestor][:0]
        for child in self.copies:
            if child > ancestor and child >= first:
                merge = self.run.merges[child - first]
                places = place_right(sizes[merge.left], sizes[merge.right], merge.pair_array)
                sides = within.get(merge.left, none), places[within.get(merge.right, none)]
                within[child] = np.concatenate(sides)
        return list(within[self.index])

    def __repr__(self) -> str:
        return f"Lineage(graph {self.index}, copies={self.copies})"


def lineage(run: Trajectory, index: int | None = None) -> Lineage:
    """Trace a graph of the pool, by default the largest, back to the starting graphs.

    A graph whose history is erased was made of fresh random graphs, so it has no ancestors.

    Examples
    --------
    With M = 1 no edges combine, so the starting paths account for every edge:

    >>> from explorer import assemble
    >>> run = assemble(25, max_merges=1, seed=1)
    >>> copies = lineage(run).copies
    >>> copies.get(0, 0) + 2 * copies.get(1, 0) == run.largest().number_of_edges()
    True
    """
    first = len(run.start)
    if index is None:
        index = run.largest_index()
    index = whole_number("index", index, 0, first + len(run) - 1)
    copies, links = {index: 1}, set()
    for child in () if run.erased else range(index, first - 1, -1):
        if child in copies:
            merge = run.merges[child - first]
            for parent in (merge.left, merge.right):
                copies[parent] = copies.get(parent, 0) + copies[child]
                links.add((parent, child))
    return Lineage(run, index, dict(sorted(copies.items())), sorted(links))
