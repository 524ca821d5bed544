"""Time the package beside its peers, and print the results as Markdown.

Times are processor time. A ratio is a peer's time over ours, so that above 1 we are faster; with
">" the peer was cut short. Peak memory is what Python, NumPy and Numba allocate during one call.
"""

import argparse
import os
import platform
import time
from importlib import import_module
from pathlib import Path

from report import print_part
from threadpoolctl import threadpool_limits

PARTS = {
    "imports": "Importing",
    "properties": "Properties",
    "layout": "Layout",
    "pictures": "Pictures",
    "stationary": "Stationary distributions",
    "search_speed": "The default search",
    "emergence": "The paper's searches",
    "chance": "Controls for the walk",
    "steering": "Steering",
    "controls": "Controls",
    "ensemble": "Ensembles",
    "reading": "Reading files",
    "functions": "Every other function",
    "remote": "A remote link",
    "panels": "Panels",
}
TAKE_NETWORKS = {"properties", "search_speed", "chance", "functions"}


def run_part(name: str, networks: Path | None, every_row: bool) -> None:
    print(f"## {PARTS[name]}\n", flush=True)
    start, before = time.monotonic(), sum(os.times()[:4])
    module = import_module(name)
    if name == "panels":
        module.main()
    else:
        with threadpool_limits(1):
            tables = module.tables(networks) if name in TAKE_NETWORKS else module.tables()
            print_part(tables, every_row)
    elapsed, used = time.monotonic() - start, sum(os.times()[:4]) - before
    print(f"This part took {elapsed:.0f} s, and {used:.0f} s of processor time.\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; by default, all")
    parser.add_argument("--networks", type=Path, metavar="FOLDER", help="real files to time too")
    parser.add_argument("--all", action="store_true", help="print every row, not only the worst")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.parts if name not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    if arguments.networks and not arguments.networks.is_dir():
        parser.error(f"--networks must be a folder, not {str(arguments.networks)!r}")
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}.\n\n{__doc__.split(chr(10) * 2)[1]}")
    for name in arguments.parts or PARTS:
        run_part(name, arguments.networks, arguments.all)


if __name__ == "__main__":
    main()
