import io
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.panels.assembly.actions import go_to
from explorer.panels.assembly.joining import step_words
from tests.panels.using import choose, downloads, hear, run_code, upload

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
    panel.apply(partial(go_to, step=200))
    assert "nodes" in panel.error
    assert len(panel.trajectory) == panel.controls["timeline"].value == 3
    panel.controls["step"].click()
    assert (panel.error, len(panel.trajectory)) == ("", 4)


def test_reset_shortens_a_run_that_has_grown():
    panel = ex.AssemblyPanel(steps=3, **QUICK)
    panel.apply(partial(go_to, step=30))
    panel.controls["reset"].click()
    assert (panel.state.step, len(panel.trajectory)) == (0, 3)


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


def third_future():
    panel = ex.AssemblyPanel(10, 0.8, 4, seed=7, history_loss=4, **QUICK)
    for _ in range(2):
        panel.controls["another_future"].click()
    return panel


@pytest.mark.parametrize("with_state", [True, False])
def test_a_saved_run_reopens_with_its_roles(with_state, tmp_path):
    panel, path = third_future(), tmp_path / "it's.json"
    if with_state:
        path.write_bytes(downloads(panel, "trajectory.json")["trajectory.json"])
    else:
        ex.save(panel.trajectory, path, futures=panel.futures)
    other = ex.AssemblyPanel(**QUICK)
    upload(other, path)
    assert (other.trajectory, other.futures) == (panel.trajectory, panel.futures)
    shown = [other.controls[name].value for name in ("seed", "history_loss", "max_merges")]
    assert (shown, other.controls["future"].label) == ([7, 4, 4], "Future 3, from step 6")
    assert [name for name, *_ in other.page("steps").strip.graphs[:2]] == ["P2", "P3"]
    assert run_code(other)["run"] == panel.trajectory  # With no file in the working folder.

    other.controls["another_future"].click()
    assert other.trajectory not in [panel.trajectory, *panel.futures]
    for _ in range(2):
        other.controls["step"].click()
    longer = other.trajectory
    choose(other.controls["future"], "Original")
    choose(other.controls["future"], "Future 4, from step 6")
    assert other.trajectory == longer and len(longer) == 12


def test_runs_that_no_seed_gives_reopen_and_keep_their_new_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    runs = [ex.assemble(steps, seed=1).merge(0, 1, [(0, 0)]) for steps in (5, 2)]
    ex.save(runs[0], "runs.json", futures=runs[1:])
    panel = ex.AssemblyPanel(**QUICK)
    upload(panel, Path("runs.json"))
    panel.controls["step"].click()
    choose(panel.controls["future"], "Saved future 1")
    assert panel.trajectory == run_code(panel)["run"] == runs[1]
    Path("again.json").write_bytes(downloads(panel, "trajectory.json")["trajectory.json"])
    upload(panel, Path("again.json"))
    choose(panel.controls["future"], "Original")
    assert panel.trajectory == run_code(panel)["run"] == runs[0].extend(1)


@pytest.mark.parametrize("older", [False, True])
def test_the_code_stops_unless_the_uploaded_file_is_there(older, tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "ring.csv").write_text("a,b\nb,c\nc,d\nd,a\n")
    if older:
        (tmp_path / "ring.csv").write_text("a,b\nb,c\nc,a\n")
    monkeypatch.chdir(tmp_path)
    panel = ex.AssemblyPanel(steps=2, **QUICK)
    upload(panel, tmp_path / "home" / "ring.csv")
    with pytest.raises(ValueError, match=r"Put the file that you uploaded, ring\.csv"):
        run_code(panel)


def test_a_click_on_the_current_cell_of_the_map_keeps_the_futures():
    panel = ex.AssemblyPanel(4, 0.8, 4, history_loss=2, pages=["export", "map"])
    panel.controls["another_future"].click()
    before = panel.futures
    hear(panel.page("map").chart, event="click", x=4, y=3)
    assert panel.futures == before and len(before) == 2


def test_a_history_loss_of_zero_keeps_the_future():
    panel = third_future()
    third = panel.trajectory
    panel.controls["history_loss"].value = 0
    assert third in panel.futures
    panel.controls["history_loss"].value = 4
    assert panel.trajectory == third


def test_undo_and_redo_across_pages_change_nothing():
    panel = ex.AssemblyPanel(3, **QUICK)
    panel.controls["step"].click()
    panel.page("steps")
    panel.undo()
    assert (panel.state.page, panel.tabs.selected_index) == ("", 0)
    panel.redo()
    assert (panel.state.page, panel.tabs.selected_index) == ("steps", 1)


def test_a_drag_of_a_slider_is_undone_in_one_step():
    panel = third_future()
    before = panel.futures
    for p in (0.75, 0.7, 0.65):
        panel.controls["p"].value = p
    panel.undo()
    assert (panel.controls["p"].value, panel.futures) == (0.8, before)
    panel.redo()
    assert panel.trajectory.p == 0.65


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
