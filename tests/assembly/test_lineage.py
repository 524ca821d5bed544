from collections import Counter

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import assemble, lineage


def unfolded(run, index, child=None):
    """Yield every graph in the full binary tree of a graph's making, with what it went into."""
    yield index, child
    if index >= len(run.start):
        merge = run.merges[index - len(run.start)]
        yield from unfolded(run, merge.left, index)
        yield from unfolded(run, merge.right, index)


@given(st.integers(0, 15), st.integers(1, 5), st.integers(0, 10**6))
def test_copies_are_counted_by_shape_and_found(steps, max_merges, seed):
    run = assemble(steps, max_merges=max_merges, seed=seed)
    family, largest = lineage(run), run.largest()
    pool = [run.graph(index) for index in range(len(run.sizes))]
    key = {None: None} | {
        index: next(at for at, other in enumerate(pool) if nx.vf2pp_is_isomorphic(graph, other))
        for index, graph in enumerate(pool)
    }
    tree = [(key[one], key[child]) for one, child in unfolded(run, run.largest_index())]
    assert family.copies == Counter(one for one, child in tree if one != child)
    assert list(family.copies)[-1] == key[run.largest_index()]
    assert family.links == sorted({link for link in tree[1:] if link[0] != link[1]})

    covered = nx.Graph()
    for ancestor, count in family.copies.items():
        copies = family.nodes_of(ancestor)
        assert len(copies) == count
        for nodes in copies:
            copy = nx.relabel_nodes(run.graph(ancestor), nodes.item)
            assert len(copy) == run.sizes[ancestor]
            assert all(largest.has_edge(*edge) for edge in copy.edges)
            if ancestor < 2:
                covered.update(copy)
    assert nx.utils.graphs_equal(covered, largest)


def test_erased_history_leaves_no_ancestors():
    family = lineage(assemble(25, seed=1).erase_history(1), 20)
    assert (family.copies, family.links) == ({20: 1}, [])


def test_a_stranger_and_too_many_copies_are_refused():
    with pytest.raises(ValueError, match="not 9"):
        lineage(assemble(10, seed=1), 5).nodes_of(9)
    run = assemble(0, pool=nx.path_graph(2))
    for index in range(30):  # Each graph is two copies of the last, overlapping in all but a node.
        run = run.merge(index, index, [(node, node + 1) for node in range(index + 1)])
    assert lineage(run).copies[0] == 2**30
    with pytest.raises(ValueError, match="choose a later ancestor"):
        lineage(run).nodes_of(0)


def test_one_shape_made_three_ways_is_one_ancestor():
    run = assemble(0).merge(0, 0, [(0, 0)]).merge(0, 0, [(1, 1)])
    family = lineage(run.merge(2, 3, [(0, 0)]).merge(4, 1, [(0, 0)]))
    assert family.copies == {0: 4, 1: 3, 4: 1, 5: 1}
    assert len(family.nodes_of(3)) == 3 and family.joins == 2


def test_graphs_that_colour_refinement_confuses_are_told_apart():
    prism, utilities = nx.circular_ladder_graph(3), nx.complete_bipartite_graph(3, 3)
    again = nx.Graph([(0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (0, 3), (1, 4), (2, 5)])
    run = assemble(0, pool=[prism, utilities, again])
    assert [list(lineage(run, index).copies) for index in range(3)] == [[0], [1], [1]]
