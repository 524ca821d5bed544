"""Properties along a trajectory, and how far its other futures spread."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from threading import Event
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd

from explorer.assembly.batch import Batch
from explorer.assembly.trajectory import Trajectory, branch
from explorer.catalogue import Names, measure, property_names
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.plotting.cones import history_loss_figure
from explorer.studies.assembly.measuring import (
    SUBJECTS,
    Measuring,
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
    run: Trajectory, names: Names = None, *, of: str = "largest", stop: Event | None = None
) -> pd.DataFrame:
    """Measure a run at its start and after every step.

    Parameters
    ----------
    run : Trajectory
    names : str or list of str, optional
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
    columns, first = property_names(names), len(run.start) - 1
    pool = one_of("of", of, SUBJECTS) == "pool"
    rows = []
    for index in range(len(run.sizes)) if pool else run.leaders[first:]:
        if (row := _measured(run.network(index), columns, stop)) is None:
            break
        rows.append(row)
    values = np.array(rows).reshape(len(rows), len(columns))
    if pool:
        values = running_mean(values)[first:]
    table = pd.DataFrame(np.where(np.isinf(values), np.nan, values), columns=columns)
    table = table.rename_axis("step")
    table.attrs["complete"] = len(table) > len(run)
    return table


def _measured(network: Network, names: list[str], stop: Event | None) -> list[float] | None:
    """Return the values, or None if stopped. One past its limit is ∞, which no mean can skip."""
    known = _MEASURED.setdefault(network, {})
    readings = measure(network, [name for name in names if name not in known], stop=stop)
    if stop is not None and stop.is_set():
        return None
    for name, reading in readings.items():
        known[name] = np.inf if reading.note.startswith("past") else reading.value
    return [known[name] for name in names]


def history_loss(
    run: Trajectory,
    losses: int | Iterable[int] | None = None,
    futures: int = 1000,
    property: str = "mean_degree",
    seed: Seed = None,
    *,
    of: str = "largest",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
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
    property : str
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
    names, streams = one_property(property), consecutive_streams("futures", futures, seed)
    jobs = []
    for loss in cones:
        kept = len(run) - loss
        jobs.append(
            Measuring(Batch(run.until(kept), loss, branch(streams, kept)), names, of, loss + 1)
        )
    reference = trajectory_properties(run, names, of=of, stop=stop)[property]

    def combine(values: list[Reals]) -> Study:
        table = _cones_table(len(run), dict(zip(cones, values, strict=True)))
        table.attrs["first_seed"] = int(streams[0])
        return Study(table, history_loss_figure(table, reference, axis_title(property, of)))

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
