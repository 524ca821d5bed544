"""What several partitions of the same nodes have in common.

Each function takes `runs`, which has a row of labels for each partition.
"""

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals

_MOST_ROUNDS = 100
# Each group of a run counts towards only this many groups of the consensus, those that it overlaps
# most, so that time stays linear.
_MOST_OVERLAPS = 8


def consensus_labels(runs: Indices) -> Indices:
    """Return a partition that disagrees with the runs on few pairs of nodes: their median.

    A pair in one group scores +1 for each run that has it together, and −1 for each that has it
    apart. Starting from the run with the highest score, nodes move to where they score most.
    """
    count, size = runs.shape
    nodes, rng = np.arange(size), np.random.default_rng(0)
    columns = (runs + size * np.arange(count)[:, None]).ravel()
    belongs = sparse.csr_array((np.ones(runs.size), (np.tile(nodes, count), columns)))

    def node_scores(labels: Indices) -> Reals:
        together = sum(_shared_companions(run, labels) for run in runs)
        return 2.0 * together - count * _companions(labels)

    def best_moves(labels: Indices) -> tuple[Reals, Indices]:
        """Return a lower bound on each node's score in its best other group, and that group."""
        members = sparse.csr_array((np.ones(size), (nodes, labels)))
        met = (belongs @ _largest_in_rows(sparse.csr_array(belongs.T @ members))).tocoo()
        score = 2 * met.data - count * np.bincount(labels)[met.col]
        useful = np.flatnonzero((score > 0) & (met.col != labels[met.row]))
        useful = useful[np.argsort(-score[useful], kind="stable")]
        useful = useful[np.unique(met.row[useful], return_index=True)[1]]
        most, chosen = np.zeros(size), (size + nodes).astype(np.int32)  # Alone, a node has 0.
        most[met.row[useful]], chosen[met.row[useful]] = score[useful], met.col[useful]
        return most, chosen

    best = max(runs, key=lambda run: node_scores(run).sum())
    own, share = node_scores(best), 1.0
    for _ in range(_MOST_ROUNDS):
        most, chosen = best_moves(best)
        if not len(movers := np.flatnonzero(most > own)):
            break
        # Moves at once can undo each other's gain. Then fewer are made, and one alone cannot fail.
        movers = rng.permutation(movers)[: max(int(share * len(movers)), 1)]
        moved = best.copy()
        moved[movers] = chosen[movers]
        moved = np.unique(moved, return_inverse=True)[1].astype(np.int32)
        if (scores := node_scores(moved)).sum() > own.sum():
            best, own = moved, scores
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


def _largest_in_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    entries = matrix.tocoo()
    order = np.lexsort((-entries.data, entries.row))
    kept = order[np.arange(len(order)) - matrix.indptr[entries.row] < _MOST_OVERLAPS]
    return sparse.csr_array(
        (entries.data[kept], (entries.row[kept], entries.col[kept])), matrix.shape
    )


def _companions(labels: np.ndarray) -> np.ndarray:
    _, inverse, counts = np.unique(labels, return_inverse=True, return_counts=True)
    return counts[inverse] - 1


def _shared_companions(first: Indices, second: Indices) -> np.ndarray:
    return _companions(first.astype(np.int64) * len(first) + second)
