"""What the comments at the top of a KONECT or SNAP file declare."""

import re
from dataclasses import replace

from explorer.reading.account import Guess
from explorer.reading.edges import EdgeList, require_all, two_modes
from explorer.reading.limits import within_limit

KONECT = re.compile(r"^%\s*(sym|asym|bip)\s+(\w+)\s*(?:^% *(\d+) +(\d+) +\d+\s*$)?", re.M | re.I)
SNAP_SIZE = re.compile(r"^#\s*Nodes:\s*(\d+),?\s+Edges:\s*(\d+)", re.M | re.I)


def as_declared(edges: EdgeList, comments: str) -> EdgeList:
    """Give a list the direction, weights and sides that its comments state, and check its size."""
    nodes, count = size.groups() if (size := SNAP_SIZE.search(comments)) else (0, 0)
    direction = re.search(r"^[#%]\s*(un)?directed\b", comments, re.M | re.I)
    if "Directed graph (each unordered pair of nodes is saved once)" in comments:
        edges = replace(edges, is_matrix=True)  # SNAP also says this of undirected networks.
    elif direction and edges.directed is None:
        edges = replace(edges, directed=direction[1] is None)
    if konect := KONECT.search(comments):
        kind, weights, count, nodes = (part.lower() for part in konect.groups("0"))
        if weights == "dynamic":
            raise ValueError("this KONECT file logs edges as they come and go, not one network")
        third = edges.columns.get("column 3")
        # Ones may only hold the place before a timestamp.
        ones = third is None or (weights in ("unweighted", "positive") and (third == "1").all())
        edges = replace(edges, directed=kind == "asym", weight=None if ones else "column 3")
        if kind == "bip":
            left, right, sides = two_modes("L" + edges.sources, "R" + edges.targets)
            guesses = (*edges.guesses, Guess("Each side counts from 1: nodes are L1… and R1…."))
            edges = replace(edges, sources=left, targets=right, nodes=sides, guesses=guesses)
    within_limit(int(nodes), "nodes")
    require_all(len(edges.sources), within_limit(int(count), "edges"), "edges", edges.place(-1))
    return edges
