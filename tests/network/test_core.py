import pickle

import networkx as nx
import numpy as np
from hypothesis import given

from explorer.network.convert import as_network
from explorer.network.core import Network
from tests import definitions
from tests.definitions import graphs


@given(graphs())
def test_the_skeleton_drops_weights_directions_and_loops(graph):
    skeleton = as_network(graph).skeleton
    expected = nx.to_numpy_array(definitions.skeleton(graph))
    np.testing.assert_array_equal(skeleton.matrix.toarray(), expected)
    assert skeleton.matrix.has_canonical_format
    assert skeleton.skeleton is skeleton
    assert skeleton.indptr.dtype == skeleton.indices.dtype == np.int32


@given(graphs())
def test_the_walk_divides_each_row_by_its_sum(graph):
    matrix = nx.to_numpy_array(graph)
    strength = matrix.sum(axis=1, keepdims=True)
    walk = as_network(graph).walk
    np.testing.assert_allclose(walk.matrix.toarray() * strength, matrix)
    assert len(walk.weights) == np.count_nonzero(matrix)


def test_extreme_weights_neither_overflow_nor_vanish():
    walk = as_network(np.array([[1e308, 1e308, 1e-300], [5e-324, 0, 5e-324], [0, 0, 0]])).walk
    np.testing.assert_allclose(walk.weights, [0.5, 0.5, 0, 0.5, 0.5], atol=1e-300)
    assert walk.weights.all()


def test_a_simple_network_has_no_loops_or_repeats():
    network = Network.simple(100_000, [(99_999, 1), (1, 99_999), (2, 2), (0, 1)])
    assert network.edges()[0].tolist() == [[0, 1], [1, 99_999]]
    assert (
        repr(pickle.loads(pickle.dumps(network))) == "Network(100,000 nodes, 2 edges, undirected)"
    )
    assert Network.simple(2, []).degrees.tolist() == [0, 0]


def test_a_node_goes_by_its_label_or_else_its_name():
    graph = nx.path_graph(5)
    assert as_network(graph).labels == ["0", "1", "2", "3", "4"]
    nx.set_node_attributes(graph, {0: "Oslo", 1: " ", 2: float("nan"), 3: 0}, "label")
    assert as_network(graph).labels == ["Oslo", "1", "2", "0", "4"]
