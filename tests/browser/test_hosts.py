"""The panels in Notebook 7, in Firefox, over a slow link, and when their kernel goes."""

import sys

from playwright.sync_api import expect

from explorer.views.chart import plotly_source
from tests.browser.driving import Notebook, watched_page, work_both_panels
from tests.browser.servers import serving
from tests.browser.slow_link import slow_link

CELLS = ("import explorer as ex", "ex.AssemblyPanel()", "ex.EmergencePanel()")


def test_notebook_7(browser, tmp_path):
    (tmp_path / "explorer-notebooks").mkdir()
    options = ["--allow-root", "--ip=127.0.0.1", "--notebook-dir=explorer-notebooks"]
    exposed = "--JupyterNotebookApp.expose_app_in_browser=True"
    command = [sys.executable, "-m", "notebook", *options, exposed]
    # Notebook 7.7 throws this as it starts, even on an empty notebook.
    own = r".*reading 'schema'.*\n.*\n.*/notebook_core\."
    with (
        serving(tmp_path, command=command) as server,
        watched_page(browser, server, excused=own) as page,
    ):
        book = Notebook(page, server, *CELLS, lab=False).run_all()
        work_both_panels(book.panel(0), book.panel(1))


def test_firefox(firefox, lab):
    with watched_page(firefox, lab) as page:
        book = Notebook(page, lab, *CELLS).run_all()
        work_both_panels(book.panel(0), book.panel(1))
        book.shut_down()


def test_a_move_does_not_wait_for_plotly_on_a_slow_link(browser, lab):
    with (
        slow_link(lab, bits_per_second=1e9) as (remote, link),
        watched_page(browser, remote) as page,
    ):
        pieces = []

        def count(frame):
            if isinstance(frame, bytes) and b'"event": "plotly"' in frame:
                pieces.append(len(frame))

        page.on("websocket", lambda socket: socket.on("framereceived", count))
        book = Notebook(page, remote, CELLS[0], CELLS[2])
        link.bits_per_second = 4e5
        panel = book.run_all().panel()
        while not pieces:
            page.wait_for_timeout(20)
        before = panel.headline.inner_text()
        panel.press("α")
        expect(panel.headline).not_to_have_text(before, use_inner_text=True)
        early, link.bits_per_second = sum(pieces), 8e6
        expect(panel.root.locator(".scatterlayer .trace").first).to_be_attached()
        assert early < sum(pieces) / 2
        assert sum(pieces) < len(plotly_source()) / 3
        book.shut_down()


def test_a_panel_says_when_its_kernel_has_restarted(notebook):
    book = notebook("ex.Explorer('emergence')")
    panel = book.panel().settled()
    notice = panel.root.locator(".ex-notice")
    expect(notice).to_be_hidden()
    book.restart()
    expect(notice).to_contain_text("Run the notebook's cells again")
    icons = "all => all.filter(el => getComputedStyle(el, '::before').content !== 'none').length"
    expect(book.page.locator(".jupyter-widgets-disconnected").first).to_be_attached()
    assert book.page.locator(".jupyter-widgets-disconnected:visible").evaluate_all(icons) == 0

    panel = book.run_all().panel()
    expect(notice).to_be_hidden()
    with panel.repainting():
        panel.press("α", times=5)
