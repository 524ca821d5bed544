"""Pictures of networks above their macroscales."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import product
from threading import Event
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.generators.attachment import attachment_network
from explorer.network.layout.positions import group_centres, layout
from explorer.plotting.palette import GREY, tag_colour, translucent
from explorer.plotting.subplots import Subplots
from explorer.studies.cases import checked_alphas, listed, shared_seed
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study

MOST_NODES = 5_000
ROW_PIXELS = 165


@dataclass(frozen=True, eq=False, repr=False)
class Gallery(Study):
    """A `Study` that also holds the Macroscale of each row of its table."""

    scales: list[Macroscale]


class _Exhibit(NamedTuple):
    m: int
    alpha: float
    scale: Macroscale
    micro_positions: Reals
    macro_positions: Reals


def macroscale_gallery(
    alphas: float | Iterable[float] = (0, 1, 1.5, 2, 3),
    m: int | Iterable[int] = (1, 3),
    n: int = 50,
    seed: Seed = None,
    *,
    method: str = "spectral",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
) -> Gallery:
    """Draw preferential attachment graphs above their macroscales: the paper's Figure 2.

    Parameters
    ----------
    alphas : float or list of float
        A column for each.
    m : int or list of int
        Two rows for each.
    n : int
        The number of nodes, at most 5,000.
    seed : int, numpy.random.Generator or None
        With an int, each graph is ``preferential_attachment(n, m, alpha, seed)``.
    method : str
        The search, as for `coarse_grain`.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        A row per graph: m, alpha, causal_emergence, macro_nodes (groups of two or more) and
        grouped_nodes (the nodes in them). ``.scales`` lists the Macroscales.

    Examples
    --------
    >>> macroscale_gallery(alphas=20, m=1, seed=1).table["macro_nodes"].tolist()
    [1]
    """
    n, columns = whole_number("n", n, 2, MOST_NODES), checked_alphas(alphas)
    rows = [whole_number("m", each, 1, n - 1) for each in listed("m", m)]
    task = partial(_exhibit, n, one_of("method", method, METHODS), shared_seed(seed))

    def combine(exhibits: list[_Exhibit]) -> Gallery:
        table = pd.DataFrame(
            [
                (m, alpha, scale.causal_emergence, len(scale.groups), sum(map(len, scale.groups)))
                for m, alpha, scale, *_ in exhibits
            ],
            columns=["m", "alpha", "causal_emergence", "macro_nodes", "grouped_nodes"],
        )
        spec = _figure(exhibits, len(rows), len(columns))
        return Gallery(table, spec, [exhibit.scale for exhibit in exhibits])

    cases = list(product(rows, columns))
    return run_tasks(
        task, cases, combine, label="Gallery", executor=executor, progress=progress, stop=stop
    )


def _exhibit(n: int, method: str, seed: int, case: tuple[int, float]) -> _Exhibit:
    scale = coarse_grain(attachment_network(n, *case, seed), method, seed)
    positions = layout(scale.micro)
    # The centre of a hub's leaves is the hub itself, so the macro network must settle.
    macro_positions = layout(scale.macro, group_centres(positions, scale.labels))
    return _Exhibit(*case, scale, positions, macro_positions)


def _figure(exhibits: list[_Exhibit], rows: int, columns: int) -> dict[str, Any]:
    height, margin = 40 + 2 * rows * ROW_PIXELS, {"l": 40, "r": 10, "t": 30, "b": 10}
    figure = Subplots(2 * rows * columns, columns, (0.04, 0.16), height=height, margin=margin)
    for number, (m, alpha, scale, micro_positions, macro_positions) in enumerate(exhibits):
        above, first = number + number // columns * columns, number % columns == 0
        below, alone = above + columns, np.ones(scale.micro.size)
        dot = min(8, 45 / np.sqrt(scale.micro.size))
        figure.heading(above, f"<b>α = {alpha:g}</b>".replace("-", "−"))
        figure.heading(below, f"gain {scale.causal_emergence:z.2f} bits")
        _draw(figure, above, scale.micro, micro_positions, scale.node_tags, alone, dot)
        _draw(
            figure, below, scale.macro, macro_positions, scale.tags, np.bincount(scale.labels), dot
        )
        _frame(figure, above, micro_positions, f"Microscale, m = {m}" * first)
        _frame(figure, below, macro_positions, f"Macroscale, m = {m}" * first)
    return figure.spec


def _draw(
    figure: Subplots,
    cell: int,
    network: Network,
    positions: Reals,
    tags: Indices,
    members: np.ndarray,
    dot: float,
) -> None:
    segments = positions.round(2)[network.skeleton.edges()[0]]
    x, y = (
        [end for pair in segments[:, :, axis].tolist() for end in (*pair, None)] for axis in (0, 1)
    )
    line = {"color": translucent(GREY, 0.8), "width": 0.8}
    figure.add(cell, None, {"x": x, "y": y, "mode": "lines", "line": line, "hoverinfo": "skip"})
    marker = {
        "color": [tag_colour(tag) for tag in tags.tolist()],
        "size": (dot * members**0.27).round(1).tolist(),
        "opacity": 1,
        "line": {"width": 0},
    }
    x, y = positions.round(2).T.tolist()
    text = [
        f"{name}: {count:,} nodes" if count > 1 else f"node {name}"
        for name, count in zip(network.names, members.tolist(), strict=True)
    ]
    nodes = {"x": x, "y": y, "mode": "markers", "marker": marker, "text": text, "hoverinfo": "text"}
    figure.add(cell, None, nodes)


def _frame(figure: Subplots, cell: int, positions: Reals, title: str) -> None:
    """Show the picture undistorted, and do not blow up one of a few nodes."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    half = np.maximum(0.56 * (high - low), 2)
    x, y = np.column_stack([(low + high) / 2 - half, (low + high) / 2 + half]).tolist()
    bare = {"showgrid": False, "showticklabels": False, "showline": False, "ticks": ""}
    across, up = {"title": {"text": ""}, "range": x}, {"title": {"text": title}, "range": y}
    figure.axes(cell, across | bare, up | bare, same_scale=True)
