"""Causal emergence and its significance, for a set of networks in one table."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping
from concurrent.futures import Executor
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import networkx as nx
import pandas as pd

from explorer.emergence.limits import require_size
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.execution.stopping import Stop
from explorer.network.arguments import Seed, one_of, whole_number
from explorer.network.controls.rewiring import Rewiring
from explorer.network.convert import GraphLike
from explorer.network.information import effective_information, effectiveness
from explorer.network.pieces import piece_count
from explorer.plotting.gains import survey_figure
from explorer.reading.read import read_with_account
from explorer.studies.cases import shared_seed
from explorer.studies.emergence.significance import (
    MOST_SAMPLES,
    chance_row,
    control_gain,
    searched_by,
    seeded_streams,
    tested_scale,
)
from explorer.studies.running import Reporter, run_tasks
from explorer.studies.study import Study

COLUMNS = {
    "nodes": "Int64",
    "edges": "Int64",
    "directed": "boolean",
    "pieces": "Int64",
    "effective_information": "float64",
    "effectiveness": "float64",
    "causal_emergence": "float64",
    "macro_nodes": "Int64",
    "grouped_nodes": "Int64",
    "samples": "Int64",
    **dict.fromkeys(["mean", "sd", "excess", "z", "p"], "float64"),
    "reason": "object",
    "notes": "object",
}


class _Entry(NamedTuple):
    """A network that is ready to search, or with no `rewiring`, one that could not be opened."""

    facts: dict[str, Any]
    rewiring: Rewiring | None = None
    method: str = ""
    given: Macroscale | None = None


def survey(
    networks: Mapping[Hashable, Any] | Iterable[Any] | str | PathLike[str],
    samples: int = 200,
    seed: Seed = None,
    *,
    method: str | None = None,
    weight: str | None = "weight",
    executor: Executor | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> Study:
    """Search each of several networks, and test its gain as `significance` does.

    Parameters
    ----------
    networks : dict, list or folder
        Graphs or paths, by name in a dict. A folder stands for the files in it. Files are read on
        this machine, as by `read_network`.
    samples : int
        The number of controls for each network. With 0 there is no test.
    seed, method, executor, progress, stop
        As for `significance`. With an int as seed, each row is what `significance` gives.
    weight : str or None
        The edge attribute that holds weights. By default a file's weights are guessed.

    Returns
    -------
    Study
        A row per network: nodes, edges, directed, pieces, effective_information, effectiveness,
        causal_emergence, macro_nodes (groups of two or more), grouped_nodes, samples, and the mean,
        sd, excess, z and p of `significance`. reason says why a network could not be read or
        tested, and notes has what was guessed about its file.

    Examples
    --------
    >>> table = survey({"star": nx.star_graph(7), "empty": nx.Graph()}, samples=0, seed=1).table
    >>> table["macro_nodes"].tolist(), table["reason"]["empty"]
    ([1, <NA>], 'the graph is empty: it has 0 nodes, and needs at least 1')
    """
    named = _named(networks)
    samples, seed = whole_number("samples", samples, 0, MOST_SAMPLES), shared_seed(seed)
    if method is not None:
        one_of("method", method, METHODS)
    opening, sources = partial(_open, method, weight), list(named.values())
    entries = run_tasks(
        opening, sources, list, label="Reading", progress=progress is True, stop=stop
    )
    opened = len(entries) == len(named)
    entries += [_Entry({})] * (len(named) - len(entries))
    ready = {n: entry.rewiring for n, entry in enumerate(entries) if entry.rewiring and opened}
    movable = [number for number, rewiring in ready.items() if not rewiring.rigid]
    # Every network is searched first. Then their controls take turns, so the table fills evenly.
    cases: list[tuple[int, int | None]] = [(number, None) for number in ready]
    cases += [(number, stream) for stream in seeded_streams(seed, samples) for number in movable]

    def combine(results: list[Any]) -> Study:
        unfinished: dict[str, Any] = {"reason": "stopped before it was searched", "notes": ""}
        rows = [unfinished | entry.facts for entry in entries]
        gains: list[list[float]] = [[] for _ in named]
        for (number, _), result in zip(cases, results, strict=False):
            if isinstance(result, dict):
                rows[number] |= result
            else:
                gains[number].append(result)
        for row, own in zip(rows, gains, strict=True):
            row |= {"samples": len(own), **chance_row(row.get("causal_emergence", math.nan), own)}
        names = pd.Index(list(named), name="network", tupleize_cols=False)
        table = pd.DataFrame(rows, names, list(COLUMNS)).astype(COLUMNS)
        return Study(table, survey_figure(table), complete=opened)

    return run_tasks(
        partial(_search, seed),
        [(entries[number], stream) for number, stream in cases],
        combine,
        label="Survey",
        executor=executor,
        progress=progress,
        stop=stop,
        stoppable=True,
    )


def _named(networks: Any) -> dict[Hashable, Any]:
    if isinstance(networks, str | PathLike):
        path = Path(networks).expanduser()
        files = (file for file in path.glob("*") if file.is_file() and file.name[0] != ".")
        networks = sorted(files) if path.is_dir() else [path]
    if (
        not isinstance(networks, Iterable)
        or isinstance(networks, nx.Graph)
        or hasattr(networks, "shape")
    ):
        raise ValueError(
            "networks must be a dict or list of graphs and paths, or a folder, "
            f"not one {type(networks).__name__}"
        )
    if not isinstance(networks, Mapping):
        sources = list(networks)
        names = [Path(each).name if isinstance(each, str | PathLike) else "" for each in sources]
        uses = Counter(names)
        networks = {
            (name if uses[name] == 1 else f"{name} ({number})") if name else number: source
            for number, (name, source) in enumerate(zip(names, sources, strict=True))
        }
    if not networks:
        raise ValueError("networks must hold at least 1 graph or file")
    return dict(networks)


def _open(method: str | None, weight: str | None, graph: GraphLike) -> _Entry:
    facts: dict[str, Any] = {}
    try:
        if isinstance(graph, str | PathLike):
            graph, account = read_with_account(graph, weight=... if weight == "weight" else weight)
            facts["notes"], weight = " ".join(account.guesses), "weight"
        network, method = searched_by(graph, method, weight)
        facts |= {
            "nodes": network.size,
            "edges": len(network.edges()[1]),
            "directed": network.directed,
            "pieces": piece_count(network),
            "effective_information": effective_information(network),
            "effectiveness": effectiveness(network),
        }
        if (limit := METHODS[method].limit) is not None:
            require_size(method, network, limit)
        rewiring = Rewiring.of(network)
    except Exception as error:  # One bad file must not lose the other rows.
        return _Entry(facts | {"reason": str(error) or type(error).__name__})
    return _Entry(facts, rewiring, method, graph if isinstance(graph, Macroscale) else None)


def _search(seed: int, case: tuple[_Entry, int | None], stop: Stop) -> Any:
    """Return the gain of a stream's control, or else columns for the network's row."""
    (_, rewiring, method, given), stream = case
    assert rewiring is not None
    try:
        if stream is not None:
            return control_gain(rewiring, method, seed, stream, stop)
        scale = tested_scale(given, rewiring.network, method, seed, stop)
        gain = scale.causal_emergence
    except ValueError as refusal:  # As of a walk that mixes too slowly to solve.
        return {"reason": str(refusal)}
    return {
        "causal_emergence": gain,
        "macro_nodes": len(scale.members),
        "grouped_nodes": sum(map(len, scale.members.values())),
        "reason": rewiring.rigid,
    }
