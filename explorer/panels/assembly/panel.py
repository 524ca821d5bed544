"""The assembly panel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from io import BytesIO
from typing import Any, ClassVar

import networkx as nx

import explorer
from explorer.assembly.pools import Pool
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.catalogue import Names, property_names
from explorer.execution.worker import Task
from explorer.network.arguments import whole_number
from explorer.network.wording import counted
from explorer.panels.assembly.dashboard import rows, sync
from explorer.panels.assembly.exports import AssemblyExports
from explorer.panels.assembly.lineage import LineagePage
from explorer.panels.assembly.parameters import ParametersPage
from explorer.panels.assembly.places import Places
from explorer.panels.assembly.scene import Scene, build
from explorer.panels.assembly.settings import OWN, Future, Settings, rules_of
from explorer.panels.assembly.steps import StepsPage
from explorer.panels.assembly.unusual import UnusualPage
from explorer.panels.opening import Opened, Opener
from explorer.panels.panel import Chosen, Panel, require_drawable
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
        seed = whole_number("seed", seed)
        start = assemble(steps, p, max_merges, seed, pool=pool, merge_draw=merge_draw)
        require_drawable(max(start.sizes))
        steps = self._first_steps = len(start)
        loss = whole_number("history_loss", history_loss, 0, steps)
        (self.charted,) = property_names(chart)
        settings = Settings(
            steps,
            steps if step is None else whole_number("step", step, 0, steps),
            seed=seed,
            erase_history=bool(erase_history),
            macro_nodes=bool(macro_nodes),
            future=Future(0, steps - loss, whole_number("future", future, 1)) if loss else Future(),
            **rules_of(start, "pool", "# pool is the list of graphs that you gave the panel."),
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
        self.start(rows(self, self._opener.button, on_send), controls, self._opener)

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
        sync(self.controls, self.settings)
        self._opener.describe_only(self.settings.blocks if self.settings.pool == OWN else [])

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

    def restart(self, **changes: Any) -> None:
        """Change the rules or the seed, which begins another run."""
        forgotten: dict[str, Any] = {
            "abandoned": (),
            "inspected": None,
            "saved": (),
            "saved_as": "",
        }
        self.change(**forgotten | {"future": Future(fork=self.settings.future.fork)} | changes)

    def step_by(self, steps: int) -> None:
        """Move forwards or back."""
        self._pause()
        self.go_to(max(0, self.settings.step + steps))

    def reset(self) -> None:
        """Go back to the starting pool and the original future."""
        self._pause()
        now = self.settings
        steps = len(now.saved[now.future.trunk]) if now.saved else self._first_steps
        original = Future(now.future.trunk)
        self.change(step=0, steps=steps, future=original, abandoned=(), inspected=None)

    def another_future(self) -> None:
        """Draw the lost steps anew."""
        draws = max(future.draw for future in self.settings.futures)
        self.switch_to(self.settings.future._replace(draw=draws + 1))

    def play(self) -> None:
        """Start stepping on and on, or pause."""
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

    def hand_over(self, receive: Callable[[Opened], None]) -> None:
        """Give the graph on show to another panel."""
        with self.reporting():
            scene = self.settled()
            network, label = scene.shown.network, f"Assembled {scene.name}"
            places = self.positions(network, scene.shown.positions)
            receive(
                Opened(label, network, scene.graph_code, tuple(scene.lines()), positions=places)
            )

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
            **rules_of(run, f"ex.load({name!r}).start"),
        )
