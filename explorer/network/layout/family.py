"""Layouts for the networks that a generator gives as one of its sliders moves."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.layout.positions import node_positions
from explorer.network.parameters import Parameter

MOST_NODES = 5_000  # A larger network is laid out afresh, since anchors would take too long.


def positions_along(
    network: Network, build: Callable[..., Network], values: Mapping[str, Any], parameter: Parameter
) -> Reals:
    """Lay out `network`, which is ``build(**values)``, to resemble its neighbours on a slider.

    Anchors are cached layouts at fixed steps from the parameter's default, each starting from the
    one before. A network starts from the last anchor between it and the default, so the result
    depends on `values` alone, and not on the path that the slider took.
    """
    if parameter.slider is None or network.size > MOST_NODES:
        return node_positions(network)
    start, end, step = parameter.slider
    stride = step * (2 + network.size // 500)  # Anchors cost more in a larger network.
    steps = (min(max(values[parameter.name], start), end) - parameter.default) / stride
    others = tuple(sorted(item for item in values.items() if item[0] != parameter.name))
    at = int(round(steps, 6))
    anchor = _anchor(build, others, parameter.name, parameter.default, stride, at)
    if len(anchor) != network.size:
        return node_positions(network)
    on_anchor = abs(values[parameter.name] - parameter.default - at * stride) < 1e-9
    return anchor if on_anchor else node_positions(network, anchor, quick=True)


@lru_cache(maxsize=128)
def _anchor(
    build: Callable[..., Network], others: tuple, name: str, default: float, stride: float, at: int
) -> Reals:
    network = build(**dict(others), **{name: type(default)(round(default + at * stride, 9))})
    before = None
    if at:
        before = _anchor(build, others, name, default, stride, at - 1 if at > 0 else at + 1)
    if before is None or len(before) != network.size:
        return node_positions(network)
    return node_positions(network, before, quick=True)
