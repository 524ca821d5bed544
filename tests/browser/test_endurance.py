"""Panels under rough use: wild drags, reloads, re-runs and interrupts."""

import random

from playwright.sync_api import expect

import explorer as ex
from explorer.views.table import number

WIDGETS = "len(__import__('ipywidgets').widgets.widget._instances)"


def test_two_panels_are_independent_and_survive_a_reload_and_a_new_theme(notebook):
    book = notebook("ex.EmergencePanel(alpha=1.3)", "ex.Explorer('emergence')")
    book.page.set_viewport_size({"width": 1100, "height": 1900})
    first, second = book.panel(0).settled(), book.panel(1).settled()
    untouched = second.pixels()
    with first.repainting():
        first.press("α", times=5)
    assert second.pixels() == untouched
    pictures, headline = [first.pixels(), untouched], first.headline.inner_text()

    book.command("docmanager:save")
    book.page.reload()
    book.await_kernel()
    first, second = book.panel(0).settled(), book.panel(1).settled()
    assert [first.pixels(), second.pixels()] == pictures
    assert first.headline.inner_text() == headline
    expect(first.root.locator(".scatterlayer .trace")).to_have_count(4)
    with first.repainting():
        first.press("α", times=5)

    label = first.root.locator(".xtitle")
    ink = label.evaluate("text => getComputedStyle(text).fill")
    with first.repainting():
        book.set_theme("Dark")
    expect(label).not_to_have_css("fill", ink)
    book.set_theme("Light")


def test_wild_drags_end_on_the_last_value(notebook):
    book = notebook("panel = ex.EmergencePanel(n=4000, m=2)\npanel")
    panel, mouse, chance = book.panel(), book.page.mouse, random.Random(1)
    for label in ("α", "ε", "α"):
        track = panel.control(label).locator(".noUi-base").bounding_box()
        panel.control(label).locator(".noUi-handle").hover()
        mouse.down()
        for share in [*(chance.random() for _ in range(25)), 0.62]:
            mouse.move(track["x"] + share * track["width"], track["y"])
        mouse.up()
    alpha, epsilon = (float(panel.readout(label).inner_text()) for label in "αε")
    scale = ex.spectral_sweep(ex.preferential_attachment(4000, 2, alpha, 1)).at(epsilon)
    expect(panel.headline).to_contain_text(f"{number(scale.causal_emergence)} bits")
    panel.settled()
    expect(panel.root.locator(".ex-pane-title").last).to_have_text(
        f"Macro: {len(scale.tags):,} nodes"
    )
    panel.click("All 17 properties")
    expect(panel.row("Diameter").last).to_contain_text(
        str(ex.properties(scale, "diameter")["diameter"])
    )


def test_running_a_cell_again_frees_its_widgets(notebook):
    book = notebook(
        "kept = ex.AssemblyPanel()", "panel = ex.Explorer()\npanel", "ex.EmergencePanel()"
    )
    counts = []
    for _ in range(4):
        book.run_cell(2)
        book.run_cell(3)
        counts.append(book.python(WIDGETS))
    assert len(set(counts[1:])) == 1
    # IPython's history of outputs has the panels that are still open, and none of the others.
    assert book.python("sum(each.comm is None for each in Out.values())") == "0"
    assert book.python("kept.comm is not None") == "True"
    panel = book.panel()
    with panel.repainting():
        panel.click("Step")


def test_a_study_fills_its_figure_and_keeps_it_when_interrupted(notebook):
    book = notebook("panel = ex.AssemblyPanel()\npanel")
    panel = book.panel()
    book.command("notebook:insert-cell-below")
    book.command("notebook:replace-selection", text="study = ex.atypicality(seed=1)\nstudy")
    book.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    expect(book.page.locator(".jp-RenderedPlotly .scatterlayer").first).to_be_attached()
    book.command("kernelmenu:interrupt")
    expect(book.page.get_by_text("the result is incomplete")).to_be_attached()
    assert book.python("(study.complete, len(study.scores) > 0)") == "(False, True)"
    tools = book.page.locator(".jp-RenderedPlotly .modebar-btn")
    expect(tools.first).to_be_attached()
    assert not any("Share" in tool.get_attribute("data-title") for tool in tools.all())
    with panel.repainting():
        panel.click("Step")


def test_long_work_in_a_panel_can_be_cancelled(notebook):
    panel = notebook("ex.AssemblyPanel(40, history_loss=20, chart='causal_emergence')").panel()
    panel.root.locator(".ex-history").get_by_role("button", name="Cancel").click()
    expect(panel.root.get_by_text("partial results")).to_be_visible()
