import pytest

import explorer as ex


def test_a_link_restores_the_assembly():
    demo = ex.Demo("")
    panel = demo.explorer.assembly
    for name, value in {"p": 0.75, "seed": 9, "history_loss": 5, "erase_history": True}.items():
        panel.controls[name].value = value
    panel.controls["max_merges"].label = "No limit"
    panel.controls["another_future"].click()
    panel.controls["back"].click()
    other = ex.Demo(demo.link.query).explorer.assembly
    assert (other.trajectory, other.settings.step) == (panel.trajectory, 11)


def test_the_presets_show_what_they_say():
    demo, scales = ex.Demo(""), {}
    for label, button in demo.presets.items():
        button.click()
        scales[label] = demo.explorer.emergence.scale
        assert ex.Demo(demo.link.query).explorer.emergence.scale.groups == scales[label].groups
    assert scales["a tree"].causal_emergence < 0.05
    assert len(scales["a mesoscale"].groups) >= 5
    assert len(scales["one hub"].groups[0]) >= 135


@pytest.mark.parametrize("query", ["p=2", "panel=other", "alpha=nan", "erase_history=maybe"])
def test_a_bad_link_opens_the_default_and_says_why(query):
    panel = ex.Demo(query).explorer.assembly
    assert panel.error.startswith("The link is not followed")
    assert query.split("=")[1] in panel.error
    assert len(panel.trajectory) == 12
