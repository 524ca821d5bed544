import os
import signal
import subprocess
import sys
import time
from threading import Event

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.execution.stopping import Stopped, interruptible, processor_time


def test_an_interruptible_call_gives_its_result_or_its_error():
    assert interruptible(lambda: 3) == 3
    with pytest.raises(ZeroDivisionError):
        interruptible(lambda: 1 / 0)


def test_a_stop_does_not_wait_for_the_call():
    stop, release, ended = Event(), Event(), Event()
    with pytest.raises(Stopped):
        interruptible(lambda: (stop.set(), release.wait(20), ended.set()), stop)
    assert not ended.is_set()
    release.set()


def test_the_time_of_an_interruptible_call_counts_for_its_caller():
    def spin():
        while time.thread_time() < 0.05:
            pass

    before = processor_time()
    interruptible(lambda: interruptible(spin))
    assert processor_time() - before >= 0.05


def low_rank(directed):
    left, right = np.random.default_rng(1).random((2, 30, 10))
    return left @ (right if directed else left).T


@pytest.mark.parametrize(
    ("routine", "call"),
    [
        ("eigvals", lambda: ex.spectrum(low_rank(True))),
        ("eigvalsh", lambda: ex.spectrum(low_rank(False))),
        ("svdvals", lambda: ex.properties(low_rank(True), "kernel_dimension")),
        ("eigvalsh", lambda: ex.properties(low_rank(False), "kernel_dimension")),
        ("eigh", lambda: ex.properties(nx.complete_graph(300), "communicability_entropy")),
        ("eig", lambda: ex.optics_sweep(low_rank(True))),
    ],
)
def test_ctrl_c_does_not_wait_for_lapack(monkeypatch, routine, call):
    release, ended = Event(), Event()

    def uninterruptible(matrix):
        try:
            signal.raise_signal(signal.SIGINT)
            release.wait(20)
        finally:
            ended.set()

    monkeypatch.setattr(np.linalg, routine, uninterruptible)
    with pytest.raises(KeyboardInterrupt):
        call()
    assert not ended.is_set()
    release.set()


OVERLAPPING = """
from threading import Event, Thread
import numpy
from threadpoolctl import threadpool_info
from explorer.execution.blas import one_thread

def threads():
    return [each["num_threads"] for each in threadpool_info() if each["user_api"] == "blas"]

def second():
    with one_thread():
        entered.set()
        leave.wait(20)
        during.extend(threads())

entered, leave, before, during, other = Event(), Event(), threads(), [], Thread(target=second)
with one_thread():
    other.start()
    entered.wait(20)
leave.set()
other.join()
assert during == [1] * len(before) and threads() == before, (before, during, threads())
"""


def test_overlapping_limits_on_blas_end_as_they_began():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "2", "OMP_NUM_THREADS": "2"}
    subprocess.run([sys.executable, "-c", OVERLAPPING], env=environment, check=True)
