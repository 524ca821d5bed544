"""Every panel, in tabs."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any

from explorer.network.arguments import one_of
from explorer.panels.assembly.panel import AssemblyPanel
from explorer.panels.base.lifetime import Closing, close_with_cell
from explorer.panels.base.opened import Opened
from explorer.panels.emergence.panel import EmergencePanel
from explorer.panels.pages import LazyTabs

PANELS = ("assembly", "emergence")


class Explorer(Closing, LazyTabs):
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
        makers = {
            "Graph assembly": partial(AssemblyPanel, on_send=self._hand_over, **assembly or {}),
            "Causal emergence": partial(EmergencePanel, **emergence or {}),
        }
        super().__init__(makers, "ex-explorer", PANELS.index(one_of("panel", panel, PANELS)))
        close_with_cell(self)

    @property
    def assembly(self) -> AssemblyPanel:
        """The assembly panel."""
        return self.content(0)

    @property
    def emergence(self) -> EmergencePanel:
        """The emergence panel."""
        return self.content(1)

    def _hand_over(self, opened: Opened) -> None:
        self.emergence.bring(opened)
        self.selected_index = 1

    def __repr__(self) -> str:
        return "Explorer()"
