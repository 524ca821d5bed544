"""Controls for the walk, which keep degrees, directions, weights, self-loops and pieces.

Each weakly connected piece is rewired within itself and stays in one piece. In a directed graph a
weight stays with its source, and in an undirected one weights are shuffled among a piece's edges.
Edges of weight zero are no part of the walk, and are left out.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.controls.connected_swaps import ConnectedShuffler
from explorer.network.core import Network
from explorer.network.pieces import piece_numbers

Wiring = Callable[[np.random.Generator], Indices]


@dataclass(frozen=True, eq=False)
class Rewiring:
    """A network made ready for drawing controls."""

    network: Network
    #: The edges that are not self-loops, piece by piece, and in each piece by source.
    ends: Indices
    weights: Reals
    #: For each piece that can be rewired: its first edge, its nodes, and what draws its edges.
    pieces: list[tuple[int, Indices, Wiring]]
    #: Weights are shuffled among the edges that share one of these numbers. None if none differ.
    pools: Indices | None

    @classmethod
    def of(cls, network: Network) -> Rewiring:
        """Split a network into pieces, and fit a way of rewiring to each."""
        ends, weights = network.edges()
        piece_of, sides = piece_numbers(network.walk), _sides(network)
        kept = np.flatnonzero((weights > 0) & (ends[:, 0] != ends[:, 1]))
        kept = kept[np.argsort(piece_of[ends[kept, 0]], kind="stable")]
        ends, weights = ends[kept], weights[kept]
        counts = np.bincount(piece_of[ends[:, 0]])
        pieces = []
        for first, count in np.column_stack([counts.cumsum() - counts, counts])[
            counts > 2
        ].tolist():
            nodes, own = np.unique(ends[first : first + count], return_inverse=True)
            own_sides = None if sides is None else sides[nodes]
            if wiring := _wiring(own.astype(np.int32), own_sides, network.directed):
                pieces.append((first, nodes, wiring))
        pools = ends[:, 0] if network.directed else piece_of[ends[:, 0]]
        varied = ((np.diff(pools) == 0) & (np.diff(weights) != 0)).any()
        return cls(network, ends, weights, pieces, pools if varied else None)

    @property
    def rigid(self) -> str:
        """Why every control is the network itself, or "" if that is not so."""
        if self.pieces or self.pools is not None:
            return ""
        return "no edge swap is possible that keeps the degrees and the pieces"

    def draw(self, stream: int) -> Network:
        """Return the control of this stream, with the network's node names and attributes."""
        network, ends, weights = self.network, self.ends.copy(), self.weights
        rng = np.random.default_rng(stream)
        for first, nodes, wiring in self.pieces:
            drawn = wiring(rng)
            ends[first : first + len(drawn)] = nodes[drawn]
        if self.pools is not None:
            order = rng.permutation(len(weights))
            runs = np.cumsum(np.diff(self.pools, prepend=0) != 0)
            weights = weights[order[np.argsort(runs[order], kind="stable")]]
        shape = network.size, network.size
        matrix = sparse.csr_array((weights, ends.T), shape)
        loops = sparse.diags_array(network.matrix.diagonal())
        matrix = matrix + loops if network.directed else matrix + matrix.T + loops
        return Network.from_matrix(matrix, network.directed, network.names, network.attributes)


def _sides(network: Network) -> Indices | None:
    """Return the two sides that NetworkX's attribute "bipartite" declares, if all edges cross."""
    declared = [str(own.get("bipartite")) for own in network.attributes or ()]
    if len(set(declared)) != 2:
        return None
    sides, walk = (np.array(declared) == declared[0]).astype(np.int32), network.walk
    crossing = (sides[walk.sources] != sides[walk.indices]) | (walk.sources == walk.indices)
    return sides if crossing.all() else None


def _wiring(ends: Indices, sides: Indices | None, directed: bool) -> Wiring | None:
    """Return what draws the edges of one piece, or None if they can be no other way."""
    degrees = np.bincount(ends.ravel()).astype(np.int32)
    if sides is None and len(ends) < len(degrees):
        if degrees.max() == len(ends):
            return None
        for child in 0, 1:
            parents = np.bincount(ends[:, child], minlength=len(degrees))
            if not directed or parents.max() == 1:
                return partial(_random_tree, degrees, int(parents.argmin()), child)
    nodes = np.arange(len(degrees), dtype=np.int32)
    shuffler = ConnectedShuffler.of(ends, nodes if sides is None else sides, directed)
    return shuffler if shuffler.windows else None


def _random_tree(degrees: Indices, root: int, child: int, rng: np.random.Generator) -> Indices:
    """Draw a uniform tree with these degrees. Swaps would cut a tree too often to be quick.

    Edges point towards the root if `child` is 0, and away from it if that is 1.
    """
    nodes = np.roll(np.arange(len(degrees), dtype=np.int32), -root - 1)
    code = np.arange(len(nodes), dtype=np.int32).repeat(degrees[nodes] - 1)
    ends = nodes[_from_prufer_code(rng.permutation(code), degrees[nodes])][:, [child, 1 - child]]
    return ends[np.argsort(ends[:, 0], kind="stable")]


@compiled
def _from_prufer_code(code: Indices, degrees: Indices) -> Indices:
    """Return each node with its parent, the last node being the root. This uses up `degrees`."""
    ends = np.empty((len(code) + 1, 2), np.int32)
    scanned, leaf = -1, -1
    for edge in range(len(ends)):
        while leaf < 0:
            scanned += 1
            if degrees[scanned] == 1:
                leaf = scanned
        node = code[edge] if edge < len(code) else len(degrees) - 1
        ends[edge, 0], ends[edge, 1] = leaf, node
        degrees[node] -= 1
        leaf = node if degrees[node] == 1 and node < scanned else -1
    return ends
