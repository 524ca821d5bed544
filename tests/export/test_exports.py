"""Networks, tables and pictures read back as they were written."""

import io
import re

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.network.convert import to_networkx
from explorer.plotting.palette import GREY, PALETTE
from explorer.plotting.scales import pictures_of


def weights(graph):
    key = tuple if graph.is_directed() else frozenset
    return {key(ends): weight for *ends, weight in graph.edges(data="weight", default=1)}


@pytest.mark.parametrize("level", ["micro", "macro"])
@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_networks_read_back(tmp_path, scale, level, format):
    ex.write_network(scale, path := tmp_path / f"network.{format}", level=level)
    expected = to_networkx(getattr(scale, level))
    for graph in (ex.read_network(path), getattr(nx, f"read_{format}")(path)):
        assert list(graph) == list(expected)
        assert weights(graph) == weights(expected)


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_networks_carry_groups_colours_positions_and_attributes(tmp_path, scale, format):
    positions = {name: (n, 2 * n) for n, name in enumerate(scale.micro.names)}
    ex.write_network(scale, path := tmp_path / f"network.{format}", positions=positions)
    nodes = ex.read_network(path).nodes
    groups = [{n for n in nodes if nodes[n]["macro_node"] == name} for name in ("μ2", "μ5")]
    assert groups == scale.groups
    assert (nodes["NA"]["color"], nodes["alone"]["color"]) == (PALETTE[4], GREY)
    places = np.array([(data["x"], data["y"]) for data in nodes.values()])
    assert np.allclose(places / places[1, 0], np.array(list(positions.values())) * [1, -1])
    assert nodes["alone"].items() >= {"kind": "<b>odd</b>", "original_x": 3.5, "age": 7}.items()


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_a_network_read_back_is_drawn_the_same_way_up(tmp_path, format):
    graph, positions = nx.path_graph(3), np.array([(0, 0), (3, 0), (3, 4)])
    for _ in range(2):
        ex.write_network(graph, path := tmp_path / f"network.{format}", positions=positions)
        graph = ex.read_network(path)
        assert graph.nodes["2"]["y"] < graph.nodes["0"]["y"]  # Lower, as Gephi's y runs up.
        [picture] = pictures_of(graph, arrangement="own")
        drawn = picture.positions - picture.positions[0]
        assert np.allclose(3 * drawn / drawn[1, 0], positions)


@pytest.mark.parametrize("format", ["graphml", "gexf"])
def test_attributes_of_any_type_are_written(tmp_path, format):
    graph = nx.path_graph(2)
    graph.nodes[0].update(mixed=1, id=4, real=np.float32(0.5), many=[1], gap=None, label=3)
    graph.nodes[1].update(mixed="a", real=2, flag=True, key="k")
    ex.write_network(graph, path := tmp_path / f"network.{format}")
    first = ex.read_network(path).nodes["0"]
    assert first.items() >= {"mixed": "1", "original_id": 4, "real": 0.5, "many": "[1]"}.items()
    assert graph.nodes[0]["id"] == 4
    assert getattr(nx, f"read_{format}")(path).nodes["1"]["key"] == "k"


@pytest.mark.parametrize(
    ("names", "options", "message"),
    [
        ([1, "1"], {}, "same id"),
        (["a\0", "b"], {}, "control character"),
        ("ab", {"level": "macro"}, "no macro level"),
        ("ab", {"format": "dot"}, "format must be"),
        ("ab", {"positions": {"a": (0, 0)}}, "no entry for the node 'b'"),
        ("ab", {"positions": [(0, 0)]}, "shape"),
        ("ab", {"positions": [(0, 0), (np.nan, 0)]}, "finite"),
    ],
)
def test_a_refused_export_leaves_no_file(tmp_path, names, options, message):
    with pytest.raises(ValueError, match=message):
        ex.write_network(nx.path_graph(names), tmp_path / "network.gexf", **options)
    assert not list(tmp_path.iterdir())


def unescape(text):
    return re.sub(r"^'('*(?:\s*[=+\-@＝＋－＠]|[\t\r\n]))", r"\1", text)


def test_membership_reads_back(tmp_path, scale):
    ex.write_membership(scale, path := tmp_path / "members.csv")
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    assert {"'=1+1", "'@x"} <= set(table.node)
    table["node"] = table.node.map(unescape)
    assert list(table.node) == list(scale.micro.names)
    assert [set(table.node[table.macro_node == name]) for name in ("μ2", "μ5")] == scale.groups


def test_membership_has_the_nodes_labels():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: "Ann", 1: "=Bob"}, "label")
    ex.write_membership(ex.macroscale(graph, [{0, 1}]), file := io.BytesIO())
    assert list(pd.read_csv(io.BytesIO(file.getvalue())).label) == ["Ann", "'=Bob", "2"]


def test_properties_read_back(tmp_path, scale):
    names = ["nodes", "mean_degree", "effective_information"]
    ex.write_properties(scale, path := tmp_path / "properties.csv", names)
    table = pd.read_csv(path, index_col="property")
    assert table.micro.to_dict() == pytest.approx(ex.properties(scale.micro, names), rel=1e-12)
    assert table.macro.to_dict() == pytest.approx(ex.properties(scale, names), rel=1e-12)


def test_no_cell_or_heading_is_a_formula():
    cells = ["=1", "+1", "-1+1", "@a", "\t=1", " =1", "'=1", "'a", "-1.5", "a;=1"]
    table = pd.DataFrame({"=a": pd.Categorical(cells), "b": -0.5}, index=cells)
    ex.write_table(table, file := io.BytesIO())
    back = pd.read_csv(io.BytesIO(file.getvalue()))
    assert list(back.columns) == ["index", "'=a", "b"]
    assert list(back["'=a"]) == list(back["index"]) == [f"'{c}" for c in cells[:7]] + cells[7:]
    assert list(back["index"].map(unescape)) == cells
    assert (back.b == -0.5).all()


def test_a_study_is_written_as_its_table_and_anything_else_is_refused(tmp_path):
    study = ex.Study(pd.DataFrame({"gain": [0.5, 1.5]}), {})
    for table in (study, study.table["gain"]):
        ex.write_table(table, path := tmp_path / "table.csv")
        assert pd.read_csv(path).equals(study.table)
    with pytest.raises(TypeError, match="a DataFrame or a Study, not Graph"):
        ex.write_table(nx.path_graph(2), path)
