"""The kinds of macro-node, each of which turns a partition into a walk.

Throughout, `labels` numbers the parts of the partition from 0, and gives the part of each node.
"""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import occupancy


class Kind(NamedTuple):
    """A kind of macro-node: its name in a panel, and one line on how it works."""

    label: str
    meaning: str


KINDS = {
    "stationary": Kind("Stationary (μ|π)", "Each member counts by the time walkers spend on it."),
    "input": Kind("Input (μ|j)", "Each member counts by how much leads into it."),
    "waiting": Kind("Waiting (μ|μ)", "Walkers enter one state, and wait to leave in a second."),
}


def macro_matrix(
    micro: Network, labels: Indices, kind: str, names: Sequence[Hashable]
) -> tuple[sparse.csr_array, bool]:
    """Return the macro network's matrix, and whether it is directed.

    `names` are those of the parts, for the error if a group cannot be of this kind.
    """
    if kind == "waiting":
        return _with_waiting_states(micro, labels, names), True
    if kind == "input":
        _require_input(micro, labels, names)
    weights, directed = micro.summable_weights, micro.directed or kind != "stationary"
    if directed:
        weights = np.zeros(len(weights))
        weights[micro.weights > 0] = step_shares(micro, labels, kind)
    ends = labels[micro.sources], labels[micro.indices]
    return sparse.csr_array((weights, ends), (len(names), len(names))), directed


def step_shares(micro: Network, labels: Indices, kind: str) -> Reals:
    """Return each step of the micro walk as a share of its part's row in the macro walk."""
    walk = micro.walk
    if kind == "input":
        member_weights = np.where(np.bincount(labels)[labels] > 1, _inputs(walk), 1.0)
    else:
        member_weights = occupancy(micro).visits
    flows, origins = walk.weights * member_weights[walk.sources], labels[walk.sources]
    totals = np.bincount(origins, flows)[origins]
    return flows / np.where(totals > 0, totals, 1.0)


def _inputs(walk: Network) -> Reals:
    return np.bincount(walk.indices, walk.weights, walk.size).astype(np.float64)


def _require_input(micro: Network, labels: Indices, names: Sequence[Hashable]) -> None:
    unfed = (np.bincount(labels, _inputs(micro.walk)) == 0) & (np.bincount(labels) > 1)
    if unfed.any():
        raise ValueError(
            f"{names[unfed.argmax()]} cannot be of the input kind: no edge leads to its members"
        )


def _with_waiting_states(
    micro: Network, labels: Indices, names: Sequence[Hashable]
) -> sparse.csr_array:
    """Give each group a second state, numbered after all the parts."""
    walk, parts = micro.walk, len(names)
    origins, targets = labels[walk.sources], labels[walk.indices]
    grouped, crossing = np.bincount(labels) > 1, origins != targets
    passages = np.intersect1d(walk.sources[crossing], walk.indices[crossing])
    if len(passages := passages[grouped[labels[passages]]]):
        raise ValueError(
            f"{names[labels[passages[0]]]} cannot be of the waiting kind: its member "
            f"{micro.names[passages[0]]!r} has both an input from outside and an output to outside"
        )
    shares = step_shares(micro, labels, "stationary")
    leaving = np.bincount(origins, shares * crossing, parts) * grouped  # F / π(S)
    if leaving[worst := int(leaving.argmax())] > 0.5 + 1e-9:
        raise ValueError(
            f"{names[worst]} cannot be of the waiting kind: {leaving[worst]:.0%} of its "
            "walkers leave at each step, and two states let at most half leave"
        )
    groups, second = np.flatnonzero(grouped), np.arange(parts)
    second[groups] = parts + np.arange(len(groups))
    kept = crossing | ~grouped[origins]
    staying = (np.bincount(origins, minlength=parts) > 0) - leaving / (1 - leaving)
    staying[staying < 1e-9] = 0.0
    rows = np.r_[second[origins[kept]], groups, second[groups]]
    columns = np.r_[targets[kept], second[groups], second[groups]]
    chances = np.r_[(shares / (1 - leaving[origins]))[kept], np.ones(len(groups)), staying[groups]]
    matrix = sparse.csr_array((chances, (rows, columns)), (parts + len(groups),) * 2)
    matrix.eliminate_zeros()
    return matrix
