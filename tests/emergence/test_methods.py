import json
import warnings

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings

from explorer.emergence.search.flows import flows_of
from explorer.emergence.search.gradient import relaxed_information
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.emergence.spectral.sweep import spectral_sweep
from explorer.network.convert import as_network
from explorer.network.generators.attachment import attachment_network, preferential_attachment
from explorer.reading.read import read_network
from tests.brute_force import best_gain, information, macro_walk, realms, walk_and_visits
from tests.emergence.graphs import StopAfter, awkward_graph, awkward_graphs, reference_graphs, seeds

every_method = pytest.mark.parametrize("method", METHODS)
QUICK = {"gradient": {"steps": 100}}


@every_method
@settings(max_examples=20)
@given(graph=awkward_graphs)
def test_the_gain_is_that_of_the_groups_and_the_groups_are_allowed(method, graph):
    before = graph.copy()
    scale = coarse_grain(graph, method, seed=1, **QUICK.get(method, {}))
    walk, visits = walk_and_visits(graph)
    expected = information(macro_walk(walk, visits, scale.labels)) - information(walk)
    assert scale.causal_emergence == pytest.approx(expected, abs=1e-5)
    assert (scale.causal_emergence > 0) if scale.groups else (scale.causal_emergence == 0)
    realm = dict(zip(graph, realms(graph), strict=True))
    assert all(len({realm[node] for node in group}) == 1 for group in scale.groups)
    assert scale.method == method
    assert nx.utils.graphs_equal(graph, before)


@every_method
@pytest.mark.parametrize(
    "graph",
    [
        nx.empty_graph(1),
        nx.empty_graph(6),
        nx.Graph([(0, 0)]),
        nx.path_graph(2),
        nx.DiGraph([(0, 1)]),
        nx.cycle_graph(7, nx.DiGraph),
        nx.DiGraph([(0, 1), (0, 2), (0, 3)]),
    ],
)
def test_a_network_with_nothing_to_gain_comes_back_unchanged(method, graph):
    with warnings.catch_warnings(action="error"):
        scale = coarse_grain(graph, method, seed=1)
    assert (scale.groups, scale.causal_emergence) == ([], 0.0)


@every_method
@pytest.mark.parametrize("unit", [1e-300, 1e300])
def test_the_unit_of_the_weights_does_not_matter(method, unit):
    adjacency = nx.to_numpy_array(nx.star_graph(6))
    assert coarse_grain(adjacency * unit, method, seed=1).groups == [{1, 2, 3, 4, 5, 6}]


@every_method
def test_weights_over_hundreds_of_orders_of_magnitude(method):
    for seed in range(4):
        graph, rng = awkward_graph(seed), np.random.default_rng(seed)
        for _, _, data in graph.edges(data=True):
            data["weight"] = 10.0 ** rng.uniform(-150, 150)
        with warnings.catch_warnings(action="error"):
            scale = coarse_grain(graph, method, seed=1, **QUICK.get(method, {}))
        assert 0 <= scale.causal_emergence < np.log2(len(graph))


@pytest.mark.parametrize("seed", [39, 55, 71])
def test_refined_keeps_its_lead_where_one_node_dwarfs_its_group(seed):
    graph, rng = awkward_graph(seed, most=120), np.random.default_rng(seed)
    for _, _, data in graph.edges(data=True):
        data["weight"] = 10.0 ** rng.uniform(-50, 50)
    greedy = coarse_grain(graph, "greedy", seed=1).causal_emergence
    assert coarse_grain(graph, seed=1).causal_emergence >= greedy - 1e-9


@pytest.mark.parametrize("method", ["refined", "greedy", "gradient"])
def test_a_seed_fixes_the_result(method):
    graph = preferential_attachment(60, 2, 1.5, 1)
    first, second = (coarse_grain(graph, method, 5, **QUICK.get(method, {})) for _ in range(2))
    assert first.groups == second.groups != []


@given(awkward_graphs)
def test_refined_is_never_below_the_sweep(graph):
    sweep = spectral_sweep(graph).best.causal_emergence
    assert coarse_grain(graph, seed=1).causal_emergence >= sweep - 1e-9


def test_refined_is_nearly_always_optimal_on_small_graphs():
    graphs = [awkward_graph(seed, most=9) for seed in range(60)]
    gaps = np.array([best_gain(g) - coarse_grain(g, seed=1).causal_emergence for g in graphs])
    assert gaps.min() > -1e-5
    assert np.mean(gaps < 1e-5) >= 0.9


@pytest.mark.shared
@pytest.mark.parametrize("seed", range(3))
def test_refined_and_greedy_against_the_reference(shared, seed):
    leads, greedy, theirs = [], 0, 0
    for graph, figures in reference_graphs(shared):
        gain = coarse_grain(graph, seed=seed).causal_emergence
        assert gain >= max(figures["einet_spectral"], figures.get("einet_greedy", 0)) - 1e-9
        leads.append(gain - figures["best_known"])
        if "einet_greedy" in figures:
            greedy += coarse_grain(graph, "greedy", seed).causal_emergence
            theirs += figures["einet_greedy"]
    assert sum(leads) >= 0 and min(leads) >= -0.01
    assert greedy >= 0.95 * theirs


@pytest.mark.shared
def test_real_networks_against_the_reference(shared):
    leads = []
    for figures in json.loads((shared / "reference" / "networks.json").read_text())["networks"]:
        if "best_known" in figures:
            with warnings.catch_warnings(action="ignore"):
                graph = read_network(shared / "networks" / figures["name"])
            assert spectral_sweep(graph).best.causal_emergence >= figures["spectral"] - 1e-6
            leads.append(coarse_grain(graph, seed=1).causal_emergence - figures["best_known"])
    assert sum(leads) >= 0 and min(leads) >= -0.02


@pytest.mark.shared
def test_gradient_comes_near_the_sweep(shared):
    for graph, figures in reference_graphs(shared):
        if figures["m"] == 1 and 1 <= figures["alpha"] <= 2:
            assert coarse_grain(graph, "gradient", 1).causal_emergence >= 0.85 * figures["spectral"]


def test_greedy_loses_little_by_passing_over_a_hubs_other_neighbours():
    network = attachment_network(1500, 3, 1.4, 1)
    assert network.degrees.max() > 400
    gain = coarse_grain(network, "greedy", 1).causal_emergence
    assert gain > 0.9 * spectral_sweep(network).best.causal_emergence
    assert coarse_grain(nx.star_graph(900), "greedy", 1).groups == [set(range(1, 901))]


def test_plain_momentum_finds_some_emergence():
    graph = preferential_attachment(40, 1, 1.8, 1)
    assert coarse_grain(graph, "gradient", 1, optimizer="momentum").causal_emergence > 0.1


@given(awkward_graphs, seeds)
def test_the_gradient_matches_finite_differences(graph, seed):
    flows = flows_of(as_network(graph))
    logits, direction = np.random.default_rng(seed).normal(size=(2, len(graph), len(graph)))
    ahead, behind = (
        relaxed_information(flows, 2 * logits + h * direction)[0] for h in (1e-5, -1e-5)
    )
    slope = relaxed_information(flows, 2 * logits)[1]
    assert (slope * direction).sum() == pytest.approx((ahead - behind) / 2e-5, rel=1e-5, abs=1e-9)


def test_the_relaxation_of_a_hard_grouping_is_its_effective_information():
    graph, labels = nx.karate_club_graph(), np.arange(34) % 9
    value = relaxed_information(flows_of(as_network(graph)), 100 * np.eye(34)[labels])[0]
    assert value / np.log(2) == pytest.approx(
        information(macro_walk(*walk_and_visits(graph), labels))
    )


@every_method
@pytest.mark.parametrize("calls", [0, 1, 2, 5, 9, 20])
def test_stopping_at_any_point_returns_a_sound_result_without_going_on(method, calls):
    stop = StopAfter(calls)
    scale = coarse_grain(attachment_network(60, 2, 1.5, 1), method, seed=1, stop=stop)
    assert scale.causal_emergence >= 0
    assert stop.left > -20


def test_a_stopped_sweep_says_so():
    sweep = spectral_sweep(nx.star_graph(5), stop=StopAfter(0))
    assert not sweep.complete and "stopped early" in repr(sweep)
    assert spectral_sweep(nx.star_graph(5)).complete


def test_a_network_is_swept_once(monkeypatch):
    network = attachment_network(60, 2, 1.5, 1)
    assert not spectral_sweep(network, stop=StopAfter(1)).complete
    best = spectral_sweep(network).best
    monkeypatch.delattr("explorer.emergence.spectral.sweep.spectral_orderings")
    assert spectral_sweep(network).best.groups == best.groups != []
    assert coarse_grain(network, seed=1).causal_emergence >= best.causal_emergence


@pytest.mark.parametrize("method", [name for name, entry in METHODS.items() if entry.limit])
def test_a_graph_past_the_limit_is_refused_with_a_method_that_can_do_it(method):
    limit = METHODS[method].limit
    with pytest.raises(ValueError, match=f"at most {limit:,} nodes, not {limit + 1:,}.*'refined'"):
        coarse_grain(attachment_network(limit + 1, 1, 1, 1), method)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "louvain"}, "method must be one of .*'louvain'"),
        ({"method": "greedy", "rounds": 2}, "no option 'rounds': it has none"),
        ({"rounds": -1}, "rounds must be"),
        ({"method": "optics", "min_samples": 9}, "min_samples must be .* not 9"),
        ({"method": "gradient", "optimizer": "sgd"}, "optimizer must be"),
        ({"seed": "one"}, "seed must be"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        coarse_grain(nx.path_graph(4), **options)
