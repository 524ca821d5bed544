"""The page that shows what the graph on show was built from, and the fewest joins that it needs."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import numpy as np

from explorer.assembly.index import AssemblyIndex, assembly_index, joins_from_edges
from explorer.assembly.lineage import Lineage, lineage
from explorer.execution.stopping import Stop, stopped
from explorer.network.parameters import Parameter
from explorer.network.pieces import piece_count
from explorer.network.wording import counted
from explorer.panels.assembly import actions
from explorer.panels.assembly.joining import graph_name
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base import widgets
from explorer.panels.base.store import Store
from explorer.plotting.colouring import grouped
from explorer.plotting.picture import Picture
from explorer.views.network import NetworkView
from explorer.views.pool import PoolStrip

GRAPH = Parameter("graph", "Graph", "The graph of the pool to trace", None)
ANCESTOR = Parameter("ancestor", "Ancestor", "Light up the copies of an earlier graph", None)
# Beyond so many edges, the search for a shortest history hardly ever finishes.
SEARCH_EDGES, SEARCH_SECONDS = 25, 3
MOST_LABELLED = 12  # copies. The labels of more would hide the graph.


class LineagePage(AssemblyPage):
    """The graph under its ancestors. Choosing an ancestor lights up its copies."""

    title = "Lineage"
    RECORDED = (ANCESTOR.name,)

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self._family: Lineage | None = None
        self._searched: dict[tuple, AssemblyIndex] = {}
        self._lit: tuple[Lineage, int, Picture] | None = None
        #: The ancestors' labels, smallest first.
        self._labels: dict[int, str] = {}
        self.graph = self.bind.control(
            GRAPH, read=lambda state: state.inspected, write=actions.inspect, choices=self._graphs
        )
        self.ancestor = self.bind.control(
            ANCESTOR,
            read=lambda _: self._lit and self._lit[1],
            choices=lambda _: self._labels or {None: ""},
        )
        self.shortest = self.bind.button(
            "shortest",
            "Step through the shortest",
            "Replace the run by a shortest history of this graph. Undo brings it back",
            self._follow,
        )
        self.shortest.add_class(widgets.NEEDS_KERNEL)
        self.strip = PoolStrip(
            self._choose,
            "ex-ancestors",
            label="The ancestors",
            hint="Click to light up its copies.",
        )
        self.view = NetworkView("ex-copies", on_move=self.on_move)
        self._words, self._joins = (
            widgets.Words(),
            widgets.Words(classes="ex-words ex-result ex-joins"),
        )
        self._search = self.computation(self._say_joins)
        row = widgets.box("ex-row", self.graph, self.ancestor, self.shortest, self._search.bar)
        self.children = [row, self._joins, self.strip, self.view, self._words]

    def show(self, scene: AssemblyScene) -> None:
        """Draw the ancestors, and the graph with one ancestor's copies in colour."""
        run, family = scene.run.until(scene.state.step), self._family
        if family is None or (family.run, family.index) != (run, scene.index):
            family = self._family = lineage(run, scene.index)
        copies, own = family.copies, family.keys[scene.index]
        # A graph has more edges than any of its ancestors, so every arrow leads to the right.
        order = sorted(copies, key=lambda at: (len(run.network(at).indices), run.sizes[at], at))
        names = {at: scene.name if at == own else graph_name(run, at) for at in order}
        self._labels = {at: f"{names[at]} ×{copies[at]:,}" for at in order}
        chosen = scene.state.ancestor
        if chosen is None or chosen not in copies:  # The most telling is large, and reused.
            chosen = max(copies, key=lambda at: (copies[at] > 1, at != own, run.sizes[at], -at))

        place = {at: number for number, at in enumerate(order)}
        self.strip.show(
            [
                (names[at], run.sizes[at], scene.pool[at].thumbnail, _times(copies[at]))
                for at in order
            ],
            {"shown": place[chosen]},
            [(place[parent], place[child]) for parent, child in family.links],
        )
        if self._lit is None or self._lit[0] is not family or self._lit[1] != chosen:
            self._lit = family, chosen, _copies_picture(scene, family, chosen, names[chosen])
        self.view.show(self._lit[2].with_moved(scene.dragged))
        self._words.say(
            "With history erased, each step joins fresh random graphs, so there are no ancestors."
            if run.erased
            else f"{scene.name} was built from {counted(len(copies) - 1, 'earlier shape')}. An "
            f"arrow leads from a graph to one made from it, and ×{copies[chosen]:,} means that "
            f"{names[chosen]} went in {counted(copies[chosen], 'time')}. Copies overlap where they "
            "were merged."
        )
        self._search.run((family,), partial(self._fewest, family), "Searching")

    def _graphs(self, state: AssemblyState) -> dict[int | None, str]:
        choices: dict[int | None, str] = {None: "The largest"}
        if scene := self.panel.scene:
            choices.update((at, graph_name(scene.run, at)) for at in range(len(scene.pool)))
        choices.setdefault(state.inspected, "")  # The state can be ahead of the scene.
        return choices

    def _choose(self, number: int) -> None:
        if number < len(self._labels):
            self.panel.change(ancestor=list(self._labels)[number])

    def _fewest(self, family: Lineage, progress: object, stop: Stop) -> AssemblyIndex | None:
        network = family.run.network(family.index)
        if len(network.indices) // 2 > SEARCH_EDGES or piece_count(network) > 1:
            return None
        found = self._searched.get(network.pattern) or assembly_index(
            network, SEARCH_SECONDS, stop=stop
        )
        if not stopped(stop):
            self._searched[network.pattern] = found
        return replace(found, upper=min(found.upper, assembly_index(family, seconds=0).upper))

    def _say_joins(self, found: AssemblyIndex | None) -> None:
        self.shortest.disabled = not (found and found.pathway)
        if self._family:
            self._joins.say(joins_words(self._family, found))

    def _follow(self, state: AssemblyState) -> AssemblyState:
        self.panel.settled()  # Any change on its way has now replaced the result.
        found = self._search.result
        return actions.follow_pathway(state, found.pathway) if found and found.pathway else state


def joins_words(family: Lineage, found: AssemblyIndex | None) -> str:
    """Set the joins that a graph took beside the fewest that it needs, as far as that is known."""
    run, network = family.run, family.run.network(family.index)
    name, taken = graph_name(run, family.index), joins_from_edges(family)
    if piece_count(network) > 1:
        return f"{name} is in several pieces, so no joins of single edges can build it."
    known = found or assembly_index(family, seconds=0)
    fewest = f"{known.upper:,}" if known.exact else f"between {known.lower:,} and {known.upper:,}"
    if run.erased:
        headline, notes = f"The fewest joins that build {name}: {fewest}.", []
    elif taken is None:
        headline = f"{name} took {counted(family.joins, 'step')}. The fewest joins: {fewest}."
        notes = ["Some steps combined parallel edges, which a join may not."]
    else:
        headline = f"{name} took {counted(taken, 'join')}. The fewest: {fewest}."
        extra = taken - family.joins
        notes = [f"Its starting graphs count for {extra:,}."] * bool(extra)
    if not known.exact and len(network.indices) // 2 > SEARCH_EDGES:
        notes.append(f"Choose a graph of up to {SEARCH_EDGES} edges for an exact number.")
    elif found and not found.exact:
        notes.append(f"{found.note[0].upper()}{found.note[1:]}.")
    meaning = "The fewest joins from single edges, with reuse free, is the assembly index."
    return f"{headline}\n{' '.join([meaning, *notes])}"


def _copies_picture(scene: AssemblyScene, family: Lineage, ancestor: int, name: str) -> Picture:
    shown, copies = scene.shown, family.nodes_of(ancestor)
    tags = np.full(shown.network.size, -1)
    for number, nodes in enumerate(copies):
        tags[nodes] = number
    title = f"{len(copies):,} {'copy' if len(copies) == 1 else 'copies'} of {name} in {scene.name}"
    visible = np.unique(tags[tags >= 0]).tolist()
    names = {tag: f"copy {tag + 1}" for tag in visible if len(copies) <= MOST_LABELLED}
    picture = grouped(Picture(shown.network, shown.positions, title), tags, names)
    return replace(picture, keys=shown.keys)


def _times(count: int) -> str:
    """Write a number of copies briefly enough for a narrow card."""
    if count < 1000:
        return f"×{count}"
    return f"×{count // 1000}k" if count < 100_000 else f"×1e{len(str(count)) - 1}"
