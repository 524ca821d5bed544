"""Building the picture of a graph, or of either level of a macroscale."""

from dataclasses import replace

import numpy as np

from explorer.emergence.macroscale import Macroscale
from explorer.network.arguments import one_of
from explorer.network.compiled import Reals
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.layout.given import Positions, given_positions, own_positions, unit_of
from explorer.network.layout.groups import gathered, group_centres, macro_positions
from explorer.network.layout.positions import node_positions
from explorer.network.wording import counted
from explorer.plotting.colouring import grouped
from explorer.plotting.picture import Colouring, Moved, Picture

ARRANGEMENTS = {
    "gathered": "Gathered by macro-node",
    "layout": "By links alone",
    "own": "The file's positions",
    "matrix": "Matrix",
}


def arrangements(network: Network) -> dict[str, str]:
    """Return the arrangements that a network can be drawn in, each with its label."""
    placed = own_positions(network) is not None
    return {name: label for name, label in ARRANGEMENTS.items() if placed or name != "own"}


def scale_pictures(
    scale: Macroscale,
    positions: Reals | None = None,
    arrangement: str = "layout",
    moved: Moved | None = None,
) -> tuple[Picture, Picture]:
    """Return the pictures of the micro and the macro network. See `micro_picture`."""
    micro = micro_picture(scale, positions, arrangement, moved)
    return micro, macro_picture(scale, micro)


def micro_picture(
    scale: Macroscale,
    positions: Reals | None = None,
    arrangement: str = "layout",
    moved: Moved | None = None,
    unit: float = 1.0,
) -> Picture:
    """Return the micro network, coloured by macro-node.

    `positions` is the plain layout, from which the `arrangement` starts. The nodes that the user
    `moved` stay where they were put.
    """
    network, tags = scale.micro, scale.node_tags
    if one_of("arrangement", arrangement, ARRANGEMENTS) == "own":
        positions, unit = own_positions(network), 1.0
        if positions is None:
            raise ValueError("the nodes have no positions of their own, such as x and y")
    elif positions is None:
        positions = (
            np.zeros((network.size, 2)) if arrangement == "matrix" else node_positions(network)
        )
    if arrangement == "gathered":
        positions, unit = gathered(positions if unit == 1 else positions / unit, scale.labels), 1.0

    order = None
    if arrangement == "matrix":  # By group from the largest, and by degree within each.
        sizes = np.bincount(scale.labels)[scale.labels]
        order = np.lexsort((-network.degrees, tags, -sizes)).astype(np.int32)
        positions = np.argsort(order)[:, None] * np.ones(2)
    title = f"Micro: {counted(network.size, 'node')}"
    picture = Picture(network, positions, title, unit=unit, order=order, walk=True)
    return grouped(picture, tags, scale.group_names, arrangement == "gathered").with_moved(moved)


def macro_picture(scale: Macroscale, micro: Picture) -> Picture:
    """Return the macro network, with each node near its members in the picture `micro`."""
    macro, labels, states = scale.macro, scale.labels, scale.states
    members = np.bincount(labels, minlength=macro.size).clip(min=1)
    positions, order = group_centres(micro.positions, labels)[states], None
    if micro.order is not None:
        order = np.argsort(positions[:, 0], kind="stable").astype(np.int32)
    elif macro is scale.micro:
        positions = micro.positions
    else:
        positions = micro.unit * macro_positions(macro, positions / micro.unit, members)
    return Picture(
        macro,
        positions,
        f"Macro: {counted(macro.size, 'node')}",
        unit=micro.unit,
        tags=scale.tags[states],
        group_names=micro.group_names,
        group_colours=micro.group_colours,
        micro=micro,
        owners=labels,
        order=order,
        walk=True,
    )


def pictures_of(
    subject: GraphLike | Macroscale | Picture,
    level: str = "micro",
    positions: Positions = None,
    weight: str | None = "weight",
    arrangement: str | None = None,
) -> list[Picture]:
    """Return the pictures for the arguments of an export: two if `level` is "both", else one.

    By default macro-nodes are gathered, unless there are `positions`.
    """
    one_of("level", level, ("micro", "macro", "both"))
    if isinstance(subject, Picture):
        return [subject]
    if isinstance(subject, Macroscale):
        scale = subject
    elif level == "micro":
        scale = Macroscale.ungrouped(as_network(subject, weight), "manual")
    else:
        raise ValueError("a plain graph has no macro level: pass a Macroscale")
    placed = None if positions is None else given_positions(scale.micro, positions)
    arrangement = arrangement or ("gathered" if placed is None else "layout")
    micro = micro_picture(scale, placed, arrangement, unit=1 if placed is None else unit_of(placed))
    if scale is not subject:
        return [replace(micro, title="", colouring=Colouring(np.zeros(scale.micro.size, int), ()))]
    pictures = {} if level == "macro" else {"Micro": micro}
    if level != "micro":
        pictures["Macro"] = macro_picture(scale, micro)
    return [replace(each, title=f"{name}: {each.summary}") for name, each in pictures.items()]


def picture_of(
    subject: GraphLike | Macroscale | Picture, level: str, positions: Positions, weight: str | None
) -> Picture:
    """Return the one picture of an export that shows a single level."""
    return pictures_of(subject, one_of("level", level, ("micro", "macro")), positions, weight)[0]
