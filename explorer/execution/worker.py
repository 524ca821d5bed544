"""Slow work off the kernel's thread, where the latest request wins."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from functools import partial
from queue import Empty, SimpleQueue
from threading import Event, RLock, Thread, current_thread, main_thread
from typing import Any, ClassVar

from explorer.execution.stopping import POLL_SECONDS

SLOW_SECONDS = 0.4

# JupyterLab may handle widgets on a subshell: a second thread, with an event loop of its own.
_WIDGETS = RLock()


class Task:
    """One run of a job. The job heeds `stop`, and touches widgets only through `show`."""

    def __init__(self, post: Callable[[Callable[[], None]], None]) -> None:
        self.stop = Event()
        self.began = time.monotonic()
        self._dropped = False
        self._post = post

    def show(self, function: Callable[..., object], *arguments: Any) -> None:
        """Have the kernel's thread call `function`, unless the task is dropped by then."""
        self._post(partial(self._call, function, arguments))

    def drop(self) -> None:
        """Stop, and show nothing more."""
        self._dropped = True
        self.stop.set()

    def _call(self, function: Callable[..., object], arguments: tuple) -> None:
        if not self._dropped:
            function(*arguments)


Job = Callable[[Task], object]


class Worker:
    """Runs one job at a time. A new job replaces any that is waiting, and drops the running one.

    Outside an event loop, as in a script, `submit` returns when the job is done.

    Parameters
    ----------
    on_error
        Is given whatever a job, or a function that it shows, raises.
    on_slow
        Is told True when a job has run for a noticeable time, and False when the work ends.
    grace
        The seconds that a job may run although it is superseded. Without any, a slider in steady
        motion would drop every result.
    delay
        The seconds that a job waits before it starts, leaving the processor to quicker work.
    """

    # The event loop of the kernel's main thread, which takes over from a subshell that is deleted.
    _main_loop: ClassVar[asyncio.AbstractEventLoop | None] = None

    def __init__(
        self,
        on_error: Callable[[Exception], None],
        on_slow: Callable[[bool], None] = lambda slow: None,
        grace: float = 0.0,
        delay: float = 0.0,
    ) -> None:
        self._on_error, self._on_slow, self._grace, self._delay = on_error, on_slow, grace, delay
        self._updates: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._task: Task | None = None
        self._waiting: Job | None = None
        #: Whether the last job was dropped with nothing to replace it.
        self.interrupted = False

    @property
    def superseded(self) -> bool:
        """Whether a newer job is waiting."""
        return self._waiting is not None

    def submit(self, job: Job) -> None:
        """Run `job(task)` on another thread, as soon as the running job has given way."""
        with _WIDGETS:
            try:
                self._loop = asyncio.get_running_loop()
            except RuntimeError:
                self._loop = None
            if self._loop and current_thread() is main_thread():
                Worker._main_loop = self._loop
            self._waiting, self.interrupted = job, False
            if self._task is None:
                self._start_next()
            elif self._loop and (left := self._task.began + self._grace - time.monotonic()) > 0:
                self._loop.call_later(left, self._task.drop)
            else:
                self._task.drop()
        if self._loop is None:
            self.finish()
        elif not self._updates.empty():
            self._wake()

    def repeat(self, seconds: float, tick: Callable[[], None]) -> None:
        """Call `tick` on the kernel's thread, now and at intervals, until `drop` is called."""

        def ticks(task: Task) -> None:
            while not task.stop.is_set():
                task.show(tick)
                task.stop.wait(seconds)
                if not self._await_updates():  # So ticks do not pile up while a cell runs.
                    return

        self.submit(ticks)

    def cancel(self) -> None:
        """Ask the running job to stop, and to show what it has."""
        if self._task:
            self._task.stop.set()

    def drop(self) -> None:
        """Forget the running job and any that is waiting."""
        self._waiting = None
        if self._task:
            self.interrupted = True
            self._task.drop()

    def finish(self) -> None:
        """Wait until all work is done and shown."""
        while self._task:
            self._drain(timeout=POLL_SECONDS)

    def _start_next(self) -> None:
        job, self._waiting, self._task = self._waiting, None, None
        if job is None:
            self._on_slow(False)
            return
        task = self._task = Task(self._post)
        if loop := self._open_loop():
            warn = partial(self._say_slow, task)
            with suppress(RuntimeError):
                loop.call_soon_threadsafe(loop.call_later, SLOW_SECONDS, warn)
        # ipykernel 7.0 sends no message without the context variables of the request at hand.
        run = partial(copy_context().run, self._run, job, task)
        Thread(target=run, name="explorer-panel", daemon=True).start()

    def _say_slow(self, task: Task) -> None:
        if self._task is task:
            self._on_slow(True)

    def _run(self, job: Job, task: Task) -> None:
        try:
            if not task.stop.wait(self._delay if self._loop else 0):
                job(task)
        except Exception as error:
            task.show(self._on_error, error)
        finally:
            self._post(self._start_next)
            self._await_updates()

    def _open_loop(self) -> asyncio.AbstractEventLoop | None:
        loops = [self._loop, self._main_loop] if self._loop else []
        return next((loop for loop in loops if loop and not loop.is_closed()), None)

    def _post(self, update: Callable[[], None]) -> None:
        self._updates.put(update)
        self._wake()

    def _wake(self) -> asyncio.AbstractEventLoop | None:
        """Ask an event loop to run the queued updates, and return that loop."""
        if loop := self._open_loop():
            with suppress(RuntimeError):  # It has just closed, which `_await_updates` will see.
                loop.call_soon_threadsafe(self._drain)
        return loop

    def _await_updates(self) -> bool:
        """Wait for an event loop to run the queued updates. Return False if all have closed."""
        done = Event()
        self._updates.put(done.set)
        loop = self._wake()
        while loop and not done.wait(POLL_SECONDS):
            if loop.is_closed():
                loop = self._wake()
        return loop is not None or self._loop is None

    def _drain(self, timeout: float = 0.0) -> None:
        try:
            while True:
                update = self._updates.get(timeout=timeout)
                timeout = 0
                with _WIDGETS:
                    try:
                        update()
                    except Exception as error:
                        self._on_error(error)
        except Empty:
            return
