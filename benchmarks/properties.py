"""Each costly property beside its fastest peer, both starting from a NetworkX graph.

A peer counts only if its answer agrees with ours.
"""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from families import families, real_networks
from peers import ASSEMBLY_PEERS, PEERS
from report import Table
from timing import peak_megabytes, processor_seconds, race

import explorer as ex
from explorer.catalogue import ASSEMBLY_PROPERTIES

SIZES = (30, 150, 2_000, 20_000)
# Past this, a dense peer would only fill the memory before being cut short.
LAPACK_NODES = 5_000
# A call that takes longer is spent in compiled code, which tracing its memory does not slow.
LONG_SECONDS = 2


def compare(graph: nx.Graph, names: list[str], peers: dict) -> dict:
    call, values = partial(ex.properties, graph, names), {}
    start = time.process_time()
    try:
        peak = peak_megabytes(lambda: values.update(call()))
    except ValueError:  # Past our limit.
        return {}
    seconds = time.process_time() - start
    if seconds < LONG_SECONDS:
        seconds = processor_seconds(call, budget=0.03, warm=True)
    entrants = {
        name: partial(peer, graph)
        for name, peer in peers.items()
        if "LAPACK" not in name or len(graph) <= LAPACK_NODES
    }
    right = partial(np.allclose, b=list(values.values()), rtol=1e-6, atol=0)
    return {"ms": 1e3 * seconds, "peak MB": peak} | race(1e3 * seconds, entrants, right)


def rows(size: str, name: str, graph: nx.Graph) -> Iterator[dict]:
    contests = [(key, [key], peers, 1) for key, peers in PEERS.items()]
    contests.append(("the assembly four", list(ASSEMBLY_PROPERTIES), ASSEMBLY_PEERS, 2))
    for call, names, peers, target in contests:
        case = {"call": call, "size": size, "input": name}
        yield case | compare(graph, names, peers) | {"target": target}


def tables(networks: Path | None) -> Iterator[Table]:
    for _, graph in families(1_000, most_dense=0):  # Compile every route before any is timed.
        ex.properties(graph)
    ex.properties(nx.cycle_graph(5_000), "algebraic_connectivity")
    grid = [row for size in SIZES for case in families(size) for row in rows(f"{size:,}", *case)]
    grid += [row for case in real_networks(networks).items() for row in rows("files", *case)]
    yield Table("`properties` beside the fastest peer, by number of nodes", grid, grid=True)
