"""The chart view: its toolbar, its saved pictures, and sketching on it."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PanelDriver

CHART = """
from explorer.views.chart import Chart
chart = Chart("ex-panel", layout={"width": "500px", "height": "300px"})
axes = {"xaxis": {"range": [0, 10]}, "yaxis": {"range": [0, 100]}}
note = {"x": 9, "y": 81, "text": "the answer"}
line = {"x": list(range(11)), "y": [x * x for x in range(11)], "fill": "tozeroy"}
verdict = {"xref": "paper", "yref": "paper", "text": "the answer is 81"}
chart.show({"data": [line], "layout": {**axes, "annotations": [note, verdict]}}, line)
"""


def drawn_chart(book):
    chart = PanelDriver(book.page, book.page.locator(".ex-chart"))
    expect(chart.root.locator(".scatterlayer .trace")).to_be_attached()
    return chart


def test_a_saved_chart_keeps_its_cursor_and_the_toolbar_covers_nothing(notebook):
    book = notebook(CHART, "chart")
    chart = drawn_chart(book)
    chart.root.hover()
    figure = chart.root.locator(".main-svg").first.bounding_box()
    whole = chart.root.bounding_box()
    buttons = [each.bounding_box() for each in chart.root.locator(".modebar-btn").all()]
    assert len(buttons) == 3
    for box in buttons:
        assert figure["x"] + figure["width"] <= box["x"] + 1
        assert box["x"] + box["width"] <= whole["x"] + whole["width"] + 1

    for cursor, side in [({"x": 3, "text": "ε = 3"}, "x"), ({"y": 40, "text": "By hand"}, "y")]:
        book.python(f"setattr(chart, 'cursor', {cursor})")
        expect(chart.root.locator(".ex-cursor")).to_have_text(cursor["text"])
        saved = ElementTree.fromstring(chart.download(chart.button("Save as SVG")))
        assert cursor["text"] in "".join(saved.itertext())
        (line,) = saved.iterfind(".//*[@class='shapelayer']//{*}path")
        start = dict(zip("xy", map(float, line.get("d")[1:].split("L")[0].split(",")), strict=True))
        on_screen = chart.root.locator(".ex-cursor").bounding_box()[side] - whole[side]
        assert start[side] == pytest.approx(on_screen, abs=1)


def test_a_sketch_comes_before_the_curve_and_stays_over_it(notebook):
    book = notebook(CHART, "from explorer.views.chart import sketch", "sketch(chart)")
    chart, mouse = drawn_chart(book), book.page.mouse
    curve, stroke = chart.root.locator(".scatterlayer path:visible"), chart.root.locator("polyline")
    expect(curve).to_have_count(0)
    expect(chart.root).not_to_contain_text("the answer")

    def draw():
        axes = chart.root.locator(".nsewdrag").bounding_box()
        mouse.move(axes["x"], axes["y"] + axes["height"])
        mouse.down()
        mouse.move(axes["x"] + axes["width"] / 2, axes["y"], steps=5)
        mouse.up()

    draw()
    chart.click("Erase")
    expect(stroke).to_have_count(0)
    draw()
    chart.click("Reveal")
    expect(curve).not_to_have_count(0)
    expect(chart.root).to_contain_text("the answer")

    book.python("setattr(chart.layout, 'width', '800px')")
    expect(chart.root.locator(".main-svg").first).to_have_attribute("width", "780")
    half = chart.root.locator(".nsewdrag").bounding_box()["width"] / 2
    assert stroke.evaluate("line => line.getBBox().width") == pytest.approx(half, abs=3)
