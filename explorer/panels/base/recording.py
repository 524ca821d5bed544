"""Recording a panel for a page with no kernel.

The panel is put through a grid of its controls' values. The grid is a tree with a level for each
control, because the values of one can depend on those before it, as the cuts of ε do on α.
"""

from __future__ import annotations

import math
import zlib
from collections.abc import Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from typing import Any, Generic, TypeVar

import ipywidgets

from explorer.execution.progress import Progress, Reporter, reporting
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.panels.base import widgets
from explorer.panels.base.snapshot import Snapshots, Values
from explorer.panels.base.state import C, History, S
from explorer.panels.base.store import Bound, Store
from explorer.views.replay import replay_page

T = TypeVar("T")

MOST_BYTES = 50_000_000
MOST_STATES = 20_000


class Recorder(Generic[S, C]):
    """Records one page of a panel that nobody is watching, with some of its controls as axes."""

    def __init__(
        self, panel: Store[S, C], root: ipywidgets.Widget, axes: Sequence[Any], values: Values
    ) -> None:
        self._panel, self._root, self._values = panel, root, values
        self._axes: list[tuple[Any, Bound[S, C]]] = [(each, panel.bound[each]) for each in axes]
        self._buttons = {
            each: bound
            for each, bound in panel.bound.items()
            if isinstance(each, ipywidgets.Button)
        }
        named = [*self._axes, *self._buttons.items()]
        self._snapshots = Snapshots(values, {each: bound.name for each, bound in named})
        self._start = panel.state
        self.names = [bound.name for _, bound in self._axes]
        self._frames: list[tuple[list[int | None], dict[str, Any]]] = []

    def estimate(self) -> tuple[int, int]:
        """Return about how many states and bytes the grid has, from one move of each control."""
        self._show(self._start)
        self._snapshots.take(self._root)
        stops = [self._stops(level) for level in range(len(self._axes))]
        states, size = 1, 0
        for (_, bound), offered in zip(self._axes, stops, strict=True):
            states, known = states * max(1, len(offered)), len(self._values.data)
            others = [at for at in offered if at != bound.read(self._start)]
            if others and self._show(bound.write(self._start, others[len(others) // 2])):
                self._snapshots.take(self._root)
                size += states * len(zlib.compress(b"".join(self._values.data[known:]), 1))
        return states, size * 4 // 3

    def record(self) -> Generator[float, None, dict[str, Any]]:
        """Put the panel through the grid, yielding the share that is done."""
        self._show(self._start)
        fixed = self._fixed()
        tree = yield from self._branch(0, self._start, 0.0, 1.0, {})
        width = len(self._snapshots.slots)
        frames = [frame + [None] * (width - len(frame)) for frame, _ in self._frames]
        varying = [slot for slot in range(width) if len({frame[slot] for frame in frames}) > 1]
        number = self._values.number
        return {
            "widgets": self._snapshots.widgets,
            "slots": list(self._snapshots.slots),
            "first": frames[0],
            "varying": varying,
            "frames": [
                number([[frame[slot] for slot in varying], number(moves)])
                for frame, (_, moves) in zip(frames, self._frames, strict=True)
            ],
            "tree": tree,
            "fixed": fixed,
            "axes": [
                {"name": bound.name, "resets": self._reset_by(level)}
                for level, (_, bound) in enumerate(self._axes)
            ],
            # For each button that does something on the page: the seconds at which it repeats.
            "buttons": {
                bound.name: bound.seconds
                for bound in self._buttons.values()
                if any(bound.name in moves for _, moves in self._frames)
            },
        }

    def _branch(
        self, level: int, state: S, done: float, share: float, shortcuts: dict[str, int]
    ) -> Any:
        """Return a frame's number, or a level of the tree; None if the state cannot be shown.

        A level has a branch for each stop, one in which its control is left alone, and one for each
        button that sets that control in a way of its own, as Best ε does. `shortcuts` has the level
        of each such button so far.
        """
        if not self._show(state):
            return None
        if level == len(self._axes):
            self._frames.append((self._snapshots.take(self._root), self._moves(state, shortcuts)))
            yield done + share
            return len(self._frames) - 1
        (control, bound), stops = self._axes[level], self._stops(level)
        moved = [(widgets.label_of(control, stop), bound.write(state, stop)) for stop in stops]
        pressed = self._shortcuts(bound, state, stops)
        shortcuts = shortcuts | dict.fromkeys(pressed, level)
        share /= 1 + len(moved) + len(pressed)
        alone = yield from self._branch(level + 1, state, done, share, shortcuts)
        node: dict[str, Any] = {"untouched": alone, "branches": [], "shortcuts": []}
        for kind, targets in (("branches", moved), ("shortcuts", pressed.items())):
            for label, target in targets:
                done, branch = done + share, alone
                if target != state:
                    branch = yield from self._branch(level + 1, target, done, share, shortcuts)
                node[kind] += [(label, branch)] * (branch is not None)
        return node

    def _shortcuts(self, bound: Bound[S, C], state: S, stops: list[Any]) -> dict[str, S]:
        """Return where each button leads that sets only this control, from any of its stops."""
        found = {}
        for button in self._buttons.values() if stops else ():
            first, last = (bound.write(state, stops[end]) for end in (0, -1))
            target = button.write(last, None)
            if (
                last != target == button.write(first, None)
                and bound.write(target, stops[-1]) == last
            ):
                found[button.name] = target
        return found

    def _fixed(self) -> list[str]:
        """Return the settings that were left out, in words."""
        return [
            f"{control.description}: {widgets.label_of(control, bound.read(self._start))}"
            for control, bound in self._panel.bound.items()
            if bound.name in self._panel.shown_controls and bound.name not in self.names
            if control.description and control.layout.display != "none" and not control.disabled
            if getattr(control, "value", False) is not False
        ]

    def _show(self, state: S) -> bool:
        """Draw a state in full, and say whether that could be done."""
        if state != self._panel.state:
            self._panel.move_to(History(state.following(self._start)))
        return not self._panel.error

    def _stops(self, level: int) -> list[Any]:
        control, bound = self._axes[level]
        if control.disabled or control.layout.display == "none":
            return []
        return list(
            bound.stops(self._panel.settled()) if bound.stops else widgets.values_of(control)
        )

    def _moves(self, state: S, shortcuts: dict[str, int]) -> dict[str, tuple[int, Any]]:
        """Return the buttons that do only what a control can, with its level and their branch."""
        moves: dict[str, tuple[int, Any]] = {}
        for button, pressed in self._buttons.items():
            if button.disabled or (after := pressed.write(state, None)) == state:
                continue
            for level, (control, bound) in enumerate(self._axes):
                value = bound.read(after)
                if value != bound.read(state) and bound.write(state, value) == after:
                    moves[pressed.name] = level, widgets.label_of(control, value)
            if pressed.name in shortcuts:
                moves[pressed.name] = shortcuts[pressed.name], pressed.name
        return moves

    def _reset_by(self, level: int) -> list[int]:
        """Return the later levels whose controls a move of this one sets anew."""
        self._show(self._start)
        stops, resets = [self._stops(at) for at in range(len(self._axes))], []
        for later in range(level + 1, len(self._axes)):
            if stops[level] and stops[later]:
                hold, move = self._axes[later][1].write, self._axes[level][1].write
                moved = move(hold(self._start, stops[later][0]), stops[level][-1])
                resets += [later] * (hold(moved, stops[later][0]) != moved)
        return resets


def require_small(recorders: Sequence[Recorder]) -> None:
    """Refuse a recording that would be too large, and say what to leave out."""
    states, size = map(sum, zip(*(recorder.estimate() for recorder in recorders), strict=True))
    if states > MOST_STATES or size > MOST_BYTES:
        names = list(dict.fromkeys(name for recorder in recorders for name in recorder.names))
        raise ValueError(
            f"the page would hold about {states:,} states in {math.ceil(size / 1e6):,} MB, and may "
            f"hold {MOST_STATES:,} in {MOST_BYTES // 10**6} MB: leave out one of the controls "
            f"{', '.join(names)}, as in write_html(panel, path, controls={names[1:]})"
        )


def record(widget: Any, *, progress: Reporter = False, stop: Stop = None, **options: Any) -> str:
    """Return a widget's recording as text, for ``explorerReplay`` in `views.replay`.

    The widget is a view, or anything with a ``recording`` method, which is given the `options`.
    """
    values, packed = Values(), []

    def steps() -> Generator[float, None, None]:
        packed.append(values.packed((yield from recording_of(widget, values, **options))))

    # On a thread with no event loop, a panel's work ends before the call that began it returns.
    context, work = copy_context(), steps()

    def step() -> float | None:
        return context.run(lambda: next(work, None))

    with ThreadPoolExecutor(1) as thread, reporting(progress, "Recording", 100) as report:
        try:
            while (share := thread.submit(step).result()) is not None:
                raise_if_stopped(stop)
                report(Progress(int(share * 100), 100, lambda: None))
        finally:
            thread.submit(context.run, work.close)
    return packed[0]


def recording_of(widget: Any, values: Values, **options: Any) -> Generator[float, None, Any]:
    """Record a widget, yielding the share that is done. Without a `recording`, it stands still."""
    if hasattr(widget, "recording"):
        return (yield from widget.recording(values, **options))
    snapshots = Snapshots(values, {})
    first = snapshots.take(widget)
    return {
        "kind": "still",
        "widgets": snapshots.widgets,
        "slots": [*snapshots.slots],
        "first": first,
    }


def part(steps: Generator[float, None, T], index: int, parts: int) -> Generator[float, None, T]:
    """Take steps that are one of several equal parts of the work, and return their result."""
    with closing(steps):
        while True:
            try:
                yield (index + next(steps)) / parts
            except StopIteration as end:
                return end.value


def page_of(widget: Any, *, title: str | None = None, **options: Any) -> str:
    """Return a whole web page that replays a widget."""
    return replay_page(record(widget, **options), title or "Network explorer")
