"""Reading files, beside NetworkX's readers."""

import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
from report import Table
from timing import cost, processor_seconds

from explorer import read_with_account
from explorer.reading.limits import LIMITS

EDGES = 1_000_000


def write_list(path: Path, edges: int, nodes: int, weighted: bool, prefix: str = "") -> Path:
    """Write a CSV of random edges, in random order and with no pair both ways."""
    rng = np.random.default_rng(1)
    ends = np.sort(rng.integers(nodes, size=(edges, 2))).tolist()
    tails = [f",{value:.3f}" for value in rng.random(edges)] if weighted else [""] * edges
    rows = (f"{prefix}{a},{prefix}{b}{tail}\n" for (a, b), tail in zip(ends, tails, strict=True))
    path.write_text("".join(rows))
    return path


def compare(case: str, edges: int, path: Path, peer, target: int | str = "") -> dict:
    warm = edges == EDGES
    ours = cost(partial(read_with_account, path), warm=warm)
    theirs = processor_seconds(partial(peer, path), budget=0.05, warm=warm)
    row = {"file": case, "edges": f"{edges:,}"} | ours
    return row | {"ratio": 1e3 * theirs / ours["ms"], "target": target}


def rows(folder: Path) -> Iterator[dict]:
    plain = partial(nx.read_edgelist, delimiter=",", data=False)
    weighted = partial(nx.read_weighted_edgelist, delimiter=",")
    csv = folder / "edges.csv"
    for edges in (EDGES // 100, EDGES // 10, EDGES):  # These show how time and memory grow.
        write_list(csv, edges, edges // 10, True, "gene")
        yield compare("CSV, weighted, names", edges, csv, weighted, 2 if edges == EDGES else "")
    for case, nodes in ("CSV, dense", 3_000), ("CSV, sparse", EDGES):
        yield compare(case, EDGES, write_list(csv, EDGES, nodes, False), plain, 2)
    graph = nx.gnm_random_graph(4_000, 20_000, seed=1)
    nx.set_edge_attributes(graph, 2.5, "weight")
    for format in ("graphml", "gexf", "gml", "pajek"):
        getattr(nx, f"write_{format}")(graph, path := folder / format)
        yield compare(format, graph.size(), path, getattr(nx, f"read_{format}"))


def refusal(folder: Path) -> dict:
    """Time the refusal of a list with one edge too many."""
    path = folder / "long.csv"
    path.write_text("source,target\n" + "gene123,gene4567\n" * (LIMITS["edges"] + 1))

    def refuse() -> None:
        try:
            read_with_account(path)
        except ValueError:
            return
        raise AssertionError("the file was read")

    return {"file": "CSV, refused", "edges": f"{LIMITS['edges'] + 1:,}"} | cost(refuse)


def tables() -> Iterator[Table]:
    with tempfile.TemporaryDirectory() as scratch:
        yield Table("`read_with_account` beside NetworkX", list(rows(Path(scratch))))
        yield Table("Past the limit", [refusal(Path(scratch))])
