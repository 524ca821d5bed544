from collections import Counter, defaultdict
from itertools import combinations, permutations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from networkx.algorithms.threshold import is_threshold_graph
from scipy import stats

from explorer.network.controls.sampling import control_streams, draw_control, fit_sampler
from explorer.network.controls.swaps import forced_edges
from explorer.network.convert import as_network
from explorer.network.core import Network
from tests import definitions
from tests.definitions import graphs


def edge_set(ends):
    return frozenset((min(edge), max(edge)) for edge in ends if edge[0] != edge[1])


def tally(network, model, samples):
    streams = control_streams(np.random.default_rng(1), samples)
    return Counter(map(edge_set, fit_sampler(network, model).draw(streams).tolist()))


def assert_drawn_in_proportion(counts, chances):
    assert set(counts) == set(chances)
    expected = np.array(list(chances.values())) * counts.total() / sum(chances.values())
    assert stats.chisquare([counts[graph] for graph in chances], expected).pvalue > 1e-3


@pytest.fixture(scope="module")
def by_degrees():
    """Every graph on six labelled nodes."""
    found = defaultdict(list)
    for edges in range(16):
        for graph in combinations(combinations(range(6), 2), edges):
            ends = sum(graph, ())
            found[tuple(map(ends.count, range(6)))].append(frozenset(graph))
    return found


@pytest.mark.parametrize("size", [6, 1100], ids=["matrix", "hash table"])
@pytest.mark.parametrize(
    "degrees",
    [
        (1, 1, 1, 1, 0, 0),
        (1, 1, 1, 1, 1, 1),
        (2, 2, 2, 2, 2, 2),
        (3, 3, 2, 2, 1, 1),
        (4, 2, 2, 2, 1, 1),
        (5, 3, 2, 2, 2, 2),
        (4, 4, 3, 3, 2, 2),
        (3, 3, 3, 3, 3, 3),
    ],
)
def test_swaps_are_uniform_over_all_graphs_with_the_degrees(by_degrees, degrees, size):
    possible = by_degrees[degrees]
    counts = tally(Network.simple(size, sorted(possible[0])), "degree", 6000)
    assert_drawn_in_proportion(counts, dict.fromkeys(possible, 1))


def test_forced_edges_are_those_that_all_graphs_with_the_degrees_share(by_degrees):
    for possible in by_degrees.values():
        ends = np.array(sorted(possible[0]), np.int32).reshape(-1, 2)
        assert edge_set(ends[forced_edges(6, ends)].tolist()) == frozenset.intersection(*possible)


def test_exactly_the_threshold_graphs_are_rigid():
    for graph in nx.graph_atlas_g()[1:]:
        assert bool(fit_sampler(as_network(graph), "degree").rigid) == is_threshold_graph(graph)


def test_one_possible_swap_among_many_edges_is_found():
    """A path of four nodes, each also joined to a clique, which has neighbours of its own."""
    graph = nx.path_graph(4)
    graph.add_edges_from((hub, node) for hub in range(4, 20) for node in range(80) if node != hub)
    counts = tally(as_network(graph), "degree", 400)
    assert len(counts) == 2
    assert_drawn_in_proportion(counts, dict.fromkeys(counts, 1))


@pytest.mark.parametrize(
    "graph",
    [nx.ring_of_cliques(30, 5), nx.ring_of_cliques(240, 5), nx.wheel_graph(100)],
    ids=["matrix", "hash table", "hub"],
)
def test_controls_keep_no_more_of_the_graph_than_of_each_other(graph):
    network = as_network(graph)
    first, *others = tally(network, "degree", 120)
    start = edge_set(network.edges()[0].tolist())
    overlaps = [[len(reference & other) for other in others] for reference in (start, first)]
    assert stats.ttest_ind(*overlaps).pvalue > 1e-3


@pytest.mark.parametrize(("size", "edges"), [(4, 3), (5, 2), (5, 8)])
def test_erdos_renyi_controls_are_uniform(size, edges):
    possible = list(combinations(combinations(range(size), 2), edges))
    counts = tally(Network.simple(size, possible[0]), "er", 4000)
    assert_drawn_in_proportion(counts, dict.fromkeys(map(frozenset, possible), 1))


def test_configuration_controls_follow_all_matchings_of_stubs():
    orders = permutations([0, 1, 1, 2, 2, 3])
    chances = Counter(edge_set(zip(order[::2], order[1::2], strict=True)) for order in orders)
    assert_drawn_in_proportion(tally(as_network(nx.path_graph(4)), "configuration", 4000), chances)


@given(graphs(most_nodes=20))
def test_each_model_keeps_what_it_says(graph):
    degrees = np.array([degree for _, degree in definitions.skeleton(graph).degree])
    control = draw_control(graph, "degree", 1)
    assert (list(control.names), control.degrees.tolist()) == (list(graph), degrees.tolist())
    assert (draw_control(graph, "configuration", 1).degrees <= degrees).all()
    assert draw_control(graph, "er", 1).degrees.sum() == degrees.sum()


@pytest.mark.parametrize("graph", [nx.gnp_random_graph(60, 0.9, seed=1), nx.wheel_graph(3000)])
def test_dense_and_large_graphs_keep_their_degrees(graph):
    control = draw_control(graph, "degree", 1)
    assert control.degrees.tolist() == [degree for _, degree in graph.degree]
    assert edge_set(control.edges()[0].tolist()) != edge_set(graph.edges)
