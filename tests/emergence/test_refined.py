import threading

import networkx as nx
import numpy as np
import pytest
from hypothesis import given

import explorer as ex
from explorer.emergence.search import refined
from explorer.emergence.search.candidates import new_screen, shortlist, take_snapshot
from explorer.emergence.search.flows import flows_of
from explorer.emergence.search.incremental_ei import (
    END,
    insert_node,
    join_cost,
    new_partition,
    remove_node,
)
from explorer.emergence.spectral.scoring import may_exceed
from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network
from tests.emergence.graphs import awkward_graphs, regulatory_graph


@pytest.mark.parametrize("graph", [nx.les_miserables_graph(), regulatory_graph(1, 100)])
def test_the_shortlist_nearly_always_holds_the_cheapest_group(graph):
    flows = flows_of(as_network(graph))
    partition = new_partition(flows, np.arange(len(graph), dtype=np.int32))
    screen, regrets = new_screen(flows, flows.classes, np.random.default_rng(1)), []
    take_snapshot(flows, partition, screen)
    nodes, skeleton = list(graph), graph.to_undirected()
    for node in np.flatnonzero(np.diff(flows.out_starts)).tolist():
        near = [nodes.index(other) for other in skeleton[nodes[node]] if other != nodes[node]]
        near = [other for other in near if flows.classes[other] == flows.classes[node]]
        remove_node(flows, partition, node)
        found = screen.found[: shortlist(flows, partition, screen, node)].tolist()
        costs = [join_cost(flows, partition, other) for other in found + near]
        regrets += [min(costs[: len(found)]) - min(costs)] if costs else []
        insert_node(partition, node, END)
    assert len(regrets) > 40 and np.mean(regrets) < 0.005


def test_a_group_that_has_lost_its_inner_edges_is_still_offered():
    flows = flows_of(as_network(nx.star_graph(4)))
    partition = new_partition(flows, np.array([1, 1, 2, 3, 4], np.int32))
    remove_node(flows, partition, 0)
    insert_node(partition, 0, END)
    screen = new_screen(flows, flows.classes, np.random.default_rng(1))
    take_snapshot(flows, partition, screen)
    remove_node(flows, partition, 2)
    assert 1 in screen.found[: shortlist(flows, partition, screen, 2)]


def test_no_group_spans_two_pieces_of_a_network():
    graph = nx.disjoint_union_all(nx.barabasi_albert_graph(12, 2, seed) for seed in range(40))
    for seed in range(5):
        groups = ex.coarse_grain(graph, seed=seed, rounds=5).groups
        assert groups and all(len({node // 12 for node in group}) == 1 for group in groups)


def test_curves_of_a_macroscale_count_its_own_gain():
    start = ex.macroscale(nx.karate_club_graph(), [{14, 15, 18}], kind="input")
    ladder, sweep = ex.hierarchy(start, seed=1), ex.spectral_sweep(start)
    scales = [ladder.at(nodes) for nodes in ladder.nodes]
    assert ladder.gains == pytest.approx([scale.causal_emergence for scale in scales])
    assert ladder.effectiveness[0] == pytest.approx(scales[0].effective_information / 5)
    epsilons, gains = sweep.curve()
    assert gains == pytest.approx([sweep.at(epsilon).causal_emergence for epsilon in epsilons])


def test_two_cores_give_the_result_of_one(monkeypatch):
    started, in_background = [], refined.in_background
    monkeypatch.setattr(
        refined, "in_background", lambda call: started.append(1) or in_background(call)
    )
    together = ex.coarse_grain(attachment_network(1200, 3, 1.3, 1), seed=1)
    assert started
    started.clear()
    monkeypatch.setattr(refined, "_RUNNING", {"another search"})
    assert ex.coarse_grain(attachment_network(1200, 3, 1.3, 1), seed=1).groups == together.groups
    assert not started


def test_an_interrupt_ends_the_second_thread_too():
    def interrupt(state):
        raise KeyboardInterrupt

    before = set(threading.enumerate())
    with pytest.raises(KeyboardInterrupt):
        ex.coarse_grain(attachment_network(5000, 3, 1.3, 1), seed=1, progress=interrupt)
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
        assert not thread.is_alive()
    assert not refined._RUNNING


def test_nearly_every_seed_reaches_the_best_on_small_graphs():
    shares = []
    for graph in [nx.karate_club_graph(), *(regulatory_graph(k, 20 + 3 * k) for k in range(11))]:
        network = as_network(graph)
        best = ex.coarse_grain(network, seed=99, rounds=60).causal_emergence
        gains = np.array([ex.coarse_grain(network, seed=k).causal_emergence for k in range(20)])
        shares.append(np.mean(gains > max(best, gains.max()) - 1e-9))
    assert min(shares) >= 0.95


@given(awkward_graphs)
def test_no_cut_that_beats_a_value_is_ruled_out(graph):
    sweep = ex.spectral_sweep(graph)
    micro = ex.effective_information(graph)
    for min_samples in 2, 4:
        peak = micro + sweep.curve(min_samples).gains.max()
        ordering = sweep.reachability(min_samples)
        assert may_exceed(sweep.network, ordering, peak - 1e-6, None)
        assert not may_exceed(sweep.network, ordering, peak + 1e-6, None)


def test_a_better_cut_of_the_sweep_is_taken(monkeypatch):
    monkeypatch.setattr(refined._Search, "anneal", lambda search, pair: None)
    graph = nx.complete_bipartite_graph(2, 70)
    monkeypatch.setattr(refined, "_FINISH", refined._FINISH[:0])
    assert ex.coarse_grain(graph, seed=1).causal_emergence == pytest.approx(
        ex.spectral_sweep(graph).best.causal_emergence
    )


@pytest.mark.parametrize("method", ["refined", "greedy", "gradient", "spectral"])
def test_progress_rises_to_the_end_and_gives_the_best_so_far(method):
    states = []
    scale = ex.coarse_grain(nx.les_miserables_graph(), method, 1, progress=states.append)
    done = [state.done for state in states]
    assert done == sorted(set(done)) and done[-1] == states[-1].total
    gains = [state.result().causal_emergence for state in states]
    assert gains == sorted(gains) and gains[-1] == scale.causal_emergence


@pytest.mark.parametrize(
    "find",
    [ex.coarse_grain, lambda it: ex.spectral_sweep(it).best, lambda it: ex.hierarchy(it).at(2)],
)
def test_a_macroscale_is_searched_and_keeps_its_original_members(find):
    start = ex.macroscale(nx.star_graph(7), [{1, 2}])
    assert find(start).groups == [set(range(1, 8))]
