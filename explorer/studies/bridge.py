"""Whether history builds higher scales: the causal emergence of assembled graphs."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from threading import Event
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from explorer.assembly.pools import Pool, require_connected
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.emergence.methods import METHODS, coarse_grain
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.controls import draw_control
from explorer.network.core import Network
from explorer.studies.coincidence import coincidence, reused_blocks
from explorer.studies.measuring import fresh_runs
from explorer.studies.palette import BLUE, GREEN, GREY, ORANGE, translucent
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study
from explorer.studies.subplots import Subplots

MOST_NODES = 20_000
# Each measure's baselines, with their names and colours in the figure.
BASELINES = {
    "causal_emergence": {
        "same_degrees": ("Same degrees", GREEN),
        "erased_history": ("History erased", ORANGE),
    },
    "in_block": {
        "same_distance_and_degrees": ("Same distance and degrees", GREY),
        "same_distance": ("Same distance", GREY),
        "any_pair": ("Any pair", GREY),
    },
}
RUN_COLUMNS = [
    *("seed", "nodes", "macro_nodes", "grouped_nodes"),
    *(name for measure, baselines in BASELINES.items() for name in (measure, *baselines)),
    "block_grouped",
]


@dataclass(frozen=True, eq=False, repr=False)
class Bridge(Study):
    """A `Study` that also holds a table with a row per run."""

    runs: pd.DataFrame


def history_and_emergence(
    runs: int = 100,
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    *,
    samples: int = 2,
    method: str = "refined",
    block_size: int = 10,
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
) -> Bridge:
    """Ask whether assembled graphs have higher scales, and whether these are their building blocks.

    The causal emergence of each run's largest graph is set against that of controls with the same
    degrees, and of replays with history erased. Then the share of its grouped pairs of nodes that
    lie in one copy of a reused ancestor is set against that of other pairs like them.

    Runs are independent, so the mean d of their N differences from a baseline has the 95% interval

        d ± t(0.975, N − 1) · sd / √N.

    Parameters
    ----------
    runs, steps, p, max_merges, seed, pool, merge_draw, executor, progress, stop
        As for `ensemble`. No graph may pass 20,000 nodes.
    samples : int
        The number of controls of each kind, for each run.
    method : str
        The search, as for `coarse_grain`.
    block_size : int
        The most nodes in an ancestor that counts as a block.

    Returns
    -------
    Study
        A row per baseline: measure ("causal_emergence" or "in_block"), observed, expected,
        difference, low and high (its interval), share_above (of runs) and runs (for which it is
        defined). ``.runs`` has a row per run, which ``assemble`` rebuilds from its seed.

    Examples
    --------
    >>> table = history_and_emergence(runs=20, steps=15, seed=1).table
    >>> bool(table.loc["any_pair", "low"] > 0)
    True
    """
    batch = fresh_runs(runs, steps, seed, p, max_merges, pool, merge_draw)
    require_connected(batch.past.start)
    limit = min(METHODS[one_of("method", method, METHODS)].limit or MOST_NODES, MOST_NODES)
    if (nodes := max(int(plans["nodes"].max()) for plans in batch.planned())) > limit:
        raise ValueError(
            f"one of these runs makes a graph of {nodes:,} nodes, and with method {method!r} the "
            f"limit is {limit:,}: take fewer steps or a lower p"
        )
    grow = partial(
        assemble, steps, p, max_merges, pool=list(batch.past.start), merge_draw=merge_draw
    )
    samples = whole_number("samples", samples, 1, 1_000)
    task = partial(
        _one_run, grow, method, samples, whole_number("block_size", block_size, 2, 1_000)
    )

    def combine(rows: list[dict[str, float]]) -> Bridge:
        each = pd.DataFrame(rows, columns=RUN_COLUMNS)
        comparisons = [
            _compare(each[[measure, baseline]].astype(float).dropna())
            for measure, baselines in BASELINES.items()
            for baseline in baselines
        ]
        table = pd.DataFrame(comparisons).set_index("baseline")
        return Bridge(table, _figure(each), each)

    seeds = batch.streams.tolist()
    return run_tasks(
        task,
        seeds,
        combine,
        label="History and emergence",
        executor=executor,
        progress=progress,
        stop=stop,
    )


def _one_run(
    grow: Callable[[int], Trajectory], method: str, samples: int, block_size: int, seed: int
) -> dict[str, float]:
    run, rng = grow(seed), np.random.default_rng(seed)
    index = run.largest_index()
    scale = coarse_grain(run.network(index), method, seed)

    def mean_gain(draw: Callable[[], Network]) -> float:
        gains = [coarse_grain(draw(), method, rng).causal_emergence for _ in range(samples)]
        return float(np.mean(gains))

    return {
        "seed": seed,
        "nodes": scale.micro.size,
        "macro_nodes": len(scale.groups),
        "grouped_nodes": sum(map(len, scale.groups)),
        "causal_emergence": scale.causal_emergence,
        "same_degrees": mean_gain(lambda: draw_control(scale.micro, "degree", rng)),
        "erased_history": mean_gain(lambda: run.erase_history(rng).network(index)),
        **coincidence(scale, reused_blocks(run, block_size)),
    }


def _margin(values: pd.Series) -> float:
    """Return half the width of the 95% interval for the mean."""
    return float(stdtrit(values.count() - 1, 0.975) * values.sem())


def _compare(pairs: pd.DataFrame) -> dict[str, Any]:
    measure, baseline = pairs.columns
    differences = pairs[measure] - pairs[baseline]
    return {
        "baseline": baseline,
        "measure": measure,
        "observed": pairs[measure].mean(),
        "expected": pairs[baseline].mean(),
        "difference": differences.mean(),
        "low": differences.mean() - _margin(differences),
        "high": differences.mean() + _margin(differences),
        "share_above": (differences > 1e-12).mean(),
        "runs": len(pairs),
    }


def _figure(each: pd.DataFrame) -> dict[str, Any]:
    figure = Subplots(3, columns=3)
    gains = each[["causal_emergence", *BASELINES["causal_emergence"]]].astype(float)
    top = 1.05 * float(gains.to_numpy().max(initial=0.01))
    figure.heading(0, "<b>A</b> Each run against its controls")
    figure.axes(
        0,
        {"title": {"text": "Controls' causal emergence (bits)"}, "range": [0, top]},
        {"title": {"text": "Assembled graph's (bits)"}, "range": [0, top]},
    )
    diagonal = {"x": [0, top], "y": [0, top], "mode": "lines", "hoverinfo": "skip"}
    figure.scatter(0, None, diagonal | {"line": {"color": GREY, "width": 1, "dash": "dash"}})
    for baseline, (label, colour) in BASELINES["causal_emergence"].items():
        dots = {"x": gains[baseline].tolist(), "y": gains["causal_emergence"].tolist()}
        marker = {"color": translucent(colour, 0.6), "size": 4}
        figure.scatter(0, label, dots | {"mode": "markers", "marker": marker})

    figure.heading(1, "<b>B</b> Means, with 95% intervals")
    _bars(figure, 1, each, "causal_emergence", "Assembled", "Causal emergence (bits)")
    figure.heading(2, "<b>C</b> Pairs within one reused block")
    _bars(figure, 2, each, "in_block", "Grouped pairs", "Share of pairs")
    figure.layout["grid"]["xgap"] = 0.24
    figure.layout["legend"] |= {"itemsizing": "constant"}
    figure.layout["margin"]["b"] = 70
    return figure.spec


def _bars(
    figure: Subplots, cell: int, each: pd.DataFrame, measure: str, label: str, title: str
) -> None:
    columns = {measure: (label, BLUE), **BASELINES[measure]}
    values = each[list(columns)].astype(float)
    bars = {
        "type": "bar",
        "x": [name.replace(" ", "<br>") for name, _ in columns.values()],
        "y": values.mean().tolist(),
        "error_y": {"array": [_margin(values[name]) for name in columns], "thickness": 1.2},
        "marker": {"color": [colour for _, colour in columns.values()]},
        "hovertemplate": "%{y:.3g}<extra></extra>",
    }
    categories = {"title": {"text": ""}, "tickangle": 0, "tickfont": {"size": 11}}
    figure.axes(cell, categories, {"title": {"text": title}})
    figure.scatter(cell, None, bars)
