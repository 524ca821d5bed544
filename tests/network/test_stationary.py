import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import sparse

import explorer as ex
from explorer.network.convert import as_network
from explorer.network.markov import irreducible
from explorer.network.stationary import SINK, TRANSIENT, occupancy
from tests.emergence.graphs import awkward_graphs

pytestmark = pytest.mark.filterwarnings("error")


def assert_matches_dense_algebra(graph):
    """Transient visits solve x = 1 + xQ, and in a closed class πW = π."""
    adjacency = nx.to_numpy_array(graph)
    if (adjacency == adjacency.T).all():
        return
    strength = adjacency.sum(axis=1, keepdims=True)
    walk = adjacency / np.where(strength > 0, strength, 1)
    found = occupancy(as_network(graph)).visits
    transient = np.ones(len(walk), bool)
    for nodes in map(list, nx.attracting_components(nx.DiGraph(adjacency))):
        if strength[nodes].any():
            transient[nodes] = False
            assert found[nodes] @ walk[np.ix_(nodes, nodes)] == pytest.approx(found[nodes], 1e-8)
    staying = walk[np.ix_(transient, transient)]
    expected = np.linalg.solve(np.eye(len(staying)) - staying.T, np.ones(len(staying)))
    assert found[transient] == pytest.approx(expected, rel=1e-7)


@given(awkward_graphs)
def test_visits_match_dense_algebra(graph):
    assert_matches_dense_algebra(graph)


@pytest.mark.parametrize("size", [200, 900])
@pytest.mark.parametrize("kind", ["mixing", "leaking", "slow", "in a row", "both ways"])
def test_large_components_match_dense_algebra(kind, size):
    graph = nx.gnm_random_graph(size, 3 * size if kind != "slow" else 3, seed=1, directed=True)
    if kind != "leaking":
        nx.add_cycle(graph, range(size))
    if kind == "both ways":
        graph.add_edges_from(list(graph.reverse().edges))
        graph[0][1]["weight"] = 1.001
    if kind == "in a row":
        graph = nx.disjoint_union(graph, graph)
        graph.add_edges_from([("start", 0), (5, size + 5)])
    assert_matches_dense_algebra(graph)


def test_classes_and_their_shares_of_the_walkers():
    graph = nx.DiGraph([(0, 1), (0, 3), (0, 4), (1, 2), (2, 1), (3, 3)])
    found = occupancy(as_network(graph))
    start, first, loop, sink, second = found.classes
    assert (start, sink) == (TRANSIENT, SINK)
    assert first == second != loop and min(first, loop) > TRANSIENT
    assert found.visits[[0, 3]] == pytest.approx([1, 4 / 3])
    assert (found.visits[1] + found.visits[4]) / found.visits[2] == pytest.approx(7 / 4)


@pytest.mark.parametrize("stretch", [1, 3, 30])
def test_the_entropy_rate_of_a_chain_with_two_wells(stretch):
    size, graph = 90 * stretch, nx.DiGraph([(0, 0, {"weight": 5})])
    for node in range(size - 1):
        up, down = (1, 3) if node < 30 * stretch else (3, 1)
        graph.add_weighted_edges_from([(node, node + 1, up), (node + 1, node, down)])
    # Nearly all walkers are in the upper well. A third stand at its end, and have no choice.
    expected = 2 / 3 * (2 - 0.75 * np.log2(3))
    assert round(expected, 4) == 0.5409
    assert ex.properties(graph, "entropy_rate")["entropy_rate"] == pytest.approx(expected)


def test_a_steep_drift_stays_finite_and_positive():
    graph = nx.DiGraph()
    nx.add_path(graph, range(2000), weight=9)
    nx.add_path(graph, range(1999, -1, -1), weight=1)
    for exits in ([], [(0, "sink")], [(0, "loop"), ("loop", "loop")]):
        graph.add_edges_from(exits)
        visits = occupancy(as_network(graph)).visits
        assert ((visits > 0) & (visits < 1e150)).all()
        assert visits[1998] / visits[1997] == pytest.approx(9)


def communities(count, size, bridge):
    """Random graphs in a row, each joined to the next by one edge."""
    rng = np.random.default_rng(1)
    first = np.arange(count * size).repeat(4)
    second = first // size * size + rng.integers(size, size=len(first))
    starts = np.arange(count - 1) * size
    weights = np.append(rng.uniform(1, 2, len(first)) * (1 + first // size), [bridge] * len(starts))
    ends = np.append(first, starts), np.append(second, starts + size)
    return sparse.csr_array((weights, ends), (count * size, count * size))


def lattice_with_a_barrier(side):
    grid = nx.to_scipy_sparse_array(nx.grid_2d_graph(side, side))
    height = np.sin(np.pi * np.arange(side * side) / side**2) ** 2
    return grid * np.exp(-60 * height)


@pytest.mark.parametrize(
    "make",
    [
        lambda: communities(2, 100, 1e-30),
        lambda: communities(2, 600, 1e-14),
        lambda: communities(2, 5000, 1e-14),
        lambda: communities(2, 5000, 1),
        lambda: communities(12, 60, 1e-7),
        lambda: lattice_with_a_barrier(40),
    ],
)
@pytest.mark.parametrize("shortcut", [False, True])
def test_a_reversible_chain_that_mixes_slowly_has_its_known_distribution(
    monkeypatch, make, shortcut
):
    if shortcut:
        monkeypatch.delattr(irreducible, "iterate")
    else:
        monkeypatch.setattr(irreducible, "_by_detailed_balance", lambda jumps: None)
    weights = make()
    weights = weights + weights.T
    strength = weights.sum(axis=1)
    visits = occupancy(as_network(weights / strength[:, None])).visits
    np.testing.assert_allclose(visits / visits.sum(), strength / strength.sum(), rtol=1e-7)


@pytest.mark.parametrize("closed", [False, True])
def test_a_heavy_path_with_light_shortcuts_needs_no_elimination(monkeypatch, closed):
    monkeypatch.delattr(irreducible, "_reduced")
    size, rng = 20_000, np.random.default_rng(1)
    nodes = np.arange(0 if closed else 1, size)
    citing = nodes.repeat(5)
    ends = np.append(nodes, citing), np.append(nodes - 1, rng.integers(citing + closed)) % size
    weights = np.append(np.full(len(nodes), 1000.0), np.ones(len(citing)))
    order = rng.permutation(size)
    network = as_network(sparse.csr_array((weights, ends), (size, size))[order][:, order])
    visits = occupancy(network).visits
    np.testing.assert_allclose(visits @ network.walk.matrix + (not closed), visits, rtol=1e-8)


def test_a_chain_out_of_reach_is_refused(monkeypatch):
    monkeypatch.setattr(irreducible, "DENSE_LIMIT", 100)
    monkeypatch.setattr(irreducible, "AT_LENGTH", 1)
    monkeypatch.setattr(irreducible, "_by_detailed_balance", lambda jumps: None)
    weights = communities(2, 600, 1e-14)
    with pytest.raises(ValueError, match="entropy_rate is past its limit: the walk mixes too slow"):
        ex.properties(weights + 2 * weights.T, "entropy_rate")
