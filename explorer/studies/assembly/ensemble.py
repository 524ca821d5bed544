"""Many independent assembly runs, measured."""

from __future__ import annotations

from concurrent.futures import Executor

import numpy as np
import pandas as pd

from explorer.assembly.pools import Pool
from explorer.catalogue import ASSEMBLY_PROPERTIES, Names, property_entries
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed
from explorer.network.compiled import Reals
from explorer.studies.assembly.measuring import MeasureJob, erased_runs, fresh_runs, run_jobs
from explorer.studies.running import Reporter


def ensemble(
    runs: int = 1000,
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    properties: Names = ("nodes", "mean_degree", *ASSEMBLY_PROPERTIES),
    erase_history: bool = False,
    *,
    of: str = "largest",
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> pd.DataFrame:
    """Run the assembly many times, and measure the end of each run.

    Parameters
    ----------
    runs : int
    steps, p, max_merges, seed, pool, merge_draw
        As for `assemble`.
    properties : str, function or list of them
        As for `properties`.
    erase_history : bool
        Whether to measure each run with its history erased. The runs replayed are the same.
    of : {"largest", "pool"}
        The largest graph, or the mean over all graphs of the pool for which a value is defined.
    executor, progress, stop
        As for `explorer.studies.running.run_tasks`.

    Returns
    -------
    pandas.DataFrame
        A row per run and a column per property. Row i is the run that `assemble` gives (and
        `Trajectory.erase_history` erases) with the seed ``table.attrs["first_seed"] + i``.

    Raises
    ------
    ValueError
        Before anything is built, if any run would pass a budget or a property's size limit.

    Examples
    --------
    >>> table = ensemble(runs=100, max_merges=1, seed=1, properties=["nodes", "edges"])
    >>> set(table["nodes"] - table["edges"])  # With M = 1, paths make only trees.
    {1}
    """
    batch = fresh_runs(runs, steps, seed, p, max_merges, pool, merge_draw)
    job = MeasureJob(
        erased_runs(batch) if erase_history else batch, property_entries(properties), of
    )
    return run_jobs(
        [job],
        lambda values: runs_table(job, values[0]),
        label="Ensemble",
        executor=executor,
        progress=progress,
        stop=stop,
    )


def runs_table(job: MeasureJob, values: Reals) -> pd.DataFrame:
    """Return a job's final values, with a row per run and counts as integers."""
    columns = {}
    for entry, column in zip(job.entries, values[:, -1].T, strict=True):
        whole = entry.whole and job.of == "largest" and not np.isnan(column).any()
        columns[entry.name] = column.astype(int) if whole else column
    table = pd.DataFrame(columns).rename_axis("run")
    table.attrs["first_seed"] = int(job.batch.streams[0])
    return table
