import asyncio
import contextvars
import gc
import threading
import weakref

import pytest
from ipywidgets.widgets.widget import _instances

import explorer as ex
from explorer.execution.worker import Worker


def in_a_loop(function):
    async def main():
        return function()

    return asyncio.run(main())


def test_the_latest_request_wins():
    shown, began = [], threading.Event()

    def stubborn(task):
        began.set()
        task.stop.wait()
        task.show(shown.append, "first")

    def use():
        worker = Worker(shown.append)
        worker.submit(stubborn)
        began.wait()
        for name in ("second", "third"):
            worker.submit(lambda task, name=name: task.show(shown.append, name))
        worker.finish()

    in_a_loop(use)
    assert shown == ["third"]


def test_a_cancelled_job_shows_what_it_has():
    shown, began = [], threading.Event()

    def job(task):
        began.set()
        task.stop.wait()
        task.show(shown.append, "so far")

    def use():
        worker = Worker(shown.append)
        worker.submit(job)
        began.wait()
        worker.cancel()
        worker.finish()

    in_a_loop(use)
    assert shown == ["so far"]


def test_errors_on_either_thread_are_reported():
    errors = []
    worker = Worker(errors.append)
    worker.submit(lambda task: 1 / 0)
    worker.submit(lambda task: task.show(int, "x"))
    assert [type(error) for error in errors] == [ZeroDivisionError, ValueError]


def test_jobs_and_updates_see_the_context_of_the_request():
    request = contextvars.ContextVar("request")

    async def use():
        seen = asyncio.Queue()
        request.set("cell")
        Worker(seen.put_nowait).submit(
            lambda task: task.show(
                lambda read: seen.put_nowait((read, request.get())), request.get()
            )
        )
        return await asyncio.wait_for(seen.get(), 30)

    assert asyncio.run(use()) == ("cell", "cell")


@pytest.mark.parametrize("late", [False, True])
def test_work_goes_on_when_its_subshell_is_deleted(late):
    """The subshell's loop closes before the job posts its result, or with the result queued."""
    go, posted = threading.Event(), threading.Event()

    async def use():
        shown = asyncio.Queue()
        worker = Worker(shown.put_nowait)

        def job(task):
            go.wait()
            task.show(shown.put_nowait, "result")
            posted.set()

        async def submit():
            worker.submit(job)

        def subshell():
            loop = asyncio.new_event_loop()
            loop.run_until_complete(submit())
            if late:
                go.set()
                posted.wait()
            loop.close()
            go.set()

        worker.submit(lambda task: None)
        worker.finish()
        await asyncio.to_thread(subshell)
        first = await asyncio.wait_for(shown.get(), 30)
        worker.submit(lambda task: task.show(shown.put_nowait, "next"))
        return first, await asyncio.wait_for(shown.get(), 30)

    assert asyncio.run(use()) == ("result", "next")


def test_ticks_do_not_pile_up_while_the_kernel_is_busy():
    async def use():
        ticks = []
        worker = Worker(print)
        worker.repeat(0.001, lambda: ticks.append(1))
        threading.Event().wait(0.2)
        assert worker._updates.qsize() <= 2
        while len(ticks) < 5:
            await asyncio.sleep(0.01)
        worker.drop()
        worker.finish()

    asyncio.run(use())


def test_a_panel_is_read_in_the_cell_that_moved_it():
    def use():
        panel = ex.EmergencePanel()
        for alpha in (0, 1, 2, 3):
            panel.controls["alpha"].value = alpha
        groups = panel.scale.groups
        panel.close()
        return groups

    assert in_a_loop(use) == ex.spectral_sweep(ex.preferential_attachment(150, 1, 3, 1)).best.groups


@pytest.mark.parametrize("name", ["assembly", "emergence"])
def test_closing_frees_every_widget(name):
    before = set(_instances)
    demo = ex.Demo(f"panel={name}&steps=3&n=20")
    panel = demo.explorer.content()
    for page in set(panel.pages) - {"across"}:
        panel.page(page)
    demo.close()
    assert set(_instances) == before
    freed = weakref.ref(panel)
    del demo, panel
    gc.collect()
    assert freed() is None
