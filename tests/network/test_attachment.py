from itertools import count, pairwise

import networkx as nx
import numpy as np
import pytest

from explorer.network.generators import attachment
from explorer.network.generators.attachment import attachment_network, preferential_attachment
from explorer.network.streams import fresh_stream, substream, uniform


def plain_attachment(n, m, alpha, seed):
    picks = (substream(fresh_stream(seed), pick) for pick in count())
    graph = nx.complete_graph(m + 1)
    for node in range(m + 1, n):
        weights = np.array([graph.degree[old] for old in range(node)], float) ** alpha
        for _ in range(m):
            # Halve the range of nodes, going left with the left half's share of the weight.
            draws, fork, target, width = next(picks), 1, 0, 2 ** (n - 1).bit_length()
            while width := width // 2:
                left, both = (weights[target : target + size].sum() for size in (width, 2 * width))
                right = uniform(draws, fork) >= left / both
                fork, target = 2 * fork + right, int(target + right * width)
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


def test_a_step_of_the_slider_rewires_few_edges():
    graphs = [preferential_attachment(150, 1, step / 20, seed=1) for step in range(-20, 81)]
    rewired = [len(first.edges - second.edges) / 149 for first, second in pairwise(graphs)]
    assert sum(rewired) / len(rewired) < 0.1


def test_growing_in_several_calls_gives_the_same_graph(monkeypatch):
    whole = attachment.attachment_network(200, 3, 1.2, 1)
    monkeypatch.setattr(attachment, "_PICKS_PER_CALL", 20)
    assert attachment.attachment_network(200, 3, 1.2, 1).pattern == whole.pattern
