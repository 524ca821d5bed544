"""A DataFrame of edges as a network."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.network.edge_list import Arcs, from_edge_table


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph])
def test_a_networkx_table_gives_its_graph(kind):
    graph = nx.gnm_random_graph(20, 150, seed=1, directed=kind is nx.DiGraph)
    graph.add_edge(3, 3)
    nx.set_edge_attributes(graph, {edge: n / 4 for n, edge in enumerate(graph.edges)}, "weight")
    network = from_edge_table(nx.to_pandas_edgelist(graph))
    assert network.directed == graph.is_directed()
    assert np.array_equal(network.matrix.toarray(), nx.to_numpy_array(graph, network.names))


@pytest.mark.parametrize(
    ("columns", "weight", "expected"),
    [
        ({"destination": ["b"], "origin": ["a"], "passengers": [7]}, "weight", [[0, 7], [0, 0]]),
        ({"from": ["a"], "to": ["b"], "when": [1999]}, "weight", [[0, 1], [1, 0]]),
        ({"from": ["a"], "to": ["b"], "x": [2], "y": [3]}, "y", [[0, 3], [3, 0]]),
        ({"from": ["a"], "to": ["b"], "weight": [-2]}, None, [[0, 1], [1, 0]]),
        ({"Source": ["a"], "Target": ["b"], "Type": ["Directed"]}, "weight", [[0, 1], [0, 0]]),
        ({0: ["a", "a"], 1: ["b", "b"], 2: [1, 2]}, "weight", [[0, 3], [3, 0]]),
    ],
)
def test_the_header_says_what_the_columns_are(columns, weight, expected):
    network = from_edge_table(pd.DataFrame(columns), weight)
    assert (network.names, network.matrix.toarray().tolist()) == (["a", "b"], expected)


@pytest.mark.parametrize(
    ("columns", "weight", "message"),
    [
        ({"time": [1], "x": [2], "y": [3]}, "weight", "unclear.*ends"),
        ({0: [20, 40, 60], 1: [1, 2, 3], 2: [2, 3, 1]}, "weight", "unclear.*ends"),
        ({"Source": [1], "Target": [2], "Type": ["Orienté"]}, "weight", "unclear.*directed"),
        ({"from": [1], "to": [2], "x": [2], "y": [3]}, "weight", "unclear.*weight"),
        ({"from": [1], "to": [2], "weight": [3]}, "wieght", "no column 'wieght'.*'weight'"),
        ({"from": [1], "to": [2], "weight": [-3]}, "weight", "row 0 has -3"),
        ({"from": [1, 2], "to": [2, None]}, "weight", "row 1.*lacks an end"),
        ({"from": [], "to": []}, "weight", "0 rows"),
    ],
)
def test_an_unclear_or_faulty_table_is_refused(columns, weight, message):
    with pytest.raises(ValueError, match=message):
        from_edge_table(pd.DataFrame(columns), weight)


@pytest.mark.parametrize("repeats", ["sum", "mean", "max", "once"])
@given(st.lists(st.tuples(*3 * [st.integers(0, 3)]), min_size=1, max_size=40))
def test_repeats_merge_as_pandas_groups_them(repeats, rows):
    table = pd.DataFrame(rows)
    arcs = Arcs.merged(table[[0, 1]].to_numpy(), table[2].to_numpy(float), repeats)
    expected = table.groupby([0, 1])[2].agg(repeats.replace("once", "first"))
    assert list(zip(arcs.sources, arcs.targets, strict=True)) == list(expected.index)
    assert np.allclose(arcs.weights, expected)
