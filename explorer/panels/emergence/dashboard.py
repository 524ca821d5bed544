"""The emergence panel's controls."""

from __future__ import annotations

from functools import partial

import numpy as np
from ipywidgets import Widget

from explorer.emergence.macro_nodes import KINDS
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import SMALLEST_GROUP
from explorer.network.generators.examples import EXAMPLES, SEED
from explorer.network.parameters import Parameter
from explorer.panels.base.binding import Binder
from explorer.panels.emergence import actions
from explorer.panels.emergence.page import EmergenceStore
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.search import on_steps
from explorer.panels.emergence.state import CURVE, EPSILON, EmergenceState, generator_parameters

EmergenceBinder = Binder[EmergenceState, EmergenceScene]

NETWORK = Parameter("network", "Network", "The network to search", "attachment")
METHOD = Parameter("method", "Method", "How macro-nodes are found", "spectral")

LARGEST_PIECE = Parameter(
    "largest_piece", "Largest piece alone", "Loose pieces can add much to the gain", False
)
SCALE = Parameter(
    "scale", "Scale", "How many nodes are left after merging", 1, least=1, slider=(1, 2, 1)
)
KIND = Parameter(
    "kind",
    "Kind of macro-node",
    " ".join(f"{each.label}: {each.meaning}" for each in KINDS.values()),
    "stationary",
    choices={name: each.label for name, each in KINDS.items()},
)
NAME_BY = Parameter("name_by", "Name nodes by", "What the pictures and the list call nodes", "")
# A recorded page offers about this many sizes.
RECORDED_SIZES = 60


def network_controls(bind: EmergenceBinder, panel: EmergenceStore) -> dict[str, Widget]:
    """Return the list of networks, the generators' sliders, and the choice of the largest piece."""

    def networks(state: EmergenceState) -> dict[str, str]:
        examples = {name: example.label for name, example in EXAMPLES.items()}
        return examples | {actions.OWN + label: label for label in state.uploads}

    def may_have_pieces(state: EmergenceState) -> bool:
        # A random network keeps the control throughout, so that its slider stays in place.
        if state.largest_piece or ("seed" in state.used and not state.is_papers):
            return True
        return panel.scene is not None and panel.scene.subject.pieces > 1

    return {
        "network": bind.control(
            NETWORK,
            read=lambda state: actions.OWN + state.own.label if state.own else state.example,
            write=actions.choose_network,
            choices=networks,
        ),
        **_generator_controls(bind, sliders=True),
        "largest_piece": bind.control(
            LARGEST_PIECE,
            write=lambda state, alone: actions.search_with(state, largest_piece=alone, nodes=None),
            visible=may_have_pieces,
        ),
    }


def search_controls(bind: EmergenceBinder, panel: EmergenceStore) -> dict[str, Widget]:
    """Return the method, and what chooses among its macroscales."""

    def epsilon(state: EmergenceState) -> float:
        if state.epsilon is None and panel.scene:
            return float(on_steps(panel.scene.epsilon))
        return state.epsilon or 0.0

    def sizes(_: EmergenceState) -> tuple[int, int]:
        scene = panel.scene
        coarsest = int(scene.ladder.nodes[-1]) if scene and scene.ladder else 1
        return coarsest, scene.network.size if scene else 2

    def size(state: EmergenceState) -> int:
        if state.swept or panel.scene is None:  # The slider is hidden, and need not follow.
            return 1
        return state.nodes or len(panel.scene.scale.tags)

    def has_ladder(state: EmergenceState) -> bool:
        scene = panel.scene
        return bool(scene and scene.ladder and scene.state.subject == state.subject)

    return {
        "method": bind.control(
            METHOD,
            read=lambda state: state.search,
            write=actions.choose_method,
            choices=lambda _: {name: method.label for name, method in METHODS.items()},
        ),
        "epsilon": bind.control(
            EPSILON,
            read=epsilon,
            write=lambda state, value: actions.search_with(state, epsilon=value),
            stops=lambda scene: sorted({0.0, *cuts(scene)}),
            visible=lambda state: state.swept,
        ),
        "scale": bind.control(
            SCALE,
            read=size,
            write=lambda state, nodes: actions.search_with(state, nodes=nodes),
            span=sizes,
            stops=_sizes_to_record,
            enabled=has_ladder,
            visible=lambda state: not state.swept,
        ),
        "best": bind.button(
            "best",
            lambda state: "Best ε" if state.swept else "Best scale",
            "Return to the greatest gain, and follow it",
            actions.go_to_best,
            enabled=lambda state: (
                not state.at_best or (state.groups and not (panel.scene and panel.scene.searched))
            ),
        ),
        "curve": bind.control(CURVE, visible=lambda state: not state.swept),
    }


def folded_controls(bind: EmergenceBinder, panel: EmergenceStore) -> dict[str, Widget]:
    """Return the controls that are seldom needed."""

    def namings(_: EmergenceState) -> dict[str, str]:
        attributes = panel.scene.subject.namings if panel.scene else {}
        return {"": "Label"} | {name: name for name in attributes}

    return {
        **_generator_controls(bind, sliders=False),
        "seed": bind.control(
            SEED,
            write=lambda state, seed: actions.search_with(state, seed=seed, nodes=None),
        ),
        "min_samples": bind.control(
            SMALLEST_GROUP,
            write=lambda state, value: actions.search_with(state, min_samples=value),
            visible=lambda state: state.swept,
        ),
        "kind": bind.control(KIND),
        "name_by": bind.control(
            NAME_BY,
            read=lambda state: panel.scene.subject.naming(state) if panel.scene else "",
            choices=namings,
            visible=lambda state: len(namings(state)) > 1,
        ),
    }


def cuts(scene: EmergenceScene) -> list[float]:
    """Return the steps of ε's slider at which the groups change."""
    if scene.sweep is None:
        return []
    return np.unique(on_steps(scene.sweep.cuts(scene.state.min_samples))).tolist()


def _generator_controls(bind: EmergenceBinder, sliders: bool) -> dict[str, Widget]:
    def control(parameter: Parameter) -> Widget:
        return bind.control(
            parameter,
            read=lambda state: state.values[parameter.name],
            write=partial(actions.set_parameter, name=parameter.name),
            visible=lambda state: parameter.name in state.used,
        )

    parameters = generator_parameters().items()
    return {name: control(each) for name, each in parameters if bool(each.slider) == sliders}


def _sizes_to_record(scene: EmergenceScene) -> list[int]:
    if (ladder := scene.ladder) is None:
        return []
    ends = ladder.nodes[-1], ladder.nodes[0], RECORDED_SIZES // 2
    peaks = ladder.nodes[[ladder.gains.argmax(), np.nan_to_num(ladder.effectiveness).argmax()]]
    sizes = [*np.linspace(*ends), *np.geomspace(*ends), *peaks, len(scene.scale.tags)]
    return sorted({round(size) for size in sizes})
