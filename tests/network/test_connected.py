from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from explorer.network.generators.connected import connected_edges


def graph_of(nodes, edges):
    graph = nx.empty_graph(nodes)
    graph.add_edges_from(edges)
    return graph


@pytest.mark.parametrize(
    ("nodes", "edges"), [(3, 2), (4, 3), (4, 4), (4, 5), (5, 4), (5, 5), (5, 6), (5, 8), (6, 6)]
)
def test_uniform_against_exhaustive_enumeration(nodes, edges):
    candidates = combinations(combinations(range(nodes), 2), edges)
    every = [frozenset(ends) for ends in candidates if nx.is_connected(graph_of(nodes, ends))]
    draws = (connected_edges(nodes, edges, stream) for stream in range(max(3000, 6 * len(every))))
    seen = Counter(frozenset(map(tuple, np.sort(ends).tolist())) for ends in draws)
    assert set(seen) <= set(every)
    assert stats.chisquare([seen[graph] for graph in every]).pvalue > 0.001


def test_larger_graphs_match_those_found_by_rejection():
    def summary(graph):
        return nx.transitivity(graph), nx.wiener_index(graph), max(dict(graph.degree).values())

    draws = (nx.gnm_random_graph(16, 19, seed) for seed in range(4000))
    theirs = [summary(graph) for graph in draws if nx.is_connected(graph)]
    ours = [summary(graph_of(16, connected_edges(16, 19, stream))) for stream in range(1500)]
    assert len(theirs) > 500
    assert (stats.ttest_ind(ours, theirs).pvalue > 0.001).all()


@given(st.integers(1, 60), st.floats(0, 1), st.integers(0, 2**50))
def test_simple_and_connected_from_trees_to_complete_graphs(nodes, density, stream):
    edges = nodes - 1 + round(density * (nodes - 1) * (nodes - 2) / 2)
    graph = graph_of(nodes, connected_edges(nodes, edges, stream).tolist())
    assert (len(graph), graph.number_of_edges(), nx.number_of_selfloops(graph)) == (nodes, edges, 0)
    assert nx.is_connected(graph)


@pytest.mark.parametrize("edges", [19_999, 20_000, 30_000])
def test_large_sparse_graphs_where_rejection_would_never_end(edges):
    graph = graph_of(20_000, connected_edges(20_000, edges, 1).tolist())
    assert graph.number_of_edges() == edges and nx.is_connected(graph)


@pytest.mark.parametrize("edges", [3, 11])
def test_impossible_counts_are_refused(edges):
    with pytest.raises(ValueError, match=f"from 4 to 10, not {edges}"):
        connected_edges(5, edges, 1)
