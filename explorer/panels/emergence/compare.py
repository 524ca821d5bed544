"""The page that sets two searches side by side."""

from __future__ import annotations

from functools import partial
from typing import Any

import numpy as np

import explorer
from explorer.emergence.search.methods import METHODS
from explorer.panels.base import widgets as controls
from explorer.panels.emergence.pictures import matching_tags
from explorer.panels.emergence.scene import Scene
from explorer.panels.pages import Page, StudyRunner
from explorer.views.network import NetworkView, Picture
from explorer.views.table import number


class ComparePage(Page):
    """Two methods' macro-nodes on one network, with their gain, time and agreement."""

    title = "Compare"

    def __init__(self, panel: Any) -> None:
        super().__init__(panel)
        methods = [(method.label, name) for name, method in METHODS.items()]
        self.methods = [controls.choice(side, "A search", methods) for side in ("Left", "Right")]
        self.methods[1].value = "refined"
        self.view, self._runner = NetworkView("ex-medium"), StudyRunner(self.follower())
        self._results = [controls.Words(classes="ex-words ex-result") for _ in self.methods]
        self._agreement = controls.Words(classes="ex-words ex-result")
        self._asked: tuple = ()
        self.watch(self.methods)
        row = controls.box("ex-row", *self.methods, self._runner.bar)
        self.children = [row, self.view, controls.box("ex-pair", *self._results), self._agreement]

    def show(self, scene: Scene) -> None:
        """Run both searches, if the network, the seed or a method has changed."""
        names, seed = [control.value for control in self.methods], scene.settings.seed
        asked = (scene.network, names, seed)
        if asked == self._asked and not self._runner.worker.interrupted:
            return
        self._asked = asked
        self._draw(scene, names, None)
        study = partial(_compare, scene, list(dict.fromkeys(names)), seed)
        self._runner.start("Searching", study, partial(self._draw, scene, names))

    def _draw(self, scene: Scene, names: list[str], study: Any) -> None:
        scales = study.scales if study else {}
        pictures: list[Picture] = []
        for name, words in zip(names, self._results, strict=True):
            tags, figures = None, "…"
            if scale := scales.get(name):
                tags = scale.node_tags
                if pictures and pictures[0].tags is not None:
                    tags = matching_tags(tags, np.asarray(pictures[0].tags))
                seconds = study.table.set_index("method")["seconds"][name]
                time = f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
                gain = number(scale.causal_emergence)
                figures = f"{gain} bits in {time}, leaving {len(scale.tags):,} nodes"
            pictures.append(Picture(scene.network, scene.positions, METHODS[name].label, tags=tags))
            words.say(f"{figures}\n{METHODS[name].meaning}")
        self.view.show(*pictures)
        score = "…"
        if all(name in scales for name in names):
            score = number(explorer.agreement(*(scales[name] for name in names)))
        self._agreement.say(
            f"Agreement: {score}\nThe adjusted Rand index is 1 for equal groups, and 0 by chance."
        )


def _compare(scene: Scene, names: list[str], seed: int, **running: Any) -> Any:
    return explorer.compare_methods(scene.network, names, seed, **running)
