"""Where a pool's graphs are drawn. A graph's nodes keep their places in its products."""

from __future__ import annotations

from collections import OrderedDict
from dataclasses import dataclass

import numpy as np

from explorer.assembly.gluing import Join
from explorer.assembly.trajectory import Trajectory
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.layout.positions import node_positions
from explorer.panels.base.property_values import PropertyCache
from explorer.views.pool import thumbnail

HOLD = 0.4
# Besides the pool on show, about this many graphs, or nodes, are remembered.
KEPT_GRAPHS = 200
KEPT_NODES = 500_000


@dataclass(frozen=True, eq=False)
class Placed:
    """A graph of the pool, ready to draw. `keys` name its nodes across the steps."""

    network: Network
    positions: Reals
    keys: Indices
    thumbnail: str
    measured: PropertyCache


class Places:
    """Lays out pools, remembering the graphs that rewound and longer runs share."""

    def __init__(self) -> None:
        self._known: OrderedDict[tuple, Placed] = OrderedDict()
        self._keys_given = 0

    def pool(self, run: Trajectory, step: int, stop: Stop) -> list[Placed]:
        """Return the pool after `step`."""
        pool: list[Placed] = []
        for index in range(len(run.start) + step):
            raise_if_stopped(stop)
            network, made_at = run.network(index), index - len(run.start) + 1
            parent = kept = None
            if made_at > 0 and not run.erased:
                merge = run.merges[made_at - 1]
                parent, kept = _larger_side(run.join(made_at), pool[merge.left], pool[merge.right])
            key = (parent, network.pattern, None if kept is None else kept.tobytes())
            if key not in self._known:
                self._known[key] = self._place(network, parent, kept)
            self._known.move_to_end(key)
            pool.append(self._known[key])
        nodes = sum(placed.network.size for placed in self._known.values())
        while (spare := len(self._known) - len(pool)) > 0:
            if spare <= KEPT_GRAPHS and nodes <= KEPT_NODES:
                break
            nodes -= self._known.popitem(last=False)[1].network.size
        return pool

    def _place(self, network: Network, parent: Placed | None, kept: Indices | None) -> Placed:
        keys = ((self._keys_given + np.arange(network.size)) % 2**31).astype(np.int32)
        self._keys_given += network.size
        if parent is None or kept is None:
            positions = node_positions(network)
        else:
            positions, keys[kept] = _around(network, parent, kept), parent.keys
        return Placed(
            network, positions, keys, thumbnail(network, positions), PropertyCache(network)
        )


def product_positions(join: Join, left: Placed, right: Placed) -> Reals:
    """Return where a product's nodes will be, once it is in the pool."""
    return _around(join.product, *_larger_side(join, left, right))


def _around(network: Network, parent: Placed, kept: Indices) -> Reals:
    """Lay a product out around its parent, whose nodes became those that are `kept`."""
    start = np.full((network.size, 2), np.nan)
    start[kept] = parent.positions
    # A parent that is no more than half of the product would only cramp it.
    firm = parent.network.size > max(6, 0.6 * network.size)
    return node_positions(network, start, hold=HOLD if firm else HOLD / 4)


def _larger_side(join: Join, left: Placed, right: Placed) -> tuple[Placed, Indices]:
    """Return the larger of L and R, or L if they tie, and where its nodes are in the product."""
    if join.right.size > join.left.size:
        return right, join.right_nodes
    return left, np.arange(join.left.size, dtype=np.int32)
