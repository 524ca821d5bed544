"""Where to draw each node.

The layout minimises the stress Σ (|xᵢ − xⱼ| − dᵢⱼ)² / dᵢⱼ², where d is the distance along the
skeleton, by stochastic gradient descent (Zheng, Pawar and Goodman, "Graph drawing by stochastic
gradient descent"). A large graph keeps only each node's pairs with a sample of pivots and with the
nodes nearest to it, so that time and memory are linear.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse.csgraph import connected_components

from explorer.network.arguments import real_number
from explorer.network.compiled import Indices, Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.layout_distances import springs
from explorer.network.layout_forces import relax, separate
from explorer.network.layout_frame import Points, align, level, means, pack

PASSES = 20
SPACING = 0.45
LAST_STEP = 0.03
WARM = 0.05


def layout(network: GraphLike, start: ArrayLike | None = None, *, hold: float = 0.0) -> Reals:
    """Place the nodes of a graph in the plane."""
    skeleton = as_network(network, weight=None).skeleton
    hold = real_number("hold", hold, 0, 1)
    size = skeleton.size
    earlier = np.full(size, np.nan + 0j) if start is None else np.asarray(start, float) @ [1, 1j]
    placed = np.isfinite(earlier)
    earlier = np.where(placed, earlier, 0)
    parts = connected_components(skeleton.matrix, connection="strong")[1]
    rng = np.random.default_rng(0)
    far, near = springs(skeleton, parts, rng)
    points = np.where(placed, earlier, means(earlier, parts, placed)[parts])
    points += np.where(placed, 1e-6, 1) * (rng.random((size, 2)) @ [1, 1j] - 0.5 - 0.5j)
    positions = _pairs(points)
    hottest = max(far.lengths.max(), 1) ** 2
    for index, step in enumerate(
        np.geomspace(hottest * (WARM if placed.all() else 1), LAST_STEP, PASSES)
    ):
        mobility = np.where(placed, (1 - hold) / (1 + hold * step * 10), 1.0)
        for group, recoil in (far, 0.0), (near, 1.0):
            relax(
                positions,
                mobility,
                *group,
                rng.permutation(len(group.partners)).astype(np.int32),
                step,
                recoil,
            )
    centred = points - means(points, parts)[parts]
    spacing = np.minimum(
        SPACING, 2.0 * np.sqrt(means(np.abs(centred) ** 2 + 0j, parts).real / np.bincount(parts))
    ).clip(min=1e-3)
    separate(positions, mobility, parts, spacing, 20)
    anchored = np.bincount(parts, placed) > 0
    if hold == 0:
        points = np.where(
            anchored[parts], align(points, earlier, placed, parts), level(points, parts)
        )
    if hold == 0 or not anchored.any():
        anchored = np.arange(len(anchored)) == np.argmax(np.bincount(parts, placed * size + 1.0))
    if hold == 1:
        points = np.where(placed, earlier, points)
    return _pairs(pack(points, parts, anchored))


def group_centres(positions: Reals, labels: Indices) -> Reals:
    """Return the (k, 2) mean positions of the nodes labelled 0..k−1."""
    return _pairs(means(positions @ np.array([1, 1j]), labels))


def _pairs(points: Points) -> Reals:
    """View complex points as (n, 2) coordinates, over the same memory."""
    return points.view(np.float64).reshape(-1, 2)
