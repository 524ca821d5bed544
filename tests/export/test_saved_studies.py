import io
import pkgutil
from dataclasses import fields
from importlib import import_module

import networkx as nx
import pandas as pd
import pytest
from plotly.io.json import to_json_plotly

import explorer as ex
from explorer import studies
from explorer.export.study_record import CLASSES

GRID = nx.grid_2d_graph(3, 4)
STUDIES = {
    "unusualness": (GRID, "degree", 20),
    "significance": (nx.karate_club_graph(), 5),
    "stability": (GRID, 3),
    "survey": ({"star": nx.star_graph(5), "missing": "no such file"},),
    "steer": ("clustering", 12, 8),
    "atypicality": (3, 10),
    "erased_history": (10, 6),
    "history_loss": (ex.assemble(8, seed=1), 3, 10),
    "parameter_map": ("nodes", (0, 1), (1, 2), 4, 5),
    "macroscale_gallery": (1.5, 1, 12),
    "compare_methods": (GRID, ["spectral", "refined"]),
    "history_and_emergence": (4,),
}


def assert_same(first, second):
    assert type(first) is type(second)
    if isinstance(first, pd.DataFrame):
        pd.testing.assert_frame_equal(first, second, check_exact=True)
        assert first.attrs == second.attrs
    elif isinstance(first, ex.Macroscale):
        assert (first.groups, first.causal_emergence) == (second.groups, second.causal_emergence)
    elif isinstance(first, list | dict):
        assert len(first) == len(second)
        for key in first if isinstance(first, dict) else range(len(first)):
            assert_same(first[key], second[key])
    else:
        assert first == second


@pytest.mark.parametrize("name", STUDIES)
def test_a_study_reopens_whole(name):
    study = getattr(ex, name)(*STUDIES[name], seed=1, progress=False)
    ex.save(study, file := io.BytesIO())
    again = ex.load(io.BytesIO(file.getvalue()))
    assert type(again) is type(study)
    assert to_json_plotly(again.spec) == to_json_plotly(study.spec)
    for field in fields(study):
        if field.name != "spec":
            assert_same(getattr(study, field.name), getattr(again, field.name))


def test_every_class_of_study_can_be_saved():
    for module in pkgutil.walk_packages(studies.__path__, "explorer.studies."):
        import_module(module.name)
    ours = {each for each in ex.Study.__subclasses__() if each.__module__.startswith("explorer.")}
    found = {each.__name__: each.__module__.removeprefix("explorer.studies.") for each in ours}
    assert found | {"Study": "study"} == CLASSES
