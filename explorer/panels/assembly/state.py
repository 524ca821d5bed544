"""All that the assembly panel shows, as one value."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from explorer.assembly.pools import POOLS, Pool
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.catalogue import property_names
from explorer.network.arguments import one_of, whole_number
from explorer.network.parameters import Parameter
from explorer.panels.assembly.edits import Edit, Pairs, Rewind, SteerOptions
from explorer.panels.assembly.targets import TARGETS
from explorer.panels.base.limits import require_drawable
from explorer.panels.base.opened import Opened
from explorer.panels.base.saved import SavedFile
from explorer.panels.base.state import State, view

OWN = "own"
ERASE_HISTORY = Parameter(
    "erase_history", "Erase history", "Rewire L and R before each merge", False
)
MACRO_NODES = Parameter(
    "macro_nodes", "Macro-nodes", "Colour the graph by its best macroscale", False
)
TARGET = Parameter(
    "target",
    "Game",
    "Build a graph from single edges in the fewest joins. Choosing one begins another run",
    None,
    choices={None: "None: build freely"} | {name: each.label for name, each in TARGETS.items()},
)


@dataclass(frozen=True)
class Trunk:
    """A run from which futures branch."""

    steps: int
    #: Its place among the runs of the state's file. Without one, the rules and the seed give it.
    place: int | None = None
    #: What the user then made of that run, in the order of their steps, and the result's name.
    edits: tuple[Edit, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Future:
    """One of the runs on the chart: a trunk, perhaps after a history loss."""

    trunk: int = 0
    rewind: Rewind | None = None

    @property
    def original(self) -> Future:
        """The same future without its history loss."""
        return Future(self.trunk)


@dataclass(frozen=True)
class Draft:
    """A step that is being chosen by hand. Clicks number L's nodes first, and then R's."""

    left: int
    right: int
    pairs: Pairs = ()
    #: The node that was clicked, and has no partner yet.
    waiting: int | None = None

    def clicked(self, node: int, left_nodes: int, right_nodes: int) -> Draft:
        """Free a node that is paired, or else begin or complete a pair with it."""
        if node >= left_nodes + right_nodes:
            return self
        kept = tuple(pair for pair in self.pairs if node not in (pair[0], left_nodes + pair[1]))
        if kept != self.pairs or node == self.waiting:
            return replace(self, pairs=kept, waiting=None)
        if self.waiting is None or (self.waiting < left_nodes) == (node < left_nodes):
            return replace(self, waiting=node)
        first, second = sorted((self.waiting, node))
        return replace(self, pairs=(*kept, (first, second - left_nodes)), waiting=None)


@dataclass(frozen=True, kw_only=True)
class AssemblyState(State):
    """The run, the step on show, the other futures, and what each page has chosen."""

    LINK_KEYS: ClassVar = (
        *("steps", "step", "p", "max_merges", "merge_draw", "pool", "seed"),
        *("history_loss", "future", "erase_history", "macro_nodes", "chart", "target"),
    )

    p: float
    max_merges: int | None
    merge_draw: str
    seed: int
    pool: str
    #: The starting graphs, if the pool is the user's own.
    blocks: tuple[Opened, ...] = ()
    trunks: tuple[Trunk, ...]
    file: SavedFile | None = None
    #: The length to which Reset returns.
    first_steps: int
    future: Future = Future()
    abandoned: tuple[Future, ...] = ()
    step: int
    inspected: int | None = None
    erase_history: bool = False
    macro_nodes: bool = False
    target: str | None = None

    chart: str = view("mean_degree")
    chart_of: str = view("largest")
    mapped: str = view("mean_degree")
    control_model: str = view("degree")
    steer: SteerOptions = view(SteerOptions())  # noqa: RUF009
    draft: Draft | None = view(None, per_network=True)  # noqa: RUF009
    ancestor: int | None = view(None, per_network=True)
    #: The place in the pool of the graph whose nodes were `dragged`.
    dragged_in: int | None = view(None, per_network=True)

    @classmethod
    def from_arguments(  # type: ignore[override]
        cls,
        steps: int = 12,
        p: float = 0.5,
        max_merges: int | None = 3,
        seed: int = 4,
        pool: Pool = None,
        merge_draw: str = "uniform",
        step: int | None = None,
        history_loss: int = 0,
        future: int = 1,
        erase_history: bool = False,
        macro_nodes: bool = False,
        chart: str = "mean_degree",
        target: str | None = None,
    ) -> Self:
        """Return the state that `AssemblyPanel` opens on."""
        seed = whole_number("seed", seed)
        if TARGET.checked(target):
            if pool is not None:
                one_of("with a target, pool", pool, ["edge"])
            pool, step = "edge", step or 0
        run = assemble(steps, p, max_merges, seed, pool=pool, merge_draw=merge_draw)
        require_drawable(max(run.sizes))
        steps, (chart,) = len(run), property_names(chart)
        loss = whole_number("history_loss", history_loss, 0, steps)
        note = ("# pool is the list of graphs that you gave the panel.",)
        blocks = [Opened("", each, f"pool[{at}]", note) for at, each in enumerate(run.start)]
        return cls(
            **rules_of(run, blocks),
            seed=seed,
            trunks=(Trunk(steps),),
            first_steps=steps,
            future=Future(
                0, Rewind(steps - loss, whole_number("future", future, 1)) if loss else None
            ),
            step=steps if step is None else whole_number("step", step, 0, steps),
            erase_history=ERASE_HISTORY.checked(erase_history),
            macro_nodes=MACRO_NODES.checked(macro_nodes),
            chart=chart,
            mapped=chart,
            target=target,
            page="build" if target else "",
        )

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `AssemblyPanel` that come nearest to this state."""
        return super().arguments() | {
            "pool": self.pool if self.pool in POOLS else "paths",
            "future": self.future.rewind.draw if self.future.rewind else 1,
        }

    @property
    def subject(self) -> object:
        """What tells one pool from another."""
        return self.origin, self.trunks[self.future.trunk].edits, self.future, self.erase_history

    @property
    def origin(self) -> tuple:
        """What the trunks depend on, besides their lengths."""
        return self.rules, self.seed, self.file

    @property
    def steps(self) -> int:
        """The length of the run on the timeline."""
        return self.trunks[self.future.trunk].steps

    @property
    def history_loss(self) -> int:
        """How many steps are drawn anew."""
        return self.steps - self.future.rewind.after if self.future.rewind else 0

    @property
    def rules(self) -> dict[str, Any]:
        """The arguments that `assemble` shares with the studies."""
        pool = [block.network for block in self.blocks] if self.pool == OWN else self.pool
        return {"p": self.p, "max_merges": self.max_merges, "pool": pool} | {
            "merge_draw": self.merge_draw
        }

    @property
    def futures(self) -> list[Future]:
        """Every run on the chart: the trunks, the abandoned futures and the current one."""
        trunks = map(Future, range(len(self.trunks)))
        return list(dict.fromkeys([*trunks, *self.abandoned, self.future.original, self.future]))

    def label(self, future: Future) -> str:
        """Return what the panel calls a future."""
        at, rewind = future.trunk, future.rewind
        name = self.trunks[at].name or (f"Saved future {at}" if at else "Original")
        if rewind is None:
            return name
        return f"{f'{name}: future' if at else 'Future'} {rewind.draw}, from step {rewind.after}"


def pool_name(run: Trajectory) -> str:
    """Return the name of the pool that a run starts from, or `OWN`."""
    patterns = [block.pattern for block in run.start]
    named = (name for name, start in POOLS.items() if [b.pattern for b in start] == patterns)
    return next(named, OWN)


def rules_of(run: Trajectory, blocks: list[Opened]) -> dict[str, Any]:
    """Return the fields that give a run's rules. `blocks` are its starting graphs."""
    pool = pool_name(run)
    rules = {"p": run.p, "max_merges": run.max_merges, "merge_draw": run.merge_draw}
    return rules | {"pool": pool, "blocks": tuple(blocks) if pool == OWN else ()}
