"""Finding the rows of a sparse matrix that are copies of each other."""

import numpy as np
from numpy import uint64

from explorer.network.compiled import Indices, Reals


def row_fingerprints(size: int, rows: Indices, columns: Indices, values: Reals) -> np.ndarray:
    """Return a 64-bit hash of each row, whatever the order of its entries."""
    fingerprints = np.zeros(size, uint64)
    np.add.at(
        fingerprints, rows, _scramble(_scramble(values.view(uint64)) + columns.astype(uint64))
    )
    return fingerprints


def _scramble(words: np.ndarray) -> np.ndarray:
    """The output function of SplitMix64."""
    words = (words ^ (words >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    words = (words ^ (words >> uint64(27))) * uint64(0x94D049BB133111EB)
    return words ^ (words >> uint64(31))
