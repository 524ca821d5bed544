from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

from explorer.network.convert import as_network, to_networkx
from tests.definitions import graphs


@given(graphs())
def test_a_graph_becomes_its_adjacency_matrix(graph):
    for weight in ("weight", None):
        network = as_network(graph, weight)
        expected = nx.to_numpy_array(graph, weight=weight)
        np.testing.assert_allclose(network.matrix.toarray(), expected)
        np.testing.assert_allclose(nx.to_numpy_array(to_networkx(network)), expected)
        assert network.matrix.has_canonical_format
        assert (list(network.names), network.directed) == (list(graph), graph.is_directed())
        assert network.indptr.dtype == network.indices.dtype == np.int32
        assert network.weights.dtype == np.float64


@given(graphs())
def test_views_convert_like_their_copies(graph):
    for view in (graph.subgraph(list(graph)[::2]), graph.to_directed(as_view=True)):
        expected = nx.to_numpy_array(view)
        np.testing.assert_allclose(as_network(view).matrix.toarray(), expected)


def test_any_names_and_attributes_come_back():
    graph = nx.Graph([((0, 1), "1"), ("1", 1), (1, frozenset())])
    graph.nodes["1"]["colour"] = "red"
    back = to_networkx(as_network(graph))
    assert nx.utils.graphs_equal(back, graph)
    assert back.nodes["1"] is not graph.nodes["1"]


@pytest.mark.parametrize(
    "form",
    [
        np.array,
        np.ma.array,
        lambda rows: np.array(rows, np.float16),
        lambda rows: np.array(rows, np.uint8),
        lambda rows: sparse.csr_matrix(rows).todense(),
        sparse.csr_array,
        sparse.coo_matrix,
        sparse.lil_array,
        sparse.dia_array,
    ],
)
def test_a_matrix_is_directed_unless_it_is_symmetric(form):
    for rows, directed in (([[0, 2], [2, 1]], False), ([[0, 2], [3, 0]], True)):
        network = as_network(form(rows))
        assert (network.matrix.toarray().tolist(), network.directed) == (rows, directed)


def test_a_sparse_matrix_is_left_as_it_was():
    matrix = sparse.csr_array(([2.0, 0.0, 3.0, 1.0], [1, 0, 1, 0], [0, 3, 4]), (2, 2))
    assert as_network(matrix, None).matrix.toarray().tolist() == [[0, 1], [1, 0]]
    assert (matrix.data.tolist(), matrix.indices.tolist()) == ([2, 0, 3, 1], [1, 0, 1, 0])


def test_no_weight_means_none_for_a_network_too():
    network = as_network(nx.karate_club_graph())
    assert as_network(network) is network
    assert as_network(network, None).is_simple


def test_numbers_of_any_type_are_weights():
    graph = nx.DiGraph()
    graph.add_weighted_edges_from([(0, 1, Fraction(1, 4)), (0, 2, np.int8(3)), (0, 3, True)])
    graph.add_edge(0, 4, colour="red")
    assert as_network(graph).weights.tolist() == [0.25, 3, 1, 1]


@pytest.mark.parametrize("kind", [nx.Graph, nx.MultiDiGraph])
@pytest.mark.parametrize("weight", [-1, np.nan, np.inf, None, "heavy", [1, 2], 1j, 10**400])
def test_a_bad_weight_is_named_with_its_edge(kind, weight):
    graph = kind([("a", "b"), ("a", "b"), ("b", "c", {"weight": weight}), ("c", "d")])
    with pytest.raises(ValueError, match=r"edge \('b', 'c'\) has weight .{1,40}: weights must be"):
        as_network(graph)
    assert as_network(graph, None).size == 4


def test_parallel_weights_that_overflow_are_refused():
    with pytest.raises(ValueError, match=r"edge \(0, 1\) has weight inf"):
        as_network(nx.MultiGraph([(0, 1, {"weight": 1e308})] * 2))


@pytest.mark.parametrize(
    ("graph", "message"),
    [
        (nx.Graph(), "empty"),
        (np.zeros((0, 0)), "empty"),
        (np.zeros((2, 3)), r"square, not of shape \(2, 3\)"),
        (np.zeros(4), "square"),
        (np.eye(2, dtype=complex), "real numbers, not complex128"),
        (np.array([[0, 0], [-2, 0]]), r"edge \(1, 0\) has weight -2.0"),
    ],
)
def test_a_bad_graph_is_refused(graph, message):
    with pytest.raises(ValueError, match=message):
        as_network(graph)


def test_other_objects_are_refused():
    with pytest.raises(TypeError, match="not list"):
        as_network([(0, 1)])
    with pytest.raises(ValueError, match="weight must be the name of an edge attribute"):
        as_network(nx.path_graph(2), lambda *edge: 2)
