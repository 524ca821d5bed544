"""The page that asks whether the graph on show is unusual among its controls."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

import numpy as np

import explorer
from explorer.execution.worker import Task
from explorer.network.controls.sampling import CONTROL_MODELS, draw_control
from explorer.network.layout.positions import layout
from explorer.panels.assembly.scene import Scene
from explorer.panels.assembly.steps import main_picture
from explorer.panels.base import widgets as controls
from explorer.panels.pages import Page, StudyRunner
from explorer.panels.panel import Panel
from explorer.studies.study import Study
from explorer.views.chart import Chart
from explorer.views.network import NetworkView, Picture

SAMPLES = 1000


class UnusualPage(Page):
    """The paper's Figure 1c, following the current step."""

    title = "Is it unusual?"

    def __init__(self, panel: Panel) -> None:
        super().__init__(panel)
        models = [(model.label, name) for name, model in CONTROL_MODELS.items()]
        self.model = controls.choice("Controls", "What the random graphs keep of this one", models)
        self.view, self.chart = NetworkView("ex-short"), Chart("ex-histograms")
        self._drawer, self._runner = self.follower(), StudyRunner(self.follower(), self.chart)
        self._meaning = controls.Words()
        self._asked: tuple = ()
        self.watch([self.model])
        row = controls.box("ex-row", self.model, self._meaning, self._runner.bar)
        self.children = [row, self.view, self.chart]

    def show(self, scene: Scene) -> None:
        """Draw the graph at once, then one control and the histograms of all."""
        network, model, seed = scene.shown.network, self.model.value, scene.settings.seed
        picture, asked = main_picture(scene), (network, model, seed)
        if asked == self._asked and not any(worker.interrupted for worker in self.following):
            self.view.show(picture, self.view.pictures[-1])
            return
        self._asked = asked
        self._meaning.say(CONTROL_MODELS[model].meaning)
        grey = np.full(network.size, -1)
        self.view.show(picture, replace(picture, title="Drawing a control…", tags=grey, legend=()))
        self.chart.fade()

        def draw(task: Task) -> None:
            control = draw_control(network, model, seed)
            beside = Picture(control, layout(control), f"One of {SAMPLES:,} controls", picture.keys)
            task.show(lambda: self.view.show(self.view.pictures[0], beside))

        self._drawer.submit(draw)
        self._runner.start("Controls", partial(_study, network, model, seed))


def _study(network: Any, model: str, seed: int, progress: Any, stop: Event) -> Study:
    return explorer.unusualness(network, model, SAMPLES, seed, progress=progress, stop=stop)
