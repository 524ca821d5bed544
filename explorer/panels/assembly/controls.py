"""The assembly panel's controls."""

from collections.abc import Callable
from functools import partial
from typing import Any

from explorer.assembly.pools import POOLS
from explorer.network.parameters import Parameter
from explorer.panels.assembly import actions
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import ERASE_HISTORY, MACRO_NODES, OWN, AssemblyState
from explorer.panels.base.binding import Binder

# Play rests at every multiple of the paper's run length, and a recorded page reaches it.
PAPER_STEPS = 25

P = Parameter("p", "p", "The chance that L is a largest graph", 0.5, 0, 1, (0, 1, 0.05))
MAX_MERGES = Parameter("max_merges", "Largest M", "The most vertex pairs that a step merges", 3)
MERGE_DRAW = Parameter(
    "merge_draw",
    "Draw M",
    "How the number of merged pairs is drawn",
    "uniform",
    choices={"uniform": "Among those that fit", "clamped": "Freely, then cut to fit"},
)
SEED = Parameter("seed", "Seed", "The same seed gives the same run", 4, least=0)
POOL = Parameter("pool", "Pool", "The graphs to start from", "paths")
TIMELINE = Parameter("timeline", "Timeline", "The step on show", 0, slider=(0, 1, 1))
HISTORY_LOSS = Parameter(
    "history_loss",
    "History loss",
    "Rewind this many steps, and draw them anew",
    0,
    slider=(0, 1, 1),
)
FUTURE = Parameter("future", "", "Follow any of the futures on the chart", None)

Bind = Binder[AssemblyState, AssemblyScene]


def rules(bind: Bind) -> dict[str, Any]:
    """Return the controls whose change begins another run."""

    def restarting(name: str) -> Callable[[AssemblyState, Any], AssemblyState]:
        def write(state: AssemblyState, value: Any) -> AssemblyState:
            state = actions.restart(state, **{name: value})
            if state.max_merges is None and state.merge_draw == "clamped":
                raise ValueError(
                    "M cannot be drawn freely with no limit: set Largest M to a number, or Draw M "
                    "to “Among those that fit”."
                )
            return state

        return write

    return {
        "p": bind.control(P, write=restarting("p")),
        "max_merges": bind.control(MAX_MERGES, write=restarting("max_merges"), choices=_merges),
        "merge_draw": bind.control(MERGE_DRAW, write=restarting("merge_draw")),
        "seed": bind.control(SEED, write=restarting("seed")),
        "pool": bind.control(POOL, write=actions.choose_pool, choices=_pools),
    }


def time(bind: Bind, play: Any) -> dict[str, Any]:
    """Return the controls that move along the run."""
    back, step = (partial(actions.step_by, steps=steps) for steps in (-1, 1))
    return {
        "reset": bind.button("reset", "Reset", "Go back to the starting pool", actions.reset),
        "back": bind.button("back", "Back", "Go back one step", back, enabled=lambda s: s.step),
        "step": bind.button("step", "Step", "Join two graphs", step, main=True),
        "play": play,
        "timeline": bind.control(
            TIMELINE,
            read=lambda s: s.step,
            write=actions.go_to,
            span=_span,
            stops=lambda scene: range(max(scene.state.steps, PAPER_STEPS) + 1),
        ),
    }


def history(bind: Bind) -> dict[str, Any]:
    """Return the controls that rewind the run. All stay in place, so none moves under a pointer."""

    def rewound(state: AssemblyState) -> int:
        return state.history_loss

    return {
        "history_loss": bind.control(
            HISTORY_LOSS, write=actions.lose_history, span=_span, enabled=lambda s: s.steps
        ),
        "another_future": bind.button(
            "another_future",
            "Another future",
            "Draw the lost steps anew, once more",
            actions.another_future,
            enabled=rewound,
        ),
        "return": bind.button(
            "return",
            "Return to original",
            "Go back to the future that was abandoned",
            actions.return_to_original,
            enabled=rewound,
        ),
        "future": bind.control(
            FUTURE,
            write=actions.switch_to,
            choices=lambda state: {future: state.label(future) for future in state.futures},
            enabled=lambda state: len(state.futures) > 1,
        ),
    }


def switches(bind: Bind) -> dict[str, Any]:
    """Return the checkboxes."""
    return {each.name: bind.control(each) for each in (ERASE_HISTORY, MACRO_NODES)}


def _span(state: AssemblyState) -> tuple[int, int]:
    return 0, max(1, state.steps)


def _merges(state: AssemblyState) -> dict[int | None, str]:
    sizes = sorted({*range(1, 9), state.max_merges or 1})
    return {**{size: str(size) for size in sizes}, None: "No limit"}


def _pools(state: AssemblyState) -> dict[str, str]:
    own = {OWN: "Your own"} if state.blocks or state.uploads else {}
    return {name: name.capitalize() for name in POOLS} | own
