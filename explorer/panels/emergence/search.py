"""What a method finds in a network: a sweep over ε, or a hierarchy of sizes."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from explorer.emergence.hierarchy import Hierarchy, hierarchy
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.emergence.spectral.sweep import Sweep
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.panels.emergence.state import DEFAULT_METHOD, EmergenceState


@dataclass(eq=False)
class Search:
    """The macroscales that one method and seed give."""

    method: str
    seed: int
    scales: Sweep | Hierarchy
    #: The method's own answer, which `coarse_grain` would give or the hierarchy betters.
    best: Macroscale
    #: False if the user cancelled it.
    complete: bool
    #: How firmly each node belongs to its group over other seeds, once that has been asked.
    firmness: Reals | None = None

    @classmethod
    def of(cls, network: Network, state: EmergenceState, stop: Stop) -> Search:
        """Search a network as the state asks."""
        method, seed = state.search, state.seed
        if sweep := METHODS[method].sweep:
            scales = sweep(network, stop=stop)
            return cls(method, seed, scales, scales.best, not stopped(stop))
        found = coarse_grain(network, method, seed, stop=stop)
        ladder = hierarchy(network, seed, through=found, stop=stop)
        best = ladder.best if method == DEFAULT_METHOD else found
        return cls(method, seed, ladder, best, not stopped(stop))

    def suits(self, state: EmergenceState) -> bool:
        """Whether this is the search that a state asks for."""
        return self.method == state.search and (state.swept or self.seed == state.seed)

    def best_for(self, state: EmergenceState) -> Macroscale:
        """Return the best macroscale that has the state's smallest group."""
        if isinstance(self.scales, Sweep) and state.min_samples:
            return self.scales.best_for(state.min_samples)[1]
        return self.best

    def chosen(self, state: EmergenceState) -> Macroscale:
        """Return the macroscale at the state's ε or size, or else the best."""
        if isinstance(self.scales, Sweep) and state.epsilon is not None:
            return self.scales.at(state.epsilon, state.min_samples)
        if isinstance(self.scales, Hierarchy) and state.nodes is not None and self.complete:
            return self.scales.at(state.nodes)
        return self.best_for(state)


def refusal(method: str, network: Network) -> str:
    """Return why a method cannot search a network, in the words on screen, or else ""."""
    entry = METHODS[method]
    if entry.limit is None or network.size <= entry.limit:
        return ""
    return (
        f"{entry.label} takes at most {entry.limit:,} nodes, not {network.size:,}. "
        f"{METHODS[DEFAULT_METHOD].label} takes any size."
    )


def best_epsilon(sweep: Sweep, min_samples: int | None) -> float:
    """Return the ε at the top of a curve."""
    epsilons, gains = sweep.curve(min_samples)
    return float(epsilons[gains.argmax()])


def on_steps(epsilons: Reals | float) -> Reals:
    """Return the first step of ε's slider that reaches each value."""
    steps = np.round(epsilons, 2)
    return np.round(steps + 0.01 * (steps < epsilons), 2)
