"""Exactly uniform connected graphs with given numbers of nodes and edges.

Search a connected graph breadth first. That gives a tree, and every other edge joins the node
being visited to one that waits in the queue. If there are a such open pairs, C(a, k) graphs with
k extra edges share the tree. So we draw a tree with weight C(a, k), then k of its open pairs.

The tree comes by rejection. Number the nodes in the order of the search. Drawing each one's parent
with probability ∝ (1 − q)^parent, and sorting, gives a tree weight (1 − q)^−a, and accepting it
with probability ∝ C(a, k)(1 − q)^a leaves C(a, k). Any q is exact; a well-chosen one is quick.
"""

import math

import numpy as np

from explorer.network.arguments import whole_number
from explorer.network.compiled import Indices, compiled
from explorer.network.streams import Wholes, distinct, substream, uniform


def connected_edges(nodes: int, edges: int, stream: int) -> Indices:
    """Draw uniformly among the connected graphs on 0..nodes−1, and return its (edges, 2) ends.

    Examples
    --------
    >>> connected_edges(nodes=5, edges=7, stream=1).shape
    (7, 2)
    """
    whole_number("nodes", nodes, 1)
    whole_number("edges", edges, nodes - 1, nodes * (nodes - 1) // 2)
    extra = edges - (nodes - 1)
    ends = np.empty((edges, 2), np.int32)
    parents = np.zeros(nodes, np.int64)
    if extra:
        _draw_weighted_tree(parents, extra, _edge_chance(nodes, edges), substream(stream, 0))
    else:
        _draw_tree(parents, substream(stream, 0))
    _write_edges(parents, ends, substream(stream, 1), substream(stream, 2))
    return ends


def _edge_chance(nodes: int, edges: int) -> float:
    """Return the q at which a connected G(n, q) has about this many edges.

    Its mean degree tends to c / tanh(c / 2), where c = nq.
    """
    from scipy.optimize import brentq

    degree = 2 * edges / (nodes - 1)
    chance = brentq(lambda c: c / math.tanh(c / 2) - degree, 1e-9, degree + 1) / nodes
    return min(chance, 1 - 1 / nodes**2)


@compiled
def _draw_tree(parents: Wholes, stream: int) -> None:
    """Draw the search of a uniform tree: of random child counts, just one rotation is a tree's."""
    nodes = len(parents)
    children = np.zeros(nodes, np.int64)
    for node in range(1, nodes):
        children[int(uniform(stream, node) * nodes)] += 1
    queue = lowest = root = 0
    for node in range(nodes):
        queue += children[node] - 1
        if queue < lowest:
            lowest, root = queue, node + 1
    child = 1
    for node in range(nodes):
        for _ in range(children[(root + node) % nodes]):
            parents[child] = node
            child += 1


@compiled
def _draw_weighted_tree(parents: Wholes, extra: int, chance: float, stream: int) -> None:
    """Draw the search of a tree with weight C(its open pairs, `extra`)."""
    nodes = len(parents)
    decay = math.log1p(-chance)
    reach = math.expm1(decay * (nodes - 1))
    most_pairs = (nodes - 1) * (nodes - 2) // 2
    peak = _log_acceptance(max(extra, min(int(extra / chance), most_pairs)), extra, decay)
    for attempt in range(2**62):
        draws = substream(stream, attempt)
        open_pairs, above = most_pairs, 1.0
        for node in range(1, nodes):
            # Sorted uniform numbers, one at a time, so that a failure shows early.
            above *= (1 - uniform(draws, node)) ** (1 / (nodes - node))
            parents[node] = int(math.log1p((1 - above) * reach) / decay)
            open_pairs -= parents[node]
            if parents[node] >= node or open_pairs < extra:
                break
        else:
            if uniform(draws, nodes) < math.exp(_log_acceptance(open_pairs, extra, decay) - peak):
                return


@compiled
def _log_acceptance(open_pairs: int, extra: int, decay: float) -> float:
    return math.lgamma(open_pairs + 1) - math.lgamma(open_pairs - extra + 1) + decay * open_pairs


@compiled
def _write_edges(parents: Wholes, ends: Indices, naming: int, pairing: int) -> None:
    """Fill `ends` with the tree's edges and then random open pairs, under random names."""
    nodes = len(parents)
    names = distinct(naming, nodes, nodes)
    # A node waits in the queue while those between its parent and itself are visited.
    pairs_through = np.zeros(nodes, np.int64)
    for node in range(1, nodes):
        ends[node - 1, 0], ends[node - 1, 1] = names[parents[node]], names[node]
        pairs_through[node] = pairs_through[node - 1] + node - parents[node] - 1
    pairs = distinct(pairing, pairs_through[-1], len(ends) - (nodes - 1))
    for edge in range(nodes - 1, len(ends)):
        pair = pairs[edge - (nodes - 1)]
        low, node = 0, nodes - 1
        while node - low > 1:
            middle = (low + node) // 2
            low, node = (low, middle) if pair < pairs_through[middle] else (middle, node)
        ends[edge, 0], ends[edge, 1] = names[node - (pairs_through[node] - pair)], names[node]
