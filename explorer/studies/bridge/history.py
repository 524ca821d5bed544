"""Whether history builds higher scales: the causal emergence of assembled graphs."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial

import numpy as np
import pandas as pd
from scipy.sparse.csgraph import connected_components

from explorer.assembly.pools import Pool, require_connected
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.controls.sampling import draw_control
from explorer.plotting.bridge import history_figure
from explorer.studies.assembly.measuring import fresh_runs
from explorer.studies.bridge.baselines import Bridge, baseline_table
from explorer.studies.bridge.coincidence import coincidence, reused_blocks
from explorer.studies.running import Reporter, run_tasks

MOST_NODES = 20_000
LARGEST_BLOCK = 1_000
BASELINES = {
    "causal_emergence": ("same_degrees", "erased_history"),
    "in_block": ("same_distance_and_degrees", "same_distance", "any_pair"),
}
RUN_COLUMNS = [
    *("seed", "nodes", "macro_nodes", "grouped_nodes"),
    *(name for measure, baselines in BASELINES.items() for name in (measure, *baselines)),
    *("block_grouped", "control_split"),
]


def history_and_emergence(
    runs: int = 100,
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    *,
    method: str = "refined",
    block_size: int = 10,
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Bridge:
    """Ask whether assembled graphs have higher scales, and whether these are their building blocks.

    The causal emergence of each run's largest graph is set against that of a control with the same
    degrees, and of a replay with history erased. Then the share of its grouped pairs of nodes that
    lie in one copy of a reused ancestor is set against that of other pairs like them.

    Runs are independent, so the mean d of their N differences from a baseline has the 95% interval

        d ± t(0.975, N − 1) · sd / √N.

    Parameters
    ----------
    runs, steps, p, max_merges, seed, pool, merge_draw, executor, progress, stop
        As for `ensemble`. No graph may pass 20,000 nodes.
    method : str
        The search, as for `coarse_grain`.
    block_size : int
        The most nodes in an ancestor that counts as a block.

    Returns
    -------
    Study
        A row per baseline: measure ("causal_emergence" or "in_block"), observed, expected,
        difference, low and high (its interval), runs (those for which it is defined), and how many
        of them are above and below the baseline. ``.runs`` has a row per run, which ``assemble``
        rebuilds from its seed. Its column control_split says whether the same-degree control fell
        into several components.

    Examples
    --------
    >>> table = history_and_emergence(runs=20, seed=1).table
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
    task = partial(_one_run, grow, method, whole_number("block_size", block_size, 2, LARGEST_BLOCK))

    def combine(rows: list[dict[str, float]]) -> Bridge:
        each = pd.DataFrame(rows, columns=RUN_COLUMNS)
        table = baseline_table(each, BASELINES)
        return Bridge(table, history_figure(table, each), each)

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
    grow: Callable[[int], Trajectory], method: str, block_size: int, seed: int
) -> dict[str, float]:
    run, rng = grow(seed), np.random.default_rng(seed)
    index = run.largest_index()
    scale = coarse_grain(run.network(index), method, seed)
    rewired = draw_control(scale.micro, "degree", rng)
    erased = run.erase_history(rng).network(index)
    return {
        "seed": seed,
        "nodes": scale.micro.size,
        "macro_nodes": len(scale.groups),
        "grouped_nodes": sum(map(len, scale.groups)),
        "causal_emergence": scale.causal_emergence,
        "same_degrees": coarse_grain(rewired, method, rng).causal_emergence,
        "erased_history": coarse_grain(erased, method, rng).causal_emergence,
        "control_split": connected_components(rewired.matrix)[0] > 1,
        **coincidence(scale, reused_blocks(run, block_size)),
    }
