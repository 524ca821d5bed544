"""Random numbers for compiled code, by position: the i-th number of a stream needs no earlier one.

A stream is an integer, and each of its numbers can serve as a stream in turn. So any step of any
run can be drawn alone, on any worker, with no generator to carry along. The numbers are those of
SplitMix64 (Steele, Lea and Flood, 2014), and do not change with NumPy's version.
"""

import numpy as np
from numpy.typing import NDArray

from explorer.network.arguments import Seed, generator, whole_number
from explorer.network.compiled import compiled

Wholes = NDArray[np.int64]

# Streams that are saved lie below this, so that any JSON reader holds them exactly.
STREAMS = 2**53


def stream_of(seed: Seed) -> int:
    """Return the stream that `seed` stands for. An ordinary whole number stands for itself."""
    if seed is None or isinstance(seed, np.random.Generator):
        return fresh_stream(seed)
    number = whole_number("seed", seed)
    return number if number < STREAMS else fresh_stream(number)


def fresh_stream(seed: Seed) -> int:
    """Draw the first of many consecutive streams, far from those of any other seed."""
    return int(generator(seed).integers(STREAMS // 2))


@compiled
def substream(stream: int, position: int) -> int:
    """Return the 64 random bits at `position`."""
    bits = np.uint64(stream) + np.uint64(position + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))  # type: ignore[return-value]


@compiled
def uniform(stream: int, position: int) -> float:
    """Return the number at `position`, from 0 up to but not including 1."""
    return (substream(stream, position) & (STREAMS - 1)) / STREAMS


@compiled
def distinct(stream: int, population: int, count: int) -> Wholes:
    """Draw `count` different numbers below `population`, in random order."""
    drawn = np.empty(count, np.int64)
    seen = empty_set(count)
    found = position = np.int64(0)
    while found < count:
        number = int(uniform(stream, position) * population)  # type: ignore[arg-type]
        position += 1
        slot = find_slot(seen, number)
        if not seen[slot]:
            seen[slot] = number + 1
            drawn[found] = number
            found += 1
    return drawn


@compiled
def empty_set(capacity: int) -> Wholes:
    """Return a hash table for `capacity` whole numbers. A slot holds its number plus 1, or 0."""
    slots = 4
    while slots < 2 * capacity:
        slots *= 2
    return np.zeros(slots, np.int64)


@compiled
def find_slot(table: Wholes, number: int) -> int:
    """Return the slot that holds `number`, or else the empty one where it belongs."""
    last = len(table) - 1
    slot = substream(number, number) & last
    while table[slot] and table[slot] != number + 1:
        slot = (slot + 1) & last
    return slot
