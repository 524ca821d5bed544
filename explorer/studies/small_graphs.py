"""Measuring many small graphs, which both controls and ensembles need."""

import numpy as np

from explorer.catalogue import ASSEMBLY_PROPERTIES, properties
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.measures.batch import measure_batch

# Larger graphs are measured one by one, where Python's share of the time no longer matters.
BATCH_NODES = 3_000


def measure_one(network: Network, names: list[str]) -> list[float]:
    """Return the properties of one graph, in the order of `names`."""
    return list(properties(network, names).values())


def measure_many(stacks: list[tuple[int, Indices]], names: list[str]) -> Reals:
    """Return a row of properties for each graph of each stack.

    A stack is a number of nodes, and the edges of graphs of that size in shape (graphs, m, 2).
    Compiled code gives the assembly paper's four, and the catalogue gives what that leaves.
    """
    wanted = [name for name in names if name in ASSEMBLY_PROPERTIES]
    costly = "betweenness" in names or "diameter" in names, "algebraic_connectivity" in names
    four = np.full((sum(len(graphs) for _, graphs in stacks), len(ASSEMBLY_PROPERTIES)), np.nan)
    row = 0
    for size, graphs in stacks:
        if wanted and size <= BATCH_NODES:
            four[row : row + len(graphs)] = measure_batch(size, graphs, *costly)
        row += len(graphs)

    values = np.full((len(four), len(names)), np.nan)
    for name in wanted:
        values[:, names.index(name)] = four[:, ASSEMBLY_PROPERTIES.index(name)]
    if unfinished := np.flatnonzero(np.isnan(values).any(axis=1)).tolist():
        wirings = [(size, ends) for size, graphs in stacks for ends in graphs]
        for row in unfinished:
            missing = np.flatnonzero(np.isnan(values[row]))
            network = Network.simple(*wirings[row])
            values[row, missing] = measure_one(network, [names[column] for column in missing])
    return values
