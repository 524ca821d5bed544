"""The emergence panel."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import networkx as nx

from explorer.catalogue import Names
from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.emergence.partition import Groups, node_numbers
from explorer.execution.worker import Task
from explorer.network.convert import GraphLike, as_network, to_networkx
from explorer.network.generators.examples import EXAMPLES
from explorer.panels.base.opened import Opened
from explorer.panels.base.panel import Chosen, Panel
from explorer.panels.base.upload import Uploader
from explorer.panels.emergence import actions, dashboard
from explorer.panels.emergence.across import AcrossPage
from explorer.panels.emergence.compare import ComparePage
from explorer.panels.emergence.exports import EmergenceExports
from explorer.panels.emergence.groups import GroupsPage
from explorer.panels.emergence.scene import EmergenceScene, build
from explorer.panels.emergence.spectrum import SpectrumPage
from explorer.panels.emergence.state import EmergenceState, Grouping, generator_parameters
from explorer.panels.emergence.walkers import WalkersPage
from explorer.views.table import PENDING, Cell


class EmergencePanel(Panel[EmergenceState, EmergenceScene]):
    """Slide α and ε, and watch a network's macro-nodes and its causal emergence change.

    Parameters
    ----------
    graph : graph, Macroscale or str, optional
        Your own network, or the name of one that `example_network` gives. By default,
        preferential attachment.
    n, m, alpha, seed, **parameters
        The generated network, as for `example_network`. The seed also governs the searches.
    method, min_samples
        As for `coarse_grain`.
    epsilon : float, optional
        By default, ε follows its best value.
    groups : optional
        Groups to open on, as for `macroscale`. An empty list opens with nothing grouped.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    properties : list of str, optional
        The rows of the table.
    controls : list of str, optional
        The controls to show, among the keys of the attribute `controls`. By default, all.
    pages : list of str, optional
        Among "groups", "spectrum", "walkers", "compare", "across" and "export". The first is open.
    state : optional
        Another panel's `state` to open on, in place of the network, the search and the groups.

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
        groups: Groups | None = None,
        weight: str | None = "weight",
        properties: Names = None,
        controls: Chosen = None,
        pages: Chosen = None,
        state: EmergenceState | None = None,
        **parameters: float,
    ) -> None:
        if unknown := parameters.keys() - generator_parameters().keys():
            raise TypeError(f"EmergencePanel has no argument {min(unknown)!r}")
        if state is None:
            state = EmergenceState.from_arguments(
                _source(graph, weight),
                n=n,
                m=m,
                alpha=alpha,
                seed=seed,
                method=method,
                min_samples=min_samples,
                epsilon=epsilon,
                **parameters,
            )
            state = _with_groups(state, graph, groups)
        super().__init__(state, properties, pages)
        uploader = Uploader(
            self,
            "A network of your own, or saved groups. You can drop a file here too.",
            lambda state, opened: actions.bring(state, opened[0]),
            actions.reopen,
            lambda state: [state.own] if state.own else [],
        )
        searching = dashboard.search_controls(self.bind, self) | {"upload": uploader.button}
        self.start([dashboard.network_controls(self.bind), searching], controls, below=[uploader])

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
        names = self.scale.micro.names
        return {names[node] for node in self.state.selection}

    @selection.setter
    def selection(self, nodes: Iterable[Hashable]) -> None:
        numbers = node_numbers(self.scale.micro, list(nodes))
        self.change(selection=tuple(sorted(set(numbers.tolist()))))

    def build(self, state: EmergenceState, task: Task) -> EmergenceScene:
        """Return the scene of a state."""
        return build(state, self.scene, task.stop, partial(task.show, self.present))

    def headline(self, scene: EmergenceScene) -> dict[str, str]:
        """Return the causal emergence, and what was grouped."""
        return dashboard.headline(scene)

    def columns(self, scene: EmergenceScene) -> list[list[Cell]]:
        """Return micro beside macro."""
        names = self.loader.names
        macro = scene.macro.cells(names) if scene.final else [PENDING] * len(names)
        return [scene.micro.cells(names), macro]


def _source(graph: GraphLike | Macroscale | str | None, weight: str | None) -> str | Opened:
    if graph is None or isinstance(graph, str):
        return graph or "attachment"
    if isinstance(graph, Macroscale):
        note = "# scale is the macroscale that you gave the panel."
        return Opened("Your network", graph.micro, "scale.micro", (note,))
    note = "# graph is the network that you gave the panel."
    return Opened("Your network", as_network(graph, weight), "graph", (note,), weight)


def _with_groups(state: EmergenceState, graph: object, groups: Groups | None) -> EmergenceState:
    if groups is None:
        return actions.with_scale(state, graph) if isinstance(graph, Macroscale) else state
    network = state.own.network if state.own else EXAMPLES[state.example].build(**state.used)
    return replace(state, groups=Grouping.of(macroscale(network, groups)))
