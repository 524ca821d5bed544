"""Turning and packing the components of a picture. Points here are complex numbers."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorer.network.compiled import Indices, Reals

Points = NDArray[np.complex128]

ASPECT = 1.3  # The width over the height that packing aims for.


def means(values: Points, parts: NDArray[np.integer], weights: ArrayLike = 1.0) -> Points:
    """Return the weighted mean of each part's values, and 0 where it has no weight."""
    shares = np.full(len(values), weights, np.float64)
    sums = np.column_stack([np.bincount(parts, shares * axis) for axis in as_pairs(values).T])
    totals = np.maximum(np.bincount(parts, shares), 1e-300)
    return as_points(sums / totals[:, None])


def as_pairs(points: Points) -> Reals:
    """View complex points as (n, 2) coordinates, over the same memory."""
    return points.view(np.float64).reshape(-1, 2)


def as_points(positions: ArrayLike) -> Points:
    """Return (n, 2) coordinates as new complex points."""
    return np.array(positions, np.float64, order="C").view(np.complex128).ravel()


def level(points: Points, parts: Indices) -> Points:
    """Centre each component, and turn its long axis (or a side, if it is square) horizontal."""
    centred = points - means(points, parts)[parts]
    oblong, square = means(centred**2, parts), -means(centred**4, parts)
    tilt = np.where(
        abs(oblong) ** 2 > 0.01 * abs(square), np.angle(oblong) / 2, np.angle(square) / 4
    )
    return centred * np.exp(-1j * tilt)[parts]


def align(points: Points, target: Points, weights: ArrayLike, parts: Indices) -> Points:
    """Shift, turn and mirror each component to lie as close as it can to `target`."""
    centre = means(target, parts, weights)[parts]
    centred = points - means(points, parts, weights)[parts]
    direct = means((target - centre) * centred.conj(), parts, weights)
    mirrored = means((target - centre) * centred, parts, weights)
    mirror = np.abs(mirrored) > np.abs(direct) * (1 + 1e-9)
    turn = np.exp(1j * np.angle(np.where(mirror, mirrored, direct)))
    return centre + turn[parts] * np.where(mirror[parts], centred.conj(), centred)


def pack(points: Points, parts: Indices, fixed: NDArray[np.bool_]) -> Points:
    """Stack the components that are not `fixed` in columns beside those that are, widest first."""
    if fixed.all():
        return points
    order = np.argsort(parts, kind="stable")
    starts = np.searchsorted(parts[order], np.arange(len(fixed)))
    coordinates = as_pairs(points[order])
    low, high = np.minimum.reduceat(coordinates, starts), np.maximum.reduceat(coordinates, starts)
    # Boxes have a margin and whole sides, so that like components line up.
    extent = np.round(high - low + 1.3 + np.minimum((high - low).max(axis=1)[:, None] / 5, 1))
    low, high = (low + high - extent) / 2, (low + high + extent) / 2
    (left, top), (right, bottom) = low[fixed].min(axis=0), high[fixed].max(axis=0)
    area = (right - left) * (bottom - top) + extent[~fixed].prod(axis=1).sum()
    floor = top + max(bottom - top, np.sqrt(area / ASPECT))

    corners = low.copy()
    loose = np.flatnonzero(~fixed)
    x, y = left, bottom  # The first column runs on below the fixed components.
    next_row = y
    for part in loose[np.lexsort(-extent[loose].T[::-1])].tolist():
        width, height = extent[part].tolist()
        if x + width > right + 0.5:
            x, y = left, next_row
        if x + width > right + 0.5 or y + 0.6 * height > floor:
            left, right = right, right + width
            x, y, next_row = left, top, top
        corners[part] = x, y
        x, next_row = x + width, max(next_row, y + height)
    return points + ((corners - low) @ [1, 1j])[parts]
