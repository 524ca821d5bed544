"""The emergence panel."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any, ClassVar

import networkx as nx

import explorer
from explorer.catalogue import Names
from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import chosen_min_samples
from explorer.execution.worker import Task
from explorer.network.arguments import one_of, real_number, whole_number
from explorer.network.convert import GraphLike, as_network, to_networkx
from explorer.network.generators.examples import EXAMPLES
from explorer.panels.base.code import call
from explorer.panels.emergence.across import AcrossPage
from explorer.panels.emergence.compare import ComparePage
from explorer.panels.emergence.dashboard import headline, rows, sync
from explorer.panels.emergence.exports import EmergenceExports
from explorer.panels.emergence.groups import GroupsPage
from explorer.panels.emergence.scene import OWN, Scene, Settings, build
from explorer.panels.emergence.spectrum import SpectrumPage
from explorer.panels.emergence.walkers import WalkersPage
from explorer.panels.opening import Opened, Opener
from explorer.panels.panel import Chosen, Panel, require_drawable
from explorer.views.table import PENDING, value_cell

UNDO_DEPTH = 100


class EmergencePanel(Panel):
    """Slide α and ε, and watch a network's macro-nodes and its causal emergence change.

    Parameters
    ----------
    graph : graph, Macroscale or str, optional
        Your own network, or the name of one that `example_network` gives. By default,
        preferential attachment.
    n, m, alpha, seed
        The generated network, as for `example_network`. The seed also governs the searches.
    method, min_samples
        As for `coarse_grain`.
    epsilon : float, optional
        By default, ε follows its best value.
    groups : list of sets of nodes, optional
        Groups to open on, as if made by hand. An empty list opens with nothing grouped.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    properties : list of str, optional
        The rows of the table.
    controls : list of str, optional
        The controls to show, among the keys of the attribute `controls`. By default, all.
    pages : list of str, optional
        Among "groups", "spectrum", "walkers", "compare", "across" and "export". The first is open.

    Examples
    --------
    >>> import networkx as nx
    >>> EmergencePanel(nx.star_graph(5)).scale.groups
    [{1, 2, 3, 4, 5}]
    """

    PAGES: ClassVar = {
        "groups": GroupsPage,
        "spectrum": SpectrumPage,
        "walkers": WalkersPage,
        "compare": ComparePage,
        "across": AcrossPage,
        "export": EmergenceExports,
    }
    HEADINGS = ("Micro", "Macro")
    settings: Settings

    def __init__(
        self,
        graph: GraphLike | Macroscale | str | None = None,
        *,
        n: int = 150,
        m: int = 1,
        alpha: float = 1.3,
        seed: int = 1,
        method: str = "spectral",
        min_samples: int | None = None,
        epsilon: float | None = None,
        groups: Iterable[Iterable[Hashable]] | None = None,
        weight: str | None = "weight",
        properties: Names = None,
        controls: Chosen = None,
        pages: Chosen = None,
    ) -> None:
        named = graph is None or isinstance(graph, str)
        settings = Settings(
            one_of("a network's name", graph or "attachment", EXAMPLES) if named else OWN,
            None if named else _given(graph, weight),
            n := whole_number("n", n, 2),
            whole_number("m", m, 1, n - 1),
            real_number("alpha", alpha),
            whole_number("seed", seed),
            one_of("method", method, METHODS),
            chosen_min_samples(min_samples),
            None if epsilon is None else real_number("epsilon", epsilon, 0, 1),
            graph if isinstance(graph, Macroscale) else None,
        )
        require_drawable(settings.own.network.size if settings.own else n)
        if groups is not None:
            if not settings.own:
                settings = replace(settings, **_example_as_own(settings))
            assert settings.own
            settings = replace(settings, edited=macroscale(settings.own.network, groups))
        super().__init__(settings, properties, pages)
        self._undo: deque[Settings] = deque(maxlen=UNDO_DEPTH)
        self._opener = Opener(
            self,
            "A network of your own, or saved groups. You can drop a file here too.",
            lambda opened: self.bring(opened[0]),
            self._load,
        )
        self.start(rows(self, self._opener.button), controls, self._opener)

    @property
    def scale(self) -> Macroscale:
        """The macroscale on show."""
        return self.settled().scale

    @property
    def graph(self) -> nx.Graph:
        """A copy of the micro network."""
        return to_networkx(self.scale.micro)

    @property
    def selection(self) -> set[Hashable]:
        """The selected nodes, by name. Assign to it to select others."""
        network = self.scale.micro
        return {network.names[node] for view in self.views_of(network) for node in view.selected}

    @selection.setter
    def selection(self, nodes: Iterable[Hashable]) -> None:
        numbers = {name: index for index, name in enumerate(self.scale.micro.names)}
        nodes = list(nodes)
        if unknown := [node for node in nodes if node not in numbers]:
            raise ValueError(f"node {unknown[0]!r} is not in the graph, so cannot be selected")
        self.page("groups").view.selected = [numbers[node] for node in nodes]

    @property
    def can_undo(self) -> bool:
        """Whether there is an edit to take back."""
        return bool(self._undo)

    def bring(self, opened: Opened, edited: Macroscale | None = None) -> None:
        """Show a network that the user brought."""
        self.adjust(network=OWN, own=opened, epsilon=None, edited=edited)

    def adjust(self, **changes: Any) -> None:
        """Change settings. Groups made by hand give way, and `undo` brings them back."""
        if self.settings.edited or changes.get("edited"):
            self._undo.append(self.settings)
        self.change(**{"edited": None} | changes)

    def undo(self) -> None:
        """Return to the state before the last edit, or before edited groups gave way."""
        if self._undo:
            self.change(**vars(self._undo.pop()))

    def moved(self, name: str, value: Any) -> None:
        """Act on a control that the user has changed."""
        if value != getattr(self.settings, name):
            self.adjust(**{name: value})

    def build(self, settings: Settings, task: Task) -> Scene:
        """Return the scene for these settings."""
        return build(settings, self.scene, task.stop, partial(task.show, self.present))

    def sync_controls(self) -> None:
        """Make the controls show the settings."""
        sync(self.controls, self.settings, self.scene)
        self._opener.describe_only([self.settings.own] if self.settings.network == OWN else [])

    def draw_table(self, scene: Scene) -> None:
        """Fill the table with micro beside macro, under the causal emergence."""
        names = self._feed.names
        micro = [value_cell(name, scene.micro.readings) for name in names]
        macro = [value_cell(name, scene.macro.readings) for name in names]
        with self._table.hold_sync():
            self._table.columns = [micro, macro if scene.final else [PENDING] * len(names)]
            self._table.headline = headline(scene)

    def _load(self, name: str, content: bytes) -> Callable[[], None]:
        scale = explorer.load(BytesIO(content))
        if not isinstance(scale, Macroscale):
            raise ValueError("it holds a trajectory: open it in the assembly panel")
        opened = Opened(name, scale.micro, f"{call('load', name)}.micro")
        return partial(self.bring, opened, scale)


def _given(graph: GraphLike | Macroscale, weight: str | None) -> Opened:
    note = "# graph is the network that you gave the panel."
    if isinstance(graph, Macroscale):
        return Opened("Your network", graph.micro, "graph", (note,))
    return Opened("Your network", as_network(graph, weight), "graph", (note,), weight)


def _example_as_own(settings: Settings) -> dict[str, Any]:
    example = EXAMPLES[settings.network]
    network = example.build(**settings.parameters)
    code = call("example_network", settings.network, **settings.parameters)
    return {"network": OWN, "own": Opened(f"{example.label} (grouped)", network, code)}
