"""Plain dense answers, and the best macroscale by trying every partition."""

from collections.abc import Iterator

import networkx as nx
import numpy as np
from scipy.special import entr


def walk_and_visits(graph: nx.Graph) -> tuple[np.ndarray, np.ndarray]:
    """Return W, and the weight of each node within a macro-node."""
    adjacency = nx.to_numpy_array(graph)
    strength = adjacency.sum(axis=1)
    walk = adjacency / np.where(strength > 0, strength, 1)[:, None]
    if (adjacency == adjacency.T).all():
        return walk, strength
    return walk, np.linalg.solve(np.eye(len(walk)) - (1 - 1e-10) * walk.T, np.ones(len(walk)))


def macro_walk(walk: np.ndarray, visits: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return the μ|π walk for a vector of labels from 0 up, or for each row of a matrix of them."""
    members = np.eye(labels.max() + 1)[labels]
    flows = members.mT @ (visits[:, None] * walk) @ members
    outflow = flows.sum(axis=-1, keepdims=True)
    return flows / np.where(outflow > 0, outflow, 1)


def information(walk: np.ndarray) -> np.ndarray:
    """Return the effective information in bits of a walk, or of each in a stack."""
    rows = walk.any(axis=-1).sum(axis=-1)
    targets = entr(walk.sum(axis=-2) / rows[..., None]).sum(axis=-1)
    return (targets - entr(walk).sum(axis=(-2, -1)) / rows) / np.log(2)


def realms(graph: nx.Graph) -> np.ndarray:
    """Number the nodes so that a search may group only those of one number.

    Each closed class, sink and isolate has its own, and all other nodes share 0.
    """
    steps = nx.from_numpy_array(nx.to_numpy_array(graph), create_using=nx.DiGraph)
    numbers = np.zeros(len(graph), int)
    for number, nodes in enumerate(nx.attracting_components(steps), 1):
        numbers[list(nodes)] = number
    return numbers


def best_gain(graph: nx.Graph) -> float:
    """Return the greatest causal emergence over all the partitions that a search may return."""
    walk, visits = walk_and_visits(graph)
    labels = np.array(list(_partitions(realms(graph).tolist(), [], [])))
    return float(information(macro_walk(walk, visits, labels)).max() - information(walk))


def _partitions(realm: list[int], labels: list[int], groups: list[int]) -> Iterator[list[int]]:
    """Yield each way to go on from `labels`, where `groups` has the realm of each group so far."""
    if len(labels) == len(realm):
        yield labels
        return
    here = realm[len(labels)]
    for label, group in enumerate(groups):
        if group == here:
            yield from _partitions(realm, [*labels, label], groups)
    yield from _partitions(realm, [*labels, len(groups)], [*groups, here])
