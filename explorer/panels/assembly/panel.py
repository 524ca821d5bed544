"""The assembly panel."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import ClassVar

import networkx as nx

from explorer.assembly.pools import Pool
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import Names
from explorer.execution.worker import Task
from explorer.network.wording import counted
from explorer.panels.assembly import actions
from explorer.panels.assembly.building import BuildPage
from explorer.panels.assembly.controls import PAPER_STEPS, history, rules, switches, time
from explorer.panels.assembly.exports import AssemblyExports
from explorer.panels.assembly.lineage import LineagePage
from explorer.panels.assembly.parameter_map import ParameterMapPage
from explorer.panels.assembly.places import Places
from explorer.panels.assembly.saving import reopen
from explorer.panels.assembly.scene import AssemblyScene, build
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.assembly.steering import SteerPage
from explorer.panels.assembly.steps import StepsPage
from explorer.panels.assembly.unusual import UnusualPage
from explorer.panels.base import widgets
from explorer.panels.base.opened import Opened
from explorer.panels.base.panel import Chosen, Panel
from explorer.panels.base.player import Player
from explorer.panels.base.upload import Uploader
from explorer.views.table import Cell, change_cell

PLAY_SECONDS = 1.3


class AssemblyPanel(Panel[AssemblyState, AssemblyScene]):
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
        Whether the graph is coloured by the macroscale that `coarse_grain` finds.
    chart : str
        The property that is charted over the steps.
    target : str, optional
        Opens the game of building this graph by hand: "hexagon", "tetrahedron", "path",
        "naphthalene", "cube", "five" or "petersen".
    properties : list of str, optional
        The rows of the table.
    controls : list of str, optional
        The controls to show, among the keys of the attribute `controls`. By default, all.
    pages : list of str, optional
        Among "steps", "build", "steer", "unusual", "lineage", "map" and "export". The first is
        open.
    state : optional
        Another panel's `state`, to open on in place of the run's arguments.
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
        "build": BuildPage,
        "steer": SteerPage,
        "unusual": UnusualPage,
        "lineage": LineagePage,
        "map": ParameterMapPage,
        "export": AssemblyExports,
    }
    RECORDED = ("history_loss", "timeline")
    HEADINGS = ("Now", "Change")
    LEADING = (
        "nodes",
        "edges",
        "mean_degree",
        "clustering",
        "diameter",
        "betweenness",
        "algebraic_connectivity",
    )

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
        target: str | None = None,
        properties: Names = None,
        controls: Chosen = None,
        pages: Chosen = None,
        state: AssemblyState | None = None,
        on_send: Callable[[Opened], None] | None = None,
    ) -> None:
        state = state or AssemblyState.from_arguments(
            *(steps, p, max_merges, seed, pool, merge_draw, step),
            *(history_loss, future, erase_history, macro_nodes, chart, target),
        )
        super().__init__(state, properties, pages)
        self._places = Places()
        uploader = Uploader(
            self,
            "Networks to start the pool with, or a saved trajectory. You can drop files here too.",
            actions.use_blocks,
            reopen,
            lambda state: state.blocks,
            multiple=True,
            directed=False,
            weight=None,
        )
        step_on = partial(actions.step_by, steps=1)
        player = Player(
            self,
            "Play",
            "Step on and on",
            PLAY_SECONDS,
            step_on,
            lambda s: s.step % PAPER_STEPS == 0,
        )
        others = switches(self.bind) | {"upload": uploader.button}
        rows = [time(self.bind, player.button), history(self.bind)]
        if on_send:
            hint, send = "Search this graph for macro-nodes", partial(self._hand_over, on_send)
            rows[1]["send"] = widgets.button("Send to emergence", hint, send)
            rows[1]["send"].add_class(widgets.NEEDS_KERNEL)
        self.start(rows, controls, folded=[rules(self.bind) | others], below=[uploader])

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

    def build(self, state: AssemblyState, task: Task) -> AssemblyScene:
        """Return the scene of a state."""
        return build(state, self.scene, self._places, task.stop)

    def headline(self, scene: AssemblyScene) -> dict[str, str]:
        """Name the graph on show."""
        role = "The largest graph" if scene.state.inspected is None else "Inspecting the pool"
        return {
            "label": f"{role} at step {scene.state.step}",
            "value": f"{scene.name}: {counted(scene.shown.network.size, 'node')}",
            "detail": "Its history is erased."
            if scene.run.erased
            else f"The pool holds {counted(len(scene.pool), 'graph')}.",
        }

    def columns(self, scene: AssemblyScene) -> list[list[Cell]]:
        """Return the graph's properties, and their change since the last step."""
        now, before, names = scene.measured[0], scene.measured[-1], self.loader.names
        return [now.cells(names), [change_cell(n, now.readings, before.readings) for n in names]]

    def _hand_over(self, receive: Callable[[Opened], None]) -> None:
        with self.reporting():
            scene = self.settled()
            shown, label = scene.shown, f"Assembled {scene.name}"
            code, lines = scene.graph_code, tuple(scene.lines())
            receive(Opened(label, shown.network, code, lines, positions=scene.picture.positions))
