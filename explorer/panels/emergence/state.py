"""All that the emergence panel shows, as one value."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Self

from explorer.emergence.macro_nodes import KINDS
from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import SMALLEST_GROUP
from explorer.network.arguments import one_of, whole_number
from explorer.network.core import Network
from explorer.network.generators.examples import EXAMPLES, SEED, example_parameters
from explorer.network.parameters import Parameter
from explorer.network.pieces import largest_subnetwork
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import Opened
from explorer.panels.base.state import State, view
from explorer.plotting.scales import ARRANGEMENTS

DEFAULT_METHOD = "refined"

EPSILON = Parameter(
    "epsilon",
    "ε",
    "How unlike two nodes may be, and still be grouped",
    0.0,
    least=0,
    most=1,
    slider=(0, 1, 0.01),
)
CURVE = Parameter(
    "curve",
    "Curve",
    "Gain is macro EI less micro EI. Effectiveness is EI over its greatest value at that size",
    "gain",
    choices={"gain": "Gain", "effectiveness": "Effectiveness"},
)
WALK_START = Parameter(
    "walk_start",
    "Start",
    "Where the walkers set out from",
    "usual",
    choices={"usual": "Ungrouped nodes", "worst": "The worst node"},
)
WALK_STEPS = 30
WALK_STEP = Parameter(
    "walk_step",
    "Steps walked",
    "How long the walkers have run",
    0,
    least=0,
    most=WALK_STEPS,
    slider=(0, WALK_STEPS, 1),
)


def generator_parameters() -> dict[str, Parameter]:
    """Return the generators' parameters, less the seed, which the searches share."""
    return {name: each for name, each in example_parameters().items() if each is not SEED}


@dataclass(frozen=True)
class Grouping:
    """Groups that stand in for the search's: each one's node numbers, by its tag."""

    members: dict[int, tuple[int, ...]]
    #: The search that once found them, or "manual".
    method: str

    @classmethod
    def of(cls, scale: Macroscale) -> Grouping:
        """Return the groups of a macroscale."""
        members = {tag: tuple(nodes.tolist()) for tag, nodes in scale.members.items()}
        return cls(members, scale.method)

    def on(self, network: Network) -> Macroscale:
        """Return the macroscale that these groups give."""
        groups = [[network.names[node] for node in nodes] for nodes in self.members.values()]
        scale = macroscale(network, groups, list(self.members))
        return Macroscale(network, scale.labels, scale.tags, self.method)


@dataclass(frozen=True, kw_only=True)
class EmergenceState(State):
    """The network, the search, and the choices on each page."""

    LINK_KEYS: ClassVar = (
        "graph",
        *example_parameters(),
        "largest_piece",
        "method",
        "min_samples",
        "epsilon",
        "nodes",
        "kind",
        "arrangement",
    )

    #: The example that is shown, unless there is a network of the user's `own`.
    example: str = "attachment"
    own: Opened | None = None
    #: The value of every generator's parameters, so that they outlast a change of generator.
    generator: dict[str, int | float] = field(default_factory=dict)
    seed: int = SEED.default
    largest_piece: bool = False

    #: None is the network's own default: see `search`.
    method: str | None = None
    min_samples: int | None = None
    #: Where a sweep is cut, and the size at which a hierarchy is. None follows the best.
    epsilon: float | None = None
    nodes: int | None = None
    groups: Grouping | None = None
    kind: str = "stationary"
    #: None is the network's own default: see `arranged`.
    arrangement: str | None = None
    #: The attribute that names the nodes, "" for their labels, or None for the more telling.
    name_by: str | None = None

    selection: tuple[int, ...] = view((), per_network=True)
    #: What colours the micro network: a key of the scene's `colourings`.
    colour_by: str = view("")
    curve: str = view(CURVE.default)
    walk_start: str = view(WALK_START.default)
    walk_step: int = view(0)
    left_method: str = view("spectral")
    right_method: str = view("refined")

    def __post_init__(self) -> None:
        one_of("a network's name", self.example, EXAMPLES)
        for method in (self.search, self.left_method, self.right_method):
            one_of("method", method, METHODS)
        SMALLEST_GROUP.checked(self.min_samples)
        one_of("kind", self.kind, KINDS)
        one_of("arrangement", self.arranged, ARRANGEMENTS)
        EPSILON.checked(self.epsilon or 0)
        for parameter in (CURVE, WALK_START, WALK_STEP):
            parameter.checked(getattr(self, parameter.name))

    @classmethod
    def from_arguments(cls, graph: str | Opened = "attachment", **arguments: Any) -> Self:
        """Return the state that a panel opens on, or raise a ValueError that names the fault."""
        values = {
            name: each.checked(arguments.pop(name, each.default))
            for name, each in generator_parameters().items()
        }
        whole_number("m", values["m"], 1, values["n"] - 1)
        arguments["seed"] = SEED.checked(arguments.get("seed", SEED.default))
        if arguments.get("epsilon") is not None:
            arguments["epsilon"] = EPSILON.checked(arguments["epsilon"])
        if arguments.get("nodes") is not None:
            arguments["nodes"] = whole_number("nodes", arguments["nodes"], 1)
        arguments["largest_piece"] = bool(arguments.get("largest_piece"))
        if isinstance(graph, Opened):
            require_drawable(graph.network.size)
            return cls(own=graph, uploads={graph.label: graph}, generator=values, **arguments)
        require_drawable(values["n"])
        return cls(example=graph, generator=values, **arguments)

    def arguments(self) -> dict[str, Any]:
        """Return the plain values, by `LINK_KEYS`, that come nearest to giving this state."""
        values = {**vars(self), **self.values, "graph": self.example}
        return {key: values[key] for key in self.LINK_KEYS}

    @property
    def values(self) -> dict[str, Any]:
        """The value of each parameter that any generator has."""
        given = {**self.generator, "seed": self.seed}
        return {name: given.get(name, each.default) for name, each in example_parameters().items()}

    @property
    def used(self) -> dict[str, Any]:
        """Those of the `values` that the network on show depends on."""
        return {} if self.own else EXAMPLES[self.example].arguments(self.values)

    @property
    def subject(self) -> object:
        """What tells the network on show from another."""
        return self.own or (self.example, self.used), self.largest_piece

    @property
    def is_papers(self) -> bool:
        """Whether the network is the paper's, grown by preferential attachment."""
        return self.own is None and self.example == "attachment"

    @property
    def search(self) -> str:
        """The method in force. By default the paper's network is swept, and any other refined."""
        if self.method is not None:
            return self.method
        return "spectral" if self.is_papers else DEFAULT_METHOD

    @property
    def swept(self) -> bool:
        """Whether the method has an ε. Otherwise it has a hierarchy."""
        return METHODS[self.search].sweep is not None

    @property
    def at_best(self) -> bool:
        """Whether ε, or else the scale, follows its best value."""
        return (self.epsilon if self.swept else self.nodes) is None

    @property
    def arranged(self) -> str:
        """The arrangement in force."""
        if self.arrangement is not None:
            return self.arrangement
        return "layout" if self.is_papers else "gathered"

    def whole_network(self) -> Network:
        """Return the network with all its pieces, generating it if need be."""
        if self.own:
            return self.own.network
        require_drawable(self.used.get("n", 0))
        return EXAMPLES[self.example].build(**self.used)

    def part_of(self, whole: Network) -> Network:
        """Return what is shown of the whole network."""
        return largest_subnetwork(whole) if self.largest_piece else whole

    def following(self, before: Self) -> Self:
        """Also forget dragged nodes when all the nodes are placed anew."""
        state = super().following(before)
        regathered = self.arranged == "gathered" and self.with_view_of(before) != before
        if self.dragged is before.dragged and (regathered or self.arranged != before.arranged):
            return replace(state, dragged={})
        return state
