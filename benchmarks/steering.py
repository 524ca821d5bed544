"""`steer` beside the best of 1,000 plain runs, in what it finds and what it costs."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from report import Table

import explorer as ex

MIN_NODES = 30
# A property, how many seeds, and by how much steering must beat the plain runs.
CASES = [("clustering", 15, 1.25), ("causal_emergence", 5, 3)]
MOST_COST = 3


def timed(call: Callable[[], float]) -> tuple[float, float]:
    start = time.process_time()
    return call(), time.process_time() - start


def steered(name: str, seed: int, steps: int = 25) -> float:
    study = ex.steer(name, steps, 40, MIN_NODES, seed=seed, progress=False)
    return study.table["best"].iloc[-1]


def best_plain(name: str, seed: int, runs: int = 1000) -> float:
    table = ex.ensemble(runs, seed=seed, properties=["nodes", name], progress=False)
    return table[name][table["nodes"] >= MIN_NODES].max()


def tables() -> Iterator[Table]:
    quality, cost = [], []
    for name, seeds, target in CASES:
        steered(name, 0, steps=8), best_plain(name, 0, runs=10)  # Loads the compiled code.
        (ours, our_seconds), (theirs, their_seconds) = (
            zip(*(timed(partial(call, name, seed)) for seed in range(1, seeds + 1)), strict=True)
            for call in (steered, best_plain)
        )
        quality.append(
            {
                "property": name,
                "seeds": seeds,
                "steered": median(ours),
                "lowest": min(ours),
                "highest": max(ours),
                "best plain run": median(theirs),
                "ratio": median(a / b for a, b in zip(ours, theirs, strict=True)),
                "target": target,
            }
        )
        cost.append(
            {
                "property": name,
                "ms": 1e3 * median(our_seconds),
                "plain ms": 1e3 * median(their_seconds),
                "ratio": median(their_seconds) / median(our_seconds),
                "target": round(1 / MOST_COST, 3),
            }
        )
    yield Table("What 40 runs of 25 steps reach with 30 nodes or more (a ratio of values)", quality)
    yield Table("What steering costs, beside measuring 1,000 plain runs", cost)
