"""Colouring a picture: by group, by a node attribute, or by a value for each node."""

import math
from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import replace
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial import Delaunay, KDTree

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.layout.groups import group_centres
from explorer.plotting.palette import GROUP_COLOURS, PALETTE, SHADES
from explorer.plotting.picture import Colouring, Picture


def grouped(
    picture: Picture, tags: ArrayLike, names: Mapping[int, str], outlined: bool = False
) -> Picture:
    """Colour and label groups of nodes. A tag of −1 is for a node in none.

    A group has the colour of its tag, unless a group nearby with a lower tag has that already.
    """
    tags = np.asarray(tags, np.int32)
    colours = _distinct_colours(picture.positions, tags)
    return replace(picture, tags=tags, group_names=names, group_colours=colours, outlined=outlined)


def attribute_names(network: Network) -> list[Hashable]:
    """Return the attributes that any node has."""
    return list(dict.fromkeys(name for row in network.attributes or () for name in row))


def attribute_values(network: Network, name: Hashable) -> list[object]:
    """Return each node's value of an attribute, with None where it has none."""
    if name not in (names := attribute_names(network)):
        raise ValueError(f"no node has the attribute {name!r}: they have {names or 'none'}")
    values = [row.get(name) for row in network.attributes or ()]
    return [None if _is_missing(value) else value for value in values]


def coloured_by(picture: Picture, attribute: Hashable) -> Picture:
    """Colour nodes by an attribute's commonest values, or shade them if it is a varied number."""
    values = attribute_values(picture.network, attribute)
    known = [value for value in values if value is not None]
    commonest = [text for text, _ in Counter(map(str, known)).most_common()]
    if len(commonest) > len(PALETTE) and all(isinstance(value, Real) for value in known):
        return shaded(picture, np.array(values, float), str(attribute))
    code = {text: code for code, text in enumerate(commonest[: len(PALETTE)])}
    codes = [-1 if value is None else code.get(str(value), -1) for value in values]
    # Starting halfway along the palette, so that the colours are not taken for the macro-nodes'.
    colours = PALETTE[len(PALETTE) // 2 :] + PALETTE[: len(PALETTE) // 2]
    rest = "other" if len(commonest) > len(PALETTE) else "none"
    return replace(picture, colouring=Colouring(codes, list(code), colours, str(attribute), rest))


def shaded(
    picture: Picture, values: ArrayLike, title: str, limits: tuple[float, float] | None = None
) -> Picture:
    """Shade nodes by a value, in equal bands between `limits` or else by quantile. NaN is grey."""
    values, shares = np.asarray(values, float), np.linspace(0, 1, len(SHADES) + 1)
    known = np.isfinite(values)
    bounds = np.unique(np.quantile(limits or (values[known] if known.any() else [0]), shares))
    bounds = bounds if len(bounds) > 1 else bounds.repeat(2)
    codes = np.where(known, np.searchsorted(bounds[1:-1], values), -1)
    for digits in range(3, 18):  # As few as tell the bounds apart.
        texts = [_number(bound, digits) for bound in bounds]
        if len(set(texts)) == len(set(bounds)):
            break
    names = [f"{low} to {high}" for low, high in pairwise(texts)]
    colours = [SHADES[round(at)] for at in np.linspace(0, len(SHADES) - 1, len(names))]
    return replace(picture, colouring=Colouring(codes, names, colours, title, "none"))


def _number(value: float, digits: int) -> str:
    return f"{float(f'{value:.{digits}g}'):,.15g}".replace("-", "−")


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))


def _distinct_colours(positions: Reals, tags: Indices) -> dict[int, str]:
    """Give each group the first colour, from its tag's on, that the fewest near it have."""
    inside = tags >= 0
    present, groups = np.unique(tags[inside], return_inverse=True)
    chosen = (present % len(GROUP_COLOURS)).tolist()
    if len(set(chosen)) < len(chosen):
        earlier: list[list[int]] = [[] for _ in chosen]
        for later, first in _near_pairs(positions[inside], groups.astype(np.int32)).tolist():
            earlier[later].append(first)
        for group, near in enumerate(earlier):
            taken = [chosen[other] for other in near]
            if chosen[group] in taken:
                choices = np.roll(range(len(GROUP_COLOURS)), -chosen[group]).tolist()
                chosen[group] = min(choices, key=taken.count)
    return {tag: GROUP_COLOURS[place] for tag, place in zip(present.tolist(), chosen, strict=True)}


def _near_pairs(positions: Reals, groups: Indices) -> np.ndarray:
    """Return the pairs of groups whose centres or members are neighbours, the higher first."""
    centres = group_centres(positions, groups)
    some = slice(None, None, 1 + len(groups) // 2000)  # A sample finds where large groups meet.
    nearest = KDTree(positions[some]).query(positions[some], min(4, len(groups)))[1]
    pairs = [groups[some][nearest[:, [0, rank]]] for rank in range(1, nearest.shape[1])]
    if len(centres) < 4:
        pairs.append(np.column_stack(np.triu_indices(len(centres))))
    else:  # QJ perturbs the points, since ones in a line have no triangulation.
        corners = Delaunay(centres, qhull_options="QJ").simplices
        pairs.append(corners[:, [0, 1, 1, 2, 2, 0]].reshape(-1, 2))
    low, high = np.sort(np.concatenate(pairs).astype(np.int64)).T
    distinct = np.unique((high * len(centres) + low)[low < high])
    return np.column_stack(np.divmod(distinct, len(centres)))
