"""The default search beside Infomap, the hierarchy beside the search, and how their times grow."""

import statistics
import time
import warnings
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import infomap
import numpy as np
from report import Table, print_part
from scipy import sparse
from timing import cost, peak_megabytes, processor_seconds

import explorer as ex
from explorer.network.convert import as_network
from explorer.network.core import Network
from explorer.network.generators.attachment import attachment_network

SEEDS = range(1, 6)


def search(network: Network, method: str = "refined", seed: int = 1) -> float:
    """Return the gain. The search is of a copy, so that nothing is remembered between calls."""
    return ex.coarse_grain(replace(network), method, seed).causal_emergence


def infomap_seconds(network: Network, seed: int) -> float:
    """Time the two-level search alone, without the loading of the edges."""
    peer = infomap.Infomap(two_level=True, silent=True, directed=network.directed, seed=seed)
    ends, weights = network.edges()
    peer.add_links(zip(*ends.T.tolist(), weights.tolist(), strict=True))
    start = time.process_time()
    peer.run()
    return time.process_time() - start


def beside_infomap(name: str, network: Network, seeds: range = SEEDS) -> dict:
    gains, ours, theirs = [], [], []
    for seed in seeds:
        start = time.process_time()
        gains.append(search(network, seed=seed))
        ours.append(time.process_time() - start)
        theirs.append(infomap_seconds(network, seed))
    seconds = statistics.median(ours)
    ratio = statistics.median(theirs) / seconds
    return {"network": name, "gain": statistics.mean(gains), "ms": 1e3 * seconds, "ratio": ratio}


def real_rows(folder: Path) -> list[dict]:
    rows = []
    for path in sorted(folder.iterdir()):
        with warnings.catch_warnings(action="ignore"):
            try:
                graph = ex.read_network(path)
            except ValueError:  # Negative weights.
                graph = ex.read_network(path, weight=None)
        rows.append(beside_infomap(path.name, as_network(graph)))
    gain = f"{sum(row['gain'] for row in rows):.4f}"
    ratio = statistics.geometric_mean(row["ratio"] for row in rows)
    return [*rows, {"network": "sum, geometric mean", "gain": gain, "ratio": ratio, "target": 0.2}]


def _undirected(first: np.ndarray, second: np.ndarray, weights: np.ndarray) -> Network:
    size = max(first.max(), second.max()) + 1
    matrix = sparse.csr_array((weights, (first, second)), (size, size))
    return Network.from_matrix(matrix + matrix.T, False)


def correlations(edges: int, rng: np.random.Generator) -> Network:
    size = round((2 * edges) ** 0.5)
    series = rng.normal(size=(size, 60)) + rng.normal(size=(size, 4)) @ rng.normal(size=(4, 60)) / 2
    first, second = np.triu_indices(size, 1)
    return _undirected(first, second, abs(np.corrcoef(series))[first, second])


def bipartite(edges: int, rng: np.random.Generator) -> Network:
    """People who each pick four things, of which some are far more popular."""
    people, popularity = edges // 4, 1 / np.arange(1, edges // 200 + 1)
    things = people + rng.choice(len(popularity), 4 * people, p=popularity / popularity.sum())
    return _undirected(np.arange(people).repeat(4), things, np.ones(4 * people))


def weighted_hubs(edges: int, rng: np.random.Generator) -> Network:
    ends = attachment_network(edges // 3, 3, 1.6, rng).edges()[0]
    return _undirected(*ends.T, rng.lognormal(size=len(ends)))


def acyclic(edges: int, rng: np.random.Generator) -> Network:
    """Papers that each cite four older ones."""
    size = edges // 4
    citing = np.arange(1, size).repeat(4)
    cited = (citing * rng.random(len(citing)) ** 2).astype(int)
    matrix = sparse.csr_array((np.ones(len(citing)), (citing, cited)), (size, size))
    return Network.from_matrix(matrix, True)


def growth_rows(family: Callable[..., Network], edges: int) -> Iterator[dict]:
    networks = [family(count, np.random.default_rng(1)) for count in (edges, 10 * edges)]
    for method in "refined", "spectral":
        small = processor_seconds(partial(search, networks[0], method), budget=0)
        large = processor_seconds(partial(search, networks[1], method), budget=0, warm=True)
        times = {"edges": f"{edges:,}", "ms": 1e3 * small, "ms at ten times": 1e3 * large}
        yield (
            {"call": f"{method}, {family.__name__}"}
            | times
            | {"ratio": 15 * small / large, "target": 1}
        )


def hierarchy_rows() -> Iterator[dict]:
    for nodes in 200, 2_000, 20_000:
        for m, alpha in (1, 1.0), (3, 1.25):
            network = attachment_network(nodes, m, alpha, 1)
            found = cost(partial(search, network), warm=True)
            ladder = cost(lambda: ex.hierarchy(replace(network), 1), warm=True)  # noqa: B023
            yield (
                {"call": "hierarchy", "input": f"m = {m}, α = {alpha}", "nodes": nodes}
                | ladder
                | {
                    "most MB": 2 * found["peak MB"],
                    "ratio": found["ms"] / ladder["ms"],
                    "target": 0.5,
                }
            )


def tables(networks: Path | None) -> Iterator[Table]:
    ex.hierarchy(weighted_hubs(15_000, np.random.default_rng(1)))  # Compile before timing.
    search(attachment_network(50, 1, 1.0, 1), "greedy")
    if networks:
        yield Table("The default search beside Infomap", real_rows(networks))
    yield Table("The hierarchy beside the search alone", list(hierarchy_rows()))
    families = (
        (correlations, 112_500),
        (bipartite, 10_000),
        (weighted_hubs, 10_000),
        (acyclic, 10_000),
    )
    rows = [row for family in families for row in growth_rows(*family)]
    yield Table("Ten times the edges. The ratio is 15 times the smaller time over the larger", rows)
    greedy = partial(search, attachment_network(20_000, 3, 1.25, 1), "greedy")
    milliseconds = 1e3 * processor_seconds(greedy, budget=0, warm=True)
    yield Table("Greedy", [{"input": "20,000 nodes, m = 3, α = 1.25", "ms": milliseconds}])


def million_edges() -> Iterator[Table]:
    """This takes minutes, so it runs only as `python benchmarks/search_speed.py`."""
    search(attachment_network(500, 5, 1.0, 1))
    network = attachment_network(200_000, 5, 1.0, 1)
    row = beside_infomap("200,000 nodes, m = 5, α = 1", network, SEEDS[:1])
    memory = {"peak MB": peak_megabytes(partial(search, network)), "most MB": 2_000}
    yield Table("A million edges beside Infomap", [row | memory | {"target": 0.1}])


if __name__ == "__main__":
    print_part(million_edges(), every_row=True)
