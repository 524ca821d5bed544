"""The rules that every format shares, and published files."""

import gc
import gzip
import io
import json
import pickle

import networkx as nx
import pytest

from explorer import GuessWarning, NeedsChoice, effective_information, read_network
from explorer.reading.limits import LIMITS


def chain(length):
    return "".join(f"n{n},n{n + 1}\n" for n in range(length))


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a,b\nb,c\na,b\n", {}, "a-b b-c"),
        ("a,b,1\nb,c,1\na,b,1\n", {}, "a-b:2 b-c:1"),
        ("a,b,2\nb,a,2\na,a,1\n", {}, "a-a:1 a-b:2"),
        ("a,b,2\nb,a,3\n", {}, "a>b:2 b>a:3"),
        ("a,b,2\nb,a,3\n", {"directed": False}, "a-b:5"),
        ("a,b\nb,a\nb,c\n", {}, "a>b b>a b>c"),
        ("a,b\na,b\nb,c\n", {"repeats": "sum"}, "a-b:2 b-c:1"),
        ("a,b,2\na,b,4\n", {"repeats": "once"}, "a-b:2"),
        ("a,b,2\na,b,4\n", {"repeats": "mean"}, "a-b:3"),
        ("a,b,2\na,b,4\n", {"repeats": "max"}, "a-b:4"),
        ("a,b,0\n", {}, "a-b:0"),
        ("a,b,-1\n", {"weight": None}, "a-b"),
        ("a,b,1,5\n", {"weight": "column 4"}, "a-b:5"),
        ("a,b,1600000000\nb,c,1600000009\n", {}, "a-b b-c"),
        ("a,b,2020-01-01\n", {}, "a-b"),
        ("from,to,id,timestamp,p_value\na,b,1,2,3\n", {}, "a-b:3"),
        ("from,to,value,Weight (kg)\na,b,1,2\n", {"weight": "weight (kg)"}, "a-b:2"),
        ("from,to,score,edge_weight\na,b,1,2\n", {}, "a-b:2"),
    ],
)
def test_rules_of_weight_direction_and_repeats(edges, text, options, expected):
    assert edges(text, **options) == expected


def test_a_twentieth_of_the_pairs_both_ways_is_directed_and_fewer_is_a_question(read):
    assert read(chain(20) + "n1,n0\n")[1].directed
    with pytest.raises(NeedsChoice, match="line 22 reverses line 1") as caught:
        read(chain(21) + "n1,n0\n")
    assert pickle.loads(pickle.dumps(caught.value)).option == "directed"
    assert read(chain(21) + "n1,n0\n", directed=False)[1].repeats_merged == 1


def test_a_third_column_of_row_numbers_is_no_weight(read):
    assert read("".join(f"a{n},b,{n}\n" for n in range(10)))[1].weight is None
    with pytest.raises(NeedsChoice, match="only rises"):
        read("".join(f"a{n},b,{n * n}\n" for n in range(100)))


@pytest.mark.parametrize("switch", [gc.disable, gc.enable])
def test_the_garbage_collector_is_left_as_it_was(read, switch):
    switch()
    read("a,b\n")
    enabled = gc.isenabled()
    gc.enable()
    assert enabled == (switch is gc.enable)


def test_the_account_is_told_and_kept():
    with pytest.warns(GuessWarning, match="column 3 is taken as the weight"):
        graph = read_network(io.BytesIO(b"a b 1\na b 2\n"))
    assert graph.graph["account"].startswith(
        "Read 2 nodes and 1 undirected edge, weighted by 'column 3', with 1 repeat added up."
    )
    for write in (nx.write_graphml, nx.write_gexf, nx.write_gml, nx.write_pajek):
        write(graph, file := io.BytesIO())
        assert file.getvalue()
    assert json.loads(json.dumps(nx.node_link_data(graph, edges="edges")))["graph"] == graph.graph


@pytest.mark.filterwarnings("error")
def test_a_file_that_says_everything_gives_no_warning(tmp_path):
    (path := tmp_path / "EDGES.CSV").write_text("Source,Target,Type,Weight\na,b,Directed,2\n")
    assert list(read_network(path).edges(data="weight")) == [("a", "b", 2)]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"repeats": "add"}, "repeats must be one of"),
        ({"directed": "no"}, "directed must be"),
        ({"weight": "size"}, "no column 'size'"),
        ({"ends": ("a", "z")}, "ends must be"),
        ({"separator": "::"}, "separator must be"),
        ({"encoding": "nonsense"}, "unknown encoding"),
        ({"name": "network.dot.gz"}, "Graphviz files are not read"),
    ],
)
def test_bad_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read("from,to\na,b\n", **options)


@pytest.mark.parametrize(
    "text",
    [
        "*Vertices 9999999999\n*Edges\n",
        "%%MatrixMarket matrix coordinate pattern general\n9999999999 9999999999 1\n1 1\n",
        "%%MatrixMarket matrix coordinate pattern general\n9 9 9999999999\n1 1\n",
        "% sym unweighted\n% 1 9999999999 9999999999\n1 2\n",
    ],
)
def test_a_declared_size_past_the_limit_is_refused(read, text):
    with pytest.raises(ValueError, match=r"too large.*limit is 5,000,000"):
        read(text)


@pytest.mark.parametrize("unit", LIMITS)
def test_limits_count_after_unzipping(read, monkeypatch, unit):
    monkeypatch.setitem(LIMITS, unit, 900)
    with pytest.raises(ValueError, match=f"{unit} or more, and the limit is 900"):
        read(gzip.compress(b"a,b\n" * 1000 if unit == "bytes" else chain(1000).encode()))


@pytest.mark.shared
def test_published_files(shared, read):
    for entry in json.loads((shared / "reference/networks.json").read_text())["networks"]:
        data, options = (shared / "networks" / entry["name"]).read_bytes(), {"name": entry["name"]}
        if entry.get("refused_by_default"):
            with pytest.raises(ValueError, match=r"line 16.*negative.*weight=None"):
                read(data, **options)
            options["weight"] = None
        graph = read(data, **options)[0]
        found = len(graph), graph.number_of_edges(), graph.is_directed()
        assert found == (entry["nodes"], entry["edges"], entry["directed"]), entry["name"]
        assert effective_information(graph) == pytest.approx(entry["ei_micro"], abs=1e-8)
        nx.write_graphml(graph, io.BytesIO())
        nx.write_gexf(graph, io.BytesIO())


@pytest.mark.parametrize("top", ["", "source,target\n", "# A note\n\nTitle\nfrom,to\n"])
def test_one_edge_too_many_is_refused_before_the_rows_are_split(read, monkeypatch, top):
    monkeypatch.setitem(LIMITS, "edges", 20_000)
    assert read(top + chain(20_000))[1].edges == 20_000
    monkeypatch.setattr("explorer.reading.network_file.describe", None)
    with pytest.raises(ValueError, match="20,001 edges or more"):
        read(top + chain(20_001))


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_the_graph_behaves_as_one_that_networkx_built(read, kind):
    graph = read("a,b,1\nc,a,2\nb,b,3\n", directed=kind is nx.DiGraph)[0]
    built = kind(account=graph.graph["account"])
    built.add_weighted_edges_from([("a", "b", 1), ("c", "a", 2), ("b", "b", 3)])
    for each in (graph, built):
        each["a"]["b"]["weight"] = 9
        each.add_edge("d", "a")
        each.remove_node("c")
    assert nx.utils.graphs_equal(graph, built)
    assert dict(graph.degree(weight="weight")) == dict(built.degree(weight="weight"))
