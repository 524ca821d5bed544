"""Running many tasks at once, with progress and a way to stop."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, TypeVar, cast

from explorer.studies.progress import Progress, Reporter, reporting
from explorer.studies.study import Study

__all__ = ["Progress", "Reporter", "run_tasks"]

T = TypeVar("T")

# An executor does not tell how many workers it has. This many unfinished tasks feed a cluster.
TASKS_IN_FLIGHT = 256
POLL_SECONDS = 0.02


def run_tasks(
    task: Callable[[Any], Any],
    arguments: Sequence[Any],
    combine: Callable[[list[Any]], T],
    *,
    label: str,
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Event | None = None,
) -> T:
    """Return ``combine([task(argument) for argument in arguments])``, using many workers.

    Work that is stopped, by `stop` or by a keyboard interrupt, gives `combine` the results of
    the first few arguments, perhaps of none. Results past a gap are left out, as keeping
    whichever finished would favour the quick ones. A `Study` or DataFrame that comes out is marked
    as complete or not.

    Parameters
    ----------
    task : callable
        Takes one argument. It must pickle, and draw random numbers only from a seed in its
        argument. A task that has begun runs to its end, so it should be short.
    arguments : sequence
    combine : callable
        Takes the list of results, in the order of `arguments`.
    label : str
        The name on the progress bar.
    executor : concurrent.futures.Executor, optional
        By default, one thread for each core that the process may use.
    progress : bool or callable
        True shows a bar once the work has lasted a second, and in a notebook the figure so far.
        A function is given a `Progress` whenever results arrive, on the calling thread.
    stop : threading.Event, optional

    Examples
    --------
    >>> run_tasks(abs, [-1, 2, -3], sum, label="Adding")
    6
    """
    results: list[Any] = []
    total = len(arguments)

    def combined(done: int) -> T:
        return _marked(combine(results[:done]), done == total)

    try:
        with (
            _workers(executor) as (workers, in_flight),
            reporting(progress, label, total) as report,
            closing(_arrivals(task, arguments, workers, in_flight)) as arrivals,
        ):
            while len(results) < total and not (stop and stop.is_set()):
                results += next(arrivals)
                report(Progress(len(results), total, partial(combined, len(results))))
        say_so = progress is True
    except KeyboardInterrupt:
        say_so = True
    if len(results) < total and say_so:
        warnings.warn(
            f"{label}: stopped after {len(results):,} of {total:,} tasks; the result is incomplete",
            stacklevel=3,
        )
    return combined(len(results))


@contextmanager
def _workers(executor: Executor | None) -> Iterator[tuple[Executor, int]]:
    """Yield the executor to use, and how many unfinished tasks to give it."""
    if isinstance(executor, Executor):
        yield executor, TASKS_IN_FLIGHT
        return
    if executor is not None:
        raise ValueError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__} "
            "(a Dask client gives one with client.get_executor())"
        )
    from joblib import cpu_count  # Unlike os.cpu_count, it knows a container's quota.

    cores = cpu_count()
    threads = ThreadPoolExecutor(cores, thread_name_prefix="explorer")
    try:
        yield threads, 4 * cores
    finally:
        threads.shutdown(wait=False)


def _arrivals(
    task: Callable[[Any], Any], arguments: Sequence[Any], executor: Executor, in_flight: int
) -> Generator[list[Any], None, None]:
    """Yield, every few moments, the results that are next in order. Closing cancels the rest."""
    waiting = enumerate(arguments)
    running: dict[Future, int] = {}
    early: dict[int, Any] = {}
    delivered = 0
    try:
        while True:
            for index, argument in islice(waiting, in_flight - len(running)):
                running[executor.submit(task, argument)] = index
            for future in wait(running, POLL_SECONDS, FIRST_COMPLETED).done:
                early[running.pop(future)] = future.result()
            ready = []
            while delivered in early:
                ready.append(early.pop(delivered))
                delivered += 1
            yield ready
    finally:
        for future in running:
            future.cancel()


def _marked(result: T, complete: bool) -> T:
    if isinstance(result, Study):
        complete = complete and result.complete
        result.table.attrs["complete"] = complete
        return cast(T, replace(result, complete=complete))
    if hasattr(result, "attrs"):
        result.attrs["complete"] = complete
    return result
