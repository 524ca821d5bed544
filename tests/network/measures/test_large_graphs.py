"""The routes that only large or awkward graphs take, against closed forms and LAPACK."""

import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

import explorer as ex
from explorer.network.convert import as_network
from explorer.network.measures import centrality, connectivity, distances, exponential, rank
from explorer.network.measures.shared import SharedWork
from tests import definitions
from tests.definitions import graphs

pytestmark = pytest.mark.filterwarnings("error")


def value(graph, name):
    return ex.properties(graph, name)[name]


def with_tail(graph, length):
    nx.add_path(graph, [next(iter(graph)), *(("tail", step) for step in range(length))])
    return graph


AWKWARD = {
    "expander with a tail": with_tail(nx.random_regular_graph(4, 200, seed=1), 150),
    "clique with a tail": with_tail(nx.complete_graph(60), 240),
    "hub with a tail": with_tail(nx.star_graph(200), 100),
    "ring": nx.cycle_graph(301),
    "ladder": nx.grid_2d_graph(3, 100),
    "binary tree": nx.balanced_tree(2, 8),
    "small world": nx.connected_watts_strogatz_graph(300, 4, 0.02, seed=1),
    "hubs": ex.preferential_attachment(300, 3, 2.0, seed=1),
}


@pytest.mark.parametrize("shape", AWKWARD)
def test_every_route_agrees_with_the_definition(shape):
    graph = AWKWARD[shape]
    names = ["diameter", "algebraic_connectivity", "eigenvector_centrality", "kernel_dimension"]
    expected = {name: definitions.DEFINITIONS[name](graph) for name in names}
    assert ex.properties(graph, names) == pytest.approx(expected, rel=1e-8)
    component = SharedWork(as_network(graph)).component
    slow = connectivity._preconditioned_connectivity(*component, None)
    assert slow == pytest.approx(expected["algebraic_connectivity"], rel=1e-8)


@given(graphs(most_nodes=40))
def test_bounded_diameter_and_preconditioned_connectivity_on_any_graph(graph):
    work = SharedWork(as_network(with_tail(graph, 5)))
    assert distances.diameter(*work.component) == nx.diameter(definitions.component(graph))
    slow = connectivity._preconditioned_connectivity(*work.component, None)
    assert slow == pytest.approx(definitions.algebraic_connectivity(graph), rel=1e-8)


def test_a_long_path_meets_its_closed_forms():
    size = 6_000
    angle = math.pi / (size + 1)
    expected = {
        "diameter": size - 1,
        "betweenness": 1 / 3,
        "algebraic_connectivity": 4 * math.sin(math.pi / (2 * size)) ** 2,
        "eigenvector_centrality": math.sqrt(2 / (size + 1)) / math.tan(angle / 2) / size,
        "kernel_dimension": 0,
    }
    found = ex.properties(nx.path_graph(size), list(expected))
    assert found == pytest.approx(expected, rel=1e-8, abs=0)


@pytest.mark.parametrize("link", [nx.complete_graph(10), nx.path_graph(4), nx.cycle_graph(7)])
def test_long_rings_of_anything_converge_quickly(monkeypatch, link):
    monkeypatch.setattr(connectivity, "MOST_ITERATIONS", 150)
    graph = nx.cartesian_product(nx.cycle_graph(2000), link)
    expected = 4 * math.sin(math.pi / 2000) ** 2
    assert value(graph, "algebraic_connectivity") == pytest.approx(expected, rel=1e-8)


def test_a_long_ring_of_cliques_converges_quickly(monkeypatch):
    monkeypatch.setattr(connectivity, "MOST_ITERATIONS", 150)
    # The slowest wave turns by one phase from each clique to the next.
    cell = (10 * np.eye(10) - 1 + np.diag([1, 1] + [0] * 8)).astype(complex)
    cell[0, 1] -= np.exp(2j * np.pi / 2000)
    cell[1, 0] = cell[0, 1].conjugate()
    found = value(nx.ring_of_cliques(2000, 10), "algebraic_connectivity")
    assert found == pytest.approx(np.linalg.eigvalsh(cell)[0], rel=1e-7)


def test_a_huge_hub_meets_its_closed_forms():
    leaves = 20_000
    size, root = leaves + 1, math.sqrt(leaves)
    # Only the eigenvalue √leaves matters in exp(A).
    entries = np.array([1, 1 / root, 1 / leaves])
    counts = np.array([1, leaves, leaves * size / 2])
    shares = entries * counts / (entries @ counts)
    expected = {
        "assortativity": -1,
        "betweenness": 1 / size,
        "algebraic_connectivity": 1,
        "eigenvector_centrality": (1 + root) / math.sqrt(2) / size,
        "communicability_entropy": stats.entropy(shares, base=2) + shares @ np.log2(counts),
        "kernel_dimension": size - 2,
    }
    assert ex.properties(nx.star_graph(leaves), list(expected)) == pytest.approx(expected, rel=1e-9)


def test_twin_cliques_far_apart_share_the_leading_eigenvector():
    graph = nx.barbell_graph(20, 30)
    expected = np.mean(list(nx.eigenvector_centrality(graph, tol=1e-13).values()))
    assert value(graph, "eigenvector_centrality") == pytest.approx(expected)


def test_lanczos_is_right_on_many_small_graphs():
    """On these it nears the whole space, where rounding brings back converged vectors."""
    rng = np.random.default_rng(1)
    for _ in range(1500):
        size = rng.integers(8, 25)
        upper = np.triu(rng.random((size, size)) < rng.uniform(0, 0.6), 1)
        upper[rng.integers(np.arange(1, size)), np.arange(1, size)] = True
        matrix = 1.0 * (upper + upper.T)
        expected = {
            "algebraic_connectivity": np.linalg.eigvalsh(np.diag(matrix.sum(0)) - matrix)[1],
            "eigenvector_centrality": abs(np.linalg.eigh(matrix)[1][:, -1].mean()),
        }
        assert ex.properties(matrix, list(expected)) == pytest.approx(expected, rel=1e-10)


def test_lanczos_settles_every_graph_of_up_to_five_nodes():
    for graph in filter(nx.is_connected, nx.graph_atlas_g()[2:53]):
        found = connectivity.quick_connectivity(*SharedWork(as_network(graph)).component)
        assert found == pytest.approx(nx.laplacian_spectrum(graph)[1])


def test_communicability_does_not_overflow():
    size = 800
    found = value(np.ones((size, size)), "communicability_entropy")
    assert found == pytest.approx(math.log2(size * (size + 1) / 2))


@pytest.mark.parametrize("density", [0.008, 0.3], ids=["series", "dense"])
def test_communicability_over_several_blocks(density):
    graph = nx.gnp_random_graph(300, density, seed=1)
    expected = definitions.communicability_entropy(graph)
    assert value(graph, "communicability_entropy") == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    "graph",
    [
        nx.disjoint_union(nx.grid_2d_graph(4, 150), nx.empty_graph(3)),
        nx.disjoint_union_all([nx.gnp_random_graph(200, 0.3, seed=1)] * 3),
        nx.compose(nx.complete_graph(40), nx.gnm_random_graph(700, 2000, seed=1)),
        nx.disjoint_union_all([nx.complete_graph(34)] * 26),
    ],
    ids=["a band", "a repeated top eigenvalue", "one dense part", "too many dense parts"],
)
def test_communicability_where_most_of_the_matrix_is_left_out(graph):
    expected = definitions.communicability_entropy(graph)
    assert value(graph, "communicability_entropy") == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("graph", "expected"),
    [
        (nx.cycle_graph(2000), 2),
        (nx.cycle_graph(2002), 0),
        (nx.grid_2d_graph(30, 30), 30),
        (nx.hypercube_graph(8), math.comb(8, 4)),
        (nx.complete_bipartite_graph(150, 200), 348),
    ],
)
def test_kernel_dimension_meets_closed_forms(graph, expected):
    assert value(graph, "kernel_dimension") == expected


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("scales", [[1], [1, 2, 3], [0.1, 0.3, 0.7], [math.pi, math.e, 1e-3]])
def test_scaling_rows_and_columns_keeps_the_kernel_despite_rounding(scales, directed):
    rng = np.random.default_rng(1)
    rows, columns = rng.choice(scales, (2, 144))
    grid = nx.to_numpy_array(nx.grid_2d_graph(12, 12))
    assert value(grid * np.outer(rows, columns if directed else rows), "kernel_dimension") == 12


def test_exact_rank_of_symmetric_cores(monkeypatch):
    monkeypatch.setattr(rank, "DENSE_LIMIT", 0)
    for seed in range(100):
        for graph in (
            nx.gnm_random_graph(60, 110, seed),
            nx.bipartite.gnmk_random_graph(25, 35, 130, seed),
            nx.circulant_graph(12 + seed, [1, 2 + seed % 4]),
        ):
            assert value(graph, "kernel_dimension") == definitions.kernel_dimension(graph)


@given(graphs(most_nodes=30))
def test_exact_rank_on_any_graph(graph):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(rank, "DENSE_LIMIT", 0)
        assert value(graph, "kernel_dimension") == definitions.kernel_dimension(graph)


@pytest.mark.parametrize(
    ("name", "module", "limits"),
    [
        ("kernel_dimension", rank, ["DENSE_LIMIT", "EXACT_LIMIT"]),
        ("communicability_entropy", exponential, ["DENSE_LIMIT", "SERIES_LIMIT"]),
        ("eigenvector_centrality", centrality, ["WORK_LIMIT"]),
    ],
)
def test_too_much_work_is_refused(monkeypatch, name, module, limits):
    for limit in limits:
        monkeypatch.setattr(module, limit, 100)
    with pytest.raises(ValueError, match=f"{name} is past its limit"):
        value(nx.grid_2d_graph(12, 12), name)
