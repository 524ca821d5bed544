"""What the user can do in the assembly panel. Each action gives the next state."""

from dataclasses import replace
from typing import Any

from explorer.panels.assembly.state import OWN, AssemblyState, Future, Rewind, Trunk
from explorer.panels.base.opened import Opened

MOST_ABANDONED = 20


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
    kept = dict.fromkeys(each for each in state.futures if each.edits)
    # Only a history loss can be drawn again, so no other future is ever dropped.
    dropped = [each for each in kept if each.rewind][:-MOST_ABANDONED]
    abandoned = tuple(each for each in kept if each not in dropped)
    steps = state.trunks[future.trunk].steps
    return replace(state, future=future, abandoned=abandoned, step=steps, inspected=None)


def lose_history(state: AssemblyState, loss: int) -> AssemblyState:
    """Draw the last `loss` steps anew, in the future that was last followed."""
    original = state.future.original
    if not loss:
        return switch_to(state, original) if state.future.rewind else state
    followed = [each for each in (*state.abandoned, state.future) if each.original == original]
    draws = [each.rewind.draw for each in followed if each.rewind] or [1]
    future = original.then(Rewind(state.steps - loss, draws[-1]))
    return replace(state, future=future, step=state.steps, inspected=None)


def another_future(state: AssemblyState) -> AssemblyState:
    """Draw the lost steps anew, once more."""
    if not (rewind := state.future.rewind):
        return state
    draw = 1 + max(each.rewind.draw for each in state.futures if each.rewind)
    return switch_to(state, state.future.original.then(Rewind(rewind.after, draw)))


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
        future=Future(0, (Rewind(rewind.after),) if rewind else ()),
        abandoned=(),
        inspected=None,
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
    trunks = tuple(Trunk(state.first_steps) if t.place is None else t for t in state.trunks)
    return replace(state, trunks=trunks, future=Future(), abandoned=(), step=0, inspected=None)
