"""The paper's gradient search, over partitions relaxed to matrices of probabilities."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from scipy import sparse

from explorer.emergence.stopping import Stop, stopped
from explorer.network.arguments import one_of, real_number, whole_number
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.stationary import SINK, occupancy

GRADIENT_LIMIT = 2_000

_TINY = 1e-30
_CONVERGED = 1e-3


def gradient(
    network: Network,
    rng: np.random.Generator,
    stop: Stop,
    *,
    optimizer: str = "adam",
    rate: float | None = None,
    steps: int = 400,
) -> Indices:
    """Climb the relaxed effective information, and give each node its likeliest macro-node.

    `optimizer` is "adam", from a start that leans to the identity, or the paper's "momentum", from
    a random one. `rate` is the learning rate, and `steps` the most that are taken.
    """
    adam = one_of("optimizer", optimizer, ("adam", "momentum")) == "adam"
    rate = (0.2 if adam else 1.0) if rate is None else real_number("rate", rate, 0, 1e6)
    steps = whole_number("steps", steps, 1)
    size = network.size
    update = _adam(rate) if adam else _momentum(rate * size)
    logits = (
        rng.normal(0, NOISE, (size, size)) + (BIAS + np.log(size)) * np.eye(size)
        if adam
        else rng.normal(0, 1, (size, size))
    )
    logits[~_allowed(network)] = -np.inf
    for _ in range(steps):
        if stopped(stop):
            break
        logits += update(relaxed_information(network, logits)[1])
    return logits.argmax(axis=1).astype(np.int32)


NOISE, BIAS = 0.1, 0.0


def relaxed_information(network: Network, logits: Reals) -> tuple[float, Reals]:
    """Return the effective information in nats of a soft grouping, and its gradient.

    Node i is in macro-node μ with probability mᵢμ = softmax(logitsᵢ)μ. The macro walk P is
    Mᵀ·diag(π)·W·M with its rows scaled to sum 1, and row μ counts in both means with the weight
    1 − Πᵢ(1 − mᵢμ), the chance that the macro-node has a member that is not a sink.
    """
    walk = network.walk
    moves = walk.degrees > 0
    visits = occupancy(network).visits * moves
    flows = sparse.csr_array(
        (walk.weights * visits[walk.sources], walk.indices, walk.indptr), walk.matrix.shape
    )

    members = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40.0))
    members[logits == -np.inf] = 0.0
    members /= members.sum(axis=1, keepdims=True)
    spread = flows @ members
    outflow = visits @ members + 1e-300
    chances = members.T @ spread / outflow[:, None]
    misses = np.maximum(1 - members * moves[:, None], 1e-12)
    absence = np.exp(np.log(misses).sum(axis=0))
    weights = (1 - absence) / (1 - absence).sum()

    surprise = np.log(chances + _TINY) - np.log(weights @ chances + _TINY)
    effects = np.einsum("ij,ij->i", chances, surprise)
    value = weights @ effects

    by_flow = (surprise - effects[:, None]) * (weights / outflow)[:, None]
    by_member = spread @ by_flow.T + flows.T @ (members @ by_flow)
    by_member += moves[:, None] * ((effects - value) * absence / (1 - absence).sum()) / misses
    by_member -= np.einsum("ij,ij->i", by_member, members)[:, None]
    return float(value), by_member * members


def _allowed(network: Network) -> np.ndarray:
    """Macro-node μ is open to node μ and, unless that is a sink, to the nodes of its class."""
    from scipy.sparse.csgraph import connected_components

    classes = occupancy(network).classes
    parts = connected_components(network.walk.matrix, directed=False)[1]
    alike = (classes[:, None] == classes) & (parts[:, None] == parts) & (classes != SINK)
    return alike | np.eye(network.size, dtype=bool)


def _adam(rate: float) -> Callable[[Reals], Reals]:
    mean, square, count = 0.0, 0.0, 0

    def update(slope: Reals) -> Reals:
        nonlocal mean, square, count
        mean, square, count = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2, count + 1
        return rate / (1 - 0.9**count) * mean / (np.sqrt(square / (1 - 0.999**count)) + 1e-12)

    return update


def _momentum(rate: float) -> Callable[[Reals], Reals]:
    velocity = 0.0

    def update(slope: Reals) -> Reals:
        nonlocal velocity
        velocity = 0.9 * velocity + rate * slope
        return velocity

    return update
