"""The searches beside the paper's literal steps."""

from collections.abc import Callable, Iterator
from functools import partial

import networkx as nx
from literal_spectral import literal_spectral
from report import Table
from timing import cost, processor_seconds

import explorer as ex


def search(graph: nx.Graph, method: str) -> list[set]:
    return ex.coarse_grain(graph, method, seed=1).groups


def grow_and_sweep(n: int, m: int, alpha: float) -> list[set]:
    return search(ex.preferential_attachment(n, m, alpha, seed=1), "spectral")


def compare(
    work: str, case: str, call: Callable[[], object], literal: float, target: float
) -> dict:
    ours = cost(call, budget=0.1, warm=True)
    verdict = {"ratio": 1e3 * literal / ours["ms"], "target": target}
    return {"call": work, "input": case} | ours | verdict


def side_by_side(n: int, cases: list[tuple[int, float]], targets: dict[str, int]) -> Iterator[dict]:
    for m, alpha in cases:
        graph = ex.preferential_attachment(n, m, alpha, seed=1)
        literal = processor_seconds(partial(literal_spectral, graph), budget=0.3, warm=True)
        for method, target in targets.items():
            call = partial(search, graph, method)
            yield compare(f"{method}, {n:,} nodes", f"m = {m}, α = {alpha}", call, literal, target)


def large() -> Iterator[dict]:
    graph = ex.preferential_attachment(3_000, seed=1)
    literal = processor_seconds(partial(literal_spectral, graph), warm=True)
    for m, alpha in (1, 0), (1, 1.2), (1, 4), (3, 1), (3, 1.25), (3, 1.5):
        case, work = f"m = {m}, α = {alpha}", f"grow and sweep, 100,000 nodes, m = {m}"
        call = partial(grow_and_sweep, 100_000, m, alpha)
        yield compare(work, case, call, literal, 1 if m == 1 else 0.25) | {"most MB": 2_000}
        call = partial(search, ex.preferential_attachment(20_000, m, alpha, seed=1), "refined")
        yield compare("refined, 20,000 nodes", case, call, literal, 1)


def tables() -> Iterator[Table]:
    targets = {"spectral": 15, "greedy": 2, "refined": 2}
    for method in targets:  # Compile before anything is timed.
        search(ex.preferential_attachment(seed=1), method)
    cases = [(m, alpha) for m in (1, 3) for alpha in (0, 1, 1.5, 2, 3)]
    rows = [
        *side_by_side(150, cases, targets),
        *side_by_side(2_000, [(1, 1), (1, 1.5), (3, 1.25)], {"spectral": 50}),
    ]
    yield Table("Beside the literal steps on the same graph", rows, grid=True)
    title = "Beside the literal steps on 3,000 nodes, with m = 1 and α = 1"
    yield Table(title, list(large()), grid=True)
