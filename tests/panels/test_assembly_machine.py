from functools import partial
from unittest.mock import patch

import networkx as nx
from hypothesis import strategies as st
from hypothesis.stateful import rule

import explorer as ex
from explorer.panels.assembly import actions, lineage
from explorer.panels.assembly.edits import SteerOptions
from tests.panels import machine
from tests.panels.using import hear, run_code

PAGES = ["lineage", "build", "steer", "export"]
SMALL = SteerOptions(steps=3, population=4, min_nodes=5)


class AssemblyMachine(machine.PanelMachine):
    SAVED = "trajectory.json"

    def __init__(self):
        super().__init__()
        self.exits.enter_context(patch.object(lineage, "SEARCH_EDGES", 8))
        self.panel.change(steer=SMALL)
        self.before = self.panel.history

    def open(self, **arguments):
        return ex.AssemblyPanel(5, pages=PAGES, properties=["nodes"], **arguments)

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

    @rule(data=st.data())
    def build_by_hand(self, data):
        page, scene = self.panel.page("build"), self.panel.scene
        sides = [data.draw(st.integers(0, len(scene.pool) - 1)) for _ in "LR"]
        for strip, index in zip(page.strips.values(), sides, strict=True):
            hear(strip, event="choose", index=index)
        left, right = (scene.run.sizes[index] for index in sides)
        for _ in range(data.draw(st.integers(1, 2))):
            for first, count in (0, left), (left, right):
                node = first + data.draw(st.integers(0, count - 1))
                hear(page.view, event="pick", picture=0, node=node)
        if not page.join.disabled and data.draw(st.sampled_from([True, True, False])):
            page.join.click()
            assert self.panel.trajectory.until(scene.state.step) == scene.run.until(
                scene.state.step
            )
            assert self.panel.trajectory.merges[scene.state.step].by_hand

    @rule(onwards=st.booleans())
    def steer_and_adopt(self, onwards):
        page = self.panel.page("steer")
        page.options["onwards"].value = onwards
        if not page.adopt.disabled:
            best = page.computations[0].result.study.best
            page.adopt.click()
            assert self.panel.trajectory.until(self.panel.state.step) == best

    @rule(x=st.integers(-3, 3))
    def drag(self, x):
        self.panel.tabs.content(0).on_move({1: (x / 2, 1.0)})


TestAssemblyMachine = AssemblyMachine.TestCase
TestAssemblyMachine.settings = machine.SETTINGS
