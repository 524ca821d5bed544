"""Causal emergence at the cuts of an ordering."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy import uint32

from explorer.emergence.spectral.ordering import Ordering
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.core import Network
from explorer.network.stationary import occupancy

# A smaller gain, in bits, is rounding error.
NEGLIGIBLE = 1e-10

# The grid has three parts, each of 12 to 48 points: as many as take about this many entries.
_ENTRIES_PER_PART = 12_000_000
_EVERY_CUT = 300
_ROUGH_CUTS = 8
_ENTRIES_PER_CALL = 10_000_000


class Curve(NamedTuple):
    """Causal emergence against ε: `gains[i]` holds from `epsilons[i]` to the next cut."""

    epsilons: Reals
    gains: Reals


def distinct_cuts(ordering: Ordering) -> Reals:
    """Return 0 and, ascending, every ε below 1 at which the clusters change."""
    return np.unique(np.append(ordering.distances[ordering.distances < 1], 0.0))


def score_cuts(network: Network, ordering: Ordering, stop: Stop) -> Curve:
    """Score every distinct cut or, past a few hundred, a grid that closes in on the best."""
    cuts = distinct_cuts(ordering)
    if not (ordering.distances < 1).any():
        return Curve(cuts, np.zeros(1))
    information = _scorer(network, ordering)
    micro = information(np.array([-1.0]))[0]
    gains = np.full(len(cuts), -np.inf)
    entries = len(network.indices) + network.size
    points, batch = _grid_points(network), 1 + _ENTRIES_PER_CALL // entries
    wanted = np.arange(len(cuts)) if len(cuts) <= _EVERY_CUT else _grid(cuts, points)
    while len(wanted):
        gains[wanted[:batch]] = information(cuts[wanted[:batch]]) - micro
        if stopped(stop):
            break
        wanted = (
            wanted[batch:] if len(wanted) > batch else _around_best(gains, max(points // 2, 10))
        )
    gains[abs(gains) < NEGLIGIBLE] = 0.0
    return Curve(cuts[gains > -np.inf], gains[gains > -np.inf])


def rough_peak(network: Network, ordering: Ordering) -> float:
    """Return the best of a few ε, or −1 if none of them gains."""
    cuts = distinct_cuts(ordering)
    epsilons = np.append(-1.0, cuts[np.unique(np.arange(_ROUGH_CUTS) * len(cuts) // _ROUGH_CUTS)])
    return float(epsilons[_scorer(network, ordering)(epsilons).argmax()])


def may_exceed(network: Network, ordering: Ordering, bits: float, stop: Stop) -> bool:
    """Whether a cut may have more effective information than `bits`. False is certain.

    No merge raises the number of rows times the effective information. So one cut that is scored
    rules out those after it, until enough rows have gone.
    """
    cuts, joins = distinct_cuts(ordering), np.sort(ordering.distances)
    rows = np.count_nonzero(network.walk.degrees) - np.searchsorted(joins, cuts, "right")
    information, cut, bits = _scorer(network, ordering), 0, bits + NEGLIGIBLE
    for _ in range(2 * _grid_points(network)):
        if cut == len(cuts) or math.log2(rows[cut]) <= bits or stopped(stop):
            return False
        if (value := information(cuts[cut : cut + 1])[0]) > bits:
            break
        cut = max(cut + 1, int(np.count_nonzero(rows * bits >= rows[cut] * value)))
    return True


def _scorer(network: Network, ordering: Ordering) -> Callable[[Reals], Reals]:
    """Return the function that gives the effective information at each of some ε."""
    flows = _flows_in_order(network, ordering.order)
    labels, scratch = np.empty((2, network.size + 1), np.int32), np.zeros((2, network.size))

    def information(epsilons: Reals) -> Reals:
        values = np.empty(len(epsilons))
        _information_at(*flows, ordering.distances, epsilons, labels, scratch, values)
        return values

    return information


def _grid_points(network: Network) -> int:
    return min(max(_ENTRIES_PER_PART // (len(network.indices) + network.size), 12), 48)


def _grid(cuts: Reals, points: int) -> np.ndarray:
    """Pick cuts evenly in ε, evenly by rank, and by log rank, since a weak gain peaks early."""
    by_epsilon = np.searchsorted(cuts, np.linspace(0, 1, points), "right")
    by_rank = [space(1, len(cuts), points).astype(int) for space in (np.linspace, np.geomspace)]
    return np.unique([by_epsilon, *by_rank]) - 1


def _around_best(gains: Reals, points: int) -> np.ndarray:
    """Pick cuts not yet scored, between the best one's two scored neighbours on either side."""
    scored = np.flatnonzero(gains > -np.inf)
    if len(scored) == len(gains):
        return scored[:0]
    best = int(gains[scored].argmax())
    low, high = scored[max(best - 2, 0)], scored[min(best + 2, len(scored) - 1)]
    unscored = low + np.flatnonzero(gains[low:high] == -np.inf)
    return unscored[:: len(unscored) // points + 1]


def _flows_in_order(network: Network, order: Indices) -> tuple[Indices, Indices, Reals]:
    """Return the compressed rows of diag(π)·W, with the nodes renumbered along `order`."""
    walk = network.walk
    place = np.empty(walk.size, np.int32)
    place[order] = np.arange(walk.size)
    degrees = walk.degrees[order]
    starts = np.zeros(walk.size + 1, np.int32)
    np.cumsum(degrees, out=starts[1:])
    entries = np.repeat(walk.indptr[order] - starts[:-1], degrees) + np.arange(starts[-1])
    flows = walk.weights * occupancy(network).visits[walk.sources]
    return starts, place[walk.indices[entries]], flows[entries]


@compiled
def _information_at(
    starts: Indices,
    targets: Indices,
    flows: Reals,
    distances: Reals,
    epsilons: Reals,
    indices: Indices,
    scratch: Reals,
    values: Reals,
) -> None:
    """Write the effective information of each cut into `values`.

    With N rows, transition probabilities p and column sums s, it is
    log N − (Σ s log s − Σ p log p) / N.
    """
    size = len(distances)
    labels, touched, row, columns = indices[0], indices[1], scratch[0], scratch[1]
    for cut in range(len(epsilons)):
        epsilon, label = epsilons[cut], -1
        for node in range(size):
            label += distances[node] > epsilon
            labels[node] = label
        rows, total, begin, last, logarithm = 0, 0.0, 0, 1.0, 0.0
        for node in range(1, size + 1):
            if node < size and distances[node] <= epsilon:
                continue
            count, outflow = 0, 0.0
            for entry in range(uint32(starts[begin]), uint32(starts[node])):
                column = uint32(labels[uint32(targets[entry])])
                touched[uint32(count)] = column
                count += row[column] == 0
                row[column] += flows[entry] + 1e-300
                outflow += flows[entry]
            for place in range(count):
                column = uint32(touched[place])
                chance, row[column] = row[column] / outflow, 0.0
                if chance != last:
                    last, logarithm = chance, math.log(chance + 1e-300)
                total -= chance * logarithm
                columns[column] += chance
            rows += count > 0
            begin = node
        for target in range(label + 1):
            total += columns[target] * math.log(columns[target] + 1e-300)
            columns[target] = 0.0
        values[cut] = (math.log(rows) - total / rows) / math.log(2)
