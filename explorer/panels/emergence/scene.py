"""The emergence panel's settings, and the scene that they give."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from threading import Event
from typing import Any

import numpy as np

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.emergence.spectral.sweep import Sweep, spectral_sweep
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.generators.examples import EXAMPLES
from explorer.network.layout.positions import layout
from explorer.panels.base.code import Source, call, program
from explorer.panels.opening import Opened
from explorer.panels.panel import require_drawable
from explorer.panels.readings import Measured

OWN = "own"
# Past this many nodes plus edge ends, a new network is drawn before it is searched.
SEARCHED_AT_ONCE = 12_000


@dataclass(frozen=True)
class Settings:
    """All that decides what the emergence panel shows."""

    network: str
    own: Opened | None
    n: int
    m: int
    alpha: float
    seed: int
    method: str
    min_samples: int | None
    #: None follows the best.
    epsilon: float | None
    #: Groups made by hand, which stand in for the search's.
    edited: Macroscale | None = None

    @property
    def parameters(self) -> dict[str, Any]:
        """The settings that the generated network depends on."""
        return {} if self.network == OWN else EXAMPLES[self.network].arguments(vars(self))

    @property
    def source(self) -> Any:
        """What tells one network from another."""
        return self.own if self.network == OWN else (self.network, self.parameters)

    @property
    def swept(self) -> bool:
        """Whether the method has an ε."""
        return METHODS[self.method].sweep is not None


@dataclass(frozen=True, eq=False)
class Scene:
    """A network and its macroscale, ready to draw. Until it is `final`, nothing is grouped."""

    settings: Settings
    positions: Reals
    micro: Measured
    macro: Measured
    scale: Macroscale
    #: The method's sweep, or for a method without one, the spectral sweep and what it `found`.
    sweep: Sweep | None = None
    found: Macroscale | None = None
    best_epsilon: float = 0.0
    #: False if the user cancelled the search.
    complete: bool = True

    @property
    def final(self) -> bool:
        """Whether the search is over."""
        return self.sweep is not None

    @property
    def network(self) -> Network:
        """The micro network."""
        return self.scale.micro

    @property
    def epsilon(self) -> float:
        """The ε in force."""
        return self.best_epsilon if self.settings.epsilon is None else self.settings.epsilon

    @property
    def on_curve(self) -> bool:
        """Whether the groups on show are a cut of the sweep."""
        return self.final and self.settings.swept and self.settings.edited is None

    @property
    def measured(self) -> list[Measured]:
        """What the table describes."""
        return [self.micro, self.macro] if self.final else []

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        now, graph = self.settings, Source("graph")
        if now.network == OWN and now.own:
            lines = [*now.own.preamble, *[f"graph = {now.own.code}"] * (now.own.code != graph)]
        elif now.network == "attachment":
            lines = [f"graph = {call('preferential_attachment', **now.parameters)}"]
        else:
            lines = [f"graph = {call('example_network', now.network, **now.parameters)}"]
        weight = {"weight": now.own.weight} if now.network == OWN and now.own else {}
        weight = {} if weight == {"weight": "weight"} else weight
        samples = {} if now.min_samples is None else {"min_samples": now.min_samples}
        if now.edited or not self.complete:
            lines += _groups_code(self.scale, weight)
        elif not now.swept:
            lines.append(
                f"scale = {call('coarse_grain', graph, method=now.method, seed=now.seed, **weight)}"
            )
        elif now.epsilon is None:
            lines.append(
                f"scale = {call('coarse_grain', graph, method=now.method, **samples, **weight)}"
            )
        else:
            sweep = call(f"{now.method}_sweep", graph, **weight)
            lines.append(f"scale = {sweep}.at({now.epsilon!r}, min_samples={now.min_samples})")
        return program([*lines, f"{call('properties', graph, **weight)}, ex.properties(scale)"])


def build(
    settings: Settings, before: Scene | None, stop: Event, preview: Callable[[Scene], None]
) -> Scene:
    """Return the scene for these settings, reusing what is unchanged from the one `before`.

    If the search may be slow, `preview` is first given the network alone.
    """
    method = METHODS[settings.method]
    if before and before.settings.source != settings.source:
        scene = _ungrouped(settings, before)
        before = None
        slow = scene.micro.bulk > SEARCHED_AT_ONCE or settings.method != "spectral"
    else:
        scene, slow = before or _ungrouped(settings, None), before is None
    network, sweep, found = scene.network, scene.sweep, scene.found
    if method.limit is not None:
        require_size(settings.method, network, method.limit)
    if slow:
        preview(scene)

    complete = scene.complete
    if not (
        sweep and (scene.settings.method, scene.settings.seed) == (settings.method, settings.seed)
    ):
        sweep, found = (method.sweep or spectral_sweep)(network, stop=stop), None
        if not settings.swept:
            found = coarse_grain(network, settings.method, settings.seed, stop=stop)
        complete = not stop.is_set()
    best_epsilon, best = sweep.best_for(settings.min_samples)
    scale = settings.edited or found
    if scale is None:
        scale = (
            best if settings.epsilon is None else sweep.at(settings.epsilon, settings.min_samples)
        )
    if np.array_equal(scale.labels, scene.scale.labels):
        macro = scene.macro
    else:
        macro = scene.micro if len(scale.tags) == network.size else Measured(scale)
    scale.causal_emergence  # noqa: B018  (worked out here, and not on the kernel's thread)
    return replace(
        scene,
        settings=settings,
        macro=macro,
        scale=scale,
        sweep=sweep,
        found=found,
        best_epsilon=best_epsilon,
        complete=complete,
    )


def _ungrouped(settings: Settings, before: Scene | None) -> Scene:
    if settings.network == OWN and settings.own:
        network, positions = settings.own.network, settings.own.positions
    else:
        require_drawable(settings.parameters.get("n", 0))
        example = EXAMPLES[settings.network]
        network = example.build(**settings.parameters)
        positions = None
    require_drawable(network.size)
    # As α moves, the same nodes are rewired, so they start from where they are.
    same_nodes = before and replace(before.settings, alpha=settings.alpha).source == settings.source
    if positions is None:
        positions = layout(network, before.positions if before and same_nodes else None)
    micro = Measured(network)
    return Scene(settings, positions, micro, micro, Macroscale.ungrouped(network, settings.method))


def _groups_code(scale: Macroscale, weight: dict[str, Any]) -> list[str]:
    names, tags = scale.micro.names, scale.node_tags
    groups: dict[int, list[int]] = {}
    for node in np.flatnonzero(tags >= 0).tolist():
        groups.setdefault(int(tags[node]), []).append(node)
    if all(type(name) in (str, int) for name in names):
        lines = [f"groups = {[[names[node] for node in group] for group in groups.values()]!r}"]
    else:
        lines = [
            "nodes = list(graph)",
            f"groups = [[nodes[i] for i in group] for group in {list(groups.values())}]",
        ]
    grouping = call("macroscale", Source("graph"), Source("groups"), tags=list(groups), **weight)
    return [*lines, f"scale = {grouping}"]
