import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.emergence.spectral.sweep import spectral_sweep
from explorer.network.generators.attachment import preferential_attachment
from explorer.network.generators.examples import EXAMPLES, example_network


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("attachment", preferential_attachment(30, 2, 1.5, seed=1)),
        ("star", nx.star_graph(29)),
        ("ring", nx.circulant_graph(30, [1, 2])),
        ("karate", nx.karate_club_graph()),
        ("les_miserables", nx.les_miserables_graph()),
        ("florentine", nx.florentine_families_graph()),
        ("southern_women", nx.davis_southern_women_graph()),
    ],
)
def test_examples_are_the_graphs_they_name(name, expected):
    graph = example_network(name, 30, 2, seed=1)
    assert nx.utils.nodes_equal(graph.nodes(data=True), expected.nodes(data=True))
    assert nx.utils.edges_equal(graph.edges(data=True), expected.edges(data=True))


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_reads_exactly_the_arguments_it_declares(name):
    usual, other = (
        {"n": 40, "m": 1, "alpha": 1, "seed": 1},
        {"n": 50, "m": 2, "alpha": 3, "seed": 2},
    )
    edges = set(example_network(name, **usual).edges)
    for argument, value in other.items():
        changed = set(example_network(name, **{**usual, argument: value}).edges) != edges
        assert changed == (argument in EXAMPLES[name].arguments({}))


def test_erdos_renyi_links_every_pair_with_the_same_chance():
    draws = [example_network("erdos_renyi", 6, 1, seed=seed) for seed in range(1000)]
    shares = np.mean([nx.to_numpy_array(graph) for graph in draws], axis=0)
    assert shares == pytest.approx(0.4 * (1 - np.eye(6)), abs=0.05)


@pytest.mark.parametrize("m", [1, 3])
def test_the_block_model_has_a_mesoscale(m):
    scale = spectral_sweep(example_network("blocks", 150, m, seed=1)).best
    assert scale.causal_emergence > 0.3
    assert sum(len(group) >= 10 for group in scale.groups) == 5


@pytest.mark.parametrize("rewiring", [0, 0.1, 0.5])
def test_a_small_world_moves_that_share_of_the_rings_edges(rewiring):
    graph = example_network("small_world", 1000, 2, seed=1, rewiring=rewiring)
    moved = nx.difference(graph, nx.circulant_graph(1000, [1, 2]))
    assert graph.size() == 2000
    assert moved.size() / 2000 == pytest.approx(rewiring, rel=0.15)


def test_a_networks_own_parameter_is_checked():
    with pytest.raises(ValueError, match="rewiring must be a number from 0 to 1, not 2"):
        example_network("small_world", rewiring=2)
    with pytest.raises(ValueError, match="'ring' has no parameter 'rewiring': it has n, m"):
        example_network("ring", rewiring=0.5)


@given(
    st.sampled_from(["erdos_renyi", "blocks", "ring", "small_world"]), st.integers(2, 60), st.data()
)
def test_every_allowed_size_gives_a_simple_graph(name, n, data):
    graph = example_network(name, n, data.draw(st.integers(1, n - 1)), seed=0)
    assert (len(graph), nx.number_of_selfloops(graph)) == (n, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("lattice",), "not 'lattice'"),
        (("ring", 5, 5), "from 1 to 4, not 5"),
        (("star", 1), "not 1"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        example_network(*arguments)
