"""The page that shows which earlier graphs the one on show was built from."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from explorer.assembly.lineage import Lineage, lineage
from explorer.network.core import Network
from explorer.network.parameters import Parameter
from explorer.network.wording import counted
from explorer.panels.assembly.joining import PLAIN, graph_name
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.store import Store
from explorer.views.network import NetworkView, Picture

ANCESTOR = Parameter("ancestor", "Ancestor", "Light up the copies of an earlier graph", None)
CHOSEN = 1
GOLDEN = 0.618


class LineagePage(AssemblyPage):
    """The graph beside its ancestry. Choosing an ancestor lights up its copies."""

    title = "Lineage"

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self._traced: Lineage | None = None
        self._choices: dict[int, str] = {}
        self._chosen: int | None = None
        self.ancestor = self.bind.control(
            ANCESTOR, read=lambda _: self._chosen, choices=lambda _: self._choices or {None: ""}
        )
        self.view = NetworkView("ex-tall", on_pick=self._pick)
        self._words = widgets.Words()
        self.children = [widgets.box("ex-row", self.ancestor), self.view, self._words]

    def show(self, scene: AssemblyScene) -> None:
        """Draw the graph with one ancestor's copies in colour, and the tree of its ancestors."""
        run, shown = scene.run, scene.shown
        if not (self._traced and self._traced.run == run and self._traced.index == scene.index):
            self._traced = lineage(run, scene.index)
            self._tree = _family_tree(self._traced)
        copies = self._traced.copies
        chosen = scene.state.ancestor
        if chosen is None or chosen not in copies:
            # The ancestor that is the most telling: large, and reused.
            chosen = max(copies, key=lambda at: (copies[at] > 1, run.sizes[at], -at))
        self._chosen = chosen
        self._choices = dict(zip(copies, map(str, self._tree[0].names), strict=True))

        tags, placed = np.full(shown.network.size, -1), self._traced.nodes_of(chosen)
        for number, nodes in enumerate(placed):
            tags[nodes] = number
        name, count = graph_name(run, chosen), copies[chosen]
        legend = [f"copy {number + 1}" for number in range(count)]
        title = f"{count:,} {'copy' if count == 1 else 'copies'} of {name} in {scene.name}"
        marked = [CHOSEN if index == chosen else PLAIN for index in copies]
        self.view.show(
            Picture(shown.network, shown.positions, title, shown.keys, tags=tags, legend=legend),
            Picture(*self._tree, "Its ancestors: click one", tags=marked, legend=()),
        )
        self._words.say(
            "With history erased, each step joins fresh random graphs, so there are no ancestors."
            if run.erased
            else f"{scene.name} was built from {counted(len(copies) - 1, 'earlier graph')}, oldest "
            f"at the top. An arrow leads from a graph to one made from it, and ×{count:,} means "
            f"that {name} went in {counted(count, 'time')}. Copies overlap where they were merged."
        )

    def _pick(self, picture: int, node: int) -> None:
        if picture == 1 and node < len(self._choices):
            self.panel.change(ancestor=list(self._choices)[node])


def _family_tree(traced: Lineage) -> tuple[Network, np.ndarray]:
    """Draw ancestors in rows by generation, staggered so that arrows do not hide each other."""
    number = {index: place for place, index in enumerate(traced.copies)}
    links = np.array([(number[a], number[b]) for a, b in traced.links], int).reshape(-1, 2)
    depth = np.zeros(len(number))
    for parent, child in sorted(links.tolist(), key=lambda link: link[1]):
        depth[child] = max(depth[child], depth[parent] + 1)
    across = np.zeros(len(number))
    for row in np.unique(depth):
        members = np.flatnonzero(depth == row)
        across[members] = (np.arange(len(members)) + (0.5 + GOLDEN * row) % 1) / len(members)
    names = [f"{graph_name(traced.run, at)} ×{count:,}" for at, count in traced.copies.items()]
    matrix = sparse.coo_array((np.ones(len(links)), tuple(links.T)), (len(names), len(names)))
    width = max(3, 0.7 * depth.max())
    return Network.from_matrix(matrix, True, names), np.column_stack([across * width, depth])
