"""The table of searches for a macroscale, and the one function that runs any of them."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale, as_searched, on_original
from explorer.emergence.search.gradient import GRADIENT_LIMIT, GRADIENT_PARAMETERS, gradient
from explorer.emergence.search.greedy import greedy
from explorer.emergence.search.refined import ROUNDS, refined
from explorer.emergence.spectral.optics import OPTICS_LIMIT, optics_sweep
from explorer.emergence.spectral.scoring import NEGLIGIBLE
from explorer.emergence.spectral.sweep import SMALLEST_GROUP, Sweep, spectral_sweep
from explorer.execution.progress import Progress, Reporter, reporting
from explorer.execution.stopping import Stop, Stopped, stopped
from explorer.network.arguments import Seed, generator, one_of
from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike, as_network
from explorer.network.core import Network
from explorer.network.parameters import Parameter
from explorer.network.stationary import occupancy


@dataclass(frozen=True)
class Method:
    """A search for a macroscale. It has either a `sweep` or a `search`.

    Attributes
    ----------
    label, meaning
        Its name in a panel, and one line on how it works.
    limit
        The most nodes that it takes, or None.
    sweep
        `sweep(network, stop=stop)` returns a Sweep.
    search
        `search(network, rng, stop, report, **options)` returns a label for each node. It may call
        `report(share, labels)` with the share of its work that is done and its best labels.
    parameters
        Its options. Each is checked, and passed to `search` with its default if it is not given.
    """

    label: str
    meaning: str
    limit: int | None = None
    sweep: Callable[..., Sweep] | None = None
    search: Callable[..., Indices] | None = None
    parameters: tuple[Parameter, ...] = ()


METHODS = {
    "spectral": Method(
        "Spectral sweep",
        "Groups nodes whose next steps are alike, at the best threshold ε.",
        sweep=spectral_sweep,
        parameters=(SMALLEST_GROUP,),
    ),
    "refined": Method(
        "Refined",
        "Moves nodes and whole groups while that gains, and never finds less than the sweep.",
        search=refined,
        parameters=(ROUNDS,),
    ),
    "greedy": Method(
        "Greedy",
        "Grows one group at a time, keeping each neighbour that gains.",
        20_000,
        search=greedy,
    ),
    "gradient": Method(
        "Gradient descent",
        "Follows the gradient of a grouping in which membership is a probability.",
        GRADIENT_LIMIT,
        search=gradient,
        parameters=GRADIENT_PARAMETERS,
    ),
    "optics": Method(
        "Eigenvectors and OPTICS",
        "The paper's literal steps: an eigendecomposition, then OPTICS clustering.",
        OPTICS_LIMIT,
        sweep=optics_sweep,
        parameters=(SMALLEST_GROUP,),
    ),
}


def coarse_grain(
    graph: GraphLike,
    method: str = "refined",
    seed: Seed = None,
    *,
    weight: str | None = "weight",
    progress: Reporter = False,
    stop: Stop = None,
    **options: Any,
) -> Macroscale:
    """Search for the grouping of nodes that has the most causal emergence, EI(macro) − EI(micro).

    No search groups a sink, or mixes a closed class with nodes outside it.

    Parameters
    ----------
    graph
        A graph in any form that the package takes. A Macroscale's macro network is searched, and
        the result is stated on its original nodes.
    method
        "refined", which finds the most; "spectral", which is quickest; or the paper's "greedy" (up
        to 20,000 nodes), "optics" (5,000) or "gradient" (2,000).
    seed
        An int, a NumPy Generator or None. "spectral" and "optics" draw nothing.
    weight
        The edge attribute that holds weights. None ignores them.
    progress
        True shows a bar once the work has lasted a second. A function is given a `Progress`, in
        hundredths, whose `result` is the best macroscale so far.
    stop
        A `threading.Event`. Setting it ends the search with the best grouping so far.
    **options
        `min_samples` (2 to 5) for "spectral" and "optics"; `rounds` for "refined"; `optimizer`
        ("adam" or "momentum"), `rate` and `steps` for "gradient".

    Returns
    -------
    Macroscale
        The unchanged network if no grouping that was found gains.

    Examples
    --------
    >>> import networkx as nx
    >>> coarse_grain(nx.star_graph(7), seed=1)
    Macroscale(8 → 2 nodes, 1 group, causal emergence 0.4564 bits, refined)
    """
    entry, rng = METHODS[one_of("method", method, METHODS)], generator(seed)
    options = _checked(method, options)
    graph = as_searched(graph, weight)
    network = as_network(graph)
    if entry.limit is not None:
        require_size(method, network, entry.limit)

    with reporting(progress, "Searching", 100) as report:
        if entry.sweep is not None:
            found = entry.sweep(network, stop=stop).best_for(options.get("min_samples"))[1]
        else:
            labels = np.arange(network.size, dtype=np.int32)

            def result(labels: Indices) -> Macroscale:
                return on_original(_if_it_gains(network, labels, method), graph)

            def advance(share: float, labels: Indices) -> None:
                report(Progress(int(100 * share), 100, partial(result, labels)))

            with suppress(Stopped):
                if entry.search is not None and len(network.walk.weights):
                    occupancy(network, stop)
                    labels = entry.search(network, rng, stop, advance, **options)
            found = _if_it_gains(network, labels, method)
        found = on_original(found, graph)
        if not stopped(stop):
            report(Progress(100, 100, lambda: found))
    return found


def _if_it_gains(network: Network, labels: Indices, method: str) -> Macroscale:
    found = Macroscale.from_labels(network, labels, method)
    return found if found.causal_emergence > NEGLIGIBLE else Macroscale.ungrouped(network, method)


def _checked(method: str, given: dict[str, Any]) -> dict[str, Any]:
    """Return a value for each of a method's parameters."""
    parameters = {parameter.name: parameter for parameter in METHODS[method].parameters}
    if unknown := given.keys() - parameters:
        allowed = ", ".join(map(repr, parameters)) or "none"
        raise ValueError(f"method {method!r} has no option {min(unknown)!r}: it has {allowed}")
    return {
        name: parameter.default if given.get(name) is None else parameter.checked(given[name])
        for name, parameter in parameters.items()
    }
