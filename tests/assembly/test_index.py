from functools import cache
from importlib.util import find_spec
from itertools import combinations, count
from threading import Event

import networkx as nx
import pytest

from explorer import assemble, assembly_index, lineage
from explorer.assembly import index as index_module

needs_search = pytest.mark.skipif(not find_spec("assembly_theory"), reason="needs the extra")

# A connected graph of six edges has at most seven nodes, so the atlas has them all.
SMALL = [g for g in nx.graph_atlas_g() if 1 <= g.size() <= 6 and nx.is_connected(g)]


@cache
def shape(edges):
    """Return the place in SMALL of the graph with these edges, or None if it is in pieces."""
    graph = nx.Graph(edges)
    return next((at for at, other in enumerate(SMALL) if nx.is_isomorphic(graph, other)), None)


@cache
def histories(place):
    """Return every set of shapes that some way of splitting a graph down to edges makes."""
    edges = tuple(SMALL[place].edges)
    found = set() if len(edges) > 1 else {frozenset()}
    for size in range(1, len(edges) // 2 + 1):
        for part in combinations(edges, size):
            first, second = shape(part), shape(tuple(e for e in edges if e not in part))
            if first is not None and second is not None:
                found |= {a | b | {place} for a in histories(first) for b in histories(second)}
    return found


@needs_search
def test_the_index_is_that_of_brute_force_and_its_pathway_rebuilds_the_graph():
    assert len(SMALL) == 1 + 1 + 3 + 5 + 12 + 30
    for place, graph in enumerate(SMALL):
        found = assembly_index(graph, seconds=60)
        assert found.exact and found.upper == min(map(len, histories(place))) == len(found.pathway)
        assert nx.is_isomorphic(found.pathway.largest(), graph)


def test_the_bounds_with_no_search_hold():
    for place, graph in enumerate(SMALL):
        bounds = assembly_index(graph, seconds=0)
        assert bounds.lower <= min(map(len, histories(place))) <= bounds.upper


@needs_search
@pytest.mark.parametrize(
    ("graph", "joins"),
    [(nx.complete_graph(5), 4), (nx.petersen_graph(), 5), (nx.path_graph("abcdefghijklmnop"), 5)],
)
def test_known_indices(graph, joins):
    found = assembly_index(graph, seconds=60)
    run = found.pathway
    assert (found.lower, found.upper, len(run), run.sizes[0]) == (joins, joins, joins, 2)
    assert nx.is_isomorphic(run.largest(), graph)
    assert not any(run.join(step + 1).combined_edges for step in range(joins))


def test_the_lower_bound_is_within_the_shortest_addition_chain():
    chains, shortest = {(1,)}, {1: 0}
    for length in count(1):
        sums = ((chain, chain[-1] + term) for chain in chains for term in chain)
        chains = {(*chain, total) for chain, total in sums if total <= 64}
        shortest = {chain[-1]: length for chain in chains} | shortest
        if len(shortest) == 64:
            break
    for edges, length in shortest.items():
        assert length - 1 <= assembly_index(nx.path_graph(edges + 1), seconds=0).lower <= length


def test_a_history_bounds_the_index_only_if_no_edges_combine():
    run = assemble(0)
    for index in range(1, 6):
        run = run.merge(index, index, [(0, 0)])
    assert (assembly_index(run, 0).lower, assembly_index(run, 0).upper) == (6, 6)
    overlapping = run.merge(6, 6, [(0, 0), (1, 1)])
    assert assembly_index(overlapping, 0).upper == assembly_index(overlapping.largest(), 0).upper
    assert assembly_index(lineage(overlapping, 6), 0).exact
    assert assembly_index(run.erase_history(1), 0).upper == 32


@needs_search
def test_a_search_that_stalls_is_ended_and_gives_bounds():
    graph, stop = nx.karate_club_graph(), Event()
    stop.set()
    for found in assembly_index(graph, seconds=0.3), assembly_index(graph, 600, stop=stop):
        assert (found.lower, found.upper, found.exact, found.pathway) == (8, 39, False, None)


def test_without_the_package_there_are_bounds_and_a_hint(monkeypatch):
    monkeypatch.setattr(index_module, "find_spec", lambda name: None)
    found = assembly_index(nx.petersen_graph())
    assert (found.lower, found.upper) == (5, 8) and "pip install assembly-theory" in repr(found)


@pytest.mark.parametrize(
    ("graph", "cause"),
    [(nx.empty_graph(3), "0 edges"), (nx.Graph([(0, 1), (2, 3)]), "2 components")],
)
def test_a_graph_with_no_index_is_refused(graph, cause):
    with pytest.raises(ValueError, match=cause):
        assembly_index(graph)
