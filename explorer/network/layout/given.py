"""Positions that come from the user: as an argument, or in the nodes' attributes."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import KDTree

from explorer.network.compiled import Reals
from explorer.network.core import Network

# An (n, 2) array in the order of the nodes, or each one's (x, y) by its name.
Positions = ArrayLike | Mapping[Hashable, ArrayLike] | None

NEAREST = 0.75  # The usual distance to the nearest node, in the layout's units.
_GEOGRAPHIC = (("longitude", "latitude"), ("lon", "lat"), ("lng", "lat"), ("long", "lat"))


def given_positions(network: Network, positions: Positions) -> Reals:
    """Check a user's positions, and return them as an (n, 2) array."""
    if isinstance(positions, Mapping):
        for name in (name for name in network.names if name not in positions):
            raise ValueError(f"positions has no entry for the node {name!r}")
        positions = [positions[name] for name in network.names]  # type: ignore[assignment]
    placed = np.array(positions, np.float64)
    if placed.shape != (network.size, 2):
        raise ValueError(f"positions must have the shape ({network.size}, 2), not {placed.shape}")
    if not np.isfinite(placed).all():
        raise ValueError("positions must be finite numbers, not NaN or infinity")
    return placed


def own_positions(network: Network) -> Reals | None:
    """Return the positions that every node has as attributes, in the layout's units, or None.

    They are longitude and latitude, with north at the top, or else x and y or a pair "pos". That y
    runs downwards as on a screen, unless the attribute "y_axis" is "up". Positions that are all
    equal count as none.
    """
    rows = network.attributes
    if not rows:
        return None
    keys = {str(key).lower().strip("_"): key for key in rows[0]}
    for names in (*_GEOGRAPHIC, ("x", "y"), ("pos",), ("position",)):
        if not all(name in keys for name in names):
            continue
        try:
            placed = given_positions(network, [_pair(row, names, keys) for row in rows])
        except (KeyError, TypeError, ValueError):
            continue
        if np.ptp(placed, axis=0).any():
            if names in _GEOGRAPHIC or str(rows[0].get("y_axis")) == "up":
                placed[:, 1] *= -1
            return (placed - placed.mean(axis=0)) / unit_of(placed)
    return None


def unit_of(positions: Reals) -> float:
    """Return the length that plays the part of the layout's 1 among these positions."""
    distinct = np.unique(positions, axis=0)
    if len(distinct) < 2:
        return 1.0
    return float(np.median(KDTree(distinct).query(distinct, 2)[0][:, 1])) / NEAREST


def _pair(row: Mapping[Any, Any], names: tuple[str, ...], keys: dict[str, Any]) -> Any:
    values = [row[keys[name]] for name in names]
    if len(values) == 2:
        return values
    pair = values[0]
    return (pair.strip("()[]!").replace(",", " ").split() if isinstance(pair, str) else pair)[:2]
