"""How often an assembled graph is unusual among its random controls."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from explorer.assembly.pools import Pool
from explorer.assembly.trajectory import Trajectory
from explorer.catalogue import ASSEMBLY_PROPERTIES, Names, Property, property_entries
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.controls.sampling import CONTROL_MODELS
from explorer.plotting.ensembles import CALL_OUTS, atypicality_figure
from explorer.studies.assembly.measuring import MeasureJob, fresh_runs
from explorer.studies.cases import listed
from explorer.studies.controls import control_values
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.small_graphs import measure_one
from explorer.studies.study import Study
from explorer.studies.z_scores import z_scores

THRESHOLDS = np.arange(161) / 20


@dataclass(frozen=True, eq=False, repr=False)
class Atypicality(Study):
    """A `Study` that also holds every Z-score, with a row per graph, model and property."""

    scores: pd.DataFrame


def atypicality(
    graphs: int = 1000,
    samples: int = 1000,
    models: str | Iterable[str] = tuple(CONTROL_MODELS),
    steps: int = 25,
    p: float = 0.5,
    max_merges: int | None = 3,
    seed: Seed = None,
    properties: Names = ASSEMBLY_PROPERTIES,
    *,
    pool: Pool = None,
    merge_draw: str = "uniform",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Atypicality:
    """Find the share of assembled graphs past each |Z|: the paper's Figure 2.

    For the largest graph of each run, Z = (its value − the controls' mean) / the controls' standard
    deviation. The defaults are the paper's size, and take minutes.

    Parameters
    ----------
    graphs : int
        The number of runs.
    samples : int
        The number of controls for each graph and model.
    models : str or list of str
        Any of "degree", "configuration" and "er", as for `controls`.
    steps, p, max_merges, seed, properties, pool, merge_draw, executor, progress, stop
        As for `ensemble`, which draws the same graphs from the same seed.

    Returns
    -------
    Study
        Its table has a row per model and property. over_2 and over_4 are percentages of the graphs
        that have a Z, and median_z is theirs. undefined is the percentage that have none, since
        their controls do not vary. Every Z is in ``.scores``.

    Examples
    --------
    >>> study = atypicality(graphs=10, samples=50, models="degree", seed=1)
    >>> study.table.columns.tolist()
    ['model', 'property', 'over_2', 'over_4', 'median_z', 'undefined']
    """
    entries = property_entries(properties)
    names, labels = [entry.name for entry in entries], {e.name: e.label for e in entries}
    chosen = [one_of("model", model, CONTROL_MODELS) for model in listed("models", models)]
    samples = whole_number("samples", samples, 2)
    batch = fresh_runs(graphs, steps, seed, p, max_merges, pool, merge_draw, name="graphs")
    MeasureJob(batch, entries).tasks()  # Checks every run against the limits.

    def combine(results: list[Reals]) -> Atypicality:
        z = np.reshape(results, (len(results), len(chosen), len(names)))
        index = pd.MultiIndex.from_product(
            [range(len(z)), chosen, names], names=["run", "model", "property"]
        )
        scores = pd.DataFrame({"z": z.ravel()}, index).reset_index()
        by_curve = dict(
            zip(product(chosen, names), z.reshape(len(z), len(chosen) * len(names)).T, strict=True)
        )
        table = pd.DataFrame([_summary(*curve, scores) for curve, scores in by_curve.items()])
        curves = {
            (CONTROL_MODELS[model].label, labels[name]): _percent_past(z, THRESHOLDS)
            for (model, name), z in by_curve.items()
        }
        return Atypicality(table, atypicality_figure(pd.DataFrame(curves, THRESHOLDS)), scores)

    return run_tasks(
        partial(_scores, batch.past, batch.steps, chosen, samples, entries),
        batch.streams.tolist(),
        combine,
        label="Atypicality",
        executor=executor,
        progress=progress,
        stop=stop,
    )


def _scores(
    start: Trajectory,
    steps: int,
    models: list[str],
    samples: int,
    entries: list[Property],
    stream: int,
) -> Reals:
    """Return one run's Z-scores, as models × properties."""
    run = replace(start, stream=stream).extend(steps)
    network = run.network(run.largest_index())
    own = measure_one(network, entries)
    rows = []
    for model in models:
        rng = np.random.default_rng([stream, list(CONTROL_MODELS).index(model)])
        rows.append(z_scores(own, control_values(network, model, samples, rng, entries)))
    return np.array(rows)


def _percent_past(z: Reals, thresholds: Any) -> Reals:
    sizes = np.sort(np.abs(z[~np.isnan(z)]))
    if not len(sizes):
        return np.full(len(thresholds), np.nan)
    return 100 * (len(sizes) - np.searchsorted(sizes, thresholds, "right")) / len(sizes)


def _summary(model: str, name: str, z: Reals) -> dict[str, Any]:
    shares = zip(CALL_OUTS, _percent_past(z, CALL_OUTS), strict=True)
    return {
        "model": model,
        "property": name,
        **{f"over_{threshold}": share for threshold, share in shares},
        "median_z": pd.Series(z).dropna().median(),
        "undefined": 100 * pd.Series(np.isnan(z)).mean(),
    }
