import json
import math
import random
import threading

import networkx as nx
import numpy as np
import pytest
from scipy import stats

import explorer as ex
from explorer.assembly.batch import Batch
from tests.literal_assembly import literal_largest, literal_pool

NAMES = ["nodes", "edges", "mean_degree", "clustering", "diameter", "assortativity"]
NAMES += ["betweenness", "algebraic_connectivity"]


@pytest.mark.parametrize("erase", [False, True])
@pytest.mark.parametrize("of", ["largest", "pool"])
@pytest.mark.parametrize(
    "model",
    [
        {"steps": 12},
        {"steps": 0, "pool": [nx.path_graph(4), nx.cycle_graph(4), nx.star_graph(3)]},
        {"steps": 6, "pool": "triangles", "max_merges": 6, "merge_draw": "clamped", "p": 0.9},
    ],
)
def test_each_row_is_a_run_that_assemble_gives(model, of, erase):
    table = ex.ensemble(8, seed=1, properties=NAMES, of=of, erase_history=erase, **model)
    assert table.columns.tolist() == NAMES and table.attrs["complete"]
    for number, row in table.iterrows():
        seed = table.attrs["first_seed"] + number
        run = ex.assemble(seed=seed, **model)
        run = run.erase_history(seed) if erase else run
        expected = ex.trajectory_properties(run, NAMES, of=of).iloc[-1]
        np.testing.assert_allclose(row, expected, rtol=1e-7, atol=1e-12)


def test_graphs_too_large_for_the_compiled_batch_are_measured_too():
    model = {"steps": 2, "pool": [nx.cycle_graph(2000)]}
    table = ex.ensemble(2, seed=1, **model)
    graph = ex.assemble(seed=table.attrs["first_seed"], **model).largest()
    assert table.iloc[0].to_dict() == pytest.approx(ex.properties(graph, table.columns))


def test_a_larger_ensemble_begins_with_the_smaller_and_seeds_do_not_overlap():
    small, large, other = (
        ex.ensemble(runs, seed=seed, properties="nodes")
        for runs, seed in [(900, 1), (5000, 1), (9, 2)]
    )
    assert small.equals(large[:900]) and small["nodes"].dtype == int
    assert abs(other.attrs["first_seed"] - small.attrs["first_seed"]) > 10**7


@pytest.mark.parametrize(
    "model",
    [
        {"p": 0.2, "max_merges": None},
        {"p": 0.8, "max_merges": 6, "merge_draw": "clamped"},
        {"p": 1, "max_merges": 4, "pool": [nx.cycle_graph(3), nx.star_graph(3)]},
    ],
)
def test_agrees_with_a_literal_assembly(model):
    rng = random.Random(1)
    graphs = [literal_largest(rng, literal_pool(rng, 8, **model)) for _ in range(600)]
    theirs = [(len(graph), graph.size(), nx.transitivity(graph)) for graph in graphs]
    ours = ex.ensemble(6000, 8, seed=1, properties=["nodes", "edges", "clustering"], **model)
    assert (stats.ttest_ind(ours, theirs).pvalue > 0.001).all()


@pytest.mark.shared
@pytest.mark.parametrize("case", [0, 1, 2, "erased"])
def test_means_agree_with_the_reference(shared, case):
    reference = json.loads((shared / "reference/assembly.json").read_text())
    entry = reference["erased_history"] if case == "erased" else reference["ensembles"][case]
    names = [name for name, value in entry.items() if isinstance(value, dict)]
    options = {"max_merges": entry.get("max_merges", 3), "erase_history": case == "erased"}
    table = ex.ensemble(2000, seed=1, properties=names, **options)
    for name in names:
        error = math.hypot(table[name].sem(), entry[name]["sd"] / math.sqrt(entry["runs"]))
        assert abs(table[name].mean() - entry[name]["mean"]) <= 4 * error, name


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ex.ensemble(1000, 60, p=1, seed=1, properties="nodes"), "node budget"),
        (lambda: ex.erased_history(1000, 60, p=1, seed=1, properties="nodes"), "node budget"),
        (lambda: ex.parameter_map(steps=60, seed=1), "node budget"),
        (lambda: ex.atypicality(steps=70, p=1, seed=1), "node budget"),
        (lambda: ex.history_loss(ex.assemble(55, p=1, seed=2), seed=1), "node budget"),
        (lambda: ex.ensemble(1000, 40, p=1, seed=1), "betweenness has a limit of 100,000"),
    ],
)
def test_one_run_past_a_limit_refuses_the_whole_before_it_starts(call, message, monkeypatch):
    monkeypatch.delattr(Batch, "grow")
    with pytest.raises(ValueError, match=message):
        call()


def test_a_stopped_ensemble_holds_its_first_runs():
    stop = threading.Event()
    options = {"seed": 1, "properties": "nodes"}
    part = ex.ensemble(300_000, **options, progress=lambda state: stop.set(), stop=stop)
    assert 0 < len(part) < 300_000 and not part.attrs["complete"]
    assert part.equals(ex.ensemble(len(part), **options))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"runs": 0}, "runs must be a whole number from 1 to 10,000,000, not 0"),
        ({"steps": -1}, "steps must be"),
        ({"p": 2}, "p must be"),
        ({"of": "all"}, "'largest', 'pool', not 'all'"),
        ({"properties": ["girth"]}, "not 'girth'"),
        ({"properties": []}, "at least 1 property"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        ex.ensemble(**options)
