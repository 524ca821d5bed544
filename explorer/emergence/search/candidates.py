"""Picking the few groups that a node is likeliest to gain by joining."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy import int64, uint64
from numpy.typing import NDArray

from explorer.emergence.search.flows import Flows
from explorer.emergence.search.incremental_ei import END, Partition
from explorer.network.compiled import Indices, Reals, compiled


class Sampler(NamedTuple):
    """Scratch space, and the state of a random generator.

    Only nodes of one block are offered to each other. `found` holds a node of each group offered.
    """

    blocks: Indices
    found: Indices
    hits: Reals
    state: NDArray[np.uint64]


def new_sampler(blocks: Indices, rng: np.random.Generator) -> Sampler:
    """Return a sampler that is seeded from `rng`."""
    size, state = len(blocks), rng.integers(2**63, size=1, dtype=np.uint64)
    return Sampler(blocks.astype(np.int32), np.empty(size + 2, np.int32), np.zeros(size + 1), state)


@compiled
def draw(state: NDArray[np.uint64], count: int) -> int:
    """Return a random number below `count`, by a linear congruential generator."""
    state[0] = state[0] * uint64(6364136223846793005) + uint64(1442695040888963407)
    return int64((state[0] >> uint64(32)) * uint64(count) >> uint64(32))


@compiled
def nearby_groups(
    flows: Flows, partition: Partition, sampler: Sampler, first: int, samples: int, most: int
) -> int:
    """Put the `most` groups that the removed node's blanket meets most in `found`. Count them.

    The blanket is sampled, by about `samples` steps to a child and back to one of its parents.
    """
    labels, found, hits = partition.labels, sampler.found, sampler.hits
    members = partition.groups[len(labels)].members
    count, node, block = 0, first, sampler.blocks[first]
    while node != END:
        begin = flows.out_starts[node]
        children = flows.out_starts[node + 1] - begin
        budget = (samples + draw(sampler.state, members)) // members
        lists = min(children, budget // 2) + 1
        edge = draw(sampler.state, children)
        for step in range(lists if budget else 0):
            edge = edge + 1 if edge + 1 < children else 0
            child = flows.targets[begin + edge] if step else node
            start = flows.in_starts[child]
            parents = flows.in_starts[child + 1] - start
            taken = min(parents, budget // lists)
            place, other = draw(sampler.state, parents), child
            for turn in range(taken + 1):
                label = labels[other]
                found[count] = other
                allowed = (sampler.blocks[other] == block) & (label != len(labels))
                count += allowed & (hits[label] == 0)
                hits[label] += allowed
                if turn < taken:
                    place = place + 1 if place + 1 < parents else 0
                    other = flows.sources[start + place]
        node = partition.next_node[node]

    kept = min(count, most)
    for place in range(kept if count > most else 0):
        best, highest = place, 0.0
        for later in range(place, count):
            if hits[labels[found[later]]] > highest:
                best, highest = later, hits[labels[found[later]]]
        found[place], found[best] = found[best], found[place]
    for place in range(count):
        hits[labels[found[place]]] = 0.0
    return kept
