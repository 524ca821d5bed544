"""Whether selection builds higher scales: steering for causal emergence, against fair baselines."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
import pandas as pd

from explorer.assembly.batch import MOST_RUNS, Batch
from explorer.assembly.pools import Pool
from explorer.assembly.selection import replay
from explorer.assembly.trajectory import assemble
from explorer.catalogue import PROPERTIES
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.arguments import Seed, whole_number
from explorer.network.compiled import Reals
from explorer.network.streams import Wholes, fresh_stream
from explorer.plotting.bridge import selection_figure
from explorer.studies.assembly.measuring import MeasureJob, consecutive_streams
from explorer.studies.assembly.steering import MAX_NODES, Selection
from explorer.studies.bridge.baselines import Bridge, baseline_table
from explorer.studies.emergence.significance import significance
from explorer.studies.running import Reporter, Spread, run_rounds

BASELINES = {"causal_emergence": ("best_plain", "mean_plain", "same_degrees")}
RUN_COLUMNS = [
    *("seed", "nodes", "max_degree", "causal_emergence"),
    *("plain_nodes", "best_plain", "mean_plain", "same_degrees", "z", "p"),
]
# Sizes are known without building, so this many plain runs are drawn for each one that is measured.
CANDIDATES = 50


def selection_and_emergence(
    runs: int = 10,
    steps: int = 25,
    population: int = 40,
    min_nodes: int = 30,
    max_degree: int | None = None,
    seed: Seed = None,
    *,
    samples: int = 100,
    p: float = 0.5,
    max_merges: int | None = 3,
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Bridge:
    """Ask whether selection builds higher scales, and whether it does more than make hubs.

    Each run steers for causal emergence, and its best graph is set against two kinds of baseline:

    - Plain runs at the same cost and size. There are `population` × `steps` of them, the most
      graphs that steering could measure, chosen from 50 times as many for being nearest in nodes.
      They are not held to `max_degree`.
    - The controls of `significance`, which keep every degree and so every hub.

    Parameters
    ----------
    runs : int
        How many times to steer.
    steps, population, min_nodes, max_degree, seed, p, max_merges, pool, merge_draw
        As for `steer`.
    samples : int
        The number of controls for each best graph.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        Its table is like that of `history_and_emergence`, with the baselines "best_plain",
        "mean_plain" and "same_degrees". ``.runs`` has a row per run, with the seed for `steer`, the
        plain runs' mean nodes, and the z and p of `significance`.

    Examples
    --------
    >>> study = selection_and_emergence(2, steps=12, population=12, min_nodes=15, samples=5, seed=1)
    >>> bool(study.table.loc["mean_plain", "difference"] > 0)
    True
    """
    start = assemble(0, p, max_merges, 0, pool=pool, merge_draw=merge_draw)
    bounds = min_nodes, max(min_nodes, MAX_NODES), max_degree
    plan = Selection.checked(
        PROPERTIES["causal_emergence"], "max", start, steps, population, *bounds
    )
    plan, samples = replace(plan, unselected=0), whole_number("samples", samples, 2)
    seeds = consecutive_streams("runs", runs, seed).tolist()

    def rounds(spread: Spread) -> Iterator[tuple]:
        for own in seeds:
            *_, last = plan.generations(fresh_stream(own), spread)
            best = replay(start, last.streams)
            graph = best.network(best.largest_index())
            sizes, plain = _plain_runs(plan, graph.size, own, spread)
            options = {"seed": own, "executor": executor, "progress": False, "stop": stop}
            test = significance(graph, samples=samples, **options)
            raise_if_stopped(stop)
            if not test.complete:
                raise KeyboardInterrupt  # `significance` caught it, and it must end this study too.
            mean, z, chance = test.table.iloc[0][["mean", "z", "p"]]
            found = own, graph.size, graph.degrees.max(), last.row[1]
            yield *found, sizes.mean(), plain.max(), plain.mean(), mean, z, chance

    def combine(rows: list[tuple]) -> Bridge:
        each = pd.DataFrame(rows, columns=RUN_COLUMNS)
        table = baseline_table(each, BASELINES)
        return Bridge(table, selection_figure(table, each), each)

    label = "Selection and emergence"
    return run_rounds(
        rounds, len(seeds), combine, label=label, executor=executor, progress=progress, stop=stop
    )


def _plain_runs(plan: Selection, nodes: int, seed: int, spread: Spread) -> tuple[Wholes, Reals]:
    """Return the sizes and values of the plain runs that are nearest to `nodes` in size."""
    count = plan.population * plan.steps
    streams = consecutive_streams("plain runs", min(CANDIDATES * count, MOST_RUNS), seed)
    batch = Batch(plan.start, plan.steps, streams)
    sizes = np.concatenate([plans["nodes"].max(axis=1) for plans in batch.planned()])
    nearest = np.argsort(np.abs(sizes - nodes), kind="stable")[:count]
    job = MeasureJob(replace(batch, streams=streams[nearest]), [plan.entry])
    return sizes[nearest], np.concatenate(spread(MeasureJob.values, job.tasks())).ravel()
