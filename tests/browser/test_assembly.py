import ast
import io
import json
import re

import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.views.table import number

PANEL = "panel = ex.AssemblyPanel(steps=12, seed=4)\npanel"


def shows(panel, graph):
    expect(panel.row("Nodes").first).to_have_text(str(len(graph)))
    expect(panel.row("Edges").first).to_have_text(str(graph.number_of_edges()))


def test_stepping_scrubbing_and_the_rules(notebook):
    book = notebook(PANEL)
    panel, run = book.panel(), ex.assemble(25, seed=4)
    shows(panel, run.largest(12))
    with panel.repainting(), panel.repainting(1):
        panel.click("Step")
    shows(panel, run.largest(13))
    growth = len(run.largest(13)) - len(run.largest(12))
    expect(panel.row("Nodes").last).to_have_text(f"+{growth}")
    expect(panel.root.locator(".ex-step-words")).to_contain_text("Step 13: L is G")
    expect(panel.root.locator(".ex-card")).to_have_count(15)
    with panel.repainting():
        panel.click("Back")
    shows(panel, run.largest(12))
    with panel.repainting(1):
        panel.press("Timeline", "ArrowLeft", times=3)
    shows(panel, run.largest(9))
    with panel.repainting():
        panel.root.locator(".ex-card", has_text="G2").click()
    shows(panel, run.graph(3))

    panel.click("Reset")
    shows(panel, run.largest(0))
    panel.click("Play")
    expect(panel.readout("Timeline")).to_have_text("2")
    panel.click("Pause")
    expect(panel.button("Play")).to_be_visible()
    panel.type("Timeline", 12)
    panel.click("Step")
    panel.click("More")
    panel.press("p", times=6)
    panel.choose("Largest M", "No limit")
    panel.type("Seed", 7)
    panel.choose("Pool", "Triangles")
    shows(panel, ex.assemble(13, 0.8, None, 7, pool="triangles").largest())

    with panel.repainting():
        panel.type("Seed", 8)
    before = panel.pixels()
    panel.type("Seed", -1)
    expect(panel.error).to_contain_text("Seed must be a whole number of at least 0, not -1")
    expect(panel.control("Seed").locator("input")).to_have_value("8")
    assert panel.settled().pixels() == before


def test_history_loss_and_erasure(notebook):
    book = notebook(PANEL)
    panel, run = book.panel(), ex.assemble(12, seed=4)
    lines = panel.root.locator(".ex-history-chart .scatterlayer .trace")
    expect(lines).to_have_count(1)
    with panel.repainting():
        panel.press("History loss", times=6)
    shows(panel, run.rewind(6, seed=5).largest())
    expect(lines).to_have_count(4)  # The cone's two edges, the original and the new future.
    with panel.repainting():
        panel.click("Another future")
    shows(panel, run.rewind(6, seed=6).largest())
    expect(lines).to_have_count(5)
    with panel.repainting():
        panel.click("Return to original")
    shows(panel, run.largest())
    expect(panel.readout("History loss")).to_have_text("0")
    expect(lines).to_have_count(3)

    panel.choose("Chart", "Causal emergence")
    expect(panel.root.locator(".ytitle")).to_have_text("Causal emergence")
    panel.click("More")
    with panel.repainting():
        panel.root.get_by_label("Macro-nodes").check()
    with panel.repainting():
        panel.root.get_by_label("Erase history").check()
    clustering = ex.properties(run.erase_history(4).largest())["clustering"]
    expect(panel.row("Clustering").first).to_have_text(number(clustering))

    panel.open("Export")
    saved = panel.download(panel.button("Trajectory and its futures"))
    assert ex.load(io.BytesIO(saved)) == run.erase_history(4)
    assert len(json.loads(saved)["futures"]) == 2


def test_controls_lineage_and_the_map(notebook):
    panel = notebook(PANEL).panel()
    panel.open("Is it unusual?")
    notes = panel.root.locator(".ex-unusual .annotation", has_text="Z =")
    expect(notes).to_have_count(4)
    before = panel.settled().root.locator(".ex-unusual .ex-chart").inner_text()
    with panel.repainting(1):
        panel.click("Step")
    assert panel.root.locator(".ex-unusual .ex-chart").inner_text() != before
    with panel.repainting(1):
        panel.control("Controls").locator("select").select_option(index=2)

    panel.open("Lineage")
    with panel.repainting():
        panel.root.locator(".ex-ancestors .ex-card", has_text="P3").click()
    expect(panel.root.get_by_text("copies of P3 in")).to_be_visible()

    panel.open("Map of p and M")
    cells = panel.settled().root.locator(".ex-chart:visible .nsewdrag")
    cells.click(position={"x": 5, "y": 5}, force=True)
    panel.click("More")
    expect(panel.readout("p")).to_have_text("0.00")
    expect(panel.control("Largest M").locator("select")).to_have_value("6")


def pair_two_nodes(panel):
    """Click a node of L and a node of R."""
    for colour in "#0072b2", "#e69f00":
        with panel.repainting():
            panel.page.mouse.click(*panel.spot(colour))


def test_building_a_step_by_hand_and_playing_the_game(notebook):
    book = notebook(PANEL)
    panel, run = book.panel(), ex.assemble(12, seed=4)
    panel.open("Build by hand")
    expect(panel.button("Join")).to_be_disabled()
    choice = panel.root.get_by_role("group", name="The choice of R")
    with panel.repainting():
        choice.locator(".ex-card", has_text="G3").click()
    pair_two_nodes(panel)
    expect(panel.root.get_by_text("would join into G13")).to_be_visible()
    panel.click("Join")
    expect(panel.readout("Timeline")).to_have_text("13")
    pairs = ast.literal_eval(book.python("panel.trajectory.merges[-1].pairs"))
    built = run.merge(run.largest_index(), 4, pairs)
    shows(panel, built.largest())
    panel.click("Step")
    expect(panel.readout("Timeline")).to_have_text("14")
    shows(panel, built.extend().largest())

    panel.choose("Game", "Hexagon")
    score = panel.root.locator(".ex-score")
    expect(score).to_have_text("Par is 3. So far: 0 joins.")
    pair_two_nodes(panel)
    panel.click("Join")
    expect(score).to_have_text("Par is 3. So far: 1 join.")
    panel.click("Show a shortest history")
    expect(panel.root.get_by_text("Step 3: L is G2")).to_be_visible()
    panel.open("Lineage")
    expect(panel.root.locator(".ex-joins")).to_contain_text("G3 took 3 joins. The fewest: 3.")


def test_steering_adopting_and_sending_a_run(notebook):
    book = notebook("ex.Explorer()")
    panel = book.panel()
    book.page.get_by_role("tab", name="Assembly").click()
    panel.drawn().open("Steer")
    expect(panel.root.locator(".legendtext:visible")).to_have_text(
        ["Best", "Selected", "Unselected"]
    )
    panel.choose("Steer", "Clustering")
    with panel.repainting():
        panel.choose("Greatest degree", "4, as in carbon")
    study = ex.steer("clustering", max_degree=4, seed=4)
    value = number(study.table["best"].iloc[-1])
    expect(panel.root.locator(".ex-outcome")).to_contain_text(f"Clustering: {value}")

    panel.type("Steps", 2)
    expect(panel.root.locator(".ex-outcome")).to_contain_text("can reach 9 nodes, not 30")
    expect(panel.button("Adopt this run")).to_be_disabled()
    panel.type("Steps", 25)
    panel.click("Adopt this run")
    shows(panel, study.best.largest())
    panel.click("Back")
    expect(panel.readout("Timeline")).to_have_text("24")
    panel.press("History loss", times=5)
    graph = study.best.rewind(5, seed=5).largest()
    expect(panel.readout("History loss")).to_have_text("5")
    shows(panel, graph)
    panel.click("Send to emergence")
    expect(panel.root.get_by_text(f"Micro: {len(graph)} nodes")).to_be_visible()


def test_a_long_lineage_labels_every_ancestor(notebook):
    panel = notebook("ex.AssemblyPanel(50, pages=['lineage'])").panel()
    family = ex.lineage(ex.assemble(50, seed=4))
    cards = panel.root.locator(".ex-card")
    expect(cards).to_have_count(len(family.copies))
    expect(panel.root.locator(".ex-arcs path")).to_have_count(len(family.links))
    expect(panel.root.locator(".ex-card[aria-pressed=true]")).to_be_in_viewport(ratio=1)
    assert cards.evaluate_all("cards => cards.every(card => card.scrollWidth <= card.offsetWidth)")
    arcs = panel.root.locator(".ex-arcs path").evaluate_all(
        "arcs => arcs.map(arc => arc.getBoundingClientRect().bottom)"
    )
    assert max(arcs) < cards.first.locator(".ex-caption").first.bounding_box()["y"]


@pytest.mark.parametrize("width", [1280, 1440])
def test_a_slider_is_in_view_with_all_that_it_changes_and_no_control_moves(notebook, width):
    panel = notebook(PANEL).panel()
    panel.page.set_viewport_size({"width": width, "height": 720})
    panel.click("More")
    panel.root.evaluate("root => root.scrollIntoView()")
    place = panel.settled().button("Another future").bounding_box()
    panel.press("History loss", times=5)
    expect(panel.button("Another future")).to_be_enabled()
    for _ in range(2):
        panel.page.mouse.click(place["x"] + place["width"] - 3, place["y"] + 5)
        panel.settled()
    expect(panel.root.locator(".ex-control-future select")).to_have_value(re.compile("Future.3"))
    assert panel.button("Another future").bounding_box()["x"] == place["x"]
    for part in ".ex-control-timeline", ".ex-control-p", ".ex-largest", ".ex-history-chart .xtitle":
        expect(panel.root.locator(part)).to_be_in_viewport(ratio=0.99)
