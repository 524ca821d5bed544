"""Importing the package in a new process, beside importing NetworkX and SciPy's sparse matrices."""

import subprocess
import sys
from collections.abc import Iterator

from report import Table

PEER = "import networkx, scipy.sparse"
STATEMENTS = [
    "import explorer",
    "from explorer import assemble",
    "from explorer import properties",
    "from explorer import EmergencePanel",
]
TIMED = "import time; start = time.process_time(); {}; print(time.process_time() - start)"
TRACED = "import tracemalloc as t; t.start(); {}; print(t.get_traced_memory()[1])"


def printed(template: str, statement: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", template.format(statement)]))


def tables() -> Iterator[Table]:
    seconds = {line: min(printed(TIMED, line) for _ in range(3)) for line in [*STATEMENTS, PEER]}
    rows = [
        {
            "statement": f"`{line}`",
            "ms": 1e3 * seconds[line],
            "peak MB": printed(TRACED, line) / 1e6,
            "ratio": seconds[PEER] / seconds[line],
            "target": 1 if line == STATEMENTS[0] else "",
        }
        for line in STATEMENTS
    ]
    yield Table(f"Beside `{PEER}`", rows)
