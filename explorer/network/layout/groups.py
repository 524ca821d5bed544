"""Placing groups of nodes: gathered into discs, or each drawn as one large node."""

import math

import numpy as np
from numpy.typing import NDArray

from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.layout.hub_rings import rings
from explorer.network.layout.packing import Points, as_pairs, as_points, means

# Lengths are in the layout's units, in which an edge is about 1 long.
RADIUS = 0.3  # The room of one node. A node that stands for k has √k times this radius.
SPACING, HOLE = 0.66, 0.25  # Of the rings in a gathered group. The hole is in spacings.
MARGIN = 0.5  # Around a gathered group, for its outline and a gap.
PASSES = 200


def gathered(positions: Reals, labels: Indices) -> Reals:
    """Pull the nodes of each label into a disc near their centre, clear of all other nodes."""
    points, sizes = as_points(positions), np.bincount(labels)
    grouped = np.flatnonzero(sizes[labels] > 1)
    if not len(grouped):
        return positions
    centres = means(points, labels)
    offsets = points - centres[labels]
    grouped = grouped[np.lexsort((abs(offsets[grouped]), labels[grouped]))]
    offsets[grouped] = SPACING * rings(offsets[grouped], labels[grouped], HOLE)
    radii = np.where(sizes > 1, SPACING * np.sqrt(sizes / np.pi + HOLE**2) + MARGIN, RADIUS)
    return as_pairs(_without_overlap(centres, radii)[labels] + offsets)


def macro_positions(macro: Network, centres: Reals, members: NDArray[np.integer]) -> Reals:
    """Place the nodes of a macro network near their members' `centres`, with none over another."""
    points = as_points(centres)
    radii = np.where(members > 1, RADIUS * np.sqrt(members) + 0.15, 0.8 * RADIUS)
    _uncover_hubs(macro.skeleton, points, radii)
    # A large picture gets fewer passes: its nodes are too small for an overlap to show.
    return as_pairs(_without_overlap(points, radii, min(PASSES, 2 + 60_000_000 // macro.size**2)))


def group_centres(positions: Reals, labels: Indices) -> Reals:
    """Return the (k, 2) mean positions of the nodes labelled 0..k−1.

    Examples
    --------
    >>> group_centres(np.array([[0, 0], [5, 5], [2, 0]]), np.array([0, 1, 0])).tolist()
    [[1.0, 0.0], [5.0, 5.0]]
    """
    return as_pairs(means(as_points(positions), labels))


def _uncover_hubs(skeleton: Network, points: Points, radii: Reals) -> None:
    """Move each macro-node that covers a neighbour to the side of it that has the fewest edges.

    This happens to a group of a hub's leaves, whose centre is the hub. If the macro-node is large,
    the hub moves instead.
    """
    sources, targets = skeleton.sources, skeleton.indices
    steps = points[targets] - points[sources]
    hidden = (radii[targets] > radii[sources]) & (abs(steps) < radii[targets] + 0.1)
    hubs, groups = sources[hidden], targets[hidden]
    # A macro-node that covers several neighbours is left for `_without_overlap`.
    alone = np.bincount(groups, minlength=len(points))[groups] == 1
    hubs, groups, towards = hubs[alone], groups[alone], steps[hidden][alone]
    sides = np.exp(2j * np.pi * np.arange(16) / 16)
    others = np.isin(sources, hubs) & ~hidden
    cosines = (np.exp(-1j * np.angle(steps[others]))[:, None] * sides).real
    crowding = np.zeros((len(points), len(sides)))
    np.add.at(crowding, sources[others], np.exp(4 * cosines))
    side = sides[(crowding[hubs] - (towards.conj()[:, None] * sides).real).argmin(axis=1)]
    edge = side * (radii[groups] + radii[hubs] + 0.3)
    points[hubs] -= edge * np.clip(radii[groups] / 2 - 0.5, 0, 1)
    points[groups] = points[hubs] + edge


def _without_overlap(centres: Points, radii: Reals, passes: int = PASSES) -> Points:
    """Push discs apart. If that takes many passes, spread the whole picture until they fit."""
    # Discs on one spot would have no direction in which to separate.
    points = centres + 1e-4 * np.exp(2.4j * np.arange(len(centres)))
    latest = np.empty(4 << len(points).bit_length(), np.int32)
    earlier = np.empty(len(points), np.int32)
    for done in range(passes):
        if _push_discs(as_pairs(points), radii, latest, earlier) < 0.1:
            break
        if done >= (20 if len(points) < 1000 else 6):
            points += (0.01 if len(points) < 1000 else 0.03) * (points - points.mean())
    return points


@compiled
def _push_discs(positions: Reals, radii: Reals, latest: Indices, earlier: Indices) -> float:
    """Push each disc and the smaller ones over it apart. Return the deepest overlap found.

    `latest` and `earlier` hold a hashed grid of unit cells, as linked lists.
    """
    mask, deepest = len(latest) - 1, 0.0
    latest[:] = -1
    for disc in range(len(radii)):
        cell = (math.floor(positions[disc, 0]) + 7919 * math.floor(positions[disc, 1])) & mask
        earlier[disc], latest[cell] = latest[cell], disc
    for disc in range(len(radii)):
        x, y, radius = positions[disc, 0], positions[disc, 1], radii[disc]
        for row in range(math.floor(y - 2 * radius), math.floor(y + 2 * radius) + 1):
            for column in range(math.floor(x - 2 * radius), math.floor(x + 2 * radius) + 1):
                other = latest[(column + 7919 * row) & mask]
                while other >= 0:
                    if radii[other] < radius or (radii[other] == radius and other < disc):
                        dx = positions[other, 0] - positions[disc, 0]
                        dy = positions[other, 1] - positions[disc, 1]
                        apart = math.sqrt(dx * dx + dy * dy) + 1e-12
                        overlap = radius + radii[other] - apart
                        if overlap > 0:
                            deepest = max(deepest, overlap)
                            share = radius**2 / (radius**2 + radii[other] ** 2)
                            push = overlap / apart
                            positions[other, 0] += share * push * dx
                            positions[other, 1] += share * push * dy
                            positions[disc, 0] -= (1 - share) * push * dx
                            positions[disc, 1] -= (1 - share) * push * dy
                    other = earlier[other]
    return deepest
