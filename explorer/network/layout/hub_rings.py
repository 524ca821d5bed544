"""Seating a hub's followers in rings. Stress alone leaves them in ragged wedges."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorer.network.core import Network
from explorer.network.layout.packing import Points, means

CROWD = 16
HOLE = 0.9  # The radius left for the hub, in spacings.


def seat_crowds(points: Points, network: Network, free: NDArray[np.bool_], spacing: float) -> None:
    """Move the `free` followers of each hub onto rings, keeping their order around it."""
    nodes, hubs = _followers(network, free)
    if not len(nodes):
        return
    # Each follower takes a unit of area, from the middle outwards.
    depth = np.sqrt((np.arange(len(nodes)) - np.searchsorted(hubs, hubs) + 0.5) / np.pi + HOLE**2)
    width = np.sqrt(np.bincount(hubs)[hubs] / np.pi + HOLE**2) - HOLE
    pitch = width / np.round(width)
    tier = np.floor((depth - HOLE) / pitch)
    rings = np.unique(hubs * network.size + tier, return_inverse=True)[1].astype(np.int32)

    offsets = points[nodes] - points[hubs]
    around = np.lexsort((np.angle(offsets), rings))
    seats = np.exp(2j * np.pi * np.arange(len(nodes)) / np.bincount(rings)[rings])
    seats *= np.exp(1j * np.angle(means(offsets[around] / seats, rings)))[rings]
    points[nodes[around]] = points[hubs] + spacing * (HOLE + (tier + 0.5) * pitch) * seats


def _followers(network: Network, free: NDArray[np.bool_]) -> tuple[np.ndarray, np.ndarray]:
    """Return, sorted by hub, the nodes whose neighbours are all hubs, and the largest of these."""
    degrees, size = network.degrees, network.size
    linked = np.flatnonzero(degrees)
    ranks = (degrees.astype(np.int64) * size + np.arange(size))[network.indices]
    most, hubs = np.divmod(np.maximum.reduceat(ranks, network.indptr[linked]), size)
    least = np.minimum.reduceat(ranks, network.indptr[linked]) // size
    follows = free[linked] & (2 * least > most) & (most >= CROWD * degrees[linked])
    # A disc would cover other nodes if most of the hub's neighbours lay outside it, unless it is
    # one of leaves, for which the edge lengths leave room.
    follows &= (degrees[linked] == 1) | (2 * np.bincount(hubs, follows)[hubs] > most)
    follows &= np.bincount(hubs, follows)[hubs] >= CROWD
    order = np.argsort(hubs[follows], kind="stable")
    return linked[follows][order], hubs[follows][order]
