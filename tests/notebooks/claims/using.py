"""Working a panel from Python, with only the controls that a student can see."""

import explorer as ex


def settle(panel):
    """Wait for the panel and its open page, and fail if it shows an error."""
    panel.settled()
    for work in panel.tabs.content().computations:
        work.finish()
        assert "error" not in work.bar.state
    assert panel.error == ""
    return panel


def move(panel, **values):
    for name, value in values.items():
        _shown(panel, name).value = value
        settle(panel)
    return panel


def press(panel, name):
    _shown(panel, name).click()
    return settle(panel)


def value(graph, name):
    return ex.properties(graph, name)[name]


def gain(panel):
    return panel.scale.causal_emergence


def _shown(panel, name):
    assert panel.controls[name] in _within(panel), f"the panel does not show {name}"
    return panel.controls[name]


def _within(widget):
    return [widget, *(each for child in getattr(widget, "children", ()) for each in _within(child))]
