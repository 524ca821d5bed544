"""What can be done to a run after one of its steps. Each edit is plain data, with its own code."""

from __future__ import annotations

from typing import Any

import msgspec

from explorer.assembly.selection import replay
from explorer.assembly.trajectory import Trajectory, branch
from explorer.network.streams import STREAMS
from explorer.panels.base.code import Source, call

Pairs = tuple[tuple[int, int], ...]


class Rewind(msgspec.Struct, frozen=True, tag="rewind"):
    """A history loss: the steps after the first `after` are drawn anew, for the `draw`-th time."""

    after: int
    draw: int = 1

    @property
    def end(self) -> int:
        """The last step that the edit fixes. Any later ones are drawn."""
        return self.after

    def applied(self, run: Trajectory, seed: int) -> Trajectory:
        """Return the edited run, which is as long as `run`."""
        return run.rewind(len(run) - self.after, seed=seed + self.draw)

    def code(self, steps: int, seed: int) -> str:
        """Return the code that does what `applied` does, to a run of so many steps."""
        return f"run = run.rewind({steps - self.after}, seed={seed + self.draw})"


class Hand(msgspec.Struct, frozen=True, tag="hand"):
    """A step that was chosen by hand."""

    after: int
    left: int
    right: int
    pairs: Pairs

    @property
    def end(self) -> int:
        """The step itself."""
        return self.after + 1

    def applied(self, run: Trajectory, seed: int) -> Trajectory:
        """Return a run of `after` steps with this one added."""
        return run.merge(self.left, self.right, self.pairs)

    def code(self, steps: int, seed: int) -> str:
        """Return the code that does what `applied` does."""
        return f"run = run.merge({self.left}, {self.right}, {list(self.pairs)})"


class SteerOptions(msgspec.Struct, frozen=True):
    """What the Steer page asks of `steer`."""

    property: str = "mean_degree"
    #: "max", "min", or "near" the `value`.
    goal: str = "max"
    value: float = 0.5
    steps: int = 25
    population: int = 40
    min_nodes: int = 30
    max_nodes: int = 1000
    max_degree: int | None = None
    #: Whether to carry on from the step on show, and not from the starting pool.
    onwards: bool = False

    def arguments(self) -> dict[str, Any]:
        """Return the arguments of `steer`, but for its start and its seed."""
        names = "property", "steps", "population", "min_nodes", "max_nodes", "max_degree"
        goal = self.value if self.goal == "near" else self.goal
        return {name: getattr(self, name) for name in names} | {"goal": goal}


class Steered(msgspec.Struct, frozen=True, tag="steered"):
    """The best run of a steering, kept as its steps' streams so that nothing is searched again."""

    after: int
    options: SteerOptions
    streams: tuple[int, ...]

    @property
    def end(self) -> int:
        """The last step that was selected."""
        return self.after + len(self.streams)

    def applied(self, run: Trajectory, seed: int) -> Trajectory:
        """Return a run of `after` steps with the selected ones added."""
        return replay(run, self.streams)

    def code(self, steps: int, seed: int) -> str:
        """Return the call of `steer`, or if that was cut short, the futures that it chose."""
        if len(self.streams) == self.options.steps:
            arguments = self.options.arguments() | {"start": Source("run"), "seed": seed}
            return f"run = {call('steer', **arguments)}.best"
        chosen = enumerate(self.streams, self.after)
        seeds = [(stream - branch(0, kept)) % STREAMS for kept, stream in chosen]
        return (
            f"for seed in {seeds}:  # the futures that steering had chosen\n"
            "    run = run.extend().rewind(1, seed=seed)"
        )


Edit = Rewind | Hand | Steered


def resized(run: Trajectory, steps: int) -> Trajectory:
    """Return a run cut short, or carried on at random, to so many steps."""
    return run.extend(steps - len(run)) if steps > len(run) else run.until(steps)


def resizing_code(length: int, steps: int) -> list[str]:
    """Return the lines that do what `resized` does, to a run of this length."""
    if steps == length:
        return []
    return [
        f"run = run.extend({steps - length})" if steps > length else f"run = run.until({steps})"
    ]
