"""A small site, built by the command and worked in a browser. CI also builds the whole course."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import explorer as ex
from explorer.launcher import main
from explorer.views.table import number
from tests.browser.driving import PanelDriver, watched_page
from tests.browser.sites import broken_links, hosting

TEXT = r"""# Gains & losses

Entropy is $-\sum_i q_i \log_2 q_i$, and

$$\frac{a}{b}$$

See [the end](10-last.ipynb#The-very-end), and [a file](../docs/files.md).

<details>
<summary>Answer</summary>

It is **42**.

</details>
"""
PANEL = "ex.EmergencePanel(n=20, seed=1, controls=['alpha'], pages=['groups'], properties='nodes')"
NOTEBOOKS = {
    "app": [new_code_cell("import explorer as ex\nex.EmergencePanel('star', controls=[])")],
    "9 first #": [
        new_markdown_cell(TEXT),
        new_code_cell(f"import explorer as ex\nprint('</pre><b>text')\n{PANEL}"),
        new_markdown_cell("Upload a file.", metadata={"tags": ["needs-kernel"]}),
        new_code_cell("ex.sketch(ex.erased_history(runs=5, seed=1, progress=False))"),
    ],
    "10-last": [new_markdown_cell("# Last\n\n## The very end")],
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    for name, cells in NOTEBOOKS.items():
        nbformat.write(new_notebook(cells=cells), folder / f"{name}.ipynb")
    main(["--site", str(folder / "public"), "--folder", str(folder)])
    return folder / "public"


def open_first_lesson(page, address):
    page.goto(address)
    PanelDriver(page, page.locator(".ex-panel")).drawn()
    page.get_by_role("link", name="Start the course").click()
    expect(page).to_have_title("Gains & losses")
    return PanelDriver(page, page.locator(".ex-panel")).drawn()


def test_no_link_is_broken_and_plotly_is_there_once(site):
    assert broken_links(site) == []
    contents = {path.name: path.read_bytes() for path in site.rglob("*.*")}
    assert [name for name, data in contents.items() if len(data) > 1e6] == ["plotly.min.js"]
    assert not any(str(site.parent).encode() in data for data in contents.values())


def test_a_broken_link_would_be_found(tmp_path):
    links = ["b.html", "a.html#b", "/a.html", "a.html#a"]
    (tmp_path / "a.html").write_text("".join(f"<a id=a href='{link}'>" for link in links))
    assert [link for _, link in broken_links(tmp_path)] == links[:3]


def test_a_lesson_works_from_a_folder(each_browser, site):
    with watched_page(each_browser) as page:
        panel = open_first_lesson(page, (site / "index.html").as_uri())
        with panel.repainting():
            panel.control("α").locator("input").fill("2")
        best = ex.spectral_sweep(ex.preferential_attachment(20, 1, 2, 1)).best
        expect(panel.headline).to_contain_text(number(best.causal_emergence))
        expect(page.locator(".ex-study .trace").first).to_be_attached()

        above, below = (page.locator(f"mfrac mi:text-is('{x}')").bounding_box() for x in "ab")
        assert above["y"] + above["height"] <= below["y"]
        expect(page.locator("strong", has_text="42")).to_be_hidden()
        page.get_by_text("Answer").click()
        expect(page.locator("strong", has_text="42")).to_be_visible()
        expect(page.locator(".printed")).to_have_text("</pre><b>text")
        expect(page.locator(".kernel-note + .text")).to_have_text("Upload a file.")
        page.get_by_role("link", name="the end").click()
        expect(page.locator(":target")).to_have_text("The very end")


def test_a_lesson_works_by_touch_on_a_host_in_both_themes(browser, site):
    phone = {"has_touch": True, "is_mobile": True, "color_scheme": "dark"}
    with hosting(site) as host, watched_page(browser, host, 390, 800, **phone) as page:
        panel = open_first_lesson(page, host.url)
        with panel.repainting():
            panel.control("α").locator("input").tap(position={"x": 5, "y": 10})
        study = PanelDriver(page, page.locator(".ex-study"))
        study.root.locator(".ex-strokes").tap(position={"x": 150, "y": 150})
        expect(study.root.locator("polyline")).to_have_count(1)
        reveal = study.button("Reveal").bounding_box()
        assert reveal["x"] + reveal["width"] < 390
        study.button("Reveal").tap()
        expect(study.button("Reveal")).to_be_hidden()
        assert page.evaluate("document.documentElement.scrollWidth") == 390

        label = study.root.locator(".xtitle")
        expect(label).to_have_css("fill", "rgb(224, 224, 224)")
        page.emulate_media(color_scheme="light")
        expect(label).to_have_css("fill", "rgb(33, 33, 33)")
        page.get_by_text("Lessons").tap()
        page.get_by_role("navigation").get_by_role("link", name="Last").tap()
        expect(page).to_have_title("Last")
