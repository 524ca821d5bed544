"""Pictures and the pyvis page, as files."""

import io
import json
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib import rcParams
from matplotlib.image import imread

import explorer as ex
from explorer.export.picture import still
from explorer.plotting.colouring import coloured_by
from explorer.plotting.palette import PALETTE
from explorer.plotting.scales import scale_pictures


def test_an_svg_holds_names_as_text(tmp_path):
    names = ["$x^{$", "$a$", "<b>&amp;", r"\alpha", "a\0b"]
    ex.write_picture(nx.cycle_graph(names, nx.DiGraph), path := tmp_path / "picture.svg")
    texts = {text.text for text in ElementTree.parse(path).iterfind(".//{*}text")}
    assert texts == {*names[:-1], "a�b"}


def area(picture, colour):
    pixels = np.round(255 * picture[..., :3])
    return (pixels == list(bytes.fromhex(colour[1:]))).all(2).sum()


def test_a_png_colours_groups_and_sizes_macro_nodes(tmp_path):
    scale = ex.macroscale(nx.path_graph(12), [range(8), {10, 11}])
    areas = {}
    for level in ("micro", "macro", "both"):
        ex.write_picture(scale, path := tmp_path / "picture.png", level=level)
        areas[level] = np.array([area(imread(path), colour) for colour in PALETTE[:2]])
    assert areas["micro"][0] > 2 * areas["micro"][1] > 0
    assert areas["macro"][0] > 2 * areas["macro"][1] > areas["micro"][1]
    assert areas["both"] == pytest.approx(areas["micro"] + areas["macro"], rel=0.05)


def test_arrows_and_loops_are_drawn():
    def ink(graph):
        ex.write_picture(graph, file := io.BytesIO(), format="png", positions=[(0, 0), (1, 0)])
        return (imread(io.BytesIO(file.getvalue()))[..., 0] < 0.9).sum()

    plain = ink(nx.Graph([(0, 1)]))
    assert ink(nx.DiGraph([(0, 1)])) > plain + 50 < ink(nx.Graph([(0, 1), (1, 1)]))


@pytest.mark.parametrize("graph", [nx.empty_graph(1), nx.empty_graph(3, nx.DiGraph), np.eye(2)])
def test_graphs_with_nothing_to_join_are_exported(tmp_path, graph):
    ex.write_picture(graph, tmp_path / "a.svg")
    ex.write_html(graph, tmp_path / "a.html")
    ex.write_network(graph, tmp_path / "a.gexf")
    assert len(ex.read_network(tmp_path / "a.gexf")) == len(ex.to_pyvis(graph).nodes) == len(graph)


def test_the_pyvis_network_can_be_styled_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = nx.Graph([(np.int64(1), "Zoë", {"weight": 2})])
    page = ex.to_pyvis(graph)
    page.get_node(0)["color"] = "red"
    page.barnes_hut(gravity=-123)
    page.save_graph("page.html")
    text = (tmp_path / "page.html").read_text("utf-8")
    nodes = json.loads(re.search(r"nodes = new vis.DataSet\((.*)\);", text)[1])
    assert [node["label"] for node in nodes] == ["1", "Zoë"]
    assert nodes[0]["color"] == "red" and '"gravitationalConstant": -123' in text
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]
    assert graph.edges[1, "Zoë"] == {"weight": 2}


@pytest.mark.parametrize("unit", [1, 1000])
@pytest.mark.parametrize("graph", [nx.star_graph(40), ex.preferential_attachment(150, 1, 1.5, 1)])
def test_a_macro_node_of_leaves_does_not_cover_its_hub(graph, unit):
    scale = ex.coarse_grain(graph, "spectral")
    positions = {node: unit * place for node, place in ex.layout(graph).items()}
    page = ex.to_pyvis(scale, level="macro", positions=positions)
    assert scale.groups
    for edge in page.edges:
        first, second = page.get_node(edge["from"]), page.get_node(edge["to"])
        apart = np.hypot(first["x"] - second["x"], first["y"] - second["y"])
        assert first is second or apart > first["size"] + second["size"]


def written(subject, format="svg", **options):
    ex.write_picture(subject, file := io.BytesIO(), format=format, **options)
    return file.getvalue()


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


@pytest.fixture(scope="module")
def karate():
    return ex.macroscale(nx.karate_club_graph(), [[4, 5, 6, 10, 16], [14, 15, 18]])


def test_an_export_has_the_colours_and_legend_that_were_on_screen(karate):
    micro, macro = scale_pictures(karate, arrangement="gathered")
    shown = coloured_by(micro, "club"), macro
    svg = written(shown)
    assert {"club:", "Mr. Hi", "Officer", "μ1", micro.title, macro.title} <= set(texts(svg))
    assert all(colour.encode() in svg for colour in shown[0].node_colours)
    assert all(area(imread(io.BytesIO(still(shown))), each) for each in shown[0].node_colours)
    assert [node["color"] for node in ex.to_pyvis(shown[0]).nodes] == shown[0].node_colours


@pytest.mark.parametrize("arrangement", ["gathered", "matrix"])
@pytest.mark.parametrize(("width", "points"), [("86mm", 243.78), ("7 in", 504)])
def test_text_is_text_of_seven_points_at_the_width(karate, arrangement, width, points):
    options = {"width": width, "level": "both", "arrangement": arrangement}
    svg, pdf = written(karate, **options), written(karate, "pdf", **options)
    assert float(ElementTree.fromstring(svg).get("width")[:-2]) == pytest.approx(points, abs=0.01)
    sizes = re.findall(rb"font(?:-size)?: [^;]*?([\d.]+)px", svg)
    assert len(sizes) == len(texts(svg)) and min(map(float, sizes)) >= 7
    assert float(re.search(rb"/MediaBox \[ 0 0 (\S+)", pdf)[1]) == pytest.approx(points, abs=0.01)
    assert b"/FontFile2" in pdf and b"/Type3" not in pdf


@pytest.mark.parametrize("width", [86, "86", "wide", "1mm", "5000mm"])
def test_a_bad_width_is_named(width):
    with pytest.raises(ValueError, match=f"width must be .*{width}"):
        written(nx.path_graph(2), width=width)


def test_threads_lose_no_labels_and_change_no_settings():
    graph, before = nx.path_graph(list("abcdef")), dict(rcParams.copy())
    with ThreadPoolExecutor(4) as pool:
        files = list(pool.map(lambda format: written(graph, format), ["svg", "pdf"] * 6))
    assert all(sorted(texts(svg)) == list("abcdef") for svg in files[::2])
    assert dict(rcParams.copy()) == before


def test_a_dense_picture_says_that_it_leaves_edges_out():
    svg = written(np.random.default_rng(1).random((150, 150)))
    assert "Only each node's 20 strongest edges are drawn" in texts(svg)


def test_a_study_without_kaleido_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "kaleido", None)
    with pytest.raises(ImportError, match="pip install kaleido"):
        written(ex.Study(None, {"data": [], "layout": {}}))
