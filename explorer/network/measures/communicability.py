"""The entropy of the communicability matrix exp(A) of a simple graph."""

import math

import numpy as np
from scipy.sparse.csgraph import reverse_cuthill_mckee

from explorer.execution.stopping import Stop
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.measures.centrality import leading_eigenpair
from explorer.network.measures.exponential import exponential_blocks
from explorer.network.measures.twins import row_fingerprints

# From this many classes, it pays to renumber them so that neighbours are close together.
REORDER_FROM = 500


def communicability_entropy(simple: Network, stop: Stop = None) -> float:
    """Return the entropy, in bits, of the entries i ≤ j of exp(A), scaled to sum to 1.

    Nodes with the same neighbours are taken together. With s the sizes of such classes and B the
    adjacency between them, scaled by √s on both sides, exp(A) − I has the entries of exp(B) − I,
    divided by √s on both sides. Everything is scaled by exp(−λ₁), so that nothing overflows.
    """
    if not len(simple.indices):
        return math.log2(simple.size)
    top, _ = leading_eigenpair(simple.indptr, simple.indices, stop)
    classes, sizes = _twin_classes(simple)
    if classes.size >= REORDER_FROM:
        classes, sizes = _banded(classes, sizes)
    unit, roots = math.exp(-top), np.sqrt(sizes)
    total = weighted_logs = 0.0
    diagonal = np.empty(classes.size)
    for first, block in exponential_blocks(classes, top, stop):
        # The block's rows start at its own diagonal. Those below that square count both ways.
        height, width = block.shape
        own = np.arange(width)
        block[own, own] -= unit
        block *= np.outer(1 / roots[first : first + height], 1 / roots[first : first + width])
        np.maximum(block, 1e-300, out=block)
        diagonal[first : first + width] = block[own, own]
        rows, columns = sizes[first : first + height].copy(), sizes[first : first + width]
        rows[:width] /= 2
        total += float(rows @ block @ columns)
        block *= np.log2(block)
        weighted_logs += float(rows @ block @ columns)
    # So far each node's pair with itself has counted half, and without the identity.
    for entries, share in ((diagonal, -0.5), (diagonal + unit, 1.0)):
        total += share * float(sizes @ entries)
        weighted_logs += share * float(sizes @ (entries * np.log2(entries)))
    return float(math.log2(total) - weighted_logs / total)


def _twin_classes(simple: Network) -> tuple[Network, Reals]:
    """Return B, and the size of each class of nodes that have the same neighbours."""
    prints = row_fingerprints(simple.size, simple.sources, simple.indices, simple.weights)
    counts = np.zeros(simple.size)
    _, firsts, members = np.unique(prints, return_index=True, return_counts=True)
    counts[firsts] = members
    kept = counts > 0
    inside = kept[simple.sources] & kept[simple.indices]
    rows, columns = simple.sources[inside], simple.indices[inside]
    number = np.cumsum(kept, dtype=np.int32) - np.int32(1)
    indptr = np.searchsorted(number[rows], np.arange(len(firsts) + 1)).astype(np.int32)
    weights = np.sqrt(counts[rows] * counts[columns])
    return Network(indptr, number[columns], weights, False, range(len(firsts))), counts[kept]


def _banded(classes: Network, sizes: Reals) -> tuple[Network, Reals]:
    """Renumber the classes so that B's entries lie near its diagonal."""
    order = reverse_cuthill_mckee(classes.matrix, symmetric_mode=True)
    return Network.from_matrix(classes.matrix[order][:, order], False), sizes[order]
