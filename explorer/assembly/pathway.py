"""Asking the package `assembly-theory` for a shortest history, and replaying it as a trajectory."""

import json
import re
import sys
import time
from collections import defaultdict
from contextlib import suppress
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import cast

import numpy as np

from explorer.assembly.isomorphism import isomorphism
from explorer.assembly.trajectory import Trajectory, assemble
from explorer.execution.stopping import POLL_SECONDS, Stop, stopped
from explorer.network.compiled import Indices
from explorer.network.core import Network

MOST_EDGES = 998  # A V2000 mol block holds 999 atoms.
MOST_BYTES = 2**30

# The package's own time limit does not cover its first stage, which lists all connected subgraphs
# and can fill a gigabyte in seconds. So it runs in a process that can be ended, and that the system
# ends at a limit of memory. It uses one thread, so that its answer repeats.
_SEARCH = f"""
import contextlib, json, sys, assembly_theory
with contextlib.suppress(ImportError, ValueError):  # Not every system has these limits.
    import resource
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_DATA, ({MOST_BYTES}, {MOST_BYTES}))
joins, _, _, pathways = assembly_theory.index_search(
    sys.argv[1], timeout=int(sys.argv[2]), parallel_str="none", max_pathways=1
)
print(json.dumps([joins, pathways]))
"""
_FRAGMENT = re.compile(r'(\d+) -> (\d+) \[ label = "\{(.*?)\}" \]')


def shortest_pathway(network: Network, seconds: float, stop: Stop) -> tuple[int, Trajectory | None]:
    """Return the fewest joins found for a connected graph, and their history if none is shorter."""
    ends, deadline = network.edges()[0], time.monotonic() + seconds
    milliseconds = round(700 * seconds)  # A search that ends by itself can still report its best.
    command = [sys.executable, "-Pc", _SEARCH, _mol_block(network.size, ends), str(milliseconds)]
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE, text=True) as search:
        try:
            while search.returncode is None and not stopped(stop) and time.monotonic() < deadline:
                with suppress(TimeoutExpired):
                    output, errors = search.communicate(timeout=POLL_SECONDS)
            code = search.returncode
        finally:
            search.kill()
    if code is None or code < 0:  # Out of time, or of memory.
        return len(ends) - 1, None
    if code:
        raise RuntimeError(f"the search by assembly-theory failed: {errors[-300:]}")
    joins, pathways = json.loads(output)
    return joins, _replay(pathways[0], ends) if pathways else None


def _mol_block(size: int, ends: Indices) -> str:
    """Write a graph as a molecule of carbon atoms and single bonds."""
    counts = f"{size:3}{len(ends):3}" + "  0" * 8 + "999 V2000"
    atom = "    0.0000" * 3 + " C   0" + "  0" * 11
    bonds = [f"{first + 1:3}{second + 1:3}  1  0  0  0  0" for first, second in ends.tolist()]
    return "\n".join(["", "", "", counts, *[atom] * size, *bonds, "M  END", ""])


def _replay(dot: str, ends: Indices) -> Trajectory:
    """Turn the package's pathway into steps.

    It is a DOT graph whose node 0 is an edge. Each other node has two arrows into it, each from an
    earlier piece and labelled with the edges of the graph that a copy of that piece covers.
    """
    joins = defaultdict(list)
    for piece, product, edges in _FRAGMENT.findall(dot):
        joins[int(product)].append((int(piece), ends[json.loads(f"[{edges}]")]))
    run = assemble(0, max_merges=None, seed=0, pool="edge")
    places = {0: 0}
    for product in sorted(joins, key=lambda made: sum(len(part) for _, part in joins[made])):
        sides = sorted(joins[product], key=lambda side: -len(side[1]))
        left, right = (_numbered(part, run.network(places[piece])) for piece, part in sides)
        pairs = [(left[node], right[node]) for node in left if node in right]
        places[product] = len(run.sizes)
        run = run.merge(places[sides[0][0]], places[sides[1][0]], pairs)
    return run


def _numbered(part: Indices, piece: Network) -> dict[int, int]:
    """Return the node of `piece` for each node of a set of edges that has its shape."""
    nodes, renumbered = np.unique(part, return_inverse=True)
    match = cast(Indices, isomorphism(Network.simple(len(nodes), renumbered), piece))
    return dict(zip(nodes.tolist(), match.tolist(), strict=True))
