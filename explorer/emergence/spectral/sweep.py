"""The spectral sweep: the macroscales of a network at every distance threshold ε."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from weakref import WeakKeyDictionary

import numpy as np

from explorer.emergence.macroscale import Macroscale, as_searched, by_size, on_original
from explorer.emergence.spectral.ordering import Ordering, no_clusters, spectral_orderings
from explorer.emergence.spectral.scoring import (
    NEGLIGIBLE,
    Curve,
    distinct_cuts,
    may_exceed,
    rough_peak,
    score_cuts,
)
from explorer.emergence.spectral.similarity import MIN_SAMPLES
from explorer.execution.stopping import Stop, Stopped, stopped
from explorer.network.arguments import real_number, whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.lazy import lazy
from explorer.network.parameters import Parameter

SMALLEST_GROUP = Parameter(
    "min_samples",
    "Smallest group",
    "how many nodes, itself included, must lie within ε of a node for it to be grouped",
    None,
    choices={None: "Best"} | {count: str(count) for count in MIN_SAMPLES},
)

# A network's sweep is worked out once, for the panel and the default search alike.
_ORDERINGS: WeakKeyDictionary[Network, Mapping[int, Ordering]] = WeakKeyDictionary()
_CURVES: WeakKeyDictionary[Network, Mapping[int, Curve]] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False, repr=False)
class Sweep:
    """A network's nested macroscales, for each `min_samples` from 2 to 5.

    Wherever `min_samples` is None, it is that of the best macroscale.

    Attributes
    ----------
    network
        The micro network.
    method
        "spectral" or "optics".
    complete
        False if the sweep was stopped, and holds only the cuts scored by then.
    """

    network: Network
    method: str
    complete: bool
    _orderings: Mapping[int, Ordering]
    _curves: Mapping[int, Curve]
    _lineages: dict[int, tuple[Indices, Indices]] = field(default_factory=dict)
    _origin: Macroscale | None = None

    @classmethod
    def scored(
        cls, network: Network, method: str, orderings: Mapping[int, Ordering], stop: Stop
    ) -> Sweep:
        """Score the cuts of an ordering for each `min_samples`."""
        curves = {key: score_cuts(network, ordering, stop) for key, ordering in orderings.items()}
        for key, ordering in orderings.items():
            for array in ordering.order, ordering.distances, *curves[key]:
                array.flags.writeable = False
        return cls(network, method, not stopped(stop), orderings, curves)

    def stated_on(self, graph: GraphLike) -> Sweep:
        """If the graph that was swept is a Macroscale, give results on its original nodes."""
        return replace(self, _origin=graph) if isinstance(graph, Macroscale) else self

    @lazy
    def min_samples(self) -> int:
        """The `min_samples` of the best macroscale: the smallest, if several tie."""
        peaks = {key: curve.gains.max() for key, curve in self._curves.items()}
        return min(key for key, peak in peaks.items() if peak > max(peaks.values()) - NEGLIGIBLE)

    @property
    def best_epsilon(self) -> float:
        """The ε at which the curve is highest."""
        return self._peak(self.min_samples)[0]

    @lazy
    def best(self) -> Macroscale:
        """The macroscale of greatest causal emergence: the unchanged network if none gains."""
        return self.best_for(self.min_samples)[1]

    def best_for(self, min_samples: int | None) -> tuple[float, Macroscale]:
        """Return the ε at the top of one curve, and its macroscale unless that gains nothing."""
        epsilon, gain = self._peak(self._chosen(min_samples))
        if gain > 0:
            return epsilon, self.at(epsilon, min_samples)
        return epsilon, self._stated(Macroscale.ungrouped(self.network, self.method))

    def at(self, epsilon: float, min_samples: int | None = None) -> Macroscale:
        """Return the macroscale at a threshold from 0 to 1, be it a gain or a loss."""
        epsilon, min_samples = real_number("epsilon", epsilon, 0, 1), self._chosen(min_samples)
        if min_samples not in self._lineages:
            self._lineages[min_samples] = self._lineage(min_samples)
        seniority, tags = self._lineages[min_samples]
        labels, founders = _cut(self._orderings[min_samples], seniority, epsilon)
        return self._stated(
            Macroscale.from_labels(self.network, labels, self.method, tags[founders])
        )

    def curve(self, min_samples: int | None = None) -> Curve:
        """Return ascending values of ε, from 0, and the causal emergence at each.

        These are all the steps of the curve, or where there are over 300, a sample of them that is
        densest near the top.
        """
        curve = self._curves[self._chosen(min_samples)]
        if self._origin is None:
            return curve
        return Curve(curve.epsilons, curve.gains + self._origin.causal_emergence)

    def cuts(self, min_samples: int | None = None) -> Reals:
        """Return 0 and, ascending, every ε at which the groups change."""
        return distinct_cuts(self.reachability(min_samples))

    def reachability(self, min_samples: int | None = None) -> Ordering:
        """Return the nodes' positions in the order of the reachability plot, and its heights.

        At ε, a node is grouped with the one before it if its height is at most ε. A node that is
        never grouped with the one before has height ∞.
        """
        return self._orderings[self._chosen(min_samples)]

    def _stated(self, found: Macroscale) -> Macroscale:
        return found if self._origin is None else on_original(found, self._origin)

    def _chosen(self, min_samples: int | None) -> int:
        if min_samples is None:
            return self.min_samples
        return whole_number("min_samples", min_samples, min(MIN_SAMPLES), max(MIN_SAMPLES))

    def _peak(self, min_samples: int) -> tuple[float, float]:
        epsilons, gains = self._curves[min_samples]
        return float(epsilons[gains.argmax()]), float(gains.max())

    def _lineage(self, min_samples: int) -> tuple[Indices, Indices]:
        """Rank the valleys of the plot, where groups are born, and give each a tag.

        A group carries the tag of its senior valley: the deepest, and then the widest. The groups
        at the best ε have the first tags, by size.
        """
        ordering = self._orderings[min_samples]
        distances = ordering.distances
        begins = np.flatnonzero(np.append(True, distances[1:] != distances[:-1]))
        heights, widths = distances[begins], np.diff(begins, append=len(distances))
        walls = np.concatenate([[np.inf], heights, [np.inf]])
        valleys = np.flatnonzero((heights < walls[:-2]) & (heights < walls[2:]))
        ranked = begins[valleys[np.lexsort((-widths[valleys], heights[valleys]))]]
        seniority = np.full(len(distances), len(ranked), np.int32)
        seniority[ranked] = np.arange(len(ranked))

        labels, founders = _cut(ordering, seniority, self._peak(min_samples)[0])
        sizes = np.zeros(len(ranked) + 1, int)
        sizes[founders] = np.bincount(labels)
        sizes[-1] = -1
        return seniority, np.argsort(by_size(sizes)).astype(np.int32)

    def __repr__(self) -> str:
        return (
            f"Sweep({self.network.size:,} nodes, {self.method}, best causal emergence "
            f"{self.best.causal_emergence:.4f} bits at ε = {self.best_epsilon:.4g} with "
            f"min_samples = {self.min_samples}{'' if self.complete else ', stopped early'})"
        )


def spectral_sweep(graph: GraphLike, *, weight: str | None = "weight", stop: Stop = None) -> Sweep:
    """Cluster a graph's nodes by spectral distance, and score the clusters at every threshold ε.

    The distance between nodes i and j is

        1 − cos(Wᵢ·diag(π)^(−1/2), Wⱼ·diag(π)^(−1/2)),

    which on an undirected graph equals the cosine distance between their entries in the
    eigenvectors of W, weighted by the eigenvalues. A node is dense if `min_samples` nodes, itself
    included, lie within ε of it. Dense nodes within ε of each other form a macro-node.

    Parameters
    ----------
    graph
        A NetworkX graph, a NumPy array or a SciPy sparse matrix.
    weight
        The edge attribute that holds weights. None ignores them.
    stop
        A `threading.Event`. Setting it ends the sweep with what has been scored so far.

    References
    ----------
    Griebenow, Klein and Hoel, "Finding the right scale of a network", section 2.2.2.

    Examples
    --------
    >>> import networkx as nx
    >>> sweep = spectral_sweep(nx.star_graph(7))
    >>> sweep.best.groups
    [{1, 2, 3, 4, 5, 6, 7}]
    >>> round(sweep.at(0.5).causal_emergence, 4)
    0.4564
    """
    graph = as_searched(graph, weight)
    network = as_network(graph)
    try:
        orderings = orderings_of(network, stop)
    except Stopped:
        orderings = no_clusters(network.size)
    if network in _CURVES:
        sweep = Sweep(network, "spectral", True, orderings, _CURVES[network])
    else:
        sweep = Sweep.scored(network, "spectral", orderings, stop)
        if sweep.complete:
            _CURVES[network] = sweep._curves
    return sweep.stated_on(graph)


def orderings_of(network: Network, stop: Stop) -> Mapping[int, Ordering]:
    """Return the network's ordering for each `min_samples`. It may raise `Stopped`."""
    if network not in _ORDERINGS:
        _ORDERINGS[network] = spectral_orderings(network, stop)
    return _ORDERINGS[network]


def rough_cut(network: Network, stop: Stop) -> Indices:
    """Return the labels of a cut that is near the best, from a small part of the sweep's work."""
    ordering = orderings_of(network, stop)[min(MIN_SAMPLES)]
    return ordering.clusters(rough_peak(network, ordering))


def better_cut(network: Network, bits: float, stop: Stop) -> Indices | None:
    """Return the labels of the sweep's best if its effective information is above `bits`.

    That can usually be ruled out with a small part of the sweep's work.
    """
    orderings = orderings_of(network, stop).values()
    if network in _CURVES or any(may_exceed(network, each, bits, stop) for each in orderings):
        best = spectral_sweep(network, stop=stop).best
        if best.effective_information > bits + 2 * NEGLIGIBLE:
            return best.labels
    return None


def _cut(ordering: Ordering, seniority: Indices, epsilon: float) -> tuple[Indices, Indices]:
    """Return each node's cluster at ε, and each cluster's senior valley."""
    opens = ordering.distances > epsilon
    inside = np.where(opens, seniority.max(), seniority)
    return ordering.clusters(epsilon), np.minimum.reduceat(inside, np.flatnonzero(opens))
