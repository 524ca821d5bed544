"""The two steps of a layout: relaxing springs, and pushing apart nodes that touch."""

import math

import numpy as np

from explorer.network.compiled import Indices, Reals, compiled


@compiled
def relax(positions: Reals, mobility: Reals, ends: Indices, settings: Reals, step: float) -> None:
    """Take one pass of stochastic gradient descent on the stress, one spring at a time.

    The step is implicit, so no spring overshoots. A spring that stands for many pairs moves only
    its first node: if it moved the pivot too, pivots would drift to one side of the picture.
    """
    for spring in range(len(ends)):
        node, other = np.uint32(ends[spring, 0]), np.uint32(ends[spring, 1])
        length, stands_for = settings[spring, 0], settings[spring, 1]
        dx = positions[node, 0] - positions[other, 0]
        dy = positions[node, 1] - positions[other, 1]
        first, second = stands_for * mobility[node], mobility[other] * (stands_for == 1)
        apart = math.sqrt(dx * dx + dy * dy) + 1e-12
        pull = (length - apart) / (apart * (first + second + length * length / step))
        positions[node, 0] += pull * first * dx
        positions[node, 1] += pull * first * dy
        positions[other, 0] -= pull * second * dx
        positions[other, 1] -= pull * second * dy


def separate(positions: Reals, mobility: Reals, parts: Indices, gap: float, passes: int) -> None:
    """Push apart nodes of one component that are closer than `gap`, in at most `passes`."""
    latest = np.empty(4 << len(positions).bit_length(), np.int32)
    earlier = np.empty(len(positions), np.int32)
    for _ in range(passes):
        latest.fill(-1)
        if _separate(positions, mobility, parts, gap, latest, earlier) > 0.9 * gap:
            break


@compiled
def _separate(
    positions: Reals,
    mobility: Reals,
    parts: Indices,
    gap: float,
    latest: Indices,
    earlier: Indices,
) -> float:
    """Push each node away from the earlier ones near it, and return the least distance found.

    `latest` and `earlier` hold a hashed grid of cells, as linked lists.
    """
    mask, closest = len(latest) - 1, gap
    for node in range(len(positions)):
        column, row = math.floor(positions[node, 0] / gap), math.floor(positions[node, 1] / gap)
        cell = column + 7919 * row + 104729 * parts[node]
        for around in range(9):
            other = latest[(cell + around % 3 - 1 + 7919 * (around // 3 - 1)) & mask]
            for _ in range(8):  # Bounds the work where many nodes coincide.
                if other < 0:
                    break
                dx = positions[node, 0] - positions[other, 0]
                dy = positions[node, 1] - positions[other, 1]
                square = dx * dx + dy * dy
                if square < gap * gap and parts[other] == parts[node]:
                    apart = math.sqrt(square) + 1e-12
                    closest = apart if apart < closest else closest
                    push = 0.5 * (gap / apart - 1)
                    positions[node, 0] += push * mobility[node] * dx
                    positions[node, 1] += push * mobility[node] * dy
                    positions[other, 0] -= push * mobility[other] * dx
                    positions[other, 1] -= push * mobility[other] * dy
                other = earlier[other]
        earlier[node] = latest[cell & mask]
        latest[cell & mask] = node
    return closest
