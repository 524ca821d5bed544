"""The work that several measures of one network share."""

from collections.abc import Callable
from functools import partial

import numpy as np

from explorer.execution.stopping import Stop, interruptible
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.lazy import lazy
from explorer.network.measures import distances
from explorer.network.measures.components import largest_component


class SharedWork:
    """A network being measured. Each shared part is worked out once, when first needed."""

    def __init__(self, network: Network, stop: Stop = None) -> None:
        self.network = network
        self.stop = stop

    @property
    def skeleton(self) -> Network:
        """The simple undirected graph underneath."""
        return self.network.skeleton

    @lazy
    def _largest(self) -> tuple[Indices, Indices, Indices]:
        return largest_component(self.skeleton.indptr, self.skeleton.indices)

    @property
    def component(self) -> tuple[Indices, Indices]:
        """The `indptr` and `indices` of the skeleton's largest component."""
        return self._largest[:2]

    @property
    def component_size(self) -> int:
        """The number of nodes in the largest component."""
        return len(self._largest[2])

    def on_component(self, measure: Callable[..., float], *arguments: object) -> float:
        """Apply a compiled measure to the component. If that is large, give way to a stop."""
        run = partial(measure, *self.component, *arguments)
        return interruptible(run, self.stop) if len(self.component[1]) > 200_000 else run()

    @lazy
    def distance_counts(self) -> Reals:
        """How many ordered pairs in the largest component lie at each distance."""
        sources = np.arange(self.component_size, dtype=np.int32)
        return distances.distance_counts(*self.component, sources, self.stop)

    def diameter(self) -> int:
        """Return the diameter, from all the distances if they are known."""
        if "distance_counts" in vars(self):
            return distances.longest_distance(self.distance_counts)
        return distances.diameter(*self.component, self.stop)

    def efficiency(self) -> float:
        """Return the efficiency of the whole skeleton."""
        whole = self.skeleton
        value = distances.efficiency(self.distance_counts, whole.size)
        if self.component_size < whole.size:
            elsewhere = whole.degrees > 0
            elsewhere[self._largest[2]] = False
            sources = np.flatnonzero(elsewhere).astype(np.int32)
            counts = distances.distance_counts(whole.indptr, whole.indices, sources, self.stop)
            value += distances.efficiency(counts, whole.size)
        return value
