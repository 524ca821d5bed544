"""What the network view sends to the page."""

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.plotting.scales import scale_pictures
from explorer.views.network import NetworkView


@pytest.mark.parametrize(
    ("arrangement", "resent"), [("layout", {"paint0"}), ("gathered", {"paint0", "places0"})]
)
def test_new_groups_do_not_resend_the_micro_network_or_clear_the_selection(arrangement, resent):
    view, scale = NetworkView(), ex.macroscale(nx.path_graph(9), [[0, 1]])
    view.show(*scale_pictures(scale, arrangement=arrangement), selected=[4])
    sent = []
    view._send = lambda message, buffers: sent.append(set(message["state"]))
    view.show(*scale_pictures(scale.group([6, 7]), arrangement=arrangement))
    assert sent == [resent | {"graph1", "places1", "paint1"}]
    assert view.selected == [4]


def test_attributes_travel_only_in_the_private_trait():
    graph, view = nx.path_graph(3), NetworkView()
    nx.set_node_attributes(graph, "secret", "note")
    view.show(*scale_pictures(ex.macroscale(graph, [[0, 1]])))
    holders = [name for name, value in view.get_state().items() if "secret" in repr(value)]
    assert holders == list(view.traits(private=True)) == ["details"]


@pytest.mark.parametrize("graph", [nx.empty_graph(2), nx.empty_graph(1, nx.DiGraph), np.eye(1)])
@pytest.mark.parametrize("arrangement", ["gathered", "matrix"])
def test_networks_with_nothing_to_join_are_shown(graph, arrangement):
    view = NetworkView()
    view.show(*scale_pictures(ex.macroscale(graph, []), arrangement=arrangement))
    assert np.isfinite(view.places0["frame"]).all() and view.paint1["title"].startswith("Macro")
