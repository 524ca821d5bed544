"""Pictures of networks above their macroscales."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from itertools import product

import pandas as pd

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.generators.attachment import attachment_network
from explorer.plotting.gallery import Exhibit, gallery_figure
from explorer.plotting.scales import scale_pictures
from explorer.studies.cases import checked_alphas, listed, shared_seed
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study

MOST_NODES = 5_000


@dataclass(frozen=True, eq=False, repr=False)
class Gallery(Study):
    """A `Study` that also holds the Macroscale of each row of its table."""

    scales: list[Macroscale]


def macroscale_gallery(
    alphas: float | Iterable[float] = (0, 1, 1.5, 2, 3),
    m: int | Iterable[int] = (1, 3),
    n: int = 50,
    seed: Seed = None,
    *,
    method: str = "spectral",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Gallery:
    """Draw preferential attachment graphs above their macroscales: the paper's Figure 2.

    Parameters
    ----------
    alphas : float or list of float
        A column for each.
    m : int or list of int
        Two rows for each.
    n : int
        The number of nodes, at most 5,000.
    seed : int, numpy.random.Generator or None
        With an int, each graph is ``preferential_attachment(n, m, alpha, seed)``.
    method : str
        The search, as for `coarse_grain`.
    executor, progress, stop
        As for `ensemble`.

    Returns
    -------
    Study
        A row per graph: m, alpha, causal_emergence, macro_nodes (groups of two or more) and
        grouped_nodes (the nodes in them). ``.scales`` lists the Macroscales.

    Examples
    --------
    >>> macroscale_gallery(alphas=20, m=1, seed=1).table["macro_nodes"].tolist()
    [1]
    """
    n, columns = whole_number("n", n, 2, MOST_NODES), checked_alphas(alphas)
    rows = [whole_number("m", each, 1, n - 1) for each in listed("m", m)]
    task = partial(_exhibit, n, one_of("method", method, METHODS), shared_seed(seed))

    def combine(exhibits: list[Exhibit]) -> Gallery:
        table = pd.DataFrame(
            [
                (m, alpha, scale.causal_emergence, len(scale.groups), sum(map(len, scale.groups)))
                for m, alpha, scale, *_ in exhibits
            ],
            columns=["m", "alpha", "causal_emergence", "macro_nodes", "grouped_nodes"],
        )
        spec = gallery_figure(exhibits, len(rows), len(columns))
        return Gallery(table, spec, [exhibit.scale for exhibit in exhibits])

    cases = list(product(rows, columns))
    return run_tasks(
        task,
        cases,
        combine,
        label="Gallery",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def _exhibit(n: int, method: str, seed: int, case: tuple[int, float], stop: Stop) -> Exhibit:
    scale = coarse_grain(attachment_network(n, *case, seed), method, seed, stop=stop)
    return Exhibit(*case, scale, *scale_pictures(scale))
