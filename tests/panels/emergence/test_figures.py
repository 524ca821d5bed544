from math import log2

import networkx as nx
import numpy as np
import pytest
from scipy.stats import entropy

import explorer as ex


def page_of(name, graph, groups):
    return ex.EmergencePanel(graph, groups=groups, pages=name, properties=["nodes"]).page(name)


def test_the_information_plane_places_both_scales_of_a_star():
    chart = page_of("spectrum", nx.star_graph(3), [{1, 2, 3}]).plane
    diagonal, points = chart.spec["data"]
    assert diagonal["x"] == diagonal["y"]
    assert points["text"] == ["micro", "macro"]
    assert points["y"] == pytest.approx([2 - log2(3) / 4, 1])
    assert points["x"] == pytest.approx([2 - entropy([9, 1, 1, 1], base=2), 0])
    assert (chart.table["degeneracy"], chart.table["determinism"]) == (points["x"], points["y"])


def test_the_divergence_chart_matches_powers_of_both_walks():
    chart = page_of("walkers", nx.path_graph(5), [{1, 2}]).chart
    links, parts = nx.to_numpy_array(nx.path_graph(5)), np.eye(4)[[0, 1, 1, 2, 3]]
    micro, macro = (each / each.sum(1)[:, None] for each in (links, parts.T @ links @ parts))
    start, power = np.array([1, 0, 0, 1, 1]) / 3, np.linalg.matrix_power
    expected = [
        entropy(start @ power(micro, step) @ parts, start @ parts @ power(macro, step), base=2)
        for step in range(31)
    ]
    assert max(expected) > 0.01
    assert chart.spec["data"][0]["x"] == list(range(31))
    assert chart.spec["data"][0]["y"] == pytest.approx(expected, abs=1e-9)
    assert chart.table["divergence"] == pytest.approx(expected, abs=1e-9)
