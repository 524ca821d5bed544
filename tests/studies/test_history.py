import json
import math
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import explorer as ex
from explorer.catalogue import PROPERTIES


def test_properties_along_a_run_equal_networkx():
    run = ex.assemble(15, seed=1)
    largest = ex.trajectory_properties(run, ["diameter", "clustering"])
    assert largest["diameter"].tolist() == [nx.diameter(run.largest(step)) for step in range(16)]
    pool = ex.trajectory_properties(run, "clustering", of="pool")["clustering"]
    each = [nx.transitivity(run.graph(index)) for index in range(17)]
    assert pool.tolist() == pytest.approx([np.mean(each[: step + 2]) for step in range(16)])


def test_a_pool_mean_skips_undefined_values_but_not_graphs_past_a_limit(monkeypatch):
    start = ex.trajectory_properties(ex.assemble(0), "assortativity", of="pool")
    assert start["assortativity"].tolist() == pytest.approx([-1])  # P₂ has none.
    monkeypatch.setitem(PROPERTIES, "diameter", replace(PROPERTIES["diameter"], limit=20))
    run = ex.assemble(25, seed=1)
    past_limit = [max(run.sizes[: step + 2]) > 20 for step in range(26)]
    for of in ("largest", "pool"):
        assert (
            ex.trajectory_properties(run, "diameter", of=of)["diameter"].isna().tolist()
            == past_limit
        )


def test_a_stopped_measurement_is_not_remembered():
    run, stop = ex.assemble(10, seed=1), threading.Event()
    stop.set()
    assert not ex.trajectory_properties(run, "diameter", stop=stop).attrs["complete"]
    table = ex.trajectory_properties(run, "diameter")
    assert table.attrs["complete"] and table["diameter"].notna().all()


@pytest.mark.parametrize("of", ["largest", "pool"])
@pytest.mark.parametrize("name", ["mean_degree", "diameter", "degree_variance"])
def test_a_cone_spans_the_runs_that_rewind_gives(name, of):
    run = ex.assemble(12, seed=1)
    table = ex.history_loss(run, [12, 0, 4], 15, name, seed=2, of=of).table
    assert table.columns.tolist() == ["loss", "step", "minimum", "maximum", "mean"]
    assert table["loss"].unique().tolist() == [0, 4, 12]
    for loss, cone in table.groupby("loss"):
        futures = (run.rewind(loss, table.attrs["first_seed"] + number) for number in range(15))
        values = pd.concat([ex.trajectory_properties(f, name, of=of) for f in futures], axis=1)
        expected = values.loc[12 - loss :].agg(["min", "max", "mean"], axis=1).reset_index()
        np.testing.assert_allclose(cone.drop(columns="loss"), expected)


def test_the_cone_of_an_erased_run_opens_from_it_and_is_erased():
    run = ex.assemble(25, seed=1, pool="triangles")
    erased = run.erase_history(1)
    ordinary, cone = (ex.history_loss(r, 10, 50, "clustering", seed=1).table for r in (run, erased))
    assert cone["mean"].iloc[0] == pytest.approx(nx.transitivity(erased.largest(15)))
    assert cone["mean"].iloc[-1] < ordinary["mean"].iloc[-1] / 2


def test_short_futures_of_a_long_past_take_little_memory():
    run = ex.assemble(1000, p=0, max_merges=1, seed=1)
    tracemalloc.start()
    ex.history_loss(run, 1, 5000, seed=1, executor=ThreadPoolExecutor(1), progress=False)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6  # All the plans at once would take 280 MB.


def test_the_figure_draws_each_cone_and_the_reference():
    run = ex.assemble(25, seed=1)
    study = ex.history_loss(run, futures=20, seed=1)
    assert study.table["mean"].between(study.table["minimum"], study.table["maximum"]).all()
    *edges, reference = study.figure.data
    assert [trace.name for trace in edges[1::2]] == [f"Loss of {c}" for c in (25, 20, 15, 10, 5)]
    assert list(edges[-1].y) == study.table.query("loss == 5")["maximum"].tolist()
    assert reference.y[-1] == 2 * run.largest().size() / len(run.largest())


@pytest.mark.shared
def test_widths_agree_with_the_reference(shared):
    reference = json.loads((shared / "reference/assembly.json").read_text())["history_loss"]
    runs = (ex.assemble(max_merges=2, seed=seed) for seed in range(100))
    tables = (ex.history_loss(run, futures=50, seed=run.stream).table for run in runs)
    ends = pd.concat(table[table["step"] == 25] for table in tables)
    for loss, cones in ends.groupby("loss"):
        widths, theirs = cones["maximum"] - cones["minimum"], reference["width"][str(loss)]
        error = math.hypot(widths.sem(), theirs["sd"] / math.sqrt(reference["runs"]))
        assert abs(widths.mean() - theirs["mean"]) <= 4 * error


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"losses": 11}, "loss must be a whole number from 0 to 10, not 11"),
        ({"losses": []}, "at least 1 value"),
        ({"futures": 0}, "futures must be"),
        ({"property": "girth"}, "not 'girth'"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        ex.history_loss(ex.assemble(10, seed=1), **options)
