"""Running many tasks at once, with progress and a way to stop."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Executor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial
from itertools import islice
from threading import Event
from typing import Any, TypeVar, cast

from explorer.execution.progress import Progress, Reporter, reporting
from explorer.execution.stopping import Stop, Stopped, raise_if_stopped, stopped
from explorer.studies.notebook import in_notebook, preview
from explorer.studies.study import Study

__all__ = ["Progress", "Reporter", "Spread", "run_rounds", "run_tasks"]

T = TypeVar("T")
# `spread(task, arguments)` gives the results of all the tasks, in order, or raises `Stopped`.
Spread = Callable[[Callable[[Any], Any], Sequence[Any]], list[Any]]

# An executor does not tell how many workers it has. This many unfinished tasks feed a cluster.
TASKS_IN_FLIGHT = 256
POLL_SECONDS = 0.02


def run_tasks(
    task: Callable[..., Any],
    arguments: Sequence[Any],
    combine: Callable[[list[Any]], T],
    *,
    label: str,
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
    stoppable: bool = False,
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
        argument. It should be short, or `stoppable`.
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
    stoppable : bool
        Whether the task takes a keyword `stop`. On the default threads it is then given an event
        that is set when the call ends, so that a long task does not run on unwanted.

    Examples
    --------
    >>> run_tasks(abs, [-1, 2, -3], sum, label="Adding")
    6
    """
    ended = Event()  # It does not pickle, so only the default threads are given it.
    if stoppable:
        task = partial(task, stop=ended if executor is None else None)
    try:
        arrivals = partial(_arrivals, task, arguments)
        return _collect(arrivals, len(arguments), "tasks", combine, label, executor, progress, stop)
    finally:
        ended.set()


def run_rounds(
    rounds: Callable[[Spread], Iterator[Any]],
    total: int,
    combine: Callable[[list[Any]], T],
    *,
    label: str,
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> T:
    """Like `run_tasks`, for work in which each of `total` rounds needs the one before.

    ``rounds(spread)`` runs on the calling thread, and yields a result for each round.

    Examples
    --------
    >>> def doubling(spread, values=(1, 2)):
    ...     while True:
    ...         values = spread(lambda value: 2 * value, values)
    ...         yield values
    >>> run_rounds(doubling, 2, list, label="Doubling")
    [[2, 4], [4, 8]]
    """

    def arrivals(workers: Executor, in_flight: int) -> Generator[list[Any], None, None]:
        def spread(task: Callable[[Any], Any], arguments: Sequence[Any]) -> list[Any]:
            results: list[Any] = []
            with closing(_arrivals(task, arguments, workers, in_flight)) as arriving:
                while len(results) < len(arguments):
                    raise_if_stopped(stop)
                    results += next(arriving)
            return results

        return ([result] for result in rounds(spread))

    return _collect(arrivals, total, "rounds", combine, label, executor, progress, stop)


def _collect(
    arrivals: Callable[[Executor, int], Generator[list[Any], None, None]],
    total: int,
    unit: str,
    combine: Callable[[list[Any]], T],
    label: str,
    executor: Executor | None,
    progress: Reporter,
    stop: Stop,
) -> T:
    """Gather `total` results, or as many as arrive before a stop, and report on the way."""
    results: list[Any] = []
    announce_stop = progress is True

    def combined(done: int) -> T:
        return _marked(combine(results[:done]), done == total)

    try:
        with (
            _workers(executor) as workers,
            reporting(progress, label, total) as report,
            preview(progress is True) as redraw,
            closing(arrivals(*workers)) as arriving,
            suppress(Stopped),
        ):
            while len(results) < total and not stopped(stop):
                results += next(arriving)
                state = Progress(len(results), total, partial(combined, len(results)))
                report(state)
                redraw(state)
    except KeyboardInterrupt:
        announce_stop = True
    if len(results) < total and announce_stop:
        message = (
            f"{label}: stopped after {len(results):,} of {total:,} {unit}; the result is incomplete"
        )
        if in_notebook():  # A warning would show in red, with a file's name and a line of code.
            print(f"{message}.")
        else:
            warnings.warn(message, stacklevel=4)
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
