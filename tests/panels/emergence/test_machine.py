from dataclasses import replace

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import rule

import explorer as ex
from tests.panels import machine
from tests.panels.using import hear, run_code


class EmergenceMachine(machine.PanelMachine):
    SAVED = "macroscale.json"

    def open(self, **arguments):
        pages = ["groups", "spectrum", "walkers", "export"]
        return ex.EmergencePanel(n=24, pages=pages, properties=["nodes"], **arguments)

    def shown(self, panel):
        scene = panel.settled()
        pictures = [
            (each.positions.round(9).tolist(), each.node_colours, each.title)
            for each in scene.pictures()
        ]
        return scene.scale.groups, pictures, panel.headline(scene), panel.selection

    def record(self, state):
        # A reopened file holds its groups, which `shown` compares.
        return super().record(replace(state, groups=None))

    def check_code(self):
        rebuilt, shown = run_code(self.panel)["scale"], self.panel.scale
        assert rebuilt.micro.pattern == shown.micro.pattern
        assert rebuilt.groups == shown.groups
        assert rebuilt.causal_emergence == pytest.approx(shown.causal_emergence)

    def nodes(self):
        return st.integers(0, self.panel.scale.micro.size - 1)

    @rule(data=st.data(), name=st.sampled_from(["group", "ungroup", None]))
    def select_and_edit(self, data, name):
        page = self.panel.page("groups")
        hear(page.view, event="select", nodes=data.draw(st.lists(self.nodes(), unique=True)))
        if name:
            page.buttons[name].click()

    @rule(data=st.data(), x=st.integers(-3, 3))
    def drag(self, data, x):
        places = [(data.draw(self.nodes()), x / 2, 1.0)]
        hear(self.panel.page("groups").view, event="move", places=places)

    @rule(x=st.sampled_from([-1, 0.3, 0.8, 7.2, 500]))
    def click_the_curve(self, x):
        hear(self.panel.page("groups").chart, event="click", x=x, y=0)


TestEmergenceMachine = EmergenceMachine.TestCase
TestEmergenceMachine.settings = machine.SETTINGS
