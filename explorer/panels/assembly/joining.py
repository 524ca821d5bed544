"""One step of an assembly, in pictures and in words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from explorer.assembly.gluing import Join
from explorer.assembly.pools import POOLS
from explorer.assembly.trajectory import Trajectory
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.layout.positions import node_positions
from explorer.network.wording import counted
from explorer.panels.assembly.edits import Pairs
from explorer.panels.assembly.places import Placed
from explorer.plotting.palette import BLUE, GREEN, ORANGE, PALETTE
from explorer.plotting.picture import Colouring, Picture

SIDE_COLOURS = BLUE, ORANGE, GREEN
SIDES = ("from L", "from R", "merged")
MOST_PAIRS_NAMED = 6
# Side by side, a graph is enlarged to at least this share of the largest one's extent.
LEAST_SHARE = 0.45


def graph_name(run: Trajectory, index: int) -> str:
    """Name a graph of the pool: G7 was made at step 7, and S1 is the first starting graph."""
    if index >= len(run.start):
        return f"G{index - len(run.start) + 1}"
    paths = run.start in (POOLS["paths"], POOLS["edge"])
    return f"P{run.sizes[index]}" if paths else f"S{index + 1}"


def cards(run: Trajectory, pool: Sequence[Placed]) -> list[tuple[str, int, str, str]]:
    """Return a pool as `PoolStrip` takes it."""
    return [
        (graph_name(run, at), one.network.size, one.thumbnail, "") for at, one in enumerate(pool)
    ]


def plain_picture(network: Network, positions: Reals, title: str) -> Picture:
    """Draw a graph in one colour."""
    colouring = Colouring(np.zeros(network.size, int), (), [PALETTE[4]])
    return Picture(network, positions, title, colouring=colouring)


def by_side(join: Join, legend: bool) -> Colouring:
    """Colour each node of the product by where it came from."""
    codes = np.ones(join.product.size, int)
    codes[: join.left.size], codes[join.pairs[:, 0]] = 0, 2
    return Colouring(codes, SIDES * legend, SIDE_COLOURS)


def pairs_picture(
    sides: Sequence[Network], places: Sequence[Reals], pairs: Pairs, title: str
) -> Picture:
    """Draw L beside R, with a line between the nodes of each pair. R's nodes follow L's."""
    both, apart = _side_by_side(sides, places)
    sizes = [side.size for side in sides]
    names = [
        f"{letter}{node}" for letter, size in zip("LR", sizes, strict=True) for node in range(size)
    ]
    links = [(first, sizes[0] + second) for first, second in pairs]
    return Picture(
        both,
        apart,
        title,
        colouring=Colouring(np.repeat([0, 1], sizes), (), SIDE_COLOURS),
        marks={node: names[node] for link in links[:MOST_PAIRS_NAMED] for node in link},
        links=links,
        names=names,
    )


def product_picture(join: Join, positions: Reals, title: str) -> Picture:
    """Draw what a step made, with its merged nodes named as the words name them."""
    named = join.pairs[:MOST_PAIRS_NAMED].tolist()
    marks = {first: _pair_name(first, second) for first, second in named}
    return Picture(join.product, positions, title, colouring=by_side(join, False), marks=marks)


def step_pictures(run: Trajectory, step: int, pool: Sequence[Placed]) -> tuple[Picture, ...]:
    """Draw L and R with their pairs marked, and the two joining. At step 0, the starting pool."""
    if step == 0:
        network, positions = _side_by_side(run.start, [placed.positions for placed in pool])
        return (plain_picture(network, positions, "The starting pool"),)
    merge, join = run.merges[step - 1], run.join(step)
    sides, parents = [join.left, join.right], (merge.left, merge.right)
    places = (
        list(map(node_positions, sides)) if run.erased else [pool[at].positions for at in parents]
    )
    names = ["random" if run.erased else graph_name(run, at) for at in parents]
    before = pairs_picture(sides, places, merge.pairs, "L ({}) and R ({})".format(*names))
    after = product_picture(join, pool[-1].positions, f"join into G{step}")

    apart, origin = before.positions, np.empty_like(after.positions)
    origin[join.right_nodes] = apart[join.left.size :]
    origin[: join.left.size] = apart[: join.left.size]
    origin[join.pairs[:, 0]] = apart[np.array(before.links)].mean(axis=1)
    # Keys that no other step has, so that L and R appear in place and do not glide.
    keys = -1 - np.arange(len(apart), dtype=np.int32) - step * 2**17 % 2**30
    return replace(before, keys=keys), replace(after, origin=origin)


def step_words(run: Trajectory, step: int) -> str:
    """Say which graphs were joined at which pairs, and what came of it."""
    if step == 0:
        names = ", ".join(graph_name(run, index) for index in range(len(run.start)))
        return f"The pool starts with {names}. Press Step to draw two graphs and join them."
    merge = run.merges[step - 1]
    left, right = (
        f"{graph_name(run, index)} ({counted(run.sizes[index], 'node')})"
        for index in (merge.left, merge.right)
    )
    how = "forced to be the largest" if merge.forced else "drawn at random, not forced"
    erased = " Both are rewired at random, erasing their history." * run.erased
    return (
        f"Step {step}: L is {left}, {'chosen by hand' if merge.by_hand else how}; R is {right}."
        f"{erased} {merging_words(run.join(step), f'G{step}')}"
    )


def merging_words(join: Join, product: str) -> str:
    """Say what merging a step's pairs does."""
    named: Iterable = join.pairs[:MOST_PAIRS_NAMED].tolist()
    pairs = [_pair_name(*pair) for pair in named] + ["…"] * (len(join.pairs) > MOST_PAIRS_NAMED)
    combined = counted(join.combined_edges, "parallel edge") if join.combined_edges else ""
    return (
        f"Merging {counted(len(join.pairs), 'pair')} ({', '.join(pairs)}) combines "
        f"{combined or 'no parallel edges'} and makes {product} "
        f"({counted(join.product.size, 'node')})."
    )


def _pair_name(first: int, second: int) -> str:
    return f"L{first}–R{second}"


def _side_by_side(networks: Sequence[Network], places: Sequence[Reals]) -> tuple[Network, Reals]:
    extents = np.array([np.ptp(place, axis=0).max() for place in places])
    gap, scales = max(1.5, 0.3 * extents.max()), (LEAST_SHARE * extents.max() / extents).clip(min=1)
    edges, positions, nodes, left = [], [], 0, 0.0
    for network, place, scale in zip(networks, places, scales, strict=True):
        low, high = scale * place.min(axis=0), scale * place.max(axis=0)
        positions.append(scale * place - (low[0] - left, (low[1] + high[1]) / 2))
        edges.append(network.edges()[0] + nodes)
        nodes, left = nodes + network.size, left + high[0] - low[0] + gap
    return Network.simple(nodes, np.concatenate(edges)), np.concatenate(positions)
