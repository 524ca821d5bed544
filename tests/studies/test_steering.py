from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from threading import Event

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import explorer as ex
from explorer.assembly.record import from_record, to_record


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.sampled_from([None, 3, 4]), st.sampled_from(["max", "min", 0.2]))
def test_the_best_run_keeps_to_the_bounds_and_has_the_tables_value(seed, max_degree, goal):
    study = ex.steer("clustering", 15, 12, 20, max_degree, seed, goal=goal, max_nodes=25)
    run, last = study.best, study.table.iloc[-1]
    graph = run.largest()
    assert len(run) == 15 and 20 <= len(graph) == last["nodes"] <= 25
    assert last["best"] == pytest.approx(nx.transitivity(graph))
    assert max(dict(graph.degree).values()) <= (max_degree or 25)
    assert from_record(to_record(run)) == run == run.extend(2).until(15)


def test_selection_moves_a_property_each_way_and_out_of_the_unselected_runs():
    high, low, near = (ex.steer(seed=1, goal=goal).table.iloc[-1] for goal in ("max", "min", 0.3))
    plain = ex.ensemble(1000, seed=1, properties=["nodes", "clustering"]).query("nodes >= 30")
    assert high["best"] == high["maximum"] > 1.25 * plain["clustering"].max()
    assert high["mean"] > high["unselected_maximum"]
    assert low["best"] == 0 and near["best"] == pytest.approx(0.3, abs=0.005)


def test_with_no_bounds_the_unselected_runs_are_plain_ones():
    study = ex.steer("mean_degree", 10, 2000, 0, seed=1)
    plain = ex.ensemble(2000, 10, seed=1, properties="mean_degree")["mean_degree"]
    assert abs(study.table["unselected_mean"].iloc[-1] - plain.mean()) < 5 * plain.sem()


@pytest.mark.parametrize("options", [{"steps": 4}, {"steps": 10, "max_degree": 4}])
def test_tight_bounds_that_can_be_met_are_met(options):
    for seed in range(12):
        graph = ex.steer("clustering", seed=seed, **options).best.largest()
        assert len(graph) >= 30 and max(dict(graph.degree).values()) <= options.get(
            "max_degree", 99
        )


def test_a_function_steers_like_the_property_that_it_computes():
    options = {"steps": 10, "population": 8, "min_nodes": 10, "seed": 1}
    assert ex.steer(nx.transitivity, **options).best == ex.steer("clustering", **options).best


def test_a_seed_gives_the_same_on_every_executor():
    options = {"property": "diameter", "steps": 8, "min_nodes": 10, "seed": 1}
    expected = ex.steer(**options)
    for executor in ThreadPoolExecutor(3), ProcessPoolExecutor(1, get_context("spawn")):
        with executor:
            study = ex.steer(executor=executor, **options)
        assert study.best == expected.best and study.table.equals(expected.table)
    assert ex.steer(**options | {"seed": 2}).best != expected.best


def test_steering_continues_a_run_by_its_rules():
    start = ex.assemble(4, max_merges=1, seed=1, pool="stars").merge(0, 0, [(1, 1)])
    study = ex.steer("diameter", 6, 8, start=start, seed=1)
    assert study.best.until(5) == start and nx.is_tree(study.best.largest())
    assert study.table["step"].tolist() == list(range(5, 12))


@pytest.mark.parametrize("rounds", [0, 6])
def test_stopping_keeps_the_steps_so_far(rounds):
    stop = Event()
    if not rounds:
        stop.set()
    study = ex.steer(seed=1, stop=stop, progress=lambda state: state.done == rounds and stop.set())
    assert not study.complete and len(study.best) == max(0, rounds - 1)
    assert study.table.to_numpy().tolist() == ex.steer(seed=1).table[:rounds].to_numpy().tolist()
    assert study.figure.data[-1].y == tuple(study.table["best"])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [(lambda: 1 / 0, "fragile raised ZeroDivisionError"), (lambda: np.nan, "fragile returned nan")],
)
def test_a_function_that_fails_is_named_and_the_run_so_far_stays(fault, cause):
    def fragile(graph):
        return len(graph) if len(graph) < 20 else fault()

    with pytest.raises(ValueError, match=cause) as raised:
        ex.steer(fragile, seed=1)
    study = raised.value.study
    assert not study.complete and len(study.best.largest()) == study.table["best"].iloc[-1] > 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"min_nodes": 50, "max_nodes": 40}, "at least 50 nodes and at most 40"),
        ({"steps": 3}, "can reach 17 nodes, not 30"),
        ({"max_degree": 3, "pool": "stars"}, "a degree of 4 already"),
        ({"max_degree": 2, "pool": "triangles", "population": 2}, r"at step \d+, no draw gave"),
        ({"goal": "up"}, "goal must be one of"),
        ({"population": 1}, "population must be"),
        ({"property": "beauty"}, "not 'beauty'"),
        ({"start": ex.assemble(0), "p": 1}, "start has its own rules"),
        ({"start": ex.assemble(0).erase_history()}, "that has its history"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        ex.steer(seed=1, **options)
