"""Files of every released format open in the panels."""

from pathlib import Path

import pytest

import explorer as ex
from tests.panels.using import upload

SAVED = Path(__file__).parents[1] / "export" / "saved"


@pytest.mark.parametrize("version", [1, 2])
def test_every_run_of_a_file_is_on_the_chart(version):
    panel, path = ex.AssemblyPanel(1, pages=["export"]), SAVED / f"trajectory-{version}.json"
    upload(panel, path)
    assert (panel.error, panel.trajectory) == ("", ex.load(path))
    assert set(panel.futures) == set(ex.load_futures(path))


def test_a_version_2_run_has_its_state():
    panel = ex.AssemblyPanel(1, pages=["export"])
    upload(panel, SAVED / "trajectory-2.json")
    assert panel.trajectory == ex.assemble(4, seed=7).rewind(2, seed=9)
    assert (panel.state.step, panel.state.chart, panel.state.history_loss) == (3, "nodes", 2)


@pytest.mark.parametrize(
    ("version", "groups", "kind", "dragged"),
    [(1, [{"007", 7, (0, 1)}], "stationary", {}), (2, [{"a", "b"}], "input", {0: (2, 3)})],
)
def test_groups_reopen(version, groups, kind, dragged):
    panel = ex.EmergencePanel(n=5, pages=["export"])
    upload(panel, SAVED / f"macroscale-{version}.json")
    assert (panel.error, panel.scale.groups, panel.scale.kind) == ("", groups, kind)
    assert panel.state.dragged == dragged
