"""The pool of an assembly, or a graph's ancestors, as a strip of thumbnails."""

from collections.abc import Callable, Sequence

import numpy as np
import traitlets

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.views.base import View, asset, script

# A thumbnail is too small to show more.
MOST_LINES = 500


class PoolStrip(View):
    """A button for each of some graphs, and above them any arrows from one to another."""

    _esm = script("pool.js")
    _css = asset("pool.css")

    #: For each graph: its name, its number of nodes, its `thumbnail`, and a note under the name.
    graphs: traitlets.List = traitlets.List().tag(sync=True)
    #: Places among the graphs, under "left", "right", "product", "largest" and "shown".
    roles = traitlets.Dict().tag(sync=True)
    #: Pairs of places, the earlier first.
    links: traitlets.List = traitlets.List().tag(sync=True)
    #: What the graphs are, and what a click on one does.
    label = traitlets.Unicode("The pool").tag(sync=True)
    hint = traitlets.Unicode("Click to inspect.").tag(sync=True)

    def __init__(self, on_choose: Callable[[int], None], *classes: str, **traits: str) -> None:
        super().__init__("ex-pool", *classes, **traits)
        self._choose = on_choose

    def show(
        self, graphs: list[tuple[str, int, str, str]], roles: dict[str, int], links: Sequence = ()
    ) -> None:
        """Set all that is drawn, in one message."""
        with self.hold_sync():
            self.graphs, self.roles, self.links = graphs, roles, list(links)

    def _on_choose(self, index: int) -> None:
        self._choose(index)


def thumbnail(network: Network, positions: Reals) -> str:
    """Return an SVG path of the edges, within the square from −50 to 50."""
    low, high = positions.min(axis=0), positions.max(axis=0)
    points = (positions - (low + high) / 2) * 100 / max((high - low).max(), 3)
    grain = 1 if network.size <= MOST_LINES else 4
    lines = (np.rint(points / grain).astype(int) * grain)[network.edges()[0]].reshape(-1, 4)
    if len(lines) > MOST_LINES:
        lines = np.unique(lines, axis=0)
        lines = lines[:: -(-len(lines) // MOST_LINES)]
    return "".join("M{} {}L{} {}".format(*line) for line in lines.tolist())
