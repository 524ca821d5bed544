"""The stationary distribution of a sparse irreducible chain.

A reversible chain needs no solving. Otherwise, iteration is quick where the chain mixes quickly.
What slows it is mostly paths, trees and lattices, and those are cheap to eliminate, which is exact.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, reverse_cuthill_mckee

from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.markov.gth import TINY, dense_log_stationary
from explorer.network.markov.iteration import iterate
from explorer.network.measures.errors import PastLimit

# Dense elimination is the first choice up to the first size, and possible up to the second.
_QUICK_STATES, DENSE_LIMIT = 300, 6_000
# A state is cheap to eliminate if its inputs times its outputs are at most this.
_CHEAP_FILL = 16
# A chain whose jumps stay within this many places, in some order, is usually quick to eliminate.
_NARROW = 1_500
# Cycles of iteration: before any costly elimination, and as the last resort.
BRIEFLY, AT_LENGTH = 15, 60

# The states eliminated in one round, the jumps into them, and log(rate of leaving) of the others.
Round = tuple[NDArray[np.bool_], sparse.coo_array, Reals]


def log_stationary(rates: sparse.csr_array, stop: Stop) -> Reals:
    """Return log π, up to a constant, for the chain that moves between states at these rates."""
    jumps, log_rates = _jump_chain(rates)
    if len(log_rates) > _QUICK_STATES:
        logs = _by_detailed_balance(jumps)
        if logs is None:
            logs = iterate(jumps, 2, log_stationary, stop)
        if logs is not None:
            return logs - log_rates
    core, rounds = _reduced(jumps, _CHEAP_FILL, stop)
    logs = iterate(core, BRIEFLY, log_stationary, stop) if _bandwidth(core) > _NARROW else None
    if logs is None:
        logs = _by_elimination(core, stop)
    for joined in (0.8, 0.0):
        if logs is None:
            logs = iterate(core, AT_LENGTH, log_stationary, stop, joined)
    if logs is None:
        raise PastLimit(
            f"past its limit: the walk mixes too slowly to find π by iteration, and more than "
            f"{DENSE_LIMIT:,} of its nodes are too closely linked to eliminate"
        )
    return _restored(logs, rounds) - log_rates


def _by_detailed_balance(jumps: sparse.csr_array) -> Reals | None:
    """Return log π if the chain is reversible: πⱼ / πᵢ = Wᵢⱼ / Wⱼᵢ, along any spanning tree."""
    forth, back = Network.from_matrix(jumps, True), Network.from_matrix(jumps.T.tocsr(), True)
    if forth.pattern != back.pattern:
        return None
    log_ratios = np.log(forth.weights) - np.log(back.weights)
    parents = np.maximum(breadth_first_order(jumps, 0)[1], 0)
    in_tree = (parents[forth.indices] == forth.sources) & (forth.indices != 0)
    logs = np.zeros(forth.size)
    logs[forth.indices[in_tree]] = log_ratios[in_tree]
    while parents.any():  # Add up the paths to the root, doubling their length each time.
        logs, parents = logs + logs[parents], parents[parents]
    errors = logs[forth.indices] - logs[forth.sources] - log_ratios
    return logs if (abs(errors) < 1e-11 + 1e-14 * abs(logs[forth.sources])).all() else None


def _by_elimination(jumps: sparse.csr_array, stop: Stop) -> Reals | None:
    """Eliminate ever costlier states and then the dense rest, or return None if that is too big."""
    rounds, fill, most_entries = [], _CHEAP_FILL, max(4 * jumps.nnz, DENSE_LIMIT**2 // 16)
    while (size := jumps.shape[0]) > _QUICK_STATES:
        dense_enough = size <= DENSE_LIMIT and jumps.nnz > size**2 / 50
        if dense_enough or jumps.nnz > most_entries or (fill := 2 * fill) > DENSE_LIMIT**2:
            break
        jumps, more = _reduced(jumps, fill, stop)
        rounds += more
    if size > DENSE_LIMIT:
        return None
    order = reverse_cuthill_mckee(jumps)  # This keeps the fill, and so underflow, small.
    logs = dense_log_stationary(jumps[order][:, order].toarray(), stop)
    return _restored(logs[order.argsort()], rounds)


def _reduced(
    jumps: sparse.csr_array, fill: int, stop: Stop
) -> tuple[sparse.csr_array, list[Round]]:
    """Eliminate states that each add at most `fill` entries, while there are enough of them."""
    rounds = []
    while jumps.shape[0] > _QUICK_STATES:
        raise_if_stopped(stop)
        gone = _independent_states(jumps, fill)
        if gone.mean() < 0.04 / fill**0.5:  # A round costs a pass over all the entries.
            break
        kept = jumps[~gone]
        inward = kept[:, gone]
        jumps, log_leaving = _jump_chain(kept[:, ~gone] + inward @ jumps[gone][:, ~gone])
        rounds.append((gone, inward.tocoo(), log_leaving))
    return jumps, rounds


def _restored(logs: Reals, rounds: list[Round]) -> Reals:
    """Extend log π to the states that were eliminated."""
    for gone, inward, log_leaving in reversed(rounds):
        kept = logs - log_leaving
        inflows = np.full(gone.sum(), kept.min() + np.log(TINY))
        np.logaddexp.at(inflows, inward.col, kept[inward.row] + np.log(inward.data))
        logs = np.empty(len(gone))
        logs[~gone], logs[gone] = kept, inflows
    return logs


def _bandwidth(jumps: sparse.csr_array) -> int:
    places, entries = reverse_cuthill_mckee(jumps).argsort(), jumps.tocoo()
    return abs(places[entries.row] - places[entries.col]).max(initial=0)


def _jump_chain(rates: sparse.csr_array) -> tuple[sparse.csr_array, Reals]:
    """Return the chances of the next different state, and the logarithm of the rate of leaving."""
    jumps = rates - sparse.diags_array(rates.diagonal())
    leaving = np.maximum(jumps.sum(axis=1), TINY)
    jumps.data /= leaving.repeat(np.diff(jumps.indptr))
    return jumps, np.log(leaving)


def _independent_states(jumps: sparse.csr_array, most_fill: int) -> NDArray[np.bool_]:
    """Pick states, no two of them adjacent, whose elimination adds at most `most_fill` entries."""
    size, outputs = jumps.shape[0], np.diff(jumps.indptr)
    rows, columns = np.arange(size).repeat(outputs), jumps.indices
    fill = outputs * np.bincount(columns, minlength=size) + np.random.default_rng(size).random(size)
    chosen = fill < most_fill + 1
    rivals = chosen[rows] & chosen[columns]
    rows, columns = rows[rivals], columns[rivals]
    chosen[np.where(fill[rows] > fill[columns], rows, columns)] = False
    return chosen
