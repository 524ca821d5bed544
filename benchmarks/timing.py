"""What every benchmark shares: measuring time and memory, and printing Markdown tables."""

import math
import multiprocessing
import signal
import time
import tracemalloc
import warnings
from collections.abc import Callable

from threadpoolctl import threadpool_limits

Call = Callable[[], object]


def processor_seconds(function: Call, *, budget: float = 1.0, warm: bool = False) -> float:
    """Return the least processor time of the calls that fit in about `budget` seconds.

    Unless the function is `warm`, its first call may compile, so a second is always made. BLAS runs
    on one thread, since its idle threads spin and would be charged to whichever side uses it.
    """
    with threadpool_limits(1, "blas"):
        first = _timed(function)
        times = [first] if warm else [_timed(function)]
        while sum(times) + times[-1] < budget:
            times.append(_timed(function))
    return min(first, *times)


def _timed(function: Call) -> float:
    start = time.process_time()
    function()
    return time.process_time() - start


def peak_megabytes(function: Call) -> float:
    """Return the most memory that Python, NumPy and Numba hold at once for one call."""
    tracemalloc.start()
    try:
        function()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def cost(function: Call, *, budget: float = 0.05, warm: bool = False) -> dict:
    """Return the columns for the time and the peak memory of a call."""
    seconds = processor_seconds(function, budget=budget, warm=warm)
    return {"ms": 1e3 * seconds, "peak MB": peak_megabytes(function)}


def race(
    ours: float, peers: dict[str, Call], right: Callable[[object], bool] | None = None
) -> dict:
    """Return the columns for the fastest peer, and its milliseconds over `ours`.

    A peer does not count if it fails, or if its answer is not `right`. One that is far behind is
    cut short, and the ratio is then a lower bound.
    """
    allowance = 0.3 + 2.2 * ours / 1e3
    times = {name: _trial(peer, right, allowance) for name, peer in peers.items()}
    times = {name: seconds for name, seconds in times.items() if not math.isnan(seconds)}
    if not times:
        return {}
    fastest = min(times, key=times.get)
    ratio = 1e3 * min(times[fastest], allowance) / ours
    return {"peer": fastest, "ratio": ratio if times[fastest] < math.inf else AtLeast(ratio)}


def _trial(peer: Call, right: Callable[[object], bool] | None, allowance: float) -> float:
    """Try a peer in another process: ∞ if it is cut short, and NaN if it does not count."""
    context = multiprocessing.get_context("fork")
    seconds = context.Value("d", math.nan)

    def run() -> None:
        warnings.simplefilter("ignore")
        signal.setitimer(signal.ITIMER_PROF, allowance)
        start = time.process_time()
        try:
            answer = peer()
        except Exception:
            return
        first = time.process_time() - start
        signal.setitimer(signal.ITIMER_PROF, 0)
        if right is None or right(answer):
            seconds.value = first

    process = context.Process(target=run)
    process.start()
    process.join()
    if process.exitcode == -signal.SIGPROF:
        return math.inf
    if seconds.value < 0.3:  # With a timer set, the trial's clock ticks too coarsely for this.
        with warnings.catch_warnings(action="ignore"):
            return processor_seconds(peer, budget=0.02, warm=True)
    return seconds.value


class AtLeast(float):
    """A figure that is only a lower bound."""


def print_table(rows: list[dict]) -> None:
    """Print rows as a Markdown table, with reals to three significant figures."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([cell(row.get(column, "")) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
    print(flush=True)


def cell(value: object) -> str:
    """Return a value as it stands in a table."""
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return "–"
    digits = f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
    return f">{digits}" if isinstance(value, AtLeast) else digits
