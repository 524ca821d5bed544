"""What every benchmark shares: a processor-time clock and a Markdown table."""

import math
import time
from collections.abc import Callable

from threadpoolctl import ThreadpoolController


def processor_seconds(function: Callable[[], object], *, budget: float = 1.0) -> float:
    """Return the least processor time of the calls that fit in about `budget` seconds.

    The first call may compile, so a second is always made. BLAS runs on one thread, since its idle
    threads spin and would be charged to whichever side uses it.
    """
    times: list[float] = []
    with ThreadpoolController().limit(limits=1, user_api="blas"):
        while len(times) < 2 or sum(times[1:]) + times[-1] < budget:
            start = time.process_time()
            function()
            times.append(time.process_time() - start)
    return min(times)


def print_table(rows: list[dict]) -> None:
    """Print rows as a Markdown table, with reals to three significant figures."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    lines = [columns, *([_cell(row.get(column, "")) for column in columns] for row in rows)]
    widths = [max(map(len, cells)) for cells in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")
    print(flush=True)


def _cell(value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    if math.isnan(value):
        return "–"
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
