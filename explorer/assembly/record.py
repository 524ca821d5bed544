"""A trajectory as plain data, ready for JSON."""

from dataclasses import replace
from itertools import accumulate
from typing import Any

from explorer.assembly.building import Merge, checked_merge
from explorer.assembly.plan import MOST_STEPS, NODE_BUDGET, Rules
from explorer.assembly.pools import starting_pool
from explorer.assembly.trajectory import Trajectory
from explorer.network.arguments import whole_number
from explorer.network.core import Network
from explorer.network.streams import STREAMS

# In all the starting graphs together. A few bytes of a record can declare a million.
MOST_STARTING_NODES = 20 * NODE_BUDGET


def to_record(run: Trajectory) -> dict[str, Any]:
    """Return the run as dicts, lists and numbers.

    Examples
    --------
    >>> from explorer import assemble
    >>> run = assemble(25, seed=1)
    >>> from_record(to_record(run)) == run
    True
    """
    return {
        "p": run.p,
        "max_merges": run.max_merges,
        "merge_draw": run.merge_draw,
        "start": [{"nodes": block.size, "edges": block.edges()[0].tolist()} for block in run.start],
        "merges": [
            {**vars(merge), "pairs": [list(pair) for pair in merge.pairs]} for merge in run.merges
        ],
        "largest": list(run.leaders),
        "stream": run.stream,
        "erasure": run.erasure,
    }


def from_record(record: dict[str, Any]) -> Trajectory:
    """Return the run that `to_record` described, or raise a ValueError that names the fault."""
    rules = Rules.checked(*_fields("a trajectory", record, "p", "max_merges", "merge_draw"))
    blocks, steps, largest, stream, erasure = _fields(
        "a trajectory", record, "start", "merges", "largest", "stream", "erasure"
    )
    start = _read_start(blocks)
    whole_number("the number of merges", len(_listed("merges", steps)), 0, MOST_STEPS)
    sizes, merges = [block.size for block in start], []
    for step, entry in enumerate(steps, 1):
        merges.append(merge := _read_merge(f"step {step}", entry, sizes))
        sizes.append(sizes[merge.left] + sizes[merge.right] - len(merge.pairs))
    stream = whole_number("stream", stream, 0, STREAMS - 1)
    run = Trajectory(rules, start, tuple(merges), _read_leaders(largest, sizes), stream)
    run = run.extend(0)  # Planning checks the budgets.
    if erasure is None:
        return run
    return run.erase_history(whole_number("erasure", erasure, 0, STREAMS - 1))


def _read_start(entries: Any) -> tuple[Network, ...]:
    blocks, total = [], 0
    for index, entry in enumerate(_listed("start", entries)):
        name = f"starting graph {index}"
        nodes, edges = _fields(name, entry, "nodes", "edges")
        total += (size := whole_number(f"the nodes of {name}", nodes, 2, NODE_BUDGET))
        whole_number("the nodes of all starting graphs", total, 0, MOST_STARTING_NODES)
        blocks.append(Network.simple(size, _read_edges(f"the edges of {name}", edges, size)))
    return starting_pool(blocks)


def _read_merge(name: str, entry: Any, sizes: list[int]) -> Merge:
    left, right, pairs, forced = _fields(name, entry, "left", "right", "pairs", "forced")
    by_hand = entry.get("by_hand", False)  # Format 1 had only drawn steps.
    try:
        for key, flag in ("forced", forced), ("by_hand", by_hand):
            if not isinstance(flag, bool):
                raise ValueError(f"{key} must be true or false, not {flag!r:.80}")
        return replace(checked_merge(sizes, left, right, pairs), forced=forced, by_hand=by_hand)
    except ValueError as error:
        raise ValueError(f"at {name}, {error}") from None


def _read_edges(name: str, entries: Any, size: int) -> list[list[int]]:
    node = f"a node in {name}"
    return [
        [whole_number(node, end, 0, size - 1) for end in _listed(f"each of {name}", entry, 2)]
        for entry in _listed(name, entries)
    ]


def _read_leaders(entries: Any, sizes: list[int]) -> tuple[int, ...]:
    leaders = []
    for index, (entry, most) in enumerate(
        zip(_listed("largest", entries, len(sizes)), accumulate(sizes, max), strict=True)
    ):
        leaders.append(leader := whole_number(f"largest[{index}]", entry, 0, index))
        if sizes[leader] < most:
            raise ValueError(f"largest[{index}] must be a graph of {most:,} nodes, not {leader}")
    return tuple(leaders)


def _fields(name: str, entry: Any, *keys: str) -> list[Any]:
    if not isinstance(entry, dict):
        raise ValueError(f"{name} must be a mapping with {', '.join(keys)}, not {entry!r:.80}")
    if missing := [key for key in keys if key not in entry]:
        raise ValueError(f"{name} lacks {', '.join(map(repr, missing))}")
    return [entry[key] for key in keys]


def _listed(name: str, entries: Any, length: int | None = None) -> list[Any]:
    if not isinstance(entries, list) or length not in (None, len(entries)):
        kind = "a list" if length is None else f"a list of {length:,}"
        raise ValueError(f"{name} must be {kind}, not {entries!r:.80}")
    return entries
