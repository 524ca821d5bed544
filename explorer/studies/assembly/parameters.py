"""A map of one property over the assembly's two parameters."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from itertools import product

import pandas as pd

from explorer.assembly.plan import Rules
from explorer.assembly.pools import Pool
from explorer.catalogue import PropertyLike
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed
from explorer.network.compiled import Reals
from explorer.plotting.ensembles import map_figure
from explorer.studies.assembly.measuring import (
    MeasureJob,
    axis_title,
    fresh_runs,
    one_property,
    run_jobs,
)
from explorer.studies.cases import listed
from explorer.studies.running import Reporter
from explorer.studies.study import Study


def parameter_map(
    property: PropertyLike = "mean_degree",
    p: float | Iterable[float] = (0, 0.2, 0.4, 0.6, 0.8, 1),
    max_merges: int | Iterable[int | None] | None = (1, 2, 3, 4, 5, 6),
    runs: int = 200,
    steps: int = 25,
    seed: Seed = None,
    *,
    of: str = "largest",
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Study:
    """Map the mean of a property over p and the largest M.

    Each cell is the `ensemble` with its parameters and `seed`. Cells thus share their random
    numbers, which makes the differences between them less noisy.

    Parameters
    ----------
    property : str or function
    p, max_merges : list
        The values along each axis.
    runs : int
        The number of runs in each cell.
    steps, seed, of, pool, merge_draw, executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        Its table has a row per cell: p, max_merges, and then runs, mean and sd, which count the
        runs where the property is defined.

    Examples
    --------
    >>> study = parameter_map("clustering", p=[0.5], max_merges=[1, 2], runs=20, seed=1)
    >>> (study.table["mean"] > 0).tolist()
    [False, True]
    """
    entry = one_property(property)
    chances, limits = listed("p", p), listed("max_merges", max_merges)
    cells = [Rules.checked(chance, most, merge_draw) for most, chance in product(limits, chances)]
    batch = fresh_runs(runs, steps, seed, chances[0], limits[0], pool, merge_draw)
    batches = [replace(batch, past=replace(batch.past, rules=rules)) for rules in cells]

    def combine(values: list[Reals]) -> Study:
        samples = [pd.Series(cell.ravel()) for cell in values]
        table = pd.DataFrame(
            {
                "p": [rules.p for rules in cells],
                "max_merges": pd.array([rules.max_merges for rules in cells], "Int64"),
                "runs": [sample.count() for sample in samples],
                "mean": [sample.mean() for sample in samples],
                "sd": [sample.std() for sample in samples],
            }
        )
        means = table["mean"].to_numpy().reshape(len(limits), len(chances))
        return Study(table, map_figure(chances, limits, means, axis_title(entry, of)))

    jobs = [MeasureJob(batch, [entry], of) for batch in batches]
    return run_jobs(
        jobs, combine, label="Map of p and M", executor=executor, progress=progress, stop=stop
    )
