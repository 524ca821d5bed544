"""What is computed from the emergence panel's state: the network, its search and the pictures."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event

import numpy as np

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.emergence.spectral.sweep import Sweep, spectral_sweep
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.generators.examples import EXAMPLES
from explorer.network.layout.family import positions_along
from explorer.network.layout.positions import node_positions
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.property_values import PropertyCache
from explorer.panels.base.state import Scene
from explorer.panels.emergence.code import program_for
from explorer.panels.emergence.state import EmergenceState
from explorer.plotting.picture import Picture
from explorer.plotting.scales import macro_picture, scale_pictures

# Past this many nodes plus edge ends, a network is drawn before it is swept.
SWEPT_AT_ONCE = 12_000


@dataclass(frozen=True, eq=False)
class Search:
    """What a method found in one network. One with no sweep of its own has the spectral sweep."""

    method: str
    seed: int
    sweep: Sweep
    found: Macroscale | None
    #: False if the user cancelled it.
    complete: bool

    def suits(self, state: EmergenceState) -> bool:
        """Whether this is the search that a state asks for."""
        return self.method == state.method and (state.swept or self.seed == state.seed)

    def best_epsilon(self, state: EmergenceState) -> float:
        """Return the ε at the top of the state's curve."""
        epsilons, gains = self.sweep.curve(state.min_samples)
        return float(epsilons[gains.argmax()])

    def chosen(self, state: EmergenceState) -> Macroscale:
        """Return the macroscale at the state's ε, or else the best."""
        if self.found:
            return self.found
        if state.epsilon is None:
            return self.sweep.best_for(state.min_samples)[1]
        return self.sweep.at(state.epsilon, state.min_samples)


@dataclass(frozen=True, eq=False)
class EmergenceScene(Scene[EmergenceState]):
    """A network and its macroscale, ready to draw. Until there is a `search`, none is grouped."""

    positions: Reals
    scale: Macroscale
    micro: PropertyCache
    macro: PropertyCache
    #: The pictures of both scales, before any node is dragged.
    laid_out: tuple[Picture, Picture]
    search: Search | None = None
    #: Whether the groups are the search's, and not others that the state holds.
    searched: bool = True

    @property
    def final(self) -> bool:
        """Whether the search is over."""
        return self.search is not None

    @property
    def measured(self) -> list[PropertyCache]:
        """What the table describes."""
        return [self.micro, self.macro] if self.final else []

    @property
    def network(self) -> Network:
        """The micro network."""
        return self.scale.micro

    @property
    def epsilon(self) -> float:
        """The ε in force."""
        if self.state.epsilon is None and self.search:
            return self.search.best_epsilon(self.state)
        return self.state.epsilon or 0.0

    @property
    def origin(self) -> str:
        """Where the groups came from, in a word or two."""
        method = METHODS.get(self.scale.method)
        if method is None:
            return "By hand"
        return method.label + ", as saved" * (not self.searched)

    def pictures(self) -> tuple[Picture, Picture]:
        """Return the pictures of both scales, with nodes where the user put them."""
        if not self.state.dragged:
            return self.laid_out
        micro = self.laid_out[0].with_moved(self.state.dragged)
        return micro, macro_picture(self.scale, micro)

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        repeatable = self.searched and self.search is not None and self.search.complete
        return program_for(self.state, None if repeatable else self.scale)


def build(
    state: EmergenceState,
    before: EmergenceScene | None,
    stop: Event,
    preview: Callable[[EmergenceScene], None],
) -> EmergenceScene:
    """Return the scene of a state, reusing what is unchanged from the one `before`.

    If the search may be slow, `preview` is first given a new network alone.
    """
    scene = before if before and before.state.subject == state.subject else _unsearched(state)
    if limit := METHODS[state.method].limit:
        require_size(state.method, scene.network, limit)
    slow = before is None or state.method != "spectral" or scene.micro.bulk > SWEPT_AT_ONCE
    if slow and scene is not before:
        preview(scene)

    search = scene.search
    if search is None or not search.suits(state):
        search = _search(scene.network, state, stop)
    scale, searched = search.chosen(state), True
    if state.groups:
        held = state.groups.on(scene.network)
        searched = held.method == scale.method and _same_groups(held, scale)
        scale = held
    if not (
        scene.final and scale.method == scene.scale.method and _same_groups(scale, scene.scale)
    ):
        scene = _showing(scene, scale)
    return replace(scene, state=state, search=search, searched=searched)


def _unsearched(state: EmergenceState) -> EmergenceScene:
    if state.own:
        network, positions = state.own.network, state.own.positions
    else:
        require_drawable(state.used.get("n", 0))
        example, positions = EXAMPLES[state.example], None
        network = example.build(**state.used)
        if sliders := [each for each in example.parameters if each.slider]:
            positions = positions_along(network, example.build, state.used, sliders[0])
    require_drawable(network.size)
    if positions is None:
        positions = node_positions(network)
    scale, values = Macroscale.ungrouped(network, state.method), PropertyCache(network)
    micro, macro = scale_pictures(scale, positions)
    pictures = micro, replace(macro, title="Macro: searching…")
    return EmergenceScene(state, positions, scale, values, values, pictures)


def _search(network: Network, state: EmergenceState, stop: Event) -> Search:
    sweep = (METHODS[state.method].sweep or spectral_sweep)(network, stop=stop)
    found = None if state.swept else coarse_grain(network, state.method, state.seed, stop=stop)
    return Search(state.method, state.seed, sweep, found, not stop.is_set())


def _showing(scene: EmergenceScene, scale: Macroscale) -> EmergenceScene:
    """Return the scene with this macroscale, its pictures and its properties."""
    _ = scale.causal_emergence  # Computed here, and not on the kernel's thread.
    values = PropertyCache(scale) if scale.members else scene.micro
    pictures = scale_pictures(scale, scene.positions)
    return replace(scene, scale=scale, macro=values, laid_out=pictures)


def _same_groups(first: Macroscale, second: Macroscale) -> bool:
    return np.array_equal(first.node_tags, second.node_tags)
