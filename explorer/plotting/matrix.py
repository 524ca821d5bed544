"""The matrix of a random walk, as cells to paint."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network

MOST_ROWS = 320
COLOUR = "#2f7fd8"  # It stands out from both a white and a near-black page.


@dataclass(frozen=True, eq=False)
class Cells:
    """The cells of a matrix that are not zero. Each row or column stands for `block` nodes."""

    side: int
    block: int
    rows: Indices
    columns: Indices
    #: The chance that a walker on a node of the row steps to the column.
    chances: Reals
    #: The least chance that is painted in full colour.
    full: float

    @property
    def opacities(self) -> Reals:
        """How strongly each cell is painted."""
        return _opacity(self.chances / self.full)

    @property
    def legend(self) -> list[tuple[str, str]]:
        """A heading, and three sample chances with their colours as ``#rrggbbaa``."""
        samples = [
            (f"{COLOUR}{int(255 * _opacity(share)):02x}", f"{100 * share * self.full:.3g}%")
            for share in (0.05, 0.25, 1)
        ]
        samples[-1] = COLOUR, samples[-1][1] + "+" * (self.full < 1)
        return [("", "Chance, row to column:"), *samples]


def walk_cells(network: Network, order: Indices) -> Cells:
    """Return the walk's matrix with its nodes in this order, in at most `MOST_ROWS` rows."""
    walk, block = network.walk, -(-network.size // MOST_ROWS)
    row_of = (np.argsort(order) // block).astype(np.int32)
    counts = np.bincount(row_of)
    places = row_of[walk.sources], row_of[walk.indices]
    sums = sparse.csr_array((walk.weights, places), (len(counts),) * 2).tocoo()
    chances = sums.data / counts[sums.row]
    full = float(f"{np.quantile(chances, 0.9):.1g}") if len(chances) else 1.0
    return Cells(len(counts), block, sums.row, sums.col, chances, full)


def _opacity(share: Reals | float) -> Reals:
    return np.clip(np.sqrt(share), 0.12, 1)
