"""`significance`, `stability` and `survey`."""

import json
from itertools import combinations
from threading import Event

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

import explorer as ex
from explorer.emergence.consensus import consensus_labels, firmness
from explorer.network.controls.rewiring import Rewiring
from explorer.network.convert import as_network
from explorer.studies.emergence.significance import (
    chance_row,
    control_scale,
    verdict,
)

NOVEL = nx.Graph(nx.les_miserables_graph().edges)
TREE = ex.preferential_attachment(40, 1, 1.0, seed=2)


def test_the_row_follows_from_searching_the_control_graphs():
    test = ex.significance(TREE, 30, seed=3)
    value = ex.coarse_grain(TREE, seed=3).causal_emergence
    controls = ex.control_graphs(TREE, samples=30, seed=3)
    gains = np.array([ex.coarse_grain(each, seed=3).causal_emergence for each in controls])
    mean, sd, p = gains.mean(), gains.std(ddof=1), (1 + (gains >= value - 1e-9).sum()) / 31
    row = {"value": value, "mean": mean, "sd": sd, "excess": value - mean}
    assert test.table.to_dict("records") == [
        pytest.approx(row | {"z": (value - mean) / sd, "p": p})
    ]
    assert test.gains == pytest.approx(gains)
    assert control_scale(as_network(TREE), 3).causal_emergence == test.gains[0]
    assert sum(test.spec["data"][0]["y"]) == 30


@pytest.mark.parametrize(
    ("graph", "samples", "words"),
    [
        (NOVEL, 19, "bits is more than chance: none of 19 random networks with the same degrees"),
        (NOVEL, 5, "is in need of more controls"),
        (ex.macroscale(TREE, ex.coarse_grain(TREE, seed=1).groups[:1]), 19, "is within chance: "),
        (nx.cycle_graph(9), 19, "There is no gain to explain"),
        (nx.star_graph(9), 19, "cannot be tested: no edge swap is possible"),
        (nx.empty_graph(3), 19, "cannot be tested"),
    ],
)
def test_the_verdict_is_one_sentence(graph, samples, words):
    test = ex.significance(graph, samples, seed=1)
    assert words in test.verdict and test.verdict.endswith(".") and ". " not in test.verdict
    assert test.complete and "NaN" not in json.dumps(test.spec)


@pytest.mark.parametrize(
    ("reaching", "finding"),
    [(1, "more than"), (2, "narrowly more than"), (10, "narrowly within"), (20, "within")],
)
def test_a_verdict_near_the_level_says_so(reaching, finding):
    gains = [2.0] * reaching + [0.0] * (199 - reaching)
    sentence = verdict(chance_row(1.0, gains), gains, 199, Rewiring.of(as_network(TREE)))
    assert f"is {finding} chance: {reaching} of 199" in sentence


def test_a_macroscale_is_tested_by_its_own_gain():
    scale = ex.coarse_grain(NOVEL, "greedy", seed=1)
    assert (
        ex.significance(scale, 5, seed=1).gains
        == ex.significance(NOVEL, 5, 1, method="greedy").gains
    )
    mine = ex.macroscale(NOVEL, scale.groups[:1])
    row = ex.unusualness(mine, samples=5, seed=1, properties="causal_emergence").table.iloc[0]
    test = ex.significance(mine, 5, seed=1).table.iloc[0]
    assert (row["value"], row["mean"]) == (mine.causal_emergence, test["mean"])
    assert test["value"] == mine.causal_emergence


def test_a_cancelled_test_keeps_its_samples_and_says_how_many():
    stop = Event()
    test = ex.significance(
        NOVEL, 5000, 1, stop=stop, progress=lambda now: now.done > 2 and stop.set()
    )
    assert not test.complete
    assert test.gains == ex.significance(NOVEL, len(test.gains), 1).gains
    assert test.verdict.endswith(f"after {len(test.gains)} of 5,000 controls.")
    unbegun = ex.significance(NOVEL, stop=stop, progress=False)
    assert not unbegun.complete and unbegun.table.isna().all(axis=None)


def test_about_one_control_in_twenty_is_significant():
    graph = ex.preferential_attachment(20, 1, 1.0, seed=1)
    graph.add_weighted_edges_from((u, v, 1 + v / 20) for u, v in list(graph.edges))
    p_values = [
        ex.significance(control, 19, seed, method="greedy", progress=False).table["p"].item()
        for seed, control in enumerate(ex.control_graphs(graph, samples=120, seed=1))
    ]
    assert stats.binomtest(sum(p <= 0.05 for p in p_values), 120, 0.05).pvalue > 0.01
    assert np.mean(p_values) == pytest.approx(0.525, abs=0.08)


def test_the_consensus_is_a_local_optimum_of_agreement_on_pairs():
    for seed in range(20):
        runs = np.random.default_rng(seed).integers(3, size=(5, 12)).astype(np.int32)
        runs[:3, :6] = [0, 0, 0, 1, 1, 1]
        worth = (2 * (runs[:, :, None] == runs[:, None, :]) - 1).sum(axis=0)

        def score(labels, worth=worth):
            return sum(worth[i, j] for i, j in combinations(range(12), 2) if labels[i] == labels[j])

        found = consensus_labels(runs)
        moved = [
            np.where(np.arange(12) == node, to, found) for node in range(12) for to in range(13)
        ]
        assert score(found) == max(map(score, [*runs, *moved]))


def test_firmness_is_the_share_of_companions_kept():
    runs = np.array([[0, 0, 0, 1, 2], [0, 0, 1, 1, 2]])
    assert firmness(runs, runs[0]).tolist() == [0.75, 0.75, 0.5, 0.5, 1]


def test_stability_holds_the_best_run_and_a_row_per_node():
    study = ex.stability(NOVEL, runs=6, seed=1)
    assert study.gains[0] == ex.coarse_grain(NOVEL, seed=1).causal_emergence
    assert study.best.causal_emergence == max(study.gains) and len(study.gains) == 6
    assert list(study.table.index) == list(NOVEL)
    assert ex.agreement(study.consensus, study.table["macro_node"]) == 1
    assert study.table["firmness"].between(0, 1).all()
    steady = ex.stability(TREE, runs=3, method="spectral")
    assert steady.agreement == 1 and (steady.table["firmness"] == 1).all()
    assert steady.consensus.groups == steady.best.groups


def test_a_survey_has_a_row_for_each_network_and_a_reason_for_each_bad_file(tmp_path):
    nx.write_gml(NOVEL, tmp_path / "<b>$novel$.gml")
    (tmp_path / "broken.graphml").write_text("<graphml><graph")
    sources = [*sorted(tmp_path.iterdir()), tmp_path / "absent.csv", nx.star_graph(5), TREE]
    study = ex.survey(sources, samples=4, seed=1)
    table = study.table
    assert list(table.index) == ["<b>$novel$.gml", "broken.graphml", "absent.csv", 3, 4]
    assert table["samples"].tolist() == [4, 0, 0, 0, 4]
    assert table["reason"].astype(bool).tolist() == [False, True, True, True, False]
    assert "no edge swap" in table["reason"][3] and table["macro_nodes"][3] == 1
    alone = ex.significance(TREE, 4, seed=1).table.rename(columns={"value": "causal_emergence"})
    assert table.loc[4, alone.columns].tolist() == alone.iloc[0].tolist()
    assert study.spec["layout"]["yaxis"]["ticktext"][0] == "&lt;b&gt;&#36;novel&#36;.gml"
    pd.testing.assert_frame_equal(
        ex.survey(tmp_path, 4, 1).table, table[:2], check_index_type=False
    )


@pytest.mark.parametrize(
    ("study", "arguments", "message"),
    [
        (ex.significance, (TREE, 0), "samples must be a whole number from 1 to 100,000, not 0"),
        (ex.stability, (TREE, 1), "runs must be a whole number from 2 to 1,000, not 1"),
        (ex.survey, (TREE,), "a dict or list of graphs and paths, or a folder, not one Graph"),
        (ex.survey, ({},), "at least 1 graph"),
        (ex.control_graphs, (nx.star_graph(4),), "cannot be rewired: no edge swap is possible"),
        (ex.control_graphs, (TREE, "degree", 10**7), "samples must be a whole number from 1 to"),
    ],
)
def test_bad_arguments_are_named(study, arguments, message):
    with pytest.raises(ValueError, match=message):
        study(*arguments)


@pytest.mark.shared
def test_a_real_gain_far_outside_its_controls_is_significant(shared):
    graph, _ = ex.read_with_account(
        shared / "networks/string_interactions.tsv", weight="combined_score"
    )
    row = ex.significance(graph, 19, seed=1).table.iloc[0]
    gains = [ex.coarse_grain(graph, seed=seed).causal_emergence for seed in range(10)]
    assert row["value"] == gains[1] and np.mean(gains) > 0.085
    assert row["p"] == 0.05 and row["mean"] < 0.005


def test_a_search_that_is_refused_is_a_row_of_the_survey(monkeypatch):
    def refusing(network, *arguments, **options):
        if network.size == len(NOVEL):
            raise ValueError("the walk mixes too slowly")
        return ex.coarse_grain(network, *arguments, **options)

    monkeypatch.setattr("explorer.studies.emergence.significance.coarse_grain", refusing)
    table = ex.survey([NOVEL, TREE], samples=2, seed=1).table
    assert table["reason"].tolist() == ["the walk mixes too slowly", ""]
    assert table["samples"].tolist() == [0, 2]
