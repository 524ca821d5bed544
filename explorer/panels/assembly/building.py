"""The page on which the user chooses the next step, freely or to build a target against its par."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from explorer.assembly.gluing import Join
from explorer.assembly.isomorphism import isomorphism
from explorer.assembly.trajectory import Trajectory
from explorer.network.wording import counted
from explorer.panels.assembly import actions, joining
from explorer.panels.assembly.page import AssemblyPage
from explorer.panels.assembly.places import product_positions
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import TARGET, AssemblyState, Draft
from explorer.panels.assembly.targets import TARGETS, Target
from explorer.panels.base import widgets
from explorer.panels.base.store import Store
from explorer.views.network import NetworkView
from explorer.views.pool import PoolStrip


class BuildPage(AssemblyPage):
    """Choose L and R, click the pairs of nodes to merge, see the product, and accept it."""

    title = "Build by hand"
    RECORDABLE = False

    def __init__(self, panel: Store[AssemblyState, AssemblyScene]) -> None:
        super().__init__(panel)
        self._allowed = False
        self.target = self.bind.control(TARGET, write=actions.choose_target)
        self.answer = self.bind.button(
            "answer",
            "Show a shortest history",
            "Build the target in as few joins as there can be",
            lambda state: actions.follow_pathway(state, TARGETS[state.target or ""].pathway),
            visible=lambda state: state.target,
        )
        self.join = self.bind.button(
            "join",
            "Join",
            "Add the product to the pool, as the next step",
            self._editing(self._accept),
            main=True,
            enabled=lambda _: self._allowed,
        )
        self.clear = self.bind.button(
            "clear",
            "Clear pairs",
            "Start again on this step",
            self._editing(lambda state, now: replace(state, draft=Draft(now.left, now.right))),
            enabled=lambda state: (
                state.draft and (state.draft.pairs or state.draft.waiting is not None)
            ),
        )
        self.strips = {
            side: PoolStrip(
                partial(self._choose, side),
                label=f"The choice of {letter}",
                hint=f"Click to make it {letter}.",
            )
            for side, letter in (("left", "L"), ("right", "R"))
        }
        self.view = NetworkView("ex-pairing", on_pick=self._pick)
        self.product = NetworkView("ex-small", placeholder="")
        self._goal = NetworkView("ex-small", placeholder="")
        self._words, self._score = (
            widgets.Words(classes="ex-words ex-step-words"),
            widgets.Words(classes="ex-words ex-result ex-score"),
        )
        self._drawn: tuple = ()
        self.children = [
            widgets.box("ex-row", self.target, self.answer, self._score),
            widgets.box("ex-sides", *self.strips.values()),
            widgets.box("ex-building", self.view, self.product, self._goal),
            widgets.box("ex-row", self.join, self.clear, self._words),
        ]

    def show(self, scene: AssemblyScene) -> None:
        """Draw the pool to choose from, the pairs so far, and what they would make."""
        run, draft = scene.run.until(scene.state.step), _draft(scene)
        target, cards = TARGETS.get(scene.state.target or ""), joining.cards(run, scene.pool)
        for side, strip in self.strips.items():
            strip.show(cards, dict.fromkeys((side, "shown"), getattr(draft, side)))
        if self._drawn == (drawn := (run, draft, target)):
            return
        self._drawn, join = drawn, None
        if draft.pairs and not run.erased:
            join = run.merge(draft.left, draft.right, draft.pairs).join(len(run) + 1)
        self._allowed = join is not None and not (target and join.combined_edges)
        self._draw_pairs(scene, draft)
        self._draw_product(scene, draft, join)
        self._words.say(_advice(run, draft, join, target))
        self._score.say(_score(run, target) if target else "")
        widgets.set_visible(self._goal, bool(target))
        if target:
            self._goal.show(joining.plain_picture(target.network, target.positions, "The target"))

    def _draw_pairs(self, scene: AssemblyScene, draft: Draft) -> None:
        sides = [scene.pool[draft.left], scene.pool[draft.right]]
        names = (joining.graph_name(scene.run, at) for at in (draft.left, draft.right))
        networks, places = [side.network for side in sides], [side.positions for side in sides]
        title = "L ({}) and R ({}): click a node of each".format(*names)
        picture = joining.pairs_picture(networks, places, draft.pairs, title)
        if draft.waiting is not None:
            waiting = {draft.waiting: picture.node_names[draft.waiting]}
            picture = replace(picture, marks={**picture.marks, **waiting})
        # With the same network, the view keeps its zoom from one click to the next.
        for before in self.view.pictures:
            if (before.network.pattern, before.names) == (picture.network.pattern, picture.names):
                picture = replace(picture, network=before.network)
        self.view.show(picture)

    def _draw_product(self, scene: AssemblyScene, draft: Draft, join: Join | None) -> None:
        if join is None:
            title = f"So far: {scene.name}"
            picture = joining.plain_picture(scene.shown.network, scene.shown.positions, title)
        else:
            positions = product_positions(join, scene.pool[draft.left], scene.pool[draft.right])
            title = f"would join into G{scene.state.step + 1}"
            picture = joining.product_picture(join, positions, title)
        self.product.show(picture)

    def _editing(
        self, edit: Callable[[AssemblyState, Draft], AssemblyState]
    ) -> Callable[[AssemblyState], AssemblyState]:
        """Return an action on the step being built, which waits for the pool to be on show."""
        return lambda state: edit(state, _draft(self.panel.settled()))

    def _accept(self, state: AssemblyState, draft: Draft) -> AssemblyState:
        return actions.merge_by_hand(state, draft) if self._allowed and draft.pairs else state

    def _choose(self, side: str, index: int) -> None:
        def choose(state: AssemblyState, now: Draft) -> AssemblyState:
            if index == getattr(now, side):
                return state
            draft = Draft(index, now.right) if side == "left" else Draft(now.left, index)
            return replace(state, draft=draft)

        self.panel.apply(self._editing(choose))

    def _pick(self, picture: int, node: int) -> None:
        def pick(state: AssemblyState, now: Draft) -> AssemblyState:
            sizes = self.panel.settled().run.sizes
            return replace(state, draft=now.clicked(node, sizes[now.left], sizes[now.right]))

        self.panel.apply(self._editing(pick))


def _draft(scene: AssemblyScene) -> Draft:
    """Return the step being built. At first, it joins the graph on show to the pool's first."""
    draft = scene.state.draft
    if draft is None or max(draft.left, draft.right) >= len(scene.pool):
        return Draft(scene.index, 0)
    return draft


def _advice(run: Trajectory, draft: Draft, join: Join | None, target: Target | None) -> str:
    if run.erased:
        return "With history erased, L and R are rewired at random. Untick Erase history to build."
    if draft.waiting is not None:
        other = "R" if draft.waiting < run.sizes[draft.left] else "L"
        return f"Now click the node of {other} to merge it with."
    if join is None:
        return "Choose L and R from the pool. Then click a node of each to pair them."
    words = joining.merging_words(join, f"G{len(run) + 1}")
    if target and join.combined_edges:
        return f"{words} In the game, a join must keep every edge: click a paired node to free it."
    return f"{words} Add more pairs, or click a paired node to free it."


def _score(run: Trajectory, target: Target) -> str:
    """Say how the joins so far stand against the par."""
    par, steps = len(target.joins), range(1, len(run) + 1)
    built = next(
        (s for s in steps if isomorphism(run.join(s).product, target.network) is not None), 0
    )
    if any(run.join(step).combined_edges for step in steps[: built or None]):
        return f"Par is {par}, but a random step has combined edges. Go back before it."
    if not built:
        return f"Par is {par}. So far: {counted(len(run), 'join')}."
    verdict = (
        f"{built - par} over par. Can you do better?"
        if built > par
        else "That is par: no history is shorter."
    )
    return f"Built in {built} joins! {verdict}"
