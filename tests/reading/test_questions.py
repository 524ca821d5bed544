"""What a file makes clear is read at once. The rest is asked, with the likeliest answer first."""

import inspect
import io
import json
import pickle
import random
from dataclasses import fields
from pathlib import Path
from zipfile import ZipFile

import networkx as nx
import pandas as pd
import pytest

from explorer import NeedsChoice, read_network, read_with_account
from explorer.network.convert import as_network
from explorer.reading.options import Options

HERE = Path(__file__).parent
REPORTED = json.loads((HERE / "reported.json").read_text())["files"]


@pytest.mark.parametrize("name", REPORTED)
def test_files_modelled_on_other_programs(likeliest, name):
    expected = REPORTED[name]
    graph, answers = likeliest((HERE / "reported" / name).read_bytes(), name=name)
    assert expected.get("may_ask") or not answers
    found = {"nodes": len(graph), "edges": graph.size(), "total_weight": graph.size("weight")}
    assert expected == expected | found
    assert expected.get("directed") in (None, graph.is_directed())
    as_text = nx.relabel_nodes(graph, str)
    assert all(as_text.has_edge(*edge) for edge in expected.get("has_edges", []))


def rows(pattern, count=400, nodes=40):
    """Fill a pattern with pairs of nodes `a` and `b`, a rising `t`, and a small number `k`."""
    rng = random.Random(1)
    pairs = [rng.sample(range(nodes), 2) for _ in range(count)]
    lines = (
        pattern.format(
            a=a, b=b, n=n + 1, t=140 + n // 3 * 20, k=rng.randrange(1, 6), x=rng.random()
        )
        for n, (a, b) in enumerate(pairs)
    )
    return "\n".join(lines) + "\n"


ROUTE = "L{k},41{k},AP{a},29{a:02},AP{b},29{b:02},,0,CR2 320"
FLIGHTS = "airline,airline ID,source airport,source airport id,destination airport,"
FLIGHTS += "destination airport id,codeshare,stops,equipment\n"


@pytest.mark.parametrize(
    ("text", "ends", "weight"),
    [
        (rows(ROUTE), ("column 3", "column 5"), None),
        (FLIGHTS + rows(ROUTE), ("source airport", "destination airport"), None),
        (rows("{t} 11{a:02} 11{b:02}"), ("column 2", "column 3"), None),
        (rows("{t}\t11{a:02}\t11{b:02}\tMED\tNUR"), ("column 2", "column 3"), None),
        (rows("{a},{b},{k},1289{n:06}"), ("column 1", "column 2"), "column 3"),
        (rows("g{a}\tg{b}\tRepression\t{n}0;12"), ("column 1", "column 2"), None),
        (rows("{x:.3f},p{a},p{b}"), ("column 2", "column 3"), "column 1"),
        (rows("2020-01-0{k},p{a},p{b}"), ("column 2", "column 3"), None),
        (rows("p{a},p{b},friend"), ("column 1", "column 2"), None),
        ("when,who,whom,gifts\n" + rows("2020-01-0{k},p{a},p{b},{k}"), ("who", "whom"), "gifts"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unclear_ends_are_asked_and_the_first_answer_is_right(read, likeliest, text, ends, weight):
    graph, answers = likeliest(text)
    assert answers["ends"] == ends
    assert (len(graph), read(text, **answers)[1].weight) == (40, weight)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("node1_id,node2_id,node1,node2\n1,2,a,b\n", "a-b"),
        ("Source,Target,Start,End\na,b,2001,2002\n", "a-b"),
        ("start_time,end_time,start_station,end_station\n1,2,a,b\n", "a-b"),
        ("time,recipient,sender,bytes\n5,b,a,70\n", "a>b:70"),
        ("pre_root_id,post_root_id,neuropil,syn_count\n1,2,x,7\n", "1>2:7"),
        ("Neuron 1,Neuron 2,Kind,Nbr\na,b,EJ,2\n", "a-b:2"),
        ("Regulator,Target\na,b\n", "a>b"),
        ("predator,prey\nfox,hen\n", "hen>fox"),
        ("from,to,km,year\na,b,3.5,1999\n", "a-b:3.5"),
        ("from,to,when\na,b,1600000000\n", "a-b"),
        ("from,to,edge_id\na,b,4\n", "a-b"),
        ("from,to,Score\na,b,-\nb,c,-\nc,d,0.4\n", "a-b b-c c-d"),
        ("sender,recipient,Type\na,b,cc\n", "a>b"),
        ("origin,destination,Type\na,b,Undirected\n", "a-b"),
        ("weight,who,whom\n2,a,b\n", "a-b:2"),
        ("a,b,{'weight': 2}\nb c,d,{'weight': 3}\n", "a-b:2 b c-d:3"),
        ('from\tto\tnote\na\tb\t"so" they say\n', "a-b"),
        ("source,target,is_directed\na,b,1\n", "a>b"),
        ("(0, 0) (0, 1)\n", "(0, 0)-(0, 1)"),
        (",a,b,c\na,0,NA,NA\nb,1,0,NA\nc,0,2,0\n", "a-b:1 b-c:2"),
        (",a,b,c\na,0\nb,1,0\nc,0,2,0\n", "a-b:1 b-c:2"),
    ],
)
def test_a_clear_table_is_read_at_once(edges, text, expected):
    assert edges(text) == expected


@pytest.mark.parametrize(
    ("text", "option", "choice", "expected"),
    [
        ("Source,Target,Type\na,b,Non orienté\n", "directed", False, "a-b"),
        ("Source,Target,Type\na,b,Gerichtet\n", "directed", True, "a>b"),
        ("Source,Target,Type\na,b,friend\n", "directed", False, "a-b"),
        ("Source,Target,Type\na,b,gap\nb,a,gap\nb,c,gap\n", "directed", True, "a>b b>a b>c"),
        ("0,0,0\n1,0,0\n0,2,0\n", "directed", False, "0-1:1 1-2:2"),
        ("from,to,seats,planes\na,b,9,2\n", "weight", "seats", "a-b:9"),
        ("a b\nb c 2\na c\n", "missing_weight", 1, "a-b:1 a-c:1 b-c:2"),
        (",a,b,c\na,0,,1\nb,0,0,2\nc,1,2,0\n", "missing_weight", 0, "a-c:1 b-c:2"),
        ("0 1 2 3\n1 2\n2\n3\n", "layout", "adjacency", "0-1 0-2 0-3 1-2"),
        ("0 1\n1 2\n2\n", "layout", "adjacency", "0-1 1-2"),
        ("a,b,c,d\nb,c,,\n", "layout", "adjacency", "a-b a-c a-d b-c"),
        (",x,y,z\nAnn,1,0,2\nBob,0,1,0\n", "layout", "two-mode", "Ann-x:1 Ann-z:2 Bob-y:1"),
        ("1 0 0 0 1\n0 1 0 0 0\n", "layout", "two-mode", "L0-R0:1 L0-R4:1 L1-R1:1"),
        (",a,b,c\na,0,1,0\nb,0,0,2\n", "layout", "matrix", "a>b:1 b>c:2"),
        (b"a,b\r\n\x1a", "encoding", "utf-8", "a-b"),
    ],
)
def test_the_likeliest_answer_comes_first(read, edges, text, option, choice, expected):
    with pytest.raises(NeedsChoice) as caught:
        read(text)
    assert (caught.value.option, caught.value.choices[0]) == (option, choice)
    assert edges(text, **{option: choice}) == expected


def test_an_unknown_header_over_names_that_recur_is_asked_about(likeliest):
    graph, answers = likeliest("Absender,Empfänger\n" + rows("p{a},p{b}"))
    assert (len(graph), answers) == (40, {"header": True})


def test_a_question_shows_what_each_answer_would_read(read):
    with pytest.raises(NeedsChoice) as caught:
        read("id1,id2,name1,name2,km\n1,2,a,b,7\n2,3,b,c,8\n")
    question = pickle.loads(pickle.dumps(caught.value))
    assert question.choices == (("id1", "id2"), ("name1", "name2"))
    assert question.previews == (("1 – 2 (7)", "2 – 3 (8)"), ("a – b (7)", "b – c (8)"))
    assert "ends=('name1', 'name2') reads a – b (7), b – c (8)" in str(question)


def test_names_that_nearly_match_are_pointed_out(read):
    assert "'LHR' and 'lhr' are different nodes." in read("LHR,JFK\nJFK,lhr\n")[1].guesses


def test_a_zip_archive_of_one_file_is_read(edges):
    def archive(*names):
        with ZipFile(file := io.BytesIO(), "w") as packed:
            for name in names:
                packed.writestr(name, "a pp b c\n")
        return file.getvalue()

    assert edges(archive("x.sif", "__MACOSX/._x.sif"), name="x.sif.zip") == "a>b a>c"
    with pytest.raises(ValueError, match=r"holds \['x', 'y'\]"):
        edges(archive("x", "y"))


def test_signed_weights_and_reversed_edges(read, edges):
    with pytest.raises(NeedsChoice, match="absolute=True") as caught:
        read("a b 1\nb c -2\n")
    assert (caught.value.choices, caught.value.otherwise) == ((None,), {"absolute": True})
    assert edges("a b 1\nb c -2\n", absolute=True, reverse=True, directed=True) == "b>a:1 c>b:2"


def test_a_matrix_whose_columns_sum_to_one_is_offered_reversed(read):
    text = ",a,b,c\na,0,0.5,1\nb,1,0,0\nc,0,0.5,0\n"
    assert [guess[1:] for guess in read(text)[1].guessed] == [("reverse", True)]
    graph, account = read(text, reverse=True)
    assert (set(dict(graph.out_degree(weight="weight")).values()), account.guesses) == ({1}, ())


def test_a_two_mode_table_declares_its_sides(read):
    davis = nx.davis_southern_women_graph()
    women, events = davis.graph["top"], davis.graph["bottom"]
    table = pd.DataFrame(
        nx.bipartite.biadjacency_matrix(davis, women, events).toarray(), women, events
    )
    for source in (io.BytesIO(table.to_csv().encode()), table):
        graph = read_with_account(source, layout="two-mode")[0]
        assert nx.utils.edges_equal(graph.edges, davis.edges)
        assert dict(graph.nodes(data="bipartite")) == dict(davis.nodes(data="bipartite"))


@pytest.mark.parametrize(
    "text",
    [
        "sender,recipient,bytes\n" + rows("p{a},p{b},{k}"),
        "source,target,year\n" + rows("p{a},p{b},199{k}"),
        "who,whom,km\n" + rows("p{a},p{b},{x}", count=8),
        "Source,Target,Type\na,b,Directed\nb,c,Undirected\n",
    ],
    ids=lambda text: text[:20],
)
def test_a_dataframe_is_the_same_graph_wherever_it_is_given(text):
    table = pd.read_csv(io.StringIO(text))
    direct, read = as_network(table), as_network(read_with_account(table)[0])
    assert (direct.names, direct.directed) == (read.names, read.directed)
    assert (direct.matrix != read.matrix).nnz == 0


def test_the_signature_shows_every_option():
    defaults = {
        name: each.default for name, each in inspect.signature(read_network).parameters.items()
    }
    assert defaults == defaults | {field.name: field.default for field in fields(Options)}
