"""The micro and macro pictures of a scene, and colouring by a node attribute."""

from __future__ import annotations

import math
from collections import Counter
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from explorer.network.compiled import Indices
from explorer.network.core import Network
from explorer.network.wording import counted
from explorer.panels.emergence.scene import Scene
from explorer.plotting.palette import PALETTE
from explorer.views.network import Picture

BANDS = 5


def both_scales(scene: Scene) -> tuple[Picture, Picture]:
    """Draw the micro network coloured by macro-node, and the macro network."""
    scale, network = scene.scale, scene.network
    tags = scale.node_tags
    macro = f"Macro: {counted(len(scale.tags), 'node')}" if scene.final else "Macro: searching…"
    return (
        Picture(network, scene.positions, f"Micro: {counted(network.size, 'node')}", tags=tags),
        Picture(network, scene.positions, macro, tags=tags, lumped=True),
    )


def matching_tags(tags: Indices, model: Indices) -> Indices:
    """Retag groups so that each has the colour of the group of `model` that it most overlaps."""
    both = (tags >= 0) & (model >= 0)
    overlaps = Counter(zip(tags[both].tolist(), model[both].tolist(), strict=True))
    renamed, taken = np.arange(tags.max() + 2) + model.max() + 1, set()
    for (tag, like), _ in overlaps.most_common():
        if renamed[tag] > model.max() and like not in taken:
            renamed[tag] = like
            taken.add(like)
    renamed[-1] = -1
    return renamed[tags].astype(np.int32)


def attribute_names(network: Network) -> list[Any]:
    """Return the attributes that any node has."""
    return list(dict.fromkeys(name for row in network.attributes or () for name in row))


def attribute_tags(network: Network, name: Any) -> tuple[Indices, list[str]]:
    """Tag nodes by an attribute's commonest values, or by quantiles if it is a varied number."""
    values: list[Any] = [row.get(name) for row in network.attributes or ()]
    known = [value for value in values if not _is_missing(value)]
    commonest = [text for text, _ in Counter(map(str, known)).most_common()]
    if len(commonest) > len(PALETTE) and all(isinstance(value, Real) for value in known):
        edges = np.unique(np.quantile(np.array(known, float), np.linspace(0, 1, BANDS + 1)))
        tags = [-1 if _is_missing(at) else np.searchsorted(edges[1:-1], at) for at in values]
        return np.array(tags, np.int32), [
            f"{low:.3g} to {high:.3g}" for low, high in pairwise(edges)
        ]
    number = {text: tag for tag, text in enumerate(commonest[: len(PALETTE)])}
    tags = [-1 if _is_missing(value) else number.get(str(value), -1) for value in values]
    return np.array(tags, np.int32), list(number)


def _is_missing(value: object) -> bool:
    return value is None or (isinstance(value, float) and not math.isfinite(value))
