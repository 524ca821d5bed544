"""How a network's properties differ between its micro and macro scales."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from functools import partial
from typing import Any

import pandas as pd

from explorer import catalogue
from explorer.catalogue import Names, Property, property_entries
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of
from explorer.network.generators.attachment import attachment_network
from explorer.plotting.across import CHARTS, across_figure
from explorer.studies.cases import checked_alphas, graph_seeds
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study

ALPHAS = tuple(quarter / 4 for quarter in range(-4, 17))


def properties_across_scales(
    alphas: float | Iterable[float] = ALPHAS,
    graphs: int = 40,
    n: int = 150,
    m: int = 1,
    seed: Seed = None,
    *,
    properties: Names = tuple(CHARTS),
    method: str = "spectral",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Study:
    """Measure preferential attachment graphs and their macroscales: the paper's Figure 3.

    Parameters
    ----------
    alphas : float or list of float
        By default −1 to 4, in quarters.
    graphs : int
        The number of graphs at each α.
    n, m : int
        As for `preferential_attachment`.
    seed : int, numpy.random.Generator or None
    properties : str, function, or list of them
        A chart for each. By default, the paper's twelve.
    method : str
        The search, as for `coarse_grain`.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        Charts against α. The table has two rows a graph, with the columns alpha, seed
        (that of the graph and the search), scale ("micro" or "macro") and the properties.

    Examples
    --------
    >>> table = properties_across_scales([0, 3], graphs=5, seed=1).table
    >>> gains = table[table["scale"] == "macro"].groupby("alpha")["causal_emergence"].mean()
    >>> bool(gains[0] < 0.1 and gains[3] > 0.5)
    True
    """
    if not (charted := property_entries(properties)):
        raise ValueError("properties must name at least one property, not []")
    always = ["causal_emergence", "nodes", "effective_information"]
    measured = property_entries([*always, *charted])[1:]  # The search has given the gain.
    task = partial(_both_scales, n, m, one_of("method", method, METHODS), measured)
    values = checked_alphas(alphas)
    # Every α gets its first graph before any gets a second, so a rough figure is soon whole.
    cases = [(alpha, each) for each in graph_seeds(graphs, seed) for alpha in values]

    def combine(pairs: list[list[dict[str, Any]]]) -> Study:
        columns = ["alpha", "seed", "scale", "causal_emergence", *(each.name for each in measured)]
        table = pd.DataFrame([row for pair in pairs for row in pair], columns=columns)
        return Study(table, across_figure(table, values, charted))

    return run_tasks(
        task,
        cases,
        combine,
        label="Scales",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def _both_scales(
    n: int, m: int, method: str, measured: list[Property], case: tuple[float, int], stop: Stop
) -> list[dict[str, Any]]:
    alpha, seed = case
    scale = coarse_grain(attachment_network(n, m, alpha, seed), method, seed, stop=stop)
    levels = ("micro", scale.micro, 0.0), ("macro", scale, scale.causal_emergence)
    return [
        {"alpha": alpha, "seed": seed, "scale": level, "causal_emergence": gain}
        | catalogue.properties(subject, measured)
        for level, subject, gain in levels
    ]
