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
from explorer.panels.base.opened import Opened
from explorer.panels.base.panel import Chosen, Panel
from explorer.panels.base.upload import Uploader
from explorer.panels.emergence import actions, dashboard
from explorer.panels.emergence.across import AcrossPage
from explorer.panels.emergence.compare import ComparePage
from explorer.panels.emergence.exports import EmergenceExports
from explorer.panels.emergence.groups import GroupsPage
from explorer.panels.emergence.page import OTHER_GROUPS
from explorer.panels.emergence.scene import EmergenceScene, build
from explorer.panels.emergence.significance import SignificancePage
from explorer.panels.emergence.spectrum import SpectrumPage
from explorer.panels.emergence.state import (
    DEFAULT_METHOD,
    EmergenceState,
    Grouping,
    generator_parameters,
)
from explorer.panels.emergence.summary import Summary, headline
from explorer.panels.emergence.walkers import WalkersPage
from explorer.views.table import PENDING, Cell


class EmergencePanel(Panel[EmergenceState, EmergenceScene]):
    """See a network at every scale: its macro-nodes, their gain, and whether that is chance.

    Parameters
    ----------
    graph : graph, Macroscale or str, optional
        Your own network, or the name of one that `example_network` gives. By default,
        preferential attachment.
    n, m, alpha, seed, **parameters
        The generated network, as for `example_network`. The seed also governs the searches.
    method, min_samples
        As for `coarse_grain`. By default the method is "refined", but "spectral" for preferential
        attachment or if there is an `epsilon` or `min_samples`.
    epsilon : float, optional
        Where to cut a sweep. By default, ε follows its best value.
    nodes : int, optional
        The size at which to cut the hierarchy of any other method. By default, the best.
    kind : {"stationary", "input", "waiting"}
        The kind of macro-node, as for `macroscale`.
    largest_piece : bool
        Whether to leave out all but the largest weakly connected piece.
    arrangement : {"gathered", "layout", "own", "matrix"}, optional
        By default "gathered", but "layout" for preferential attachment.
    groups : optional
        Groups to open on, as for `macroscale`. An empty list opens with nothing grouped.
    weight : str or None
        The edge attribute that holds weights. None ignores them.
    properties : list of str, optional
        The rows of the table.
    controls : list of str, optional
        The controls to show, among the keys of the attribute `controls`. By default, all.
    pages : list of str, optional
        Among "groups", "real", "spectrum", "walkers", "compare", "across" and "export". The first
        is open.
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
        "real": SignificancePage,
        "spectrum": SpectrumPage,
        "walkers": WalkersPage,
        "compare": ComparePage,
        "across": AcrossPage,
        "export": EmergenceExports,
    }
    HEADINGS = ("Micro", "Macro")
    LEADING = ("nodes", "effective_information", "determinism", "degeneracy")
    RECORDED = (
        *(name for name, each in generator_parameters().items() if each.slider),
        "epsilon",
        "scale",
    )

    def __init__(
        self,
        graph: GraphLike | Macroscale | str | None = None,
        *,
        n: int = 150,
        m: int = 1,
        alpha: float = 1.3,
        seed: int = 1,
        method: str | None = None,
        min_samples: int | None = None,
        epsilon: float | None = None,
        nodes: int | None = None,
        kind: str = "stationary",
        largest_piece: bool = False,
        arrangement: str | None = None,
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
            if method is None and (epsilon is not None or min_samples is not None):
                method = "spectral"
            elif method is None and nodes is not None:
                method = DEFAULT_METHOD
            state = EmergenceState.from_arguments(
                _source(graph, weight),
                n=n,
                m=m,
                alpha=alpha,
                seed=seed,
                method=method,
                min_samples=min_samples,
                epsilon=epsilon,
                nodes=nodes,
                kind=kind,
                largest_piece=largest_piece,
                arrangement=arrangement,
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
        self._found: list[int] = []
        self.summary = Summary(self, self._light)
        network = dashboard.network_controls(self.bind, self) | {"upload": uploader.button}
        self.start(
            [network, dashboard.search_controls(self.bind, self)],
            _with_scale_control(controls),
            folded=[dashboard.folded_controls(self.bind, self)],
            below=[uploader],
            aside=self.summary.widgets,
        )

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

    def draw(self, scene: EmergenceScene) -> None:
        """Draw the open page, and what stands beside it."""
        super().draw(scene)
        self.summary.show(scene)
        self._light(self._found)

    def headline(self, scene: EmergenceScene) -> dict[str, str]:
        """Return the causal emergence, and what was grouped."""
        return headline(scene)

    def columns(self, scene: EmergenceScene) -> list[list[Cell]]:
        """Return micro beside macro."""
        names = self.loader.names
        macro = scene.macro.cells(names) if scene.final else [PENDING] * len(names)
        return [scene.subject.values.cells(names), macro]

    def _light(self, nodes: list[int]) -> None:
        """Light up the nodes that the list has found, in each picture that stands beside it."""
        self._found = nodes
        for page in self.tabs.built.values():
            if view := getattr(page, "view", None):
                view.lit = [] if OTHER_GROUPS in view._dom_classes else nodes


def _with_scale_control(controls: Chosen) -> Chosen:
    """Scale takes the place of ε, and so is on offer wherever ε is."""
    if controls is None:
        return None
    names = [controls] if isinstance(controls, str) else list(controls)
    return names + ["scale"] * ("epsilon" in names and "scale" not in names)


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
    network = state.part_of(state.whole_network())
    return replace(state, groups=Grouping.of(macroscale(network, groups)))
