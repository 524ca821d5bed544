"""Uniform connected graphs with given degrees, directed or not, by edge swaps.

Each edge is a pair of stubs, one on each of its nodes. A move hands the far ends of two edges, or
of three in a directed graph, round among them. Following Viger and Latapy (2005), a move that cuts
off a small component is refused at once, and a window of moves is taken back if it has cut off a
large one. Every move is as likely as its reverse, and refusals count as steps, so all connected
graphs are equally likely in the long run.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy import uint32, uint64

from explorer.network.compiled import Indices, compiled
from explorer.network.streams import substream

# A draw aims for this many kept moves per edge, in at most this many attempts per edge.
MOVES, MOST_ATTEMPTS = 8, 100
# Tiny graphs cost nothing, so they get this many attempts at least.
FEWEST_ATTEMPTS = 600
# A graph counts as rigid once this many attempts, or enough to try every pair many times, fail.
_PROOF_ATTEMPTS = 2_000_000
# A trial has at least this many windows, and seeks this many moves to tell their rate.
_TRIAL_WINDOWS, _TRIAL_MOVES = 8, 30
# The nodes of highest degree get an adjacency matrix, of this many bytes per edge.
_MATRIX_BYTES = 64


class Stubs(NamedTuple):
    """The stubs of a graph, node by node from the highest degree, a node's outgoing stubs first."""

    starts: Indices
    owners: Indices
    #: How many of each node's stubs are outgoing: all of them, in an undirected graph.
    out_degrees: Indices
    outgoing: Indices
    #: Two nodes may be joined only if these differ. In a bipartite graph they are the two sides.
    sides: Indices
    directed: bool


@dataclass(frozen=True, eq=False)
class ConnectedShuffler:
    """A weakly connected graph without self-loops, made ready for moves."""

    stubs: Stubs
    #: The caller's number for each node of `stubs`.
    nodes: Indices
    #: The stub at the other end of each stub's edge.
    mates: Indices
    #: A move is refused at once if it leaves a component whose degrees sum to less than this.
    least_volume: int
    window: int
    #: The number of windows in a draw: 0 if no move is possible.
    windows: int

    @classmethod
    def of(cls, ends: Indices, sides: Indices, directed: bool) -> ConnectedShuffler:
        """Find by trial how long a window can be, and how many will mix the edges."""
        size, edges = len(sides), len(ends)
        nodes = np.argsort(-np.bincount(ends.ravel()), kind="stable").astype(np.int32)
        ranks = np.argsort(nodes).astype(np.int32)[ends.T.ravel()]
        order = np.argsort(ranks, kind="stable")
        owners = ranks[order]
        mates = np.argsort(order).astype(np.int32)[(order + edges) % (2 * edges)]
        outgoing = np.flatnonzero((order < edges) | (not directed)).astype(np.int32)
        starts = owners.searchsorted(np.arange(size + 1)).astype(np.int32)
        out_degrees = np.bincount(owners[outgoing], minlength=size).astype(np.int32)
        stubs = Stubs(starts, owners, out_degrees, outgoing, sides[nodes], directed)
        unfitted = cls(stubs, nodes, mates, 0, 0, 0)
        holes = size * (size - 1) // (1 if directed else 2) - edges
        return unfitted._fitted(edges, MOVES * min(edges, holes)) if holes else unfitted

    def _fitted(self, edges: int, wanted_moves: int) -> ConnectedShuffler:
        mates, volume = self.mates.copy(), 2 * edges if edges < 20 else 4
        attempts = moves = 0
        proof = min(50 * edges**2, _PROOF_ATTEMPTS)
        while attempts < 3 * edges or (moves < _TRIAL_MOVES and attempts < proof):
            window = max(2 * edges // volume, 20)
            windows = max(attempts // window, _TRIAL_WINDOWS)
            trial = replace(self, least_volume=volume, window=window, windows=windows)
            made, kept = trial._move(mates, volume + attempts)
            attempts, moves = attempts + window * windows, moves + made
            if kept < 0.75 * windows:
                volume, attempts, moves = min(2 * volume, 2 * edges), 0, 0
        if not moves:
            return self
        per_move = attempts / moves
        needed = max(min(wanted_moves * per_move, MOST_ATTEMPTS * edges), 10 * per_move)
        return replace(trial, windows=math.ceil(max(needed, FEWEST_ATTEMPTS) / window))

    def __call__(self, rng: np.random.Generator) -> Indices:
        """Return the (m, 2) ends of a random graph, in order of their sources."""
        mates = self.mates.copy()
        self._move(mates, int(rng.integers(2**62)))
        stubs = self.stubs.outgoing
        if not self.stubs.directed:
            stubs = stubs[stubs < mates]
        ends = self.nodes[self.stubs.owners[np.column_stack([stubs, mates[stubs]])]]
        return ends[np.argsort(ends[:, 0], kind="stable")]

    def _move(self, mates: Indices, stream: int) -> tuple[int, int]:
        hubs = min(len(self.nodes), math.isqrt(_MATRIX_BYTES * len(mates) // 2))
        joined = np.zeros((hubs, hubs), np.uint8)
        return _run_windows(
            self.stubs, mates, joined, self.least_volume, self.window, self.windows, stream
        )


@compiled
def _run_windows(
    stubs: Stubs,
    mates: Indices,
    joined: np.ndarray,
    least_volume: int,
    window: int,
    windows: int,
    stream: int,
) -> tuple[int, int]:
    """Change `mates` in place, and return how many moves and how many windows were kept."""
    starts, owners, volume = stubs.starts, stubs.owners, len(mates)
    neighbours, saved = owners[mates], mates.copy()
    seen, queue = np.zeros(len(stubs.sides), np.bool_), np.empty(len(stubs.sides), np.int32)
    _mark_edges(stubs, neighbours, joined, 1)
    kept_moves = kept_windows = 0
    for number in range(windows):
        own = substream(stream, number)
        moves = _attempt(stubs, mates, neighbours, joined, seen, queue, least_volume, window, own)
        checked = not moves or 2 * least_volume > volume
        if checked or _reaches(starts, neighbours, seen, queue, uint32(0), volume):
            kept_moves, kept_windows = kept_moves + moves, kept_windows + 1
            for stub in range(0 if checked else volume):
                saved[stub] = mates[stub]
        else:
            _mark_edges(stubs, neighbours, joined, 0)
            for stub in range(volume):
                mates[stub], neighbours[stub] = saved[stub], owners[saved[stub]]
            _mark_edges(stubs, neighbours, joined, 1)
    return kept_moves, kept_windows


@compiled
def _attempt(
    stubs: Stubs,
    mates: Indices,
    neighbours: Indices,
    joined: np.ndarray,
    seen: np.ndarray,
    queue: Indices,
    least_volume: int,
    attempts: int,
    stream: int,
) -> int:
    """Try to turn a→b, c→d, e→f into a→d, c→f, e→b, and return how often that was done.

    In a swap of two edges, the third is the second again, and gives way to c→b. Three are needed to
    reverse a triangle, and to reorder a directed cycle without cutting it in two.
    """
    starts, owners, out_degrees, outgoing, sides, directed = stubs

    def pick(bits: np.uint64, count: int) -> np.uint64:
        return (bits & uint64(0xFFFFFFFF)) * uint64(count) >> uint64(32)

    def may_join(source: np.uint32, target: np.uint32) -> bool:
        if sides[source] == sides[target]:
            return False
        if max(source, target) < len(joined):
            return not joined[source, target]
        first, last, wanted = starts[source], starts[source] + out_degrees[source], target
        incoming = starts[target] + out_degrees[target] * directed
        if starts[target + 1] - incoming < last - first:
            first, last, wanted = incoming, starts[target + 1], source
        found = False
        for stub in range(uint32(first), uint32(last)):
            found |= neighbours[stub] == wanted
        return not found

    def link(stub: np.uint32, mate: np.uint32) -> None:
        mates[stub], mates[mate] = mate, stub
        neighbours[stub], neighbours[mate] = owners[mate], owners[stub]

    def mark(source: np.uint32, target: np.uint32, value: int) -> None:
        if max(source, target) < len(joined):
            joined[source, target] = value
            if not directed:
                joined[target, source] = value

    def anchored(node: np.uint32) -> bool:
        volume = starts[node + 1] - starts[node]
        for stub in range(uint32(starts[node]), uint32(starts[node + 1])):
            other = uint32(neighbours[stub])
            if volume + starts[other + 1] - starts[other] >= least_volume:
                return True
        return _reaches(starts, neighbours, seen, queue, node, least_volume)

    moves = 0
    for attempt in range(attempts):
        bits = uint64(substream(stream, 2 * attempt))
        s = uint32(outgoing[pick(bits, len(outgoing))])
        t = u = uint32(outgoing[pick(bits >> uint64(32), len(outgoing))])
        if directed:
            more = uint64(substream(stream, 2 * attempt + 1))
            if more >> uint64(60) < 3:
                u = uint32(outgoing[pick(more, len(outgoing))])
            elif more >> uint64(60) == 3:  # Follow one step on, in search of a triangle.
                b = uint32(neighbours[s])
                if not out_degrees[b]:
                    continue
                t = u = uint32(uint64(starts[b]) + pick(bits >> uint64(32), out_degrees[b]))
                d = uint32(neighbours[t])
                for stub in range(uint32(starts[d]), uint32(starts[d] + out_degrees[d])):
                    if neighbours[stub] == owners[s]:
                        u = uint32(stub)
                if u == t:
                    continue
        a, c, e = uint32(owners[s]), uint32(owners[t]), uint32(owners[u])
        b, d, f = uint32(neighbours[s]), uint32(neighbours[t]), uint32(neighbours[u])
        if not (may_join(a, d) and may_join(e, b) and (t == u or may_join(c, f))):
            continue
        first, second, third = uint32(mates[s]), uint32(mates[t]), uint32(mates[u])
        link(t, third)
        link(u, first)
        link(s, second)
        if anchored(a) and anchored(c) and (t == u or anchored(e)):
            moves += 1
            mark(a, b, 0)
            mark(c, f, 1)
            mark(c, d, 0)
            mark(e, f, 0)
            mark(a, d, 1)
            mark(e, b, 1)
        else:
            link(s, first)
            link(t, second)
            link(u, third)
    return moves


@compiled
def _reaches(
    starts: Indices,
    neighbours: Indices,
    seen: np.ndarray,
    queue: Indices,
    root: np.uint32,
    volume: int,
) -> bool:
    """Whether the degrees in the component of `root` sum to at least `volume`."""
    queue[0], seen[root] = root, True
    missing = volume - (starts[root + 1] - starts[root])
    head, found = 0, 1
    while missing > 0 and head < found:
        node = uint32(queue[head])
        head += 1
        for stub in range(uint32(starts[node]), uint32(starts[node + 1])):
            other = uint32(neighbours[stub])
            if not seen[other]:
                queue[found], seen[other] = other, True
                found += 1
                missing -= starts[other + 1] - starts[other]
    for place in range(found):
        seen[uint32(queue[place])] = False
    return missing <= 0


@compiled
def _mark_edges(stubs: Stubs, neighbours: Indices, joined: np.ndarray, value: int) -> None:
    """Write the edges among hubs into their adjacency matrix."""
    for stub in stubs.outgoing:
        if max(stubs.owners[stub], neighbours[stub]) < len(joined):
            joined[stubs.owners[stub], neighbours[stub]] = value
