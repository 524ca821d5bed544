"""The walk as the searches that move nodes see it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import occupancy


class Flows(NamedTuple):
    """The matrix diag(π)·W by rows and by columns, and each node's class in `Occupancy`.

    Grouping nodes adds up their flows, and a row scaled to sum 1 is that of a μ|π macro-node.
    """

    out_starts: Indices
    targets: Indices
    outflows: Reals
    in_starts: Indices
    sources: Indices
    inflows: Reals
    classes: Indices


def flows_of(network: Network) -> Flows:
    """Return the flows between a network's nodes."""
    walk, long_run = network.walk, occupancy(network)
    amounts = walk.weights * long_run.visits[walk.sources]
    return _from_entries(walk.sources, walk.indices, amounts, long_run.classes)


def lumped(flows: Flows, labels: Indices) -> Flows:
    """Return the flows between groups, which are numbered from 0 without gaps."""
    classes = np.empty(labels.max() + 1, np.int32)
    classes[labels] = flows.classes
    origins = np.repeat(labels, np.diff(flows.out_starts))
    return _from_entries(origins, labels[flows.targets], flows.outflows, classes)


def renumbered(labels: Indices) -> Indices:
    """Return the same groups, numbered from 0 without gaps."""
    return (np.cumsum(np.bincount(labels) > 0, dtype=np.int32) - 1)[labels]


def _from_entries(origins: Indices, targets: Indices, amounts: Reals, classes: Indices) -> Flows:
    rows = sparse.csr_array((amounts, (origins, targets)), (len(classes), len(classes)))
    columns = rows.tocsc()
    return Flows(
        rows.indptr, rows.indices, rows.data, columns.indptr, columns.indices, columns.data, classes
    )
