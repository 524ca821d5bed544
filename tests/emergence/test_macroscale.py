import pickle

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.stats import entropy
from sklearn.metrics import adjusted_rand_score

from benchmarks.brute_force import information, macro_walk, walk_and_visits
from explorer.emergence.agreement import agreement
from explorer.emergence.consistency import consistency, walkers
from explorer.emergence.macroscale import macroscale
from tests.emergence.graphs import awkward_graphs, reference_graphs, seeds


def random_scale(graph, seed):
    labels = np.random.default_rng(seed).integers(len(graph) * 2 // 3, size=len(graph))
    groups = [{n for n, own in zip(graph, labels, strict=True) if own == k} for k in set(labels)]
    scale = macroscale(graph, groups)
    assert {*map(frozenset, scale.groups)} == {frozenset(g) for g in groups if len(g) > 1}
    return scale


def tags_of(scale):
    return [int(tag) for tag in scale.tags[scale.labels]]


@given(awkward_graphs, seeds)
def test_any_grouping_matches_dense_numpy(graph, seed):
    scale = random_scale(graph, seed)
    walk, visits = walk_and_visits(graph)
    expected = macro_walk(walk, visits, scale.labels)
    assert nx.to_numpy_array(scale.graph) == pytest.approx(expected, abs=1e-5)
    assert scale.causal_emergence == pytest.approx(
        information(expected) - information(walk), abs=1e-5
    )
    assert scale.macro.directed == graph.is_directed()
    assert len(set(scale.macro.names)) == len(expected)
    if not graph.is_directed():
        shares = np.bincount(scale.labels, visits) / visits.sum()
        rate = shares[shares > 0] @ entropy(expected[shares > 0].T, base=2)
        assert scale.entropy_rate == pytest.approx(rate)


@pytest.mark.shared
def test_the_reference_groups_have_the_reference_gains(shared):
    for graph, figures in reference_graphs(shared):
        for key in "einet_spectral", "best_known":
            gain = macroscale(graph, figures[f"{key}_groups"]).causal_emergence
            assert gain == pytest.approx(figures[key], abs=1e-9)


def test_nothing_grouped_is_the_network_itself():
    scale = macroscale(nx.karate_club_graph(), [[3], []])
    assert scale.macro is scale.micro
    assert (scale.groups, scale.causal_emergence) == ([], 0.0)


def test_macro_nodes_are_named_by_size_and_never_as_a_users_node():
    scale = macroscale(nx.path_graph(["μ1", *"abcde"]), [["a", "b"], ["c", "d", "e"]])
    assert dict(scale.graph.nodes(data="members")) == {
        "μ1": {"μ1"},
        "μ2": {"a", "b"},
        "μ1′": {"c", "d", "e"},
    }


def test_edits_keep_the_other_groups_tags():
    scale = macroscale(nx.path_graph(9), [{0, 1}, {2, 3, 4}, {5, 6}], tags=[4, 0, 2])
    assert tags_of(scale.group([7, 8])) == [4, 4, 0, 0, 0, 2, 2, 1, 1]
    assert tags_of(scale.group([0, 1, 8])) == [4, 4, 0, 0, 0, 2, 2, -1, 4]
    assert tags_of(scale.group([4, 5])) == [4, 4, 0, 0, 1, 1, -1, -1, -1]
    assert tags_of(scale.ungroup([0, 2])) == [-1, -1, -1, 0, 0, 2, 2, -1, -1]
    assert tags_of(scale.group([])) == tags_of(scale.ungroup([])) == tags_of(scale)
    assert tags_of(pickle.loads(pickle.dumps(scale))) == [4, 4, 0, 0, 0, 2, 2, -1, -1]


@pytest.mark.parametrize(
    ("groups", "tags", "message"),
    [
        ([{0, 1}, {1, 2}], None, "node 1 is in two groups"),
        ([{0, 9}], None, "node 9 is not in the graph"),
        ([[0, [1]]], None, r"node \[1\] is not in the graph"),
        ([0, 1], None, "a group must be a collection of nodes.*not 0"),
        (["01"], None, "not '01'"),
        (None, None, "groups must be .* not None"),
        ({"a": [0, 1]}, None, "groups must be a list of collections"),
        ([{0, 1}, {2, 3}], [1, 1], "2 distinct numbers"),
        ([{0, 1}], [-1], "a tag must be"),
    ],
)
def test_bad_groups(groups, tags, message):
    with pytest.raises(ValueError, match=message):
        macroscale(nx.path_graph(4), groups, tags)


@given(awkward_graphs, seeds)
def test_agreement_is_the_adjusted_rand_index(graph, seed):
    first, second = random_scale(graph, seed), random_scale(graph, seed + 1)
    expected = adjusted_rand_score(first.labels, second.labels)
    reordered = macroscale(nx.empty_graph(list(graph)[::-1]), second.groups)
    assert agreement(first, second) == agreement(first, reordered) == pytest.approx(expected)
    assert agreement(first, first) == 1


def test_agreement_needs_the_same_nodes():
    with pytest.raises(ValueError, match="node 3 is in only one"):
        agreement(macroscale(nx.path_graph(3), []), macroscale(nx.path_graph(4), []))


@given(awkward_graphs, seeds)
def test_walkers_and_their_divergence_match_matrix_powers(graph, seed):
    scale = random_scale(graph, seed)
    alone = np.bincount(scale.labels)[scale.labels] == 1
    start = alone / alone.sum() if alone.any() else np.ones(len(graph)) / len(graph)

    def spread(walk, shares):
        resting = walk + np.diag(~walk.any(axis=1))
        return np.array([shares @ np.linalg.matrix_power(resting, step) for step in range(6)])

    members = np.eye(len(scale.tags))[scale.labels]
    micro = spread(walk_and_visits(graph)[0], start)
    macro = spread(nx.to_numpy_array(scale.graph), start @ members)
    assert np.hstack(walkers(scale, 5)) == pytest.approx(np.hstack([micro, macro]))
    expected = entropy(micro @ members, macro, base=2, axis=1)
    assert consistency(scale, 5) == pytest.approx(expected, abs=1e-9)


def test_grouping_twins_is_perfectly_consistent():
    assert consistency(macroscale(nx.star_graph(6), [{1, 2, 3}])) == pytest.approx(0, abs=1e-12)
