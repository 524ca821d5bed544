import networkx as nx
from hypothesis import given

import explorer as ex
from explorer.network.convert import as_network
from explorer.network.pieces import piece_count, piece_numbers
from tests.definitions import graphs, skeleton


@given(graphs())
def test_pieces_are_the_weak_components_from_the_largest_down(graph):
    expected = sorted(nx.connected_components(skeleton(graph)), key=len, reverse=True)
    number = {node: place for place, nodes in enumerate(expected) for node in nodes}
    network = as_network(graph)
    assert piece_numbers(network).tolist() == [number[node] for node in graph]
    assert piece_count(network) == len(expected)


@given(graphs())
def test_the_largest_piece_keeps_order_attributes_weights_and_direction(graph):
    nx.set_node_attributes(graph, {node: 2 * node for node in graph}, "double")
    nodes = max(nx.connected_components(skeleton(graph)), key=len)
    piece = ex.largest_piece(graph)
    assert list(piece.nodes("double")) == [(node, 2 * node) for node in graph if node in nodes]
    assert piece.is_directed() == graph.is_directed()
    assert piece.number_of_edges() == type(piece)(graph.subgraph(nodes)).number_of_edges()
    kept = [node in nodes for node in graph]
    difference = nx.to_numpy_array(piece) - nx.to_numpy_array(graph)[kept][:, kept]
    assert abs(difference).max() < 1e-12


def test_a_macroscales_largest_piece_keeps_the_members():
    scale = ex.macroscale(nx.Graph([(0, 1), (0, 2), (3, 4)]), [{1, 2}])
    assert dict(ex.largest_piece(scale).nodes(data="members")) == {0: {0}, "μ1": {1, 2}}
