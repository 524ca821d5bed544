import json
import pickle
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Event

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score
from threadpoolctl import threadpool_info, threadpool_limits

import explorer as ex
from explorer.emergence.search.methods import METHODS
from explorer.emergence.spectral import optics

QUICK = ["spectral", "greedy"]
TREE = ex.preferential_attachment(40, 1, 1.3, seed=2)
STUDIES = {
    "benchmark": partial(ex.search_benchmark, [1, 2], [20, 30], 2, QUICK, n=25),
    "comparison": partial(ex.compare_methods, TREE, QUICK),
    "gallery": partial(ex.macroscale_gallery, [1, 2], [1, 3], 20),
    "scales": partial(ex.properties_across_scales, [1, 2], 3, 20),
    "significance": partial(ex.significance, TREE, 5),
    "stability": partial(ex.stability, TREE, 3),
    "survey": partial(ex.survey, {"tree": TREE, "club": nx.karate_club_graph()}, 3),
    "bridge": partial(ex.history_and_emergence, 6, 12),
}


class Distant(ThreadPoolExecutor):
    """One worker that, like a cluster's, gets and gives only what pickles."""

    def submit(self, task, argument):
        def copy(value):
            return pickle.loads(pickle.dumps(value))

        return super().submit(lambda: copy(copy(task)(copy(argument))))


@pytest.mark.parametrize("name", STUDIES)
def test_a_seed_gives_one_result_on_any_executor(name):
    with Distant(1) as executor:
        studies = [STUDIES[name](seed=1, executor=each) for each in (None, executor)]
    first, second = (study.table.drop(columns="seconds", errors="ignore") for study in studies)
    pd.testing.assert_frame_equal(first, second)
    assert studies[0].complete
    assert len(studies[0].figure.data) == len(json.loads(json.dumps(studies[0].spec))["data"]) > 0


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_stopped_at_once_is_incomplete_and_still_draws(name):
    stop = Event()
    stop.set()
    study = STUDIES[name](seed=1, stop=stop, progress=False)
    assert not study.complete
    assert "incomplete" in [note.text for note in study.figure.layout.annotations]


def test_scales_hold_each_graph_and_its_macroscale():
    table = ex.properties_across_scales([0.5, 1.5], 2, 40, seed=1).table
    assert len(table) == 8
    for row in table.itertuples():
        graph = ex.preferential_attachment(40, 1, row.alpha, row.seed)
        micro = ex.effective_information(graph)
        if row.scale == "macro":
            graph = nx.Graph(ex.spectral_sweep(graph).best.graph)
            graph.remove_edges_from(list(nx.selfloop_edges(graph)))
        assert row.nodes == len(graph)
        assert row.efficiency == pytest.approx(nx.global_efficiency(graph))
        assert row.causal_emergence == pytest.approx(row.effective_information - micro)


def test_every_chart_of_scales_shows_means_against_alpha():
    study = ex.properties_across_scales([2, 0.5], 5, 30, seed=1)
    lines = [trace for trace in study.spec["data"] if trace["name"] == "Macroscale"]
    assert [line["x"] for line in lines] == [[0.5, 2]] * 12
    macro = study.table[study.table["scale"] == "macro"]
    gains = [macro.loc[macro["alpha"] == alpha, "causal_emergence"] for alpha in (0.5, 2)]
    assert lines[0]["y"] == pytest.approx(np.mean(gains, axis=1))
    low, high = np.quantile(gains, [0.1, 0.9], axis=1)
    assert study.spec["data"][0]["y"] == pytest.approx([*low, *high[::-1]])


def test_scales_chart_only_the_properties_asked_for():
    whole = ex.properties_across_scales([1, 2], 2, 30, seed=1)
    gain = ex.properties_across_scales([1, 2], 2, 30, seed=1, properties="causal_emergence")
    assert gain.spec["data"] == whole.spec["data"][:2]
    pd.testing.assert_frame_equal(gain.table, whole.table.iloc[:, :6])
    own = ex.properties_across_scales([1, 2], 2, 30, seed=1, properties=len).table
    assert own["len"].tolist() == own["nodes"].tolist()


def test_the_benchmark_reports_what_each_search_finds():
    table = STUDIES["benchmark"](seed=1).table
    assert set(zip(table["varied"], table["alpha"], table["n"], strict=True)) == {
        *(("alpha", alpha, 25) for alpha in (1, 2)),
        *(("n", 1.5, size) for size in (20, 30)),
    }
    for row in table.itertuples():
        graph = ex.preferential_attachment(row.n, 1, row.alpha, row.seed)
        assert row.causal_emergence == ex.coarse_grain(graph, row.method, row.seed).causal_emergence


@pytest.mark.parametrize("graph", [TREE, nx.gnm_random_graph(20, 35, seed=1, directed=True)])
def test_a_comparison_matches_separate_searches(graph):
    study = ex.compare_methods(graph, seed=3)
    assert study.table["method"].tolist() == list(METHODS)
    for row in study.table.itertuples():
        scale = ex.coarse_grain(graph, row.method, 3)
        assert study.scales[row.method].groups == scale.groups
        assert (row.causal_emergence, row.macro_nodes) == (
            scale.causal_emergence,
            len(scale.groups),
        )
        first = study.scales["spectral"].labels
        assert row.agreement == pytest.approx(adjusted_rand_score(first, scale.labels))


def test_the_time_of_optics_includes_the_work_on_its_helper_thread(monkeypatch):
    distances = optics.eigenvector_distances

    def slowly(network):
        end = time.thread_time() + 0.2
        while time.thread_time() < end:
            pass
        return distances(network)

    monkeypatch.setattr(optics, "eigenvector_distances", slowly)
    assert ex.compare_methods(TREE, "optics").table["seconds"].item() >= 0.2


def test_comparisons_at_once_leave_blas_as_they_found_it():
    STUDIES["comparison"]()  # It loads the libraries.
    with threadpool_limits(2, "blas"), ThreadPoolExecutor(4) as threads:
        before = threadpool_info()
        list(threads.map(lambda seed: STUDIES["comparison"](seed=seed), range(12)))
        assert threadpool_info() == before


def test_across_scales_reaches_every_alpha_in_its_first_twentieth():
    table = ex.properties_across_scales([0, 1, 2], 20, 10).table
    assert set(table["alpha"][: len(table) // 20]) == {0, 1, 2}


@pytest.mark.parametrize("name", STUDIES)
def test_no_way_of_showing_a_figure_offers_to_upload_it(name):
    study = STUDIES[name](seed=1)
    for spec in study.spec, study.figure.to_dict():
        assert "sendChartToCloud" in spec["layout"]["modebar"]["remove"]


def test_a_comparison_leaves_out_or_refuses_a_method_past_its_limit():
    star = nx.star_graph(METHODS["greedy"].limit)
    assert ex.compare_methods(star, seed=1).table["method"].tolist() == ["spectral", "refined"]
    with pytest.raises(ValueError, match="'gradient' takes at most"):
        ex.compare_methods(star, ["spectral", "gradient"])


def test_the_gallery_draws_each_network_above_its_macroscale():
    study = STUDIES["gallery"](seed=1)
    drawn = {
        trace["xaxis"]: len(trace["x"])
        for trace in study.spec["data"]
        if trace["mode"] == "markers"
    }
    places = [("x", "x3"), ("x2", "x4"), ("x5", "x7"), ("x6", "x8")]
    for row, scale, (above, below) in zip(
        study.table.itertuples(), study.scales, places, strict=True
    ):
        expected = ex.spectral_sweep(ex.preferential_attachment(20, row.m, row.alpha, 1)).best
        assert scale.groups == expected.groups
        assert (drawn[above], drawn[below]) == (20, 20 - row.grouped_nodes + row.macro_nodes)


@pytest.mark.parametrize(
    ("study", "options", "message"),
    [
        (ex.properties_across_scales, {"graphs": 0}, "graphs must .* not 0"),
        (ex.properties_across_scales, {"alphas": []}, "alphas must hold at least 1"),
        (ex.properties_across_scales, {"alphas": [np.nan]}, "alpha must .* not nan"),
        (ex.properties_across_scales, {"m": 150}, "m must .* not 150"),
        (ex.search_benchmark, {"methods": "louvain"}, "not 'louvain'"),
        (ex.search_benchmark, {"sizes": [3], "m": 3}, "m must .* not 3"),
        (ex.macroscale_gallery, {"n": 10**6}, "5,000, not 1000000"),
        (ex.history_and_emergence, {"block_size": 0}, "block_size must .* not 0"),
        (ex.history_and_emergence, {"steps": 60, "p": 1, "runs": 5, "seed": 1}, "fewer steps"),
    ],
)
def test_bad_arguments_are_named(study, options, message):
    with pytest.raises(ValueError, match=message):
        study(**options)
