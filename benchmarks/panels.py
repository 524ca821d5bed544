"""Time the panels: from Python, in JupyterLab and in the app, beside other ways to draw.

    python benchmarks/panels.py [python] [sliders] [peers] [first] [app] [recorded] [endurance]

Times in the browser are medians of elapsed time, so run it on an idle machine.
"""

import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

import explorer as ex

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE), str(HERE.parent)]

from timing import print_table, processor_seconds  # noqa: E402

from tests.browser import browsers  # noqa: E402
from tests.browser.driving import PATIENCE_MS, Notebook, PanelDriver  # noqa: E402
from tests.browser.servers import serving  # noqa: E402

SIZES = (150, 2000, 20_000)
TITLES = ".ex-pane-title"
PICTURE = ".ex-pane:not([hidden])"
EPSILON = [("ε", 0.85), ("ε", 0.3)]
ALPHA = [("α", 1.35), ("α", 1.2)]
PEERS = f"import sys; sys.path.append({str(HERE)!r}); import browser_peers as peers\n"


class Bench:
    """A browser and a JupyterLab server."""

    def __init__(self, browser, server):
        self.browser, self.server = browser, server

    @contextmanager
    def page(self):
        with self.browser.new_page(viewport={"width": 1400, "height": 1000}) as page:
            page.set_default_timeout(PATIENCE_MS)
            page.add_init_script(path=HERE / "browser.js")
            yield page

    @contextmanager
    def notebook(self, *cells):
        with self.page() as page:
            book = Notebook(page, self.server, *cells)
            yield book
            book.shut_down()

    @cache  # noqa: B019
    def bare(self):
        with self.notebook(PEERS + "peers.bare()") as book:
            book.run_all().page.wait_for_selector(".bare")
            return repaint_ms(book.page, EPSILON, ".bare", 40)

    @cache  # noqa: B019
    def emergence(self, nodes):
        cell = f"import explorer as ex\nex.EmergencePanel(n={nodes}, alpha=1.2)"
        with self.notebook(cell) as book:
            return slider_times(book.run_all().panel(), nodes)


def repaint_ms(page, moves, selector=TITLES, count=24, rest=350):
    """The median, less two moves to warm up."""
    script = "given => stopwatch.time(...given)"
    return median(
        page.evaluate(script, [list(islice(cycle(moves), count + 2)), selector, rest])[2:]
    )


def slider_times(panel, nodes):
    panel.page.wait_for_selector(".scatterlayer .trace", state="attached")
    if nodes <= 2000:
        panel.settled()
    epsilon = repaint_ms(panel.page, EPSILON)
    panel.click("Best ε")
    panel.page.wait_for_timeout(1000)
    # A large network is drawn before it is searched, which is the repaint that is timed.
    return epsilon, repaint_ms(
        panel.page, ALPHA, count=24 if nodes < 2000 else 6, rest=350 + nodes // 8
    )


def step_ms(panel):
    panel.settled()
    return repaint_ms(panel.page, [("Step", None)], count=13, rest=1200)


def row(action, milliseconds, bare, target=None):
    ratio = milliseconds / bare
    verdict = "" if target is None else f"≤ {target}×: {'met' if ratio <= target else 'MISSED'}"
    return {
        "action": action,
        "ms": round(milliseconds),
        "× bare": f"{ratio:.1f}",
        "target": verdict,
    }


def sliders(bench):
    """From a move to the repaint, in JupyterLab."""
    bare = bench.bare()
    rows = [row("a bare slider and label", bare, bare)]
    for nodes, limits in zip(SIZES, ((2, 3), (2, 3), (4, None)), strict=True):
        for name, taken, limit in zip("εα", bench.emergence(nodes), limits, strict=True):
            rows.append(row(f"{name}, {nodes:,} nodes", taken, bare, limit))
        own = f"ex.EmergencePanel(ex.preferential_attachment({nodes}, 1, 1.2, seed=1))"
        with bench.notebook(f"import explorer as ex\n{own}") as book:
            book.run_all().panel().page.wait_for_selector(".scatterlayer .trace", state="attached")
            book.page.wait_for_timeout(1000 + nodes)
            moves = [("Scale", nodes // 5), ("Scale", nodes // 2)]
            rows.append(
                row(f"Scale, {nodes:,} nodes", repaint_ms(book.page, moves), bare, limits[0])
            )
    with bench.notebook("import explorer as ex\nex.AssemblyPanel(10)") as book:
        panel = book.run_all().panel()
        panel.click("More")
        rows.append(row("Step, from 12 to 25", step_ms(panel), bare, 3))
        for label, values in (("Timeline", (20, 25)), ("History loss", (5, 10)), ("p", (0.8, 0.5))):
            moves = [(label, value) for value in values]
            rows.append(row(label, repaint_ms(book.page, moves, count=10), bare))
    return rows


def peers(bench):
    """From a move of ε to the repaint, beside other libraries that only recolour (ms)."""
    hooks = {
        "pyvis": "null",
        "plotly": """stopwatch.changed(() => !document.querySelector(".point"), true).then(() =>
            void document.querySelector(".js-plotly-plot")
            .on("plotly_afterplot", stopwatch.tick))""",
        "ipysigma": """new MutationObserver((changes) => changes.some(({addedNodes}) =>
            [...addedNodes].some((node) => node.className === "sigma-mouse"))
            && requestAnimationFrame(stopwatch.tick))
            .observe(document.body, {subtree: true, childList: true})""",
    }
    rows = []
    for nodes in SIZES:
        times = {"explorer": bench.emergence(nodes)[0]}
        for name, hook in hooks.items():
            with bench.notebook(PEERS + f"peers.{name}({nodes})") as book:
                book.run_all().page.wait_for_selector(".noUi-target")
                book.page.evaluate(hook)
                times[name] = repaint_ms(book.page, EPSILON, "#drawn", count=3)
        lead = times["pyvis"] / times["explorer"]
        verdict = f"{lead:.1f}× (≥ 5×: {'met' if lead >= 5 else 'MISSED'})"
        rounded = {name: round(value) for name, value in times.items()}
        rows.append({"nodes": f"{nodes:,}", **rounded, "lead over pyvis": verdict})
    return rows


def first(bench):
    """From running a cell in a new kernel to the first picture (ms)."""

    def sight(cell, selectors, cold=False):
        with tempfile.TemporaryDirectory() as empty:
            setup = f"import os; os.environ['NUMBA_CACHE_DIR'] = {empty!r}\n" * cold
            with bench.notebook(setup + cell) as book:
                book.page.wait_for_timeout(1500)
                return book.page.evaluate("given => stopwatch.firstSight(given)", selectors)

    figure = "import plotly.graph_objects as go\ngo.FigureWidget(go.Scatter(y=[1, 3, 2]))"
    widget = median(sight(figure, [".scatterlayer .point"])[0] for _ in range(3))
    rows = [
        {"cell": "one FigureWidget", "sign of life": "", "picture": round(widget), "target": ""}
    ]
    for name in ("AssemblyPanel", "EmergencePanel"):
        for cold, limit in ((False, 1), (True, 3)):
            cell, marks = (
                f"import explorer as ex\nex.{name}()",
                [".jp-OutputArea-output *", PICTURE],
            )
            life, picture = map(
                median, zip(*(sight(cell, marks, cold) for _ in range(3)), strict=True)
            )
            verdict = "met" if picture <= limit * widget else "MISSED"
            rows.append(
                {
                    "cell": f"{name}, {'nothing compiled' if cold else 'cache warm'}",
                    "sign of life": round(life),
                    "picture": round(picture),
                    "target": f"{picture / widget:.2f}× (≤ {limit}×: {verdict})",
                }
            )
    return rows


def app(bench):
    """From a move to the repaint, in the app. The bare slider is JupyterLab's."""
    rows = []
    with tempfile.TemporaryDirectory() as home, serving(Path(home), app=True) as server:

        @contextmanager
        def opened(query):
            with bench.page() as page:
                page.goto(f"{server.url}/?token={server.token}&{query}")
                yield PanelDriver(page, page.locator(".ex-panel:visible")).drawn()

        with opened("steps=10") as panel:
            rows.append(row("Step, from 12 to 25", step_ms(panel), bench.bare(), 3))
        for nodes in SIZES:
            with opened(f"alpha=1.2&n={nodes}") as panel:
                for name, taken in zip("εα", slider_times(panel, nodes), strict=True):
                    rows.append(row(f"{name}, {nodes:,} nodes", taken, bench.bare()))
    return rows


def recorded(bench):
    """Pages with no kernel. Writing is in processor time, and the bare slider is JupyterLab's."""
    rows = []

    def figure(what, value, beside, limit, least=False):
        met = value / beside >= limit if least else value / beside <= limit
        target = f"{'≥' if least else '≤'} {limit}: {'met' if met else 'MISSED'}"
        rows.append({"what": what, "value": value, "beside": beside, "ratio": value / beside})
        rows[-1]["target"] = target

    def through_alpha():
        panel = ex.EmergencePanel()
        for step in range(101):
            panel.controls["alpha"].value = -1 + step / 20

    def off_loop(call):  # Playwright's event loop would make a panel's work asynchronous.
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(processor_seconds, call, budget=0, warm=True).result()

    with tempfile.TemporaryDirectory() as home, serving(Path(home), app=True) as server:

        def write(name, make):
            path = Path(home) / f"{name}.html"
            return path, off_loop(lambda: ex.write_html(make(), path, progress=False))

        def first_picture(address):
            with bench.page() as page:
                page.goto(address, wait_until="commit")
                return page.evaluate("selector => stopwatch.sinceLoad(selector)", PICTURE)

        moving = min(off_loop(through_alpha) for _ in range(2))
        own = partial(ex.EmergencePanel, ex.preferential_attachment(2000, 2, 1.2, seed=5))
        for name, make, sliders in (
            ("EmergencePanel", ex.EmergencePanel, [EPSILON, ALPHA]),
            ("AssemblyPanel", ex.AssemblyPanel, [[("Timeline", 3), ("Timeline", 11)]]),
            ("2,000 nodes", own, [[("Scale", 400), ("Scale", 1000)]]),
        ):
            path, seconds = write(name, make)
            figure(f"{name}: s to write, beside moving through α", seconds, moving, 10)
            figure(f"{name}: MB", path.stat().st_size / 1e6, 6.0, 1)
            with bench.page() as page:
                page.goto(path.as_uri())
                page.wait_for_selector(".scatterlayer .trace", state="attached")
                for moves in sliders:
                    taken = repaint_ms(page, moves)
                    figure(f"{name}: ms to repaint {moves[0][0]}", taken, bench.bare(), 1)
        demo = write("demo", partial(ex.Demo, ""))[0].as_uri()
        live = median(first_picture(f"{server.url}/?token={server.token}") for _ in range(3))
        alone = median(first_picture(demo) for _ in range(3))
        figure("The app's first picture in ms, beside the page's", live, alone, 5, least=True)
    return rows


def endurance(bench):
    """Memory and live widgets under long use."""
    rows = []
    with bench.notebook(
        "import explorer as ex, gc, psutil, ipywidgets", "ex.EmergencePanel()"
    ) as book:
        book.run_all().panel().settled()
        devtools = book.page.context.new_cdp_session(book.page)

        def record(after):
            book.panel().settled()
            devtools.send("HeapProfiler.collectGarbage")
            kernel = book.python("gc.collect() * 0 + psutil.Process().memory_info().rss")
            rows.append(
                {
                    "after": after,
                    "kernel MB": round(int(kernel) / 1e6),
                    "page MB": round(devtools.send("Runtime.getHeapUsage")["usedSize"] / 1e6),
                    "widgets": book.python("len(ipywidgets.widgets.widget._instances)"),
                }
            )

        for moves in range(500, 2001, 500):
            repaint_ms(book.page, [*EPSILON, ("α", 2), *EPSILON, ("α", 1)], count=498, rest=0)
            record(f"{moves:,} moves")
        for runs in range(1, 51):
            book.run_cell(1)
            book.panel()
            if runs in (10, 30, 50):
                record(f"{runs} runs of the cell")
    return rows


def python():
    """Each action from Python, with all that follows it (every property, chart and study)."""

    def slide(name, value):
        return lambda panel: setattr(panel.controls[name], "value", value)

    def press(name):
        return lambda panel: panel.controls[name].click()

    def group(panel):
        panel.selection = range(5)
        panel.page("groups").buttons["group"].click()

    assembly = {
        "Step": press("step"),
        "Back": press("back"),
        "History loss": slide("history_loss", 5),
        "Another future": press("another_future"),
        "Return to original": press("return"),
        "Macro-nodes": slide("macro_nodes", True),
        "Erase history": slide("erase_history", True),
        "p": slide("p", 0.45),
    }
    emergence = {
        "ε": slide("epsilon", 0.8),
        "Best ε": press("best"),
        "α": slide("alpha", 1.45),
        "min_samples": slide("min_samples", 2),
        "Group": group,
        "Undo": lambda panel: panel.undo(),
        "Method: refined": slide("method", "refined"),
        "Scale": slide("scale", 20),
    }
    cases = (
        ("steps", (12, 25, 45), partial(ex.AssemblyPanel, seed=7), assembly),
        ("nodes", (30, 150, 1500), lambda n: ex.EmergencePanel(n=n, m=2, seed=7), emergence),
    )
    rows = {}
    for unit, sizes, make, actions in cases:
        for size, column in zip((sizes[0], *sizes), ("", "small", "usual", "large"), strict=True):
            for name, cost in _costs(partial(make, size), actions):
                label = (
                    f"{name} ({', '.join(f'{each:,}' for each in sizes)} {unit})"
                    if name == "Open"
                    else name
                )
                if column:
                    rows.setdefault((unit, name), {"action": label})[column] = cost
    return list(rows.values())


def _costs(make, actions):
    """Yield each action's processor time, and its peak memory from a second, traced run."""

    def run(read):
        panel = make()
        yield "Open", read()
        pages = {f"Page: {name}": partial(type(panel).page, name=name) for name in panel.pages[1:]}
        for name, action in (actions | pages).items():
            action(panel)
            assert not panel.error, panel.error
            yield name, read()
        panel.close()

    def peak():
        held, most = tracemalloc.get_traced_memory()
        tracemalloc.reset_peak()
        return held, most

    start = time.process_time()
    clock = dict(run(time.process_time))
    tracemalloc.start()
    memory, held = dict(run(peak)), 0
    tracemalloc.stop()
    for name, end in clock.items():
        yield name, f"{1000 * (end - start):,.0f} ms, {(memory[name][1] - held) / 1e6:.1f} MB"
        start, held = end, memory[name][0]


def main(names=()):
    def report(part, *arguments):
        if not names or part.__name__ in names:
            rows = part(*arguments)
            print(f"\n{part.__doc__}\n", flush=True)
            print_table(rows)

    report(python)
    with (
        tempfile.TemporaryDirectory() as home,
        serving(Path(home)) as server,
        sync_playwright() as playwright,
    ):
        bench = Bench(browsers.launch(playwright), server)
        for part in (sliders, peers, first, app, recorded, endurance):
            report(part, bench)


if __name__ == "__main__":
    main(sys.argv[1:])
