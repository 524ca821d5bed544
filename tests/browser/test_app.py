import re
import sys
import time
import urllib.error
import urllib.request
from contextlib import suppress
from dataclasses import replace

import psutil
import pytest
from playwright.sync_api import expect

import explorer as ex
from explorer.views.table import number
from tests.browser.driving import PATIENCE_MS, PanelDriver, watched_page
from tests.browser.servers import serving


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("app"), app=True) as server:
        yield server


def visible_panel(page):
    return PanelDriver(page, page.locator(".ex-panel:visible")).drawn()


def test_presets_the_bridge_and_the_link(browser, app, tmp_path):
    with watched_page(browser, app, 1000, 720) as page:
        page.goto(f"{app.url}/?token={app.token}")
        panel = visible_panel(page)
        assert "import explorer" not in page.inner_text("body")
        sizes = [each.bounding_box() for each in panel.root.locator(".ex-row > :visible").all()]
        expect(panel.control("Timeline")).to_be_visible()
        expect(panel.control("Seed")).to_have_count(0)
        assert all(size["height"] <= 30 for size in sizes)
        with panel.repainting():
            panel.button("Step").press("Enter")
        nodes = panel.row("Nodes").first.inner_text()
        panel.click("Send to emergence")
        expect(panel.root.locator(".ex-pane-title").first).to_have_text(f"Micro: {nodes} nodes")
        expect(page.get_by_text("The link leaves out")).to_be_visible()

        page.get_by_role("button", name="one hub").press("Enter")
        expect(panel.readout("α")).to_have_text("3.00")
        panel.click("More")
        panel.type("Seed", 5)
        panel.type("ε", 0.4)
        scale = ex.spectral_sweep(ex.preferential_attachment(150, 1, 3, 5)).at(0.4)
        expect(panel.headline).to_contain_text(number(scale.causal_emergence))
        page.wait_for_url(lambda address: "epsilon=0.4" in address)
        assert "token" not in page.url
        assert page.evaluate("document.documentElement.scrollWidth") <= 1000
        table = panel.root.locator("table").bounding_box()
        assert table["y"] + table["height"] <= 720

        page.goto(page.url)
        expect(visible_panel(page).headline).to_contain_text(number(scale.causal_emergence))
        expect(panel.readout("ε")).to_have_text("0.40")
        (tmp_path / "star.txt").write_text("hub a\nhub b\nhub c\n")
        panel.upload(tmp_path / "star.txt")
        expect(panel.row("Nodes").first).to_have_text("4")
        panel.open("Export")
        assert '"a","μ1"' in panel.download(panel.button("Membership")).decode()


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value


def kernels_of(server):
    found = []
    for child in psutil.Process(server.process.pid).children():
        with suppress(psutil.Error):
            found += [child] * ("ipykernel_launcher" in child.cmdline())
    return found


def browser_stand_in(folder):
    """Return settings for a browser that only notes its address, and a function that reads it."""
    note, program = folder / "address.txt", folder / "note.py"
    program.write_text(f"import sys, pathlib; pathlib.Path({str(note)!r}).write_text(sys.argv[1])")
    settings = {"BROWSER": f"{sys.executable} {program} %s"}
    return settings, lambda: eventually(lambda: note.exists() and note.read_text())


def test_the_app_from_its_command_to_its_end(browser, tmp_path):
    settings, opened = browser_stand_in(tmp_path)
    options = ["--Voila.ip=localhost"]
    with serving(tmp_path, app=True, environment=settings, options=options) as server:
        server = replace(server, url=server.url.replace("127.0.0.1", "localhost"))
        assert server.token not in opened()
        with watched_page(browser, server) as page:
            page.goto(opened())
            visible_panel(page)
            page.get_by_role("button", name="one hub").click()
            expect(visible_panel(page).readout("α")).to_have_text("3.00")
            page.wait_for_url(re.compile("alpha=3"))
            assert "token" not in page.url

            (first,) = kernels_of(server)
            page.reload()
            panel = visible_panel(page)
            eventually(lambda: first not in kernels_of(server))

            (second,) = kernels_of(server)
            second.kill()
            expect(panel.root.locator(".ex-notice")).to_contain_text("has stopped")
            panel.click("Reload")
            expect(panel.root.locator(".ex-notice")).to_be_hidden()
            expect(visible_panel(page).readout("α")).to_have_text("3.00")

            server.process.terminate()
            expect(panel.root.locator(".ex-notice")).to_contain_text("start it again")


def test_the_command_opens_the_first_lesson(browser, tmp_path):
    settings, opened = browser_stand_in(tmp_path)
    with (
        serving(tmp_path, environment=settings, options=["--ip=127.0.0.1"]) as server,
        watched_page(browser, server) as page,
    ):
        page.goto(opened())
        expect(page.get_by_role("heading", name="Start here")).to_be_visible()


def test_a_bad_link_is_explained(browser, app):
    with watched_page(browser, app) as page:
        page.goto(f"{app.url}/?token={app.token}&p=<b>7</b>")
        expect(visible_panel(page).error).to_contain_text("from 0 to 1, not '<b>7</b>'")


@pytest.mark.parametrize("server", ["app", "lab"])
def test_the_token_is_needed(server, request):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="403"):
        opener.open(f"{request.getfixturevalue(server).url}/api/kernels/0000-0-0-0-0")
