"""A second file, of node attributes."""

import io

import pandas as pd
import pytest

EDGES = "Source,Target\n1,2\n2,007\n"


def test_gephis_table_of_nodes(read):
    nodes = b"Id,Label,Age,X,zip\n2,Bob,41,0.5,02134\n1,Ann,,1,10001\n007,7,9,2,\n9,Zed,1,3,\n"
    graph, account = read(EDGES, nodes=io.BytesIO(nodes))
    assert dict(graph.nodes(data=True)) == {
        "1": {"label": "Ann", "x": 1.0, "zip": "10001"},
        "2": {"label": "Bob", "Age": 41, "x": 0.5, "zip": "02134"},
        "007": {"label": "7", "Age": 9, "x": 2.0},
        "9": {"label": "Zed", "Age": 1, "x": 3.0},
    }
    assert account.nodes == 4
    assert "adds 1 node" in graph.graph["account"]


@pytest.mark.parametrize(
    "nodes",
    [
        b"SUID;club;name\n61;x;1\n62;y;2\n",
        pd.DataFrame({"club": ["x", "y"]}, pd.Index([1, 2], name="node")),
    ],
)
def test_the_key_is_the_column_that_names_the_nodes(read, nodes):
    graph, account = read(EDGES, nodes=io.BytesIO(nodes) if isinstance(nodes, bytes) else nodes)
    assert dict(graph.nodes(data="club")) == {"1": "x", "2": "y", "007": None}
    assert "no row for 1 node" in account.guesses[-1]


def test_a_table_with_no_header(read):
    graph = read(EDGES, nodes=io.BytesIO(b"1 4\n2 5\n007 4\n"))[0]
    assert dict(graph.nodes(data="column 2")) == {"1": 4, "2": 5, "007": 4}


@pytest.mark.parametrize(
    ("nodes", "message"),
    [
        (b"id,club\nAnn,x\n", "no column.*such as '1'"),
        (b"id,club\n1,x\n1,y\n", "table of nodes, line 3.*repeated"),
        (b"graph [ node [ id 1 ] ]", "must be a table"),
    ],
)
def test_faults_are_named(read, nodes, message):
    with pytest.raises(ValueError, match=message):
        read(EDGES, nodes=io.BytesIO(nodes))
