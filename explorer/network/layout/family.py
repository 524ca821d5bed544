"""Layouts for the networks that a generator gives as one of its sliders moves."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.layout.positions import node_positions
from explorer.network.parameters import Parameter

ANCHORS = 10  # Along the whole slider.
MOST_NODES = 5_000  # A larger network is laid out afresh, to spare it the anchors' time.


def positions_along(
    network: Network, build: Callable[..., Network], values: Mapping[str, Any], parameter: Parameter
) -> Reals:
    """Lay out `network`, which is ``build(**values)``, to resemble its neighbours on a slider.

    Anchors stand at fixed steps out from the parameter's default, each laid out from the one
    before. A network starts from the last anchor on the way to it, so the result depends on
    `values` alone, and not on the path that the slider took.
    """
    if parameter.slider is None or network.size > MOST_NODES:
        return node_positions(network)
    start, end, _ = parameter.slider
    stride = (end - start) / ANCHORS
    steps = (min(max(values[parameter.name], start), end) - parameter.default) / stride
    others = tuple(sorted(item for item in values.items() if item[0] != parameter.name))
    anchor = _anchor(build, others, parameter.name, parameter.default, stride, int(0.999 * steps))
    if len(anchor) != network.size:
        return node_positions(network)
    return anchor if steps == 0 else node_positions(network, anchor)


@lru_cache(maxsize=2 * ANCHORS)
def _anchor(
    build: Callable[..., Network], others: tuple, name: str, default: float, stride: float, at: int
) -> Reals:
    network = build(**dict(others), **{name: type(default)(round(default + at * stride, 9))})
    before = None
    if at:
        before = _anchor(build, others, name, default, stride, at - 1 if at > 0 else at + 1)
    fits = before is not None and len(before) == network.size
    return node_positions(network, before if fits else None)
