"""The emergence panel's controls and headline."""

from __future__ import annotations

from functools import partial

from ipywidgets import Widget

from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import SMALLEST_GROUP
from explorer.network.generators.examples import EXAMPLES, SEED
from explorer.network.parameters import Parameter
from explorer.network.wording import counted
from explorer.panels.base.binding import Binder
from explorer.panels.emergence import actions
from explorer.panels.emergence.page import EmergenceStore
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.state import EPSILON, EmergenceState, generator_parameters
from explorer.views.table import number

EmergenceBinder = Binder[EmergenceState, EmergenceScene]

NETWORK = Parameter("network", "Network", "The network to search", "attachment")
METHOD = Parameter("method", "Method", "How macro-nodes are found", "spectral")


def network_controls(bind: EmergenceBinder) -> dict[str, Widget]:
    """Return the list of networks, and a control for each parameter that a generator has."""

    def networks(state: EmergenceState) -> dict[str, str]:
        examples = {name: example.label for name, example in EXAMPLES.items()}
        return examples | {actions.OWN + label: label for label in state.uploads}

    def generating(parameter: Parameter) -> Widget:
        return bind.control(
            parameter,
            read=lambda state: state.values[parameter.name],
            write=partial(actions.set_parameter, name=parameter.name),
            visible=lambda state: parameter.name in state.used,
        )

    parameters = sorted(generator_parameters().values(), key=lambda each: each.slider is None)
    return {
        "network": bind.control(
            NETWORK,
            read=lambda state: actions.OWN + state.own.label if state.own else state.example,
            write=actions.choose_network,
            choices=networks,
        ),
        **{each.name: generating(each) for each in parameters},
        "seed": bind.control(
            SEED,
            write=lambda state, seed: actions.search_with(state, seed=seed),
            visible=lambda state: "seed" in state.used or not state.swept,
        ),
    }


def search_controls(bind: EmergenceBinder, panel: EmergenceStore) -> dict[str, Widget]:
    """Return the method, and what chooses among its macroscales."""

    def epsilon(state: EmergenceState) -> float:
        if state.epsilon is None and panel.scene:
            return on_step(panel.scene.epsilon)
        return state.epsilon or 0.0

    return {
        "method": bind.control(
            METHOD,
            write=lambda state, method: actions.search_with(state, method=method),
            choices=lambda _: {name: method.label for name, method in METHODS.items()},
        ),
        "epsilon": bind.control(
            EPSILON,
            read=epsilon,
            write=lambda state, value: actions.search_with(state, epsilon=value),
            enabled=lambda state: state.swept,
        ),
        "best": bind.button(
            "best",
            "Best ε",
            "Return to the best ε, and follow it",
            lambda state: actions.search_with(state, epsilon=None),
            enabled=lambda state: state.groups or (state.swept and state.epsilon is not None),
        ),
        "min_samples": bind.control(
            SMALLEST_GROUP,
            write=lambda state, value: actions.search_with(state, min_samples=value),
            enabled=lambda state: state.swept,
        ),
    }


def on_step(epsilon: float) -> float:
    """Return the first step of ε's slider that reaches a value."""
    step = round(epsilon, 2)
    return step if step >= epsilon else round(step + 0.01, 2)


def headline(scene: EmergenceScene) -> dict[str, str]:
    """Return the words above the table."""
    if scene.search is None:
        return {"label": "Causal emergence", "value": "…", "detail": "Searching for macro-nodes"}
    scale, cancelled = scene.scale, scene.searched and not scene.search.complete
    gain, grouped = scale.causal_emergence, sum(map(len, scale.members.values()))
    if scale.members:
        detail = f"{counted(grouped, 'node')} in {counted(len(scale.members), 'macro-node')}"
        detail += ", by hand" * (scale.method == "manual")
    elif (
        scene.searched
        and not cancelled
        and not (scene.state.swept and scene.state.epsilon is not None)
    ):
        detail = "This method finds no gain"
    else:
        detail = "Nothing is grouped"
    tone = "gain" if gain > 1e-12 else "loss" if gain < -1e-12 else ""
    return {
        "label": "Causal reduction" if tone == "loss" else "Causal emergence",
        "value": f"{'+' * (tone == 'gain')}{number(gain)} bits",
        "detail": detail + " (search cancelled)" * cancelled,
        "tone": tone,
    }
