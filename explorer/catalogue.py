"""The one table of properties, which drives every panel, ensemble and study."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from numbers import Real
from typing import Any, Literal

import networkx as nx
import numpy as np

from explorer.emergence.macroscale import Macroscale
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network import information
from explorer.network.arguments import one_of
from explorer.network.convert import GraphLike, as_network, to_networkx
from explorer.network.measures import batch, degrees
from explorer.network.measures.centrality import leading_eigenpair
from explorer.network.measures.clustering import transitivity
from explorer.network.measures.communicability import communicability_entropy
from explorer.network.measures.connectivity import algebraic_connectivity
from explorer.network.measures.distances import mean_betweenness
from explorer.network.measures.errors import NoValue, PastLimit
from explorer.network.measures.rank import kernel_dimension
from explorer.network.measures.shared import SharedWork
from explorer.network.pieces import ring_count
from explorer.network.stationary import is_strongly_connected, occupancy
from explorer.network.wording import quoted


class Subject(SharedWork):
    """What a property's function is given: a network, and the macroscale that it is, if any."""

    def __init__(self, source: GraphLike, weight: str | None, stop: Stop) -> None:
        super().__init__(as_network(source, weight), stop)
        self.scale = source if isinstance(source, Macroscale) and weight is not None else None


@dataclass(frozen=True)
class Property:
    """One number that describes a network."""

    name: str
    label: str
    meaning: str
    function: Callable[[Subject], float] = field(repr=False)
    #: The graph on which it is defined. Only the walk has weights and directions.
    of: Literal["skeleton", "component", "walk"] = "skeleton"
    #: The most nodes that graph may have. A function may also refuse for the work it would take.
    limit: int | None = None
    #: 0 if it takes linear time, 1 if it takes more, and 2 if it is among the slowest.
    cost: int = 0
    #: Whether it is computed when no names are given.
    default: bool = True
    #: Whether it is a count.
    whole: bool = False
    #: What a NaN from the function means.
    undefined: str = "undefined: no node has an out-edge"
    #: Its values from arrays of simple graphs' numbers of nodes and of edges, if those settle it.
    from_counts: Callable[[Any, Any], Any] | None = field(default=None, repr=False)
    #: Its column in the result of `measure_batch`, if it has one.
    batch: int | None = None

    @property
    def costly(self) -> bool:
        """Whether it takes more than linear time."""
        return self.cost > 0

    def __reduce_ex__(self, protocol: Any) -> Any:
        """Pickle the table's entries by name, since their functions are lambdas."""
        if PROPERTIES.get(self.name) is self:
            return _entry, (self.name,)
        return super().__reduce_ex__(protocol)


# A property is given by name, as a function of a NetworkX graph, or as an entry.
PropertyLike = str | Callable[[nx.Graph], float] | Property
Names = PropertyLike | Iterable[PropertyLike] | None


@dataclass(frozen=True)
class Reading:
    """A property's value, with the reason for a NaN or the part of the graph that it describes."""

    value: float
    note: str = ""
    past_limit: bool = False


def _entropy_rate(subject: Subject) -> float:
    scale = subject.scale
    micro = scale.micro if scale else subject.network
    if micro.directed and is_strongly_connected(micro):
        occupancy(micro, subject.stop)  # The slow part, which is kept.
    return scale.entropy_rate if scale else information.entropy_rate(subject.network)


def _causal_emergence(subject: Subject) -> float:
    from explorer.emergence.search.methods import coarse_grain

    scale = subject.scale or coarse_grain(subject.network, seed=1, stop=subject.stop)
    raise_if_stopped(subject.stop)
    return scale.causal_emergence


def _own_function(function: Callable[[nx.Graph], float], name: str, subject: Subject) -> float:
    graph = to_networkx(subject.network)
    try:
        value = function(graph)
    except Exception as error:
        error.add_note(f"The property {name!r} raised this on {subject.network!r}.")
        raise
    if not isinstance(value, Real | np.bool_):
        raise ValueError(f"the property {name!r} must return one number, not {quoted(value)}")
    return float(value)


ALL_PAIRS_LIMIT = 100_000
EIGENVECTOR_LIMIT = 2_000_000

_TABLE = (
    Property(
        "nodes",
        "Nodes",
        "How many nodes there are.",
        lambda subject: subject.network.size,
        whole=True,
        from_counts=lambda nodes, edges: nodes,
    ),
    Property(
        "edges",
        "Edges",
        "How many pairs of nodes are joined.",
        lambda subject: len(subject.skeleton.indices) // 2,
        whole=True,
        from_counts=lambda nodes, edges: edges,
    ),
    Property(
        "mean_degree",
        "Mean degree",
        "How many neighbours a node has, on average.",
        lambda subject: degrees.mean_degree(subject.skeleton),
        from_counts=lambda nodes, edges: 2 * edges / nodes,
    ),
    Property(
        "degree_variance",
        "Degree variance",
        "How unequal the nodes' numbers of neighbours are. Hubs make it large.",
        lambda subject: degrees.degree_variance(subject.skeleton),
    ),
    Property(
        "assortativity",
        "Assortativity",
        "Whether hubs link to hubs (towards 1) or to nodes with few neighbours (towards −1).",
        lambda subject: degrees.assortativity(subject.skeleton),
    ),
    Property(
        "clustering",
        "Clustering",
        "How often two neighbours of a node are joined themselves, closing a triangle.",
        lambda subject: subject.on_component(transitivity),
        of="component",
        batch=batch.CLUSTERING,
    ),
    Property(
        "betweenness",
        "Mean betweenness",
        "The share of shortest paths that pass through a node, on average.",
        lambda subject: mean_betweenness(subject.distance_counts),
        of="component",
        limit=ALL_PAIRS_LIMIT,
        cost=1,
        batch=batch.BETWEENNESS,
    ),
    Property(
        "diameter",
        "Diameter",
        "The number of steps between the two nodes that are furthest apart.",
        lambda subject: subject.diameter(),
        of="component",
        limit=ALL_PAIRS_LIMIT,
        cost=1,
        whole=True,
        batch=batch.DIAMETER,
    ),
    Property(
        "algebraic_connectivity",
        "Algebraic connectivity",
        "How hard the network is to cut in two. Near 0, it has a bottleneck.",
        lambda subject: subject.on_component(algebraic_connectivity, subject.stop),
        of="component",
        limit=EIGENVECTOR_LIMIT,
        cost=1,
        batch=batch.CONNECTIVITY,
    ),
    Property(
        "efficiency",
        "Efficiency",
        "The mean of 1 / distance over all pairs of nodes: 1 if all are neighbours.",
        lambda subject: subject.efficiency(),
        limit=ALL_PAIRS_LIMIT,
        cost=1,
    ),
    Property(
        "eigenvector_centrality",
        "Eigenvector centrality",
        "The mean importance of a node, where important nodes have important neighbours.",
        lambda subject: leading_eigenpair(*subject.component, subject.stop)[1],
        of="component",
        limit=EIGENVECTOR_LIMIT,
        cost=1,
    ),
    Property(
        "communicability_entropy",
        "Communicability",
        "Its entropy: how evenly walks of every length are spread over pairs of nodes, in bits.",
        lambda subject: communicability_entropy(subject.skeleton, subject.stop),
        limit=ALL_PAIRS_LIMIT,
        cost=2,
    ),
    Property(
        "effective_information",
        "Effective information",
        "How much a walker's place tells about its next one, in bits: determinism − degeneracy.",
        lambda subject: information.effective_information(subject.network),
        of="walk",
    ),
    Property(
        "determinism",
        "Determinism",
        "How certain a walker's next step is, in bits.",
        lambda subject: information.determinism(subject.network),
        of="walk",
    ),
    Property(
        "degeneracy",
        "Degeneracy",
        "How much steps from different nodes lead to the same few, in bits.",
        lambda subject: information.degeneracy(subject.network),
        of="walk",
    ),
    Property(
        "entropy_rate",
        "Entropy rate",
        "The uncertainty of each step of a long random walk, in bits.",
        _entropy_rate,
        of="walk",
        undefined="undefined: the network has no edges, or is directed and not strongly connected",
    ),
    Property(
        "kernel_dimension",
        "Kernel dimension",
        "How many independent differences between walkers' places one step wipes out.",
        lambda subject: kernel_dimension(subject.network, subject.stop),
        of="walk",
        cost=2,
        whole=True,
    ),
    Property(
        "causal_emergence",
        "Causal emergence",
        "The effective information gained by grouping nodes into macro-nodes, in bits.",
        _causal_emergence,
        of="walk",
        cost=2,
        default=False,
    ),
    Property(
        "effectiveness",
        "Effectiveness",
        "Effective information as a share of the most that this many nodes could have.",
        lambda subject: information.effectiveness(subject.network),
        of="walk",
        default=False,
        undefined="undefined: there is only one node, or no node has an out-edge",
    ),
    Property(
        "rings",
        "Rings",
        "How many independent cycles there are: the fewest edges to cut to leave none.",
        lambda subject: ring_count(subject.skeleton),
        default=False,
        whole=True,
    ),
    Property(
        "max_degree",
        "Greatest degree",
        "How many neighbours the largest hub has.",
        lambda subject: subject.skeleton.degrees.max(),
        default=False,
        whole=True,
    ),
)
PROPERTIES = {entry.name: entry for entry in _TABLE}
ASSEMBLY_PROPERTIES = ("clustering", "betweenness", "diameter", "algebraic_connectivity")


def property_entries(names: Names) -> list[Property]:
    """Check one property or several, and drop repeats. None stands for the default set.

    A function goes by its own name, with a number after it if that is taken.
    """
    if names is None:
        return [entry for entry in PROPERTIES.values() if entry.default]
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    entries: dict[str, Property] = {}
    for given in listed:
        entry = _entry(given)
        name, number = entry.name, 1
        while callable(given) and (name in entries or name in PROPERTIES):
            number += 1
            name = f"{entry.name}_{number}"
        entries[name] = entry if number == 1 else replace(entry, name=name, label=name)
    return list(entries.values())


def property_names(names: Names) -> list[str]:
    """Check names from the table, where a function of the user's will not do."""
    return [one_of("a property", entry.name, PROPERTIES) for entry in property_entries(names)]


def _entry(given: PropertyLike) -> Property:
    if isinstance(given, Property):
        return given
    if not callable(given):
        return PROPERTIES[one_of("a property", given, PROPERTIES)]
    name = getattr(given, "__name__", "")
    name = name if name.isidentifier() else "function"
    return Property(
        name,
        name,
        "A function of your own.",
        partial(_own_function, given, name),
        of="walk",
        cost=2,
        undefined=f"undefined: {name} returned NaN",
    )


def measure(source: GraphLike, names: Names = None, *, stop: Stop = None) -> dict[str, Reading]:
    """Read properties of a network or macroscale. One out of reach is NaN, with the reason.

    Setting `stop` raises `Stopped`.
    """
    return dict(readings_of(source, names, stop=stop))


def readings_of(
    source: GraphLike, names: Names = None, *, stop: Stop = None
) -> Iterator[tuple[str, Reading]]:
    """Yield the readings of `measure`, each as soon as it is taken."""
    subject = Subject(source, "weight", stop)
    for entry in property_entries(names):
        try:
            yield entry.name, Reading(_value(entry, subject), _part_measured(entry, subject))
        except NoValue as reason:
            yield entry.name, Reading(math.nan, str(reason), isinstance(reason, PastLimit))


def properties(
    graph: GraphLike, names: Names = None, *, weight: str | None = "weight"
) -> dict[str, float]:
    """Measure a graph or a macroscale.

    Parameters
    ----------
    graph : NetworkX or igraph graph, matrix, DataFrame of edges or Macroscale
    names : str, function or list of them, optional
        The properties to compute. By default, all but ``"causal_emergence"``, ``"effectiveness"``,
        ``"rings"`` and ``"max_degree"``. A function takes a NetworkX graph and returns a number.
    weight : str or None
        The edge attribute that holds weights. None ignores them.

    Returns
    -------
    dict
        The value of each property: NaN where it is undefined. With no `names`, one that is past
        its size limit is NaN too, and a warning says so.

    Raises
    ------
    ValueError
        If a property that was asked for by name is past its size limit.

    Examples
    --------
    >>> import networkx as nx
    >>> properties(nx.star_graph(4), ["diameter", "betweenness", "kernel_dimension"])
    {'diameter': 2, 'betweenness': 0.2, 'kernel_dimension': 3}
    """
    entries = property_entries(names)
    subject = Subject(graph, weight, None)
    values = {entry.name: math.nan for entry in entries}
    refusals = []
    # Those past their limit come first, so that a refusal does not wait for the others.
    for entry in sorted(entries, key=lambda entry: _within_limit(entry, subject)):
        try:
            value = _value(entry, subject)
            values[entry.name] = round(value) if entry.whole else value
        except PastLimit as reason:
            refusals.append(f"{entry.name} is {reason}")
            if names is not None:
                raise ValueError(refusals[0]) from None
        except NoValue:
            continue
    if refusals:
        warnings.warn("some properties are left as NaN: " + ". ".join(refusals), stacklevel=2)
    return values


def _size(entry: Property, subject: Subject) -> int:
    return subject.component_size if entry.of == "component" else subject.network.size


def _within_limit(entry: Property, subject: Subject) -> bool:
    limit = entry.limit
    return limit is None or subject.network.size <= limit or _size(entry, subject) <= limit


def _value(entry: Property, subject: Subject) -> float:
    if not _within_limit(entry, subject):
        size = _size(entry, subject)
        raise PastLimit(f"past its limit of {entry.limit:,} nodes: there are {size:,}")
    raise_if_stopped(subject.stop)
    value = float(entry.function(subject))
    if math.isnan(value):
        raise NoValue(entry.undefined)
    return value


def _part_measured(entry: Property, subject: Subject) -> str:
    size, parts = subject.network.size, []
    if _size(entry, subject) < size:
        parts.append(f"of the largest component ({subject.component_size:,} of {size:,} nodes)")
    if entry.of != "walk" and entry.name != "nodes" and not subject.network.is_simple:
        parts.append("of the skeleton (no weights, directions or self-loops)")
    return " ".join(parts)
