"""Every public function that no other part covers, on small, usual and ten-times-usual inputs."""

import tempfile
import warnings
from collections.abc import Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path

from calls import BY_COUNT, BY_GRAPH, Sample
from families import families, real_networks
from report import Table
from timing import cost, race

import explorer as ex

ELSEWHERE = {"layout", "controls", "ensemble", "read_with_account"}
# Writers of a dense graph this large would take most of the run.
MOST_DENSE_NODES = 100
FOR_COSTLY = ("tree", "huge hubs, weighted", "directed")


def uncovered() -> set[str]:
    """Return the public functions that nothing times. Classes are results, warnings or panels."""
    timed = {label.split(",")[0] for label in BY_GRAPH | BY_COUNT}
    return {name for name in ex.__all__ if name.islower()} - timed - ELSEWHERE


def sizes(usual: int) -> tuple[int, int, int]:
    return max(usual // 5, 8), usual, 10 * usual


def measured(case, subject, warm: bool) -> dict:
    ours = cost(partial(case.call, subject), budget=0.02, warm=warm)
    peers = {name: partial(peer, subject) for name, peer in case.peers.items()}
    return ours | race(ours["ms"], peers)


def graph_rows(networks: Path | None) -> Iterator[dict]:
    samples = {
        size: {name: Sample(graph) for name, graph in families(size, MOST_DENSE_NODES)}
        for size in {size for case in BY_GRAPH.values() for size in sizes(case.usual)}
    }
    files = {name: Sample(graph) for name, graph in real_networks(networks).items()}
    for label, case in BY_GRAPH.items():
        small, _, large = sizes(case.usual)
        inputs = {f"{size:,}": samples[size] for size in sizes(case.usual)}
        if case.costly:
            inputs = {size: {name: of[name] for name in FOR_COSTLY} for size, of in inputs.items()}
        fitting = [name for name in files if len(files[name].graph) <= large]
        largest = sorted(fitting, key=lambda name: -len(files[name].graph))
        inputs["files"] = {name: files[name] for name in largest[: 1 if case.costly else 3]}
        for size, named in inputs.items():
            for name, sample in named.items():
                sample.prepare(case.needs)
                row = {"call": label, "size": size, "input": name}
                yield row | measured(case, sample, warm=size != f"{small:,}")


def count_rows() -> Iterator[dict]:
    for label, case in BY_COUNT.items():
        for size in sizes(case.usual):
            row = {"call": label, "size": f"{size:,}"}
            yield row | measured(case, case.make(size), warm=size >= case.usual)


def tables(networks: Path | None) -> Iterator[Table]:
    if missing := uncovered():
        raise SystemExit(f"no benchmark times {', '.join(sorted(missing))}: add to calls.py")
    networks = networks and networks.resolve()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with warnings.catch_warnings(action="ignore"):
            by_graph, by_count = list(graph_rows(networks)), list(count_rows())
        yield Table("Functions of a graph, by number of nodes", by_graph, grid=True)
        yield Table("Functions of a count", by_count, grid=True)
