import numpy as np
import pytest
from hypothesis import given

from benchmarks.brute_force import information as dense_information
from benchmarks.brute_force import macro_walk, walk_and_visits
from explorer.emergence.search.flows import flows_of, renumbered
from explorer.emergence.search.incremental_ei import (
    break_even,
    drop,
    information,
    joining,
    lift,
    open_ledger,
)
from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network
from explorer.network.stationary import SINK
from tests.emergence.graphs import awkward_graphs, seeds


@given(awkward_graphs, seeds)
def test_every_move_keeps_the_effective_information_exact(graph, seed):
    rng, flows = np.random.default_rng(seed), flows_of(as_network(graph))
    walk, visits = walk_and_visits(graph)
    labels = np.arange(len(graph), dtype=np.int32)
    for _ in range(2):
        ledger = open_ledger(flows, labels)
        for node in rng.permutation(np.flatnonzero(flows.classes != SINK)).astype(np.int32):
            other = rng.choice(np.flatnonzero(flows.classes == flows.classes[node]))
            lift(flows, ledger, node)
            alone = information(ledger)
            if other == node:
                drop(ledger, node, len(graph) + int(node), 0.0)
            else:
                added, limit = joining(ledger, ledger.labels[other]), break_even(ledger)
                drop(ledger, node, int(ledger.labels[other]), added)
                gain = (limit - added) / ledger.totals["rows"][0] / np.log(2)
                assert information(ledger) - alone == pytest.approx(gain, abs=1e-9)
            labels = renumbered(ledger.labels)
            expected = dense_information(macro_walk(walk, visits, labels))
            assert information(ledger) == pytest.approx(expected, abs=1e-5)


def test_first_order_prices_for_long_rows_stay_close():
    network = attachment_network(3000, 3, 1.5, 1)
    flows, labels = flows_of(network), np.minimum(np.arange(3000, dtype=np.int32), 2000)
    ledger, largest = open_ledger(flows, labels), np.bincount(labels).argmax().astype(np.int32)
    assert ledger.groups["row_length"][largest] > 32 and ledger.groups["members"][largest] > 400
    before = information(ledger)
    for node in np.flatnonzero(labels != largest)[-300:].astype(np.int32):
        lift(flows, ledger, node)
        drop(ledger, node, int(largest), joining(ledger, largest))
    exact = information(open_ledger(flows, renumbered(ledger.labels)))
    assert information(ledger) - before == pytest.approx(exact - before, rel=0.01)
