"""Networks grown by nonlinear preferential attachment."""

from __future__ import annotations

import math

import networkx as nx
import numpy as np

from explorer.network.arguments import Seed, real_number, whole_number
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.convert import to_networkx
from explorer.network.core import Network
from explorer.network.streams import fresh_stream, substream, uniform

MOST_EDGES = 5_000_000

# Below ±log k for any degree k, so that a node that cannot be picked never sets a subtree's scale.
_ABSENT = -100.0
# Between compiled calls, Ctrl-C is noticed.
_PICKS_PER_CALL = 100_000


def preferential_attachment(
    n: int = 150, m: int = 1, alpha: float = 1.0, seed: Seed = None
) -> nx.Graph:
    """Grow a graph in which new nodes attach to old ones with probability ∝ degree^α.

    Growth starts from the complete graph on m + 1 nodes. One seed makes the same random draws at
    every α, so nearby values of α give related graphs.

    Parameters
    ----------
    n
        The number of nodes, above m. The product n·m may be at most 5,000,000.
    m
        The number of distinct targets that each new node picks.
    alpha
        Any finite number: 0 attaches uniformly, 1 gives a scale-free graph, and above 2 one hub
        takes nearly every edge.
    seed
        An int, a NumPy Generator or None.

    Returns
    -------
    networkx.Graph
        On nodes 0..n−1, in order of arrival.

    Examples
    --------
    >>> preferential_attachment(n=150, m=1, alpha=1.5, seed=1).number_of_edges()
    149
    """
    return to_networkx(attachment_network(n, m, alpha, seed))


def attachment_network(n: int, m: int, alpha: float, seed: Seed = None) -> Network:
    """Return the graph of `preferential_attachment` in the internal form."""
    n = whole_number("n", n, 2, MOST_EDGES)
    m = whole_number("m", m, 1, min(n - 1, MOST_EDGES // n))
    alpha = real_number("alpha", alpha)
    stream = fresh_stream(seed)

    slots = 2 << (n - 1).bit_length()
    tree = np.zeros((slots, 3))
    tree[:, 0] = _ABSENT
    targets = np.empty((n - m - 1, m), np.int32)
    degrees, steps = np.full(n, m, np.int32), 1 + _PICKS_PER_CALL // m
    for start in range(0, len(targets), steps):
        _attach(stream, alpha, degrees, tree, targets[: start + steps], start)

    first, second = np.nonzero(np.tri(m + 1, k=-1, dtype=bool))
    first = np.concatenate([first, np.repeat(np.arange(m + 1, n), m)])
    return Network.simple(n, np.column_stack([first, np.concatenate([second, targets.ravel()])]))


@compiled
def _attach(
    stream: int, alpha: float, degrees: Indices, tree: Reals, targets: Indices, start: int
) -> None:
    """Pick the targets of each new node from `start` on, by descending the tree.

    Each fork has a draw of its own, so a small change of α alters few picks. With one draw that is
    rescaled on the way down, a change near the root would alter nearly all of them.
    """
    leaves, m = len(tree) // 2, targets.shape[1]
    for node in range(0 if start else m + 1):
        _set_weight(tree, node, degrees[node], alpha, 1.0)
    for step in range(start, len(targets)):
        for pick in range(m):
            draws, slot = substream(stream, step * m + pick), 1
            while slot < leaves:
                slot = 2 * slot + (uniform(draws, slot) >= tree[slot, 2])
            node = slot - leaves
            targets[step, pick] = node
            degrees[node] += 1
            if pick < m - 1:
                _set_weight(tree, node, degrees[node], alpha, 0.0)
        for pick in range(m + 1):
            node = targets[step, pick] if pick < m else m + 1 + step
            _set_weight(tree, node, degrees[node], alpha, 1.0)


@compiled
def _set_weight(tree: Reals, node: int, degree: int, alpha: float, present: float) -> None:
    """Give a node the weight present·degree^α in a binary tree of sums.

    A slot holds a level, a mass and its left child's share. Its weight is mass·exp(|α|·level),
    and only ratios of weights are ever formed, so no α overflows.
    """
    slot = len(tree) // 2 + node
    tree[slot, 0] = math.copysign(math.log(degree), alpha) if present else _ABSENT
    tree[slot, 1] = present
    while slot > 1:
        slot //= 2
        left, right = tree[2 * slot, 1], tree[2 * slot + 1, 1]
        lead = tree[2 * slot, 0] - tree[2 * slot + 1, 0]
        if lead > 0:
            right *= math.exp(-abs(alpha) * lead)
        elif lead < 0:
            left *= math.exp(abs(alpha) * lead)
        tree[slot, 0] = tree[2 * slot + (lead < 0), 0]
        tree[slot, 1] = left + right
        tree[slot, 2] = left / (left + right) if right else 1.0
