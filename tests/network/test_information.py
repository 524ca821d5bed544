import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.stats import entropy

import explorer as ex
from explorer.network.convert import as_network
from explorer.network.information import (
    degeneracy,
    determinism,
    effect_information,
    effective_information,
    entropy_rate,
)
from tests.brute_force import information, walk_and_visits
from tests.emergence.graphs import awkward_graphs, reference_graphs


@pytest.mark.parametrize("n", [3, 4, 10, 257])
def test_closed_forms(n):
    star = (n - 1) / n * math.log2(n / (n - 1)) + math.log2(n) / n
    assert effective_information(nx.star_graph(n - 1)) == pytest.approx(star)
    assert effective_information(nx.cycle_graph(n)) == pytest.approx(math.log2(n) - 1)
    assert effective_information(nx.cycle_graph(n, nx.DiGraph)) == pytest.approx(math.log2(n))
    assert effective_information(nx.complete_graph(n)) == pytest.approx(math.log2(n / (n - 1)))


@given(awkward_graphs)
def test_information_and_its_parts_match_dense_numpy(graph):
    walk, network = walk_and_visits(graph)[0], as_network(graph)
    rows = walk[walk.any(axis=1)]
    assert effective_information(graph) == pytest.approx(information(walk), abs=1e-12)
    assert determinism(network) == pytest.approx(
        np.log2(len(walk)) - entropy(rows.T, base=2).mean()
    )
    assert determinism(network) - degeneracy(network) == pytest.approx(information(walk), abs=1e-12)


def test_weight_none_ignores_weights():
    graph = nx.karate_club_graph()
    plain = effective_information(nx.Graph(graph.edges))
    assert effective_information(graph, weight=None) == pytest.approx(plain)
    assert effective_information(graph) != pytest.approx(plain)


def test_entropy_rate_weighs_rows_by_the_stationary_distribution():
    assert entropy_rate(as_network(nx.star_graph(8))) == pytest.approx(1.5)
    # π is (2, 1, 2)/5, and only node 0 has a choice.
    assert entropy_rate(as_network(nx.DiGraph([(0, 1), (0, 2), (1, 2), (2, 0)]))) == pytest.approx(
        0.4
    )


def test_undefined_values_are_nan():
    edgeless = as_network(nx.empty_graph(3))
    for measure in effective_information, determinism, degeneracy, entropy_rate:
        assert math.isnan(measure(edgeless))
    assert math.isnan(entropy_rate(as_network(nx.DiGraph([(0, 1), (1, 0), (2, 0)]))))


@pytest.mark.shared
def test_reference_values(shared):
    for graph, figures in reference_graphs(shared):
        assert effective_information(graph) == pytest.approx(figures["ei_micro"], abs=1e-10)


@given(awkward_graphs)
def test_effect_information_is_a_divergence_whose_mean_is_the_effective_information(graph):
    walk = walk_and_visits(graph)[0]
    expected = [entropy(row, walk.sum(axis=0), base=2) if row.any() else math.nan for row in walk]
    found = effect_information(graph)
    assert list(found) == list(graph)
    assert list(found.values()) == pytest.approx(expected, abs=1e-12, nan_ok=True)
    assert np.nanmean([*found.values()]) == pytest.approx(effective_information(graph), abs=1e-12)


def test_effect_information_without_edges():
    assert np.isnan([*effect_information(nx.empty_graph(2)).values()]).all()


@pytest.mark.shared
@pytest.mark.filterwarnings("ignore::explorer.GuessWarning")
@pytest.mark.parametrize(
    ("file", "published"),
    [
        ("jazz.net", 0.391926),
        ("out.moreno_blogs_blogs", 0.488193),
        ("out.moreno_highschool_highschool", 0.583749),
        ("out.contiguous-usa", 0.624329),
        ("euroroad.gml", 0.872063),
    ],
)
def test_effectiveness_is_as_the_authors_publish(shared, file, published):
    found = ex.properties(ex.read_network(shared / "networks" / file), "effectiveness")
    assert found["effectiveness"] == pytest.approx(published, abs=1e-6)
