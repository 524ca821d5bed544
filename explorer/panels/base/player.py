"""A button that takes one action again and again, as an animation."""

from collections.abc import Callable
from typing import Any, Generic

from explorer.panels.base import widgets
from explorer.panels.base.state import S
from explorer.panels.base.store import Bound, Store


class Player(Generic[S]):
    """Takes `advance` at intervals, until a state `rests`, fails, or is changed by anything else.

    All its steps are undone together.
    """

    def __init__(
        self,
        panel: Store[S, Any],
        label: str,
        hint: str,
        seconds: float,
        advance: Callable[[S], S],
        rests: Callable[[S], bool],
    ) -> None:
        self._panel, self._label, self._worker = panel, label, panel.new_worker()
        self.seconds, self.advance, self.rests = seconds, advance, rests
        self.button = widgets.button(label, hint, self._toggle)
        panel.bound[self.button] = Bound(label.lower(), lambda s, _: advance(s), seconds=seconds)
        self._expected: S | None = None
        panel.watch(self._follow)

    def pause(self) -> None:
        """Stop playing."""
        self._worker.drop()
        self._expected, self.button.description = None, self._label

    def _toggle(self) -> None:
        if self._expected is not None:
            return self.pause()
        self._expected, self.button.description = self._panel.state, "Pause"
        self._worker.repeat(self.seconds, self._tick)

    def _tick(self) -> None:
        panel = self._panel
        if panel.scene and panel.scene.state == panel.state:  # Else the last step is not drawn yet.
            self._expected = self.advance(panel.state).following(panel.state)
            panel.apply(self.advance, self)
            if self.rests(panel.state):
                self.pause()

    def _follow(self, state: S) -> None:
        if self._expected is not None and state.with_view_of(self._expected) != self._expected:
            self.pause()
