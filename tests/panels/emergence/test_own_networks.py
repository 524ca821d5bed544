"""The panel on a user's network: every scale, chance, stability, pieces and names."""

import io
import json
import threading
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.panels.emergence.scene import build
from explorer.panels.emergence.state import EmergenceState
from explorer.views.table import number
from tests.panels.using import choose, downloads, hear, run_code, upload

QUICK = {"pages": ["groups", "export"], "properties": ["nodes"]}
NOVEL = nx.les_miserables_graph()


@pytest.fixture(scope="module")
def ladder():
    return ex.hierarchy(NOVEL, seed=1)


def visible(widget):
    return widget.layout.display != "none"


@pytest.mark.shared
@pytest.mark.filterwarnings("ignore")
def test_each_real_network_opens_on_its_best_gain(shared):
    panel = ex.EmergencePanel(n=20, **QUICK)
    for entry in json.loads((shared / "reference" / "networks.json").read_text())["networks"]:
        if (
            path := shared / "networks" / entry["name"]
        ).suffix != ".mtx":  # It has no valid weights.
            upload(panel, path)
            gain = panel.scale.causal_emergence
            assert (panel.error, len(panel.graph)) == ("", entry["nodes"])
            assert gain >= ex.coarse_grain(ex.read_network(path), seed=1).causal_emergence - 1e-9
            assert gain >= 0.95 * (entry.get("best_known") or 0)
            assert gain == pytest.approx(panel.scene.ladder.gains.max())


def test_scale_takes_the_place_of_epsilon_on_any_network_but_the_papers():
    panel = ex.EmergencePanel(**QUICK)
    for network, method in (("karate", "refined"), ("attachment", "spectral")):
        panel.controls["network"].value = network
        assert panel.scale.method == panel.controls["method"].value == method
        assert visible(panel.controls["scale"]) == (method == "refined")
        assert visible(panel.controls["epsilon"]) == (method == "spectral")
    assert ex.EmergencePanel(NOVEL, epsilon=0.5, **QUICK).scale.method == "spectral"


def test_scale_goes_through_the_hierarchy_and_back_to_the_best(ladder):
    panel = ex.EmergencePanel(NOVEL, **QUICK)
    slider, chart = panel.controls["scale"], panel.page("groups").chart
    assert (slider.min, slider.value, slider.max) == (1, len(ladder.best.tags), 77)
    for nodes in (77, 30, 1):
        slider.value = nodes
        assert panel.scale.groups == ladder.at(nodes).groups
        assert run_code(panel, graph=NOVEL)["scale"].groups == panel.scale.groups
        assert chart.cursor["x"] == nodes
    panel.controls["best"].click()
    assert (panel.scale.groups, slider.value) == (ladder.best.groups, len(ladder.best.tags))


@pytest.mark.parametrize(("curve", "column"), [("gain", 1), ("effectiveness", 2)])
def test_the_curve_marks_its_peak_and_a_click_near_it_goes_there(ladder, curve, column):
    panel = ex.EmergencePanel(NOVEL, nodes=70, **QUICK)
    panel.controls["curve"].value = curve
    chart, values = panel.page("groups").chart, ladder.table.set_index("nodes").iloc[:, column - 1]
    line, star = chart.spec["data"][-2:]
    assert np.array(line["y"], float) == pytest.approx(values[line["x"]].to_numpy(), nan_ok=True)
    assert (star["x"], star["y"]) == ([values.idxmax()], [pytest.approx(values.max())])
    hear(chart, event="click", x=values.idxmax() * 1.01, y=0)
    assert len(panel.scale.tags) == values.idxmax()


def test_a_size_out_of_range_is_named():
    assert "from 1 to 77, not 78" in ex.EmergencePanel(NOVEL, nodes=78, **QUICK).error
    with pytest.raises(ValueError, match="kind must be one of"):
        ex.EmergencePanel(kind="lazy")


def test_the_network_is_drawn_before_the_search():
    previews, state = [], EmergenceState.from_arguments("karate")
    scene = build(state, None, threading.Event(), previews.append)
    assert [(each.final, each.network) for each in previews] == [(False, scene.network)]


def test_a_weaker_method_offers_the_default_search(ladder):
    panel = ex.EmergencePanel(NOVEL, method="spectral", **QUICK)
    offer = panel.summary.offer
    assert visible(offer)
    assert f"{ex.coarse_grain(NOVEL, seed=1).causal_emergence:.3f} bits" in offer.description
    offer.click()
    assert (panel.scale.groups, visible(offer)) == (ladder.best.groups, False)
    assert not visible(ex.EmergencePanel("star", method="spectral", **QUICK).summary.offer)


def test_a_cancelled_search_can_be_run_again(ladder):
    panel, stop = ex.EmergencePanel(NOVEL, **QUICK), threading.Event()
    stop.set()
    panel.present(build(panel.state, None, stop, lambda scene: None))
    assert panel.controls["scale"].disabled
    assert list(panel.scene.colourings.values()) == ["Macro-node"]
    panel.summary.again.click()
    assert (panel.scale.groups, visible(panel.summary.again)) == (ladder.best.groups, False)


def test_the_verdict_is_on_the_best_gain_and_a_move_does_not_repeat_the_test():
    graph = nx.karate_club_graph()
    panel = ex.EmergencePanel(graph, pages="real", properties=["nodes"])
    page, expected = panel.page("real"), ex.significance(panel.scale, seed=1, progress=False)
    assert page.verdict.value == expected.verdict
    table = page.chart.table
    panel.controls["scale"].value = 5
    assert page.chart.table is table
    mine, control = (each.network for each in page.view.pictures)
    assert mine.pattern != control.pattern
    assert mine.degrees.tolist() == control.degrees.tolist()


def test_a_network_that_cannot_be_rewired_says_why():
    page = ex.EmergencePanel("star", n=9, pages="real", properties=["nodes"]).page("real")
    assert "cannot be tested" in page.verdict.value
    assert len(page.view.pictures) == 1


def test_stability_shades_the_nodes_on_screen_and_in_exports():
    panel = ex.EmergencePanel(NOVEL, **QUICK)
    page = panel.page("groups")
    choose(page.colour, "Stability")
    firmness = ex.stability(NOVEL, seed=1, progress=False).table["firmness"]
    colouring = page.view.pictures[0].colouring
    for value, code in zip(firmness, colouring.codes, strict=True):
        low, high = map(float, colouring.names[code].split(" to "))
        assert low - 1e-9 <= value <= high + 1e-9
    assert b"Firmness" in downloads(panel, "macroscale.svg")["macroscale.svg"]
    choose(panel.controls["network"], "Karate club")  # With the first page closed.
    assert b"Firmness" in downloads(panel, "macroscale.svg")["macroscale.svg"]


def test_the_list_and_its_download_describe_the_groups_on_show():
    panel = ex.EmergencePanel(NOVEL, nodes=40, **QUICK)
    table, rows = panel.scale.table(), panel.summary.groups.groups["rows"]
    assert [row["name"] for row in rows] == list(table.index)
    colours = panel.page("groups").view.pictures[0].group_colours
    assert {row["tag"]: row["colour"] for row in rows} == colours
    saved = pd.read_csv(io.BytesIO(downloads(panel, "macro-nodes.csv")["macro-nodes.csv"]))
    assert [set(each.split("; ")) for each in saved["members"]] == panel.scale.groups


def test_pieces_are_counted_and_the_largest_can_stand_alone(ladder, tmp_path, monkeypatch):
    graph = nx.union(NOVEL, nx.Graph([(1, 2), (3, 4)]))
    panel = ex.EmergencePanel(graph, **QUICK)
    assert panel.scene.pictures()[0].title == "Micro: 81 nodes in 3 pieces"
    assert visible(panel.controls["largest_piece"])
    assert not visible(ex.EmergencePanel(NOVEL, **QUICK).controls["largest_piece"])
    panel.controls["largest_piece"].value = True
    assert panel.scale.groups == run_code(panel, graph=graph)["scale"].groups == ladder.best.groups
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_bytes(downloads(panel, "macroscale.json")["macroscale.json"])
    upload(panel, tmp_path / "a.json")
    assert panel.scale.groups == run_code(panel)["scale"].groups == ladder.best.groups


def test_another_kind_is_shown_or_refused_with_its_cause(ladder):
    panel = ex.EmergencePanel(NOVEL, **QUICK)
    panel.controls["kind"].value = "input"
    expected = ex.macroscale(NOVEL, ladder.best.groups, kind="input").causal_emergence
    assert panel.scale.causal_emergence == pytest.approx(expected)
    assert run_code(panel, graph=NOVEL)["scale"].causal_emergence == pytest.approx(expected)
    panel.controls["kind"].value = "waiting"
    assert "waiting" in panel.error
    assert panel.controls["kind"].value == panel.scale.kind == "input"


def test_arrangements_include_the_files_own_only_if_it_has_positions():
    graph = nx.star_graph(3)
    page = ex.EmergencePanel(graph, **QUICK).page("groups")
    assert page.view.pictures[0].outlined
    assert "own" not in dict(page.arrangement.options).values()
    page.on_move({0: (9.0, 9.0)})
    page.arrangement.value = "matrix"
    assert page.view.pictures[0].order.tolist() == [1, 2, 3, 0]
    assert page.panel.state.dragged == {}
    graph.add_nodes_from((node, {"x": node, "y": 0}) for node in graph)
    page = ex.EmergencePanel(graph, **QUICK).page("groups")
    page.arrangement.value = "own"
    assert (np.diff(page.view.pictures[0].positions[:, 0]) > 0).all()


def test_numbered_nodes_go_by_an_attribute_that_names_them():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: "ATL(x=1,y=2)", 1: "Le Mans (Sarthe)", 2: "ORD"}, "tooltip")
    nx.set_node_attributes(graph, "airport", "type")
    panel = ex.EmergencePanel(graph, **QUICK)
    assert panel.summary.groups.nodes["labels"] == ["ATL", "Le Mans (Sarthe)", "ORD"]
    assert [label for label, _ in panel.controls["name_by"].options] == ["Label", "tooltip"]
    choose(panel.controls["name_by"], "Label")
    assert panel.summary.groups.nodes["labels"] == ["0", "1", "2"]


def test_epsilon_is_marked_wherever_the_groups_change():
    panel = ex.EmergencePanel(**QUICK)
    sweep, steps = ex.spectral_sweep(panel.graph), np.arange(101) / 100
    sizes = np.array([len(sweep.at(step).tags) for step in steps])
    assert panel.summary.marks.values == [0, *steps[1:][np.diff(sizes) != 0]]


def test_walkers_show_the_worst_start_beside_shuffled_groups():
    arcs = [range(start, start + 4) for start in (0, 4, 8)]
    panel = ex.EmergencePanel(nx.cycle_graph(12, nx.DiGraph), groups=arcs, pages="walkers")
    page = panel.page("walkers")
    curves = page.chart.table
    assert curves["divergence"] == pytest.approx(0)
    assert curves["worst"] == pytest.approx(ex.consistency(panel.scale, start="worst"))
    assert min(curves["worst"].max(), curves["worst_shuffled"].max()) > 1
    panel.change(walk_start="worst", walk_step=2)
    picture = page.view.pictures[0]
    assert picture.heat.argmax() == (next(iter(picture.marks)) + 2) % 12


def test_the_spectrum_gives_the_tables_kernel_on_a_directed_network():
    # All four eigenvalues of a directed path are 0, but one step forgets only one direction.
    page = ex.EmergencePanel(nx.path_graph(4, nx.DiGraph), pages="spectrum").page("spectrum")
    (note,) = page.spectrum.spec["layout"]["annotations"]
    assert note["text"].startswith("kernel: 1 at zero; 3 more")


def test_across_alpha_follows_n_marks_alpha_and_leaves_a_users_network_alone(monkeypatch):
    few = lambda **given: study([0, 2], **given | {"graphs": 2})  # noqa: E731
    study = ex.properties_across_scales
    monkeypatch.setattr(ex, "properties_across_scales", few)
    panel = ex.EmergencePanel(n=20, pages="across", properties=["nodes"])
    chart = panel.page("across").chart
    assert chart.table["nodes"].max() == 20
    hear(chart, event="click", x=2.51, y=0)
    assert [line["x0"] for line in chart.spec["layout"]["shapes"]] == [2.5] * 12
    own = ex.EmergencePanel(NOVEL, groups=[], **QUICK).state
    panel.apply(lambda _: replace(own, page="across"))
    hear(chart, event="click", x=1, y=0)
    assert (panel.state.own, panel.state.groups) == (own.own, own.groups)


def test_every_page_follows_the_arrangement():
    panel = ex.EmergencePanel("florentine", pages=["compare", "spectrum", "walkers"])
    for arrangement in ("gathered", "matrix"):
        panel.change(arrangement=arrangement)
        for name in panel.pages:
            picture = panel.page(name).view.pictures[0]
            assert (picture.order is not None) == (arrangement == "matrix")


def test_found_nodes_are_lit_only_beside_the_list(monkeypatch):
    monkeypatch.setattr("explorer.panels.emergence.significance.SAMPLES", 3)
    panel = ex.EmergencePanel("karate", nodes=9, properties=["nodes"])
    hear(panel.summary.groups, event="find", nodes=[2, 3])
    lit = {name: panel.page(name).view.lit for name in ("groups", "walkers", "compare", "real")}
    assert lit == {"groups": [2, 3], "walkers": [2, 3], "compare": [], "real": []}
    panel.controls["best"].click()
    assert panel.page("real").view.lit == [2, 3]


@pytest.mark.shared
def test_compare_says_why_its_gain_is_below_the_headlines(shared):
    graph = ex.read_network(shared / "networks" / "out.moreno_highschool_highschool")
    panel = ex.EmergencePanel(graph, pages="compare", properties=["nodes"])
    found, best = ex.coarse_grain(graph, seed=1).causal_emergence, panel.scale.causal_emergence
    words = panel.page("compare").children[2].children[1].value
    assert words.startswith(f"{number(found)} bits")
    assert words.endswith(f"to {number(best)} bits.") == (number(found) != number(best))


def test_a_spectrum_without_zeros_says_so():
    page = ex.EmergencePanel(nx.complete_graph(4), pages="spectrum").page("spectrum")
    assert page.spectrum.spec["layout"]["annotations"][0]["text"] == "no eigenvalue is zero"


def test_a_methods_limit_is_in_the_words_on_screen_and_spares_the_other_side():
    panel = ex.EmergencePanel("star", n=2001, pages="compare", properties=["nodes"])
    limit = "Gradient descent takes at most 2,000 nodes, not 2,001."
    choose(panel.controls["method"], "Gradient descent")
    assert panel.error.startswith(limit)
    page = panel.page("compare")
    choose(page.methods[0], "Gradient descent")
    left, right = (each.value for each in page.children[2].children)
    assert left.startswith(limit)
    assert "leaving 2 nodes" in right
    choose(page.methods[1], "Gradient descent")
    assert page.children[3].value.startswith("Agreement: none")


def test_saved_work_reopens_on_its_picture(tmp_path):
    panel = ex.EmergencePanel("karate", **QUICK)
    (tmp_path / "a.json").write_bytes(downloads(panel, "macroscale.json")["macroscale.json"])
    upload(panel, tmp_path / "a.json")
    assert panel.tabs.selected_index == 0


@pytest.mark.parametrize("method", ["refined", "spectral"])
def test_a_curve_with_no_peak_names_no_star_and_counts_whole_nodes(method):
    spec = ex.EmergencePanel(nx.complete_graph(4), method=method, **QUICK).page("groups").chart.spec
    assert "★" not in spec["layout"]["xaxis"]["title"]["text"]
    assert spec["layout"]["xaxis"].get("dtick") == (1 if method == "refined" else None)


def test_names_and_positions_are_not_offered_as_colours():
    graph = nx.path_graph(3)
    graph.add_nodes_from(
        (n, {"label": f"n{n}", "x": n, "y": 0, "y_axis": "up", "age": n}) for n in graph
    )
    offered = ex.EmergencePanel(graph, **QUICK).page("groups").colour.options
    assert [label for label, _ in offered] == ["Macro-node", "Stability", "age"]
