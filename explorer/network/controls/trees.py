"""Uniform trees with given degrees, from shuffled Prüfer codes.

Edge swaps would cut a tree too often to be quick. A Prüfer code lists the nodes' parents, in the
order in which leaves are pruned. A directed tree has two codes: one for the nodes whose edge leads
to their parent, and one for those whose edge comes from it.
"""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np

from explorer.network.compiled import Indices, Reals, compiled

# The chance t is drawn on a grid of this many points times √n, since its peak is 1 / √n wide.
_GRID_POINTS = 64


def random_tree(degrees: Indices, rng: np.random.Generator) -> Indices:
    """Return the (m, 2) ends of an undirected tree, in order of the first."""
    children = degrees - 1
    children[-1] += 1
    code = _shuffled_code(children, len(degrees) - 1, rng)
    return by_source(_decode(code, code[:0], np.ones(len(degrees), np.bool_), children))


@dataclass(frozen=True, eq=False)
class DirectedTrees:
    """Draws the trees that have given in-degrees and out-degrees. Their edges may point any way.

    With a sink as root, each other node gives one of its edges to its parent. If k of these m edges
    lead to the parent, the two codes have (k − 1)! (m − k)! orders, since the first ends with the
    root. That is proportional to the integral of tᵏ⁻¹ (1 − t)ᵐ⁻ᵏ. So a chance t is drawn first, and
    then each node chooses alone. Codes that reach the root too soon are drawn again.
    """

    out_degrees: Indices
    in_degrees: Indices
    root: int
    #: Whether the degrees above are those of the reversed tree.
    reverse: bool
    chances: Reals
    probabilities: Reals

    @classmethod
    def of(cls, out_degrees: Indices, in_degrees: Indices) -> DirectedTrees:
        """Choose a root, and find how likely each chance is."""
        # The fewer the sinks, the more edges lead towards the root, and the fewer codes fail.
        if reverse := bool(np.count_nonzero(in_degrees) > np.count_nonzero(out_degrees)):
            out_degrees, in_degrees = in_degrees, out_degrees
        root = int(out_degrees.argmin())
        others = np.delete(np.column_stack([out_degrees, in_degrees]), root, axis=0)
        pairs, counts = np.unique(others, axis=0, return_counts=True)
        points = _GRID_POINTS * math.isqrt(len(others))
        angles = (np.arange(points) + 0.5) * (np.pi / 2 / points)
        chances = np.sin(angles) ** 2  # Then dt / t is proportional to dθ / tan θ.
        logs = counts @ np.log(pairs @ np.stack([chances, 1 - chances])) - np.log(np.tan(angles))
        density = np.exp(logs - logs.max())
        return cls(out_degrees, in_degrees, root, reverse, chances, density / density.sum())

    def __call__(self, rng: np.random.Generator) -> Indices:
        """Return the (m, 2) ends of a random tree, in order of their sources."""
        while True:
            chance = rng.choice(self.chances, p=self.probabilities)
            outward, inward = self.out_degrees * chance, self.in_degrees * (1 - chance)
            leads = rng.random(len(outward)) * (outward + inward) < outward
            entering, leaving = self.in_degrees - ~leads, self.out_degrees - leads
            entering[self.root] += 1
            first = _shuffled_code(entering, self.root, rng)
            second = rng.permutation(np.arange(len(leads), dtype=np.int32).repeat(leaving))
            if len(ends := _decode(first, second, leads, entering + leaving)):
                return by_source(ends[:, ::-1] if self.reverse else ends)


def _shuffled_code(children: Indices, root: int, rng: np.random.Generator) -> Indices:
    """List each node once for each of its children, in a random order that ends with the root."""
    code = np.arange(len(children), dtype=np.int32).repeat(children)
    code[children[:root].sum()], code[-1] = code[-1], root
    rng.shuffle(code[:-1])
    return code


def by_source(ends: Indices) -> Indices:
    """Return the edges in order of their first ends."""
    return ends[np.argsort(ends[:, 0], kind="stable")]


@compiled
def _decode(first: Indices, second: Indices, leads: np.ndarray, children: Indices) -> Indices:
    """Return the edges, or none if `first` runs out before `second`. This uses up `children`.

    A node that `leads` to its parent takes it from `first`, and any other from `second`.
    """
    ends = np.empty((len(first) + len(second), 2), np.int32)
    scanned, leaf, used = -1, -1, 0
    for edge in range(len(ends)):
        if used == len(first):
            return ends[:0]
        while leaf < 0:
            scanned += 1
            if not children[scanned]:
                leaf = scanned
        if leads[leaf]:
            parent, used = first[used], used + 1
            ends[edge, 0], ends[edge, 1] = leaf, parent
        else:
            parent = second[edge - used]
            ends[edge, 0], ends[edge, 1] = parent, leaf
        children[parent] -= 1
        leaf = parent if not children[parent] and parent < scanned else -1
    return ends
