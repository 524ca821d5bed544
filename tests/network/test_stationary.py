import networkx as nx
import numpy as np
import pytest
from hypothesis import given

from benchmarks.brute_force import realms, walk_and_visits
from explorer.network import stationary_solver
from explorer.network.convert import as_network
from explorer.network.stationary import SINK, TRANSIENT, occupancy
from tests.emergence.graphs import awkward_graphs


def assert_proportional_within_realms(graph, tolerance):
    found, expected = occupancy(as_network(graph)).visits, walk_and_visits(graph)[1]
    realm = realms(graph)
    for number in np.unique(realm[expected > 0]):
        ours, theirs = found[realm == number], expected[realm == number]
        assert ours / ours.sum() == pytest.approx(theirs / theirs.sum(), rel=tolerance, abs=1e-8)


@given(awkward_graphs)
def test_visits_match_the_dense_resolvent(graph):
    assert_proportional_within_realms(graph, 1e-4)


@pytest.mark.parametrize("kind", ["mixing", "leaking", "slow"])
def test_large_graphs_match_the_dense_resolvent(kind):
    graph = nx.gnm_random_graph(900, 2700 if kind != "slow" else 3, seed=1, directed=True)
    if kind != "leaking":
        nx.add_cycle(graph, range(900))
    assert_proportional_within_realms(graph, 1e-5)


def test_classes_and_their_shares_of_the_walkers():
    graph = nx.DiGraph([(0, 1), (0, 3), (0, 4), (1, 2), (2, 1), (3, 3)])
    found = occupancy(as_network(graph))
    start, first, loop, sink, second = found.classes
    assert (start, sink) == (TRANSIENT, SINK)
    assert first == second != loop and min(first, loop) > TRANSIENT
    assert found.visits[[0, 3]] == pytest.approx([1, 4 / 3])
    assert (found.visits[1] + found.visits[4]) / found.visits[2] == pytest.approx(7 / 4)


def test_a_steep_drift_stays_finite_and_positive():
    graph = nx.DiGraph()
    nx.add_path(graph, range(2000), weight=9)
    nx.add_path(graph, range(1999, -1, -1), weight=1)
    visits = occupancy(as_network(graph)).visits
    assert (visits > 0).all()
    assert visits[-2] / visits[-3] == pytest.approx(9)


@pytest.mark.parametrize("leaks", [False, True])
def test_a_long_tail_on_a_well_mixed_core_needs_no_large_factorisation(monkeypatch, leaks):
    graph = nx.gnm_random_graph(600, 6000, seed=1, directed=True)
    graph.add_edges_from(nx.path_graph(range(599, 1400)).to_directed().edges)
    if leaks:
        graph.add_edge(0, "sink")
    factorise, sizes = stationary_solver._factorise, []
    monkeypatch.setattr(
        stationary_solver,
        "_factorise",
        lambda step, supply: sizes.append(len(supply)) or factorise(step, supply),
    )
    assert_proportional_within_realms(graph, 1e-3)
    assert max(sizes, default=0) <= 500
