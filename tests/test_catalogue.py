import copy
import math
import pickle
from dataclasses import replace
from functools import partial
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

import explorer as ex
from explorer import catalogue
from explorer.catalogue import PROPERTIES, measure
from explorer.execution.stopping import Stopped
from explorer.network.convert import as_network
from explorer.network.measures.batch import measure_batch
from tests.definitions import DEFINITIONS, graphs

SHAPES = {
    "one node": nx.empty_graph(1),
    "one loop": nx.Graph([(0, 0)]),
    "no edges": nx.empty_graph(5),
    "one edge": nx.path_graph(2),
    "one arrow": nx.DiGraph([(0, 1)]),
    "triangle": nx.complete_graph(3),
    "star": nx.star_graph(130),
    "ring": nx.cycle_graph(128),
    "complete": nx.complete_graph(40),
    "bipartite": nx.complete_bipartite_graph(20, 30),
    "grid": nx.grid_2d_graph(11, 11),
    "cube": nx.hypercube_graph(6),
    "lollipop": nx.lollipop_graph(20, 60),
    "weighted": nx.les_miserables_graph(),
    "tree": nx.barabasi_albert_graph(150, 1, seed=1),
    "scale-free": nx.barabasi_albert_graph(129, 3, seed=1),
    "directed": nx.gnm_random_graph(120, 260, seed=1, directed=True),
    "scattered": nx.gnm_random_graph(200, 110, seed=1),
    "tied components": nx.disjoint_union(nx.path_graph(4), nx.complete_graph(4)),
}


def assert_meets_definitions(graph):
    expected = {name: definition(graph) for name, definition in DEFINITIONS.items()}
    found = ex.properties(graph, list(DEFINITIONS))
    assert found == pytest.approx(expected, rel=1e-9, abs=1e-12, nan_ok=True)


@pytest.mark.parametrize("shape", SHAPES)
def test_properties_equal_networkx(shape):
    assert_meets_definitions(SHAPES[shape])


@settings(max_examples=150)
@given(graphs())
def test_properties_equal_networkx_on_any_small_graph(graph):
    assert_meets_definitions(graph)


@given(graphs())
def test_nothing_changes_when_nothing_is_grouped(graph):
    np.testing.assert_equal(ex.properties(ex.macroscale(graph, [])), ex.properties(graph))


@given(graphs())
def test_every_nan_has_a_reason_and_the_graph_is_left_alone(graph):
    before = copy.deepcopy(graph)
    for reading in measure(graph).values():
        assert math.isnan(reading.value) == reading.note.startswith("undefined")
    assert nx.utils.graphs_equal(graph, before)


def test_a_macroscale_is_measured_on_its_macro_network():
    scale = ex.macroscale(nx.star_graph(7), [range(1, 8)])
    found = ex.properties(scale)
    assert (found["nodes"], found["edges"], found["kernel_dimension"]) == (2, 1, 0)
    assert found["effective_information"] == pytest.approx(1)
    assert found["entropy_rate"] == pytest.approx(0)


def test_causal_emergence_comes_only_when_named():
    star = nx.star_graph(7)
    assert list(ex.properties(star)) == list(PROPERTIES)[:17]
    gain = 1 - ex.effective_information(star)
    assert ex.properties(star, "causal_emergence") == {"causal_emergence": pytest.approx(gain)}


def test_notes_say_what_part_was_measured():
    assert {reading.note for reading in measure(nx.path_graph(4)).values()} == {""}
    notes = {name: r.note for name, r in measure(nx.DiGraph([(0, 1), (1, 2), (3, 4)])).items()}
    assert "largest component (3 of 5 nodes) of the skeleton" in notes["diameter"]
    assert notes["efficiency"].startswith("of the skeleton")
    assert notes["nodes"] == notes["determinism"] == ""
    assert "not strongly connected" in notes["entropy_rate"]


def test_weights_can_be_ignored():
    graph = nx.karate_club_graph()
    plain = pytest.approx(ex.properties(nx.Graph(list(graph.edges))))
    assert ex.properties(graph, weight=None) == plain
    assert ex.properties(graph) != plain


@pytest.mark.parametrize("factor", [5e-324, 1e-300, 1e300, 2.5e307])
def test_the_unit_of_weight_does_not_matter(factor):
    matrix = nx.to_numpy_array(nx.karate_club_graph())
    for weights in (matrix, np.triu(matrix) + np.tril(matrix > 0)):
        assert ex.properties(weights * factor) == pytest.approx(ex.properties(weights))


def test_past_its_limit_a_named_property_is_refused_and_a_default_one_is_nan(monkeypatch):
    monkeypatch.setitem(PROPERTIES, "diameter", replace(PROPERTIES["diameter"], limit=5))
    graph = nx.path_graph(6)
    with pytest.raises(ValueError, match="diameter is past its limit of 5 nodes: there are 6"):
        ex.properties(graph, ["nodes", "diameter"])
    with pytest.warns(UserWarning, match="diameter is past its limit of 5 nodes"):
        found = ex.properties(graph)
    assert [name for name, value in found.items() if math.isnan(value)] == ["diameter"]
    assert "limit of 5 nodes" in measure(graph)["diameter"].note
    assert [name for name, each in measure(graph).items() if each.past_limit] == ["diameter"]
    graph.remove_edge(0, 1)
    assert ex.properties(graph, "diameter") == {"diameter": 4}


def test_a_stopped_measurement_gives_no_number():
    stop = Event()
    stop.set()
    with pytest.raises(Stopped):
        measure(nx.path_graph(4), "diameter", stop=stop)


@pytest.mark.parametrize("names", ["diametre", ["nodes", "diametre"], [3], 3])
def test_an_unknown_property_lists_the_known_ones(names):
    with pytest.raises(ValueError, match=r"one of 'nodes', .* not ('diametre'|3)"):
        catalogue.properties(nx.path_graph(3), names)


def test_causal_emergence_is_a_macroscales_own_gain_and_a_graphs_by_the_default_search():
    graph = nx.les_miserables_graph()
    best = ex.coarse_grain(graph, seed=1)
    assert best.causal_emergence > ex.coarse_grain(graph, "spectral").causal_emergence
    for subject in (graph, graph, best):
        assert ex.properties(subject, "causal_emergence") == {
            "causal_emergence": best.causal_emergence
        }
    poor = ex.macroscale(nx.cycle_graph(8, nx.DiGraph), [[0, 1]])
    assert ex.properties(poor, "causal_emergence")["causal_emergence"] == poor.causal_emergence < 0


@given(graphs())
def test_counts_and_batches_give_what_each_entry_does(graph):
    simple = as_network(graph).skeleton
    ends = simple.edges()[0]
    entries = [each for each in PROPERTIES.values() if each.from_counts or each.batch is not None]
    expected = ex.properties(simple, entries)
    for entry in entries:
        if entry.from_counts:
            found = entry.from_counts(simple.size, len(ends))
        else:
            found = measure_batch(simple.size, ends[None], np.arange(4) == entry.batch)
            found = found[0, entry.batch]
        assert found == pytest.approx(expected[entry.name], nan_ok=True)


def test_a_function_is_a_property_that_sees_a_copy_of_the_whole_graph():
    def heaviest(graph):
        assert graph.is_directed() and graph.nodes["a"] == {"kind": "x"}
        value = max(weight for *_, weight in graph.edges(data="weight"))
        graph.nodes["a"].clear()
        graph.clear()
        return value

    def edges(graph):
        return np.int64(7)

    graph = nx.DiGraph([("a", "b", {"weight": 3}), ("b", "a")])
    graph.nodes["a"]["kind"] = "x"
    names = [heaviest, heaviest, edges, "edges", lambda _: True, partial(len)]
    expected = {"heaviest": 3, "heaviest_2": 3, "edges_2": 7, "edges": 1}
    assert ex.properties(graph, names) == expected | {"function": 1, "function_2": 2}


def test_a_function_that_fails_is_named():
    path = nx.path_graph(3)
    with pytest.raises(ValueError, match="'degree_centrality' must return one number, not"):
        ex.properties(path, nx.degree_centrality)
    with pytest.raises(nx.NetworkXError, match="The property 'radius' raised this on Network"):
        ex.properties(nx.empty_graph(2), nx.radius)
    assert measure(path, lambda _: math.nan)["function"].note == "undefined: function returned NaN"


def test_entries_can_be_sent_to_another_process():
    entries = catalogue.property_entries([*PROPERTIES, nx.density])
    copies = pickle.loads(pickle.dumps(entries))
    assert copies[:-1] == entries[:-1]
    assert ex.properties(nx.complete_graph(3), copies[-1]) == {"density": 1}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("weight", [5e-324, 1e308])
@pytest.mark.parametrize("method", ["refined", "spectral", "greedy", "gradient", "optics"])
def test_a_star_of_extreme_weights_has_the_macroscale_of_a_plain_one(method, weight):
    star = nx.to_numpy_array(nx.star_graph(9))
    names = [name for name, entry in PROPERTIES.items() if entry.of == "walk"]
    found, expected = (
        ex.properties(ex.coarse_grain(matrix, method, seed=1), names)
        for matrix in (star * weight, star)
    )
    assert found == pytest.approx(expected)
    assert expected["causal_emergence"] > 0.5


@pytest.mark.shared
@pytest.mark.filterwarnings("ignore::explorer.GuessWarning")
def test_causal_emergence_and_the_kernel_of_real_networks(shared):
    jazz, proteins, worm = (
        ex.read_network(shared / "networks" / file)
        for file in ("jazz.net", "string_interactions.tsv", "celegansneural.gml")
    )
    scale = ex.coarse_grain(jazz, seed=1)
    gain = ex.effective_information(scale.graph) - ex.effective_information(jazz)
    assert gain > 0.2
    assert ex.properties(scale, "causal_emergence") == {"causal_emergence": pytest.approx(gain)}
    found = ex.properties(proteins, "causal_emergence")
    gains = [ex.coarse_grain(proteins, seed=seed).causal_emergence for seed in range(10)]
    assert found == {"causal_emergence": gains[1]} and sum(gains) / 10 > 0.085
    assert ex.properties(worm, "kernel_dimension") == {"kernel_dimension": 49}
    assert (ex.spectrum(worm) == 0).sum() > 49
    assert (ex.spectrum(jazz) == 0).sum() == ex.properties(jazz)["kernel_dimension"]
