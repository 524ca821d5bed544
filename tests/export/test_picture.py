"""Networks, tables and pictures read back as they were written."""

import io
import json
import re
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from matplotlib.image import imread

import explorer as ex
from explorer.plotting.palette import PALETTE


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
    page = ex.to_pyvis(scale, level="macro", positions=unit * ex.layout(graph))
    assert scale.groups
    for edge in page.edges:
        first, second = page.get_node(edge["from"]), page.get_node(edge["to"])
        apart = np.hypot(first["x"] - second["x"], first["y"] - second["y"])
        assert first is second or apart > first["size"] + second["size"]
