"""Recorded pages, with the network blocked, beside the live panel at the same settings."""

import nbformat
import networkx as nx
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import explorer as ex
from tests.browser.driving import CURRENT, KERNEL, PanelDriver, watched_page

MARKUP = "</script><b>bold</b>"


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    folder = tmp_path_factory.mktemp("recorded")
    for name, panel in {"demo": demo(), "own": own_panel()}.items():
        ex.write_html(panel, folder / f"{name}.html", title=MARKUP, progress=False)
    return folder


def demo():
    return ex.Demo("panel=emergence&n=30&assembly=")


def own_panel():
    graph = nx.relabel_nodes(nx.les_miserables_graph(), {"Napoleon": MARKUP})
    return ex.EmergencePanel(graph)


class Recorded(PanelDriver):
    def __init__(self, page):
        super().__init__(page, page.locator(".ex-panel:visible"))

    def slide(self, name, value):
        self.root.locator(f".ex-control-{name} input").fill(str(value))

    def matches(self, live):
        """Assert that the headline and every cell of the table are those of a live panel."""
        scene = live.settled()
        expect(self.root.locator(".ex-headline-value")).to_have_text(live.headline(scene)["value"])
        cells = [text for row in zip(*live.columns(scene), strict=True) for text, _ in row]
        assert self.root.locator(".ex-table td").all_text_contents() == cells


def live(make):
    """Run a panel's work to its end, although Playwright keeps an event loop on this thread."""
    panel = make()
    for worker in panel.workers:
        panel.settled()
        worker.finish()
    return panel


def test_alpha_and_epsilon_give_the_live_numbers(each_browser, pages):
    with watched_page(each_browser) as page:
        page.goto((pages / "demo.html").as_uri())
        panel = Recorded(page).drawn()
        panel.matches(live(lambda: ex.EmergencePanel(n=30)))
        with panel.repainting():
            panel.slide("alpha", 2.15)
        panel.matches(live(lambda: ex.EmergencePanel(n=30, alpha=2.15)))
        with panel.repainting():
            panel.slide("epsilon", 0.97)
        epsilon = float(panel.readout("ε").text_content())
        panel.slide("alpha", 0.5)  # ε is held.
        held = live(lambda: ex.EmergencePanel(n=30, alpha=0.5, epsilon=epsilon))
        panel.matches(held)
        expect(panel.root.locator(".scatterlayer .trace").first).to_be_attached()

        page.wait_for_function("location.hash.includes('alpha=0.5')")
        page.reload()
        panel.drawn().matches(held)
        panel.click("Best ε")
        panel.matches(live(lambda: ex.EmergencePanel(n=30, alpha=0.5)))
        page.get_by_role("button", name="one hub").click()
        panel.matches(live(lambda: ex.EmergencePanel(n=30, alpha=3)))


def test_step_timeline_and_history_loss_give_the_live_numbers(each_browser, pages):
    with watched_page(each_browser) as page:
        page.goto((pages / "demo.html").as_uri() + "#panel=assembly")
        panel = Recorded(page).drawn()
        panel.click("Step")
        panel.matches(live(lambda: ex.AssemblyPanel(13)))
        with panel.repainting():
            panel.slide("timeline", 3)
        panel.matches(live(lambda: ex.AssemblyPanel(step=3)))
        panel.slide("history_loss", 7)
        panel.matches(live(lambda: ex.AssemblyPanel(history_loss=7)))
        panel.click("Back")
        panel.matches(live(lambda: ex.AssemblyPanel(history_loss=7, step=11)))
        expect(panel.root.get_by_role("button", name="Upload")).to_have_count(0)


def test_scale_merges_a_users_network_whose_names_stay_text(each_browser, pages):
    with watched_page(each_browser) as page:
        page.goto((pages / "own.html").as_uri())
        panel, real = Recorded(page).drawn(), live(own_panel)
        panel.matches(real)
        with panel.repainting():
            panel.slide("scale", 12)
        real.controls["scale"].value = int(panel.readout("Scale").text_content())
        panel.matches(live(lambda: real))
        with panel.repainting():
            panel.canvas().hover()
            page.keyboard.down("Control")
            page.mouse.wheel(0, -300)
        assert page.title() == MARKUP
        expect(page.locator("b", has_text="bold")).to_have_count(0)


def test_a_saved_notebook_has_a_still_that_the_live_page_hides(notebook):
    book = notebook("ex.AssemblyPanel()")
    book.panel()
    still = book.page.locator("[class^=ex-still] img")
    expect(still).to_be_attached()
    expect(still).to_be_hidden()
    saved = nbformat.from_dict(book.page.evaluate(f"{CURRENT}.model.toJSON()"))
    assert "image/png" in saved.cells[1].outputs[-1].data
    assert "A still picture of the panel" in HTMLExporter().from_notebook_node(saved)[0]


def test_a_notebook_that_a_program_runs_has_a_still():
    cell = nbformat.v4.new_code_cell("import explorer as ex\nex.Explorer('emergence')")
    NotebookClient(nbformat.v4.new_notebook(cells=[cell], metadata=KERNEL)).execute()
    assert cell.outputs[-1].data["image/png"].startswith("iVBOR")
