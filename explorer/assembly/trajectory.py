"""One run of the assembly process of Mathis and Smith."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from typing import Any

import networkx as nx
import numpy as np

from explorer.assembly.building import Builder, Merge, checked_merge
from explorer.assembly.gluing import Join, draw_pairs
from explorer.assembly.plan import GRAPH, MOST_STEPS, Rules, plan_runs
from explorer.assembly.pools import Pool, require_connected, starting_pool
from explorer.network.arguments import Seed, whole_number
from explorer.network.convert import to_networkx
from explorer.network.core import Network
from explorer.network.lazy import lazy
from explorer.network.streams import STREAMS, stream_of, substream


def assemble(
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    *,
    pool: Pool = None,
    merge_draw: str = "uniform",
) -> Trajectory:
    """Assemble graphs at random, reusing those made before.

    Each step takes two graphs L and R from the pool, merges M pairs of their vertices, combines
    any parallel edges, and adds the product to the pool.

    Parameters
    ----------
    steps : int
        With the same seed, a longer run begins with the shorter one.
    p : float
        The probability that L is drawn from the largest graphs rather than from the whole pool.
    max_merges : int or None
        The largest M. None leaves only the limit min(|L|, |R|).
    seed : int, numpy.random.Generator or None
    pool : {"paths", "triangles", "stars", "edge"} or list of graphs
        The graphs to start from; by default the paths on two and three nodes. Their names,
        weights, directions and self-loops are not used.
    merge_draw : {"uniform", "clamped"}
        "uniform" draws M from 1..min(`max_merges`, |L|, |R|). "clamped" draws it from
        1..`max_merges` and then lowers it to fit.

    Raises
    ------
    ValueError
        Before anything is built, if a graph would pass 1,000,000 nodes or 10,000,000 edges, or the
        pool 50,000,000 edges.

    References
    ----------
    Mathis and Smith, "Historical Contingencies Steer the Topology of Randomly Assembled Graphs",
    arXiv:2507.00335.

    Examples
    --------
    >>> run = assemble(steps=25, max_merges=1, seed=1)
    >>> len(run), nx.is_tree(run.largest())
    (25, True)
    """
    rules = Rules.checked(p, max_merges, merge_draw)
    return Trajectory(rules, starting_pool(pool), (), (), stream_of(seed)).extend(steps)


@dataclass(frozen=True, eq=False, repr=False)
class Trajectory:
    """A run of the assembly, kept as its merges. Its graphs are built when asked for.

    The pool holds the starting graphs and then the product of each step. Steps count from 1, and
    step 0 is the start. Trajectories are equal if their rules and their pasts are.

    Attributes
    ----------
    rules : Rules
    start : tuple of Network
    merges : tuple of Merge
    leaders : tuple of int
        For each graph of the pool, the place of the largest up to it. A drawn step breaks a
        tie at random.
    stream : int
        Where the random numbers of further steps come from.
    erasure : int or None
        Where those that erase history come from, if it is erased.
    """

    rules: Rules
    start: tuple[Network, ...]
    merges: tuple[Merge, ...]
    leaders: tuple[int, ...]
    stream: int
    erasure: int | None = None

    @property
    def p(self) -> float:
        """The probability that L is forced to be a largest graph."""
        return self.rules.p

    @property
    def max_merges(self) -> int | None:
        """The largest M."""
        return self.rules.max_merges

    @property
    def merge_draw(self) -> str:
        """How M is drawn."""
        return self.rules.merge_draw

    @property
    def erased(self) -> bool:
        """Whether history is erased."""
        return self.erasure is not None

    @lazy
    def sizes(self) -> tuple[int, ...]:
        """The number of nodes in each graph of the pool."""
        return tuple(self.plan["nodes"].tolist())

    def largest_index(self, step: int | None = None) -> int:
        """Return the place in the pool of the largest graph after `step`, by default the last."""
        step = len(self) if step is None else whole_number("step", step, 0, len(self))
        return self.leaders[len(self.start) + step - 1]

    def largest(self, step: int | None = None) -> nx.Graph:
        """Return the largest graph after `step`, by default the last."""
        return self.graph(self.largest_index(step))

    def graph(self, index: int) -> nx.Graph:
        """Return a graph of the pool."""
        return to_networkx(self.network(index))

    def network(self, index: int) -> Network:
        """Return a graph of the pool in the internal form."""
        return self.builder.network(whole_number("index", index, 0, len(self.sizes) - 1))

    def join(self, step: int) -> Join:
        """Return what happened at `step`."""
        return self.builder.join(len(self.start) + whole_number("step", step, 1, len(self)) - 1)

    def extend(self, steps: int = 1) -> Trajectory:
        """Return this run with more steps, as if it had been that long from the first."""
        steps = whole_number("steps", steps, 0, MOST_STEPS - len(self))
        plan = plan_runs(self.plan, steps, self.rules, np.array([self.stream]))[0]
        rows, sizes, merges = plan.tolist(), plan["nodes"].tolist(), []
        for index in range(len(self.plan), len(plan)):
            left, right, count, forced, *_ = rows[index]
            pairs = draw_pairs(self.stream, index, sizes[left], sizes[right], count)
            merges.append(Merge(left, right, tuple(map(tuple, pairs.tolist())), bool(forced)))
        leaders = tuple(plan["largest"].tolist())
        return self._changed(merges=(*self.merges, *merges), leaders=leaders)

    def merge(self, left: int, right: int, pairs: Iterable[tuple[int, int]]) -> Trajectory:
        """Return this run with one more step, chosen by hand.

        The step may have any number of pairs, whatever `max_merges` is. If its product ties for the
        most nodes, it becomes the largest graph.

        Parameters
        ----------
        left, right : int
            The places in the pool of L and R.
        pairs : list of (int, int)
            Each is a node of L and the node of R to merge with it. No node may be in two pairs.

        Examples
        --------
        Joining the ends of two three-node paths makes a square:

        >>> run = assemble(0).merge(1, 1, [(0, 0), (2, 2)])
        >>> nx.is_isomorphic(run.largest(), nx.cycle_graph(4))
        True
        """
        whole_number("the number of steps", len(self) + 1, 1, MOST_STEPS)
        merge = checked_merge(self.sizes, left, right, pairs)
        nodes = self.sizes[merge.left] + self.sizes[merge.right] - len(merge.pairs)
        leader = len(self.sizes) if nodes >= max(self.sizes) else self.leaders[-1]
        run = self._changed(merges=(*self.merges, merge), leaders=(*self.leaders, leader))
        return run.extend(0)  # Planning checks the budgets.

    def until(self, step: int) -> Trajectory:
        """Return the run up to `step`."""
        step = whole_number("step", step, 0, len(self))
        leaders = self.leaders[: len(self.start) + step]
        return self._changed(merges=self.merges[:step], leaders=leaders)

    def rewind(self, loss: int, seed: Seed = None) -> Trajectory:
        """Return the run with its last `loss` steps drawn anew: a history loss.

        Examples
        --------
        >>> run = assemble(25, seed=1)
        >>> other = run.rewind(10, seed=2)
        >>> other.merges[:15] == run.merges[:15], other == run
        (True, False)
        """
        kept = len(self) - whole_number("loss", loss, 0, len(self))
        return self.until(kept)._changed(stream=branch(stream_of(seed), kept)).extend(loss)

    def erase_history(self, seed: Seed = None) -> Trajectory:
        """Replay the run with L and R replaced, at every step, by uniform connected graphs.

        They have the numbers of nodes and edges that L and R had here, and M is the same.

        Examples
        --------
        >>> run = assemble(25, seed=1)
        >>> run.erase_history(seed=2).sizes == run.sizes
        True
        """
        require_connected(self.start)
        return self._changed(erasure=stream_of(seed))

    def with_history(self) -> Trajectory:
        """Return the ordinary run that an erased one replays."""
        return self._changed(erasure=None)

    @lazy
    def plan(self) -> np.ndarray:
        """The run as `plan_runs` takes it."""
        rows = [(-1, -1, 0, 0, block.size, len(block.indices) // 2, -1) for block in self.start]
        rows += [(m.left, m.right, len(m.pairs), m.forced, 0, 0, -1) for m in self.merges]
        known = np.array(rows, GRAPH)
        known["largest"][: len(self.leaders)] = self.leaders
        return plan_runs(known, 0, self.rules, np.array([self.stream]))[0]

    @lazy
    def builder(self) -> Builder:
        """The graphs built so far."""
        return Builder(self.start, self.merges, self.erasure)

    def _changed(self, **changes: Any) -> Trajectory:
        """Return a shorter, longer or erased run that shares the graphs already built."""
        run = replace(self, **changes)
        run.builder.inherit(self.builder, len(run.leaders))
        return run

    def _past(self) -> tuple:
        start = tuple(block.pattern for block in self.start)
        return self.rules, start, self.merges, self.leaders, self.erasure

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trajectory) and self._past() == other._past()

    def __hash__(self) -> int:
        return hash(self._past())

    def __len__(self) -> int:
        return len(self.merges)

    def __reduce__(self) -> tuple:
        return Trajectory, tuple(getattr(self, field.name) for field in fields(self))

    def __repr__(self) -> str:
        return (
            f"Trajectory({len(self):,} steps, p={self.p:g}, max_merges={self.max_merges}, "
            f"largest graph of {max(self.sizes):,} nodes{', history erased' * self.erased})"
        )


def branch(stream: Any, kept: int) -> Any:
    """Return the stream (or array of them) of a future that begins after `kept` steps.

    It differs from `stream`, so that a rewind draws anew even with the run's own seed.
    """
    return (stream + substream(0, kept) % STREAMS) % STREAMS
