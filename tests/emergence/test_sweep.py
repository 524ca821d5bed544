from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from scipy.sparse.csgraph import connected_components
from sklearn.cluster import OPTICS
from sklearn.preprocessing import normalize

from explorer.emergence.spectral import hub_tree, ordering, scoring, similarity
from explorer.emergence.spectral.optics import eigenvector_distances, optics_sweep
from explorer.emergence.spectral.spectrum import spectrum
from explorer.emergence.spectral.sweep import spectral_sweep
from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network, preferential_attachment
from explorer.network.stationary import occupancy
from tests.brute_force import realms, walk_and_visits
from tests.emergence.graphs import awkward_graph, awkward_graphs, hub_graph, reference_graphs, seeds


def dense_distances(graph):
    walk, realm = walk_and_visits(graph)[0], realms(graph)
    visits = occupancy(as_network(graph)).visits
    rows = normalize(walk / np.sqrt(np.where(visits > 0, visits, 1)))
    distances = np.where(realm[:, None] == realm, abs(1 - rows @ rows.T).round(9), np.inf)
    np.fill_diagonal(distances, 0)
    return distances


def together(labels):
    return labels[:, None] == labels


def assert_clusters_are_those_of_the_dense_definition(graph):
    sweep, distances = spectral_sweep(graph), dense_distances(graph)
    for min_samples in range(2, 6):
        core = np.sort(np.pad(distances, (0, 5), constant_values=np.inf))[
            : len(graph), min_samples - 1
        ]
        mutual = np.maximum(distances, np.maximum.outer(core, core))
        steps = np.unique(mutual[mutual < 1])
        for epsilon in [0, *steps[:: len(steps) // 12 + 1], *sweep.curve(min_samples)[0][::5]]:
            epsilon = min(epsilon + 2e-9, 1 - 1e-10)
            expected = connected_components(mutual <= epsilon)[1]
            assert (together(sweep.at(epsilon, min_samples).labels) == together(expected)).all()


@given(awkward_graphs)
def test_clusters_of_awkward_graphs(graph):
    assert_clusters_are_those_of_the_dense_definition(graph)


@pytest.mark.parametrize("seed", range(8))
def test_clusters_around_hubs_where_pairs_are_left_out(seed):
    assert_clusters_are_those_of_the_dense_definition(hub_graph(seed))


@pytest.mark.parametrize("dense", [False, True])
def test_clusters_when_the_pairs_come_in_many_blocks(monkeypatch, dense):
    monkeypatch.setattr(similarity, "_PAIRS_PER_BLOCK", 100)
    monkeypatch.setattr(similarity, "_FEW_PRODUCTS", 0 if dense else np.inf)
    monkeypatch.setattr(similarity, "_BLAS_ADVANTAGE", np.inf)
    monkeypatch.setattr(ordering, "_PAIRS_KEPT", 50)
    monkeypatch.setattr(ordering, "_PAIRS_PER_FOREST", 150)
    for seed in 2, 3, 5:
        assert_clusters_are_those_of_the_dense_definition(hub_graph(seed))


@pytest.mark.parametrize("hubs", [1, 3, 40])
def test_clusters_when_a_tree_finds_the_pairs_at_hubs(monkeypatch, hubs):
    def always(rows, stop):
        return hub_tree.HubTree(rows, min(hubs, rows.shape[1]), stop)

    monkeypatch.setattr(hub_tree.HubTree, "if_quicker", always)
    monkeypatch.setattr(hub_tree, "_PRODUCTS_PER_BLOCK", 300)
    for seed in range(4):
        assert_clusters_are_those_of_the_dense_definition(hub_graph(seed))
        assert_clusters_are_those_of_the_dense_definition(awkward_graph(seed + hubs))


def test_weighted_hubs_do_not_make_quadratically_many_pairs(monkeypatch):
    graph, rng = nx.complete_bipartite_graph(3, 3000), np.random.default_rng(1)
    nx.set_edge_attributes(graph, {edge: rng.lognormal() for edge in graph.edges}, "weight")
    tree = hub_tree.HubTree.if_quicker(similarity.profiles(as_network(graph)).rows, None)
    assert sum(len(block.first) for block in tree.near_pairs()) < 5 * 3000
    quick = spectral_sweep(graph)
    monkeypatch.setattr(hub_tree, "_COST_PER_ROW", np.inf)
    assert np.allclose(quick.curve(4), spectral_sweep(graph).curve(4), rtol=0, atol=1e-9)


def test_a_hub_does_not_make_quadratically_many_pairs():
    rows = similarity.profiles(attachment_network(10_000, 3, 1.4, 1)).rows
    assert np.bincount(rows.indices).max() > 2_000
    assert sum(len(block.first) for block in similarity.near_pairs(rows)) < 20 * 10_000


@given(awkward_graphs)
def test_the_curve_holds_the_gain_of_every_cut(graph):
    sweep = spectral_sweep(graph)
    for min_samples in 2, 4:
        epsilons, gains = sweep.curve(min_samples)
        heights = sweep.reachability(min_samples).distances
        assert list(epsilons) == sorted({0, *heights[heights < 1]})
        expected = [sweep.at(epsilon, min_samples).causal_emergence for epsilon in epsilons]
        assert gains == pytest.approx(expected, abs=1e-9)
    peak = max(sweep.curve(min_samples).gains.max() for min_samples in range(2, 6))
    assert sweep.best.causal_emergence == pytest.approx(max(peak, 0), abs=1e-9)
    assert sweep.at(sweep.best_epsilon).causal_emergence == pytest.approx(peak, abs=1e-9)


@pytest.mark.parametrize("alpha", [1.1, 1.3, 1.5])
def test_the_refined_grid_finds_the_top_of_a_long_curve(monkeypatch, alpha):
    network = attachment_network(1500, 3, alpha, 2)
    sampled = spectral_sweep(network)
    monkeypatch.setattr(scoring, "_EVERY_CUT", 10**6)
    full = spectral_sweep(attachment_network(1500, 3, alpha, 2))
    assert len(sampled.curve(2).gains) < len(full.curve(2).gains)
    assert sampled.best.causal_emergence >= 0.999 * full.best.causal_emergence


@pytest.mark.shared
def test_the_sweep_reaches_the_reference(shared):
    for graph, figures in reference_graphs(shared):
        assert spectral_sweep(graph).best.causal_emergence == pytest.approx(figures["spectral"])


def test_a_group_keeps_its_tag_as_epsilon_grows_whatever_the_order_of_calls():
    graph = preferential_attachment(150, 2, 1.4, 1)
    sweep, other = spectral_sweep(graph), spectral_sweep(graph)
    epsilons = sweep.curve().epsilons
    tags = [scale.tags[scale.labels] for scale in map(sweep.at, epsilons)]
    backwards = [scale.tags[scale.labels] for scale in map(other.at, epsilons[::-1])]
    assert np.array_equal(tags, backwards[::-1])
    born = {}
    for step, now in enumerate(tags):
        born = dict.fromkeys(now, step) | born
    for before, after in pairwise(tags):
        for tag in set(after) - {-1}:
            parts = set(before[after == tag]) - {-1}
            assert not parts or (tag in parts and born[tag] == min(map(born.get, parts)))
    sizes = [len(group) for group in sweep.best.groups]
    assert sizes == sorted(sizes, reverse=True)
    assert sweep.best.tags.max() == len(sizes) - 1


@pytest.mark.parametrize("arguments", [(-0.1,), (1.5,), (np.nan,), (0.5, 1), (0.5, 6)])
def test_bad_cuts(arguments):
    with pytest.raises(ValueError, match=f"must be .*, not {arguments[-1]}"):
        spectral_sweep(nx.path_graph(4)).at(*arguments)


@settings(max_examples=25)
@given(awkward_graphs.map(nx.Graph) | seeds.map(hub_graph))
def test_both_routes_give_the_same_distances_on_undirected_graphs(graph):
    network = as_network(graph)
    literal = eigenvector_distances(network)
    distinct = similarity.profiles(network)
    moves = distinct.row_of >= 0
    rows = distinct.rows.toarray()[distinct.row_of[moves]]
    assert np.minimum(literal, 1)[moves][:, moves] == pytest.approx(1 - rows @ rows.T, abs=1e-8)


@pytest.mark.filterwarnings("ignore:All reachability values are inf")
@settings(max_examples=8)
@given(awkward_graphs)
def test_optics_clusters_are_scikit_learns(graph):
    sweep, distances = optics_sweep(graph), eigenvector_distances(as_network(graph))
    for epsilon in 0.0101, 0.3003, 0.9009:
        model = OPTICS(
            min_samples=3,
            max_eps=1 - 5e-10,
            metric="precomputed",
            cluster_method="dbscan",
            eps=epsilon,
        )
        with np.errstate(all="ignore"):
            labels = model.fit(np.minimum(distances, 3)).labels_
        labels = np.where(labels < 0, -1 - np.arange(len(graph)), labels)
        assert (together(sweep.at(epsilon, 3).labels) == together(labels)).all()


@given(awkward_graphs)
def test_the_spectrum_has_the_traces_of_the_walks_powers(graph):
    walk, values = walk_and_visits(graph)[0], spectrum(graph)
    assert len(values) == len(graph)
    for power in 1, 2, 3:
        assert (values**power).sum() == pytest.approx(
            np.linalg.matrix_power(walk, power).trace(), abs=1e-8
        )


def test_the_kernel_of_a_star_is_exactly_zero_and_a_large_spectrum_is_refused():
    assert np.count_nonzero(spectrum(nx.star_graph(30))) == 2
    with pytest.raises(ValueError, match="at most 5,000 nodes, not 5,001"):
        spectrum(nx.empty_graph(5001))
