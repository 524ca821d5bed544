import json

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer import assemble
from explorer.assembly.record import from_record, to_record


@pytest.mark.parametrize(
    "run",
    [
        lambda: assemble(0),
        lambda: assemble(25, seed=10**30).rewind(7, seed=2),
        lambda: assemble(12, 1, None, seed=1, pool=[nx.petersen_graph()] * 2).erase_history(3),
        lambda: assemble(12, 0, 6, seed=1, pool="stars", merge_draw="clamped"),
        lambda: assemble(5, seed=1).merge(1, 1, [(0, 0), (2, 2)]).extend(4),
    ],
)
def test_a_run_reopens_exactly_and_carries_on(run):
    run = run()
    again = from_record(json.loads(json.dumps(to_record(run))))
    assert again == run and again.extend(3) == run.extend(3)
    assert nx.utils.graphs_equal(again.largest(), run.largest())


def test_a_record_of_format_1_has_only_drawn_steps():
    run = assemble(5, seed=1)
    record = to_record(run)
    for merge in record["merges"]:
        del merge["by_hand"]
    assert from_record(record) == run


def test_the_past_does_not_depend_on_the_stream():
    run = assemble(25, seed=1)
    again = from_record({**to_record(run), "stream": 99})
    assert again == run == again.extend(3).until(25)


def places(data):
    """Yield every (container, key) within nested dicts and lists."""
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


@pytest.mark.parametrize("junk", [-1, 10**30, 1.5, "1", [], {}, [[0, 0, 0]]])
def test_junk_in_any_place_is_a_value_error(junk):
    record = to_record(assemble(3, seed=1))
    for container, key in list(places(record)):
        good, container[key] = container[key], junk
        with pytest.raises(ValueError):
            from_record(record)
        container[key] = good


@given(st.data())
def test_any_small_number_gives_a_value_error_or_a_sound_run(data):
    record = to_record(assemble(6, seed=1))
    container, key = data.draw(st.sampled_from(list(places(record))))
    container[key] = data.draw(st.integers(0, 9))
    try:
        run = from_record(record)
    except ValueError:
        return
    assert [len(run.graph(index)) for index in range(8)] == list(run.sizes)


def test_faults_are_named():
    record = to_record(assemble(3, seed=1))
    record["merges"][1]["pairs"] = [[0, 0], [0, 1]]
    with pytest.raises(ValueError, match="at step 2, node 0 of L is in 2 pairs"):
        from_record(record)
    del record["merges"]
    with pytest.raises(ValueError, match="lacks 'merges'"):
        from_record(record)


def chain(steps, merge):
    record = to_record(assemble(0, pool="triangles"))
    record["merges"] = [{**merge(step), "left": step, "forced": True} for step in range(steps)]
    return {**record, "largest": list(range(steps + 1))}


def test_a_record_cannot_pass_the_node_budget():
    with pytest.raises(ValueError, match="node budget"):
        from_record(chain(100, lambda step: {"right": step, "pairs": [[0, 0]]}))


def test_ancestry_deeper_than_the_recursion_limit():
    run = from_record(chain(3000, lambda step: {"right": 0, "pairs": [[0, 0]]}))
    assert run.largest().degree[0] == 6002
