"""The stationary distribution of a large irreducible chain, by iteration.

A small residual proves nothing about a chain that mixes slowly. So two estimates start far apart,
and the answer is accepted only once they agree in every entry.
"""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from scipy.sparse.linalg import LinearOperator, gcrotmk

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Indices, Reals, compiled_sums
from explorer.network.core import Network

Solver = Callable[[sparse.csr_array, Stop], Reals]

_AGREEMENT = 1e-9
_FLOOR = 1e-280


def iterate(
    jumps: sparse.csr_array, cycles: int, solve: Solver, stop: Stop, joined: float = 0.8
) -> Reals | None:
    """Return log π up to a constant, or None if it stalls or needs more cycles.

    A cycle takes Krylov steps on the Gauss–Seidel sweep, in proportion to the estimate so that
    small entries count. If that is not enough, each cycle also has `solve` share the walkers among
    the clusters in which they linger (aggregation). About the share `joined` of all jumps
    join their ends in a cluster: many suit communities, and none suits very uneven weights.
    """
    chain, back = Network.from_matrix(jumps, True), Network.from_matrix(jumps.T.tocsr(), True)
    order = _along_likely_jumps(chain.indptr, chain.indices, chain.weights)

    def swept(shares: Reals) -> Reals:
        raise_if_stopped(stop)
        return _sweep(back.indptr, back.indices, back.weights, order, shares.copy())

    def smoothed(shares: Reals) -> Reals:
        shares = np.fmax(swept(swept(shares / shares.max())), _FLOOR)
        change = LinearOperator(jumps.shape, lambda x: x - swept(x * shares) / shares, dtype=float)
        residual, noise = swept(shares) / shares - 1, 1e-15 * chain.size**0.5
        step = gcrotmk(change, residual, rtol=1e-12, atol=noise, maxiter=2)[0]
        return np.fmax(swept(shares * abs(1 + step)), _FLOOR)

    def aggregated(shares: Reals, clusters: Indices) -> Reals:
        flows = shares[chain.sources] * chain.weights
        ends, count = (clusters[chain.sources], clusters[chain.indices]), clusters.max() + 1
        logs = solve(sparse.csr_array((flows, ends), (count, count)), stop)
        return shares * np.exp(logs - logs.max())[clusters]

    rng = np.random.default_rng(0)
    pair, clusters, spreads = list(rng.lognormal(size=(2, chain.size))), None, []
    with np.errstate(all="ignore"):
        for cycle in range(cycles):
            if clusters is not None:
                pair = [aggregated(shares, clusters) for shares in pair]
            pair = [smoothed(shares) for shares in pair]
            apart = np.log(pair[0] / pair[1])
            spreads.append(np.ptp(apart))
            if spreads[-1] < _AGREEMENT:
                return np.log(pair[0])
            if cycle > 6 and not spreads[-1] < spreads[-6] / 2:
                break
            if cycle == 1 and cycles > 2:
                clusters = _clusters(chain, apart, joined)
                # The clusters fit this pair's difference, so their agreement would prove nothing.
                pair[1] = smoothed(pair[1] * rng.lognormal(size=chain.size))
    return None


def _clusters(chain: Network, apart: Reals, joined: float) -> Indices:
    """Join the states that mix quickly: two smoothed estimates differ alike at both of them."""
    distances = abs(apart[chain.sources] - apart[chain.indices])
    typical = np.quantile(distances, joined, weights=chain.weights, method="inverted_cdf")
    near = distances <= max(typical, 1e-12)
    alone = np.ones(chain.size, bool)
    alone[chain.sources[near]] = alone[chain.indices[near]] = False
    # A state that is left alone joins its likeliest successor, so that the chain at least halves.
    likeliest = np.lexsort((chain.weights, chain.sources))[chain.indptr[1:] - 1]
    near[likeliest[alone]] = True
    ends = chain.sources[near], chain.indices[near]
    links = sparse.csr_array((chain.weights[near], ends), chain.matrix.shape)
    return connected_components(links, directed=False)[1]


@compiled_sums
def _along_likely_jumps(indptr: Indices, indices: Indices, chances: Reals) -> Indices:
    """Order the states in paths of likeliest jumps, so that one sweep carries walkers far."""
    size = len(indptr) - 1
    order, seen, done = np.empty(size, np.int32), np.zeros(size, np.int32), 0
    for state in range(size):
        while not seen[state]:
            order[done], seen[state], done = state, 1, done + 1
            best = 0.0
            for entry in range(indptr[state], indptr[state + 1]):
                if chances[entry] > best:
                    best, state = chances[entry], indices[entry]
    return order


@compiled_sums
def _sweep(
    indptr: Indices, sources: Indices, chances: Reals, order: Indices, shares: Reals
) -> Reals:
    for state in order:
        inflow = 0.0
        for entry in range(np.uint32(indptr[state]), np.uint32(indptr[state + 1])):
            inflow += chances[entry] * shares[np.uint32(sources[entry])]
        shares[state] = inflow
    return shares
