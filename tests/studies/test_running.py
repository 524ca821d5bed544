import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from explorer.execution import progress
from explorer.studies import running
from explorer.studies.running import run_rounds, run_tasks
from explorer.studies.study import Study


def as_study(results):
    return Study(pd.DataFrame({"x": results}), {"data": [{"y": results}], "layout": {}})


def test_results_come_in_order_whatever_order_they_finish_in():
    second_done = threading.Event()

    def task(number):
        assert second_done.wait(30) if number == 0 else True
        if number == 2:
            second_done.set()
        return number**2

    reports = []
    with ThreadPoolExecutor(2) as threads:
        study = run_tasks(
            task, range(20), as_study, label="", executor=threads, progress=reports.append
        )
    assert study.table["x"].tolist() == [number**2 for number in range(20)] and study.complete
    assert [report.done for report in reports] == sorted({report.done for report in reports})
    assert reports[-1].done == reports[-1].total == 20
    for report in reports:
        partial = report.result()
        assert len(partial.table) == report.done and partial.complete == (report.done == 20)


def test_no_tasks():
    assert run_tasks(abs, [], pd.DataFrame, label="").attrs["complete"]


@pytest.fixture
def stuck_at_five():
    """A task that does not finish number 5, or any later one, until the test is over."""
    release, begun = threading.Event(), []

    def task(number):
        begun.append(number)
        return number if number < 5 else release.wait(30)

    task.begun = begun
    yield task
    release.set()


def test_stopping_keeps_what_is_done_and_waits_for_nothing(stuck_at_five):
    stop = threading.Event()

    def report(state):
        if state.done == 5:
            stop.set()

    study = run_tasks(stuck_at_five, range(10**6), as_study, label="", progress=report, stop=stop)
    assert study.table["x"].tolist() == [0, 1, 2, 3, 4]
    assert not study.complete and not study.table.attrs["complete"]
    assert "incomplete" in repr(study) and study.figure.layout.annotations[0].text == "incomplete"
    assert len(stuck_at_five.begun) <= 5 + os.cpu_count()


def test_a_keyboard_interrupt_keeps_what_is_done_and_says_so(stuck_at_five):
    def report(state):
        if state.done == 5:
            signal.raise_signal(signal.SIGINT)

    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.warns(UserWarning, match="Sums: stopped after 5 of 100 tasks"):
            table = run_tasks(
                stuck_at_five, range(100), pd.DataFrame, label="Sums", progress=report
            )
    finally:
        signal.signal(signal.SIGINT, previous)
    assert len(table) == 5 and not table.attrs["complete"]


def test_a_given_executor_is_fed_a_bounded_queue_and_left_usable(stuck_at_five):
    stop, futures = threading.Event(), []

    class Recording(ThreadPoolExecutor):
        def submit(self, *arguments):
            futures.append(super().submit(*arguments))
            return futures[-1]

    threads = Recording(2)
    options = {"executor": threads, "progress": lambda state: stop.set(), "stop": stop}
    run_tasks(stuck_at_five, range(10**6), list, label="", **options)
    assert len(futures) <= running.TASKS_IN_FLIGHT + 5 and futures[-1].cancelled()
    assert threads.submit(abs, 1).cancel()
    threads.shutdown(wait=False)


def test_a_stoppable_task_is_told_when_the_call_ends(monkeypatch):
    stop, told, both_begun = threading.Event(), threading.Event(), threading.Barrier(2)
    monkeypatch.setattr("joblib.cpu_count", lambda: 2)

    def task(number, stop):
        both_begun.wait(30)
        if number and stop.wait(30):
            told.set()

    with_first = {"progress": lambda state: stop.set(), "stop": stop}
    assert run_tasks(task, [0, 1], len, label="", stoppable=True, **with_first) == 1
    assert told.wait(30)


def test_stopping_inside_a_round_keeps_the_rounds_before(stuck_at_five):
    stop = threading.Event()

    def rounds(spread):
        yield sum(spread(stuck_at_five, range(5)))
        stop.set()
        yield sum(spread(stuck_at_five, range(9)))

    study = run_rounds(rounds, 2, as_study, label="", progress=False, stop=stop)
    assert study.table["x"].tolist() == [10] and not study.complete


def test_a_failing_task_raises():
    with pytest.raises(ZeroDivisionError):
        run_tasks(lambda number: 1 / number, [1, 0, 2], list, label="")


def test_only_long_work_shows_a_bar(capsys, monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", 60)
    run_tasks(abs, range(5), list, label="Quick")
    monkeypatch.setattr(progress, "QUIET_SECONDS", 0.01)
    run_tasks(time.sleep, [0.15], list, label="Silent", progress=False)
    assert capsys.readouterr() == ("", "")
    run_tasks(time.sleep, [0.5], list, label="Slow")
    assert "Slow:" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("option", "message"), [({"executor": 4}, "Executor, not int"), ({"progress": "on"}, "'on'")]
)
def test_bad_options_are_named(option, message):
    with pytest.raises(ValueError, match=message):
        run_tasks(abs, [1], list, label="", **option)


NOTEBOOK_CELL = """
import time, pandas
from explorer.execution import progress
from explorer.studies import running, study
progress.QUIET_SECONDS = 0.05
def combine(results):
    return study.Study(pandas.DataFrame(results), {"data": [{"y": [1] * len(results)}]})
combine([1]).figure
from concurrent.futures import ThreadPoolExecutor
running.run_tasks(time.sleep, [0.2] * 4, combine, label="Slow", executor=ThreadPoolExecutor(1))
"""
CANCELLED_CELL = """
import signal
def interrupt(seconds):
    signal.raise_signal(signal.SIGINT)
    time.sleep(seconds)
running.run_tasks(interrupt, [1], combine, label="Slow")
"""


def test_in_a_notebook_the_figure_fills_in_and_a_cancel_prints_no_warning():
    from jupyter_client.manager import run_kernel

    messages = []
    cancelled = []
    with run_kernel() as client:
        client.execute_interactive(NOTEBOOK_CELL, output_hook=messages.append, timeout=120)
        client.execute_interactive(CANCELLED_CELL, output_hook=cancelled.append, timeout=120)
    streams = [m["content"] for m in cancelled if m["msg_type"] == "stream"]
    said = "Slow: stopped after 0 of 1 tasks; the result is incomplete.\n"
    assert streams == [{"name": "stdout", "text": said}]
    shown = [(m["msg_type"], m["content"]["data"]) for m in messages if "_data" in m["msg_type"]]
    [result] = (m["content"]["data"] for m in messages if m["msg_type"] == "execute_result")
    plotly = "application/vnd.plotly.v1+json"
    assert any("application/vnd.jupyter.widget-view+json" in data for _, data in shown)
    assert any(len(data[plotly]["data"][0]["y"]) < 4 for _, data in shown if plotly in data)
    assert shown[-1] == ("update_display_data", {"text/plain": ""})
    assert len(result[plotly]["data"][0]["y"]) == 4
