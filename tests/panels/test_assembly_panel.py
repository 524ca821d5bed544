import io

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as ex
from explorer.panels.assembly.joining import step_words
from tests.panels.using import choose, downloads, run_code, upload

QUICK = {"pages": ["export", "steps"], "properties": ["nodes"]}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"p": 1.5}, "p must be a number from 0 to 1, not 1.5"),
        ({"history_loss": 13}, "history_loss must be a whole number from 0 to 12, not 13"),
        ({"steps": 200, "p": 1}, "nodes"),
        ({"step": 20}, "step must be .* not 20"),
        ({"pages": ["nowhere"]}, "a page must be one of .* not 'nowhere'"),
        ({"pages": []}, "at least one"),
        ({"controls": ["q"]}, "a control must be one of .* not 'q'"),
        ({"chart": "height"}, "not 'height'"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        ex.AssemblyPanel(**arguments)


def test_a_run_past_the_limit_leaves_the_last_good_state():
    panel = ex.AssemblyPanel(steps=3, p=1, max_merges=1, **QUICK)
    panel.go_to(200)
    assert "nodes" in panel.error
    assert len(panel.trajectory) == panel.controls["timeline"].value == 3
    panel.controls["step"].click()
    assert (panel.error, len(panel.trajectory)) == ("", 4)


def test_reset_shortens_a_run_that_has_grown():
    panel = ex.AssemblyPanel(steps=3, **QUICK)
    panel.go_to(30)
    panel.controls["reset"].click()
    assert (panel.settings.step, len(panel.trajectory)) == (0, 3)


def test_bad_arguments_for_a_later_tab_show_in_it():
    both = ex.Explorer("emergence", assembly={"p": 2})
    both.selected_index = 0
    assert "p must be" in both.children[0].children[0].value


def test_nodes_keep_their_places_from_step_to_step():
    panel = ex.AssemblyPanel(steps=20, p=1, max_merges=1, seed=2, **QUICK)
    before = panel.scene.shown
    panel.controls["step"].click()
    after = panel.scene.shown
    _, old, new = np.intersect1d(before.keys, after.keys, return_indices=True)
    assert len(old) == before.network.size < after.network.size
    moves = np.linalg.norm(before.positions[old] - after.positions[new], axis=1)
    assert np.median(moves) < 0.1 * np.ptp(before.positions)


def test_the_words_count_what_networkx_counts():
    run = ex.assemble(15, max_merges=6, seed=3)
    combined = []
    for step, merge in enumerate(run.merges, 1):
        left, right, product = (run.graph(at) for at in (merge.left, merge.right, step + 1))
        combined.append(left.size() + right.size() - product.size())
        words = step_words(run, step)
        assert f"combines {combined[-1] or 'no'} parallel edge" in words
        assert ("not forced" in words) != merge.forced
        assert all(f"L{first}–R{second}" in words for first, second in merge.pairs)
    assert any(combined)


ACTIONS = st.one_of(
    st.sampled_from(["step", "back", "reset", "another_future", "return"]).map(
        lambda name: (name, None)
    ),
    st.tuples(st.sampled_from(["history_loss", "timeline", "seed"]), st.integers(0, 6)),
    st.tuples(st.sampled_from(["erase_history", "macro_nodes"]), st.booleans()),
    st.tuples(st.just("p"), st.sampled_from([0.0, 0.35, 1.0])),
    st.tuples(st.just("pool"), st.sampled_from(["stars", "triangles"])),
)


@settings(max_examples=25)
@given(st.lists(ACTIONS, max_size=8))
def test_the_code_rebuilds_whatever_is_shown(actions):
    panel = ex.AssemblyPanel(steps=6, **QUICK)
    for name, value in actions:
        control = panel.controls[name]
        if not control.disabled:
            control.click() if value is None else setattr(control, "value", value)
    assert panel.error == ""
    rebuilt = run_code(panel)
    assert rebuilt["run"] == panel.trajectory
    assert nx.utils.graphs_equal(rebuilt["graph"], panel.graph)
    panel.close()


def test_a_saved_run_reopens_with_its_futures(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = ex.AssemblyPanel(10, 0.8, 9, pool=[nx.cycle_graph(5)], history_loss=4, **QUICK)
    panel.controls["another_future"].click()
    (tmp_path / "it's.json").write_bytes(downloads(panel)["trajectory.json"])

    other = ex.AssemblyPanel(**QUICK)
    upload(other, tmp_path / "it's.json")
    assert (other.trajectory, other.futures) == (panel.trajectory, panel.futures)
    assert other.controls["max_merges"].value == 9
    choose(other.controls["future"], "Saved future 2")
    assert other.trajectory == panel.futures[1]
    other.controls["step"].click()
    other.controls["history_loss"].value = 2
    assert run_code(other)["run"] == other.trajectory
    other.controls["seed"].value = 77
    assert run_code(other)["run"] == other.trajectory != panel.trajectory


def test_uploaded_blocks_start_the_pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "square.csv").write_text("a,b\nb,c\nc,d\nd,a\n")
    nx.write_gml(nx.complete_graph(4), tmp_path / "clique.gml")
    panel = ex.AssemblyPanel(steps=4, **QUICK)
    upload(panel, tmp_path / "square.csv", tmp_path / "clique.gml")
    assert [panel.trajectory.graph(at).size() for at in (0, 1)] == [4, 6]
    assert run_code(panel)["run"] == panel.trajectory


def test_every_download_is_of_the_graph_on_show():
    panel = ex.AssemblyPanel(steps=12, step=8, **QUICK)
    files, name = downloads(panel), panel.scene.name
    for kind in ("graphml", "gexf"):
        assert nx.is_isomorphic(ex.read_network(io.BytesIO(files[f"{name}.{kind}"])), panel.graph)
    assert files[f"{name}.png"].startswith(b"\x89PNG")
    assert len(files["steps.csv"].splitlines()) == 1 + 13


@pytest.mark.parametrize("arguments", [{"steps": 0}, {"erase_history": True, "history_loss": 3}])
def test_every_page_draws_in_odd_states(arguments):
    panel = ex.AssemblyPanel(**{"steps": 5} | arguments)
    for name in panel.pages:
        panel.page(name)
        assert panel.error == ""


def test_the_explorer_sends_the_assembled_graph_across():
    both = ex.Explorer(assembly={"history_loss": 3, **QUICK})
    assert len(both.built) == 1
    both.assembly.controls["send"].click()
    assert both.selected_index == 1
    assert nx.utils.graphs_equal(both.emergence.graph, both.assembly.graph)
    assert np.array_equal(both.emergence.scene.positions, both.assembly.scene.shown.positions)
    assert run_code(both.emergence)["scale"].groups == both.emergence.scale.groups
