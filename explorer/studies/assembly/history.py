"""Properties along a trajectory, and how far its other futures spread."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import suppress
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from explorer.assembly.batch import Batch
from explorer.assembly.trajectory import Trajectory, branch
from explorer.catalogue import PROPERTIES, Names, Property, PropertyLike, measure, property_entries
from explorer.execution.stopping import Stop, Stopped, raise_if_stopped
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.plotting.cones import history_loss_figure
from explorer.studies.assembly.measuring import (
    SUBJECTS,
    MeasureJob,
    axis_title,
    consecutive_streams,
    one_property,
    run_jobs,
    running_mean,
)
from explorer.studies.cases import listed
from explorer.studies.running import Reporter
from explorer.studies.study import Study

# Longer and rewound runs share their earlier graphs, so a step measures only the new one.
_MEASURED: WeakKeyDictionary[Network, dict[str, float]] = WeakKeyDictionary()


def trajectory_properties(
    run: Trajectory, names: Names = None, *, of: str = "largest", stop: Stop = None
) -> pd.DataFrame:
    """Measure a run at its start and after every step.

    Parameters
    ----------
    run : Trajectory
    names : str, function or list of them, optional
        As for `properties`.
    of : {"largest", "pool"}
        The largest graph, or the mean over all graphs of the pool for which a value is defined.
    stop : threading.Event, optional
        Once it is set, the steps measured so far are returned, with ``attrs["complete"]`` False.

    Returns
    -------
    pandas.DataFrame
        A row per step and a column per property. A value is NaN if it is undefined, or if a graph
        that it needs is past the property's limit.

    Examples
    --------
    >>> from explorer import assemble
    >>> trajectory_properties(assemble(25, seed=1), ["nodes", "diameter"]).loc[0].tolist()
    [3.0, 2.0]
    """
    entries, first = property_entries(names), len(run.start) - 1
    pool = one_of("of", of, SUBJECTS) == "pool"
    rows = []
    with suppress(Stopped):
        for index in range(len(run.sizes)) if pool else run.leaders[first:]:
            rows.append(_measured(run.network(index), entries, stop))
    columns = [entry.name for entry in entries]
    values = np.array(rows).reshape(len(rows), len(columns))
    if pool:
        values = running_mean(values)[first:]
    table = pd.DataFrame(np.where(np.isinf(values), np.nan, values), columns=columns)
    table = table.rename_axis("step")
    table.attrs["complete"] = len(table) > len(run)
    return table


def _measured(network: Network, entries: list[Property], stop: Stop) -> list[float]:
    """Return the values. One past its limit is ∞, which no mean can skip."""
    known = _MEASURED.setdefault(network, {})
    readings = measure(network, [entry for entry in entries if entry.name not in known], stop=stop)
    raise_if_stopped(stop)
    values = {name: np.inf if each.past_limit else each.value for name, each in readings.items()}
    # A user's function may change, or share its name with another.
    known.update((name, value) for name, value in values.items() if name in PROPERTIES)
    return [(known | values)[entry.name] for entry in entries]


def history_loss(
    run: Trajectory,
    losses: int | Iterable[int] | None = None,
    futures: int = 1000,
    property: PropertyLike = "mean_degree",
    seed: Seed = None,
    *,
    of: str = "largest",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Study:
    """Rewind a run many times, and draw the cone that its futures fill: the paper's Figure 3.

    Parameters
    ----------
    run : Trajectory
        The reference run. The paper's is ``assemble(max_merges=2)``.
    losses : int or list of int, optional
        How many steps each cone rewinds. By default, each fifth of the run.
    futures : int
        The number of futures in each cone.
    property : str or function
    seed : int, numpy.random.Generator or None
    of, executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        Its table has the columns loss, step, minimum, maximum and mean, from the last step that is
        kept. Future i is ``run.rewind(loss, seed=table.attrs["first_seed"] + i)``.

    Examples
    --------
    >>> from explorer import assemble
    >>> cone = history_loss(assemble(25, max_merges=2, seed=1), losses=3, seed=2)
    >>> cone.table["step"].tolist()
    [22, 23, 24, 25]
    """
    if losses is None:
        losses = [-(-len(run) * fifths // 5) for fifths in range(1, 6)]
    cones = sorted({whole_number("loss", loss, 0, len(run)) for loss in listed("losses", losses)})
    entry, streams = one_property(property), consecutive_streams("futures", futures, seed)
    jobs = []
    for loss in cones:
        kept = len(run) - loss
        jobs.append(
            MeasureJob(Batch(run.until(kept), loss, branch(streams, kept)), [entry], of, loss + 1)
        )
    reference = trajectory_properties(run, entry, of=of, stop=stop)[entry.name]

    def combine(values: list[Reals]) -> Study:
        table = _cones_table(len(run), dict(zip(cones, values, strict=True)))
        table.attrs["first_seed"] = int(streams[0])
        return Study(table, history_loss_figure(table, reference, axis_title(entry, of)))

    return run_jobs(
        jobs, combine, label="History loss", executor=executor, progress=progress, stop=stop
    )


def _cones_table(steps: int, cones: dict[int, Reals]) -> pd.DataFrame:
    rows: list[tuple] = []
    for loss, values in cones.items():
        if len(values):
            futures = values[:, :, 0]
            low, high = np.fmin.reduce(futures), np.fmax.reduce(futures)
            spread = low, high, running_mean(futures)[-1].clip(low, high)  # despite rounding
            rows += zip([loss] * (loss + 1), range(steps - loss, steps + 1), *spread, strict=True)
    return pd.DataFrame(rows, columns=["loss", "step", "minimum", "maximum", "mean"])
