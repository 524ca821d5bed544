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

from explorer.network.compiled import Indices, Reals
from explorer.network.controls.connected_swaps import ConnectedShuffler
from explorer.network.controls.trees import DirectedTrees, by_source, random_tree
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
        spans, pieces = np.column_stack([counts.cumsum() - counts, counts]), []
        for first, count in spans[counts > 2].tolist():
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
    out_degrees = np.bincount(ends[:, 0], minlength=len(degrees)).astype(np.int32)
    if len(ends) < len(degrees) and (sides is None or not directed):
        return _tree_wiring(degrees, out_degrees if directed else None, sides)
    is_ring = (degrees == 2).all() and (not directed or (out_degrees == 1).all())
    if is_ring and len(ends) > 4:  # A shorter one may be rigid.
        return partial(_random_ring, ends, np.zeros_like(degrees) if sides is None else sides)
    nodes = np.arange(len(degrees), dtype=np.int32)
    shuffler = ConnectedShuffler.of(ends, nodes if sides is None else sides, directed)
    return shuffler if shuffler.windows else None


def _tree_wiring(
    degrees: Indices, out_degrees: Indices | None, sides: Indices | None
) -> Wiring | None:
    if sides is not None:
        out_degrees = degrees * sides  # Let every edge lead from one side to the other.
    inner_nodes = np.count_nonzero(degrees > 1)
    if out_degrees is None:
        return partial(random_tree, degrees) if inner_nodes > 1 else None
    in_degrees = degrees - out_degrees
    # A star is rigid, and so are two joined stars whose centres are a source and a sink.
    rigid = inner_nodes == 1 or (inner_nodes == 2 and not np.minimum(in_degrees, out_degrees).any())
    return None if rigid else DirectedTrees.of(out_degrees, in_degrees)


def _random_ring(ends: Indices, sides: Indices, rng: np.random.Generator) -> Indices:
    """Let the nodes of each side trade places, which gives every ring. Most swaps would cut it."""
    places = np.empty(len(sides), np.int32)
    places[np.argsort(sides)] = np.lexsort((rng.random(len(sides)), sides))
    return by_source(places[ends])
