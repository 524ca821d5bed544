"""What stands beside every page: the headline, the offer of a better search, and the groups."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import explorer
from explorer.emergence.macro_nodes import KINDS
from explorer.emergence.search.methods import METHODS, coarse_grain
from explorer.execution.stopping import Stop, raise_if_stopped
from explorer.network.wording import counted
from explorer.panels.base import widgets
from explorer.panels.base.page import Computation
from explorer.panels.emergence import actions, dashboard
from explorer.panels.emergence.page import EmergenceStore
from explorer.panels.emergence.scene import STABILITY, EmergenceScene
from explorer.panels.emergence.state import DEFAULT_METHOD
from explorer.studies.study import Study
from explorer.views.groups import GroupList, Listing, listing_of
from explorer.views.marks import SliderMarks
from explorer.views.table import number

# A method finds clearly less than the default if it falls short by this share and these bits.
CLEAR_SHARE, CLEAR_BITS = 0.1, 0.01


class Summary:
    """Keeps its `widgets` in step with the scene. Their work waits for a slider to rest."""

    def __init__(self, panel: EmergenceStore, on_find: Callable[[list[int]], None]) -> None:
        self._panel = panel
        self.groups, self.marks = GroupList(on_find), SliderMarks("epsilon")
        self.offer = widgets.button("", "Go to the default search", self._take_offer, main=True)
        self.again = widgets.button("Search again", "Run the whole search", self._search_again)
        for button in (self.offer, self.again):
            button.add_class("ex-offer").add_class(widgets.NEEDS_KERNEL)
            widgets.set_visible(button, False)
        self._listing: Computation[Listing] = Computation(panel, self._list)
        self._default: Computation[float] = Computation(panel, lambda _: self._show_offer())
        self._stability: Computation[Study] = Computation(panel, self._shade)
        self.widgets = [self.offer, self.again, self._stability.bar, self.marks, self.groups]

    def show(self, scene: EmergenceScene) -> None:
        """List the groups, and see whether the default search would find more."""
        scale, picture, network, seed = (
            scene.scale,
            scene.laid_out[0],
            scene.network,
            scene.state.seed,
        )

        def default_gain(stop: Stop, **_: object) -> float:
            found = coarse_grain(network, DEFAULT_METHOD, seed, stop=stop)
            raise_if_stopped(stop)
            return found.causal_emergence

        asked = picture, scene.sweep, scene.state.min_samples
        self._listing.run(asked, lambda **_: listing_of(scale, picture))
        if self._rivalled(scene):
            self._default.run((network, seed), default_gain)
        else:
            self._default.drop()
        self._show_offer()
        widgets.set_visible(self.again, scene.cancelled)
        self._measure_stability(scene)

    def _measure_stability(self, scene: EmergenceScene) -> None:
        """Find the shading whichever page is open, since the exports have it too."""
        state = scene.state
        shading = state.colour_by == STABILITY and scene.ladder is not None
        widgets.set_visible(self._stability.bar, shading)
        if shading:
            study = partial(explorer.stability, scene.network, seed=state.seed, method=state.search)
            self._stability.run((scene.search,), study, "Stability")
        else:
            self._stability.drop()

    def _shade(self, study: Study | None) -> None:
        if study and (scene := self._panel.scene) and scene.search:
            scene.search.firmness = study.table["firmness"].to_numpy()
            self._panel.present(scene)

    def _list(self, listing: Listing | None) -> None:
        self.groups.show(listing)
        if listing and self._panel.scene:
            self.marks.values = dashboard.cuts(self._panel.scene)

    def _rivalled(self, scene: EmergenceScene) -> bool:
        """Whether the scene shows another method's result, and the user may change the method."""
        finished = scene.final and scene.searched and not scene.cancelled
        changeable = "method" in self._panel.shown_controls
        return finished and changeable and scene.state.search != DEFAULT_METHOD

    def _show_offer(self) -> None:
        scene, rival, clear = self._panel.scene, self._default.result, False
        if scene and scene.search and rival and self._rivalled(scene):
            shortfall = rival - scene.search.best_for(scene.state).causal_emergence
            if clear := shortfall > max(CLEAR_SHARE * rival, CLEAR_BITS):
                label = METHODS[DEFAULT_METHOD].label
                self.offer.description = f"{label} finds more ({number(rival)} bits)"
        widgets.set_visible(self.offer, clear)

    def _take_offer(self) -> None:
        self._panel.apply(lambda state: actions.choose_method(state, DEFAULT_METHOD))

    def _search_again(self) -> None:
        if (scene := self._panel.scene) and scene.cancelled:
            self._panel.present(replace(scene, search=None))
            self._panel.rebuild()


def headline(scene: EmergenceScene) -> dict[str, str]:
    """Return the words above the table."""
    if not scene.final:
        return {"label": "Causal emergence", "value": "…", "detail": "Searching for macro-nodes"}
    scale, cancelled = scene.scale, scene.searched and scene.cancelled
    gain, grouped = scale.causal_emergence, sum(map(len, scale.members.values()))
    if scale.members:
        detail = f"{counted(grouped, 'node')} in {counted(len(scale.members), 'macro-node')}"
        detail += ", by hand" * (scale.method == "manual")
        detail += f", {KINDS[scale.kind].label.lower()}" * (scale.kind != "stationary")
    elif scene.searched and scene.state.at_best and not cancelled:
        detail = "This method finds no gain"
    else:
        detail = "Nothing is grouped"
    tone = "gain" if gain > 1e-12 else "loss" if gain < -1e-12 else ""
    return {
        "label": "Causal reduction" if tone == "loss" else "Causal emergence",
        "value": f"{'+' * (tone == 'gain')}{number(gain)} bits",
        "detail": detail + " (search cancelled)" * cancelled,
        "tone": tone,
    }
