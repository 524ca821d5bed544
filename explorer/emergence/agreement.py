"""How far two partitions of one network agree."""

from __future__ import annotations

from itertools import chain

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.partition import Groups, group_labels, listed_groups


def agreement(first: Groups, second: Groups) -> float:
    """Return the adjusted Rand index of two partitions: 1 if equal, and near 0 if unrelated.

    Parameters
    ----------
    first, second
        Each is a Macroscale, a list of collections of nodes, or a dict or Series from node to
        label. Beside a Macroscale, an array of labels or the name of a node attribute will do too.
        A node that one side leaves out stands alone there.

    Examples
    --------
    >>> import networkx as nx
    >>> from explorer.emergence.macroscale import macroscale
    >>> round(agreement(macroscale(nx.star_graph(4), [{1, 2, 3, 4}]), [{1, 2, 3}]), 3)
    0.444
    """
    from sklearn.metrics import adjusted_rand_score

    networks = [side.micro for side in (first, second) if isinstance(side, Macroscale)]
    if networks and (strangers := set(networks[0].names) ^ set(networks[-1].names)):
        raise ValueError(
            f"node {strangers.pop()!r} is in only one of the macroscales: both need the same nodes"
        )
    network = networks[0] if networks else None
    sides = [listed_groups(side, network) for side in (first, second)]
    nodes = network.names if network else dict.fromkeys(chain(*sides[0], *sides[1]))
    return float(adjusted_rand_score(*(group_labels(nodes, groups) for groups in sides)))
