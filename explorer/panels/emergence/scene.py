"""What is computed from the emergence panel's state: the network, its search and the pictures."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import partial
from threading import Event

import numpy as np

from explorer.emergence.hierarchy import Hierarchy
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import Sweep
from explorer.execution.stopping import in_background
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.generators.examples import EXAMPLES
from explorer.network.layout.family import positions_along
from explorer.network.layout.positions import node_positions
from explorer.network.lazy import lazy
from explorer.network.pieces import piece_count
from explorer.panels.base.property_values import PropertyCache
from explorer.panels.base.state import Scene
from explorer.panels.emergence.code import program_for
from explorer.panels.emergence.naming import naming_attributes, usual_naming
from explorer.panels.emergence.search import Search, best_epsilon, refusal
from explorer.panels.emergence.state import EmergenceState
from explorer.plotting.colouring import attribute_names, coloured_by, shaded
from explorer.plotting.picture import Picture
from explorer.plotting.scales import arrangements, macro_picture, micro_picture

# Past this many nodes plus edge ends, a network is drawn before it is swept.
SWEPT_AT_ONCE = 12_000


STABILITY = "stability"
# In `colour_by`, this comes before an attribute's name, which may be any text.
ATTRIBUTE = "attribute:"
# Attributes that only name or place a node.
ALREADY_DRAWN = ("label", "x", "y", "y_axis")


@dataclass(frozen=True, eq=False)
class Subject:
    """A network, with all about it that no search changes."""

    network: Network
    #: Of the whole network, even if only the largest is on show.
    pieces: int
    lay_out: Callable[[Network], Reals] = node_positions

    @classmethod
    def of(cls, state: EmergenceState) -> Subject:
        """Return the network that a state shows."""
        whole = state.whole_network()
        network = state.part_of(whole)
        lay_out = partial(_layout, state) if network is whole else node_positions
        return cls(network, piece_count(whole), lay_out)

    @lazy
    def positions(self) -> Reals:
        """The layout by links alone, from which the arrangements start."""
        return self.lay_out(self.network)

    @lazy
    def values(self) -> PropertyCache:
        """Its properties."""
        return PropertyCache(self.network)

    @lazy
    def arrangements(self) -> dict[str, str]:
        """The arrangements that suit it, each with its label."""
        return arrangements(self.network)

    @lazy
    def attributes(self) -> dict[str, Hashable]:
        """The nodes' attributes that can colour them, by their names on screen."""
        names = attribute_names(self.network)
        return {str(name): name for name in names if name not in ALREADY_DRAWN}

    @lazy
    def namings(self) -> dict[str, list[str]]:
        """The nodes' names by each attribute that can name them."""
        return naming_attributes(self.network)

    def naming(self, state: EmergenceState) -> str:
        """Return the attribute that names the nodes in a state, or "" for their labels."""
        if state.name_by is None:
            return usual_naming(self.network, self.namings)
        return state.name_by if state.name_by in self.namings else ""

    def picture(self, scale: Macroscale, state: EmergenceState) -> Picture:
        """Return the network coloured by a macroscale, arranged and named as a state asks."""
        micro = micro_picture(scale, self.positions, state.arranged)
        pieces = f" in {self.pieces:,} pieces" * (self.pieces > 1 and not state.largest_piece)
        return replace(
            micro, title=micro.title + pieces, names=self.namings.get(self.naming(state))
        )


@dataclass(frozen=True, eq=False)
class EmergenceScene(Scene[EmergenceState]):
    """A network and its macroscale, ready to draw. Until there is a `search`, none is grouped."""

    subject: Subject
    scale: Macroscale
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
        return [self.subject.values, self.macro] if self.final else []

    @property
    def network(self) -> Network:
        """The micro network."""
        return self.scale.micro

    @property
    def sweep(self) -> Sweep | None:
        """The search's macroscales, if it has an ε."""
        scales = self.search and self.search.scales
        return scales if isinstance(scales, Sweep) else None

    @property
    def ladder(self) -> Hierarchy | None:
        """The search's macroscales, if it has no ε and was not cancelled."""
        scales = self.search and self.search.scales
        return scales if isinstance(scales, Hierarchy) and scales.complete else None

    @property
    def cancelled(self) -> bool:
        """Whether the user stopped the search."""
        return self.search is not None and not self.search.complete

    @property
    def epsilon(self) -> float:
        """The ε in force."""
        if self.state.epsilon is None and self.sweep:
            return best_epsilon(self.sweep, self.state.min_samples)
        return self.state.epsilon or 0.0

    @property
    def origin(self) -> str:
        """Where the groups came from, in a word or two."""
        method = METHODS.get(self.scale.method)
        if method is None:
            return "By hand" if self.scale.method == "manual" else self.scale.method.capitalize()
        return method.label + ", as saved" * (not self.searched)

    @property
    def colourings(self) -> dict[str, str]:
        """The values of `colour_by` that suit the scene, each with its label."""
        seeded = {} if self.state.swept or self.cancelled else {STABILITY: "Stability"}
        attributes = {ATTRIBUTE + name: name for name in self.subject.attributes}
        return {"": "Macro-node"} | seeded | attributes

    def grouped_pictures(self) -> tuple[Picture, Picture]:
        """Return both scales coloured by macro-node, with nodes where the user put them."""
        if not self.state.dragged:
            return self.laid_out
        micro = self.laid_out[0].with_moved(self.state.dragged)
        return micro, macro_picture(self.scale, micro)

    def pictures(self) -> tuple[Picture, Picture]:
        """Return both scales as the first page and the exports show them."""
        (micro, macro), colour_by = self.grouped_pictures(), self.state.colour_by
        if colour_by == STABILITY and self.search and self.search.firmness is not None:
            micro = shaded(micro, self.search.firmness, "Firmness", limits=(0, 1))
        elif colour_by.startswith(ATTRIBUTE) and colour_by in self.colourings:
            micro = coloured_by(micro, self.subject.attributes[colour_by.removeprefix(ATTRIBUTE)])
        return micro, macro

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        repeatable = self.searched and self.final and not self.cancelled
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
    if before and before.state.subject != state.subject:
        subject, before, slow = Subject.of(state), None, state.search != "spectral"
    else:
        subject, slow = before.subject if before else Subject.of(state), before is None
    network, search = subject.network, before.search if before else None
    if reason := refusal(state.search, network):
        raise ValueError(reason)
    if before is None and (slow or subject.values.bulk > SWEPT_AT_ONCE):
        scene = _drawn(state, subject, Macroscale.ungrouped(network, state.search))
        micro, macro = scene.laid_out
        preview(replace(scene, laid_out=(micro, replace(macro, title="Macro: searching…"))))

    if search is None or not search.suits(state):
        laid_out = in_background(lambda: subject.positions)  # On a second core, as α moves.
        search = Search.of(network, state, stop)
        laid_out(None)
    scale, searched = search.chosen(state), True
    if state.groups:
        held = state.groups.on(network)
        searched = held.method == scale.method and _same_groups(held, scale)
        scale = held
    if before is None or not before.final or not _looks_alike(before, scale, state):
        before = _drawn(state, subject, scale.as_kind(state.kind))
    return replace(before, state=state, search=search, searched=searched)


def _drawn(state: EmergenceState, subject: Subject, scale: Macroscale) -> EmergenceScene:
    _ = scale.causal_emergence  # Computed here, and not on the kernel's thread.
    values = PropertyCache(scale) if scale.members else subject.values
    micro = subject.picture(scale, state)
    return EmergenceScene(state, subject, scale, values, (micro, macro_picture(scale, micro)))


def _layout(state: EmergenceState, network: Network) -> Reals:
    if state.own:
        return node_positions(network) if state.own.positions is None else state.own.positions
    example = EXAMPLES[state.example]
    if sliders := [each for each in example.parameters if each.slider]:
        return positions_along(network, example.build, state.used, sliders[0])
    return node_positions(network)


def _looks_alike(scene: EmergenceScene, scale: Macroscale, state: EmergenceState) -> bool:
    """Whether a scene's pictures and table serve for this macroscale and state too."""
    shown = scene.scale.method, scene.scale.kind, scene.state.arranged, scene.state.name_by
    wanted = scale.method, state.kind, state.arranged, state.name_by
    return shown == wanted and _same_groups(scale, scene.scale)


def _same_groups(first: Macroscale, second: Macroscale) -> bool:
    return np.array_equal(first.node_tags, second.node_tags)
