"""The searches' processor time beside that of the paper's literal steps.

Run as `python benchmarks/emergence.py [small] [medium] [large]`. With no argument it runs all
three, which takes several minutes.
"""

import sys
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial

import networkx as nx
from literal_spectral import literal_spectral
from timing import print_table, processor_seconds

import explorer as ex


def search(graph: nx.Graph, method: str) -> list[set]:
    return ex.coarse_grain(graph, method, seed=1).groups


def grow_and_sweep(n: int, m: int, alpha: float) -> list[set]:
    return search(ex.preferential_attachment(n, m, alpha, seed=1), "spectral")


def compare(
    work: str, case: str, call: Callable[[], object], literal: float, target: float
) -> dict:
    seconds = processor_seconds(call, budget=0.5)
    return {
        "work": work,
        "graph": case,
        "seconds": seconds,
        "literal steps": literal,
        "times faster": literal / seconds,
        "target": target,
        "met": "yes" if literal / seconds >= target else "NO",
    }


def side_by_side(n: int, cases: list[tuple[int, float]], targets: dict[str, int]) -> Iterator[dict]:
    for m, alpha in cases:
        graph = ex.preferential_attachment(n, m, alpha, seed=1)
        literal = processor_seconds(partial(literal_spectral, graph), budget=0.5)
        for method, target in targets.items():
            case = f"n = {n:,}, m = {m}, α = {alpha}"
            yield compare(method, case, partial(search, graph, method), literal, target)


def small() -> Iterator[dict]:
    cases = [(m, alpha) for m in (1, 3) for alpha in (0, 1, 1.5, 2, 3)]
    return side_by_side(150, cases, {"spectral": 15, "greedy": 2, "refined": 2})


def medium() -> Iterator[dict]:
    return side_by_side(2_000, [(1, 1), (1, 1.5), (3, 1.25)], {"spectral": 50})


def large() -> Iterator[dict]:
    """Here the literal steps are timed on 3,000 nodes, with m = 1 and α = 1."""
    literal = processor_seconds(
        partial(literal_spectral, ex.preferential_attachment(3_000, seed=1))
    )
    for m, alpha in (1, 0), (1, 1.2), (1, 4), (3, 1), (3, 1.25), (3, 1.5):
        case = f"m = {m}, α = {alpha}"
        call = partial(grow_and_sweep, 100_000, m, alpha)
        row = compare(
            "grow and sweep", f"n = 100,000, {case}", call, literal, 1 if m == 1 else 0.25
        )
        yield row | {"peak MB allocated": peak_megabytes(call)}
        call = partial(search, ex.preferential_attachment(20_000, m, alpha, seed=1), "refined")
        yield compare("refined", f"n = 20,000, {case}", call, literal, 1)


def peak_megabytes(call: Callable[[], object]) -> float:
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


if __name__ == "__main__":
    parts = {"small": small, "medium": medium, "large": large}
    for name in sys.argv[1:] or parts:
        print_table(sorted(parts[name](), key=lambda row: row["times faster"] / row["target"]))
