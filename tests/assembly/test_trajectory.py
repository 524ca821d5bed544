import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from explorer import assemble
from explorer.assembly.pools import POOLS
from explorer.network.convert import to_networkx
from tests.literal_assembly import literal_product

runs = st.builds(
    assemble,
    steps=st.integers(0, 14),
    p=st.floats(0, 1),
    max_merges=st.none() | st.integers(1, 8),
    seed=st.integers(0, 2**70),
    pool=st.sampled_from([*POOLS, [nx.complete_graph(7), nx.petersen_graph()]]),
)


def same(first, second):
    return nx.utils.graphs_equal(first, second)


@given(runs)
def test_every_graph_is_the_literal_product_of_its_merge(run):
    pool = [to_networkx(block) for block in run.start]
    for merge in run.merges:
        left, right = pool[merge.left], pool[merge.right]
        assert all(len(set(side)) == len(merge.pairs) for side in zip(*merge.pairs, strict=True))
        assert 1 <= len(merge.pairs) <= (run.max_merges or len(left))
        assert not merge.forced or len(left) == max(map(len, pool))
        pool.append(literal_product(left, right, merge.pairs))
    assert run.sizes == tuple(map(len, pool))
    assert all(same(run.graph(index), graph) for index, graph in enumerate(pool))
    for step in range(len(run) + 1):
        assert len(run.largest(step)) == max(run.sizes[: len(run.start) + step])


@given(runs, st.booleans())
def test_a_join_accounts_for_every_node_and_edge(run, erase):
    run = run.erase_history(1) if erase else run
    for step in range(1, len(run) + 1):
        join = run.join(step)
        left, right, product = map(to_networkx, (join.left, join.right, join.product))
        assert same(product, nx.compose(left, nx.relabel_nodes(right, join.right_nodes.item)))
        assert (join.right_nodes[join.pairs[:, 1]] == join.pairs[:, 0]).all()
        assert join.combined_edges == left.size() + right.size() - product.size()
        assert join.product is run.network(len(run.start) + step - 1)


@pytest.mark.parametrize(
    ("max_merges", "merge_draw", "shares"),
    [
        (2, "uniform", [1, 1]),
        (6, "uniform", [1, 1, 1]),
        (None, "uniform", [1, 1, 1]),
        (6, "clamped", [1, 1, 4]),
    ],
)
def test_each_way_of_drawing_m(max_merges, merge_draw, shares):
    options = {"max_merges": max_merges, "merge_draw": merge_draw, "pool": "triangles"}
    seen = Counter(len(assemble(1, seed=seed, **options).merges[0].pairs) for seed in range(600))
    expected = 600 * np.array(shares) / sum(shares)
    assert stats.chisquare([seen[count] for count in sorted(seen)], expected).pvalue > 0.001


def test_ties_for_the_largest_break_at_random():
    pool = [nx.path_graph(4), nx.path_graph(2), nx.star_graph(3), nx.cycle_graph(4)]
    tied = [assemble(1, p=1, seed=seed, pool=pool) for seed in range(450)]
    for choices in ([run.merges[0].left for run in tied], [run.largest_index(0) for run in tied]):
        assert set(choices) == {0, 2, 3}
        assert stats.chisquare(list(Counter(choices).values())).pvalue > 0.001


@given(runs, st.integers(0, 14))
def test_a_run_continues_as_if_it_had_never_paused(run, step):
    step = min(step, len(run))
    assert run.until(step).extend(len(run) - step) == run


def test_a_longer_run_begins_with_the_shorter_one():
    assert assemble(25, seed=3).extend(5) == assemble(30, seed=3) != assemble(30, seed=4)
    first, second = (np.random.default_rng(1) for _ in range(2))
    assert assemble(10, seed=first).extend(5) == assemble(15, seed=second)


def test_rewinding_keeps_the_past_and_draws_the_rest_anew():
    run = assemble(25, seed=1)
    other = run.rewind(10, seed=1)  # Even the run's own seed gives another future.
    assert len(other) == 25 and other.until(15) == run.until(15)
    assert all(new != old for new, old in zip(other.merges[15:], run.merges[15:], strict=True))
    assert other == run.rewind(10, seed=1) != run.rewind(10, seed=2)
    assert other.extend(5) == assemble(30, seed=1).rewind(15, seed=1)
    assert run.rewind(0) == run == assemble(25, seed=1)


def test_a_rewound_run_does_not_show_the_graphs_of_the_abandoned_future():
    run = assemble(25, seed=1)
    before = [run.network(index) for index in range(27)]
    other = run.rewind(10, seed=2)
    fresh = pickle.loads(pickle.dumps(other))
    assert other.network(16) is before[16]
    assert all(same(other.graph(index), fresh.graph(index)) for index in range(27))


def test_erasing_keeps_the_counts_of_l_and_r_and_nothing_else():
    run = assemble(25, seed=1)
    largest, erased = run.largest(), run.erase_history(seed=2)
    assert erased.erased and not run.erased and erased != run
    for step in range(1, 26):
        old, new = run.join(step), erased.join(step)
        for before, after in ((old.left, new.left), (old.right, new.right)):
            assert (before.size, len(before.indices)) == (after.size, len(after.indices))
            assert nx.is_connected(to_networkx(after))
    assert not same(erased.largest(), largest)
    assert erased.with_history() == run and same(erased.with_history().largest(), largest)
    longer = assemble(30, seed=1).erase_history(seed=2)
    assert erased.extend(5) == longer and same(longer.largest(25), erased.largest())


def test_a_pool_is_taken_as_simple_graphs_and_left_unchanged():
    block = nx.DiGraph([("a", "b", {"weight": -3}), ("b", "a"), ("b", "b"), ("b", "c")])
    before = block.copy()
    assert assemble(5, seed=1, pool=block) == assemble(5, seed=1, pool=[nx.path_graph(3)])
    assert same(block, before)


def test_a_disconnected_pool_assembles_but_cannot_be_erased():
    run = assemble(5, seed=1, pool=[nx.Graph([(0, 1), (2, 3)])])
    assert len(run.largest()) == max(run.sizes)
    with pytest.raises(ValueError, match="graph 0 of the pool has 2 components"):
        run.erase_history()


def test_runs_pickle_without_their_graphs_and_hash_by_value():
    run = assemble(40, seed=1).erase_history(2)
    small = pickle.dumps(run)
    run.largest()
    copy = pickle.loads(pickle.dumps(run))
    assert len(pickle.dumps(run)) < 1.1 * len(small)
    assert len({copy, run}) == 1 and copy.extend(2) == run.extend(2)


def test_threads_get_the_same_graphs():
    run = assemble(50, seed=1)
    with ThreadPoolExecutor(4) as threads:
        networks = list(threads.map(run.network, [51, 50] * 8))
    assert len(set(map(id, networks))) == 2


def test_a_long_run_builds_its_last_graph():
    run = assemble(2000, p=0, max_merges=1, seed=1)
    assert nx.is_tree(run.graph(2001))


def test_a_run_past_the_node_budget_is_refused_however_it_is_reached():
    budget = "past the node budget of 1,000,000"
    with pytest.raises(ValueError, match=budget):
        assemble(10_000, p=1, seed=1)
    run = assemble(0, p=1, seed=1)
    with pytest.raises(ValueError, match=budget):
        while True:
            run = run.extend()
    assert 500_000 < max(run.sizes) <= 1_000_000
    with pytest.raises(ValueError, match=budget):
        for seed in range(50):
            run.rewind(20, seed)


def test_dense_or_many_graphs_within_the_node_budget_meet_the_other_budgets():
    with pytest.raises(ValueError, match="past the edge budget of 10,000,000"):
        assemble(40, p=1, seed=1, pool=np.ones((1000, 1000)))
    with pytest.raises(ValueError, match="past the pool budget of 50,000,000"):
        assemble(10_000, p=0, seed=1, pool=[nx.complete_graph(30)])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: assemble(p=1.5), "p must be a number from 0 to 1, not 1.5"),
        (lambda: assemble(p=float("nan")), "not nan"),
        (lambda: assemble(-1), "steps must be a whole number from 0 to 10,000, not -1"),
        (lambda: assemble(2.5), "not 2.5"),
        (lambda: assemble(max_merges=0), "max_merges must be .* not 0"),
        (lambda: assemble(seed=-1), "seed must be .* not -1"),
        (lambda: assemble(merge_draw="other"), "'uniform', 'clamped', not 'other'"),
        (lambda: assemble(max_merges=None, merge_draw="clamped"), "not None"),
        (lambda: assemble(pool="rings"), "'stars', 'edge', not 'rings'"),
        (lambda: assemble(pool=[]), r"list of graphs, not \[\]"),
        (lambda: assemble(pool=[nx.empty_graph(3)]), "0 edges"),
        (lambda: assemble(5).rewind(6), "loss must be a whole number from 0 to 5, not 6"),
        (lambda: assemble(5).largest(6), "from 0 to 5, not 6"),
        (lambda: assemble(5).join(0), "from 1 to 5, not 0"),
        (lambda: assemble(5).graph(-1), "from 0 to 6, not -1"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
