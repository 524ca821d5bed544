"""Nodes in an order along which the clusters at every ε are consecutive runs."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from itertools import chain
from typing import NamedTuple

import numpy as np

from explorer.emergence.spectral.hub_tree import HubTree
from explorer.emergence.spectral.similarity import (
    MIN_SAMPLES,
    NEAREST,
    Pairs,
    Profiles,
    near_pairs,
    profiles,
)
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.stationary import occupancy

# Up to this many pairs are kept from the search for core distances. More are found a second time.
_PAIRS_KEPT = 20_000_000
_PAIRS_PER_FOREST = 2_000_000
_OCTAVES = 32
_WINDOW = 8


class Ordering(NamedTuple):
    """A reachability plot: `order[i]` joins the node before it once ε ≥ `distances[i]`."""

    order: Indices
    distances: Reals

    def clusters(self, epsilon: float) -> Indices:
        """Return each node's cluster at ε."""
        labels = np.empty(len(self.order), np.int32)
        labels[self.order] = np.cumsum(self.distances > epsilon) - 1
        return labels


def no_clusters(size: int) -> dict[int, Ordering]:
    """Return orderings in which no node ever joins another."""
    ordering = Ordering(np.arange(size, dtype=np.int32), np.full(size, np.inf))
    return dict.fromkeys(MIN_SAMPLES, ordering)


def spectral_orderings(network: Network, stop: Stop) -> dict[int, Ordering]:
    """For each `min_samples`, grow the minimum spanning forest of the mutual reachability.

    The mutual reachability of two nodes is the largest of their distance and their two core
    distances. A core distance is the radius that holds `min_samples` nodes, the centre included.
    """
    if not len(network.walk.weights):
        return no_clusters(network.size)
    occupancy(network, stop)
    distinct = profiles(network)
    cores = np.where(np.arange(1, NEAREST + 1) < distinct.copies[:, None], 0.0, np.inf)
    tree = HubTree.if_quicker(distinct.rows, stop)
    blocks = partial(near_pairs, distinct.rows) if tree is None else tree.near_pairs
    kept, seen, likely = [], 0, []
    for block in blocks():
        raise_if_stopped(stop)
        _note_nearest(*block, distinct.copies, cores)
        kept.append(block)
        seen += len(block.first)
        if seen > _PAIRS_KEPT:
            likely += [_likely_links(block, cores) for block in kept]
            kept.clear()
    cores = np.ascontiguousarray(cores.T)
    spanning = () if tree is None else tree.spanning_pairs(cores)
    forests = _forests(chain(kept or blocks(), spanning), likely, cores, stop)
    return {
        min_samples: _with_copies(forest, core, distinct)
        for min_samples, forest, core in zip(MIN_SAMPLES, forests, cores, strict=True)
    }


def _likely_links(pairs: Pairs, cores: Reals) -> Pairs:
    """Pick a few pairs for each row: its nearest, and the rows that follow it at its hub."""
    likely = pairs.distances < 2 * cores[:, -1].take(pairs.first)
    likely |= pairs.second <= pairs.first + _WINDOW
    chosen = np.flatnonzero(likely)[: 8 * _WINDOW * len(np.unique(pairs.first[likely]))]
    return Pairs._make(part[chosen] for part in pairs)


def _forests(
    blocks: Iterable[Pairs], batch: list[Pairs], cores: Reals, stop: Stop
) -> list[Ordering]:
    """Span one batch of pairs after another, carrying forward only those that some forest uses.

    A first `batch` of likely links joins most rows early, so that most later pairs are dropped.
    """
    clusters, waiting = None, _PAIRS_PER_FOREST if batch else 0
    for block in blocks:
        raise_if_stopped(stop)
        if waiting >= _PAIRS_PER_FOREST:
            forests, used = _span(batch, cores)
            batch, clusters, waiting = [used], _clusters_by_octave(forests[-1]), 0
        batch.append(block if clusters is None else _not_yet_joined(block, clusters))
        waiting += len(batch[-1].first)
    return _span(batch, cores)[0]


def _span(batch: list[Pairs], cores: Reals) -> tuple[list[Ordering], Pairs]:
    """Return a forest for each row of core distances, and the pairs that the forests use."""
    size = cores.shape[1]
    pairs = Pairs._make(map(np.concatenate, zip(*batch, strict=True)))
    starts = np.zeros(size + 2, np.int32)
    others, lengths = np.empty(2 * len(pairs.first), np.int32), np.empty(2 * len(pairs.first))
    _list_neighbours(*pairs, starts, others, lengths)
    forests, used = [], np.full((len(cores), size), -1, np.int32)
    for core, links in zip(cores, used, strict=True):
        order, reach = np.empty(size, np.int32), np.full(size + 1, np.inf)
        winners = np.full(2 * size, size, np.int32)
        _grow_forest(starts, others, lengths, core.copy(), winners, reach, links, order)
        forests.append(Ordering(order, reach[order]))
    entries = np.flatnonzero(np.bincount(used[used >= 0]))
    owners = np.searchsorted(starts[: size + 1], entries, "right").astype(np.int32) - 1
    return forests, Pairs(owners, others[entries], lengths[entries])


def _clusters_by_octave(forest: Ordering) -> Indices:
    """Return each row's cluster at ε = 1/2, 1/4, … down to below the smallest distance but 0."""
    clusters = np.empty((_OCTAVES, len(forest.order)), np.int32)
    epsilons = 0.5 ** np.arange(1, _OCTAVES + 1)
    clusters[:, forest.order] = np.cumsum(forest.distances > epsilons[:, None], axis=1)
    return clusters


def _not_yet_joined(pairs: Pairs, clusters: Indices) -> Pairs:
    """Drop pairs that the largest `min_samples`, and so every one, joins at a smaller ε."""
    apart = np.empty(len(pairs.first), np.int32)
    count = _list_apart(pairs.first, pairs.second, pairs.distances.view(np.int64), clusters, apart)
    return Pairs._make(part[apart[:count]] for part in pairs)


def _with_copies(forest: Ordering, core: Reals, distinct: Profiles) -> Ordering:
    """Put back the nodes that share a row, each after the first, and then the sinks."""
    size = len(forest.order)
    place = np.full(size + 1, size)
    place[forest.order] = np.arange(size)
    order = np.argsort(place[distinct.row_of], kind="stable").astype(np.int32)
    distances = np.append(core, np.inf)[distinct.row_of[order]]
    copies = distinct.copies[forest.order]
    distances[np.cumsum(copies) - copies] = forest.distances
    return Ordering(order, distances)


@compiled
def _note_nearest(
    first: Indices, second: Indices, distances: Reals, copies: Indices, nearest: Reals
) -> None:
    """Keep each row of `nearest` as the ascending distances to that profile's nearest nodes."""
    for pair in range(len(first)):
        row, other, distance = first[pair], second[pair], distances[pair]
        for _ in range(2):
            left = copies[other]
            while distance < nearest[row, NEAREST - 1] and left:
                place = NEAREST - 1
                while place and nearest[row, place - 1] > distance:
                    nearest[row, place] = nearest[row, place - 1]
                    place -= 1
                nearest[row, place] = distance
                left -= 1
            row, other = other, row


@compiled
def _list_apart(
    first: Indices, second: Indices, distance_bits: np.ndarray, clusters: Indices, apart: Indices
) -> int:
    """List and count the pairs that are in two clusters at the octave below their distance."""
    count = 0
    for pair in range(len(first)):
        octave = min(1022 - (distance_bits[pair] >> 52), _OCTAVES - 1)  # A float's exponent.
        apart[count] = pair
        count += clusters[octave, first[pair]] != clusters[octave, second[pair]]
    return count


@compiled
def _list_neighbours(
    first: Indices,
    second: Indices,
    distances: Reals,
    starts: Indices,
    others: Indices,
    lengths: Reals,
) -> None:
    """Write each pair into the compressed rows of both its ends."""
    for pair in range(len(first)):
        starts[first[pair] + 2] += 1
        starts[second[pair] + 2] += 1
    for row in range(2, len(starts)):
        starts[row] += starts[row - 1]
    for pair in range(len(first)):
        row, other = first[pair], second[pair]
        for _ in range(2):
            entry = starts[row + 1]
            others[entry], lengths[entry] = other, distances[pair]
            starts[row + 1] = entry + 1
            row, other = other, row


@compiled
def _grow_forest(
    starts: Indices,
    others: Indices,
    lengths: Reals,
    core: Reals,
    winners: Indices,
    reach: Reals,
    links: Indices,
    order: Indices,
) -> None:
    """Prim's algorithm. `winners` is a tournament tree of the waiting rows, nearest on top.

    A row that has been taken is marked by a negative core distance.
    """
    size, fresh = len(order), 0
    for step in range(size):
        row = winners[1]
        if row == size:
            while core[fresh] < 0:
                fresh += 1
            row = fresh
        order[step] = row
        radius, core[row] = core[row], -1.0
        slot = size + row
        winners[slot] = size
        while slot > 1:
            slot //= 2
            left, right = winners[2 * slot], winners[2 * slot + 1]
            winners[slot] = right if reach[right] < reach[left] else left
        for entry in range(starts[row], starts[row + 1]):
            other = others[entry]
            distance = max(lengths[entry], radius)
            if distance < reach[other] and 0 <= core[other] < reach[other]:
                reach[other], links[other] = max(distance, core[other]), entry
                slot = size + other
                while slot and reach[other] <= reach[winners[slot]]:
                    winners[slot] = other
                    slot //= 2
