import io
import json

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
    panel.press("p", times=6)
    panel.choose("Largest M", "No limit")
    panel.type("Seed", 7)
    panel.choose("Pool", "Triangles")
    shows(panel, ex.assemble(13, 0.8, None, 7, pool="triangles").largest())

    with panel.repainting():
        panel.type("Seed", 8)
    before = panel.pixels()
    panel.type("Seed", -1)
    expect(panel.error).to_contain_text("seed must be a whole number of at least 0, not -1")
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
    notes = panel.root.locator(".ex-histograms .annotation", has_text="Z =")
    expect(notes).to_have_count(4)
    before = panel.settled().root.locator(".ex-histograms").inner_text()
    with panel.repainting(1):
        panel.click("Step")
    assert panel.root.locator(".ex-histograms").inner_text() != before
    with panel.repainting(1):
        panel.control("Controls").locator("select").select_option(index=2)

    panel.open("Lineage")
    with panel.repainting():
        panel.page.mouse.click(*panel.settled().spot("#56b4e9", 1))

    panel.open("Map of p and M")
    cells = panel.settled().root.locator(".ex-chart:visible .nsewdrag")
    cells.click(position={"x": 5, "y": 5}, force=True)
    expect(panel.readout("p")).to_have_text("0.00")
    expect(panel.control("Largest M").locator("select")).to_have_value("6")
