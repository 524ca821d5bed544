import copy
import io

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as ex
from explorer.emergence.search.methods import METHODS
from explorer.network.generators.examples import EXAMPLES
from explorer.panels.emergence.pictures import matching_tags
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


ACTIONS = st.one_of(
    st.tuples(st.just("network"), st.sampled_from(list(EXAMPLES))),
    st.tuples(st.just("method"), st.sampled_from(list(METHODS))),
    st.tuples(st.sampled_from(["alpha", "epsilon"]), st.sampled_from([0.0, 0.55, 0.9])),
    st.tuples(st.sampled_from(["m", "seed", "min_samples"]), st.integers(2, 4)),
    st.tuples(st.sampled_from(["group", "ungroup", "undo"]), st.integers(2, 9)),
)


@settings(max_examples=30)
@given(st.lists(ACTIONS, max_size=6))
def test_the_code_rebuilds_whatever_is_shown(actions):
    panel = ex.EmergencePanel(n=30, **QUICK)
    for name, value in actions:
        if name in panel.controls:
            panel.controls[name].value = value
        else:
            panel.selection = list(panel.graph)[:value]
            panel.page("groups").buttons[name].click()
    assert panel.error == ""
    rebuilt = run_code(panel)["scale"]
    assert rebuilt.groups == panel.scale.groups
    assert rebuilt.causal_emergence == pytest.approx(panel.scale.causal_emergence)
    panel.close()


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
    assert panel.children[-1].children[0].selected_index == 1


def test_saved_groups_reopen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = ex.EmergencePanel(nx.florentine_families_graph(), groups=[{"Medici", "Pazzi"}], **QUICK)
    (tmp_path / "groups.json").write_bytes(downloads(panel)["macroscale.json"])
    other = ex.EmergencePanel(**QUICK)
    upload(other, tmp_path / "groups.json")
    assert other.scale.groups == run_code(other)["scale"].groups == [{"Medici", "Pazzi"}]
    assembly = ex.AssemblyPanel(pages="export")
    upload(assembly, tmp_path / "groups.json")
    assert "open it in the emergence panel" in assembly.error


def test_exports_have_the_dragged_positions():
    panel = ex.EmergencePanel(nx.star_graph(4), **QUICK)
    before = nx.read_graphml(io.BytesIO(downloads(panel)["micro.graphml"]))
    panel.page("groups").view.moved = {"3": [50.0, 0.0]}
    after = nx.read_graphml(io.BytesIO(downloads(panel)["micro.graphml"]))
    assert (
        after.nodes["3"]["x"] == max(x for _, x in after.nodes(data="x")) != before.nodes["3"]["x"]
    )


def test_an_attribute_colours_the_micro_network():
    page = ex.EmergencePanel("karate", **QUICK).page("groups")
    choose(page.colour, "club")
    picture = page.view.pictures[0]
    clubs = [club for _, club in nx.karate_club_graph().nodes(data="club")]
    assert [picture.legend[tag] for tag in picture.tags] == clubs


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
