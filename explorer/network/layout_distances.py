"""How far apart a picture should hold pairs of nodes."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from explorer.network.compiled import Indices, Reals, kernel
from explorer.network.core import Network

ALL_PAIRS = 200  # Up to this many nodes in a component, every node is a pivot.
PIVOTS = 48
NEARBY = 16
ROOM = 0.27  # k nodes fill a disc of radius ROOM·√k.
PEELS = 8
TAPER = 0.9


class Springs(NamedTuple):
    """Spring (t, i) holds node i at `lengths[t, i]` from node `partners[t, i]`."""

    partners: Indices
    lengths: Reals
    stiffness: Reals


def edge_lengths(network: Network) -> Reals:
    """Return a length for each entry: 1, or more where a crowd needs the room.

    Each end ranks its neighbours by the bulk that hangs from them, and an edge reaches past the
    disc that the lighter ones fill. So leaves fill a disc, and branches start outside it.
    """
    sources, targets = network.sources, network.indices
    bulk, peeled = _hanging_trees(network)
    inward = peeled[targets] >= peeled[sources]
    rank = np.argsort(np.lexsort((network.degrees, bulk)))
    order = np.argsort((2 * sources.astype(np.int64) + inward) * network.size + rank[targets])
    area = np.where(inward, 1.0, bulk[targets])[order]
    lighter = np.cumsum(area) - area
    reach = np.empty(len(order))
    reach[order] = ROOM * np.sqrt(lighter - lighter[network.indptr[sources]])
    opposite = np.argsort(targets, kind="stable")
    return np.hypot(reach + reach[opposite], 0.6).clip(min=1)


def _hanging_trees(network: Network) -> tuple[Reals, Indices]:
    """Peel leaves; return the nodes behind each node (far ones count less) and when it went."""
    sources, targets = network.sources, network.indices
    bulk = np.ones(network.size)
    peeled = np.full(network.size, PEELS, np.int32)
    for peel in range(PEELS):
        leaf = np.bincount(sources, minlength=network.size) == 1
        going = leaf[sources]
        if not going.any():
            break
        peeled[leaf] = peel
        bulk += TAPER * np.bincount(targets[going], bulk[sources[going]], network.size)
        staying = ~(going | leaf[targets])
        sources, targets = sources[staying], targets[staying]
    return bulk, peeled


def springs(network: Network, parts: Indices, rng: np.random.Generator) -> tuple[Springs, Springs]:
    """Tie each node to pivots sampled from its component, and to the nodes nearest to it."""
    size, sizes = network.size, np.bincount(parts)
    exact = sizes.max() <= ALL_PAIRS
    far = _slack(sizes.max() if exact else PIVOTS, size)
    near = _slack(0 if exact else NEARBY, size)
    shuffled = np.lexsort((rng.random(size), parts))
    turn = np.empty(size, np.int32)
    turn[shuffled] = np.arange(size) - (np.cumsum(sizes) - sizes)[parts[shuffled]]
    share = np.maximum(sizes / len(far.partners), 1)[parts]

    graph = network.indptr, network.indices, edge_lengths(network)
    scratch = np.empty(size, np.int32), np.full(size, -1, np.int32), np.empty(size)
    _tie(*graph, turn, share, *scratch, *far, *near)
    return far, near


def _slack(count: int, size: int) -> Springs:
    shape = count, size
    return Springs(np.zeros(shape, np.int32), np.zeros(shape), np.zeros(shape))


@kernel
def _tie(
    indptr: Indices,
    indices: Indices,
    lengths: Reals,
    turn: Indices,
    share: Reals,
    queue: Indices,
    hops: Indices,
    distance: Reals,
    far_partners: Indices,
    far_lengths: Reals,
    far_stiffness: Reals,
    near_partners: Indices,
    near_lengths: Reals,
    near_stiffness: Reals,
) -> None:
    """Search breadth first from each node: in full from a pivot, else until enough are found."""
    pivots, nearby = len(far_partners), len(near_partners)
    for source in range(len(queue)):
        is_pivot = turn[source] < pivots
        enough = len(queue) if is_pivot else nearby + 1
        queue[0], hops[source], distance[source] = source, 0, 0.0
        head, found = 0, 1
        while head < found < enough:
            node = queue[head]
            head += 1
            # Each source enters a row at its own place, and so sees its own sample of a hub.
            begin, end = indptr[node], indptr[node + 1]
            entry = begin + (0 if is_pivot else turn[source] % (end - begin))
            for _ in range(end - begin):
                other, through = indices[entry], distance[node] + lengths[entry]
                entry = entry + 1 if entry + 1 < end else begin
                if hops[other] < 0:
                    queue[found], hops[other], distance[other] = other, hops[node] + 1, through
                    found += 1
                    if found == enough:
                        break
                elif hops[other] > hops[node] and through < distance[other]:
                    distance[other] = through
        hops[source] = -1
        for place in range(1, found):
            node = queue[place]
            stiffness = 1 / (distance[node] * distance[node])
            if place <= nearby:
                slot = (place + turn[source]) % nearby
                near_partners[slot, source] = node
                near_lengths[slot, source] = distance[node]
                near_stiffness[slot, source] = stiffness
            if is_pivot:
                # A pivot stands for its share of the component, but not for those close to it.
                stands_for = 1 + place / 4 if 1 + place / 4 < share[node] else share[node]
                slot = (turn[source] + turn[node]) % pivots
                far_partners[slot, node] = source
                far_lengths[slot, node] = distance[node]
                far_stiffness[slot, node] = stiffness * stands_for
            hops[node] = -1
