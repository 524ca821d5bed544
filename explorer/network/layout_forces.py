"""The two moves of a layout: relaxing springs, and parting nodes that touch."""

import math

import numpy as np

from explorer.network.compiled import Indices, Reals, kernel


@kernel
def relax(
    positions: Reals,
    mobility: Reals,
    partners: Indices,
    lengths: Reals,
    stiffness: Reals,
    order: Indices,
    step: float,
    recoil: float,
) -> None:
    """Take one pass of stochastic gradient descent on the stress, one spring at a time.

    A spring's partner moves `recoil` times as far as its node does.
    """
    for slot in order:
        for node in range(len(positions)):
            other = partners[slot, node]
            dx = positions[node, 0] - positions[other, 0]
            dy = positions[node, 1] - positions[other, 1]
            rate = step * stiffness[slot, node]
            rate = (rate if rate < 1 else 1.0) / (1 + recoil)
            pull = rate * (lengths[slot, node] / math.sqrt(dx * dx + dy * dy + 1e-18) - 1)
            positions[node, 0] += pull * mobility[node] * dx
            positions[node, 1] += pull * mobility[node] * dy
            if recoil > 0:
                positions[other, 0] -= pull * recoil * mobility[other] * dx
                positions[other, 1] -= pull * recoil * mobility[other] * dy


def separate(
    positions: Reals, mobility: Reals, parts: Indices, spacing: Reals, passes: int
) -> None:
    """Push apart nodes of one component that are closer than its `spacing`."""
    latest = np.empty(4 << len(positions).bit_length(), np.int32)
    earlier = np.empty(len(positions), np.int32)
    for _ in range(passes):
        latest.fill(-1)
        _separate(positions, mobility, parts, spacing, latest, earlier)


@kernel
def _separate(
    positions: Reals,
    mobility: Reals,
    parts: Indices,
    spacing: Reals,
    latest: Indices,
    earlier: Indices,
) -> None:
    """File nodes in a hashed grid, pushing each against those already in the cells around it."""
    mask = len(latest) - 1
    for node in range(len(positions)):
        gap = spacing[parts[node]]
        column, row = math.floor(positions[node, 0] / gap), math.floor(positions[node, 1] / gap)
        cell = column + 7919 * row + 104729 * parts[node]
        for around in range(9):
            other = latest[(cell + around % 3 - 1 + 7919 * (around // 3 - 1)) & mask]
            for _ in range(8):  # Bounds the work in a pile.
                if other < 0:
                    break
                dx = positions[node, 0] - positions[other, 0]
                dy = positions[node, 1] - positions[other, 1]
                square = dx * dx + dy * dy
                if square < gap * gap and parts[other] == parts[node]:
                    push = 0.5 * (gap / math.sqrt(square + 1e-18) - 1)
                    positions[node, 0] += push * mobility[node] * dx
                    positions[node, 1] += push * mobility[node] * dy
                    positions[other, 0] -= push * mobility[other] * dx
                    positions[other, 1] -= push * mobility[other] * dy
                other = earlier[other]
        earlier[node] = latest[cell & mask]
        latest[cell & mask] = node
