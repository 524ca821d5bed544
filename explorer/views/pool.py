"""The pool of an assembly, as a strip of thumbnails."""

from collections.abc import Callable

import numpy as np
import traitlets

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.views.base import View, asset, script

# A thumbnail is too small to show more.
MOST_LINES = 500


class PoolStrip(View):
    """A button for each graph of the pool."""

    _esm = script("pool.js")
    _css = asset("pool.css")

    #: For each graph: its name, its number of nodes, and its `thumbnail`.
    graphs: traitlets.List = traitlets.List().tag(sync=True)
    #: Places in the pool, under "left", "right", "product", "largest" and "shown".
    roles = traitlets.Dict().tag(sync=True)

    def __init__(self, on_choose: Callable[[int], None]) -> None:
        super().__init__("ex-pool")
        self._choose = on_choose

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
