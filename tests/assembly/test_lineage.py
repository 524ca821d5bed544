import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import assemble, lineage
from explorer.assembly.record import from_record, to_record


def unfolded(run, index):
    """Yield every graph in the full binary tree of a graph's making."""
    yield index
    if index >= len(run.start):
        merge = run.merges[index - len(run.start)]
        yield from unfolded(run, merge.left)
        yield from unfolded(run, merge.right)


@given(st.integers(0, 15), st.integers(1, 5), st.integers(0, 10**6))
def test_copies_are_counted_and_found(steps, max_merges, seed):
    run = assemble(steps, max_merges=max_merges, seed=seed)
    family, largest = lineage(run), run.largest()
    tree = list(unfolded(run, run.largest_index()))
    assert family.copies == {index: tree.count(index) for index in tree}
    made = [(index, run.merges[index - 2]) for index in tree if index >= 2]
    links = {(parent, index) for index, merge in made for parent in (merge.left, merge.right)}
    assert family.links == sorted(links)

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
    doubling = {"pairs": [[0, 0], [1, 1]], "forced": True}  # An edge merged wholly with itself.
    record = to_record(assemble(0, pool=nx.path_graph(2)))
    record["merges"] = [{"left": step, "right": step, **doubling} for step in range(70)]
    crowded = lineage(from_record({**record, "largest": list(range(71))}))
    assert crowded.copies[0] == 2**70
    with pytest.raises(ValueError, match="choose a later ancestor"):
        crowded.nodes_of(0)
