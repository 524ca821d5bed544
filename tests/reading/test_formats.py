"""GraphML, GEXF, GML, Pajek, Matrix Market and node-link JSON."""

import contextlib
import io
import json

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.io import mmwrite


def write_json(graph, file):
    file.write(json.dumps(nx.node_link_data(graph, edges="links"), indent=1).encode())


def written(write, graph):
    write(graph, file := io.BytesIO())
    return file.getvalue()


WRITERS = [nx.write_graphml, nx.write_gexf, nx.write_gml, write_json]
SMALL = nx.Graph([("a", "b", {"weight": 1.5}), ("b", "c", {"weight": 2.0})])


@pytest.mark.parametrize("write", WRITERS)
@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_what_networkx_writes_reads_back(read, awkward_names, write, kind):
    graph = nx.cycle_graph(awkward_names, kind)
    nx.set_edge_attributes(graph, {e: n / 7 for n, e in enumerate(graph.edges)}, "weight")
    graph.add_node("alone", age=7, city="Łódź & <Co>")
    result = read(written(write, graph))[0]
    result.graph.clear()
    assert type(result) is kind
    assert nx.utils.graphs_equal(result, graph)


@pytest.mark.parametrize("write", WRITERS)
def test_a_file_cut_anywhere_is_refused_with_its_line(read, write):
    data = written(write, SMALL).strip()
    for length in range(20, len(data), 3):
        with pytest.raises(ValueError, match=r"line \d+.*truncated"):
            read(data[:length])


SAMPLES = [written(write, SMALL) for write in [*WRITERS, nx.write_pajek, nx.write_edgelist]]
SAMPLES += [b",a,b,c\na,0,1,0\nb,1,0,2\nc,0,2,0\n", b"# x\nfrom,to,type\na,b,directed\n#c,d\n"]
SAMPLES += [b"%%MatrixMarket matrix coordinate real general\n2 2 1\n1 2 3\n"]


@pytest.mark.parametrize("sample", SAMPLES)
@given(st.integers(0, 999), st.integers(0, 9), st.text(' \n",#*[]{}<>-01a', max_size=3))
def test_damage_gives_a_graph_or_a_value_error(read, sample, start, length, insert):
    start %= len(sample)
    with contextlib.suppress(ValueError):
        graph, account = read(sample[:start] + insert.encode() + sample[start + length :])
        assert (len(graph), graph.number_of_edges()) == (account.nodes, account.edges)


def graphml(body, direction="undirected", keys=""):
    return f'<graphml>{keys}\n<graph edgedefault="{direction}">\n{body}</graph></graphml>'


WEIGHT = '<key id="d" for="edge" attr.name="weight" attr.type="double">{}</key>'
EDGES = '<edge source="a" target="b"><data key="d">3</data></edge>\n<edge source="b" target="c"/>'
MARKET = "%%MatrixMarket matrix coordinate real general\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (graphml(EDGES, keys=WEIGHT.format("<default>2</default>")), "a-b:3 b-c:2"),
        (
            graphml(2 * '<edge id="0" source="a" target="b"><data key="weight">3</data></edge>'),
            "a-b:6",
        ),
        (
            graphml('<edge source="a" target="b" directed="true"/><edge source="b" target="c"/>'),
            "a>b b>c c>b",
        ),
        (graphml('<node id="n"><graph><edge source="a" target="b"/></graph></node>'), "a-b"),
        (
            '<gexf xmlns="http://gexf.net/1.3"><graph defaultedgetype="directed"><edges>'
            '<edge source="a" target="b" weight="2"/><edge source="b" target="c"/>'
            "</edges></graph></gexf>",
            "a>b:2 b>c:1",
        ),
        ("graph [ node [ id 1 label 007 ] node [ id 2 ] edge [ source 1 target 2 ] ]", "007-2"),
        (
            '# note\ngraph [ node [ id 1 label "x" ] node [ id 2 label "x" _pos "]\n[" ]\n'
            "edge [ source 1 target 2 value 1e-3 directed 1 ] ]",
            "1>2:0.001",
        ),
        ('*Vertices 3\n1 "a b" 0.1 0.2\n2 O\'Neil\n*Edges\n1 2\n2 3\n', "3-O'Neil O'Neil-a b"),
        ("% note\n*vertices 3\n*arcs\n1 2 2\n*edges\n2 3 4 c Blue\n", "1>2:2 2>3:4 3>2:4"),
        ("*Vertices 3\n*Edges\n1 2\n2 3 5\n", "1-2:1 2-3:5"),
        ("*Vertices 3\n*Arcslist\n1 2 3\n2\n", "1>2 1>3"),
        ("*Vertices 2\n*Matrix\n0 1.5\n1.5 0\n", "1-2:1.5"),
        ("*Vertices 3 1\n*Matrix\n1 1\n", "1-2 1-3"),
        ('*Vertices 2\n1 "x"\n2 "x"\n*Edges\n1 2\n', "1-2"),
        (MARKET + "% note\n2 2 2\n1 2 3\n2 1 3\n", "1-2:3"),
        ("%MatrixMarket matrix coordinate pattern symmetric\n3 3 1\n2 1\n", "1-2"),
        (
            '{"nodes": [{"name": "a"}, {"name": "b"}],'
            ' "links": [{"source": 0, "target": 1, "value": 4}]}',
            "a-b:4",
        ),
        (
            '{"options": {"type": "directed"}, "nodes": [{"key": "a"}, {"key": "b"}],'
            ' "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2}}]}',
            "a>b:2",
        ),
        ('[{"from": "a", "to": "b"}]', "a-b"),
        ('{"elements": {"edges": [{"data": {"source": [0, 1], "target": "b"}}]}}', "(0, 1)-b"),
    ],
)
def test_files_as_other_programs_write_them(edges, text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (graphml(EDGES, keys=WEIGHT.format("")), "line 4.*missing"),
        (graphml("<hyperedge/>"), "line 3.*hyperedge"),
        (graphml('<edge source="a"/>'), "line 3.*target"),
        (graphml("</graph><graph>"), "second graph"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><graphml/>', "entity"),
        ("<?xml version='1.0'?><svg><node/></svg>", "found <svg>"),
        ("graph [\nedge [ source 1 target 2 weight -1 ] ]", "line 2.*negative"),
        ('graph [ node [ id 1 label "a" ]\nnode [ id 1 label "b" ] ]', "line 2.*id '1'"),
        ("*Vertices 3\n1 a\n", "line 2.*truncated"),
        ("*Vertices 3\n*Edges\n1 2\n2", "line 4.*truncated"),
        ("*Vertices 3\n*Edges\n1 2 5\n2 3", "line 4.*missing"),
        ("*Vertices 3\n*Edges\n1 4\n", "line 3.*'4'"),
        ("*Vertices 2\n*Matrix\n0 1\n", "line 3.*truncated"),
        (MARKET + "2 2 2\n1 2 3\n", "line 3.*truncated"),
        (MARKET + "2 2 1\n1 3 3\n", "line 3.*from 1 to 2"),
        (MARKET + "2 3 1\n1 2 3\n", "line 2.*square"),
        (MARKET.replace("real", "complex") + "2 2 1\n1 2 3 4\n", "line 1.*complex"),
        ('{"links": [{"source": 1, "target": 2, "weight": -1}]}', "edge 1.*negative"),
        ('{"format": "explorer"}', "load"),
    ],
)
def test_faults_are_named(read, text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize("form", [np.array, sparse.coo_array])
def test_what_scipy_writes_reads_back(read, symmetric, form):
    matrix = sparse.random_array((9, 9), density=0.3, rng=1).toarray()
    matrix = matrix + symmetric * matrix.T
    mmwrite(file := io.BytesIO(), form(matrix))
    graph = read(file.getvalue())[0]
    assert graph.is_directed() != symmetric
    assert np.allclose(nx.to_numpy_array(graph), matrix)


def test_pajek_partitions_and_places_become_attributes(read):
    text = "*Network n\n*Vertices 2\n1 a 0.1 0.2 box ic Red\n*Edges\n1 2\n"
    graph = read(text + "*Partition club\n*Vertices 2\n3\n4\n")[0]
    assert graph.nodes["a"] == {"x": 0.1, "y": 0.2, "shape": "box", "ic": "Red", "club": 3}


@pytest.mark.parametrize(
    ("nodes", "ends", "expected"),
    [
        ([{"name": "a"}, {"name": "a"}, {"name": "b"}], [(0, 2), (1, 2)], "0-2 1-2"),
        ([{"id": 1}, {"id": 2}, {"id": 3}], [("1", "2"), ("2", "3")], "1-2 2-3"),
        ([{"id": k, "name": k.upper()} for k in "abc"], [("A", "B"), ("B", "C")], "a-b b-c"),
    ],
)
def test_json_links_find_their_nodes(read, edges, nodes, ends, expected):
    text = json.dumps({"nodes": nodes, "links": [{"source": a, "target": b} for a, b in ends]})
    assert (edges(text), len(read(text)[0])) == (expected, 3)


def test_a_gexf_weight_that_varies_in_time_counts_beside_fixed_ones(edges):
    text = """<gexf><graph mode="dynamic"><attributes class="edge">
    <attribute id="weight" title="Weight" type="double"/></attributes><edges>
    <edge source="a" target="b"><attvalues><attvalue for="weight" value="7"/></attvalues></edge>
    <edge source="b" target="c" weight="3"/></edges></graph></gexf>"""
    assert edges(text) == "a-b:7 b-c:3"


def test_pajek_styles_relations_and_a_matrix_beside_edges(read, edges):
    assert edges("*Vertices 2\n*Arcs\n1 2 h2 0 c Blue\n") == "1>2"
    assert edges("*Vertices 3\n*Matrix\n0 1 0\n0 0 0\n0 0 0\n*Edges\n1 3\n") == "1>2 1>3 3>1"
    account = read('*Vertices 2\n*Arcs :1 "likes"\n1 2\n*Arcs :2 "hates"\n2 1\n')[1]
    assert "2 relations" in account.guesses[0]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            '# Infomap\n*Vertices 3\n1 "a" 0.5\n2 "b"\n7 "c"\n*Links\n1 2 0.8\n2 7\n',
            "a-b:0.8 b-c:1",
        ),
        ("*Links 2\n1 2 1\n2 1 3\n", "1>2:1 2>1:3"),
        ('*Vertices 2\n1 "a [1]" [1-2]\n2 "b"\n*Arcs\n1 2 3 [1, 4-*]\n', "a [1]>b:3"),
        ("%MatrixMarket matrix coordinate real symmetric\n% 2 3 3\n2 1 +4\n3 1 5", "1-2:4 1-3:5"),
        ("%%MatrixMarket matrix coordinate real\n%2 2 1\n1 2 3\n", "1>2:3"),
        ('[{"data": {"id": "a"}}, {"data": {"source": "a", "target": "b"}}]', "a-b"),
        (
            '{"nodes": [{"key": "a", "attributes": {"id": "b"}},'
            ' {"key": "b", "attributes": {"id": "a"}}, {"key": "c", "attributes": {"id": "z"}}],'
            ' "edges": [{"source": "a", "target": "c"}]}',
            "a-c",
        ),
        (
            '<gexf><graph><attributes class="edge" mode="dynamic"><attribute id="0" title="Weight"'
            ' type="float"/></attributes><edge source="a" target="b" weight="1.0"><attvalues>'
            '<attvalue for="0" value="7" start="1"/></attvalues></edge></graph></gexf>',
            "a-b:7",
        ),
    ],
)
def test_dialects(edges, text, expected):
    assert edges(text) == expected


def test_nodes_keep_their_lists_positions_and_labels(read):
    graph = nx.Graph([("a", "b")])
    nx.set_node_attributes(graph, {"a": [1, 2.5], "b": [3]}, "pos")
    assert dict(read(written(nx.write_gml, graph))[0].nodes(data="pos")) == {
        "a": [1, 2.5],
        "b": [3],
    }
    node = {"data": {"id": "a", "label": "Ann"}, "position": {"x": 1, "y": 2}}
    assert read(json.dumps([node]))[0].nodes["a"] == {"label": "Ann", "x": 1, "y": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "shift_jis", "koi8-r"])
def test_xml_is_read_in_the_encoding_that_it_declares(read, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + graphml('<node id="Дон"/>')
    graph, account = read(text.encode(encoding))
    assert (list(graph), account.guesses) == (["Дон"], ())


def test_xml_that_hides_its_encoding_is_asked_about(likeliest):
    graph, answers = likeliest(graphml('<node id="Zoë"/>').encode("cp1252"))
    assert (list(graph), answers) == (["Zoë"], {"encoding": "cp1252"})


def test_an_oblong_matrix_market_file_may_be_two_mode(edges):
    assert edges(MARKET + "2 3 1\n1 3 4\n", layout="two-mode") == "L1-R3:4"
    with pytest.raises(ValueError, match="line 3: expected 3 numbers"):
        edges(MARKET + "2 2 1\n1 2 1,5\n")
