"""Solving x = step·x + supply, where `step` moves walkers and loses a few of them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import linalg

from explorer.network.compiled import Reals

_ALWAYS_FACTORISE = 500
_TOLERANCE = 1e-11
_CHEAP_FILL = 16
_WORTH_ELIMINATING = 10


def balance(step: sparse.csr_array, supply: Reals) -> Reals:
    """Return x, up to a factor within each set of nodes from which next to no walker is lost.

    Iteration is quick where the walk mixes quickly. What slows it is mostly chains and trees, and
    those are cheap to eliminate. A graph that is still slow has narrow cuts, which keep a
    factorisation sparse.
    """
    if len(supply) > _ALWAYS_FACTORISE and (found := _iterate(step, supply, 8)) is not None:
        return found
    return _reduce(step, supply) if len(supply) else supply


def _reduce(step: sparse.csr_array, supply: Reals) -> Reals:
    if len(supply) <= _ALWAYS_FACTORISE:
        return _factorise(step, supply)
    # Count departures instead of visits, so that self-loops drop out.
    leaving = 1 - step.diagonal()
    step = (step - sparse.diags_array(step.diagonal())) @ sparse.diags_array(1 / leaving)
    gone = _cheap_independent_nodes(step)
    if not _WORTH_ELIMINATING <= gone.sum() < len(gone):
        found = _iterate(step, supply, 40)
        return (_factorise(step, supply) if found is None else found) / leaving
    onward, inward = step[~gone][:, gone], step[gone][:, ~gone]
    departures = np.empty(len(supply))
    departures[~gone] = _reduce(
        step[~gone][:, ~gone] + onward @ inward, supply[~gone] + onward @ supply[gone]
    )
    departures[gone] = inward @ departures[~gone] + supply[gone]
    return departures / leaving


def _cheap_independent_nodes(step: sparse.csr_array) -> NDArray[np.bool_]:
    """Pick nodes, no two of them adjacent, whose elimination adds few entries."""
    rows, columns = step.nonzero()
    size = step.shape[0]
    cheap = np.bincount(rows, minlength=size) * np.bincount(columns, minlength=size) <= _CHEAP_FILL
    priority = np.random.default_rng(0).permutation(size)
    rivals = cheap[rows] & cheap[columns]
    cheap[np.where(priority[rows] < priority[columns], rows, columns)[rivals]] = False
    return cheap


def _iterate(step: sparse.csr_array, supply: Reals, restarts: int) -> Reals | None:
    system = sparse.eye_array(len(supply), format="csr") - step
    start = np.ones(len(supply))
    tolerance = _TOLERANCE * np.linalg.norm(start)
    found = linalg.gcrotmk(system, supply, start, rtol=0, atol=tolerance, maxiter=restarts)[0]
    residual = np.linalg.norm(system @ found - supply)
    return found if residual <= 2 * max(tolerance, _TOLERANCE * np.linalg.norm(found)) else None


def _factorise(step: sparse.csr_array, supply: Reals) -> Reals:
    system = (sparse.eye_array(len(supply)) - step).tocsc()
    return linalg.splu(system, permc_spec="MMD_AT_PLUS_A", diag_pivot_thresh=0.0).solve(supply)
