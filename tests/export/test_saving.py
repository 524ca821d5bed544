import io
import json
import os
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.network.convert import to_networkx

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("erased", [False, True])
def test_a_trajectory_reopens_with_its_futures(tmp_path, erased):
    run = ex.assemble(12, seed=1)
    run = run.erase_history(3) if erased else run
    futures = [run.rewind(4, seed=seed) for seed in (2, 3)]
    ex.save(run, path := tmp_path / "run.json", futures=futures)
    assert (ex.load(path), ex.load_futures(path)) == (run, futures)
    assert nx.utils.graphs_equal(ex.load(path).largest(), run.largest())


def test_a_macroscale_reopens(tmp_path, scale):
    ex.save(scale, path := tmp_path / "groups.json")
    back = ex.load(path)
    assert nx.utils.graphs_equal(to_networkx(back.micro), to_networkx(scale.micro))
    assert (back.groups, back.causal_emergence) == (scale.groups, scale.causal_emergence)
    assert (back.tags.tolist(), back.micro.directed) == (scale.tags.tolist(), scale.micro.directed)
    assert ex.load_futures(path) == []


def test_names_keep_their_types(tmp_path):
    names = [1, "1", 2.5, (0, ("a", 1)), np.int64(9)]
    ex.save(ex.macroscale(nx.path_graph(names), [names[2:]]), path := tmp_path / "groups.json")
    assert list(ex.load(path).micro.names) == names
    with pytest.raises(ValueError, match=r"frozenset.*cannot be saved"):
        ex.save(ex.macroscale(nx.path_graph([frozenset("a"), 1]), []), path)


def test_a_version_1_trajectory_opens():
    run = ex.load(SAVED / "trajectory-1.json")
    # Two paths of 3 nodes, joined at their middles, and then an edge joined to one of the leaves.
    assert nx.is_isomorphic(run.largest(1), nx.star_graph(4))
    assert sorted(degree for _, degree in run.largest().degree) == [1, 1, 1, 1, 2, 4]
    (future,) = ex.load_futures(SAVED / "trajectory-1.json")
    assert nx.is_isomorphic(future.largest(), nx.star_graph(5))


def test_a_version_1_macroscale_opens():
    scale = ex.load(SAVED / "macroscale-1.json")
    assert (scale.groups, scale.method) == ([{"007", 7, (0, 1)}], "manual")
    assert list(scale.macro.names) == ["hub", "μ3"]
    assert scale.effective_information == pytest.approx(1)
    assert scale.micro.attributes[0] == {"role": "centre"}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 3}, "version 3"),
        ({"format": "other"}, "not saved work"),
        ({"kind": "other"}, "kind must be"),
        ({"nodes": ["a", "a", "b", "c"]}, "distinct"),
        ({"edges": [[0, 9, 1]]}, "not 9"),
        ({"edges": [[0, 1, -1]]}, "not -1"),
        ({"edges": [[0, 1]]}, "an edge must be"),
        ({"groups": [3]}, "damaged"),
        ({"groups": [{"members": [1, 2]}]}, "tag"),
    ],
)
def test_a_damaged_file_is_refused(change, message):
    data = json.loads((SAVED / "macroscale-1.json").read_bytes()) | change
    with pytest.raises(ValueError, match=message):
        ex.load(io.BytesIO(json.dumps(data).encode()))


def test_a_failed_save_keeps_the_earlier_file(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("no space left")

    ex.save(first := ex.assemble(3, seed=1), path := tmp_path / "run.json")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="no space"):
        ex.save(ex.assemble(9, seed=2), path)
    assert ex.load(path) == first
    assert list(tmp_path.iterdir()) == [path]


def test_a_version_2_study_opens():
    test = ex.load(SAVED / "study-2.json")
    assert test.scale.groups == [{1, 2, 3}]
    assert test.table["value"].tolist() == pytest.approx([1 - 0.8112781])
