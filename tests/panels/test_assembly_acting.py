"""Building by hand, the game, steering and the shortest history, in the panel."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

import networkx as nx
import pytest

import explorer as ex
from explorer.panels.assembly import actions
from explorer.panels.assembly.edits import Steered, SteerOptions
from explorer.panels.assembly.joining import step_words
from explorer.panels.assembly.targets import TARGETS
from tests.panels.using import choose, downloads, hear, run_code, upload

QUICK = {"properties": ["nodes"]}


def text(words):
    return words.value.replace("&#x27;", "'")


def pair(panel, left, right, pairs):
    page = panel.page("build")
    for strip, index in zip(page.strips.values(), (left, right), strict=True):
        hear(strip, event="choose", index=index)
    for first, second in pairs:
        for node in first, panel.trajectory.sizes[left] + second:
            hear(page.view, event="pick", picture=0, node=node)
    return page


def test_a_step_by_hand_is_previewed_and_then_is_an_ordinary_step():
    panel, run = ex.AssemblyPanel(5, step=3, **QUICK), ex.assemble(5, seed=4)
    page = pair(panel, 3, 1, [(0, 0), (1, 2)])
    [preview] = page.product.pictures
    assert panel.trajectory == run
    page.join.click()
    built = run.until(3).merge(3, 1, [(0, 0), (1, 2)])
    assert (panel.trajectory, panel.futures) == (built, [run])
    assert preview.network.pattern == built.network(5).pattern
    assert preview.positions.tolist() == panel.scene.pool[5].positions.tolist()
    assert "chosen by hand" in step_words(built, 4) and page.join.disabled

    pair(panel, 5, 5, [(0, 1)]).join.click()
    panel.controls["step"].click()
    panel.controls["history_loss"].value = 1
    longer = built.merge(5, 5, [(0, 1)]).extend()
    assert panel.trajectory == run_code(panel)["run"] == longer.rewind(1, seed=5)
    assert panel.futures == [run, longer]
    assert panel.controls["future"].label == "By hand: future 1, from step 5"


def test_clicks_pair_and_free_nodes_so_that_none_is_used_twice():
    panel = ex.AssemblyPanel(0, **QUICK)
    page = pair(panel, 1, 1, [(0, 0), (2, 2)])
    for node in 0, 1, 0, 4:  # Frees L0, chooses L1, then L0 in its place, and pairs that with R1.
        hear(page.view, event="pick", picture=0, node=node)
    assert panel.state.draft.pairs == ((2, 2), (0, 1))
    assert sorted(page.view.pictures[0].marks.values()) == ["L0", "L2", "R1", "R2"]
    page.clear.click()
    assert page.join.disabled and not page.view.pictures[0].marks


def test_steps_by_hand_on_an_uploaded_run_save_and_reopen(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run = ex.steer(steps=6, min_nodes=8, seed=1).best
    ex.save(run, "steered.json")
    panel = ex.AssemblyPanel(**QUICK)
    upload(panel, Path("steered.json"))
    panel.controls["step"].click()
    pair(panel, 4, 0, [(0, 0)]).join.click()
    Path("again.json").write_bytes(downloads(panel, "trajectory.json")["trajectory.json"])
    upload(panel, Path("again.json"))
    assert panel.trajectory == run_code(panel)["run"] == run.extend().merge(4, 0, [(0, 0)])


SHAPES = {
    "hexagon": nx.cycle_graph(6),
    "tetrahedron": nx.complete_graph(4),
    "path": nx.path_graph(16),
    "naphthalene": nx.hexagonal_lattice_graph(1, 2),
    "cube": nx.cubical_graph(),
    "five": nx.complete_graph(5),
    "petersen": nx.petersen_graph(),
}


@pytest.mark.parametrize("name", TARGETS)
def test_each_par_is_the_assembly_index(name):
    pathway = TARGETS[name].pathway
    found = ex.assembly_index(pathway, seconds=0)
    assert nx.is_isomorphic(pathway.largest(), SHAPES[name])
    assert found.exact and found.upper == len(pathway)
    assert sum(pathway.join(step + 1).combined_edges for step in range(len(pathway))) == 0


def test_the_game_scores_against_par_and_keeps_every_edge():
    panel = ex.AssemblyPanel(**QUICK)
    choose(panel.page("build").target, "Hexagon")
    page = pair(panel, 0, 0, [(0, 0), (1, 1)])
    assert page.join.disabled and "must keep every edge" in text(page._words)
    page.clear.click()
    for join in (0, 0, [(1, 0)]), (1, 1, [(2, 0)]), (0, 0, [(1, 0)]):
        pair(panel, *join).join.click()
    assert text(page._score) == "Par is 3. So far: 3 joins."
    pair(panel, 2, 1, [(0, 0), (4, 2)]).join.click()
    assert text(page._score).startswith("Built in 4 joins! 1 over par")
    mine = panel.trajectory
    page.answer.click()
    assert len(panel.trajectory) == 3 and nx.is_isomorphic(panel.graph, SHAPES["hexagon"])
    assert mine in panel.futures and run_code(panel)["run"] == panel.trajectory
    assert "That is par" in text(panel.page("build")._score)


def test_a_target_opens_the_game():
    panel = ex.AssemblyPanel(target="cube", **QUICK)
    assert panel.tabs.content().title == "Build by hand" and panel.graph.size() == 1
    choose(panel.controls["pool"], "Stars")
    assert panel.state.target is None
    with pytest.raises(ValueError, match="target must be one of"):
        ex.AssemblyPanel(target="dragon")


def test_an_adopted_run_is_that_of_steer_and_can_be_rewound():
    panel = ex.AssemblyPanel(**QUICK)
    page, original = panel.page("steer"), panel.trajectory
    choose(page.options["property"], "Clustering")
    choose(page.options["max_degree"], "4, as in carbon")
    page.adopt.click()
    best = ex.steer("clustering", max_degree=4, seed=4).best
    assert panel.trajectory == run_code(panel)["run"] == best
    assert (panel.state.page, panel.futures) == ("steps", [original])
    panel.page("steer").adopt.click()
    assert len(panel.futures) == 1
    panel.controls["history_loss"].value = 5
    assert panel.trajectory == run_code(panel)["run"] == best.rewind(5, seed=5)


def test_the_code_rebuilds_a_run_that_was_adopted_unfinished():
    panel, study = ex.AssemblyPanel(**QUICK), ex.steer(start=ex.assemble(2, seed=4), seed=1)
    panel.apply(partial(actions.adopt, edit=Steered(2, SteerOptions(), study.streams[:7])))
    assert panel.trajectory == run_code(panel)["run"] == study.best.until(9)


def test_bounds_that_no_run_meets_are_named_and_the_run_stays():
    panel = ex.AssemblyPanel(**QUICK)
    page, before = panel.page("steer"), panel.trajectory
    page.options["steps"].value = 2
    assert "can reach 9 nodes, not 30" in page.computations[0].bar.state["error"]
    page.options["population"].value = 1
    assert panel.error.startswith("Runs must be")
    assert page.adopt.disabled and panel.trajectory == before


def test_every_ancestor_of_a_long_run_is_named_and_arrows_lead_one_way():
    panel = ex.AssemblyPanel(50, pages=["lineage"], **QUICK)
    page, family = panel.page("lineage"), ex.lineage(panel.trajectory)
    assert len({name for name, *_ in page.strip.graphs}) == len(family.copies) > 25
    assert len(page.strip.links) == len(family.links)
    assert all(parent < child for parent, child in page.strip.links)
    hear(page.strip, event="choose", index=4)
    count = family.copies[panel.state.ancestor]
    assert page.view.pictures[0].title.startswith(f"{count} copies of {page.strip.graphs[4][0]}")


@pytest.mark.skipif(not find_spec("assembly_theory"), reason="needs the extra")
def test_the_lineage_sets_the_joins_taken_beside_the_fewest():
    panel = ex.AssemblyPanel(0, **QUICK)
    for left in 1, 2, 3:  # A path of eight edges, two at a time.
        pair(panel, left, 1, [(2 * left, 0)]).join.click()
    page, mine = panel.page("lineage"), panel.state
    assert text(page._joins).startswith("G3 took 4 joins. The fewest: 3.")
    page.shortest.click()
    assert len(panel.trajectory) == 3 and nx.is_isomorphic(panel.graph, nx.path_graph(9))
    panel.undo()
    assert panel.state == mine


def test_the_badges_are_the_words_and_a_small_side_is_enlarged():
    panel = ex.AssemblyPanel(25, **QUICK)
    pair(panel, panel.scene.index, 0, [(5, 1)]).join.click()
    sides, product = panel.scene.joining
    assert (list(sides.marks.values()), list(product.marks.values())) == (["L5", "R1"], ["L5–R1"])
    assert "(L5–R1)" in step_words(panel.trajectory, 26)
    extent = [abs(part - part[0]).max() for part in (sides.positions[:-2], sides.positions[-2:])]
    assert extent[1] > 0.4 * extent[0]


def test_rules_that_clash_are_explained_in_the_controls_words():
    panel = ex.AssemblyPanel(merge_draw="clamped", **QUICK)
    choose(panel.controls["max_merges"], "No limit")
    assert "Largest M" in panel.error and "merge_draw" not in panel.error
