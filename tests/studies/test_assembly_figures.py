"""Figures 2 and 4 of the assembly paper, and the map of p and M."""

import json
import threading
from itertools import pairwise

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import explorer as ex


def test_atypicality_summarises_its_z_scores_and_sets_the_undefined_apart():
    study = ex.atypicality(40, 30, ["degree", "er"], steps=6, seed=1)
    assert len(study.table) == 8 and study.table["undefined"].max() > 0
    for row in study.table.itertuples():
        z = study.scores.query("model == @row.model and property == @row.property")["z"]
        defined = z.dropna()
        expected = [100 * (defined.abs() > 2).mean(), 100 * (defined.abs() > 4).mean()]
        expected += [defined.median(), 100 * z.isna().mean()]
        assert [row.over_2, row.over_4, row.median_z, row.undefined] == pytest.approx(expected)


def test_a_z_score_is_that_of_the_runs_largest_graph():
    study = ex.atypicality(3, 2000, "er", steps=12, seed=1, properties="clustering")
    first = ex.ensemble(1, seed=1).attrs["first_seed"]
    for number, z in enumerate(study.scores["z"]):
        graph = ex.assemble(12, seed=first + number).largest()
        controls = ex.controls(graph, "er", 2000, seed=1, properties="clustering")["clustering"]
        expected = (nx.transitivity(graph) - controls.mean()) / controls.std()
        assert z == pytest.approx(expected, rel=0.15, abs=0.15)


def test_call_outs_give_the_tables_shares_and_do_not_overlap():
    study = ex.atypicality(20, 20, "degree", steps=15, seed=1)
    for threshold in (2, 4):
        notes = [note for note in study.figure.layout.annotations if note.x == threshold]
        assert [note.y for note in notes] == sorted(study.table[f"over_{threshold}"])
        assert all(upper.ay - lower.ay > 6 for lower, upper in pairwise(notes))


@pytest.mark.shared
def test_atypicality_is_near_the_reference_at_a_small_size(shared):
    reference = json.loads((shared / "reference/assembly.json").read_text())["atypicality"]
    study = ex.atypicality(250, 40, ["degree", "configuration"], seed=1)
    for row in study.table.itertuples():
        theirs = reference[row.model][row.property]
        assert (row.over_2, row.over_4) == pytest.approx(
            (theirs["over_2"], theirs["over_4"]), abs=8
        )


def test_erased_history_tests_two_independent_ensembles():
    study = ex.erased_history(300, seed=1, properties=["nodes", "clustering"])
    assert study.ordinary.equals(ex.ensemble(300, seed=1, properties=["nodes", "clustering"]))
    assert not study.ordinary["nodes"].equals(study.erased["nodes"])
    nodes, clustering = study.table.itertuples()
    assert nodes.p_value > 0.01 and clustering.p_value < 1e-20
    test = stats.ks_2samp(study.ordinary["clustering"], study.erased["clustering"])
    assert clustering.statistic == pytest.approx(test.statistic)
    assert clustering.erased_mean == study.erased["clustering"].mean()


@pytest.mark.parametrize("model", [{}, {"max_merges": 1}, {"steps": 0}, {"of": "pool"}])
def test_each_histogram_holds_every_run(model):
    figure = ex.erased_history(40, seed=1, **model).figure
    assert [sum(trace.y) / 2 for trace in figure.data] == pytest.approx([100] * 8)


def test_each_cell_of_the_map_is_an_ensemble():
    options = {"runs": 30, "steps": 10, "seed": 1, "pool": "stars"}
    study = ex.parameter_map("clustering", [0, 0.5, 1], [2, None], **options)
    expected = [
        [ex.ensemble(p=p, max_merges=most, **options)["clustering"].mean() for p in (0, 0.5, 1)]
        for most in (2, None)
    ]
    [heatmap] = study.figure.data
    np.testing.assert_allclose(heatmap.z, expected)
    np.testing.assert_allclose(study.table["mean"], np.ravel(expected))
    assert (heatmap.x, heatmap.y) == (("0", "0.5", "1"), ("2", "no limit"))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "study",
    [
        ex.atypicality,
        ex.erased_history,
        ex.parameter_map,
        lambda **options: ex.history_loss(ex.assemble(seed=1), futures=20_000, **options),
    ],
)
@pytest.mark.parametrize("at_once", [True, False])
def test_a_stopped_study_still_has_a_figure(study, at_once):
    stop = threading.Event()
    if at_once:
        stop.set()
    result = study(seed=1, progress=lambda state: stop.set(), stop=stop)
    assert not result.complete
    assert result.figure.layout.annotations[-1].text == "incomplete"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ex.atypicality(0), "graphs must be"),
        (lambda: ex.atypicality(samples=1), "samples must be .* at least 2, not 1"),
        (lambda: ex.atypicality(models="small world"), "not 'small world'"),
        (lambda: ex.parameter_map(p=[0.5, 2]), "p must be a number from 0 to 1, not 2"),
        (lambda: ex.parameter_map(max_merges=[]), "at least 1 value"),
        (lambda: ex.erased_history(pool=[nx.Graph([(0, 1), (2, 3)])]), "2 components"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
