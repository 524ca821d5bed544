"""The first picture, the first move and the first chart in JupyterLab, over a remote link."""

import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from report import Table

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
from tests.browser import browsers
from tests.browser.driving import Notebook, watched_page
from tests.browser.servers import serving
from tests.browser.slow_link import slow_link

WARM_UP = "import explorer as ex\nex.EmergencePanel().settled();"
# The milliseconds from a key press on α to a change of the headline.
MOVE = """async (panel) => {
    const headline = panel.querySelector(".ex-headline");
    const [before, start] = [headline.textContent, performance.now()];
    const key = new KeyboardEvent("keydown", { key: "ArrowRight", bubbles: true });
    panel.querySelector(".ex-control-alpha .noUi-handle").dispatchEvent(key);
    while (headline.textContent === before) await new Promise(requestAnimationFrame);
    return performance.now() - start;
}"""


def tables() -> Iterator[Table]:
    with (
        TemporaryDirectory() as home,
        serving(Path(home)) as server,
        slow_link(server, bits_per_second=1e9) as (remote, link),
        sync_playwright() as playwright,
        watched_page(browsers.launch(playwright), remote) as page,
    ):
        book = Notebook(page, remote, WARM_UP, "ex.EmergencePanel()")
        book.run_cell(0)
        link.bits_per_second, start = 8e6, time.perf_counter()
        book.run_cell(1)
        panel = book.panel()
        picture = time.perf_counter()
        first_move = panel.root.evaluate(MOVE)
        panel.root.locator(".scatterlayer .trace").first.wait_for(state="attached")
        chart = time.perf_counter()
        later_move = panel.settled().root.evaluate(MOVE)
    steps = {
        "the first picture": 1e3 * (picture - start),
        "the first chart, after that": 1e3 * (chart - picture),
        "a move of α while plotly.js arrives": first_move,
        "a move of α afterwards": later_move,
    }
    rows = [{"step": step, "ms": taken} for step, taken in steps.items()]
    yield Table("Wall time at 8 Mbit/s, with 60 ms for a round trip", rows)
