"""Pictures: the Python work in a move of α or of the groups, and writing a dense matrix."""

import io
from collections.abc import Iterator
from functools import partial

import numpy as np
from report import Table
from timing import processor_seconds

import explorer as ex
from explorer.network.generators.attachment import attachment_network
from explorer.network.layout.family import positions_along
from explorer.network.layout.positions import node_positions
from explorer.network.parameters import Parameter
from explorer.plotting.scales import scale_pictures
from explorer.views.network import NetworkView

ALPHA = Parameter("alpha", "α", "", 1.3, slider=(-1, 4, 0.05))


def milliseconds(function):
    return 1000 * processor_seconds(function, budget=0.3, warm=True)


def move(n):
    values = {"n": n, "m": 1, "alpha": 1.15, "seed": 1}
    network = attachment_network(**values)
    along = partial(positions_along, network, attachment_network, values, ALPHA)
    positions, scale, view = along(), ex.coarse_grain(network, "spectral"), NetworkView()

    def regroup(arrangement):
        view.graph1 = {}  # New groups make a new macro network.
        view.show(*scale_pictures(scale, positions, arrangement))

    row = {"nodes": n, "fresh layout": milliseconds(partial(node_positions, network))}
    row["layout along α"] = milliseconds(along)
    names = ("layout", "gathered", "matrix")
    return row | {f"regroup, {name}": milliseconds(partial(regroup, name)) for name in names}


def dense(n):
    matrix = np.corrcoef(np.random.default_rng(1).random((n, 40))) ** 2
    row = {"nodes": n}
    for format in ("png", "pdf"):
        write = partial(ex.write_picture, matrix, io.BytesIO(), format=format)
        row[format.upper()] = milliseconds(write)
    return row


def tables() -> Iterator[Table]:
    yield Table("Placing and sending both pictures, in ms", [move(n) for n in (150, 2000, 20_000)])
    yield Table("`write_picture` of a correlation matrix, in ms", [dense(n) for n in (500, 1500)])
