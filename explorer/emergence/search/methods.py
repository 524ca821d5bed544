"""The table of searches for a macroscale, and the one function that runs any of them."""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.gradient import GRADIENT_LIMIT, gradient
from explorer.emergence.search.greedy import greedy
from explorer.emergence.search.refined import refined
from explorer.emergence.spectral.optics import OPTICS_LIMIT, optics_sweep
from explorer.emergence.spectral.scoring import NEGLIGIBLE
from explorer.emergence.spectral.sweep import Sweep, chosen_min_samples, spectral_sweep
from explorer.emergence.stopping import Stop, occupancy_found
from explorer.network.arguments import Seed, generator, one_of
from explorer.network.compiled import Indices
from explorer.network.convert import GraphLike, as_network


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
        `search(network, rng, stop, **options)` returns a label for each node.
    """

    label: str
    meaning: str
    limit: int | None = None
    sweep: Callable[..., Sweep] | None = None
    search: Callable[..., Indices] | None = None

    @property
    def options(self) -> list[str]:
        """The names of the keyword arguments that `coarse_grain` takes for this method."""
        if self.search is None:
            return ["min_samples"]
        return list(inspect.signature(self.search).parameters)[3:]


METHODS = {
    "spectral": Method(
        "Spectral sweep",
        "Groups nodes whose next steps are alike, at the best threshold ε.",
        sweep=spectral_sweep,
    ),
    "refined": Method(
        "Refined",
        "Starts from the sweep, then moves nodes and whole groups while that gains.",
        search=refined,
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
    ),
    "optics": Method(
        "Eigenvectors and OPTICS",
        "The paper's literal steps: an eigendecomposition, then OPTICS clustering.",
        OPTICS_LIMIT,
        sweep=optics_sweep,
    ),
}


def coarse_grain(
    graph: GraphLike,
    method: str = "refined",
    seed: Seed = None,
    *,
    weight: str | None = "weight",
    stop: Stop = None,
    **options: Any,
) -> Macroscale:
    """Search for the grouping of nodes that has the most causal emergence, EI(macro) − EI(micro).

    No search groups a sink, or mixes a closed class with nodes outside it.

    Parameters
    ----------
    graph
        A NetworkX graph, a NumPy array or a SciPy sparse matrix.
    method
        "refined", which finds the most; "spectral", which is quickest; or the paper's "greedy" (up
        to 20,000 nodes), "optics" (5,000) or "gradient" (2,000).
    seed
        An int, a NumPy Generator or None. "spectral" and "optics" draw nothing.
    weight
        The edge attribute that holds weights. None ignores them.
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
    if unknown := options.keys() - entry.options:
        allowed = ", ".join(map(repr, entry.options)) or "none"
        raise ValueError(f"method {method!r} has no option {min(unknown)!r}: it has {allowed}")
    network = as_network(graph, weight)
    if entry.limit is not None:
        require_size(method, network, entry.limit)

    if entry.sweep is not None:
        min_samples = chosen_min_samples(options.get("min_samples"))
        return entry.sweep(network, stop=stop).best_for(min_samples)[1]
    if entry.search is not None and len(network.walk.weights) and occupancy_found(network, stop):
        found = Macroscale.from_labels(network, entry.search(network, rng, stop, **options), method)
        if found.causal_emergence > NEGLIGIBLE:
            return found
    return Macroscale.ungrouped(network, method)
