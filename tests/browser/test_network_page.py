"""The standalone page, in a real browser."""

import networkx as nx
from playwright.sync_api import expect

from explorer import macroscale, write_html

TITLE = "</title><script>window.broken = 1</script>"
NAMES = [
    *("Zoë", "a&amp;b", "{{ 7*7 }}", "__proto__", 'say "hi"'),
    '</script><img src=x onerror="window.broken=1">',
    '<a href="x">link</a>',
]


def test_the_page_works_offline_and_markup_stays_text(tmp_path, browser):
    scale = macroscale(nx.cycle_graph(NAMES), [NAMES[:3]], [4])
    write_html(scale, path := tmp_path / "page.html", title=TITLE)
    page, names = browser.new_page(), NAMES
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: errors.append(message.text))
    page.goto(path.as_uri())
    expect(page.locator("h1")).to_have_text(TITLE)
    expect(page.locator("footer")).to_contain_text("μ5 · 3")

    top = page.locator("#network").bounding_box()["y"]
    for node in (len(names) - 2, len(names) - 1):
        place = page.evaluate(f"network.canvasToDOM(network.getPosition({node}))")
        page.mouse.move(place["x"], place["y"] + top, steps=3)
        expect(page.locator(".vis-tooltip")).to_have_text(names[node])
    assert page.locator("img, a").count() == 0

    unmoved = "JSON.stringify(network.getPositions()) === JSON.stringify(home)"
    assert page.evaluate(unmoved)
    page.get_by_label("Physics").check()
    page.wait_for_function(f"!({unmoved})")
    page.get_by_role("button", name="Reset view").click()
    page.wait_for_function(unmoved)
    assert (requests, errors, page.evaluate("window.broken")) == ([path.as_uri()], [], None)
