"""The page that sets two searches side by side."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

import explorer
from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.network.compiled import Indices
from explorer.network.parameters import Parameter
from explorer.panels.base import widgets
from explorer.panels.emergence.page import OTHER_GROUPS, EmergencePage, EmergenceStore
from explorer.panels.emergence.scene import EmergenceScene
from explorer.panels.emergence.search import refusal
from explorer.plotting.picture import Picture
from explorer.views.network import NetworkView
from explorer.views.table import number

if TYPE_CHECKING:
    from explorer.studies.emergence.searches import MethodComparison


class ComparePage(EmergencePage):
    """Two methods' macro-nodes on one network, with their gain, time and agreement."""

    title = "Compare"

    def __init__(self, panel: EmergenceStore) -> None:
        super().__init__(panel)
        labels = {name: method.label for name, method in METHODS.items()}
        self.methods = [
            self.bind.control(Parameter(name, side, "A search", "", choices=labels))
            for name, side in (("left_method", "Left"), ("right_method", "Right"))
        ]
        self.view = NetworkView("ex-compared").add_class(OTHER_GROUPS)
        self._searching = self.computation(self._draw)
        self._look: tuple = ()
        self._results = [widgets.Words(classes="ex-words ex-result") for _ in self.methods]
        self._agreement = widgets.Words(classes="ex-words ex-result")
        row = widgets.box("ex-row", *self.methods, self._searching.bar)
        self.children = [row, self.view, widgets.box("ex-pair", *self._results), self._agreement]

    def show(self, scene: EmergenceScene) -> None:
        """Run both searches, if the network, the seed or a method has changed."""
        network, seed = scene.network, scene.state.seed
        names = [scene.state.left_method, scene.state.right_method]
        able = [name for name in dict.fromkeys(names) if not refusal(name, network)]
        self._searching.run(
            (network, names, seed),
            lambda **running: (
                explorer.compare_methods(network, able, seed, **running) if able else None
            ),
            "Searching",
        )
        if (look := (scene.state.arranged, scene.state.name_by, scene.search)) != self._look:
            self._look = look
            self._draw(self._searching.result)

    def _draw(self, study: MethodComparison | None) -> None:
        if (scene := self.panel.scene) is None:
            return
        names, scales = (scene.state.left_method, scene.state.right_method), {}
        if study:
            scales, seconds = study.scales, study.table.set_index("method")["seconds"]
        pictures: list[Picture] = []
        for name, words in zip(names, self._results, strict=True):
            scale, figures = (
                Macroscale.ungrouped(scene.network, name),
                refusal(name, scene.network) or "…",
            )
            if name in scales:
                scale, gain = scales[name], number(scales[name].causal_emergence)
                figures = (
                    f"{gain} bits in {_time(seconds[name])}, leaving {len(scale.tags):,} nodes"
                )
            if pictures:
                tags = np.empty_like(scale.tags)
                tags[scale.labels] = matching_tags(scale.node_tags, pictures[0].node_tags)
                scale = replace(scale, tags=tags)
            picture = scene.subject.picture(scale, scene.state)
            pictures.append(replace(picture, title=METHODS[name].label))
            meaning, search = METHODS[name].meaning, scene.search
            if name in scales and scene.ladder and search and search.method == name:
                best = number(search.best.causal_emergence)
                meaning += f" The Scale slider improves on it, to {best} bits." * (best != gain)
            words.say(f"{figures}\n{meaning}")
        self.view.show(*pictures)
        score = "none" if any(refusal(name, scene.network) for name in names) else "…"
        if all(name in scales for name in names):
            score = number(explorer.agreement(*(scales[name] for name in names)))
        self._agreement.say(
            f"Agreement: {score}\nThe adjusted Rand index is 1 for equal groups, and 0 by chance."
        )


def matching_tags(tags: Indices, model: Indices) -> Indices:
    """Retag groups so that each has the colour of the group of `model` that it most overlaps."""
    both = (tags >= 0) & (model >= 0)
    overlaps = Counter(zip(tags[both].tolist(), model[both].tolist(), strict=True))
    renamed, taken = np.arange(tags.max() + 2) + model.max() + 1, set()
    for (tag, like), _ in overlaps.most_common():
        if renamed[tag] > model.max() and like not in taken:
            renamed[tag] = like
            taken.add(like)
    renamed[-1] = -1
    return renamed[tags].astype(np.int32)


def _time(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"
