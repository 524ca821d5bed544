"""A seed gives the same table wherever the tasks run."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import pytest
from distributed import Client, LocalCluster
from pandas.testing import assert_frame_equal

import explorer as ex

CLUB = nx.karate_club_graph()
NAMES = ["mean_degree", "clustering", "algebraic_connectivity"]
STUDIES = {
    "ensemble": lambda **options: ex.ensemble(200, properties=NAMES, **options),
    "erased": lambda **options: ex.erased_history(100, properties=NAMES, **options).table,
    "cones": lambda **options: ex.history_loss(ex.assemble(seed=1), **options).table,
    "map": lambda **options: ex.parameter_map(runs=20, **options).table,
    "survey": lambda **options: (
        ex.survey([CLUB, ex.assemble(seed=1).largest()], 4, **options).table
    ),
    "walk controls": lambda **options: ex.controls(
        CLUB, samples=20, properties="degeneracy", **options
    ),
    "atypicality": lambda **options: ex.atypicality(4, 20, steps=12, **options).scores,
}


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
        local_directory=str(tmp_path_factory.mktemp("dask")),
    )
    with cluster, Client(cluster) as client:
        yield client


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_one_thread_many_threads_and_dask_agree(study, client):
    with ThreadPoolExecutor(1) as one, ThreadPoolExecutor(5) as many:
        first, *others = (
            study(seed=1, executor=executor, progress=False)
            for executor in (one, many, None, client.get_executor())
        )
    assert len(first)
    for other in others:
        assert_frame_equal(first, other, check_exact=True)


def test_a_dask_worker_killed_midway_changes_nothing(client):
    victim = min(client.run(os.getpid).values())
    left_at_kill = []

    def kill_once(state):
        if not left_at_kill and state.done >= state.total // 4:
            os.kill(victim, signal.SIGKILL)
            left_at_kill.append(state.total - state.done)

    options = {"runs": 3000, "seed": 1, "properties": NAMES}
    table = ex.ensemble(**options, executor=client.get_executor(), progress=kill_once)
    assert left_at_kill[0] > 0
    assert victim not in client.run(os.getpid).values()
    assert table.attrs["complete"]
    assert_frame_equal(table, ex.ensemble(**options, progress=False), check_exact=True)
