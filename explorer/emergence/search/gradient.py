"""The paper's gradient search, over partitions relaxed to matrices of probabilities."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.flows import Flows, Report, flows_of
from explorer.execution.stopping import Stop, stopped
from explorer.network.compiled import Indices, Reals
from explorer.network.core import Network
from explorer.network.parameters import Parameter
from explorer.network.stationary import SINK

GRADIENT_LIMIT = 2_000
GRADIENT_PARAMETERS = (
    Parameter(
        "optimizer",
        "Optimizer",
        "the rule that turns slopes into steps",
        "adam",
        choices={"adam": "Adam", "momentum": "Momentum, as in the paper"},
    ),
    Parameter("rate", "Step size", "the learning rate", 0.1, 0, 1e6),
    Parameter("steps", "Steps", "the most steps that are taken", 400, 1),
)

_STEPS_PER_CHECK = 20
_CONVERGED = 1e-6
_TINY = 1e-30


def gradient(
    network: Network,
    rng: np.random.Generator,
    stop: Stop,
    report: Report,
    *,
    optimizer: str,
    rate: float,
    steps: int,
) -> Indices:
    """Climb the relaxed effective information, and give each node its likeliest macro-node.

    `optimizer` is "adam", from a start that leans to the identity, or the paper's "momentum", from
    a random one. `rate` is the learning rate, and `steps` the most that are taken. The result is
    the best of the groupings read off along the way.
    """
    flows, size = flows_of(network), network.size
    logits = rng.standard_normal((size, size))
    if optimizer == "adam":
        update, logits = _adam(rate), 0.1 * logits + np.log(20 * size) * np.eye(size)
    else:
        # Effective information is a mean over nodes, so each slope shrinks as 1/n.
        update = _momentum(10 * rate * size)
    logits[~_allowed(network, flows.classes)] = -np.inf

    best, checked = Macroscale.ungrouped(network, "gradient"), -np.inf
    for step in range(1, steps + 1):
        value, slope = relaxed_information(flows, logits)
        logits += update(slope)
        if step % _STEPS_PER_CHECK == 0 or step == steps or stopped(stop):
            found = Macroscale.from_labels(network, logits.argmax(axis=1), "gradient")
            best = max(best, found, key=lambda scale: scale.effective_information)
            if abs(value - checked) < _CONVERGED or stopped(stop):
                break
            checked = value
            report(step / steps, best.labels)
    return best.labels


def relaxed_information(flows: Flows, logits: Reals) -> tuple[float, Reals]:
    """Return the effective information in nats of a soft grouping, and its gradient.

    Node i is in macro-node μ with probability mᵢμ = softmax(logitsᵢ)μ. The macro walk P is
    Mᵀ·diag(π)·W·M with its rows scaled to sum 1, and row μ counts in both means with the weight
    1 − Πᵢ(1 − mᵢμ), the chance that the macro-node has a member that is not a sink.
    """
    matrix = sparse.csr_array((flows.outflows, flows.targets, flows.out_starts), logits.shape)
    visits, moves = matrix.sum(axis=1), flows.classes != SINK

    # The floor keeps products clear of subnormal numbers, which are slow.
    members = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -40.0))
    members[logits == -np.inf] = 0.0
    members /= members.sum(axis=1, keepdims=True)
    spread = matrix @ members
    outflow = visits @ members + 1e-300
    chances = members.T @ spread / outflow[:, None]
    misses = np.maximum(1 - members * moves[:, None], 1e-12)
    absence = np.exp(np.log(misses).sum(axis=0))
    weights = (1 - absence) / (1 - absence).sum()

    surprise = np.log(chances + _TINY) - np.log(weights @ chances + _TINY)
    effects = np.einsum("ij,ij->i", chances, surprise)
    value = weights @ effects

    by_flow = (surprise - effects[:, None]) * (weights / outflow)[:, None]
    by_member = spread @ by_flow.T + matrix.T @ (members @ by_flow)
    by_member += moves[:, None] * ((effects - value) * absence / (1 - absence).sum()) / misses
    by_member -= np.einsum("ij,ij->i", by_member, members)[:, None]
    return float(value), by_member * members


def _allowed(network: Network, classes: Indices) -> NDArray[np.bool_]:
    """Macro-node μ is open to node μ and, unless that is a sink, to those of its class and part."""
    from scipy.sparse.csgraph import connected_components

    parts = connected_components(network.walk.matrix, directed=False)[1]
    alike = (classes[:, None] == classes) & (parts[:, None] == parts) & (classes != SINK)
    return alike | np.eye(network.size, dtype=bool)


def _adam(rate: float) -> Callable[[Reals], Reals]:
    mean, square, count = np.zeros(()), np.zeros(()), 0

    def update(slope: Reals) -> Reals:
        nonlocal mean, square, count
        mean, square, count = 0.9 * mean + 0.1 * slope, 0.999 * square + 0.001 * slope**2, count + 1
        return rate / (1 - 0.9**count) * mean / (np.sqrt(square / (1 - 0.999**count)) + 1e-12)

    return update


def _momentum(rate: float) -> Callable[[Reals], Reals]:
    velocity = np.zeros(())

    def update(slope: Reals) -> Reals:
        nonlocal velocity
        velocity = 0.9 * velocity + rate * slope
        return velocity

    return update
