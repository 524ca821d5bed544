import json
import math

import networkx as nx
import numpy as np
import pytest

from explorer.network.convert import as_network
from explorer.views.chart import Chart
from explorer.views.pool import MOST_LINES, thumbnail
from explorer.views.table import number


def test_a_chart_is_strict_json():
    chart = Chart()
    chart.show({"data": [{"y": np.array([1, np.nan, np.inf]), "x": range(3)}]}, None)
    assert (
        json.dumps(chart.spec, allow_nan=False)
        == '{"data": [{"y": [1.0, null, null], "x": [0, 1, 2]}]}'
    )


def test_a_thumbnail_is_bounded():
    network = as_network(nx.complete_graph(100))
    assert (
        0
        < thumbnail(network, np.random.default_rng(1).random((100, 2)) * 9).count("M")
        <= MOST_LINES
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (math.nan, "—"),
        (-1e-16, "0"),
        (-0.5, "−0.500"),
        (0.00123, "0.0012"),
        (2e-5, "2.0e−5"),
        (12345.6, "12,346"),
    ],
)
def test_numbers_are_short(value, text):
    assert number(value) == text
