import networkx as nx
import numpy as np
import pytest

from explorer.network.attachment import attachment_network, preferential_attachment


def plain_attachment(n, m, alpha, seed):
    draws = iter(np.random.default_rng(seed).random((n - m - 1) * m))
    graph = nx.complete_graph(m + 1)
    for node in range(m + 1, n):
        weights = np.array([graph.degree[old] for old in range(node)], float) ** alpha
        for _ in range(m):
            target = int(np.searchsorted(weights.cumsum() / weights.sum(), next(draws), "right"))
            weights[target] = 0
            graph.add_edge(node, target)
    return graph


@pytest.mark.parametrize("alpha", [-1, 0, 0.5, 1, 1.5, 4])
@pytest.mark.parametrize(("n", "m"), [(2, 1), (4, 3), (64, 1), (65, 3), (40, 9)])
def test_each_draw_picks_by_degree_to_the_alpha(n, m, alpha):
    expected = plain_attachment(n, m, alpha, 7)
    assert nx.utils.graphs_equal(preferential_attachment(n, m, alpha, 7), expected)


@pytest.mark.parametrize("alpha", [500, 1e308])
def test_extreme_alpha_does_not_overflow(alpha):
    assert sorted(attachment_network(300, 3, alpha, 1).degrees)[-4:] == [3, 299, 299, 299]
    assert attachment_network(300, 1, -alpha, 1).degrees.max() == 2


def test_ties_stay_random_at_extreme_alpha():
    assert {attachment_network(9, 1, 1e308, seed).degrees.argmax() for seed in range(20)} == {0, 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((5, 5, 1), "m must be .* 1 to 4, not 5"),
        ((5, 0, 1), "m must be .* not 0"),
        ((1, 1, 1), "n must be .* not 1"),
        ((10**9, 1, 1), "n must be .* 5,000,000"),
        ((10**6, 50, 1), "m must be .* 1 to 5, not 50"),
        ((5, 1, float("nan")), "alpha must be a finite number, not nan"),
    ],
)
def test_bad_arguments(arguments, message):
    with pytest.raises(ValueError, match=message):
        preferential_attachment(*arguments)
