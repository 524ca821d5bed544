"""Measuring many small graphs, which both controls and ensembles need."""

import numpy as np

from explorer.catalogue import Names, properties, property_entries
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.measures import batch

# Larger graphs are measured one by one, where Python's share of the time no longer matters.
BATCH_NODES = 3_000


def measure_one(network: Network, names: Names) -> list[float]:
    """Return the properties of one graph, in the order of `names`."""
    return list(properties(network, names).values())


def measure_many(stacks: list[tuple[int, Indices]], names: Names) -> Reals:
    """Return a row of properties for each graph of each stack.

    A stack is a number of nodes, and the edges of graphs of that size in shape (graphs, m, 2).
    Compiled code gives the properties that have a batch form, and the catalogue gives the rest.
    """
    entries = property_entries(names)
    columns = {place: each.batch for place, each in enumerate(entries) if each.batch is not None}
    wanted = np.isin(batch.COLUMNS, list(columns.values()))
    batched = np.full((sum(len(graphs) for _, graphs in stacks), len(wanted)), np.nan)
    row = 0
    for size, graphs in stacks:
        if columns and size <= BATCH_NODES:
            batched[row : row + len(graphs)] = batch.measure_batch(size, graphs, wanted)
        row += len(graphs)

    values = np.full((len(batched), len(entries)), np.nan)
    values[:, list(columns)] = batched[:, list(columns.values())]
    if unfinished := np.flatnonzero(np.isnan(values).any(axis=1)).tolist():
        wirings = [(size, ends) for size, graphs in stacks for ends in graphs]
        for row in unfinished:
            missing = np.flatnonzero(np.isnan(values[row]))
            network = Network.simple(*wirings[row])
            values[row, missing] = measure_one(network, [entries[place] for place in missing])
    return values
