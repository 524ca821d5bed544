"""All that the emergence panel shows, as one value."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral.sweep import SMALLEST_GROUP
from explorer.network.arguments import one_of, whole_number
from explorer.network.core import Network
from explorer.network.generators.examples import EXAMPLES, SEED, example_parameters
from explorer.network.parameters import Parameter
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import Opened
from explorer.panels.base.state import State, view

EPSILON = Parameter(
    "epsilon",
    "ε",
    "How unlike two nodes may be, and still be grouped",
    0.0,
    least=0,
    most=1,
    slider=(0, 1, 0.01),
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
        "method",
        "min_samples",
        "epsilon",
    )

    #: The example that is shown, unless there is a network of the user's `own`.
    example: str = "attachment"
    own: Opened | None = None
    #: The value of every generator's parameters, so that they outlast a change of generator.
    generator: dict[str, int | float] = field(default_factory=dict)
    seed: int = SEED.default

    method: str = "spectral"
    min_samples: int | None = None
    #: None follows the best.
    epsilon: float | None = None
    groups: Grouping | None = None

    selection: tuple[int, ...] = view((), per_network=True)
    #: The node attribute that colours the micro network, or "" for the macro-nodes.
    colour_by: str = view("")
    walk_step: int = view(0)
    left_method: str = view("spectral")
    right_method: str = view("refined")

    def __post_init__(self) -> None:
        one_of("a network's name", self.example, EXAMPLES)
        for method in (self.method, self.left_method, self.right_method):
            one_of("method", method, METHODS)
        SMALLEST_GROUP.checked(self.min_samples)
        EPSILON.checked(self.epsilon or 0)
        WALK_STEP.checked(self.walk_step)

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
        return self.own or (self.example, self.used)

    @property
    def swept(self) -> bool:
        """Whether the method has an ε."""
        return METHODS[self.method].sweep is not None
