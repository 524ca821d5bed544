"""One step of an assembly, in pictures and in words."""

from collections.abc import Sequence

import numpy as np

from explorer.assembly.gluing import Join
from explorer.assembly.trajectory import Trajectory
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.layout.positions import layout
from explorer.network.wording import counted
from explorer.panels.assembly.places import Placed
from explorer.panels.assembly.state import pool_name
from explorer.views.network import Picture

# Tags, which pick colours from the palette.
LEFT, RIGHT, MERGED, PLAIN = 0, 1, 2, 4
SIDES = ("from L", "from R", "merged")
MOST_PAIRS_NAMED = 6


def graph_name(run: Trajectory, index: int) -> str:
    """Name a graph of the pool: G7 was made at step 7, and S1 is the first starting graph."""
    if index >= len(run.start):
        return f"G{index - len(run.start) + 1}"
    return f"P{run.sizes[index]}" if pool_name(run) == "paths" else f"S{index + 1}"


def side_tags(join: Join) -> Indices:
    """Tag each node of the product by where it came from."""
    tags = np.full(join.product.size, RIGHT, np.int32)
    tags[: join.left.size] = LEFT
    tags[join.pairs[:, 0]] = MERGED
    return tags


def step_pictures(run: Trajectory, step: int, pool: Sequence[Placed]) -> tuple[Picture, ...]:
    """Draw L and R with their pairs marked, and the two joining. At step 0, the starting pool."""
    if step == 0:
        network, positions = _side_by_side(run.start, [placed.positions for placed in pool])
        tags = np.full(network.size, PLAIN)
        return (Picture(network, positions, "The starting pool", tags=tags, legend=()),)
    merge, join, product = run.merges[step - 1], run.join(step), pool[-1]
    sides = [join.left, join.right]
    if run.erased:
        places = [layout(side) for side in sides]
    else:
        places = [pool[merge.left].positions, pool[merge.right].positions]
    both, apart = _side_by_side(sides, places)
    links = (join.pairs + np.array([0, join.left.size])).tolist()
    numbered = list(enumerate(links[:99], 1))
    names = ["random" if run.erased else graph_name(run, at) for at in (merge.left, merge.right)]

    origin = np.empty_like(product.positions)
    origin[join.right_nodes] = apart[join.left.size :]
    origin[: join.left.size] = apart[: join.left.size]
    origin[join.pairs[:, 0]] = apart[links].mean(axis=1)
    return (
        Picture(
            both,
            apart,
            "L ({}) and R ({})".format(*names),
            keys=-1 - np.arange(both.size, dtype=np.int32) - step * 2**17 % 2**30,
            tags=np.repeat([LEFT, RIGHT], [side.size for side in sides]),
            legend=(),
            marks={node: str(number) for number, link in numbered for node in link},
            links=links,
            names=[
                f"{letter}{node}"
                for letter, side in zip("LR", sides, strict=True)
                for node in side.names
            ],
        ),
        Picture(
            product.network,
            product.positions,
            f"join into G{step}",
            origin=origin,
            tags=side_tags(join),
            legend=(),
            marks={link[0]: str(number) for number, link in numbered},
        ),
    )


def step_words(run: Trajectory, step: int) -> str:
    """Say which graphs were joined at which pairs, and what came of it."""
    if step == 0:
        names = ", ".join(graph_name(run, index) for index in range(len(run.start)))
        return f"The pool starts with {names}. Press Step to draw two graphs and join them."
    merge, join = run.merges[step - 1], run.join(step)
    left, right = (
        f"{graph_name(run, index)} ({counted(run.sizes[index], 'node')})"
        for index in (merge.left, merge.right)
    )
    how = "forced to be the largest" if merge.forced else "drawn at random, not forced"
    pairs = [f"L{first}–R{second}" for first, second in merge.pairs[:MOST_PAIRS_NAMED]]
    pairs += ["…"] * (len(merge.pairs) > MOST_PAIRS_NAMED)
    erased = " Both are rewired at random, erasing their history." * run.erased
    combined = (
        counted(join.combined_edges, "parallel edge")
        if join.combined_edges
        else "no parallel edges"
    )
    return (
        f"Step {step}: L is {left}, {how}; R is {right}.{erased} Merging "
        f"{counted(len(merge.pairs), 'pair')} ({', '.join(pairs)}) combines {combined} and makes "
        f"G{step} ({counted(join.product.size, 'node')})."
    )


def _side_by_side(networks: Sequence[Network], places: Sequence[Reals]) -> tuple[Network, Reals]:
    gap = max(1.5, 0.12 * sum(np.ptp(place[:, 0]) for place in places))
    edges, positions, nodes, left = [], [], 0, 0.0
    for network, place in zip(networks, places, strict=True):
        low, high = place.min(axis=0), place.max(axis=0)
        positions.append(place - (low[0] - left, (low[1] + high[1]) / 2))
        edges.append(network.edges()[0] + nodes)
        nodes, left = nodes + network.size, left + high[0] - low[0] + gap
    return Network.simple(nodes, np.concatenate(edges)), np.concatenate(positions)
