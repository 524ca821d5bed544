from collections import defaultdict
from itertools import combinations
from threading import Event

import networkx as nx
import numpy as np
import pytest
from scipy.stats import ttest_rel

import explorer as ex
from explorer.studies.bridge import coincidence as coincidence_module
from explorer.studies.bridge.coincidence import coincidence, reused_blocks
from explorer.studies.bridge.history import history_and_emergence


def random_groups(graph, rng):
    """Group a few pairs of nodes that lie two steps apart, with no regard to history."""
    distances = nx.floyd_warshall_numpy(graph)
    pairs = rng.permutation(np.argwhere(np.triu(distances == 2)))[:10].tolist()
    return list(nx.connected_components(nx.Graph(pairs)))


@pytest.mark.parametrize("seed", range(4))
def test_coincidence_equals_a_count_over_pairs(seed, monkeypatch):
    monkeypatch.setattr(coincidence_module, "PAIRS_AT_ONCE", 200)
    run = ex.assemble(18, seed=seed)
    graph, blocks = run.largest(), reused_blocks(run, 6)
    groups = random_groups(graph, np.random.default_rng(seed))
    distances = dict(nx.all_pairs_shortest_path_length(graph))
    pairs = list(combinations(graph, 2))
    grouped = {pair for group in groups for pair in combinations(sorted(group), 2)}
    inside = {pair for block in blocks for pair in combinations(sorted(block.tolist()), 2)}

    def baseline(kind):
        like = defaultdict(list)
        for pair in pairs:
            like[kind(*pair)].append(pair in inside)
        return np.mean([np.mean(like[kind(*pair)]) for pair in grouped])

    def distance_and_degrees(u, v):
        return distances[u][v], *sorted(min(graph.degree[node], 5) for node in (u, v))

    assert coincidence(ex.macroscale(graph, groups), blocks) == pytest.approx(
        {
            "in_block": len(grouped & inside) / len(grouped),
            "block_grouped": len(grouped & inside) / len(inside),
            "any_pair": len(inside) / len(pairs),
            "same_distance": baseline(lambda u, v: distances[u][v]),
            "same_distance_and_degrees": baseline(distance_and_degrees),
        }
    )


def test_groups_that_are_merely_local_do_not_beat_the_fair_baseline():
    rng, rows = np.random.default_rng(0), []
    for seed in range(100):
        run = ex.assemble(18, seed=seed)
        scale = ex.macroscale(run.largest(), random_groups(run.largest(), rng))
        shares = coincidence(scale, reused_blocks(run, 10))
        rows.append([shares["in_block"] - shares[name] for name in ("same_distance", "any_pair")])
    fair, naive = np.mean(rows, axis=0)
    assert abs(fair) < 0.03
    assert naive > 0.2


def test_blocks_are_small_connected_and_repeated():
    run = ex.assemble(25, max_merges=1, seed=1)
    graph, blocks = run.largest(), reused_blocks(run, 10)
    shapes = [graph.subgraph(block.tolist()) for block in blocks]
    assert max(map(len, shapes)) in range(4, 11)
    for shape in shapes:
        assert nx.is_connected(shape)
        assert sum(nx.is_isomorphic(shape, other) for other in shapes) > 1


def test_with_nothing_grouped_or_reused_the_shares_are_undefined():
    assert np.isnan(list(coincidence(ex.macroscale(nx.path_graph(4), []), []).values())).all()


def test_the_table_summarises_the_runs():
    study = history_and_emergence(15, 15, max_merges=1, seed=1, method="spectral")
    for run in study.runs.itertuples():
        graph = ex.assemble(15, max_merges=1, seed=run.seed).largest()
        assert run.causal_emergence == ex.spectral_sweep(graph).best.causal_emergence
    for baseline, row in study.table.iterrows():
        pairs = study.runs[[row["measure"], baseline]].dropna().to_numpy()
        assert (row["observed"], row["expected"]) == pytest.approx(pairs.mean(axis=0))
        assert (row["low"], row["high"]) == pytest.approx(ttest_rel(*pairs.T).confidence_interval())


def test_with_no_history_the_controls_are_the_graph():
    table = history_and_emergence(3, steps=0, seed=1, pool=[nx.star_graph(5)]).table
    assert table.loc["same_degrees", "observed"] > 0
    assert table.loc[["same_degrees", "erased_history"], "difference"].tolist() == pytest.approx(
        [0, 0]
    )


SMALL = {"steps": 12, "population": 12, "min_nodes": 15}


def test_each_steered_run_is_set_against_its_own_baselines():
    study = ex.selection_and_emergence(3, samples=10, seed=1, **SMALL)
    for run in study.runs.itertuples():
        graph = ex.steer("causal_emergence", seed=run.seed, **SMALL).best.largest()
        assert run.causal_emergence == pytest.approx(
            ex.coarse_grain(graph, seed=1).causal_emergence
        )
        assert run.nodes == len(graph) == pytest.approx(run.plain_nodes, rel=0.1)
        test = ex.significance(graph, samples=10, seed=run.seed).table.iloc[0]
        assert (run.same_degrees, run.p) == pytest.approx((test["mean"], test["p"]))
        assert run.best_plain > run.mean_plain
    assert study.table["expected"].tolist() == study.runs[study.table.index].mean().tolist()
    assert list(study.figure.data[0].y) == study.runs["causal_emergence"].tolist()


def test_a_stopped_study_of_selection_keeps_its_whole_runs():
    stop = Event()
    study = ex.selection_and_emergence(
        3, samples=2, progress=lambda _: stop.set(), stop=stop, **SMALL
    )
    assert len(study.runs) == 1 and not study.complete
    assert ex.selection_and_emergence(stop=stop, progress=False).figure.data[0].y == ()
