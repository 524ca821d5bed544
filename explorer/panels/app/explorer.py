"""Every panel, in tabs."""

from __future__ import annotations

from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any, cast

from explorer.network.arguments import one_of
from explorer.panels.assembly.panel import AssemblyPanel
from explorer.panels.assembly.state import AssemblyState
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.opened import Opened
from explorer.panels.base.panel import Panel
from explorer.panels.base.recording import page_of, part
from explorer.panels.base.snapshot import Values
from explorer.panels.base.state import State
from explorer.panels.base.still import show_with_still
from explorer.panels.base.tabs import LazyTabs
from explorer.panels.base.upload import shelved
from explorer.panels.base.widgets import Words
from explorer.panels.emergence.actions import bring
from explorer.panels.emergence.panel import EmergencePanel
from explorer.panels.emergence.state import EmergenceState

# The name of each panel, in the order of the tabs, and the kind of its state.
STATES: dict[str, type[State]] = {"assembly": AssemblyState, "emergence": EmergenceState}


class Explorer(Closing, LazyTabs[Panel]):
    """The assembly and emergence panels in tabs, each built when it is first opened.

    Parameters
    ----------
    panel : {"assembly", "emergence"}
        The tab to open on.
    assembly, emergence : dict, optional
        Arguments for `AssemblyPanel` and `EmergencePanel`.

    Examples
    --------
    >>> len(Explorer(assembly={"steps": 5}).assembly.trajectory)
    5
    """

    def __init__(
        self,
        panel: str = "assembly",
        *,
        assembly: Mapping[str, Any] | None = None,
        emergence: Mapping[str, Any] | None = None,
    ) -> None:
        self._arguments = {"assembly": dict(assembly or {}), "emergence": dict(emergence or {})}
        self._watchers: list[Callable[[object], None]] = []
        assembling = partial(AssemblyPanel, on_send=self._hand_over)
        makers = {
            "Graph assembly": partial(self._make, "assembly", assembling),
            "Causal emergence": partial(self._make, "emergence", EmergencePanel),
        }
        super().__init__(makers, "ex-explorer", list(STATES).index(one_of("panel", panel, STATES)))
        self.content()
        self.observe(self._on_open, "selected_index")
        close_with_cell(self)

    @property
    def assembly(self) -> AssemblyPanel:
        """The assembly panel."""
        return cast(AssemblyPanel, self.content(0))

    @property
    def emergence(self) -> EmergencePanel:
        """The emergence panel."""
        return cast(EmergencePanel, self.content(1))

    @property
    def states(self) -> dict[str, State]:
        """The state of each panel that has one, by name."""
        given = {name: each["state"] for name, each in self._arguments.items() if "state" in each}
        return given | {list(STATES)[index]: panel.state for index, panel in self.built.items()}

    def watch(self, watcher: Callable[[object], None]) -> None:
        """Call `watcher` now, and whenever the open tab, or a state or a scene, changes."""
        self._watchers.append(watcher)
        watcher(None)

    def show_emergence(self, action: Callable[[EmergenceState], EmergenceState]) -> None:
        """Open the emergence panel, and take an action in it."""
        if 1 in self.built or self._arguments["emergence"]:
            self.emergence.apply(action)
        else:
            # A slider reports its first value as it appears, which would undo a later change.
            self._arguments["emergence"] = {"state": action(EmergenceState.from_arguments())}
        self.selected_index = 1

    def recording(
        self, values: Values, each: Callable[..., Any] = Panel.recording, **options: Any
    ) -> Generator[float, None, dict[str, Any]]:
        """Record both panels with ``each(panel, values)``, yielding the share that is done."""
        if any(options.values()):
            raise ValueError("controls and pages can be chosen for one panel, such as .emergence")
        tabs = []
        for index, (name, title) in enumerate(zip(STATES, self.titles, strict=True)):
            steps = each(self.content(index), values)
            tabs.append({"name": name, "title": title, **(yield from part(steps, index, 2))})
        return {"kind": "tabs", "tabs": tabs, "opened": list(STATES)[self.selected_index or 0]}

    def recorded_page(self, **options: Any) -> str:
        """Return a web page in which both panels work with no kernel. See `write_html`."""
        return page_of(self, **options)

    def _ipython_display_(self) -> None:
        show_with_still(self, self.content)

    def _make(self, name: str, kind: Callable[..., Panel]) -> Panel:
        panel = kind(**self._arguments[name])
        panel.watch(self._tell_watchers)
        return panel

    def _on_open(self, change: Mapping[str, Any]) -> None:
        try:
            self.content(change["new"])
        except ValueError as error:
            self.children[change["new"]].children = [Words(str(error), "ex-error")]
        self._tell_watchers(None)

    def _tell_watchers(self, change: object) -> None:
        if self.selected_index in self.built:  # Else it is being made, or could not be.
            for watcher in self._watchers:
                watcher(change)

    def _hand_over(self, opened: Opened) -> None:
        self.show_emergence(lambda state: bring(shelved(state, [opened]), opened))

    def __repr__(self) -> str:
        return "Explorer()"
