import networkx as nx
import numpy as np
import pytest

import explorer as ex
from tests.panels.using import run_code, upload


def test_a_link_restores_the_assembly():
    demo = ex.Demo("")
    panel = demo.explorer.assembly
    for name, value in {"p": 0.75, "seed": 9, "history_loss": 5, "erase_history": True}.items():
        panel.controls[name].value = value
    panel.controls["max_merges"].label = "No limit"
    panel.controls["another_future"].click()
    panel.controls["back"].click()
    other = ex.Demo(demo.link.query).explorer.assembly
    assert (other.trajectory, other.state.step) == (panel.trajectory, 11)


def test_a_link_keeps_the_page_the_futures_and_the_other_panel():
    demo = ex.Demo("panel=assembly&steps=8&history_loss=3&future=2")
    panel = demo.explorer.assembly
    assert panel.trajectory == ex.assemble(8, seed=4).rewind(3, seed=6)
    panel.controls["another_future"].click()
    panel.change(chart="diameter", inspected=3, page="lineage")
    demo.presets["one hub"].click()
    again = ex.Demo(ex.Demo(demo.link.query).link.query)
    assert (again.explorer.selected_index, demo.link.caveat) == (1, "")
    assert again.explorer.assembly.state == panel.state
    assert again.explorer.emergence.state == demo.explorer.emergence.state


def test_a_link_says_what_it_leaves_out(tmp_path):
    (tmp_path / "secret.csv").write_text("a,b\nb,c\n")
    demo = ex.Demo("")
    upload(demo.explorer.assembly, tmp_path / "secret.csv")
    assert "your own networks" in demo.link.caveat
    assert ex.Demo(demo.link.query).explorer.assembly.error == ""


def test_a_preset_on_a_fresh_page_never_shows_another_alpha():
    demo = ex.Demo("")
    demo.presets["one hub"].click()
    panel = demo.explorer.emergence
    assert (panel.controls["alpha"].value, panel.history.past) == (3, ())


def test_bad_arguments_for_a_later_tab_show_in_it():
    both = ex.Explorer("emergence", assembly={"p": 2})
    both.selected_index = 0
    assert "p must be" in both.children[0].children[0].value


def test_the_explorer_sends_the_assembled_graph_across():
    both = ex.Explorer(assembly={"history_loss": 3, "pages": ["export"]})
    assert len(both.built) == 1
    both.assembly.controls["send"].click()
    assert both.selected_index == 1
    assert nx.utils.graphs_equal(both.emergence.graph, both.assembly.graph)
    assert np.array_equal(both.emergence.state.own.positions, both.assembly.scene.shown.positions)
    assert run_code(both.emergence)["scale"].groups == both.emergence.scale.groups


def test_the_presets_show_what_they_say():
    demo, scales = ex.Demo(""), {}
    for label, button in demo.presets.items():
        button.click()
        scales[label] = demo.explorer.emergence.scale
        assert ex.Demo(demo.link.query).explorer.emergence.scale.groups == scales[label].groups
    assert scales["a tree"].causal_emergence < 0.05
    assert len(scales["a mesoscale"].groups) >= 5
    assert len(scales["one hub"].groups[0]) >= 135


@pytest.mark.parametrize(
    "query", ["p=2", "panel=other", "alpha=nan", "erase_history=maybe", "assembly=eJy"]
)
def test_a_bad_link_opens_the_default_and_says_why(query):
    panel = ex.Demo(query).explorer.assembly
    assert panel.error.startswith("The link is not followed")
    assert query.split("=")[1].replace("eJy", "cut off") in panel.error
    assert len(panel.trajectory) == 12
