"""Time `read_network` beside NetworkX's readers: python benchmarks/reading.py [EDGES]."""

import sys
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from timing import print_table, processor_seconds

from explorer import read_with_account


def write_list(path: Path, edges: int, nodes: int, weighted: bool, prefix: str = "") -> Path:
    """Write a CSV of random edges, in random order and with no pair both ways."""
    rng = np.random.default_rng(1)
    ends = np.sort(rng.integers(nodes, size=(edges, 2))).tolist()
    tails = [f",{value:.3f}" for value in rng.random(edges)] if weighted else [""] * edges
    rows = (f"{prefix}{a},{prefix}{b}{tail}\n" for (a, b), tail in zip(ends, tails, strict=True))
    path.write_text("".join(rows))
    return path


def compare(case: str, path: Path, peer, target: str = "") -> dict:
    ours = processor_seconds(lambda: read_with_account(path))
    theirs = processor_seconds(lambda: peer(path))
    return {
        "file": case,
        "read_network (s)": ours,
        "NetworkX (s)": theirs,
        "times as fast": theirs / ours,
        "target": target,
    }


def peak_bytes(path: Path) -> int:
    tracemalloc.start()
    read_with_account(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main(edges: int, folder: Path) -> None:
    plain = partial(nx.read_edgelist, delimiter=",", data=False)
    weighted = partial(nx.read_weighted_edgelist, delimiter=",")
    csv, rows = folder / "edges.csv", []
    for case, nodes, peer, prefix in (
        ("unweighted", edges // 10, plain, ""),
        ("weighted, named nodes", edges // 10, weighted, "gene"),
        ("dense", 3 * int(edges**0.5), plain, ""),
        ("sparse", edges, plain, ""),
    ):
        write_list(csv, edges, nodes, peer is weighted, prefix)
        rows.append(compare(f"CSV, {edges:,} edges, {case}", csv, peer, "≥ 1"))
    graph = nx.gnm_random_graph(edges // 100, edges // 20, seed=1)
    nx.set_edge_attributes(graph, 2.5, "weight")
    for format in ("graphml", "gexf", "gml", "pajek"):
        getattr(nx, f"write_{format}")(graph, path := folder / format)
        rows.append(
            compare(f"{format}, {edges // 20:,} edges", path, getattr(nx, f"read_{format}"))
        )
    print_table(rows)

    growth = []
    for size in (edges // 100, edges // 10, edges):
        write_list(csv, size, size // 10, weighted=True)
        seconds = processor_seconds(lambda: read_with_account(csv))
        per_edge = {
            "µs an edge": 1e6 * seconds / size,
            "peak bytes an edge": peak_bytes(csv) / size,
        }
        growth.append({"edges": f"{size:,}", **per_edge, "target": "level"})
    print_table(growth)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(int(sys.argv[1]) if sys.argv[1:] else 1_000_000, Path(scratch))
