"""The stationary distribution of directed chains, beside SciPy's sparse direct solver."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from report import Table
from scipy import sparse
from scipy.sparse.linalg import spsolve
from timing import processor_seconds, race

from explorer.network.compiled import Reals
from explorer.network.convert import as_network
from explorer.network.core import Network
from explorer.network.stationary import occupancy

SIZES = (200, 2_000, 20_000)


def chains(size: int) -> Iterator[tuple[str, sparse.csr_array]]:
    """Yield chains in which each node leads to the one before it, and to five more."""
    rng, nodes = np.random.default_rng(1), np.arange(size)
    anywhere, earlier = rng.integers(size, size=5 * size), rng.integers(1 + nodes.repeat(5))
    for name, others, heavy, first in (
        ("well mixed", anywhere, 1.0, 0),
        ("a ring with light shortcuts", anywhere, 1000.0, 0),
        ("citations, acyclic", earlier, 1000.0, 1),
    ):
        sources = np.append(nodes, nodes.repeat(5))
        targets = np.append((nodes - 1) % size, others)
        weights = np.append(np.full(size, heavy), np.ones(5 * size)) * (sources >= first)
        yield name, sparse.csr_array((weights, (sources, targets)), (size, size))


def ours(network: Network) -> Reals:
    visits = occupancy(replace(network)).visits
    return visits / visits.sum()


def direct(network: Network) -> Reals:
    walk = network.walk.matrix
    system = (sparse.eye_array(network.size) - walk.T).tocsc()
    if network.walk.degrees.all():  # One closed class: hold its first node at 1.
        visits = np.append(1, spsolve(system[1:, 1:], walk[[0], 1:].toarray()[0]))
    else:
        visits = spsolve(system, np.ones(network.size), permc_spec="NATURAL")
    return visits / visits.sum()


def tables() -> Iterator[Table]:
    rows = []
    for size in SIZES:
        for name, matrix in chains(size):
            network = as_network(matrix)
            right = partial(np.allclose, b=ours(network), rtol=1e-6, atol=0)
            ms = 1e3 * processor_seconds(partial(ours, network), budget=0.1, warm=True)
            case = {"call": "occupancy", "size": f"{size:,}", "input": name, "ms": ms}
            rows.append(case | race(ms, {"spsolve": partial(direct, network)}, right))
    yield Table("π of a directed chain beside a direct solve, by number of nodes", rows)
