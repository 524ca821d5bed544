import copy
import io
import threading

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.panels.emergence import summary
from explorer.panels.emergence.compare import matching_tags
from explorer.panels.emergence.scene import build
from explorer.panels.emergence.state import EmergenceState
from tests.panels.using import choose, downloads, hear, run_code, upload

QUICK = {"pages": ["groups", "export"], "properties": ["nodes"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 5, "m": 5}, "m must be a whole number from 1 to 4, not 5"),
        ({"epsilon": 2}, "epsilon must be a number from 0 to 1, not 2"),
        ({"graph": nx.Graph()}, "empty"),
        ({"graph": nx.Graph([(0, 1, {"weight": -1})])}, "weight -1"),
        ({"graph": nx.path_graph(4), "groups": [{0, 1}, {1, 2}]}, "node 1 is in two groups"),
        ({"graph": "lattice"}, "not 'lattice'"),
        ({"n": 10**6}, "at most 100,000"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        ex.EmergencePanel(**arguments)


def test_a_method_past_its_limit_leaves_the_last_good_state():
    panel = ex.EmergencePanel(n=2500, **QUICK)
    before = panel.scale
    panel.controls["method"].value = "gradient"
    assert "2,500" in panel.error
    assert (panel.scale, panel.controls["method"].value) == (before, "spectral")


def test_a_value_between_the_sliders_steps_is_kept():
    panel = ex.EmergencePanel(alpha=5.123, **QUICK)
    slider = panel.controls["alpha"]
    assert (slider.value, slider.step, slider.max) == (5.123, 0.001, 6)


@pytest.mark.parametrize(
    "names", [["'); 1/0 #", "\n", "<b>"], [frozenset([1]), (1, 2), np.int8(3)]]
)
def test_the_code_holds_any_names_and_the_weight(names):
    graph = nx.Graph([("hub", name, {"w": 1 + index}) for index, name in enumerate(names)])
    untouched = copy.deepcopy(graph)
    panel = ex.EmergencePanel(graph, weight="w", groups=[names[:2]], **QUICK)
    rebuilt = run_code(panel, graph=graph)["scale"]
    assert rebuilt.groups == [set(names[:2])]
    assert rebuilt.causal_emergence == panel.scale.causal_emergence
    assert nx.utils.graphs_equal(graph, untouched)


def test_groups_made_by_hand_are_not_lost_to_a_slider():
    panel = ex.EmergencePanel(**QUICK)
    panel.selection = {0, 1, 2}
    panel.page("groups").buttons["group"].click()
    mine = panel.scale.groups
    panel.controls["alpha"].value = 2
    assert {0, 1, 2} in mine
    assert panel.scale.groups != mine
    panel.undo()
    assert (panel.scale.groups, panel.controls["alpha"].value) == (mine, 1.3)


def test_a_selection_is_read_in_place_and_ends_with_its_network():
    panel = ex.EmergencePanel(**QUICK)
    panel.selection = {149}
    panel.page("export")
    assert panel.selection == {149}
    panel.controls["n"].value = 20
    assert panel.selection == set()
    assert panel.state.page == "export"


def test_saved_groups_reopen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = ex.EmergencePanel(nx.florentine_families_graph(), groups=[{"Medici", "Pazzi"}], **QUICK)
    (tmp_path / "groups.json").write_bytes(downloads(panel)["macroscale.json"])
    other = ex.EmergencePanel(**QUICK)
    upload(other, tmp_path / "groups.json")
    assert other.scale.groups == run_code(other)["scale"].groups == [{"Medici", "Pazzi"}]
    assembly = ex.AssemblyPanel(pages="export")
    upload(assembly, tmp_path / "groups.json")
    assert "opens in the emergence panel" in assembly.error


def test_exports_have_the_dragged_positions():
    panel = ex.EmergencePanel(nx.star_graph(4), **QUICK)
    before = nx.read_graphml(io.BytesIO(downloads(panel)["micro.graphml"]))
    panel.page("groups").on_move({3: (50.0, 0.0)})
    after = nx.read_graphml(io.BytesIO(downloads(panel)["micro.graphml"]))
    assert (
        after.nodes["3"]["x"] == max(x for _, x in after.nodes(data="x")) != before.nodes["3"]["x"]
    )


def test_an_attribute_colours_the_micro_network():
    page = ex.EmergencePanel("karate", **QUICK).page("groups")
    choose(page.colour, "club")
    colouring = page.view.pictures[0].colouring
    clubs = [club for _, club in nx.karate_club_graph().nodes(data="club")]
    assert [colouring.names[code] for code in colouring.codes] == clubs


@pytest.mark.parametrize(
    "graph",
    [
        nx.empty_graph(1),
        nx.empty_graph(3),
        nx.DiGraph([(0, 0), (0, 1), (2, 1), (3, 4)]),
        nx.Graph([("\ud800", "b")]),
    ],
)
def test_every_page_draws_odd_graphs(graph):
    panel = ex.EmergencePanel(graph, pages=["groups", "spectrum", "walkers", "compare"])
    for name in panel.pages:
        panel.page(name)
        assert panel.error == ""


def test_a_chart_gives_its_data():
    panel = ex.EmergencePanel(**QUICK)
    chart, sent = panel.page("groups").chart, []
    chart.send = lambda content, buffers: sent.extend(buffers)
    hear(chart, event="request", name="chart.csv", ticket="")
    values = np.loadtxt(io.BytesIO(sent[0]), delimiter=",", skiprows=1)
    assert values[:, 1].max() == pytest.approx(panel.scale.causal_emergence)


def test_compared_groups_share_colours_where_they_overlap():
    model, tags = np.array([0, 0, 0, 1, 1, -1, -1, -1]), np.array([2, 2, 1, 1, 1, 0, 0, -1])
    assert matching_tags(tags, model).tolist() == [0, 0, 1, 1, 1, 2, 2, -1]


def headline(panel):
    return panel.headline(panel.settled())


def test_a_generators_own_parameter_has_a_control_a_link_key_and_code():
    panel = ex.EmergencePanel("small_world", n=40, m=2, rewiring=0.3, **QUICK)
    assert [panel.controls[name].layout.display for name in ("rewiring", "alpha")] == [None, "none"]
    panel.controls["rewiring"].value = 0.6
    expected = ex.example_network("small_world", 40, 2, seed=1, rewiring=0.6)
    assert panel.graph.edges == run_code(panel)["graph"].edges == expected.edges
    assert panel.state.arguments()["rewiring"] == 0.6
    with pytest.raises(TypeError, match="no argument 'rewire'"):
        ex.EmergencePanel(rewire=0.3)


def test_found_groups_reopen_under_their_methods_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scale = ex.coarse_grain(nx.les_miserables_graph(), "greedy", seed=7)
    ex.save(scale, "found.json")
    panel = ex.EmergencePanel(**QUICK)
    upload(panel, tmp_path / "found.json")
    assert panel.scale.groups == run_code(panel)["scale"].groups == scale.groups
    assert "hand" not in headline(panel)["detail"]
    assert panel.scene.origin.startswith("Greedy")


def test_a_methods_limit_does_not_discard_an_upload(tmp_path):
    (tmp_path / "large.csv").write_text("".join(f"hub,leaf {leaf}\n" for leaf in range(2100)))
    panel = ex.EmergencePanel(n=20, method="gradient", **QUICK)
    upload(panel, tmp_path / "large.csv")
    assert (panel.error, len(panel.graph)) == ("", 2101)


def test_a_second_press_of_group_adds_nothing_to_undo():
    panel = ex.EmergencePanel(**QUICK)
    panel.selection = {0, 1, 2}
    for _ in range(2):
        panel.page("groups").buttons["group"].click()
    assert len(panel.history.past) == 1


def test_the_layout_does_not_depend_on_the_path_of_moves():
    direct, wandering = ex.EmergencePanel(alpha=2, **QUICK), ex.EmergencePanel(**QUICK)
    for alpha in (4, -1, 2):
        wandering.controls["alpha"].value = alpha
    assert np.array_equal(direct.settled().subject.positions, wandering.settled().subject.positions)


def test_a_cancelled_search_claims_nothing():
    stop, state = threading.Event(), EmergenceState.from_arguments(method="refined")
    stop.set()
    words = summary.headline(build(state, None, stop, lambda scene: None))
    assert words["detail"] == "Nothing is grouped (search cancelled)"


def test_no_epsilon_is_called_best_if_it_loses():
    graph = nx.les_miserables_graph()
    assert ex.spectral_sweep(graph).at(0, 2).causal_emergence < 0
    page = ex.EmergencePanel(graph, min_samples=2, **QUICK).page("groups")
    assert page.chart.cursor == {"y": 0, "text": "No ε gains, so nothing is grouped"}


def test_compares_limit_goes_with_its_cause():
    page = ex.EmergencePanel(n=2100, pages=["compare"], properties=["nodes"]).page("compare")
    words = page.children[2].children[1]
    page.methods[1].value = "gradient"
    assert "not 2,100" in words.value
    page.methods[1].value = "spectral"
    assert "not 2,100" not in words.value
