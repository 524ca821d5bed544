from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, permutations, product

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy import stats

from explorer.network.controls import connected_swaps
from explorer.network.controls.connected_swaps import ConnectedShuffler
from explorer.network.controls.rewiring import Rewiring
from explorer.network.convert import as_network, to_networkx
from tests.emergence.graphs import awkward_graphs, seeds


def connected_by_degrees(pairs, edges, size, directed):
    """Every weakly connected graph with this many of the pairs as edges, by its degrees."""
    found = defaultdict(list)
    for graph in combinations(pairs, edges):
        reached = {0}
        for _ in range(size):
            reached.update(*(edge for edge in graph if reached.intersection(edge)))
        if len(reached) == size:
            ends = zip(*graph, strict=True) if directed else [sum(graph, ())]
            found[tuple(tuple(sorted(side)) for side in ends)].append(frozenset(graph))
    return list(found.values())


def rewiring_of(edges, size, directed, sides=None):
    graph = nx.empty_graph(size, nx.DiGraph if directed else nx.Graph)
    graph.add_edges_from(edges)
    nx.set_node_attributes(graph, dict(enumerate(sides or ())), "bipartite")
    return Rewiring.of(as_network(graph))


def tally(wiring, directed, samples):
    rng, edge = np.random.default_rng(1), tuple if directed else lambda ends: tuple(sorted(ends))
    return Counter(frozenset(map(edge, wiring(rng).tolist())) for _ in range(samples))


def uniformity(counts, possible):
    assert set(counts) == set(possible)
    return stats.chisquare(list(counts.values())).pvalue


CROSSING = list(product(range(3), range(3, 6)))
FAMILIES = {
    "trees": (list(combinations(range(6), 2)), 5, 6, False, None),
    "one ring": (list(combinations(range(6), 2)), 6, 6, False, None),
    "dense": (list(combinations(range(6), 2)), 10, 6, False, None),
    "directed trees": (list(permutations(range(5), 2)), 4, 5, True, None),
    "directed rings": (list(permutations(range(5), 2)), 5, 5, True, None),
    "directed triangles": (list(permutations(range(4), 2)), 6, 4, True, None),
    "dense directed": (list(permutations(range(4), 2)), 9, 4, True, None),
    "bipartite trees": (CROSSING, 5, 6, False, [0, 0, 0, 1, 1, 1]),
    "bipartite directed": (CROSSING + [e[::-1] for e in CROSSING], 6, 6, True, [0, 0, 0, 1, 1, 1]),
}


@pytest.mark.parametrize("family", FAMILIES)
def test_controls_are_uniform_over_the_connected_graphs_with_the_degrees(family):
    pairs, edges, size, directed, sides = FAMILIES[family]
    classes = connected_by_degrees(pairs, edges, size, directed)
    picks = np.random.default_rng(1).choice(len(classes), 4)
    for possible in [*{len(each): each for each in classes}.values(), *(classes[n] for n in picks)]:
        rewiring = rewiring_of(possible[0], size, directed, sides)
        assert bool(rewiring.rigid) == (len(possible) == 1)
        for _, _, wiring in rewiring.pieces:
            assert uniformity(tally(wiring, directed, 40 * len(possible)), possible) > 1e-4


@pytest.mark.parametrize("matrix_bytes", [0, 2, 64], ids=["lists", "mixed", "matrix"])
@pytest.mark.parametrize("directed", [False, True])
def test_taking_back_windows_adds_no_bias(directed, matrix_bytes, monkeypatch):
    monkeypatch.setattr(connected_swaps, "_MATRIX_BYTES", matrix_bytes)
    pairs, edges, size, *_ = FAMILIES["directed rings" if directed else "one ring"]
    possible = max(connected_by_degrees(pairs, edges, size, directed), key=len)
    ends, nodes = np.array(sorted(possible[0]), np.int32), np.arange(size, dtype=np.int32)
    fitted = ConnectedShuffler.of(ends, nodes, directed)
    lax = replace(fitted, least_volume=2, window=5, windows=200)
    assert uniformity(tally(lax, directed, 60 * len(possible)), possible) > 1e-3


@pytest.mark.parametrize("way", [1, -1], ids=["towards the root", "away from it"])
def test_rooted_trees_are_uniform(way):
    edges = frozenset(edge[::way] for edge in [(0, 2), (1, 0), (3, 2), (4, 1)])
    classes = connected_by_degrees(list(permutations(range(5), 2)), 4, 5, True)
    [possible] = (each for each in classes if edges in each)
    [(_, _, wiring)] = rewiring_of(edges, 5, True).pieces
    assert uniformity(tally(wiring, True, 600), possible) > 1e-3


def test_directed_trees_of_every_shape_are_uniform():
    shapes = {}
    for possible in connected_by_degrees(list(permutations(range(5), 2)), 4, 5, True):
        tree = nx.DiGraph(list(possible[0]))
        shapes[tuple(sorted((tree.in_degree(v), tree.out_degree(v)) for v in tree))] = possible
    for possible in shapes.values():
        rewiring = rewiring_of(possible[0], 5, True)
        assert bool(rewiring.rigid) == (len(possible) == 1)
        for _, _, wiring in rewiring.pieces:
            assert uniformity(tally(wiring, True, 150 * len(possible)), possible) > 1e-3


def test_large_directed_trees_agree_with_those_that_swaps_give():
    rng = np.random.default_rng(1)
    tree = nx.barabasi_albert_graph(60, 1, seed=1)
    ends = np.array(sorted(e if rng.random() < 0.8 else e[::-1] for e in tree.edges), np.int32)
    [(_, _, coded)] = rewiring_of(ends.tolist(), 60, True).pieces
    swapped = ConnectedShuffler.of(ends, np.arange(60, dtype=np.int32), True)

    def shape(wiring):
        drawn = nx.DiGraph(wiring(rng).tolist())
        return nx.dag_longest_path_length(drawn), len(
            nx.bfs_tree(drawn.to_undirected(), 0, False, 3)
        )

    samples = ([shape(wiring) for _ in range(300)] for wiring in (coded, swapped))
    assert stats.ttest_ind(*samples).pvalue.min() > 1e-3


@pytest.mark.parametrize(
    ("sides", "directed", "rings"),
    [(None, False, 60), (None, True, 120), ([0, 1] * 3, False, 6), ([0, 1] * 3, True, 12)],
)
def test_every_ring_is_equally_likely(sides, directed, rings):
    [(_, _, wiring)] = rewiring_of([(v, (v + 1) % 6) for v in range(6)], 6, directed, sides).pieces
    counts = tally(wiring, directed, 30 * rings)
    assert len(counts) == rings and stats.chisquare(list(counts.values())).pvalue > 1e-3


def test_a_triangle_that_no_swap_can_reverse_is_reversed():
    edges = [(0, 1), (1, 2), (2, 0), *product(range(3), range(3, 40))]
    [(_, _, wiring)] = rewiring_of(edges, 40, True).pieces
    counts = tally(wiring, True, 300)
    assert len(counts) == 2 and stats.chisquare(list(counts.values())).pvalue > 1e-3


@given(awkward_graphs, seeds)
def test_a_control_keeps_degrees_weights_loops_and_pieces(graph, seed):
    network = as_network(graph)

    def kept(network):
        graph = to_networkx(network)
        graph.remove_edges_from([(u, v) for u, v, w in graph.edges(data="weight") if w == 0])
        pieces = set(map(frozenset, nx.connected_components(graph.to_undirected())))
        pools = [[node] for node in graph] if network.directed else pieces
        weights = {
            frozenset(pool): sorted(w for *_, w in graph.edges(pool, data="weight", default=1))
            for pool in pools
        }
        loops = list(nx.selfloop_edges(graph, data="weight", default=1))
        return network.directed, list(graph.degree), pieces, weights, loops

    assert kept(Rewiring.of(network).draw(seed)) == kept(network)


@pytest.mark.parametrize(
    "graph",
    [
        nx.ring_of_cliques(30, 5),
        nx.circular_ladder_graph(700),
        nx.lollipop_graph(4, 200),
        nx.gn_graph(300, seed=1),
        nx.DiGraph(edge[:: (-1) ** edge[0]] for edge in nx.gn_graph(300, seed=1).edges),
        nx.cycle_graph(100, nx.DiGraph),
        nx.gnp_random_graph(50, 0.9, seed=1, directed=True),
    ],
    ids=["cliques", "large", "nearly a path", "rooted tree", "polytree", "directed ring", "dense"],
)
def test_controls_are_connected_and_keep_no_more_of_the_graph_than_of_each_other(graph):
    network = as_network(graph)
    first, *others = map(Rewiring.of(network).draw, range(60))
    assert all(nx.is_connected(to_networkx(other.skeleton)) for other in others[:5])
    overlaps = [[(one.matrix * other.matrix).sum() for other in others] for one in (network, first)]
    assert stats.ttest_ind(*overlaps).pvalue > 1e-3


def test_a_declared_bipartite_graph_keeps_its_sides():
    graph = nx.davis_southern_women_graph()
    control = to_networkx(Rewiring.of(as_network(graph)).draw(1))
    assert all(
        control.nodes[u]["bipartite"] != control.nodes[v]["bipartite"] for u, v in control.edges
    )
    assert not nx.utils.edges_equal(control.edges, graph.edges)


@pytest.mark.parametrize(("kind", "orders"), [(nx.Graph, 6), (nx.DiGraph, 2)])
def test_weights_are_shuffled_evenly_where_edges_cannot_move(kind, orders):
    graph = nx.complete_graph(3, kind)
    graph.add_weighted_edges_from([(0, 1, 2), (0, 2, 3)])
    rewiring = Rewiring.of(as_network(graph))
    counts = Counter(rewiring.draw(stream).weights.tobytes() for stream in range(300))
    assert not rewiring.rigid
    assert len(counts) == orders and stats.chisquare(list(counts.values())).pvalue > 1e-3
