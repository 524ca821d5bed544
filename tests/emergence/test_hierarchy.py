from itertools import combinations, pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import explorer as ex
from explorer.network.generators.attachment import attachment_network
from tests.brute_force import information, macro_walk, realms, walk_and_visits
from tests.emergence.graphs import StopAfter, awkward_graphs


@settings(max_examples=40)
@given(awkward_graphs)
def test_every_size_is_nested_allowed_and_scored(graph):
    ladder, realm = ex.hierarchy(graph, seed=1), realms(graph)
    walk, visits = walk_and_visits(graph)
    assert ladder.complete
    assert ladder.nodes.tolist() == list(range(len(graph), len(set(realm)) - 1, -1))
    scales = [ladder.at(nodes) for nodes in ladder.nodes]
    for scale, row in zip(scales, ladder.table.itertuples(), strict=True):
        expected = information(macro_walk(walk, visits, scale.labels))
        assert len(scale.tags) == row.nodes == len(set(zip(scale.labels, realm, strict=True)))
        assert row.causal_emergence == pytest.approx(expected - information(walk), abs=1e-5)
        if row.nodes > 1:
            assert row.effectiveness == pytest.approx(expected / np.log2(row.nodes), abs=1e-5)
    for finer, coarser in pairwise(scales):
        assert len(set(zip(finer.labels, coarser.labels, strict=True))) == len(finer.tags)
    assert ladder.best.causal_emergence == pytest.approx(ladder.gains.max(), abs=1e-8)


@given(awkward_graphs)
def test_the_best_is_that_of_coarse_grain_unless_it_gains_more(graph):
    found, best = ex.coarse_grain(graph, seed=3), ex.hierarchy(graph, seed=3).best
    assert best.groups == found.groups or best.causal_emergence > found.causal_emergence


def test_groups_keep_their_tags_as_they_merge():
    ladder = ex.hierarchy(nx.les_miserables_graph(), seed=1)
    assert sorted(set(ladder.best.tags) - {-1}) == list(range(len(ladder.best.groups)))
    for finer, coarser in pairwise(map(ladder.at, ladder.nodes)):
        assert len(set(coarser.tags) - {-1}) == len(coarser.groups)
        sizes = np.bincount(finer.labels)[finer.labels]
        for label, tag in enumerate(coarser.tags):
            inside = coarser.labels == label
            if sizes[inside].max() > 1:
                assert tag in finer.node_tags[inside & (sizes == sizes[inside].max())]


def test_it_follows_the_merges_of_trying_every_pair():
    graph = nx.karate_club_graph()
    ladder, (walk, visits) = ex.hierarchy(graph, seed=1), walk_and_visits(graph)
    labels, gaps = ladder.best.labels, []
    while (size := labels.max() + 1) > 2:
        options = np.array(
            [
                np.where(labels == b, a, labels - (labels > b))
                for a, b in combinations(range(size), 2)
            ]
        )
        values = information(macro_walk(walk, visits, options))
        labels = options[values.argmax()]
        gaps.append(values.max() - ladder.at(size - 1).effective_information)
    assert np.mean(gaps) < 0.01


def test_a_found_macroscale_gives_the_same_hierarchy():
    graph = nx.les_miserables_graph()
    found = ex.coarse_grain(graph, seed=2)
    first, second = ex.hierarchy(graph, seed=2), ex.hierarchy(graph, seed=2, through=found)
    assert first.table.equals(second.table)


def test_a_size_that_beats_the_given_macroscale_becomes_the_best():
    given = ex.macroscale(nx.star_graph(7), [{2, 5}])
    ladder = ex.hierarchy(nx.star_graph(7), through=given)
    assert ladder.at(7).groups == [{2, 5}]
    assert ladder.best.groups == [set(range(1, 8))]


def test_the_curve_of_a_large_graph_is_close_to_exact():
    ladder = ex.hierarchy(attachment_network(5000, 2, 1.3, 1), seed=1)
    for nodes in 4500, 3000, 2100, 1500, 40, 2:
        error = ladder.gains[5000 - nodes] - ladder.at(nodes).causal_emergence
        assert abs(error) < (1e-4 if nodes > 2000 else 1e-8)


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(4), nx.DiGraph([(0, 1)])])
def test_a_network_with_nothing_to_merge_has_one_size(graph):
    ladder = ex.hierarchy(graph)
    assert ladder.nodes.tolist() == [len(graph)] and ladder.best.groups == []
    assert ladder.table.causal_emergence.tolist() == [0.0]


@pytest.mark.parametrize("calls", [0, 3, 30, 100, 300])
def test_stopping_keeps_the_best_so_far(calls):
    stop = StopAfter(calls)
    ladder = ex.hierarchy(attachment_network(60, 2, 1.5, 1), seed=1, stop=stop)
    assert ladder.complete == (stop.left >= 0)
    assert ladder.best.causal_emergence >= ladder.gains.max() - 1e-9
    assert len(ladder.at(ladder.nodes[-1]).tags) == ladder.nodes[-1]


def test_bad_input():
    graph = nx.DiGraph([(0, 1), (1, 0), (2, 0), (2, 3)])
    with pytest.raises(ValueError, match="nodes must be a whole number from 3 to 4, not 2"):
        ex.hierarchy(graph).at(2)
    with pytest.raises(ValueError, match="through must be a macroscale of this graph"):
        ex.hierarchy(graph, through=ex.coarse_grain(nx.path_graph(4)))
    with pytest.raises(ValueError, match="holds a sink"):
        ex.hierarchy(graph, through=ex.macroscale(graph, [{2, 3}]))
    with pytest.raises(ValueError, match="closed class"):
        ex.hierarchy(graph, through=ex.macroscale(graph, [{1, 2}]))
