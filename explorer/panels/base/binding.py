"""Controls that show a part of the state, and turn the user's moves into actions."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Generic

from explorer.network.parameters import Parameter
from explorer.panels.base import widgets
from explorer.panels.base.state import C, S
from explorer.panels.base.store import Bound, Store


class Binder(Generic[S, C]):
    """Makes the controls of one panel. Functions of the state may also read `store.scene`."""

    def __init__(self, store: Store[S, C]) -> None:
        self._store = store
        self._showing = False

    def control(
        self,
        parameter: Parameter,
        *,
        read: Callable[[S], Any] | None = None,
        write: Callable[[S, Any], S] | None = None,
        choices: Callable[[S], Mapping[Any, str]] | None = None,
        span: Callable[[S], tuple[float, float]] | None = None,
        stops: Callable[[C], Sequence[Any]] | None = None,
        enabled: Callable[[S], object] | None = None,
        visible: Callable[[S], object] | None = None,
    ) -> Any:
        """Return the list, checkbox, slider or number box that suits a parameter.

        Parameters
        ----------
        parameter : Parameter
        read, write : callable, optional
            ``read(state)`` is the value on show, and ``write(state, value)`` the next state. By
            default, they use the field with the parameter's name.
        choices, span : callable, optional
            A list's options with their labels, or a slider's two ends, if they vary.
        stops : callable, optional
            The values that a recorded page offers in a scene.
        enabled, visible : callable, optional
        """
        name = parameter.name
        read = read or (lambda state: getattr(state, name))
        write = write or (lambda state, value: replace(state, **{name: value}))
        made = widgets.control_for(parameter, listed=choices is not None)

        def show(state: S) -> None:
            if parameter.slider:
                # Sent first: the page would hold a new value within the old range, and report that.
                made.min = min(made.min, math.floor(read(state)))
                made.max = max(made.max, math.ceil(read(state)))
            with made.hold_sync():
                if choices:
                    widgets.set_choices(made, choices(state))
                if parameter.slider:
                    start, end = span(state) if span else parameter.slider[:2]
                    widgets.fit_slider(made, read(state), start, end, parameter.slider[2])
                widgets.set_value(made, read(state))

        def act(state: S, value: Any) -> S:
            if value == read(state):
                return state
            return write(state, value if choices else parameter.checked(value, parameter.label))

        def moved(change: Mapping[str, Any]) -> None:
            if not self._showing:
                value = widgets.chosen(change["new"])
                self._store.apply(lambda state: act(state, value), parameter.slider and name)

        made.observe(moved, "value")
        return self._follow(made, Bound(name, write, read, stops), enabled, visible, show)

    def button(
        self,
        name: str,
        label: str | Callable[[S], str],
        hint: str,
        action: Callable[[S], S],
        *,
        main: bool = False,
        enabled: Callable[[S], object] | None = None,
        visible: Callable[[S], object] | None = None,
    ) -> Any:
        """Return a button that takes an action."""
        made = widgets.button("", hint, lambda: self._store.apply(action), main)

        def show(state: S) -> None:
            made.description = label(state) if callable(label) else label

        bound: Bound[S, C] = Bound(name, lambda state, _: action(state))
        return self._follow(made, bound, enabled, visible, show)

    def _follow(
        self,
        made: Any,
        bound: Bound[S, C],
        enabled: Callable[[S], object] | None,
        visible: Callable[[S], object] | None,
        show: Callable[[S], None],
    ) -> Any:
        def watcher(state: S) -> None:
            before, self._showing = self._showing, True
            try:
                show(state)
            finally:
                self._showing = before
            if enabled:
                made.disabled = not enabled(state)
            if visible:
                widgets.set_visible(made, bool(visible(state)))

        self._store.bound[made] = bound
        made.add_class(f"ex-control-{bound.name}")
        self._store.watch(watcher)
        return made
