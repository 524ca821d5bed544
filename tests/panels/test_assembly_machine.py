from functools import partial

import networkx as nx
from hypothesis import strategies as st
from hypothesis.stateful import rule

import explorer as ex
from explorer.panels.assembly import actions
from tests.panels import machine
from tests.panels.using import run_code


class AssemblyMachine(machine.PanelMachine):
    SAVED = "trajectory.json"

    def open(self, **arguments):
        return ex.AssemblyPanel(5, pages=["lineage", "export"], properties=["nodes"], **arguments)

    def shown(self, panel):
        scene = panel.settled()
        places = scene.shown.positions.round(9).tolist()
        return scene.run, scene.others, scene.name, places, scene.dragged

    def check_code(self):
        rebuilt = run_code(self.panel)
        assert rebuilt["run"] == self.panel.trajectory
        assert nx.utils.graphs_equal(rebuilt["graph"], self.panel.graph)

    @rule(loss=st.integers(1, 5))
    def lose_history(self, loss):
        self.panel.controls["history_loss"].value = loss

    @rule(data=st.data())
    def inspect(self, data):
        index = data.draw(st.integers(0, len(self.panel.scene.pool) - 1))
        self.panel.apply(partial(actions.inspect, index=index))

    @rule(x=st.integers(-3, 3))
    def drag(self, x):
        self.panel.tabs.content(0).on_move({1: (x / 2, 1.0)})


TestAssemblyMachine = AssemblyMachine.TestCase
TestAssemblyMachine.settings = machine.SETTINGS
