"""Time each costly property beside its fastest peer, both starting from a NetworkX graph.

    python benchmarks/properties.py [NODES ...]

A peer counts only if its answer agrees with ours. One that is far behind is cut short, and the
ratio is then a lower bound.
"""

import multiprocessing
import signal
import sys
import time
import warnings
from functools import partial

import networkx as nx
import numpy as np
from peers import ASSEMBLY_PEERS, PEERS
from threadpoolctl import threadpool_limits
from timing import print_table, processor_seconds

import explorer as ex
from explorer.catalogue import ASSEMBLY_PROPERTIES

# Past this, a dense peer would only fill the memory before being cut short.
LAPACK_NODES = 5_000


def weighted(graph: nx.Graph) -> nx.Graph:
    weights = np.random.default_rng(1).uniform(0.1, 5, graph.number_of_edges())
    nx.set_edge_attributes(graph, dict(zip(graph.edges, weights.tolist(), strict=True)), "weight")
    return graph


def families(size: int) -> dict[str, nx.Graph]:
    side = round(size**0.5)
    graphs = {
        "tree": ex.preferential_attachment(size, 1, 1.0, seed=1),
        "scale-free": ex.preferential_attachment(size, 3, 1.0, seed=1),
        "huge hubs": ex.preferential_attachment(size, 2, 2.0, seed=1),
        "path": nx.path_graph(size),
        "grid": nx.grid_2d_graph(side, side),
        "small world, weighted": weighted(nx.connected_watts_strogatz_graph(size, 4, 0.05, seed=1)),
        "directed": nx.gnm_random_graph(size, 2 * size, seed=1, directed=True),
    }
    if size <= 2_000:
        graphs["dense"] = nx.gnp_random_graph(size, 0.3, seed=1)
    return graphs


def peer_seconds(function, expected: list[float], allowance: float) -> float | None:
    """Time a peer: inf if a trial in another process is cut short, None if it is wrong."""

    def trial() -> None:
        signal.setitimer(signal.ITIMER_PROF, allowance)
        try:
            sys.exit(not np.allclose(function(), expected, rtol=1e-6, atol=0))
        except (nx.NetworkXException, RuntimeError):
            sys.exit(1)

    with warnings.catch_warnings(action="ignore"):
        process = multiprocessing.get_context("fork").Process(target=trial)
        process.start()
        process.join()
        if process.exitcode:
            return np.inf if process.exitcode == -signal.SIGPROF else None
        return processor_seconds(function, budget=0.05)


def race(graph: nx.Graph, names: list[str], peers: dict, target: int) -> dict:
    start = time.process_time()
    try:
        expected = list(ex.properties(graph, names).values())
    except ValueError:
        return {"fastest peer": "past our limit"}
    ours = time.process_time() - start
    if ours < 1:
        ours = processor_seconds(partial(ex.properties, graph, names), budget=0.05)
    allowance = 0.2 + 3 * ours
    times = {
        name: peer_seconds(partial(peer, graph), expected, allowance)
        for name, peer in peers.items()
        if "LAPACK" not in name or len(graph) <= LAPACK_NODES
    }
    times = {name: seconds for name, seconds in times.items() if seconds is not None}
    if not times:
        return {"ours (ms)": 1e3 * ours, "fastest peer": "none can"}
    fastest = min(times, key=times.get)
    ratio = min(times[fastest], allowance) / ours
    finished = np.isfinite(times[fastest])
    return {
        "ours (ms)": 1e3 * ours,
        "fastest peer": fastest if finished else "cut short",
        "peer (ms)": 1e3 * times[fastest] if finished else np.nan,
        "ratio": ratio if finished else f"> {ratio:.0f}",
        "target": f"≥ {target}" + (" MISSED" if ratio < target else ""),
    }


def main(sizes: list[int]) -> None:
    for graph in families(2_000).values():  # Compile every route before any is timed.
        ex.properties(graph, "algebraic_connectivity")
    ex.properties(nx.cycle_graph(300))
    for size in sizes:
        for family, graph in families(size).items():
            rows = []
            case = {"graph": family, "nodes": len(graph)}
            for name, peers in PEERS.items():
                rows.append(case | {"property": name} | race(graph, [name], peers, 1))
            four = race(graph, list(ASSEMBLY_PROPERTIES), ASSEMBLY_PEERS, 2)
            rows.append(case | {"property": "the assembly four"} | four)
            if size <= 2_000:
                everything = processor_seconds(partial(ex.properties, graph), budget=0.05)
                rows.append(case | {"property": "all 17", "ours (ms)": 1e3 * everything})
            print_table(rows)


if __name__ == "__main__":
    with threadpool_limits(1):
        main([int(size) for size in sys.argv[1:]] or [30, 150, 2_000, 20_000])
