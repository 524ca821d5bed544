"""The whole course as a site: it builds, no link is broken, and every recording draws."""

import subprocess
import sys

from playwright.sync_api import expect, sync_playwright

from explorer.course import NOTEBOOKS
from tests.browser import browsers
from tests.browser.driving import watched_page
from tests.browser.sites import broken_links


def test_the_course_as_a_site(tmp_path):
    subprocess.run([sys.executable, "-m", "explorer", "--site", tmp_path], check=True)
    pages = sorted(tmp_path.glob("*.html"))
    assert len(pages) == len(list(NOTEBOOKS.glob("*.ipynb")))
    assert broken_links(tmp_path) == []
    with sync_playwright() as playwright, watched_page(browsers.launch(playwright)) as page:
        for path in pages:
            page.goto(path.as_uri())
            recordings = page.locator(".recording").all()
            assert recordings
            for recording in recordings:
                expect(recording.locator("canvas, .main-svg").first).to_be_attached()
