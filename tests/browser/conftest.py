import pytest
from playwright.sync_api import sync_playwright

from tests.browser import browsers
from tests.browser.driving import Notebook, watched_page
from tests.browser.servers import serving


@pytest.fixture(scope="module")
def playwright():
    # For one module at a time, as Playwright keeps an event loop running on this thread.
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def browser(playwright):
    return browsers.launch(playwright)


@pytest.fixture(scope="module")
def firefox(playwright):
    return browsers.launch(playwright, "firefox")


@pytest.fixture(params=["browser", "firefox"], ids=["chromium", "firefox"])
def each_browser(request):
    """Run a test in Chromium, and again in Firefox."""
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(browser, lab):
    """Open a notebook of these cells in JupyterLab, and run them."""
    opened = []
    with watched_page(browser, lab, device_scale_factor=2) as page:

        def run(*cells):
            opened.append(Notebook(page, lab, "import explorer as ex, networkx as nx", *cells))
            return opened[-1].run_all()

        yield run
        for each in opened:
            each.shut_down()
