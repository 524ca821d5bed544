"""How far the macro-nodes of an assembled graph coincide with its reused building blocks."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from explorer.assembly.lineage import lineage
from explorer.assembly.trajectory import Trajectory
from explorer.emergence.macroscale import Macroscale
from explorer.network.compiled import Indices

DEGREE_CLASSES = 5  # Degrees from this one up count as alike.
PAIRS_AT_ONCE = 1_000_000


def reused_blocks(run: Trajectory, block_size: int) -> list[Indices]:
    """Return the nodes of each copy of each small ancestor that the largest graph holds twice."""
    ancestry = lineage(run)
    return [
        nodes
        for ancestor, copies in ancestry.copies.items()
        if copies > 1 and run.sizes[ancestor] <= block_size
        for nodes in ancestry.nodes_of(ancestor)
    ]


def coincidence(scale: Macroscale, blocks: list[Indices]) -> dict[str, float]:
    """Compare the pairs of nodes that share a macro-node with those that share a block.

    Both kinds of pair are close together, so they would coincide far more than random pairs do even
    if they were unrelated. A fair baseline puts, in place of each grouped pair, the mean over all
    pairs that are like it.

    Returns
    -------
    dict
        "in_block" is the share of grouped pairs that lie in one block. Its baselines take pairs at
        the "same_distance", at the "same_distance_and_degrees", or "any_pair". "block_grouped" is
        the share of the pairs in one block that are grouped. A share of no pairs is NaN.
    """
    counts = _count_pairs(scale, blocks)
    with np.errstate(invalid="ignore"):
        shares = {
            "in_block": counts[:, :, 1, 1].sum() / counts[:, :, 1].sum(),
            "same_distance_and_degrees": _expected(counts),
            "same_distance": _expected(counts.sum(axis=1)),
            "any_pair": _expected(counts.sum(axis=(0, 1))),
            "block_grouped": counts[:, :, 1, 1].sum() / counts[..., 1].sum(),
        }
    return {name: float(share) for name, share in shares.items()}


def _expected(counts: np.ndarray) -> float:
    """Return the share of grouped pairs in a block, were the two independent within each class."""
    grouped, in_block = counts[..., 1, :].sum(axis=-1), counts[..., 1].sum(axis=-1)
    return (grouped * in_block / np.maximum(counts.sum(axis=(-2, -1)), 1)).sum() / grouped.sum()


def _count_pairs(scale: Macroscale, blocks: list[Indices]) -> np.ndarray:
    """Count ordered pairs by distance, degrees, sharing a macro-node and sharing a block."""
    network, size = scale.micro, scale.micro.size
    starts = np.cumsum([0, *map(len, blocks)])
    members = np.concatenate([np.empty(0, np.int32), *blocks])
    holds = sparse.csr_array((np.ones(len(members)), members, starts), (len(blocks), size))
    together = sparse.csr_array(holds.T @ holds)
    # No two nodes of a connected block are this far apart, so further pairs need no sorting.
    far = max(map(len, blocks), default=1)
    degrees = network.degrees.clip(1, DEGREE_CLASSES) - 1

    shape = far + 1, DEGREE_CLASSES**2, 2, 2
    counts = np.zeros(np.prod(shape), np.int64)
    for rows in np.array_split(np.arange(size), 1 + size**2 // PAIRS_AT_ONCE):
        distances = dijkstra(network.matrix, indices=rows, unweighted=True, limit=far)
        classes = (
            distances.clip(max=far).astype(np.int64),
            degrees[rows, None] * DEGREE_CLASSES + degrees,
            scale.labels[rows, None] == scale.labels,
            together[rows].toarray() > 0,
        )
        counts += np.bincount(np.ravel_multi_index(classes, shape).ravel(), minlength=len(counts))
    return counts.reshape(shape)[1:]  # Distance 0 pairs a node with itself.
