"""Curving the edges of a small picture, so that none runs through a node."""

import numpy as np

from explorer.network.compiled import Indices, Reals
from explorer.network.layout.packing import as_points

TWO_WAY = 0.07  # The bend that keeps the two arrows of a reciprocal pair apart.
LOOP_SIDE = np.pi / 4  # The direction of a self-loop from its node, unless edges leave that way.
_SIDES = LOOP_SIDE + np.arange(8) * np.pi / 4
_BENDS = np.outer([0.04, 0.08, 0.12, 0.17, 0.23, 0.3, 0.4, 0.5], [1, -1]).ravel()


def edge_bends(positions: Reals, radii: Reals, ends: Indices) -> Reals:
    """Return the least bend for each edge that takes it clear of the nodes that it does not join.

    An edge from a to b with bend k is the parabola whose middle is moved by k·i·(b − a), in the
    complex plane. Where no bend is clear, it gets the one that comes nearest to being so.
    For a self-loop, the result is the direction in which it has most room, as an angle.
    """
    points, (sources, targets) = as_points(positions), ends.T
    returns = np.isin(targets * len(points) + sources, sources * len(points) + targets)
    bends = np.where(returns & (sources != targets), TWO_WAY, 0.0)
    spans = points[targets] - points[sources]
    spans[spans == 0] = 1e-9
    # For each edge, the nodes in coordinates in which it runs from 0 to 1.
    seen = (points - points[sources, None]) / spans[:, None]
    needed = radii / abs(spans)[:, None]
    for side in (sources, targets):
        needed[np.arange(len(ends)), side] = 0
    blocked = np.flatnonzero(_deepest_cut(seen, needed, bends[:, None]) > 0)
    cuts = _deepest_cut(seen[blocked, None], needed[blocked, None], _BENDS[:, None])
    # The arrows of a reciprocal pair must bend to opposite sides.
    cuts[np.outer(returns[blocked], _BENDS < TWO_WAY)] = np.inf
    bends[blocked] = _BENDS[(cuts + 0.02 * abs(_BENDS)).argmin(axis=1)]

    # The directions in which each edge leaves its two ends.
    leaving = np.angle(np.append(spans * (1 + 4j * bends), spans * (4j * bends - 1)))
    loops, nodes = sources == targets, np.append(sources, targets)
    crowding = np.zeros((len(points), len(_SIDES)))
    nearness = np.exp(3 * np.cos(leaving[:, None] - _SIDES)) * np.tile(~loops, 2)[:, None]
    np.add.at(crowding, nodes, nearness)
    bends[loops] = _SIDES[crowding[sources[loops]].argmin(axis=1)]
    return bends


def _deepest_cut(seen: np.ndarray, needed: Reals, bends: Reals) -> Reals:
    """Return how far a parabola cuts into any node, as a share of that node's radius."""
    along = seen.real
    height, slope = 4 * bends * along * (1 - along), 4 * bends * (1 - 2 * along)
    gaps = abs(seen.imag - height) / np.hypot(1, slope)
    cuts = np.maximum(needed - gaps, 0) / np.maximum(needed, 1e-300)
    return np.where((along > 0) & (along < 1), cuts, 0).max(axis=-1, initial=0)
