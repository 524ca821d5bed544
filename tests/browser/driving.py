"""Working notebooks and panels in a browser, as a user does."""

import itertools
import os
import re
import time
from contextlib import contextmanager

import nbformat
from playwright.sync_api import expect

PATIENCE_MS = int(os.getenv("EXPLORER_PATIENCE_MS", "180000"))
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
CURRENT = "jupyterapp.shell.currentWidget"

expect.set_options(timeout=PATIENCE_MS)
_numbers = itertools.count()


@contextmanager
def watched_page(browser, server=None, width=1400, height=1000, excused=None, **options):
    """Yield a page, and fail if it throws or asks for anything beyond the server.

    With no server, the network is blocked, and the page may open only files. An error that
    matches the pattern `excused` does not count.
    """
    size = {"width": width, "height": height}
    context = browser.new_context(viewport=size, offline=server is None, **options)
    context.set_default_timeout(PATIENCE_MS)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(f"{error.message}\n{error.stack}"))
    local = ("file:", "blob:", "data:", *([server.url] if server else []))
    page.on("request", lambda sent: sent.url.startswith(local) or faults.append(sent.url))
    try:
        yield page
    finally:
        context.close()
    faults = [fault for fault in faults if not (excused and re.match(excused, fault))]
    assert not faults, faults


class Notebook:
    """A notebook that is open in JupyterLab or Notebook 7, with a kernel of its own."""

    def __init__(self, page, server, *cells, name=None, sidebar=False, lab=True):
        self.page, self.server, number = page, server, f"{time.time_ns()}-{next(_numbers)}"
        if name is None:
            name = f"test-{number}.ipynb"
            code = [nbformat.v4.new_code_cell(cell) for cell in cells]
            nbformat.write(
                nbformat.v4.new_notebook(cells=code, metadata=KERNEL), server.folder / name
            )
        place = f"lab/workspaces/w{number}/tree" if lab else "notebooks"
        page.goto(f"{server.url}/{place}/{name}?token={server.token}")
        self.await_kernel()
        if lab and not sidebar:
            page.evaluate("jupyterapp.shell.collapseLeft()")

    def await_kernel(self):
        kernel = f"window.{CURRENT.replace('.', '?.')}?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus === 'connected'")
        self.page.evaluate(f"{kernel}.requestKernelInfo().then(() => null)")

    def command(self, name, **arguments):
        run = "([name, given]) => jupyterapp.commands.execute(name, given).then(() => null)"
        self.page.evaluate(run, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        return self

    def run_cell(self, index):
        self.page.evaluate(f"{CURRENT}.content.activeCellIndex = {index}")
        self.command("notebook:run-cell")

    def set_theme(self, name):
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f"body[data-jp-theme-name='JupyterLab {name}']", state="attached"
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def python(self, expression):
        """Return the repr of an expression's value in the kernel."""
        reply = self.page.evaluate(
            f"""value => {CURRENT}.sessionContext.session.kernel
                .requestExecute({{code: "", silent: true, user_expressions: {{value}}}})
                .done.then(reply => reply.content.user_expressions.value)""",
            f"str({expression})",
        )
        assert reply["status"] == "ok", reply
        return reply["data"]["text/plain"][1:-1]

    def panel(self, index=0):
        return PanelDriver(self.page, self.page.locator(".ex-panel:visible").nth(index)).drawn()

    def restart(self):
        self.page.evaluate(f"{CURRENT}.sessionContext.restartKernel()")
        self.await_kernel()

    def shut_down(self):
        self.page.evaluate(f"{CURRENT}.sessionContext.shutdown()")


class PanelDriver:
    """One panel on a page."""

    def __init__(self, page, root):
        self.page, self.root = page, root
        self.headline = root.locator(".ex-headline")
        self.error = root.locator(".ex-error")

    def drawn(self):
        expect(self.root.locator(".ex-headline-value")).to_contain_text(re.compile(r"\d"))
        return self

    def settled(self):
        """Wait until no value, animation or chart is outstanding."""
        outstanding = (
            ".ex-pending:visible, [data-moving=true]:visible, [data-running=true]:visible, "
            ".ex-faded:visible, .ex-placeholder:visible:has-text('Preparing')"
        )
        for _ in range(2):
            expect(self.root.locator(outstanding)).to_have_count(0)
            self.page.wait_for_timeout(180)
        return self

    def control(self, label):
        by_label = self.page.locator(f".widget-label:text-is('{label}')")
        return self.root.locator(".widget-inline-hbox:visible", has=by_label)

    def press(self, label, key="ArrowRight", times=1):
        for _ in range(times):
            self.control(label).locator(".noUi-handle").press(key)

    def slide(self, label, share):
        """Click a slider's track at this share of its length."""
        track = self.control(label).locator(".noUi-base")
        box = track.bounding_box()
        track.click(position={"x": share * box["width"], "y": box["height"] / 2}, force=True)

    def readout(self, label):
        return self.control(label).locator(".widget-readout")

    def type(self, label, value):
        field = self.control(label).locator("input, .widget-readout")
        field.fill(str(value))
        field.press("Enter")

    def choose(self, label, option):
        self.control(label).locator("select").select_option(label=option.replace(" ", "\xa0"))

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def click(self, label):
        self.button(label).click()

    def open(self, tab):
        self.root.get_by_role("tab", name=tab).click()

    def row(self, label):
        name = self.page.get_by_role("rowheader", name=label, exact=True)
        return self.root.locator("tr", has=name).locator("td")

    def canvas(self, index=0):
        return self.root.locator("canvas.ex-nodes:visible").nth(index)

    def pixels(self, index=0):
        return self.canvas(index).evaluate("canvas => canvas.toDataURL()")

    @contextmanager
    def repainting(self, index=0):
        """Assert that what is done within changes a picture."""
        before = self.settled().pixels(index)
        yield
        deadline = time.monotonic() + PATIENCE_MS / 1000
        while self.pixels(index) == before:
            assert time.monotonic() < deadline, "the picture did not change"
            self.page.wait_for_timeout(30)
        self.settled()

    def spot(self, colour, index=0):
        """Return a place on the page where a picture has a patch of this #rrggbb colour."""
        self.canvas(index).scroll_into_view_if_needed()
        return self.canvas(index).evaluate(_FIND_COLOUR, list(bytes.fromhex(colour[1:])))

    def upload(self, *paths):
        self.root.locator("input[type=file]").set_input_files(paths)

    def download(self, button):
        with self.page.expect_download() as waiting:
            button.click()
        return waiting.value.path().read_bytes()


def work_both_panels(assembly, emergence):
    """Assert that each panel draws its picture and its chart, and follows its sliders."""
    moves = [(assembly, "Timeline", 0.4), (emergence, "α", 0.55), (emergence, "ε", 0.95)]
    for panel, label, share in moves:
        panel.root.scroll_into_view_if_needed()
        with panel.repainting():
            panel.slide(label, share)
        expect(panel.root.locator(".scatterlayer .trace").first).to_be_attached()
        expect(panel.error).to_be_hidden()


_FIND_COLOUR = """(canvas, colour) => {
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    const box = canvas.getBoundingClientRect();
    const is = (at) => [...colour, 255].every((part, i) => Math.abs(data[4 * at + i] - part) < 3);
    for (let at = width; at < data.length / 4; at++) {
        if (![0, 1, -1, width, -width].every((by) => is(at + by))) continue;
        const ratio = width / box.width;
        return [box.left + (at % width) / ratio, box.top + Math.floor(at / width) / ratio];
    }
}"""
