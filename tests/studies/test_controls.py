import json
import math
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import networkx as nx
import numpy as np
import pytest

import explorer as ex
from explorer.catalogue import ASSEMBLY_PROPERTIES, Reading
from explorer.network.controls.sampling import CONTROL_MODELS, draw_control
from explorer.network.convert import as_network, to_networkx
from explorer.plotting.histograms import Histogram, histogram_grid
from explorer.studies.controls import control_values
from explorer.studies.z_scores import compare, z_scores
from tests.definitions import DEFINITIONS

KARATE = nx.karate_club_graph()


class Pickling(ThreadPoolExecutor):
    """Sends tasks as a cluster would."""

    def submit(self, *call):
        return super().submit(*pickle.loads(pickle.dumps(call)))


@pytest.mark.parametrize("model", CONTROL_MODELS)
@pytest.mark.parametrize("graph", [KARATE, nx.balanced_tree(2, 5), nx.path_graph(3)])
def test_rows_are_the_properties_of_the_controls_drawn(graph, model):
    names = ["efficiency", "diameter", "algebraic_connectivity", "clustering", "betweenness"]
    table = ex.controls(graph, model, 6, seed=1, properties=names)
    rng = np.random.default_rng(1)
    for row in table.to_dict("records"):
        control = to_networkx(draw_control(graph, model, rng))
        assert row == pytest.approx(
            {name: DEFINITIONS[name](control) for name in names}, nan_ok=True
        )


@pytest.mark.parametrize("size", [2_500, 3_500])
def test_controls_that_the_batch_cannot_finish_are_measured_alone(size):
    ring = nx.cycle_graph(size)
    expected = ex.properties(draw_control(ring, "degree", 1), ASSEMBLY_PROPERTIES)
    assert ex.controls(ring, samples=1, seed=1).iloc[0].to_dict() == pytest.approx(expected)


@pytest.mark.parametrize("model", CONTROL_MODELS)
def test_a_seed_gives_the_same_rows_however_they_are_computed(model):
    table = ex.controls(KARATE, model, 1500, seed=1)
    assert table.attrs["complete"]
    with Pickling(3) as executor:
        assert ex.controls(KARATE, model, 1500, seed=1, executor=executor).equals(table)
    rng = np.random.default_rng(1)
    serial = control_values(as_network(KARATE), model, 700, rng, ASSEMBLY_PROPERTIES)
    np.testing.assert_array_equal(serial, table[:700])
    assert not ex.controls(KARATE, model, 1500, seed=2).equals(table)


def test_unusualness_summarises_the_same_controls():
    table = ex.controls(KARATE, samples=300, seed=1)
    study = ex.unusualness(KARATE, samples=300, seed=1)
    own = ex.properties(KARATE, ASSEMBLY_PROPERTIES)
    for (name, value), bars, line in zip(
        own.items(), study.figure.data, study.figure.layout.shapes, strict=True
    ):
        row, column = study.table.loc[name], table[name].round(11)
        assert row.z == pytest.approx((value - column.mean()) / column.std())
        beyond = min((column >= round(value, 11)).sum(), (column <= round(value, 11)).sum())
        assert row.p_value == min(1, 2 * (1 + beyond) / 301)
        assert (sum(bars.y), line.x0) == (300, value)
    np.testing.assert_allclose(z_scores(list(own.values()), table.to_numpy()), study.table.z)


def test_the_histogram_of_clustering_has_a_bar_for_each_number_of_triangles():
    study = ex.unusualness(ex.assemble(seed=1).largest(), seed=1, properties="clustering")
    assert all(study.spec["data"][0]["y"][:8])


def test_the_walk_keeps_its_weights_and_directions_and_the_skeleton_its_own_controls():
    graph = nx.DiGraph(KARATE)
    graph.remove_edges_from([(u, v) for u, v in KARATE.edges if (u + v) % 3])
    names = ["effective_information", nx.reciprocity, "clustering"]
    table = ex.controls(graph, samples=5, seed=1, properties=names)
    walks, skeletons = (
        ex.control_graphs(graph, "degree", 5, 1, of=of) for of in ("walk", "skeleton")
    )
    assert table.to_dict("list") == {
        "effective_information": pytest.approx(list(map(ex.effective_information, walks))),
        "reciprocity": list(map(nx.reciprocity, walks)),
        "clustering": pytest.approx(list(map(DEFINITIONS["clustering"], skeletons))),
    }
    study = ex.unusualness(graph, samples=5, seed=1, properties=names)
    assert study.table["value"].tolist() == list(ex.properties(graph, names).values())
    assert study.table["mean"].tolist() == pytest.approx(table.mean().tolist())


def test_a_model_without_weights_says_that_it_compares_the_skeleton():
    study = ex.unusualness(KARATE, "er", 5, seed=1, properties="effective_information")
    assert study.table.value.item() == ex.effective_information(KARATE, weight=None)
    assert study.figure.layout.xaxis.title.text == "Effective information of the skeleton"


@pytest.mark.shared
def test_the_high_school_is_compared_with_its_published_information(shared):
    graph, _ = ex.read_with_account(shared / "networks/out.moreno_highschool_highschool")
    study = ex.unusualness(graph, samples=5, properties="effective_information")
    assert study.table.value.item() == pytest.approx(3.577962025)


@pytest.mark.parametrize(
    ("graph", "model", "reason"),
    [
        (nx.star_graph(500), "degree", "no edge swap is possible"),
        (nx.complete_graph(30), "degree", "no edge swap is possible"),
        (nx.complete_graph(30), "er", "no other graph"),
        (nx.cycle_graph(5), "degree", "the controls do not vary"),
    ],
)
def test_z_is_undefined_with_a_reason_when_all_controls_are_alike(graph, model, reason):
    study = ex.unusualness(graph, model, 500, seed=1)
    assert study.table.z.isna().all()
    assert (study.table.p_value == 1).all()
    assert study.table.reason.str.contains(reason).all()
    assert [list(bars.y) for bars in study.figure.data] == [[500]] * 4


def test_a_rigid_graph_needs_no_sampling():
    table = ex.controls(nx.star_graph(2000), samples=1_000_000)
    assert (table.diameter == 2).sum() == 1_000_000
    assert "no edge swap" in table.attrs["reason"]


@pytest.mark.parametrize("model", CONTROL_MODELS)
def test_a_graph_without_edges_gives_reasons_and_a_valid_figure(model):
    study = ex.unusualness(nx.empty_graph(1), model, 10)
    assert study.table.reason["algebraic_connectivity"].startswith("undefined")
    assert "NaN" not in json.dumps(study.spec)


def test_values_that_differ_by_rounding_are_ties():
    values = np.array([0.1 + 0.2, 0.3 - 1e-16, 0.2, 0.1] + [0.0] * 15 + [np.nan])
    assert compare(Reading(0.3), values).p_value == 2 * (1 + 2) / (1 + 19)
    assert math.isnan(compare(Reading(0.3), values[:2]).z)


def test_stopping_keeps_the_first_rows():
    stop = Event()
    table = ex.controls(
        KARATE, samples=10**6, seed=1, stop=stop, progress=lambda now: now.done and stop.set()
    )
    assert not table.attrs["complete"]
    np.testing.assert_array_equal(table, ex.controls(KARATE, samples=len(table), seed=1))
    study = ex.unusualness(KARATE, stop=stop, progress=False)
    assert not study.complete
    assert study.table.z.isna().all()
    assert len(study.figure.data) == 4


def test_memory_grows_only_with_the_table():
    def peak(samples):
        tracemalloc.start()
        control_values(as_network(KARATE), "degree", samples, np.random.default_rng(1), "diameter")
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1)
    assert peak(6000) - peak(1000) < 5000 * 32


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": "random"}, "model must be one of 'degree', 'configuration', 'er', not 'random'"),
        ({"samples": 0}, "samples must be a whole number from 1 to 10,000,000, not 0"),
        ({"properties": ["size"]}, "not 'size'"),
        ({"properties": []}, "at least one property"),
        ({"seed": 1.5}, "seed must be a whole number"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    for study in (ex.controls, ex.unusualness):
        with pytest.raises(ValueError, match=message):
            study(KARATE, **arguments)


def test_a_caption_has_no_negative_zero():
    spec = histogram_grid([Histogram("", np.array([-1.0, 1.0]), False, -0.0, -0.01, 1.0, "")])
    assert "<b>0</b></span> · Z = 0.0" in spec["layout"]["annotations"][0]["text"]


@pytest.mark.parametrize("model", CONTROL_MODELS)
def test_a_function_sees_the_names_and_attributes_with_every_model(model):
    graph = nx.relabel_nodes(KARATE, "n{}".format)

    def allies(graph):
        return sum(graph.nodes[other]["club"] == "Mr. Hi" for other in graph["n0"])

    table = ex.controls(graph, model, 5, 1, properties=allies)
    assert table["allies"].tolist() == list(map(allies, ex.control_graphs(graph, model, 5, 1)))
    assert ex.unusualness(graph, model, 5, 1, properties=allies).table["value"].item() == 15


def test_infinite_values_count_in_the_rank_but_give_no_z():
    study = ex.unusualness(nx.path_graph(6), "er", 30, 1, properties=nx.girth)
    girths = ex.controls(nx.path_graph(6), "er", 30, 1, properties=nx.girth)["girth"]
    row, trees = study.table.loc["girth"], np.isinf(girths).sum()
    assert 0 < trees < 15 and row["p_value"] == pytest.approx(2 * (1 + trees) / 31)
    assert math.isnan(row["z"]) and row["reason"] == "some controls are infinite"
    assert sum(study.spec["data"][0]["y"]) == 30 - trees
    json.dumps(study.spec, allow_nan=False)
