"""Holding a panel's state, and building its scene off the kernel's thread."""

from __future__ import annotations

import logging
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, Generic

from explorer.execution.stopping import Stopped
from explorer.execution.worker import Task, Worker
from explorer.panels.base.property_values import PropertyLoader
from explorer.panels.base.state import C, History, S
from explorer.views.status import ProgressBar, StatusLine

# A slider in steady motion still gets a picture: a superseded build may run this long.
GRACE_SECONDS = 0.3
# Work beside the picture waits for a slider to rest.
SETTLE_SECONDS = 0.12


@dataclass(frozen=True)
class Bound(Generic[S, C]):
    """What a control does, so that a recording can work it."""

    name: str
    #: The state after the control is set to a value. A button ignores the value.
    write: Callable[[S, Any], S]
    read: Callable[[S], Any] = lambda state: None
    #: The values to record in a scene, if not all that the control offers.
    stops: Callable[[C], Sequence[Any]] | None = None
    #: For a button that acts again and again, the interval.
    seconds: float | None = None


class Store(Generic[S, C]):
    """The part of a panel that its controls and pages see: a state in, and a scene out.

    If a state cannot be built, the last good one returns, with the error on show.
    """

    def __init__(self, state: S, properties: list[str], status: StatusLine) -> None:
        self.history = History(state)
        #: The scene on show. It may be a moment behind `state`; see `settled`.
        self.scene: C | None = None
        #: The names of the pages, and of the controls that are on offer.
        self.pages: list[str] = []
        self.shown_controls: list[str] = []
        self.bound: dict[Any, Bound[S, C]] = {}
        #: Widgets that are the panel's to close, although it may not be showing them.
        self.offstage: list[Any] = []
        self.status = status
        self.workers: list[Worker] = []
        self._watchers: list[Callable[[S], None]] = []
        self._good: tuple[C, History[S]] | None = None
        self._builder = self.new_worker(self._recover, on_slow=self.say_busy, grace=GRACE_SECONDS)
        self.busy = ProgressBar(self._builder.cancel)
        self.loader = PropertyLoader(properties, self.new_worker(delay=SETTLE_SECONDS))

    def build(self, state: S, task: Task) -> C:
        """Return the scene of a state, on another thread. It may reuse parts of `self.scene`.

        ``task.show(self.present, scene)`` shows one that is not `final` in the meantime.
        """
        raise NotImplementedError

    def draw(self, scene: C) -> None:
        """Put a scene on the screen."""
        raise NotImplementedError

    def recorded_page(self, **options: Any) -> str:
        """Return a web page in which the panel works with no kernel. See `write_html`."""
        raise NotImplementedError

    @property
    def state(self) -> S:
        """All that the panel shows, as one value."""
        return self.history.present

    def apply(self, action: Callable[[S], S], gesture: Hashable = None) -> None:
        """Take an action. Those in a row with the same `gesture` are undone together."""
        with self.reporting():
            before = self.state
            try:
                state = action(before).following(before)
            except Exception:
                self._tell_watchers()  # The control that was moved goes back.
                raise
            if state.with_view_of(before) == before:
                self.move_to(replace(self.history, present=state))
            else:
                self.move_to(self.history.then(state, gesture))

    def change(self, **changes: Any) -> None:
        """Alter some fields of the state."""
        self.apply(lambda state: replace(state, **changes))

    def undo(self) -> None:
        """Take back the last action."""
        self.move_to(self.history.undo())

    def redo(self) -> None:
        """Take again the action that was undone."""
        self.move_to(self.history.redo())

    def watch(self, watcher: Callable[[S], None]) -> None:
        """Call `watcher(state)` now, and whenever the state or the scene changes."""
        self._watchers.append(watcher)
        watcher(self.state)

    def present(self, scene: C) -> None:
        """Show a scene: the picture and its numbers together."""
        self.scene = replace(scene, state=scene.state.with_view_of(self.state))
        with self.reporting():
            self.draw(self.scene)
        self._tell_watchers()

    def settled(self) -> C:
        """Return the scene of the present state, waiting for it if need be."""
        self._builder.finish()
        if self._good is None or self.scene is None:
            raise ValueError(self.error)
        return self.scene

    @property
    def error(self) -> str:
        """The error that the panel is showing, or an empty string."""
        return self.status.error

    def report(self, error: Exception) -> None:
        """Show an error in the panel, since Jupyter would hide it."""
        self.status.error = describe(error)

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """Show in the panel whatever is raised within."""
        try:
            yield
        except Exception as error:
            self.report(error)

    def new_worker(self, on_error: Callable[[Exception], None] | None = None, **how: Any) -> Worker:
        """Return a worker that ends with the panel."""
        self.workers.append(Worker(on_error or self.report, **how))
        return self.workers[-1]

    def say_busy(self, busy: bool) -> None:
        """Show or hide the sign that the panel is working."""
        text = "Starting…" if self._good is None else "Working…"
        self.busy.state = {"text": text, "running": True} if busy else {}

    def rebuild(self) -> None:
        """Build the scene of the present state, and show it when it is ready."""
        history = self.history

        def job(task: Task) -> None:
            scene = self.build(history.present, task)
            self.loader.prepare(scene.measured, task.stop)
            task.show(self._built, scene, history)

        self._builder.submit(job)

    def move_to(self, history: History[S]) -> None:
        """Take another history, and show its present."""
        before, self.history = self.state, history
        rebuilding = self.state.with_view_of(before) != before
        if rebuilding or self._good is not None:  # A failure with no picture stays on show.
            self.status.error = ""
        if rebuilding:
            self._tell_watchers()
            self.rebuild()
        elif self.scene is not None and self.state != before:
            self.present(self.scene)
        else:
            self._tell_watchers()

    def _built(self, scene: C, history: History[S]) -> None:
        self._good = scene, history
        self.present(scene)

    def _recover(self, error: Exception) -> None:
        if self._builder.superseded:
            return
        if self._good is not None:
            scene, history = self._good
            self.history = replace(history, present=history.present.with_view_of(self.state))
            self.present(scene)
        self.report(error)

    def _tell_watchers(self) -> None:
        for watcher in self._watchers:
            watcher(self.state)


def describe(error: Exception) -> str:
    """Return an error as a panel shows it."""
    if isinstance(error, Stopped):
        return "Cancelled."
    if isinstance(error, ValueError):
        return str(error)
    logging.getLogger("explorer").debug("A panel failed", exc_info=error)
    return f"{type(error).__name__}: {error}"
