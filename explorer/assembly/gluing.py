"""One step: choosing vertex pairs, and gluing two graphs along them.

Graphs here are (m, 2) arrays of edge ends. The product keeps L's nodes as 0..|L|−1, and R's
unpaired nodes follow in their own order.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.assembly.plan import LEFT_PAIRS, NEW_LEFT, NEW_RIGHT, RIGHT_PAIRS
from explorer.network.compiled import Indices, compiled
from explorer.network.core import Network
from explorer.network.generators.connected import connected_edges
from explorer.network.streams import distinct, empty_set, find_slot, substream


class Wiring(NamedTuple):
    """A simple graph as its number of nodes and the (m, 2) ends of its edges."""

    size: int
    ends: Indices


@dataclass(frozen=True, eq=False)
class Join:
    """What happened at one step.

    Attributes
    ----------
    left, right, product : Network
        The product keeps the numbers of the left graph's nodes.
    pairs : (M, 2) array
        Each row is a node of the left graph and the node of the right one that merged with it.
    right_nodes : array
        For each node of the right graph, its number in the product.
    combined_edges : int
        How many parallel edges were combined.
    """

    left: Network
    right: Network
    product: Network
    pairs: Indices
    right_nodes: Indices
    combined_edges: int


def glued(left: Wiring, right: Wiring, pairs: Indices) -> Wiring:
    """Return the product of two graphs."""
    ends = np.empty((len(left.ends) + len(right.ends), 2), np.int32)
    count = glue(*left, *right, pairs, ends)
    return Wiring(left.size + right.size - len(pairs), ends[:count])


def stand_ins(
    stream: int, index: int, left: tuple[int, int], right: tuple[int, int]
) -> tuple[Wiring, Wiring]:
    """Draw the uniform connected graphs, of these (nodes, edges), that replace L and R."""
    draws = substream(stream, index)
    return (
        Wiring(left[0], connected_edges(*left, substream(draws, NEW_LEFT))),
        Wiring(right[0], connected_edges(*right, substream(draws, NEW_RIGHT))),
    )


@compiled
def draw_pairs(stream: int, index: int, left_size: int, right_size: int, merges: int) -> Indices:
    """Draw the vertex pairs that make graph `index` of the pool. No node is in two pairs."""
    draws = substream(stream, index)
    left = distinct(substream(draws, LEFT_PAIRS), left_size, merges)
    right = distinct(substream(draws, RIGHT_PAIRS), right_size, merges)
    pairs = np.empty((merges, 2), np.int32)
    for pair in range(merges):
        pairs[pair, 0], pairs[pair, 1] = left[pair], right[pair]
    return pairs


@compiled
def place_right(left_size: int, right_size: int, pairs: Indices) -> Indices:
    """Return the number in the product of each of R's nodes."""
    places = np.empty(right_size, np.int32)
    for node in range(right_size):
        places[node] = -1
    for pair in range(len(pairs)):
        places[pairs[pair, 1]] = pairs[pair, 0]
    size = left_size
    for node in range(right_size):
        if places[node] < 0:
            places[node] = size
            size += 1
    return places


@compiled
def glue(
    left_size: int, left: Indices, right_size: int, right: Indices, pairs: Indices, ends: Indices
) -> int:
    """Write the product's edges at the start of `ends`, and return how many there are."""
    merges = len(pairs)
    paired = np.zeros(left_size, np.int64)
    for pair in range(merges):
        paired[pairs[pair, 0]] = 1
    # Only an edge between two paired nodes can come from both sides.
    inner = empty_set(min(len(left), merges * (merges - 1) // 2))
    for edge in range(len(left)):
        first, second = left[edge, 0], left[edge, 1]
        ends[edge, 0], ends[edge, 1] = first, second
        if paired[first] and paired[second]:
            key = min(first, second) * left_size + max(first, second)
            inner[find_slot(inner, key)] = key + 1
    places = place_right(left_size, right_size, pairs)
    count = len(left)
    for edge in range(len(right)):
        first, second = places[right[edge, 0]], places[right[edge, 1]]
        low, high = min(first, second), max(first, second)
        if high >= left_size or not inner[find_slot(inner, low * left_size + high)]:
            ends[count, 0], ends[count, 1] = low, high
            count += 1
    return count
