"""What history does to a graph: ordinary runs against runs with it erased."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from explorer.assembly.pools import Pool
from explorer.catalogue import ASSEMBLY_PROPERTIES, Names, property_entries
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed
from explorer.network.compiled import Reals
from explorer.plotting.ensembles import erasure_figure
from explorer.studies.assembly.ensemble import runs_table
from explorer.studies.assembly.measuring import (
    MeasureJob,
    axis_title,
    erased_runs,
    fresh_runs,
    run_jobs,
)
from explorer.studies.running import Reporter
from explorer.studies.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class Erasure(Study):
    """A `Study` that also holds both ensembles, each with a row per run."""

    ordinary: pd.DataFrame
    erased: pd.DataFrame


def erased_history(
    runs: int = 1000,
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    properties: Names = ASSEMBLY_PROPERTIES,
    *,
    of: str = "largest",
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Erasure:
    """Compare an ordinary ensemble with one whose history is erased: the paper's Figure 4.

    The two replay different runs, so that they are independent, as the two-sample
    Kolmogorov–Smirnov test assumes. Its statistic is D = max |F(x) − G(x)|, the widest gap between
    their distribution functions. For a count, such as the diameter, ties make it cautious.

    The parameters are those of `ensemble`, and `runs` is the size of each.

    Returns
    -------
    Study
        Its table has a row per property: mean, sd, erased_mean, erased_sd, statistic and p_value.
        The two ensembles are ``.ordinary`` and ``.erased``.

    Examples
    --------
    >>> row = erased_history(runs=200, seed=1, properties="clustering").table.iloc[0]
    >>> bool(row["erased_mean"] < row["mean"] and row["p_value"] < 0.001)
    True
    """
    entries = property_entries(properties)
    batch = fresh_runs(runs, steps, seed, p, max_merges, pool, merge_draw)
    others = erased_runs(replace(batch, streams=batch.streams + runs))
    jobs = [MeasureJob(batch, entries, of), MeasureJob(others, entries, of)]

    def combine(values: list[Reals]) -> Erasure:
        first, second = map(runs_table, jobs, values)
        table = pd.DataFrame(
            [_compare(first[name].dropna(), second[name].dropna()) for name in first.columns]
        )
        axes = [(axis_title(entry, of), entry.whole and of != "pool") for entry in entries]
        return Erasure(table, erasure_figure(table, first, second, axes), first, second)

    return run_jobs(
        jobs, combine, label="Erased history", executor=executor, progress=progress, stop=stop
    )


def _compare(first: pd.Series, second: pd.Series) -> dict[str, Any]:
    from scipy.stats import ks_2samp

    statistic = p_value = np.nan
    if min(len(first), len(second)) > 1:
        # Isomorphic graphs must tie, whatever the rounding in their eigenvalues.
        statistic, p_value = ks_2samp(first.round(10), second.round(10), method="asymp")
    return {
        "property": first.name,
        "mean": first.mean(),
        "sd": first.std(),
        "erased_mean": second.mean(),
        "erased_sd": second.std(),
        "statistic": statistic,
        "p_value": p_value,
    }
