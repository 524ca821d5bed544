"""What several partitions of the same nodes have in common.

Each function takes `runs`, which has a row of labels for each partition.
"""

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals

_MOST_ROUNDS = 100


def consensus_labels(runs: Indices) -> Indices:
    """Return a partition that disagrees with the runs on few pairs of nodes: their median.

    A pair is worth +1 for each run that has it together, and −1 for each that has it apart. From
    the run whose pairs are worth most, nodes move to the group that is worth most to them.
    """
    count, size = runs.shape
    nodes, rng = np.arange(size), np.random.default_rng(0)
    columns = (runs + size * np.arange(count)[:, None]).ravel()
    belongs = sparse.csr_array((np.ones(runs.size), (np.tile(nodes, count), columns)))

    def worths(labels: Indices) -> sparse.csr_array:
        """Return what each group's other members are worth to each node that has met one."""
        members = sparse.csr_array((np.ones(size), (nodes, labels)))
        met = belongs @ (belongs.T @ members)
        met.data = 2 * met.data - count * np.bincount(labels)[met.indices]
        return met - count * members

    def total(labels: Indices) -> float:
        shared = sum(_shared_companions(run, labels).sum() for run in runs)
        return float(2 * shared - count * _companions(labels).sum())

    best = max(runs, key=total)
    share = 1.0
    for _ in range(_MOST_ROUNDS):
        worth = worths(best)
        own, most = worth[nodes, best], worth.max(axis=1).toarray().ravel().clip(min=0)
        if not len(movers := np.flatnonzero(most > own)):
            break
        # Moves at once can undo each other's gain. Then fewer are made, and one alone cannot fail.
        movers = rng.permutation(movers)[: max(int(share * len(movers)), 1)]
        moved = best.astype(np.int64)
        chosen = np.ravel(worth[movers].argmax(axis=1))
        moved[movers] = np.where(most[movers] > 0, chosen, size + movers)
        labels = np.unique(moved, return_inverse=True)[1].astype(np.int32)
        if total(labels) > own.sum():
            best = labels
        else:
            share /= 2
    return best


def firmness(runs: Indices, labels: Indices) -> Reals:
    """Return how far each node keeps the companions that `labels` gives it, from 0 to 1.

    It is the mean, over the runs, of the Jaccard index of its companions there and in `labels`. A
    node that is alone in both has 1.
    """
    total = np.zeros(len(labels))
    for run in runs:
        both = _shared_companions(run, labels)
        either = _companions(run) + _companions(labels) - both
        total += np.where(either > 0, both / np.maximum(either, 1), 1.0)
    return total / len(runs)


def _companions(labels: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique(labels, return_inverse=True, return_counts=True)
    return counts[inverse] - 1


def _shared_companions(first: Indices, second: Indices) -> np.ndarray:
    return _companions(first.astype(np.int64) * len(first) + second)
