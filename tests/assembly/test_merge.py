import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import assemble, lineage


@given(st.integers(0, 8), st.integers(0, 10**6), st.data())
def test_a_step_by_hand_is_networkx_composition(steps, seed, data):
    run = assemble(steps, seed=seed)
    left, right = (data.draw(st.integers(0, steps + 1)) for _ in "LR")
    orders = [data.draw(st.permutations(range(run.sizes[side]))) for side in (left, right)]
    pairs = list(zip(*orders, strict=False))[: data.draw(st.integers(1, 6))]
    merged = run.merge(left, right, pairs)

    names = {second: first for first, second in pairs}
    unpaired = [node for node in run.graph(right) if node not in names]
    names |= {node: run.sizes[left] + place for place, node in enumerate(unpaired)}
    expected = nx.compose(run.graph(left), nx.relabel_nodes(run.graph(right), names))
    assert nx.utils.graphs_equal(merged.graph(steps + 2), expected)
    assert len(merged.largest()) == max(merged.sizes)
    assert merged.until(steps) == run and merged.merges[-1].by_hand


def test_random_steps_follow_and_rewind_draws_it_anew():
    square = assemble(0, seed=1).merge(1, 1, [(0, 0), (2, 2)])
    run = square.extend(6)
    assert run.until(1) == square == run.rewind(6, seed=2).until(1)
    assert not any(merge.by_hand for merge in run.rewind(7, seed=2).merges)
    assert lineage(run, 2).copies == {1: 2, 2: 1}


def test_closing_a_ring_gives_the_largest_graph():
    for seed in range(10):
        assert assemble(0, seed=seed).merge(1, 0, [(0, 0), (2, 1)]).largest().size() == 3


@pytest.mark.parametrize(
    ("left", "right", "pairs", "cause"),
    [
        (2, 0, [(0, 0)], "left, a place in the pool, must be .* from 0 to 1, not 2"),
        (0, -1, [(0, 0)], "right, a place in the pool, must be"),
        (1, 1, [(0, 1), (2, 1)], "node 1 of R is in 2 pairs"),
        (0, 1, [(2, 0)], "a node of L must be .* from 0 to 1, not 2"),
        (0, 1, [], "at least 1"),
        (0, 1, (0, 1), r"list of at least 1 \(node of L, node of R\), not \(0, 1\)"),
    ],
)
def test_a_bad_step_names_its_fault(left, right, pairs, cause):
    with pytest.raises(ValueError, match=cause):
        assemble(0).merge(left, right, pairs)


def test_steps_by_hand_keep_to_the_node_budget():
    run = assemble(0, pool="triangles")
    with pytest.raises(ValueError, match="node budget"):
        for index in range(25):
            run = run.merge(index, index, [(0, 0)])
