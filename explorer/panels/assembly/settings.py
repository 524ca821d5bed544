"""All that decides what the assembly panel shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.assembly.pools import POOLS
from explorer.assembly.trajectory import Trajectory
from explorer.panels.opening import Opened

OWN = "own"


class Future(NamedTuple):
    """One of the runs on the chart: a trunk, perhaps drawn anew after the step `fork`."""

    #: Which of the runs in a saved file is the trunk.
    trunk: int = 0
    fork: int | None = None
    draw: int = 1

    @property
    def label(self) -> str:
        """Its name in the panel."""
        trunk = f"Saved future {self.trunk}" if self.trunk else "Original"
        return trunk if self.fork is None else f"Future {self.draw}, from step {self.fork}"


@dataclass(frozen=True)
class Settings:
    """The run, the step on show, and the other futures."""

    steps: int
    step: int
    p: float
    max_merges: int | None
    seed: int
    pool: str
    merge_draw: str
    erase_history: bool
    macro_nodes: bool
    future: Future = Future()  # noqa: RUF009
    abandoned: tuple[Future, ...] = ()
    inspected: int | None = None
    blocks: tuple[Opened, ...] = ()
    #: The name of a saved file, and its runs, which then stand in for the rules and the seed.
    saved_as: str = ""
    saved: tuple[Trajectory, ...] = ()

    @property
    def history_loss(self) -> int:
        """How many steps are drawn anew."""
        return 0 if self.future.fork is None else self.steps - self.future.fork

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
        trunks = [Future(trunk) for trunk in range(max(1, len(self.saved)))]
        return list(dict.fromkeys([*trunks, *self.abandoned, self.future]))


def rules_of(run: Trajectory, pool_code: str, *preamble: str) -> dict[str, Any]:
    """Return the settings that give a run's rules and its starting pool."""
    rules = {"p": run.p, "max_merges": run.max_merges, "merge_draw": run.merge_draw}
    for name, start in POOLS.items():
        if [block.pattern for block in start] == [block.pattern for block in run.start]:
            return rules | {"pool": name}
    blocks = tuple(
        Opened("", block, f"{pool_code}[{index}]", preamble)
        for index, block in enumerate(run.start)
    )
    return rules | {"pool": OWN, "blocks": blocks}
