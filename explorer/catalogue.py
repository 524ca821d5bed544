"""The one table of properties, which drives every panel, ensemble and study."""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from threading import Event
from typing import Literal

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.stopping import occupancy_found
from explorer.network import information
from explorer.network.arguments import one_of
from explorer.network.convert import GraphLike, as_network
from explorer.network.measures import degrees
from explorer.network.measures.centrality import leading_eigenpair
from explorer.network.measures.clustering import transitivity
from explorer.network.measures.communicability import communicability_entropy
from explorer.network.measures.connectivity import algebraic_connectivity
from explorer.network.measures.distances import mean_betweenness
from explorer.network.measures.errors import NoValue, PastLimit, check_stop
from explorer.network.measures.rank import kernel_dimension
from explorer.network.measures.survey import Survey
from explorer.network.stationary import is_strongly_connected

Names = str | Iterable[str] | None


class Subject(Survey):
    """What a property's function is given: a network, and the macroscale that it is, if any."""

    def __init__(self, source: GraphLike, weight: str | None, stop: Event | None) -> None:
        self.scale = source if isinstance(source, Macroscale) else None
        super().__init__(self.scale.macro if self.scale else as_network(source, weight), stop)


@dataclass(frozen=True)
class Property:
    """One number that describes a network."""

    name: str
    label: str
    meaning: str
    function: Callable[[Subject], float] = field(repr=False)
    #: The graph on which it is defined.
    of: Literal["skeleton", "component", "walk"] = "skeleton"
    #: The most nodes that graph may have. A function may also refuse for the work it would take.
    limit: int | None = None
    #: Whether it takes more than linear time.
    costly: bool = False
    #: Whether it is computed when no names are given.
    default: bool = True
    #: Whether it is a count.
    whole: bool = False
    #: What a NaN from the function means.
    undefined: str = "undefined: no node has an out-edge"


@dataclass(frozen=True)
class Reading:
    """A property's value, with the reason for a NaN or the part of the graph that it describes."""

    value: float
    note: str = ""


def _entropy_rate(subject: Subject) -> float:
    scale = subject.scale
    micro = scale.micro if scale else subject.network
    if micro.directed and is_strongly_connected(micro):
        occupancy_found(micro, subject.stop)
        check_stop(subject.stop)
    return scale.entropy_rate if scale else information.entropy_rate(subject.network)


def _causal_emergence(subject: Subject) -> float:
    from explorer.emergence.spectral.sweep import spectral_sweep

    gain = spectral_sweep(subject.network, stop=subject.stop).best.causal_emergence
    check_stop(subject.stop)
    return gain


ALL_PAIRS_LIMIT = 100_000
EIGENVECTOR_LIMIT = 2_000_000

_TABLE = (
    Property(
        "nodes",
        "Nodes",
        "How many nodes there are.",
        lambda subject: subject.network.size,
        whole=True,
    ),
    Property(
        "edges",
        "Edges",
        "How many pairs of nodes are joined.",
        lambda subject: len(subject.skeleton.indices) // 2,
        whole=True,
    ),
    Property(
        "mean_degree",
        "Mean degree",
        "How many neighbours a node has, on average.",
        lambda subject: degrees.mean_degree(subject.skeleton),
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
        lambda subject: transitivity(*subject.component),
        of="component",
    ),
    Property(
        "betweenness",
        "Mean betweenness",
        "The share of shortest paths that pass through a node, on average.",
        lambda subject: mean_betweenness(subject.distance_counts),
        of="component",
        limit=ALL_PAIRS_LIMIT,
        costly=True,
    ),
    Property(
        "diameter",
        "Diameter",
        "The number of steps between the two nodes that are furthest apart.",
        lambda subject: subject.diameter(),
        of="component",
        limit=ALL_PAIRS_LIMIT,
        costly=True,
        whole=True,
    ),
    Property(
        "algebraic_connectivity",
        "Algebraic connectivity",
        "How hard the network is to cut in two. Near 0, it has a bottleneck.",
        lambda subject: algebraic_connectivity(*subject.component, subject.stop),
        of="component",
        limit=EIGENVECTOR_LIMIT,
        costly=True,
    ),
    Property(
        "efficiency",
        "Efficiency",
        "The mean of 1 / distance over all pairs of nodes: 1 if all are neighbours.",
        lambda subject: subject.efficiency(),
        limit=ALL_PAIRS_LIMIT,
        costly=True,
    ),
    Property(
        "eigenvector_centrality",
        "Eigenvector centrality",
        "The mean importance of a node, where important nodes have important neighbours.",
        lambda subject: leading_eigenpair(*subject.component, subject.stop)[1],
        of="component",
        limit=EIGENVECTOR_LIMIT,
        costly=True,
    ),
    Property(
        "communicability_entropy",
        "Communicability entropy",
        "How evenly walks of every length are spread over pairs of nodes, in bits.",
        lambda subject: communicability_entropy(subject.skeleton, subject.stop),
        limit=ALL_PAIRS_LIMIT,
        costly=True,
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
        costly=True,
        whole=True,
    ),
    Property(
        "causal_emergence",
        "Causal emergence",
        "The effective information gained at the spectral sweep's best macroscale, in bits.",
        _causal_emergence,
        of="walk",
        costly=True,
        default=False,
    ),
)
PROPERTIES = {entry.name: entry for entry in _TABLE}
ASSEMBLY_PROPERTIES = ("clustering", "betweenness", "diameter", "algebraic_connectivity")


def property_names(names: Names) -> list[str]:
    """Check one name or several, and drop repeats. None stands for the default set."""
    if names is None:
        return [name for name, entry in PROPERTIES.items() if entry.default]
    listed = names if isinstance(names, Iterable) and not isinstance(names, str) else [names]
    return list({one_of("a property", name, PROPERTIES): None for name in listed})


def measure(
    source: GraphLike, names: Names = None, *, stop: Event | None = None
) -> dict[str, Reading]:
    """Read properties of a network or macroscale. One out of reach is NaN, with the reason."""
    return dict(readings_of(source, names, stop=stop))


def readings_of(
    source: GraphLike, names: Names = None, *, stop: Event | None = None
) -> Iterator[tuple[str, Reading]]:
    """Yield the readings of `measure`, each as soon as it is taken."""
    subject = Subject(source, "weight", stop)
    for name in property_names(names):
        try:
            value = _value(PROPERTIES[name], subject)
            yield name, Reading(value, _part_measured(PROPERTIES[name], subject))
        except NoValue as reason:
            yield name, Reading(math.nan, str(reason))


def properties(
    graph: GraphLike, names: Names = None, *, weight: str | None = "weight"
) -> dict[str, float]:
    """Measure a graph or a macroscale.

    Parameters
    ----------
    graph : NetworkX graph, NumPy array, SciPy sparse matrix or Macroscale
    names : str or list of str, optional
        The properties to compute. By default, all but ``"causal_emergence"``.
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
    entries = [PROPERTIES[name] for name in property_names(names)]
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
    check_stop(subject.stop)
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
