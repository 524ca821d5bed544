"""The network view in a browser, with no kernel."""

from itertools import combinations

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.plotting.scales import scale_pictures
from explorer.views.network import NetworkView
from tests.browser.stage import Stage

GROUPS = [["Peruzzi", "Strozzi", "Bischeri"], ["Pazzi", "Salviati"]]
FAMILIES = nx.florentine_families_graph()
NODE = {name: number for number, name in enumerate(FAMILIES)}


@pytest.fixture
def page(browser):
    context, errors = browser.new_context(has_touch=True), []
    page = context.new_page()
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    context.close()
    assert not errors


def pictures(arrangement="gathered", graph=FAMILIES, **options):
    return scale_pictures(ex.macroscale(graph, GROUPS), arrangement=arrangement, **options)


def test_pointing_shows_where_the_walker_goes_and_the_share_of_ei(page):
    graph = nx.relabel_nodes(FAMILIES, {"Ginori": "</script><b>"})
    graph.edges["Albizzi", "</script><b>"]["weight"] = 2
    stage = Stage(page).show(*pictures(graph=graph))
    page.mouse.move(*stage.place(NODE["Albizzi"]))
    share = ex.effect_information(graph)["Albizzi"] / (len(graph) * ex.effective_information(graph))
    for line in ("50%  </script><b>", "25%  Medici", f"Share of EI: {share:.1%}"):
        expect(page.locator(".ex-tooltip")).to_contain_text(line)


def test_both_kinds_of_picture_are_drawn_in_firefox(firefox):
    page = firefox.new_page()
    stage = Stage(page)
    for arrangement in ("gathered", "matrix"):
        assert "μ1" in {each["text"] for each in stage.show(*pictures(arrangement)).texts(1)}
    page.close()


def test_a_cell_of_the_matrix_tells_its_chance(page):
    stage = Stage(page).show(*pictures("matrix"))
    page.mouse.move(stage.place(NODE["Medici"])[0], stage.place(NODE["Salviati"])[1])
    expect(page.locator(".ex-tooltip")).to_have_text("Salviati (μ2) → MediciChance: 50%")


@pytest.mark.parametrize("pane", [0, 1])
def test_each_group_is_labelled_and_no_text_covers_another_or_an_arrowhead(page, pane):
    stage = Stage(page).show(*pictures(graph=nx.DiGraph(FAMILIES.edges)))
    texts = stage.texts(pane)
    assert {"μ1", "μ2", "Medici"} <= {each["text"] for each in texts}
    for a, b in combinations(texts, 2):
        assert abs(a["x"] - b["x"]) > a["half"] + b["half"] or abs(a["y"] - b["y"]) > 10
    heads = np.reshape(page.evaluate(f"stage.panes[{pane}].heads"), (-1, 2))
    assert len(heads) > 10
    for each in texts:
        assert not (abs(heads - [each["x"], each["y"]]) < [each["half"], 5]).all(axis=1).any()


def test_an_element_of_the_panel_lights_a_group_without_the_kernel(page):
    stage = Stage(page, beside="<p data-group='1'>row</p>").show(*pictures())
    page.get_by_text("row").hover()
    assert {each["text"] for each in stage.texts()} == {"μ1", "μ2", *GROUPS[1]}
    page.mouse.move(1000, 600)
    assert "Medici" in {each["text"] for each in stage.texts()}
    assert page.evaluate("sent") == []


def test_drags_and_clicks_are_reported_and_accepted_back(page):
    moved, selections, picks = {}, [], []
    view = NetworkView(
        on_move=moved.update, on_select=selections.append, on_pick=lambda *at: picks.append(at)
    )
    stage, members = Stage(page, view).show(*pictures()), [NODE[name] for name in GROUPS[1]]
    macro_node, home = view.pictures[1].node_names.index("μ2"), stage.place(members[0])
    x, y = stage.place(macro_node, 1)
    page.mouse.click(x, y)
    page.mouse.down()
    page.mouse.move(x + 15, y + 10, steps=2)
    page.mouse.up()
    stage.relay()
    assert picks == [(1, macro_node)]
    assert sorted(moved) == sorted(members) == selections[-1]
    assert stage.place(members[0]) == pytest.approx([home[0] + 15, home[1] + 10], abs=1)
    assert stage.show(*pictures(moved=moved)).place(members[0]) != pytest.approx(home, abs=3)
    assert stage.show(*pictures()).place(members[0]) == pytest.approx(home, abs=0.01)


def test_fingers_point_pan_and_zoom(page):
    stage, screen = Stage(page).show(*pictures()), page.context.new_cdp_session(page)

    def swipe(*moments):
        kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
        for kind, fingers in zip(kinds, [*moments, []], strict=True):
            points = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)]
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            page.evaluate("new Promise(requestAnimationFrame)")

    def places():
        return np.array([stage.place(NODE[name]) for name in ("Medici", "Pazzi")])

    home = places()
    page.touchscreen.tap(*home[0] + 5)
    expect(page.locator(".ex-tooltip")).to_contain_text("Medici")
    swipe([(20, 300)], [(50, 280)], [(80, 260)])
    assert places() == pytest.approx(home + np.array([60, -40]), abs=1)
    swipe([(180, 200), (260, 200)], [(160, 200), (280, 200)], [(140, 200), (300, 200)])
    assert np.diff(places(), axis=0) == pytest.approx(2 * np.diff(home, axis=0), rel=0.02)
    page.get_by_role("button", name="Fit").tap()
    assert places() == pytest.approx(home)
