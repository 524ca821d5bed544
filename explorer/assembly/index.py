"""The assembly index: the fewest joins that build a graph from single edges."""

from __future__ import annotations

import math
from dataclasses import dataclass
from importlib.util import find_spec

from explorer.assembly.lineage import Lineage, lineage
from explorer.assembly.pathway import MOST_EDGES, shortest_pathway
from explorer.assembly.trajectory import Trajectory
from explorer.execution.stopping import Stop
from explorer.network.arguments import real_number
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network

INSTALL_HINT = "the search needs the extra 'index': pip install assembly-theory"


@dataclass(frozen=True, repr=False)
class AssemblyIndex:
    """Bounds on a graph's assembly index.

    Attributes
    ----------
    lower, upper : int
    pathway : Trajectory or None
        A shortest history, if the search found one. Its pool starts as one edge, and its largest
        graph is isomorphic to the graph.
    note : str
        Why there is no pathway, if there is none.
    """

    lower: int
    upper: int
    pathway: Trajectory | None = None
    note: str = ""

    @property
    def exact(self) -> bool:
        """Whether the bounds meet, so that both are the index."""
        return self.lower == self.upper

    def __repr__(self) -> str:
        value = f"exactly {self.upper:,}" if self.exact else f"{self.lower:,} to {self.upper:,}"
        return f"AssemblyIndex({value}; {self.note or 'with a pathway'})"


def assembly_index(
    graph: GraphLike | Trajectory | Lineage, seconds: float = 5, *, stop: Stop = None
) -> AssemblyIndex:
    """Bound the fewest joins that build a connected graph from single edges, with reuse free.

    A join merges nodes of two graphs, and keeps all the edges of both. The search is that of the
    optional package `assembly-theory`, which seldom finishes beyond 25 edges. Two bounds need no
    search, for a graph of m edges:

    - A join adds two numbers of edges, so the index is at least the length of the shortest
      addition chain for m. That is at least ⌊log₂ m⌋ + ⌈log₂ min(ν, 16)⌉, where ν counts the ones
      in m's binary digits.
    - The edges split into paths of two, with at most one left over, so ⌈m / 2⌉
      joins are enough.

    Parameters
    ----------
    graph : graph, Trajectory or Lineage
        Names, weights, directions and self-loops are not used. A trajectory stands for its largest
        graph. Its history bounds the index too, if no step of it combined parallel edges.
    seconds : float
        The time limit of the search. With 0 there is no search. It also ends at 1 GB of memory.
    stop : threading.Event, optional
        Once it is set, the bounds known so far are returned.

    Examples
    --------
    >>> import networkx as nx
    >>> assembly_index(nx.complete_graph(5), seconds=0)
    AssemblyIndex(4 to 5; no search was made)
    """
    seconds = real_number("seconds", seconds, 0, 1e6)
    if isinstance(graph, Trajectory):
        graph = lineage(graph)
    family = graph if isinstance(graph, Lineage) else None
    network = family.run.network(family.index) if family else as_network(graph, None).skeleton
    edges = _edges(network)
    if not edges:
        raise ValueError("the graph has 0 edges, and the assembly index needs at least 1")
    if (parts := _components(network)) > 1:
        raise ValueError(f"the graph has {parts:,} components, and the assembly index needs just 1")

    lower = edges.bit_length() - 1 + math.ceil(math.log2(min(edges.bit_count(), 16)))
    upper = _by_paths(edges)
    if family and (taken := joins_from_edges(family)) is not None:
        upper = min(upper, taken)
    if not seconds:
        return AssemblyIndex(lower, upper, note="no search was made")
    if edges > MOST_EDGES:
        return AssemblyIndex(lower, upper, note=f"the search takes up to {MOST_EDGES} edges")
    if find_spec("assembly_theory") is None:
        return AssemblyIndex(lower, upper, note=INSTALL_HINT)
    found, pathway = shortest_pathway(network, seconds, stop)
    if pathway is None:
        return AssemblyIndex(lower, min(upper, found), note="the search was cut short")
    return AssemblyIndex(found, found, pathway)


def joins_from_edges(family: Lineage) -> int | None:
    """Count a lineage's joins, with enough more to make its starting graphs from single edges.

    Return None if it is no history in the sense of the index: if it is erased, combines parallel
    edges or starts from a graph in several pieces.
    """
    run, first = family.run, len(family.run.start)
    given = {key: run.start[key] for place, key in family.keys.items() if place < first}
    if run.erased or any(_components(block) > 1 for block in given.values()):
        return None
    if any(run.join(place - first + 1).combined_edges for place in family.keys if place >= first):
        return None
    return family.joins + sum(_by_paths(_edges(block)) for block in given.values())


def _by_paths(edges: int) -> int:
    """Return the joins that build any connected graph from paths of two edges."""
    return (edges + 1) // 2 if edges > 1 else 0


def _edges(network: Network) -> int:
    return len(network.indices) // 2


def _components(network: Network) -> int:
    from scipy.sparse.csgraph import connected_components

    return connected_components(network.matrix, return_labels=False)
