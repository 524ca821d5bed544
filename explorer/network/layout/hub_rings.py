"""Placing on rings the nodes that link only to hubs, here called followers.

Lowering the stress alone would leave them in ragged wedges.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorer.network.core import Network
from explorer.network.layout.packing import Points, means

FEWEST = 16  # A hub with fewer followers gets no rings.
HOLE = 0.9  # The radius left for the hub, in spacings.


def ring_hubs(points: Points, network: Network, free: NDArray[np.bool_], spacing: float) -> None:
    """Move the `free` followers of each hub onto rings, keeping their order around it."""
    nodes, hubs = _followers(network, free)
    if len(nodes):
        points[nodes] = points[hubs] + spacing * rings(points[nodes] - points[hubs], hubs, HOLE)


def rings(offsets: Points, discs: NDArray[np.integer], hole: float) -> Points:
    """Return places on concentric rings, about 1 apart, for points at `offsets` from a centre.

    `discs` is sorted, and says which centre each point has. Earlier points take inner rings, and
    each ring keeps its points' order by angle. k points reach to a radius of √(k/π + hole²).
    """
    turns = np.arange(len(discs))
    depth = np.sqrt((turns - np.searchsorted(discs, discs) + 0.5) / np.pi + hole**2)
    width = np.sqrt(np.bincount(discs)[discs] / np.pi + hole**2) - hole
    pitch = width / np.maximum(np.round(width), 1)
    tier = np.floor((depth - hole) / pitch)
    ring = np.cumsum((np.diff(discs, prepend=discs[0]) != 0) | (np.diff(tier, prepend=0) != 0))
    around = np.lexsort((np.angle(offsets), ring))
    directions = np.exp(2j * np.pi * turns / np.bincount(ring)[ring])
    directions *= np.exp(1j * np.angle(means(offsets[around] / directions, ring)))[ring]
    places = np.empty_like(offsets)
    places[around] = (hole + (tier + 0.5) * pitch) * directions
    return places


def _followers(network: Network, free: NDArray[np.bool_]) -> tuple[np.ndarray, np.ndarray]:
    """Return, sorted by hub, the nodes whose neighbours are all hubs, and the largest of these."""
    degrees, size = network.degrees, network.size
    linked = np.flatnonzero(degrees)
    ranks = (degrees.astype(np.int64) * size + np.arange(size))[network.indices]
    most, hubs = np.divmod(np.maximum.reduceat(ranks, network.indptr[linked]), size)
    least = np.minimum.reduceat(ranks, network.indptr[linked]) // size
    follows = free[linked] & (2 * least > most) & (most >= FEWEST * degrees[linked])
    # A disc would cover other nodes if most of the hub's neighbours lay outside it, unless it is
    # one of leaves, for which the edge lengths leave room.
    follows &= (degrees[linked] == 1) | (2 * np.bincount(hubs, follows)[hubs] > most)
    follows &= np.bincount(hubs, follows)[hubs] >= FEWEST
    order = np.argsort(hubs[follows], kind="stable")
    return linked[follows][order], hubs[follows][order]
