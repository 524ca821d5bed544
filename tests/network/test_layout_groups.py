"""Gathered groups, macro-nodes, given positions, curved edges, and layouts along a slider."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist, pdist, squareform

from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network
from explorer.network.layout import family
from explorer.network.layout.bends import edge_bends
from explorer.network.layout.edges import drawn_edges
from explorer.network.layout.given import own_positions
from explorer.network.layout.groups import gathered, group_centres
from explorer.network.layout.positions import node_positions
from explorer.network.parameters import Parameter

ALPHA = Parameter("alpha", "α", "", 1.3, slider=(-1, 4, 0.05))


def test_group_centres_are_means():
    positions, labels = np.random.default_rng(1).random((30, 2)), np.arange(30) % 4
    means = [positions[labels == label].mean(axis=0) for label in range(4)]
    assert group_centres(positions, labels) == pytest.approx(np.array(means))


@given(st.integers(2, 300), st.integers(1, 200), st.sampled_from([0, 0.3, 1]), st.integers(0, 99))
def test_no_stranger_lies_among_gathered_members(size, groups, spread, seed):
    rng = np.random.default_rng(seed)
    labels = np.unique(rng.integers(0, groups, size) ** 2 // groups, return_inverse=True)[1]
    positions = gathered(spread * size**0.5 * rng.random((size, 2)), labels)
    apart = cdist(group_centres(positions, labels), positions)
    for label in np.flatnonzero(np.bincount(labels) > 1):
        inside = labels == label
        assert apart[label, ~inside].min(initial=np.inf) > apart[label, inside].max() + 0.5
        assert pdist(positions[inside]).min() > 0.4  # The width of a node as drawn.


def along(alpha, n=150):
    values = {"n": n, "m": 1, "alpha": alpha, "seed": 1}
    return family.positions_along(attachment_network(**values), attachment_network, values, ALPHA)


def test_a_layout_along_a_slider_does_not_depend_on_the_path():
    alphas = [2.4, -0.5, 1.3, 0.85, 9.0]
    first = [along(alpha) for alpha in alphas]
    family._anchor.cache_clear()
    assert np.array_equal(first, [along(alpha) for alpha in reversed(alphas)][::-1])


def test_a_step_of_the_slider_moves_nodes_far_less_than_a_fresh_layout_does():
    def moves(layouts):
        return np.median(np.linalg.norm(np.diff(layouts, axis=0), axis=2))

    alphas = np.arange(0.5, 2, 0.05)
    fresh = [node_positions(attachment_network(150, 1, alpha, 1)) for alpha in alphas]
    assert moves([along(alpha) for alpha in alphas]) < moves(fresh) / 3


@pytest.mark.parametrize(
    ("rows", "rising"),
    [
        ([{"x": 0, "y": 0}, {"x": "30", "y": 40.0}], 1),
        ([{"pos": (0, 0)}, {"pos": np.array([3, 4])}], 1),
        ([{"_pos": "1, 1"}, {"_pos": "4, 5"}], 1),
        ([{"Longitude": 0, "Latitude": 0}, {"Longitude": 6, "Latitude": 8}], -1),
        ([{"x": 0, "y": 0}, {"x": 3}], None),
        ([{"x": 0, "y": 0}, {"x": 3, "y": np.nan}], None),
        ([{"x": 1, "y": 1}, {"x": 1, "y": 1}], None),
        ([{"pos": "noun"}, {"pos": "verb"}], None),
        ([{"position": 1}, {"position": 2}], None),
    ],
)
def test_own_positions_are_read_from_attributes(rows, rising):
    graph = nx.Graph()
    graph.add_nodes_from(enumerate(rows))
    positions = own_positions(as_network(graph))
    if rising is None:
        assert positions is None
    else:
        across, down = positions[1] - positions[0]
        assert across > 0 and down / across == pytest.approx(rising * 4 / 3)


@given(st.integers(3, 7), st.integers(0, 999))
def test_no_edge_of_a_chain_in_a_row_runs_through_a_node(size, seed):
    ends = np.array(nx.gnp_random_graph(size, 0.5, seed, directed=True).edges, int).reshape(-1, 2)
    points = np.arange(size) * np.exp(1j * seed)
    bends = edge_bends(np.column_stack([points.real, points.imag]), np.full(size, 0.2), ends)
    t = np.linspace(0, 1, 300)[:, None]
    for (source, target), bend in zip(ends, bends, strict=True):
        curve = points[source] + (points[target] - points[source]) * (t + 4j * bend * t * (1 - t))
        assert abs(curve - np.delete(points, [source, target])).min() > 0.18


def test_a_dense_network_keeps_each_nodes_strongest_edges():
    matrix = squareform(np.random.default_rng(1).random(200 * 199 // 2))
    ends, weights = drawn_edges(as_network(matrix))
    strongest = {frozenset((i, j)) for i in range(200) for j in np.argsort(-matrix[i])[:20]}
    assert set(map(frozenset, ends.tolist())) == strongest and len(ends) == len(strongest)
    assert np.array_equal(weights, matrix[tuple(ends.T)])
