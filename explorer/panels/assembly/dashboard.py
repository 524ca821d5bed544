"""The assembly panel's controls."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from explorer.assembly.pools import POOLS
from explorer.panels.assembly.settings import OWN, Future, Settings
from explorer.panels.base import widgets as make
from explorer.panels.opening import Opened

if TYPE_CHECKING:
    from explorer.panels.assembly.panel import AssemblyPanel


def rows(
    panel: AssemblyPanel, upload: Any, on_send: Callable[[Opened], None] | None
) -> list[dict[str, Any]]:
    """Return the controls, row by row."""
    draws = [("Uniform", "uniform"), ("Clamped", "clamped")]
    rules = {
        "p": make.slider("p", "The chance that L is a largest graph", panel.settings.p, 0, 1, 0.05),
        "max_merges": make.choice("Largest M", "The most vertex pairs that a step merges", []),
        "merge_draw": make.choice(
            "Draw M",
            "Uniform over what fits L and R, or up to the largest M and then cut",
            draws,
        ),
        "seed": make.number("Seed", "The same seed gives the same run", 0),
        "pool": make.choice("Pool", "The graphs to start from", []),
        "upload": upload,
    }
    time = {
        "reset": make.button("Reset", "Go back to the starting pool", panel.reset),
        "back": make.button("Back", "Go back one step", partial(panel.step_by, -1)),
        "step": make.button("Step", "Join two graphs", partial(panel.step_by, 1), main=True),
        "play": make.button("Play", "Step on and on", panel.play),
        "timeline": make.whole_slider("Timeline", "The step on show", 0, 0, 1),
        "macro_nodes": make.switch("Macro-nodes", "Colour the graph by its best macroscale"),
    }
    if on_send:
        time["send"] = make.button(
            "Send to emergence",
            "Search this graph for macro-nodes",
            partial(panel.hand_over, on_send),
        )
    history = {
        "history_loss": make.whole_slider(
            "History loss", "Rewind this many steps, and draw them anew", 0, 0, 1
        ),
        "another_future": make.button(
            "Another future", "Draw the lost steps anew, once more", panel.another_future
        ),
        "return": make.button(
            "Return to original",
            "Go back to the future that was abandoned",
            lambda: panel.switch_to(Future(panel.settings.future.trunk)),
        ),
        "future": make.choice("", "Follow any of the futures on the chart", []),
        "erase_history": make.switch("Erase history", "Rewire L and R before each merge"),
    }
    return [rules, time, history]


def sync(controls: Mapping[str, Any], now: Settings) -> None:
    """Make the controls show the settings."""
    pools = [(name.capitalize(), name) for name in POOLS] + [("Your own", OWN)] * bool(now.blocks)
    make.set_options(controls["pool"], pools, now.pool)
    sizes = sorted({*range(1, 9), now.max_merges or 1})
    merges = [*((str(size), size) for size in sizes), ("No limit", None)]
    make.set_options(controls["max_merges"], merges, now.max_merges)
    futures = [(future.label, future) for future in now.futures]
    make.set_options(controls["future"], futures, now.future)
    for name, value in (("timeline", now.step), ("history_loss", now.history_loss)):
        controls[name].max = max(1, now.steps)
        controls[name].value = value
    controls["history_loss"].disabled = now.steps == 0
    controls["back"].disabled = now.step == 0
    controls["another_future"].disabled = controls["return"].disabled = not now.history_loss
    make.set_visible(controls["future"], len(futures) > 2 or len(now.saved) > 1)
    for name in ("p", "seed", "merge_draw", "erase_history", "macro_nodes"):
        make.set_value(controls[name], getattr(now, name))
