"""How far apart a picture should hold pairs of nodes."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from explorer.execution.stopping import interruptible
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network

ROOM = 0.35  # k nodes fill a disc of radius ROOM·√k.
# The size of a tree that hangs from a node counts this many levels, each TAPER times the one above.
# Otherwise the edges of a long path would lengthen towards its middle.
LEVELS, TAPER = 20, 0.95
TENSION = 0.05  # Each hop after the first adds this to a distance, which pulls paths straight.
GOLDEN = (math.sqrt(5) - 1) / 2
MANY_SPRINGS = 2_000_000


def over_springs(count: int, call: Callable[[], None]) -> None:
    """Run a compiled pass over `count` springs, in a way that Ctrl-C can end if there are many."""
    if count < MANY_SPRINGS:
        call()
    else:
        interruptible(call)


def springs(
    network: Network, parts: Indices, rng: np.random.Generator, pivots: int
) -> tuple[Reals, Indices, Reals]:
    """Return the length of each stored edge, then the springs' ends and settings.

    A spring's settings are its rest length and the number of pairs that it stands for.
    """
    sizes, lengths = np.bincount(parts), _edge_lengths(network)
    shuffled = np.lexsort((rng.random(network.size), parts))
    turns = np.empty(network.size, np.int64)
    turns[shuffled] = np.arange(1, network.size + 1) - (np.cumsum(sizes) - sizes)[parts[shuffled]]

    # Magnify a component whose mean distance, which is close to its radius, leaves it too small.
    ends, settings = _sample_pairs(network, lengths, sizes[parts], turns, max(pivots // 32, 2))
    owners, (distances, counts) = parts[ends[:, 0]], settings.T
    pairs, total = (
        np.bincount(owners, terms, len(sizes)) for terms in (counts, counts * distances)
    )
    scales = np.maximum(1.5 * ROOM * np.sqrt(sizes) * pairs / np.maximum(total, 1), 1)
    lengths *= scales[parts[network.sources]]
    return lengths, *_sample_pairs(network, lengths, sizes[parts], turns, pivots)


def _edge_lengths(network: Network) -> Reals:
    """Return a length for each stored edge: 1, or more where many neighbours need the room.

    Each end ranks its neighbours by the size of the trees that hang from them, and an edge reaches
    past the disc that the smaller ones fill. So leaves fill a disc, and branches start outside it.
    """
    sources, targets = network.sources, network.indices
    bulk, peeled = _hanging_trees(network)
    inward = peeled[targets] >= peeled[sources]
    rank = np.argsort(np.lexsort((network.degrees, bulk)))
    order = np.argsort((2 * sources.astype(np.int64) + inward) * network.size + rank[targets])
    area = np.where(inward, 1.0, bulk[targets])[order]
    lighter = np.cumsum(area) - area
    reach = np.empty(len(order))
    # Two lighter neighbours need no room, so that a lattice keeps edges of 1.
    reach[order] = ROOM * np.sqrt(np.maximum(lighter - lighter[network.indptr[sources]] - 2, 0))
    opposite = np.argsort(targets, kind="stable")
    return np.hypot(reach + reach[opposite], 2 * ROOM).clip(min=1)


def _hanging_trees(network: Network) -> tuple[Reals, Indices]:
    """Remove leaves in rounds. Return the size of the tree on each node, and the node's round."""
    sources, targets = network.sources, network.indices
    bulk = np.ones(network.size)
    peeled = np.full(network.size, LEVELS, np.int32)
    for peel in range(LEVELS):
        leaf = np.bincount(sources, minlength=network.size) == 1
        going = leaf[sources]
        if not going.any():
            break
        peeled[leaf] = peel
        bulk += TAPER * np.bincount(targets[going], bulk[sources[going]], network.size)
        staying = ~(going | leaf[targets])
        sources, targets = sources[staying], targets[staying]
    return bulk, peeled


def _sample_pairs(
    network: Network, lengths: Reals, sizes: np.ndarray, turns: np.ndarray, pivots: int
) -> tuple[Indices, Reals]:
    """Sample pairs of nodes at every scale, in a shuffled order.

    With k pivots, the t-th of a component's n shuffled nodes is joined to its k·n/t nearest. So a
    node is joined to its r-th nearest with probability k/r, and that spring stands for r/k pairs.
    This takes k·(1 + ln(n/k)) springs a node; with k ≥ n it is every pair, once.
    """
    wanted = np.minimum(sizes - 1, pivots * sizes // turns).astype(np.int32)
    complete = sizes <= pivots
    count = int(wanted.sum() - wanted[complete].sum() // 2)
    stride = int(count * GOLDEN)  # Filling every stride-th slot shuffles the springs.
    while math.gcd(stride, count) > 1:
        stride += 1

    size = network.size
    ends, settings = np.zeros((count, 2), np.int32), np.ones((count, 2))
    graph = network.indptr, network.indices, lengths
    scratch = np.empty(size, np.int32), np.full(size, -1, np.int32), np.empty(size)
    arguments = *graph, wanted, complete, pivots, stride, *scratch, ends, settings
    over_springs(count, partial(_add_springs, *arguments))
    return ends, settings


@compiled
def _add_springs(
    indptr: Indices,
    indices: Indices,
    lengths: Reals,
    wanted: Indices,
    complete: NDArray[np.bool_],
    pivots: int,
    stride: int,
    queue: Indices,
    hops: Indices,
    distance: Reals,
    ends: Indices,
    settings: Reals,
) -> None:
    """Search breadth first from each node, and join it by springs to as many as are wanted."""
    slot, draw = 0, 1
    for source in range(len(queue)):
        queue[0], hops[source], distance[source] = source, 0, 0.0
        head, found = 0, 1
        while head < found <= wanted[source]:
            node = np.uint32(queue[head])
            head += 1
            degree = indptr[node + 1] - indptr[node]
            sampled = degree > wanted[source]  # Then take a random sample of the neighbours.
            for attempt in range(8 * degree if sampled else degree):
                entry = indptr[node] + attempt
                if sampled:
                    draw = draw * 48271 % 2147483647
                    entry = indptr[node] + draw % degree
                other, through = np.uint32(indices[entry]), distance[node] + lengths[entry]
                if hops[other] < 0:
                    queue[found], hops[other], distance[other] = other, hops[node] + 1, through
                    found += 1
                    if found > wanted[source]:
                        break
                elif hops[other] > hops[node] and through < distance[other]:
                    distance[other] = through
        for place in range(found):
            node = np.uint32(queue[place])
            level, hops[node] = hops[node], -1
            if node > source or (node < source and not complete[source]):
                ends[slot, 0], ends[slot, 1] = node, source
                settings[slot, 0] = distance[node] + TENSION * (level - 1)
                settings[slot, 1] = place / pivots if place > pivots else 1.0
                slot += stride if slot + stride < len(ends) else stride - len(ends)
