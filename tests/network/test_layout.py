import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.figure import Figure
from scipy.linalg import orthogonal_procrustes
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist, squareform

import explorer as ex
from explorer.execution.stopping import interruptible
from explorer.network.generators.attachment import preferential_attachment
from explorer.network.layout import distances
from explorer.network.layout import positions as layout_module

graphs = st.builds(nx.gnm_random_graph, st.integers(1, 40), st.integers(0, 80), st.integers(0, 99))


def layout(graph, start=None, **options):
    return np.array(list(ex.layout(graph, start, **options).values()))


def stress(graph, positions):
    """The mean squared relative error of distances, at the best magnification."""
    ratios = pdist(positions) / squareform(nx.floyd_warshall_numpy(graph, weight=None))
    return 1 - ratios.mean() ** 2 / (ratios**2).mean()


def crossings(graph, positions):
    first, second = (positions @ [1, 1j])[np.array(graph.edges).T]
    sides = [((second - first).conj() * (end[:, None] - first)).imag for end in (first, second)]
    straddles = sides[0] * sides[1] < -1e-9
    return (straddles & straddles.T).sum() // 2


def gaps(positions):
    return KDTree(positions).query(positions, 2)[0][:, 1]


def moved(before, after):
    return np.linalg.norm(after - before, axis=1).mean()


def test_a_path_is_a_horizontal_line_of_unit_edges():
    positions = layout(nx.path_graph(8))
    assert np.abs(np.diff(positions[:, 0])) == pytest.approx(1, abs=0.05)
    assert np.ptp(positions[:, 1]) < 0.7


@pytest.mark.parametrize("size", [12, 3000])
def test_a_ring_is_round(size):
    positions = layout(nx.cycle_graph(size))
    radii = np.linalg.norm(positions - positions.mean(axis=0), axis=1)
    assert radii.std() < 0.03 * radii.mean()


@pytest.mark.parametrize("shape", [(6, 10), (30, 50)])
def test_a_grid_is_flat_and_lies_along_the_horizontal(shape):
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(*shape))
    positions = layout(grid)
    assert crossings(grid, positions) == 0
    width, height = np.ptp(positions, axis=0)
    assert width / height == pytest.approx(shape[1] / shape[0], rel=0.15)


@pytest.mark.parametrize("seed", range(3))
def test_stress_is_close_to_kamada_and_kawai(seed):
    graph = nx.connected_watts_strogatz_graph(80, 4, 0.1, seed=seed)
    theirs = np.array(list(nx.kamada_kawai_layout(graph).values()))
    assert stress(graph, layout(graph)) < 1.1 * stress(graph, theirs)


@pytest.mark.parametrize("alpha", [-1, 0, 1, 1.5, 4])
@pytest.mark.parametrize("earlier_alpha", [None, 4, -1])
def test_trees_are_untangled_from_any_start(alpha, earlier_alpha):
    counts = []
    for seed in range(8):
        start = None
        if earlier_alpha is not None:
            start = layout(preferential_attachment(150, 1, earlier_alpha, seed))
        tree = preferential_attachment(150, 1, alpha, seed)
        counts.append(crossings(tree, layout(tree, start)))
    assert np.mean(counts) < 149 / 15


@pytest.mark.parametrize("m", [1, 3])
@pytest.mark.parametrize("alpha", [-1, 1, 1.5, 2, 4])
@pytest.mark.parametrize("n", [150, 2000])
def test_nodes_do_not_overlap(n, m, alpha):
    nearest = gaps(layout(preferential_attachment(n, m, alpha, seed=1)))
    assert np.quantile(nearest, 0.01) > 0.25
    assert np.median(nearest) > 0.45


def test_leaves_fill_a_disc_evenly():
    positions = layout(nx.star_graph(1000))
    leaves = (positions[1:] - positions[0]) @ [1, 1j]
    assert gaps(positions).min() > 0.5
    assert np.abs(leaves).max() < 0.4 * np.sqrt(1000)
    assert np.histogram(np.angle(leaves), 8)[0] == pytest.approx(125, abs=12)


def test_components_are_packed_closely_and_apart():
    graph = nx.gnm_random_graph(600, 300, seed=1)
    positions = layout(graph)
    parts = [positions[list(part)] for part in nx.connected_components(graph)]
    low, high = (np.array([end(part, axis=0) for part in parts]) for end in (np.min, np.max))
    clear = ((low[:, None] >= high + 0.5) | (low >= high[:, None] + 0.5)).any(axis=2)
    assert (clear | np.eye(len(parts), dtype=bool)).all()
    width, height = np.ptp(positions, axis=0)
    assert 0.8 < width / height < 2.5
    assert width * height < 2 * (high - low + 1.5).prod(axis=1).sum()


@given(graphs, st.floats(0, 1), st.floats(0, 1))
def test_any_graph_and_start_gives_the_same_finite_positions(graph, share, hold):
    start = np.random.default_rng(0).normal(size=(len(graph), 2)).round()
    start[: int(share * len(graph))] = np.nan
    given_start = start.copy()
    positions = layout(graph, start, hold=hold)
    assert positions.shape == (len(graph), 2)
    assert np.isfinite(positions).all()
    assert np.array_equal(positions, layout(graph, start, hold=hold))
    assert np.array_equal(start, given_start, equal_nan=True)


@given(graphs)
def test_full_hold_moves_no_placed_node(graph):
    start = np.random.default_rng(0).normal(size=(len(graph), 2))
    start[1::2] = np.nan
    assert np.array_equal(layout(graph, start, hold=1)[::2], start[::2])


def test_a_start_on_one_spot_unfolds():
    ring = nx.cycle_graph(20)
    assert crossings(ring, layout(ring, np.zeros((20, 2)))) == 0


def test_weights_directions_and_loops_are_ignored():
    tree = nx.balanced_tree(2, 3)
    directed = nx.DiGraph()
    directed.add_nodes_from(tree)
    directed.add_edges_from([*tree.edges, (3, 3)], weight=7.0)
    assert np.array_equal(layout(directed), layout(tree))


def test_an_unchanged_graph_stays_where_it_was_put():
    graph = preferential_attachment(150, 1, 1.2, seed=1)
    start = layout(graph)[:, ::-1] + np.array([40, -7])
    assert moved(start, layout(graph, start)) < 0.2


def test_a_rewired_graph_keeps_the_frame():
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(6, 10))
    start = layout(graph)[:, ::-1] + np.array([40, -7])
    graph.add_edge(0, 33)
    positions = layout(graph, start)
    assert positions.mean(axis=0) == pytest.approx(start.mean(axis=0))
    turn, _ = orthogonal_procrustes(positions - positions.mean(axis=0), start - start.mean(axis=0))
    assert turn == pytest.approx(np.eye(2), abs=1e-6)
    assert moved(start, positions) < 1


def test_a_glued_part_unfolds_into_free_space():
    grid = nx.convert_node_labels_to_integers(nx.grid_2d_graph(5, 5))
    glued = nx.compose(grid, nx.relabel_nodes(grid, lambda node: node + 24))
    start = np.vstack([layout(grid), np.full((24, 2), np.nan)])
    results = [layout(glued, start, hold=hold) for hold in (0, 0.4, 0.9)]
    moves = [moved(start[:25], positions[:25]) for positions in results]
    assert moves[0] > moves[2]
    assert moves[1] < 0.5
    assert [crossings(glued, positions) for positions in results] == [0, 0, 0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"hold": 2}, "hold must be a number from 0 to 1, not 2"),
        ({"start": np.zeros((2, 2))}, r"shape \(3, 2\).*not \(2, 2\)"),
        ({"start": np.full((3, 2), np.inf)}, "not infinity"),
    ],
)
def test_bad_arguments_are_named(options, message):
    with pytest.raises(ValueError, match=message):
        layout(nx.path_graph(3), **options)


def test_too_many_nodes_are_refused(monkeypatch):
    monkeypatch.setattr(layout_module, "MOST_NODES", 5)
    with pytest.raises(ValueError, match="from 1 to 5, not 6"):
        layout(nx.path_graph(6))


def test_a_layout_is_keyed_by_node_and_works_in_networkx():
    graph = nx.florentine_families_graph()
    positions = ex.layout(graph)
    drawn = nx.draw_networkx_nodes(graph, positions, ax=Figure().subplots()).get_offsets()
    assert list(positions) == list(graph) and np.array_equal(drawn, layout(graph))
    graph.add_edge("Medici", "Rucellai")
    later = ex.layout(graph, positions, hold=1)
    assert all(np.array_equal(later[name], place) for name, place in positions.items())
    assert 0.5 < np.linalg.norm(later["Rucellai"] - later["Medici"]) < 3


def test_ctrl_c_can_end_the_compiled_passes_over_many_springs(monkeypatch):
    graph = nx.karate_club_graph()
    direct, passes = layout(graph), set()

    def recorded(call):
        passes.add(call.func)
        return interruptible(call)

    monkeypatch.setattr(distances, "MANY_SPRINGS", 0)
    monkeypatch.setattr(distances, "interruptible", recorded)
    assert np.array_equal(layout(graph), direct)
    assert passes == {distances._add_springs, layout_module.relax}
