"""The assembly panel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any, ClassVar

import networkx as nx

import explorer
from explorer.assembly.plan import MOST_STEPS
from explorer.assembly.pools import POOLS, Pool
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.catalogue import Names, property_names
from explorer.files.account import counted
from explorer.network.arguments import whole_number
from explorer.network.core import Network
from explorer.panels import controls as make
from explorer.panels.assembly.exports import AssemblyExports
from explorer.panels.assembly.lineage import LineagePage
from explorer.panels.assembly.parameters import ParametersPage
from explorer.panels.assembly.places import Places
from explorer.panels.assembly.scene import OWN, Future, Scene, Settings, build, restarted
from explorer.panels.assembly.steps import StepsPage
from explorer.panels.assembly.unusual import UnusualPage
from explorer.panels.opening import Opened, Opener
from explorer.panels.panel import Chosen, Panel, require_drawable
from explorer.panels.worker import Task
from explorer.views.table import change_cell, value_cell

PLAY_SECONDS = 1.3
# Play rests at every multiple of the paper's run length.
PLAY_STRETCH = 25
MOST_ABANDONED = 20
_RULES = ("p", "max_merges", "seed", "pool", "merge_draw")


class AssemblyPanel(Panel):
    """Step through a random graph assembly, one merge at a time, and rewind it.

    Parameters
    ----------
    steps, p, max_merges, seed, pool, merge_draw
        The run that the panel opens on, as for `assemble`. The seed is a whole number.
    step : int, optional
        Where the timeline starts. By default, at the end.
    history_loss : int
        How many of the last steps are drawn anew.
    future : int
        Which drawing of them: future k is ``run.rewind(history_loss, seed=seed + k)``.
    erase_history : bool
        Whether L and R are rewired at random before each merge.
    macro_nodes : bool
        Whether the graph is coloured by the spectral sweep's best macroscale.
    chart : str
        The property that is charted over the steps.
    properties : list of str, optional
        The rows of the table.
    controls : list of str, optional
        The controls to show, among the keys of the attribute `controls`. By default, all.
    pages : list of str, optional
        Among "steps", "unusual", "lineage", "map" and "export". The first is open.
    on_send : callable, optional
        Adds a button that calls it with the graph on show, in the form that `Explorer` passes on.

    Examples
    --------
    >>> panel = AssemblyPanel(steps=5, seed=1)
    >>> panel.controls["step"].click()
    >>> len(panel.trajectory)
    6
    """

    PAGES: ClassVar = {
        "steps": StepsPage,
        "unusual": UnusualPage,
        "lineage": LineagePage,
        "map": ParametersPage,
        "export": AssemblyExports,
    }
    HEADINGS = ("Now", "Change")
    settings: Settings

    def __init__(
        self,
        steps: int = 12,
        p: float = 0.5,
        max_merges: int | None = 3,
        seed: int = 4,
        *,
        pool: Pool = None,
        merge_draw: str = "uniform",
        step: int | None = None,
        history_loss: int = 0,
        future: int = 1,
        erase_history: bool = False,
        macro_nodes: bool = False,
        chart: str = "mean_degree",
        properties: Names = None,
        controls: Chosen = None,
        pages: Chosen = None,
        on_send: Callable[[Opened], None] | None = None,
    ) -> None:
        seed, steps = whole_number("seed", seed), whole_number("steps", steps, 0, MOST_STEPS)
        start = assemble(0, p, max_merges, seed, pool=pool, merge_draw=merge_draw)
        require_drawable(max(start.sizes))
        loss = whole_number("history_loss", history_loss, 0, steps)
        (self.charted,) = property_names(chart)
        settings = Settings(
            steps,
            steps if step is None else whole_number("step", step, 0, steps),
            seed=seed,
            erase_history=bool(erase_history),
            macro_nodes=bool(macro_nodes),
            future=Future(0, steps - loss, whole_number("future", future, 1)) if loss else Future(),
            **_rules_of(start, "pool", "# pool is the list of graphs that you gave the panel."),
        )
        super().__init__(settings, properties, pages)
        self._places, self._player, self._playing = Places(), self.new_worker(), False
        self._opener = Opener(
            self,
            "Networks to start the pool with, or a saved trajectory. You can drop files here too.",
            lambda blocks: self.restart(pool=OWN, blocks=tuple(blocks)),
            self._load,
            multiple=True,
            directed=False,
            weight=None,
        )
        self.start(self._make_controls(on_send), controls, self._opener)

    @property
    def trajectory(self) -> Trajectory:
        """The whole run on the timeline."""
        return self.settled().run

    @property
    def futures(self) -> list[Trajectory]:
        """The other runs on the chart."""
        return list(self.settled().others.values())

    @property
    def graph(self) -> nx.Graph:
        """The graph on show."""
        return self.trajectory.graph(self.settled().index)

    def go_to(self, step: int) -> None:
        """Move the timeline, drawing further steps if it is too short."""
        self.change(step=step, steps=max(step, self.settings.steps), inspected=None)

    def switch_to(self, future: Future) -> None:
        """Follow another future. The current one stays on the chart."""
        now = self.settings
        steps = now.steps if future.trunk == now.future.trunk else len(now.saved[future.trunk])
        kept = [each for each in (*now.abandoned, now.future) if each.fork is not None]
        abandoned = tuple(dict.fromkeys(kept))[-MOST_ABANDONED:]
        self.change(future=future, abandoned=abandoned, steps=steps, step=steps, inspected=None)

    def build(self, settings: Settings, task: Task) -> Scene:
        """Return the scene for these settings."""
        return build(settings, self.scene, self._places, task.stop)

    def moved(self, name: str, value: Any) -> None:
        """Act on a control that the user has changed."""
        now = self.settings
        if name == "timeline":
            self.go_to(value)
        elif name == "history_loss":
            future = (
                now.future._replace(fork=now.steps - value) if value else Future(now.future.trunk)
            )
            self.change(future=future, step=now.steps, inspected=None)
        elif name == "future":
            self.switch_to(value)
        elif name not in _RULES:
            self.change(**{name: value})
        elif value != getattr(now, name):
            self.restart(**{name: value})

    def sync_controls(self) -> None:
        """Make the controls show the settings."""
        now, controls = self.settings, self.controls
        pools = [(name.capitalize(), name) for name in POOLS] + [("Your own", OWN)] * bool(
            now.blocks
        )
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
        self._opener.describe_only(now.blocks if now.pool == OWN else [])
        for name in ("p", "seed", "merge_draw", "erase_history", "macro_nodes"):
            make.set_value(controls[name], getattr(now, name))

    def draw_table(self, scene: Scene) -> None:
        """Fill the table with the graph's properties and their change since the last step."""
        now, before = scene.measured[0].readings, scene.measured[-1].readings
        names, settings, network = self._feed.names, scene.settings, scene.shown.network
        role = "The largest graph" if settings.inspected is None else "Inspecting the pool"
        with self._table.hold_sync():
            self._table.columns = [
                [value_cell(name, now) for name in names],
                [change_cell(name, now, before) for name in names],
            ]
            self._table.headline = {
                "label": f"{role} at step {settings.step}",
                "value": f"{scene.name}: {counted(network.size, 'node')}",
                "detail": "Its history is erased."
                if scene.run.erased
                else f"The pool holds {counted(len(scene.pool), 'graph')}.",
            }

    def report(self, error: Exception) -> None:
        """Show an error, and stop playing."""
        self._pause()
        super().report(error)

    def _make_controls(self, on_send: Callable[[Opened], None] | None) -> list[dict[str, Any]]:
        draws = [("Uniform", "uniform"), ("Clamped", "clamped")]
        rules = {
            "p": make.slider(
                "p", "The chance that L is a largest graph", self.settings.p, 0, 1, 0.05
            ),
            "max_merges": make.choice("Largest M", "The most vertex pairs that a step merges", []),
            "merge_draw": make.choice(
                "Draw M",
                "Uniform over what fits L and R, or up to the largest M and then cut",
                draws,
            ),
            "seed": make.number("Seed", "The same seed gives the same run", 0),
            "pool": make.choice("Pool", "The graphs to start from", []),
            "upload": self._opener.button,
        }
        time = {
            "reset": make.button("Reset", "Go back to the starting pool", self._reset),
            "back": make.button("Back", "Go back one step", partial(self._step_by, -1)),
            "step": make.button("Step", "Join two graphs", partial(self._step_by, 1), main=True),
            "play": make.button("Play", "Step on and on", self._play),
            "timeline": make.whole_slider("Timeline", "The step on show", 0, 0, 1),
            "macro_nodes": make.switch("Macro-nodes", "Colour the graph by its best macroscale"),
        }
        if on_send:
            time["send"] = make.button(
                "Send to emergence",
                "Search this graph for macro-nodes",
                partial(self._hand_over, on_send),
            )
        history = {
            "history_loss": make.whole_slider(
                "History loss", "Rewind this many steps, and draw them anew", 0, 0, 1
            ),
            "another_future": make.button(
                "Another future", "Draw the lost steps anew, once more", self._another_future
            ),
            "return": make.button(
                "Return to original",
                "Go back to the future that was abandoned",
                lambda: self.switch_to(Future(self.settings.future.trunk)),
            ),
            "future": make.choice("", "Follow any of the futures on the chart", []),
            "erase_history": make.switch("Erase history", "Rewire L and R before each merge"),
        }
        return [rules, time, history]

    def restart(self, **changes: Any) -> None:
        """Change the rules or the seed, which begins another run."""
        self.change(**vars(restarted(self.settings, **changes)))

    def _step_by(self, steps: int) -> None:
        self._pause()
        self.go_to(max(0, self.settings.step + steps))

    def _reset(self) -> None:
        self._pause()
        self.change(step=0, future=Future(self.settings.future.trunk), abandoned=(), inspected=None)

    def _another_future(self) -> None:
        draws = max(future.draw for future in self.settings.futures)
        self.switch_to(self.settings.future._replace(draw=draws + 1))

    def _play(self) -> None:
        if self._playing:
            return self._pause()
        self._playing, self.controls["play"].description = True, "Pause"
        self._player.repeat(PLAY_SECONDS, self._tick)

    def _tick(self) -> None:
        if self.scene and self.scene.settings == self.settings:
            self.go_to(self.settings.step + 1)
            if self.settings.step % PLAY_STRETCH == 0:
                self._pause()

    def _pause(self) -> None:
        self._player.drop()
        self._playing, self.controls["play"].description = False, "Play"

    def _hand_over(self, receive: Callable[[Opened], None]) -> None:
        with self.reporting():
            scene = self.settled()
            label = f"Assembled {scene.name}"
            receive(Opened(label, scene.shown.network, scene.graph_code, tuple(scene.lines())))

    def _load(self, name: str, content: bytes) -> Callable[[], None]:
        run = explorer.load(BytesIO(content))
        if not isinstance(run, Trajectory):
            raise ValueError("it holds a macroscale: open it in the emergence panel")
        return partial(
            self.restart,
            steps=len(run),
            step=len(run),
            future=Future(),
            erase_history=run.erased,
            saved_as=name,
            saved=(run, *explorer.load_futures(BytesIO(content))),
            **_rules_of(run, f"ex.load({name!r}).start"),
        )


def _rules_of(run: Trajectory, pool_code: str, *preamble: str) -> dict[str, Any]:
    """Return the settings that give a run's rules and its starting pool."""
    rules = {"p": run.p, "max_merges": run.max_merges, "merge_draw": run.merge_draw}
    for name, start in POOLS.items():
        if list(map(_wiring, start)) == list(map(_wiring, run.start)):
            return rules | {"pool": name}
    blocks = tuple(
        Opened("", block, f"{pool_code}[{index}]", preamble)
        for index, block in enumerate(run.start)
    )
    return rules | {"pool": OWN, "blocks": blocks}


def _wiring(network: Network) -> tuple[bytes, bytes]:
    return network.indptr.tobytes(), network.indices.tobytes()
