import json
import pickle

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from scipy.stats import entropy, hypergeom
from sklearn.metrics import adjusted_rand_score

from explorer.emergence.agreement import agreement
from explorer.emergence.consistency import consistency, shuffled_consistency, walkers, worst_start
from explorer.emergence.description import _upper_tail
from explorer.emergence.macroscale import Macroscale, macroscale
from explorer.emergence.spectral.optics import optics_sweep
from explorer.network.information import entropy_rate
from tests.brute_force import information, macro_walk, walk_and_visits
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
        ({"a": [0, 1]}, None, "must give each node one label"),
        ("club", None, "no node has the attribute 'club': the nodes have none"),
        ({0: "a", 9: "a"}, None, "node 9 is not in the graph"),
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


def test_groups_may_be_labels_an_attribute_or_a_macroscale():
    club = nx.karate_club_graph()
    labels = dict(club.nodes(data="club"))
    expected = macroscale(
        club, [[n for n in club if labels[n] == side] for side in {*labels.values()}]
    )
    for groups in labels, pd.Series(labels), "club", expected, expected.membership()["macro_node"]:
        assert macroscale(club, groups).groups == expected.groups
        assert agreement(expected, groups) == agreement(groups, expected) == 1
    assert agreement(labels, expected.groups) == 1


@pytest.mark.parametrize("missing", [None, np.nan, pd.NA])
def test_nodes_without_a_label_stay_ungrouped(missing):
    labels = {0: missing, 1: missing, 2: "a", 3: "a"}
    assert macroscale(nx.path_graph(5), labels).groups == [{2, 3}]


def test_grouping_a_macroscale_keeps_the_original_members_and_the_other_groups_tags():
    first = macroscale(nx.path_graph(9), [{0, 1, 2}, {3, 4}, {6, 7}])
    second = macroscale(first, [{"μ2", 5, "μ3"}])
    assert second.groups == [{0, 1, 2}, {3, 4, 5, 6, 7}]
    assert second.micro is first.micro


def test_each_count_of_edges_has_its_own_name():
    scale = macroscale(nx.cycle_graph(5), [{0, 1}])
    assert scale.counts == {"nodes": 4, "edges": 4, "self_loops": 1, "transitions": 9}
    assert scale.graph.number_of_edges() == 9


@pytest.mark.shared
def test_the_kinds_have_the_authors_values(shared):
    for case in json.loads((shared / "reference/macro_nodes.json").read_text())["graphs"]:
        graph = nx.DiGraph()
        graph.add_weighted_edges_from(case["edges"])
        for kind, expected in case["macro_ei"].items():
            scale = macroscale(graph, [case["group"]], kind=kind)
            assert scale.effective_information == pytest.approx(expected, abs=1e-8)
        if "waiting" not in case["macro_ei"]:
            with pytest.raises(ValueError, match="μ1 cannot be of the waiting kind: its member"):
                macroscale(graph, [case["group"]], kind="waiting")


def test_waiting_states_keep_a_ring_of_delays_exactly():
    ring = nx.cycle_graph(6, nx.DiGraph)
    ring.add_edges_from([(1, 1), (3, 3)])
    scale = macroscale(ring, [{0, 1}, {2, 3}], kind="waiting")
    assert list(scale.graph) == ["μ1", "μ2", 4, 5, "μ1 waiting", "μ2 waiting"]
    assert scale.states.tolist() == [0, 1, 2, 3, 0, 1]
    assert nx.is_isomorphic(scale.graph, ring)
    assert scale.causal_emergence == pytest.approx(0, abs=1e-9)
    assert scale.entropy_rate == pytest.approx(entropy_rate(scale.micro))
    assert consistency(scale, start=5) == pytest.approx(0, abs=1e-9)
    assert scale.ungroup([0]).kind == "waiting"
    assert scale.table()["bits_lost"].tolist() == pytest.approx([0, 0], abs=1e-9)


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        ("input", "μ1 cannot be of the input kind: no edge leads"),
        ("waiting", "μ1 cannot be of the waiting kind: 100% of its walkers leave"),
        ("mean", "kind must be one of 'stationary', 'input', 'waiting', not 'mean'"),
    ],
)
def test_an_invalid_kind_is_refused_with_its_cause(kind, message):
    with pytest.raises(ValueError, match=message):
        macroscale(nx.DiGraph([(0, 2), (1, 2), (2, 3), (3, 2)]), [{0, 1}], kind=kind)


@pytest.mark.parametrize("kind", ["stationary", "input"])
@given(awkward_graphs, seeds)
def test_the_table_matches_ungrouping_and_networkx(kind, graph, seed):
    walk = nx.DiGraph(walk_and_visits(graph)[0])
    scale = random_scale(graph, seed)
    unfed = [
        n
        for n, own in zip(graph, scale.labels, strict=True)
        if kind == "input"
        and not any(walk.in_degree(int(member)) for member in np.flatnonzero(scale.labels == own))
    ]
    scale = scale.ungroup(unfed).as_kind(kind)
    table = scale.table()
    assert list(table.index) == list(scale.group_names.values())
    for group, nodes, row in zip(
        scale.groups, scale.members.values(), table.itertuples(), strict=True
    ):
        lost = scale.effective_information - scale.ungroup(group).effective_information
        assert row.bits_lost == pytest.approx(lost, abs=1e-9, nan_ok=True)
        assert row.pieces == nx.number_weakly_connected_components(walk.subgraph(nodes.tolist()))
        assert (row.size, set(row.members)) == (len(group), set(map(str, group)))


def test_tables_go_by_labels_and_name_the_values_that_a_group_is_rich_in():
    graph = nx.grid_2d_graph(6, 6)
    for x, y in graph:
        graph.nodes[x, y].update(label=f"{'abcdef'[x]}{y}", side="west" if x < 2 else "east", y=y)
        graph.nodes[x, y]["colour"] = "red" if x < 2 else "blue"
    scale = macroscale(graph, [[(0, y) for y in range(6)], [(4, 0), (5, 1)]])
    assert scale.table()["rich_in"].to_dict() == {"μ1": "side: west (6 of 6)", "μ2": ""}
    assert scale.table()["members"]["μ2"] == ["e0", "f1"]
    membership = scale.membership()
    assert list(membership.index) == list(graph)
    assert membership.iloc[0].tolist() == ["a0", "μ1"]
    assert membership["macro_node"].count() == 8
    assert Macroscale.ungrouped(scale.micro, "manual").table().empty


def test_the_test_of_enrichment_is_the_hypergeometric_tail():
    counts, marked, drawn = np.array([[2, 5, 40, 2600], [3, 5, 900, 5000], [2, 80, 300, 5000]])
    expected = hypergeom.sf(counts - 1, 10_000, marked, drawn)
    assert _upper_tail(counts, 10_000, marked, drawn) == pytest.approx(expected, rel=1e-6)


def test_a_cycle_cut_into_arcs_diverges_from_any_one_node():
    scale = macroscale(nx.cycle_graph(12, nx.DiGraph), {node: node // 4 for node in range(12)})
    assert consistency(scale) == pytest.approx(0, abs=1e-9)
    assert consistency(scale, start=3)[1] == pytest.approx(2)
    assert consistency(scale, start="worst")[-1] == pytest.approx(np.log2(3), abs=1e-3)
    assert consistency(scale, start=[3]) == pytest.approx(consistency(scale, start={3: 7, 4: 0}))


@given(awkward_graphs, seeds)
def test_the_worst_start_is_the_worst_of_all(graph, seed):
    scale = random_scale(graph, seed)
    totals = {node: consistency(scale, 3, start=[node]).sum() for node in graph}
    assert totals[worst_start(scale, 3)] == pytest.approx(max(totals.values()), abs=1e-8)


def test_shuffled_groups_diverge_where_twins_do_not():
    tree = nx.balanced_tree(4, 2)
    scale = macroscale(tree, [set(tree[hub]) - {0} for hub in tree[0]])
    assert consistency(scale, start="worst") == pytest.approx(0, abs=1e-9)
    assert shuffled_consistency(scale, start="worst", seed=1)[1:].min() > 0.3


@pytest.mark.parametrize(
    ("start", "message"),
    [(9, "node 9 is not"), ("best", "'best' is not"), ([], "at least one"), ({0: -1}, "weight")],
)
def test_bad_starts(start, message):
    with pytest.raises(ValueError, match=message):
        consistency(macroscale(nx.path_graph(4), [{0, 1}]), start=start)


@pytest.mark.parametrize("form", [list, np.array, lambda labels: list(map(str, labels))])
def test_an_array_of_labels_is_in_the_order_of_the_nodes(form):
    scale = macroscale(nx.path_graph("edcba"), form([7, 7, 7, -1, -1]))
    assert scale.groups == [set("edc"), set("ba")]
    assert agreement(scale, form([0, 0, 0, 1, 1])) == 1


def test_groups_that_cannot_be_read_are_explained():
    scale = macroscale(nx.karate_club_graph(), [{14, 15}])
    with pytest.raises(ValueError, match=r"one column of labels.*'macro_node'"):
        agreement(scale, scale.membership())
    with pytest.raises(ValueError, match="node 14 is inside the macro-node 'μ1'"):
        macroscale(scale, [{0, 14}])
    with pytest.raises(ValueError, match=r"group scale\.micro"):
        macroscale(scale, "club")


def test_regrouping_without_weights_ignores_those_of_the_original_network():
    club = nx.karate_club_graph()
    again = macroscale(macroscale(club, [{14, 15}]), [{0, 1}], weight=None)
    direct = macroscale(club, [{14, 15}, {0, 1}], weight=None)
    assert again.causal_emergence == pytest.approx(direct.causal_emergence)


def test_a_start_may_be_a_distribution_and_is_never_mistaken_for_nodes():
    arcs = macroscale(nx.cycle_graph(6, nx.DiGraph), [{0, 1, 2}, {3, 4, 5}])
    for start in np.eye(6)[4], np.arange(6) == 4:
        assert walkers(arcs, 1, start)[0].tolist() == np.eye(6)[4:].tolist()
    assert walkers(arcs, 0, {0: 1e308, 1: 1e308})[0][0, :2].tolist() == [0.5, 0.5]
    with pytest.raises(ValueError, match="start repeats node 0"):
        consistency(arcs, start=[0, 0, 0, 0, 1, 0])


@pytest.mark.parametrize("function", [consistency, walkers])
def test_walkers_need_a_macroscale(function):
    with pytest.raises(TypeError, match=r"must be a Macroscale.*not Graph"):
        function(nx.path_graph(3))


def test_optics_without_weights_ignores_those_of_the_original_network():
    club = nx.karate_club_graph()
    found = optics_sweep(macroscale(club, [{14, 15}]), weight=None).best
    direct = macroscale(club, found.groups, weight=None)
    assert found.causal_emergence == pytest.approx(direct.causal_emergence)
