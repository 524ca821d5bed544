"""How far two macroscales of one network agree."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorer.emergence.macroscale import Macroscale


def agreement(first: Macroscale, second: Macroscale) -> float:
    """Return the adjusted Rand index of two groupings of the same nodes.

    Of the P pairs of nodes, let a share a macro-node in the first, b in the second and c in both:

        (c − ab/P) / ((a + b)/2 − ab/P).

    It is 1 for equal groupings, and near 0 for unrelated ones.

    Examples
    --------
    >>> import networkx as nx
    >>> from explorer.emergence.macroscale import macroscale
    >>> star = nx.star_graph(4)
    >>> round(agreement(macroscale(star, [{1, 2, 3, 4}]), macroscale(star, [{1, 2, 3}])), 3)
    0.444
    """
    theirs = dict(zip(second.micro.names, second.labels.tolist(), strict=True))
    if strangers := theirs.keys() ^ set(first.micro.names):
        raise ValueError(
            f"node {strangers.pop()!r} is in only one of the macroscales: both need the same nodes"
        )
    labels = np.array([theirs[name] for name in first.micro.names])
    a, b = _pairs_together(first.labels), _pairs_together(labels)
    c = _pairs_together(labels * len(labels) + first.labels)
    if a == b == c:
        return 1.0
    pairs = len(labels) * (len(labels) - 1) // 2
    return 2 * (c * pairs - a * b) / ((a + b) * pairs - 2 * a * b)


def _pairs_together(labels: NDArray[np.integer]) -> int:
    sizes = np.unique_counts(labels).counts
    return int((sizes * (sizes - 1)).sum()) // 2
