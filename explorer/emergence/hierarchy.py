"""Nested macroscales of every size, from single nodes to the coarsest."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from explorer.emergence.macroscale import UNGROUPED, Macroscale, as_searched, on_original
from explorer.emergence.search.flows import blocks_of, flows_of
from explorer.emergence.search.merges import Merges, cheapest_merges
from explorer.emergence.search.methods import coarse_grain
from explorer.execution.progress import Reporter
from explorer.execution.stopping import Stop, stopped
from explorer.network.arguments import Seed, generator, whole_number
from explorer.network.compiled import Indices, Reals, compiled
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.information import effective_information
from explorer.network.stationary import SINK, occupancy

if TYPE_CHECKING:
    import pandas as pd

# A size must gain this many more bits than the search's result to take its place.
_CLEARLY_MORE = 1e-9


@dataclass(frozen=True, eq=False, repr=False)
class Hierarchy:
    """A macroscale of each size, in which every group is a union of the groups before it.

    Attributes
    ----------
    network
        The micro network.
    best
        The macroscale of greatest causal emergence.
    nodes
        The sizes, descending from that of the network to the coarsest.
    gains
        The causal emergence at each size, in bits.
    complete
        False if the work was stopped, and there are only the sizes that were reached by then.
    """

    network: Network
    best: Macroscale
    nodes: NDArray[np.int64]
    gains: Reals
    complete: bool
    _tree: _Tree
    _origin: Macroscale | None

    @property
    def effectiveness(self) -> Reals:
        """EI / log₂(nodes) at each size. It is NaN for one node."""
        information = effective_information(self.best.micro) + self.gains
        return information / np.where(self.nodes > 1, np.log2(self.nodes), np.nan)

    @property
    def table(self) -> pd.DataFrame:
        """A row for each size: `nodes`, `causal_emergence` and `effectiveness`."""
        import pandas as pd

        columns = {"causal_emergence": self.gains, "effectiveness": self.effectiveness}
        return pd.DataFrame({"nodes": self.nodes} | columns)

    def at(self, nodes: int) -> Macroscale:
        """Return the macroscale of this many nodes. At a merge, the larger group keeps its tag."""
        nodes = whole_number("nodes", nodes, int(self.nodes[-1]), self.network.size)
        if nodes == len(self.best.tags):
            return self.best
        roots = self._tree.roots(self.network.size - nodes)
        found = Macroscale.from_labels(self.network, roots, self.best.method, self._tree.tags)
        return found if self._origin is None else on_original(found, self._origin)

    def __repr__(self) -> str:
        return (
            f"Hierarchy({self.nodes[0]:,} → {self.nodes[-1]:,} nodes, best causal emergence "
            f"{self.best.causal_emergence:.4f} bits at {len(self.best.tags):,}"
            f"{'' if self.complete else ', stopped early'})"
        )


@dataclass(frozen=True, eq=False)
class _Tree:
    """Each group has a root node. At merge `steps[v]`, v's group joins that of `parents[v]`."""

    parents: Indices
    steps: Indices
    tags: Indices

    def roots(self, merges: int) -> Indices:
        roots = np.where(self.steps < merges, self.parents, np.arange(len(self.steps), dtype="i4"))
        while ((higher := roots[roots]) != roots).any():
            roots = higher
        return roots


def hierarchy(
    graph: GraphLike,
    seed: Seed = None,
    *,
    through: Macroscale | None = None,
    weight: str | None = "weight",
    progress: Reporter = False,
    stop: Stop = None,
) -> Hierarchy:
    """Return nested macroscales of every size, which pass through the best that a search finds.

    From single nodes, the pair of groups that costs the least effective information is merged,
    first within the groups that `coarse_grain` finds, and then across them. No sink is grouped, and
    no closed class is mixed with other nodes. `best` is the result of `coarse_grain` with the same
    seed, unless some other size gains more.

    Parameters
    ----------
    graph
        A graph in any form that the package takes.
    seed
        An int, a NumPy Generator or None.
    through
        A macroscale of the graph to pass through, in place of a new search.
    weight
        The edge attribute that holds weights. None ignores them.
    progress
        That of the search, as for `coarse_grain`.
    stop
        A `threading.Event`. Setting it ends the work with the sizes reached so far.

    Examples
    --------
    >>> import networkx as nx
    >>> ladder = hierarchy(nx.star_graph(7), seed=1)
    >>> ladder
    Hierarchy(8 → 1 nodes, best causal emergence 0.4564 bits at 2)
    >>> [len(group) for group in ladder.at(2).groups]
    [7]
    """
    graph = as_searched(graph, weight)
    network = as_network(graph)
    if through is None:
        through = coarse_grain(network, seed=seed, progress=progress, stop=stop)
    elif not isinstance(through, Macroscale) or through.micro.pattern != network.pattern:
        raise ValueError(f"through must be a macroscale of this graph, not {through!r:.80}")
    else:
        through = Macroscale(network, through.labels, through.tags, through.method)

    merges = Merges(np.empty((0, 2), np.int32), np.empty(0))
    if len(network.walk.weights) and not stopped(stop):
        stages = [through.labels, _coarsest(network, through)]
        merges = cheapest_merges(flows_of(network), stages, generator(seed), stop)
    gains = np.append(0.0, merges.information - effective_information(network))
    given, peak = network.size - len(through.tags), int(gains.argmax())
    if given < len(gains):
        gains[given] = through.causal_emergence

    best, tree = through, _tagged_tree(merges, through)
    if gains[peak] > through.causal_emergence + _CLEARLY_MORE:
        rival = Macroscale.from_labels(network, tree.roots(peak), through.method)
        gains[peak] = rival.causal_emergence
        if rival.causal_emergence > through.causal_emergence + _CLEARLY_MORE:
            best, tree = rival, _tagged_tree(merges, rival)
    origin = graph if isinstance(graph, Macroscale) else None
    gains += 0.0 if origin is None else origin.causal_emergence
    nodes = network.size - np.arange(len(gains))
    nodes.flags.writeable = gains.flags.writeable = False
    return Hierarchy(
        network, on_original(best, graph), nodes, gains, not stopped(stop), tree, origin
    )


def _coarsest(network: Network, through: Macroscale) -> Indices:
    """Return the largest groups that are allowed, which must hold those of `through` whole."""
    classes, blocks = occupancy(network).classes, blocks_of(network)
    block_of_group = np.empty(len(through.tags), np.int32)
    block_of_group[through.labels] = blocks
    if len(mixed := np.flatnonzero(block_of_group[through.labels] != blocks)):
        members = np.flatnonzero(through.labels == through.labels[mixed[0]])
        fault = "holds a sink" if SINK in classes[members] else "spans a closed class's border"
        raise ValueError(
            f"no hierarchy passes through these groups: that of {network.names[mixed[0]]!r} {fault}"
        )
    return blocks


def _tagged_tree(merges: Merges, best: Macroscale) -> _Tree:
    """Give the best groups their own tags, and the others the next, by the size that they reach."""
    size = best.micro.size
    parents, steps = np.arange(size, dtype=np.int32), np.full(size, size, np.int32)
    sizes, tags = np.ones(size, np.int32), np.full(size, UNGROUPED, np.int32)
    _link(merges.pairs, parents, steps, sizes)
    tree = _Tree(parents, steps, tags)
    if size - len(best.tags) <= len(merges.pairs):
        tags[tree.roots(size - len(best.tags))] = best.node_tags
    others = np.flatnonzero(tags == UNGROUPED)
    tags[others[np.argsort(-sizes[others], kind="stable")]] = (
        best.tags.max() + 1 + np.arange(len(others))
    )
    return tree


@compiled
def _link(pairs: Indices, parents: Indices, steps: Indices, sizes: Indices) -> None:
    """Hang the root of each merge's smaller group under that of the larger."""
    for step in range(len(pairs)):
        larger, smaller = pairs[step, 0], pairs[step, 1]
        while parents[larger] != larger:
            larger = parents[larger]
        while parents[smaller] != smaller:
            smaller = parents[smaller]
        if sizes[smaller] > sizes[larger]:
            larger, smaller = smaller, larger
        parents[smaller], steps[smaller] = larger, step
        sizes[larger] += sizes[smaller]
