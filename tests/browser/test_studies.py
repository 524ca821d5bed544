"""Studies as a notebook shows them."""

from playwright.sync_api import expect

COVERED_LABELS = """chart => {
  const bar = chart.querySelector(".modebar").getBoundingClientRect();
  return [...chart.querySelectorAll(".main-svg text")].filter(text => {
    const box = text.getBoundingClientRect();
    return box.width && box.right > bar.left && box.left < bar.right
      && box.bottom > bar.top && box.top < bar.bottom;
  }).map(text => text.textContent);
}"""


def test_the_toolbar_offers_no_upload_and_covers_no_label(notebook):
    page = notebook(
        "ex.macroscale_gallery(m=1, n=20, seed=1)",
        "ex.significance(nx.karate_club_graph(), 30, seed=1).figure.show()",
    ).page
    charts = page.locator(".js-plotly-plot")
    expect(charts).to_have_count(2, timeout=120_000)
    for chart in charts.all():
        chart.hover()
        tools = chart.locator(".modebar-btn").evaluate_all("all => all.map(b => b.dataset.title)")
        assert "Pan" in tools and not any("Share" in tool for tool in tools)
        assert chart.evaluate(COVERED_LABELS) == []
