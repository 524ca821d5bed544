"""Where to draw each node."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse.csgraph import connected_components

from explorer.network.arguments import real_number, whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.layout.distances import over_springs, springs
from explorer.network.layout.edges import drawn_edges, is_dense
from explorer.network.layout.forces import relax, separate
from explorer.network.layout.given import Positions
from explorer.network.layout.hub_rings import ring_hubs
from explorer.network.layout.packing import Points, align, as_pairs, level, means, pack

MOST_NODES = 2_000_000
SPACING = 0.6
LAST_STEP = 0.025
GUIDED = 6  # This many of the first passes pull nodes back towards their starting positions.
SEPARATING = 4  # This many of the last passes push apart nodes that touch.


def layout(
    network: GraphLike, start: Positions = None, *, hold: float = 0.0
) -> dict[Hashable, Reals]:
    """Place the nodes of a graph in the plane, the same way every time.

    The layout lowers the stress Σ (|xᵢ − xⱼ| − dᵢⱼ)² / dᵢⱼ² over a sample of pairs, where d is the
    distance along the skeleton. An edge has length 1, or more where a hub, a heavy branch or a
    dense component needs room. Nodes closer than 0.6 are then pushed apart. Time and memory grow
    as n log n.

    Parameters
    ----------
    network
        Any graph of up to 2,000,000 nodes. Weights, directions and self-loops are not used, and
        a very dense graph is laid out by 20 edges of each node.
    start
        Earlier positions by node, or as an (n, 2) array with rows of NaN for new nodes. The result
        stays in their frame, and moves from them only as far as the graph has changed.
    hold
        How firmly the nodes in `start` keep their places, from 0 to 1 (not moved at all). About
        0.4 suits a graph that grows. At 0, all but the largest component are packed anew.

    Returns
    -------
    dict
        Each node's (x, y), as ``nx.draw`` takes them. Without `start`, each component's long axis
        is horizontal.

    References
    ----------
    Zheng, Pawar and Goodman, "Graph drawing by stochastic gradient descent", arXiv:1710.04626.

    Examples
    --------
    >>> import networkx as nx
    >>> positions = layout(nx.path_graph("abcde"))
    >>> abs(positions["a"] - positions["e"]).round()
    array([4., 0.])
    """
    network = as_network(network, weight=None)
    rows: Any = start
    if isinstance(start, Mapping):
        rows = [start.get(name, (np.nan, np.nan)) for name in network.names]
    return dict(zip(network.names, node_positions(network, rows, hold=hold), strict=True))


def node_positions(
    network: Network, start: ArrayLike | None = None, *, hold: float = 0.0, quick: bool = False
) -> Reals:
    """Return `layout` as an (n, 2) array. `start` is one too, with rows of NaN for new nodes.

    A `quick` layout keeps closer to its start, and for a large network does a fraction of the work.
    """
    dense = is_dense(network)
    skeleton = Network.simple(network.size, drawn_edges(network)[0]) if dense else network.skeleton
    hold = real_number("hold", hold, 0, 1)
    whole_number("the number of nodes to lay out", skeleton.size, 1, MOST_NODES)
    earlier, placed = _read_start(start, skeleton.size)
    # On a symmetric matrix strong components are the components, and are found without a copy.
    count, parts = connected_components(skeleton.matrix, connection="strong")
    points = _anneal(skeleton, parts, earlier, placed, hold, quick)

    known = np.bincount(parts, placed)
    if placed.any() and hold < 1:
        points = align(points, earlier, placed, parts)
    if not known.all():
        points = np.where(known[parts] > 0, points, level(points, parts))
    fixed = (known > 0) & (hold > 0)
    if not fixed.any():
        fixed = np.arange(count) == np.lexsort((np.bincount(parts), known))[-1]
    return as_pairs(pack(points, parts, fixed))


def _read_start(start: ArrayLike | None, size: int) -> tuple[Points, NDArray[np.bool_]]:
    """Return the earlier points, with 0 for a new node, and which nodes have one."""
    rows = np.full((size, 2), np.nan) if start is None else np.asarray(start, np.float64)
    if rows.shape != (size, 2):
        raise ValueError(f"start must have shape ({size}, 2), a row per node, not {rows.shape}")
    if np.isinf(rows).any():
        raise ValueError("start must hold finite numbers, or NaN for a new node, not infinity")
    points = rows[:, 0] + 1j * rows[:, 1]
    placed = ~np.isnan(points)
    return np.where(placed, points, 0), placed


def _anneal(
    network: Network,
    parts: Indices,
    earlier: Points,
    placed: NDArray[np.bool_],
    hold: float,
    quick: bool,
) -> Points:
    """Lower the stress of every component with ever smaller steps. Components may overlap."""
    rng = np.random.default_rng(0)
    # About 300 pivots for 150 nodes, 25 for 2,000, 10 up to 100,000, and never under 4.
    pivots = max(50_000 // network.size, min(1_000_000 // network.size, 10), 4)
    if quick:
        pivots = min(pivots, max(32_000_000 // network.size**2, 5))
    lengths, ends, settings = springs(network, parts, rng, pivots)
    # Placed nodes get a little noise too, or those on one spot or one line could never leave it.
    noise = (rng.random((network.size, 2)) - 0.5) @ [1, 1j]
    middle = means(earlier, parts, placed)[parts]
    home = np.where(placed, earlier + 1e-3 * (1 - hold) * noise, middle + noise)
    if not len(ends):
        return home

    first_step = settings[:, 0].max() ** 2
    if placed.all():  # The worse the start fits, the larger the first step.
        drawn = np.abs(home[network.sources] - home[network.indices]) + 1e-9
        misfit = np.mean((drawn - lengths) ** 2 * np.maximum(lengths / drawn, 1))
        first_step = np.clip(misfit, LAST_STEP, first_step)
    points = home.copy()
    positions = as_pairs(points)
    passes = np.clip(250_000 // len(ends), 12 if quick else 24, 64)
    for index, step in enumerate(np.geomspace(first_step, LAST_STEP, passes).tolist()):
        mobility = np.where(placed, (1 - hold) / (1 + 10 * hold * step), 1.0)
        if index < max(GUIDED, passes // 3 if quick else 0):
            points += placed * (home - points) / 2
        over_springs(len(ends), partial(relax, positions, mobility, ends, settings, step))
        if index >= passes - SEPARATING:
            separate(positions, mobility, parts, SPACING, 1)
    ring_hubs(points, network, ~placed | (hold == 0), SPACING)
    separate(positions, mobility, parts, SPACING, 30)
    return points
