from fractions import Fraction

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy import sparse

import explorer as ex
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


def assert_same_network(found, expected):
    assert (list(found.names), found.directed) == (list(expected.names), expected.directed)
    assert found.pattern == expected.pattern
    np.testing.assert_allclose(found.weights, expected.weights)


@given(graphs())
def test_an_igraph_graph_converts_like_the_networkx_one(graph):
    other = igraph.Graph.from_networkx(graph)
    for weight in ("weight", None):
        assert_same_network(as_network(other, weight), as_network(graph, weight))
    assert other.vs["_nx_name"] == list(graph)


def test_igraph_names_attributes_and_missing_weights():
    graph = igraph.Graph.Formula("a-b-c")
    graph.vs[0]["colour"], graph.es[0]["weight"] = "red", 3
    network = as_network(graph)
    assert (network.names, network.attributes) == (["a", "b", "c"], [{"colour": "red"}, {}, {}])
    assert network.edges()[1].tolist() == [3, 1]
    graph.es[1]["weight"] = -1
    with pytest.raises(ValueError, match=r"edge \('b', 'c'\) has weight -1"):
        as_network(graph)
    graph.vs["name"] = ["a", "a", "c"]
    assert list(as_network(graph, None).names) == [0, 1, 2]
    with pytest.raises(ValueError, match="empty"):
        as_network(igraph.Graph())


def test_a_data_frame_is_a_list_of_edges_or_a_labelled_matrix():
    graph = nx.les_miserables_graph()
    assert nx.utils.graphs_equal(to_networkx(as_network(nx.to_pandas_edgelist(graph))), graph)
    matrix = nx.to_pandas_adjacency(graph)
    assert_same_network(as_network(matrix), as_network(graph))
    assert_same_network(as_network(matrix[sorted(graph)]), as_network(graph))
    matrix.loc["Myriel", "Napoleon"] = np.nan
    with pytest.raises(ValueError, match=r"edge \('Myriel', 'Napoleon'\) has weight nan"):
        as_network(matrix)


def test_a_macroscale_stands_for_its_macro_network():
    scale = ex.macroscale(nx.star_graph(7), [range(1, 8)])
    assert list(as_network(scale).names) == [0, "μ1"]
    assert ex.effective_information(scale) == pytest.approx(1)


@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_correlation_matrix_is_undirected(dtype):
    matrix = abs(np.corrcoef(np.random.default_rng(1).random((40, 30)), dtype=dtype))
    matrix[matrix < 0.4] = 0
    assert (matrix != matrix.T).any()
    for form in (matrix, sparse.csr_array(matrix), pd.DataFrame(matrix)):
        network = as_network(form)
        assert not network.directed
        assert not (network.matrix != network.matrix.T).nnz
        assert ex.properties(form, "entropy_rate")["entropy_rate"] > 0


def test_a_slight_but_real_asymmetry_is_a_direction():
    assert as_network(np.array([[0, 1], [1 + 1e-7, 0]])).directed
    assert as_network(np.array([[1, 1e-20], [2e-20, 1]])).directed


@pytest.mark.parametrize(
    "form", [nx.Graph, nx.MultiDiGraph, igraph.Graph.from_networkx, nx.to_pandas_edgelist]
)
def test_a_mistyped_weight_lists_the_attributes(form):
    graph = nx.Graph([("a", "b", {"weight": 2, "flow": 3}), ("b", "c", {"weight": 1, "flow": 1})])
    with pytest.raises(ValueError, match=r"'wieght'.*('weight', 'flow'|'flow', 'weight')"):
        as_network(form(graph), "wieght")
    assert as_network(form(graph), "flow").weights.max() == 3


def test_only_a_weight_that_no_edge_has_is_refused():
    for graph in (nx.path_graph(3), np.eye(2)):
        with pytest.raises(ValueError, match="weight='flow': the edges have none"):
            as_network(graph, "flow")
    graph = nx.Graph([(0, 1), (1, 2, {"flow": 2})])
    assert as_network(graph, "flow").edges()[1].tolist() == [1, 2]
    assert as_network(nx.empty_graph(2), "flow").size == 2


@pytest.mark.filterwarnings("error")
def test_a_matrix_whose_columns_sum_to_one_is_told_that_rows_are_sources():
    walk = np.array([[0.33, 0.33, 0.33], [0.5, 0, 0.5], [1, 0, 0]])
    with pytest.warns(UserWarning, match="rows are taken as sources") as caught:
        ex.effective_information(walk.T)
    assert caught[0].filename == __file__
    as_network(walk)
    as_network(np.roll(np.eye(3), 1, axis=0))
