import io
import math

import networkx as nx
import pandas as pd
from playwright.sync_api import expect

import explorer as ex
from explorer.plotting.palette import BLUE, GREY, ORANGE
from explorer.views.table import number
from tests.browser.driving import PanelDriver, watched_page
from tests.browser.servers import serving

PANEL = "panel = ex.EmergencePanel(alpha=1.3, seed=1)\npanel"


def sweep(alpha, n=150, m=1, seed=1):
    return ex.spectral_sweep(ex.preferential_attachment(n, m, alpha, seed))


def shows(panel, scale):
    expect(panel.headline).to_contain_text(f"{number(scale.causal_emergence)} bits")
    expect(panel.row("Nodes").last).to_have_text(f"{len(scale.tags):,}")


def test_epsilon_follows_the_best_until_it_is_held(notebook):
    book = notebook(PANEL)
    panel = book.panel()
    shows(panel, sweep(1.3).best)
    with panel.repainting(), panel.repainting(1):
        panel.press("α", times=4)
    shows(panel, sweep(1.5).best)
    expect(panel.readout("ε")).to_have_text(f"{math.ceil(100 * sweep(1.5).best_epsilon) / 100:.2f}")
    assert book.python("panel.state.epsilon") == "None"

    with panel.repainting():
        panel.type("ε", 0.98)
    shows(panel, sweep(1.5).at(0.98))
    expect(panel.headline).to_contain_text("Causal reduction")
    panel.press("α", "ArrowLeft", times=2)
    shows(panel, sweep(1.4).at(0.98))
    panel.click("Best ε")
    shows(panel, sweep(1.4).best)

    curve = panel.settled().root.locator(".ex-chart:visible .nsewdrag")
    width = curve.bounding_box()["width"]
    curve.click(position={"x": width * 0.765 / 1.015, "y": 20}, force=True)
    expect(panel.readout("ε")).to_have_text("0.75")
    expect(panel.root.locator(".ex-cursor:visible")).to_contain_text("ε = 0.75")
    panel.click("More")
    panel.choose("Smallest group", "5")
    shows(panel, sweep(1.4).at(0.75, 5))
    panel.choose("Smallest group", "Best")
    panel.click("Best ε")
    for label, value in (("n", 60), ("m", 2), ("Seed", 3)):
        panel.type(label, value)
    shows(panel, sweep(1.4, 60, 2, 3).best)

    before = panel.settled().pixels()
    panel.type("m", 60)
    expect(panel.error).to_contain_text("m must be a whole number from 1 to 59, not 60")
    assert panel.settled().pixels() == before
    panel.row("Degeneracy").first.hover()
    expect(panel.root.locator(".ex-footnote")).to_contain_text("lead to the same few")


def test_the_view_and_grouping_by_hand(notebook):
    book = notebook(PANEL)
    panel, mouse = book.panel().settled(), book.page.mouse
    assert panel.canvas().evaluate("canvas => Math.round(canvas.width / canvas.clientWidth)") == 2
    whole = panel.pixels()
    with panel.repainting(), panel.repainting(1):
        mouse.move(*panel.spot(BLUE, 1))
    expect(panel.root.locator(".ex-tooltip:visible")).to_contain_text(
        f"{len(sweep(1.3).best.groups[0])} nodes: "
    )
    box = panel.canvas().bounding_box()
    corner = box["x"] + 8, box["y"] + 30
    mouse.move(*corner)
    with panel.repainting(), panel.repainting(1):
        mouse.wheel(0, -300)
    with panel.repainting():
        mouse.down()
        mouse.move(corner[0] + 40, corner[1] + 9, steps=3)
        mouse.up()
    panel.click("Fit")
    assert panel.settled().pixels() == whole
    with panel.repainting():
        panel.click("Names")
    panel.click("Names")
    with panel.repainting():
        mouse.move(*panel.settled().spot(GREY))
        mouse.down()
        mouse.move(*corner, steps=3)
        mouse.up()
    assert book.python("len(panel.state.dragged)") == "1"

    best = sweep(1.3).best
    mouse.click(*panel.spot(BLUE, 1))
    expect(panel.root.get_by_text("nodes selected")).to_be_visible()
    assert book.python("panel.selection == panel.scale.groups[0]") == "True"
    panel.click("Ungroup")
    shows(panel, best.ungroup(best.groups[0]))
    panel.click("Lasso")
    mouse.move(box["x"] + 2, box["y"] + 2)
    mouse.down()
    for across, down in ((1, 0.01), (1, 1), (0, 1)):
        mouse.move(box["x"] + across * box["width"], box["y"] + down * box["height"], steps=2)
    mouse.up()
    expect(panel.root.get_by_text("150 nodes selected")).to_be_visible()
    panel.click("Group")
    expect(panel.row("Nodes").last).to_have_text("1")
    panel.click("Undo")
    shows(panel, best.ungroup(best.groups[0]))
    panel.click("Undo")
    shows(panel, best)


def test_weights_directions_and_loops_are_drawn(notebook):
    graphs = [
        "nx.path_graph(3)",
        "nx.Graph([(0, 1, {'weight': 9}), (1, 2)])",
        "nx.path_graph(3, nx.DiGraph)",
        "nx.Graph([(0, 1), (1, 2), (2, 2)])",
    ]
    book = notebook(
        *(f"ex.EmergencePanel({graph}, controls=[], properties='nodes')" for graph in graphs)
    )
    book.page.set_viewport_size({"width": 1000, "height": 2400})
    edges = [book.panel(at).settled().root.locator(".ex-edges").first for at in range(4)]
    assert len({each.evaluate("canvas => canvas.toDataURL()") for each in edges}) == 4


def test_macro_nodes_with_one_centre_are_both_seen(notebook):
    panel = notebook(
        "ex.EmergencePanel(nx.cycle_graph(40), groups=[range(0, 40, 2), range(1, 40, 2)])"
    ).panel()
    assert panel.settled().spot(BLUE, 1)
    assert panel.spot(ORANGE, 1)


def test_methods_and_the_other_pages(notebook):
    panel = notebook(PANEL).panel()
    graph = ex.preferential_attachment(150, 1, 1.3, 1)
    panel.open("Spectrum")
    expect(panel.root.locator(".barlayer .point")).to_have_count(150)
    expect(
        panel.root.get_by_text(f"kernel: {ex.properties(graph)['kernel_dimension']} ")
    ).to_be_visible()
    panel.choose("Method", "Greedy")
    shows(panel, ex.coarse_grain(graph, "greedy", seed=1))
    expect(panel.root.locator(".ex-cursor:visible")).to_have_count(0)

    panel.open("Walkers")
    before = panel.settled().pixels(1)
    panel.click("Walk")
    expect(panel.readout("Steps walked")).not_to_have_text("0")
    panel.click("Pause")
    assert panel.settled().pixels(1) != before

    panel.open("Compare")
    score = ex.agreement(ex.spectral_sweep(graph).best, ex.coarse_grain(graph, seed=1))
    expect(panel.root.get_by_text(f"Agreement: {number(score)}")).to_be_visible()

    panel.open("Across α")
    plots = panel.root.locator(".ex-figure .nsewdrag")
    expect(plots).to_have_count(12)
    expect(panel.settled().root.locator(".ex-figure .shapelayer path")).to_have_count(12)
    plots.first.click(position={"x": plots.first.bounding_box()["width"] - 2, "y": 9}, force=True)
    expect(panel.canvas()).to_be_visible()
    assert float(panel.readout("α").inner_text()) > 2.5
    panel.choose("Network", "Karate club")
    shows(panel, ex.coarse_grain(nx.karate_club_graph(), "greedy", seed=1))


def test_upload_move_epsilon_and_download(notebook, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    rows = [(markup, f"leaf {leaf}") for leaf in range(30)] + [("leaf 0", "007"), ("007", "leaf 0")]
    (tmp_path / "mine.csv").write_text("from;to\n" + "".join(f"{a};{b}\n" for a, b in rows))
    panel = notebook(PANEL).panel()

    panel.upload(tmp_path / "mine.csv")
    with panel.repainting():
        panel.click("Use this network")
    expect(panel.root.locator(".ex-opener")).to_contain_text("32 nodes and 31 undirected edges")
    panel.page.mouse.move(*panel.spot(GREY))
    expect(panel.root.locator(".ex-tooltip:visible")).to_contain_text("Its walker goes to")
    expect(panel.row("Nodes").first).to_have_text("32")

    panel.choose("Method", "Spectral sweep")
    with panel.repainting():
        panel.type("ε", 0.99)
    scale = ex.spectral_sweep(nx.Graph(rows)).at(0.99)
    shows(panel, scale)
    chart = panel.root.locator(".ex-chart:visible")
    chart.hover()
    data = panel.download(chart.locator("[data-title='Save the data as CSV']"))
    assert list(pd.read_csv(io.BytesIO(data))) == ["epsilon", "causal_emergence"]
    assert panel.download(chart.locator("[data-title='Save as PNG']")).startswith(b"\x89PNG")
    panel.open("Export")
    assert (
        ex.load(io.BytesIO(panel.download(panel.button("Network and groups")))).groups
        == scale.groups
    )
    assert panel.download(panel.button("PNG")).startswith(b"\x89PNG")
    panel.click("Show code")
    expect(panel.root.locator(".ex-code")).to_contain_text(
        "read_network('mine.csv', directed=False)"
    )
    expect(panel.root.locator("img")).to_have_count(0)


def test_a_file_larger_than_a_message_is_uploaded_whole(notebook, tmp_path):
    padding = "x" * 6000
    lines = (f"{node},{node + 1},{padding}\n" for node in range(2000))
    (tmp_path / "wide.csv").write_text("source,target,remark\n" + "".join(lines))
    panel = notebook(PANEL).panel()
    panel.upload(tmp_path / "wide.csv")
    expect(panel.row("Nodes").first).to_have_text("2,001")


def test_arrow_keys_go_from_one_cut_of_epsilon_to_the_next(notebook):
    panel = notebook(PANEL).panel().settled()
    sizes = [len(sweep(1.3).at(step / 100).tags) for step in range(101)]
    cuts = [step / 100 for step in range(1, 101) if sizes[step] != sizes[step - 1]]
    for key, epsilon in (("ArrowRight", cuts[0]), ("ArrowRight", cuts[1]), ("ArrowLeft", cuts[0])):
        panel.press("ε", key)
        expect(panel.readout("ε")).to_have_text(f"{epsilon:.2f}")
        shows(panel, sweep(1.3).at(epsilon))
    track = panel.control("ε").locator(".noUi-target")
    assert f"M{cuts[0]}" in track.evaluate("at => getComputedStyle(at, '::before').backgroundImage")


def test_an_upload_opens_on_its_best_scale_and_explains_it(notebook, tmp_path):
    # It has more nodes than the network before it, whose size must not hold the slider back.
    graph = nx.les_miserables_graph()
    nx.write_gexf(graph, tmp_path / "novel.gexf")
    ladder = ex.hierarchy(ex.read_network(tmp_path / "novel.gexf"), seed=1)
    book = notebook("panel = ex.EmergencePanel(n=20); panel")
    book.page.set_viewport_size({"width": 1280, "height": 720})
    panel = book.panel()
    panel.upload(tmp_path / "novel.gexf")
    shows(panel, ladder.best)
    expect(panel.settled().readout("Scale")).to_have_text(str(len(ladder.best.tags)))
    assert book.python("panel.state.nodes") == "None"
    room = book.page.locator(".jp-WindowedPanel-outer:visible").bounding_box()["height"]
    for name in ("Walkers", "Spectrum", "Compare", "Macro-nodes"):
        panel.open(name)
        assert panel.settled().root.bounding_box()["height"] <= room
    panel.click("More")
    assert panel.settled().root.bounding_box()["height"] <= room

    with panel.repainting(), panel.repainting(1):
        panel.type("Scale", 12)
    shows(panel, ladder.at(12))
    panel.click("Best scale")
    shows(panel, ladder.best)

    largest, rows = max(ladder.best.groups, key=len), panel.root.locator(".ex-group")
    with panel.repainting():
        rows.first.hover()
    rows.first.click()
    assert set(rows.first.locator(".ex-group-members span").all_inner_texts()) == largest
    panel.root.get_by_role("searchbox").fill(min(largest).upper())
    expect(rows.locator("mark").first).to_contain_text(min(largest))
    panel.root.get_by_role("searchbox").fill("nobody")
    expect(panel.root.get_by_text("Nothing has that name.")).to_be_visible()

    panel.choose("Method", "Spectral sweep")
    panel.root.get_by_role("button", name="Refined finds more").click()
    shows(panel, ladder.best)
    panel.open("Is it real?")
    verdict = ex.significance(ladder.best, seed=1, progress=False).verdict
    expect(panel.root.locator(".ex-verdict")).to_have_text(verdict)


def test_the_list_lets_go_of_a_group_and_stays_away_from_other_groups(notebook):
    book = notebook("panel = ex.EmergencePanel('karate'); panel")
    panel = book.panel().settled()
    rows, dimmed = panel.root.locator(".ex-group"), panel.root.locator(".ex-dimmed:visible")
    rows.first.click()
    panel.open("Walkers")
    expect(dimmed).to_have_count(2)
    panel.open("Compare")
    expect(rows.first).to_be_hidden()
    expect(panel.settled().root.locator(".ex-dimmed:visible")).to_have_count(0)
    panel.open("Macro-nodes")
    expect(dimmed).to_have_count(2)
    panel.choose("Network", "Preferential attachment")
    expect(panel.row("Nodes").first).to_have_text("150")
    expect(dimmed).to_have_count(0)
    panel.root.get_by_role("searchbox").fill("149")
    panel.choose("Network", "Karate club")
    expect(panel.root.get_by_role("searchbox")).to_have_value("")


def test_every_page_fills_the_apps_window_and_no_more(browser, tmp_path):
    nx.write_gexf(nx.karate_club_graph(), tmp_path / "club.gexf")
    with serving(tmp_path, app=True) as app, watched_page(browser, app, 1280, 720) as page:
        page.goto(f"{app.url}/?token={app.token}&panel=emergence")
        panel = PanelDriver(page, page.locator(".ex-panel:visible")).drawn()

        def fits():
            box = panel.settled().root.bounding_box()
            return 670 <= box["y"] + box["height"] + page.evaluate("scrollY") <= 720

        assert fits()
        panel.upload(tmp_path / "club.gexf")
        expect(panel.row("Nodes").first).to_have_text("34")
        panel.click("More")
        expect(panel.control("Seed")).to_be_visible()
        for name in ("Macro-nodes", "Is it real?", "Spectrum", "Walkers", "Compare"):
            panel.open(name)
            assert fits(), name
