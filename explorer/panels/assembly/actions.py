"""What the user can do in the assembly panel. Each action gives the next state."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from explorer.assembly.trajectory import Trajectory
from explorer.panels.assembly.edits import Edit, Hand, Rewind, Steered
from explorer.panels.assembly.state import OWN, AssemblyState, Draft, Future, Trunk
from explorer.panels.base.opened import Opened

MOST_ABANDONED = 20
BY_HAND = "By hand"


def go_to(state: AssemblyState, step: int) -> AssemblyState:
    """Move the timeline, drawing further steps if it is too short."""
    trunks, at = list(state.trunks), state.future.trunk
    trunks[at] = replace(trunks[at], steps=max(step, state.steps))
    return replace(state, step=max(0, step), trunks=tuple(trunks), inspected=None)


def step_by(state: AssemblyState, steps: int) -> AssemblyState:
    """Move forwards or back."""
    return go_to(state, state.step + steps)


def inspect(state: AssemblyState, index: int | None) -> AssemblyState:
    """Show a graph of the pool, or with None, the largest."""
    return replace(state, inspected=index)


def switch_to(state: AssemblyState, future: Future) -> AssemblyState:
    """Follow another future. The current one stays on the chart."""
    abandoned = tuple(each for each in state.futures if each.rewind)[-MOST_ABANDONED:]
    steps = state.trunks[future.trunk].steps
    return replace(state, future=future, abandoned=abandoned, step=steps, inspected=None)


def lose_history(state: AssemblyState, loss: int) -> AssemblyState:
    """Draw the last `loss` steps anew, in the future that was last followed."""
    original = state.future.original
    if not loss:
        return switch_to(state, original) if state.future.rewind else state
    followed = [each for each in (*state.abandoned, state.future) if each.original == original]
    draws = [each.rewind.draw for each in followed if each.rewind] or [1]
    future = Future(original.trunk, Rewind(state.steps - loss, draws[-1]))
    return replace(state, future=future, step=state.steps, inspected=None)


def another_future(state: AssemblyState) -> AssemblyState:
    """Draw the lost steps anew, once more."""
    if not (rewind := state.future.rewind):
        return state
    draw = 1 + max(each.rewind.draw for each in state.futures if each.rewind)
    return switch_to(state, Future(state.future.trunk, Rewind(rewind.after, draw)))


def return_to_original(state: AssemblyState) -> AssemblyState:
    """Follow the run that the history loss abandoned."""
    return lose_history(state, 0)


def restart(state: AssemblyState, **rules: Any) -> AssemblyState:
    """Change the rules or the seed, which begins another run with the same history loss."""
    if all(getattr(state, name) == value for name, value in rules.items()):
        return state
    rewind = state.future.rewind
    return replace(
        state,
        **rules,
        trunks=(Trunk(state.steps),),
        file=None,
        future=Future(0, Rewind(rewind.after) if rewind else None),
        abandoned=(),
        inspected=None,
        target=None if rules.get("pool", "edge") != "edge" else state.target,
    )


def use_blocks(state: AssemblyState, blocks: list[Opened]) -> AssemblyState:
    """Begin a run from the user's own graphs."""
    return restart(state, pool=OWN, blocks=tuple(blocks))


def choose_pool(state: AssemblyState, pool: str) -> AssemblyState:
    """Begin a run from a named pool, or from all that was uploaded."""
    if pool == OWN:
        return use_blocks(state, list(state.blocks or state.uploads.values()))
    return restart(state, pool=pool, blocks=())


def reset(state: AssemblyState) -> AssemblyState:
    """Go back to the starting pool and the original future."""
    given = [trunk for trunk in state.trunks if not trunk.edits]
    trunks = tuple(Trunk(state.first_steps) if each.place is None else each for each in given)
    return replace(state, trunks=trunks, future=Future(), abandoned=(), step=0, inspected=None)


def merge_by_hand(state: AssemblyState, draft: Draft) -> AssemblyState:
    """Take a chosen step after the one on show. A run that went further stays on the chart."""
    edit, at = Hand(state.step, draft.left, draft.right, draft.pairs), state.future.trunk
    trunk = state.trunks[at]
    if state.future.rewind or state.step < trunk.steps or not trunk.name.startswith(BY_HAND):
        return _branch(state, [edit], BY_HAND)
    longer = replace(trunk, steps=edit.end, edits=(*trunk.edits, edit))
    trunks = (*state.trunks[:at], longer, *state.trunks[at + 1 :])
    return replace(state, trunks=trunks, step=edit.end, inspected=None)


def adopt(state: AssemblyState, edit: Steered) -> AssemblyState:
    """Follow a steered run, and open the page on which to step through it."""
    return replace(_branch(state, [edit], "Steered"), page="steps")


def choose_target(state: AssemblyState, target: str | None) -> AssemblyState:
    """Begin a game from a single edge, or with None, end it and keep the run."""
    if target is None:
        return replace(state, target=None)
    fresh = reset(restart(state, pool="edge", blocks=()))
    return replace(fresh, target=target, erase_history=False, draft=Draft(0, 0))


def follow_pathway(state: AssemblyState, pathway: Trajectory) -> AssemblyState:
    """Follow a history that starts from one edge, and open the page on which to step through it."""
    edits = [Hand(at, each.left, each.right, each.pairs) for at, each in enumerate(pathway.merges)]
    return replace(_branch(restart(state, pool="edge", blocks=()), edits, "Shortest"), page="steps")


def _branch(state: AssemblyState, edits: Sequence[Edit], name: str) -> AssemblyState:
    """Follow a new trunk: the run on the timeline, up to where these edits take over."""
    trunk, rewind = state.trunks[state.future.trunk], state.future.rewind
    kept = list(trunk.edits)
    for edit in [rewind, *edits] if rewind else edits:
        kept = [*(earlier for earlier in kept if earlier.after < edit.after), edit]
    new = Trunk(kept[-1].end, trunk.place, tuple(kept))
    trunks = list(state.trunks)
    same = (
        at for at, each in enumerate(trunks) if (each.place, each.edits) == (new.place, new.edits)
    )
    if (at := next(same, len(trunks))) == len(trunks):
        count = sum(each.name.startswith(name) for each in trunks)
        trunks.append(replace(new, name=f"{name} {count + 1}" if count else name))
    state = switch_to(replace(state, trunks=tuple(trunks), erase_history=False), Future(at))
    return replace(state, step=new.steps)
