import numpy as np
import pytest
from hypothesis import given

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.flows import flows_of
from explorer.emergence.search.incremental_ei import (
    END,
    break_even,
    information,
    insert_node,
    join_cost,
    new_partition,
    rebuild,
    remove_node,
)
from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network
from explorer.network.stationary import SINK
from tests.brute_force import information as dense_information
from tests.brute_force import macro_walk, walk_and_visits
from tests.emergence.graphs import awkward_graphs, seeds


@given(awkward_graphs, seeds)
def test_every_move_keeps_the_effective_information_exact(graph, seed):
    rng, flows = np.random.default_rng(seed), flows_of(as_network(graph))
    walk, visits = walk_and_visits(graph)
    partition = new_partition(flows, np.arange(len(graph), dtype=np.int32))
    labels = partition.labels
    for node in rng.choice(np.flatnonzero(flows.classes != SINK), 3 * len(graph)).tolist():
        fellows = np.flatnonzero((labels == labels[node]) & (rng.random(len(graph)) < 0.3))
        piece = [node, *(other for other in fellows if other != node)]
        partition.next_node[:], partition.next_node[piece[:-1]] = END, piece[1:]
        other = rng.choice(np.flatnonzero(flows.classes == flows.classes[node]))
        if not remove_node(flows, partition, node):
            continue
        alone = information(partition)
        if other in piece:
            insert_node(partition, node, END)
        else:
            margin = break_even(partition) - join_cost(flows, partition, int(labels[other]))
            insert_node(partition, node, int(labels[other]))
            gain = margin / partition.totals["rows"][0] / np.log(2)
            assert information(partition) - alone == pytest.approx(gain, abs=1e-6)
        expected = dense_information(
            macro_walk(walk, visits, np.unique(labels, return_inverse=True)[1])
        )
        assert information(partition) == pytest.approx(expected, abs=1e-5)


def test_prices_for_long_rows_stay_close():
    network = attachment_network(3000, 3, 1.5, 1)
    flows, labels = flows_of(network), np.minimum(np.arange(3000, dtype=np.int32), 2000)
    partition, priced = new_partition(flows, labels, tolerance=0.02), 0.0
    before = partition.totals["overlap"][0]
    for node in range(1700, 2000):
        remove_node(flows, partition, node)
        priced += join_cost(flows, partition, 2000)
        insert_node(partition, node, 2000)
    assert partition.groups["divisor"][2000] != partition.groups["outflow"][2000]
    exact = Macroscale.from_labels(network, partition.labels, "manual").effective_information
    assert information(partition) == pytest.approx(exact, abs=1e-4)
    rebuild(flows, partition)
    assert information(partition) == pytest.approx(exact, abs=1e-10)
    assert priced == pytest.approx(partition.totals["overlap"][0] - before, rel=0.01)


def test_the_tables_never_outgrow_their_room():
    network, rng = attachment_network(200, 4, 1.0, 1), np.random.default_rng(1)
    flows = flows_of(network)
    partition = new_partition(flows, np.arange(200, dtype=np.int32))
    for node, other in rng.integers(200, size=(20_000, 2)).tolist():
        remove_node(flows, partition, node)
        insert_node(
            partition, node, END if other % 2 or other == node else int(partition.labels[other])
        )
        assert partition.totals["slots"][0] <= len(partition.slots)
    exact = Macroscale.from_labels(network, partition.labels, "manual").effective_information
    assert information(partition) == pytest.approx(exact, abs=1e-9)
