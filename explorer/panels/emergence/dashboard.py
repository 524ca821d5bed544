"""The emergence panel's controls and headline."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.similarity import MIN_SAMPLES
from explorer.network.generators.examples import EXAMPLES
from explorer.network.wording import counted
from explorer.panels.base import widgets as make
from explorer.panels.emergence.scene import OWN, Scene, Settings
from explorer.views.table import number

if TYPE_CHECKING:
    from explorer.panels.emergence.panel import EmergencePanel


def rows(panel: EmergencePanel, upload: Any) -> list[dict[str, Any]]:
    """Return the controls, row by row."""
    now = panel.settings
    samples = [("Best", None), *((str(count), count) for count in MIN_SAMPLES)]
    methods = [(method.label, name) for name, method in METHODS.items()]
    network = {
        "network": make.choice("Network", "The network to search", []),
        "alpha": make.slider(
            "α", "How strongly new nodes prefer well-connected ones", now.alpha, -1, 4, 0.05
        ),
        "n": make.number("n", "The number of nodes", now.n),
        "m": make.number("m", "The edges that each node brings", now.m),
        "seed": make.number("Seed", "The same seed gives the same result", now.seed),
    }
    search = {
        "method": make.choice("Method", "How macro-nodes are found", methods),
        "epsilon": make.slider(
            "ε",
            "How unlike two nodes may be, and still be grouped",
            now.epsilon or 0,
            0,
            1,
            0.01,
        ),
        "best": make.button(
            "Best ε", "Return to the best ε, and follow it", lambda: panel.adjust(epsilon=None)
        ),
        "min_samples": make.choice(
            "min_samples", "How many nodes within ε, itself included, a node needs", samples
        ),
        "upload": upload,
    }
    return [network, search]


def sync(controls: Mapping[str, Any], now: Settings, scene: Scene | None) -> None:
    """Make the controls show the settings."""
    networks = [(example.label, name) for name, example in EXAMPLES.items()]
    networks += [(now.own.label, OWN)] if now.own else []
    make.set_options(controls["network"], networks, now.network)
    for name in ("n", "m", "alpha", "seed", "method", "min_samples"):
        make.set_value(controls[name], getattr(now, name))
    for name in ("n", "m", "alpha"):
        make.set_visible(controls[name], name in now.parameters)
    make.set_visible(controls["seed"], "seed" in now.parameters or not now.swept)
    for name in ("epsilon", "min_samples"):
        controls[name].disabled = not now.swept
    controls["best"].disabled = not now.swept or (now.epsilon is None and not now.edited)
    if now.epsilon is not None:
        make.set_value(controls["epsilon"], now.epsilon)
    elif scene and scene.final:
        # On a step of the slider, or the page would move it there as if the user had.
        make.set_value(controls["epsilon"], round(scene.best_epsilon, 2))


def headline(scene: Scene) -> dict[str, str]:
    """Return the words above the table."""
    if not scene.final:
        return {"label": "Causal emergence", "value": "…", "detail": "Searching for macro-nodes"}
    gain, groups = scene.scale.causal_emergence, int(np.count_nonzero(scene.scale.tags >= 0))
    grouped = int(np.count_nonzero(scene.scale.node_tags >= 0))
    detail = f"{counted(grouped, 'node')} in {counted(groups, 'macro-node')}"
    if not groups:
        searched = scene.settings.edited is None and (scene.found or scene.settings.epsilon is None)
        detail = "This method finds no gain" if searched else "Nothing is grouped"
    tone = "gain" if gain > 1e-12 else "loss" if gain < -1e-12 else ""
    return {
        "label": "Causal reduction" if tone == "loss" else "Causal emergence",
        "value": f"{'+' * (tone == 'gain')}{number(gain)} bits",
        "detail": detail
        + ", by hand" * bool(scene.settings.edited and groups)
        + " (search cancelled)" * (not scene.complete),
        "tone": tone,
    }
