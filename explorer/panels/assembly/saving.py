"""Saving the assembly panel's runs, and opening them again in their roles."""

from contextlib import suppress
from dataclasses import replace
from typing import IO

from explorer.assembly.trajectory import Trajectory, assemble, branch
from explorer.network.streams import STREAMS
from explorer.panels.assembly.edits import Rewind
from explorer.panels.assembly.scene import AssemblyScene
from explorer.panels.assembly.state import AssemblyState, Future, Trunk, rules_of
from explorer.panels.base.saved import SavedFile, save_state

# A future is recognised as a history loss if its seed is within this of the original's.
MOST_DRAWS = 10**6


def save_runs(scene: AssemblyScene, file: IO[bytes]) -> None:
    """Save every run on the chart, with the state."""
    state, places = scene.state, [scene.state.future, *scene.others]
    moved: dict[int | None, int] = {
        trunk.place: places.index(Future(at))
        for at, trunk in enumerate(state.trunks)
        if trunk.place is not None and not trunk.edits
    }
    trunks = tuple(replace(trunk, place=moved.get(trunk.place)) for trunk in state.trunks)
    save_state(replace(state, trunks=trunks), file, scene.run, list(scene.others.values()))


def reopen(state: AssemblyState, saved: SavedFile) -> AssemblyState:
    """Return the state in which a file was saved. Without one, the runs' roles are worked out."""
    runs = saved.work
    if not isinstance(runs[0], Trajectory):
        raise ValueError("it holds no trajectory: a macroscale opens in the emergence panel")
    if found := saved.state(AssemblyState):
        return found
    original = next(filter(_is_seeded, runs), runs[0])
    seeded = _is_seeded(original)
    trunks, futures = [Trunk(len(original), None if seeded else runs.index(original))], []
    for place, run in enumerate(runs):
        if run is original:
            futures.append(Future())
        elif rewind := _rewind_between(original, run):
            futures.append(Future(0, rewind))
        else:
            futures.append(Future(len(trunks)))
            trunks.append(Trunk(len(run), place))
    blocks = [saved.opened(place) for place in range(len(original.start))]
    return replace(
        state,
        **rules_of(original, blocks),
        seed=original.stream,
        trunks=tuple(trunks),
        file=None if seeded and len(trunks) == 1 else saved,
        first_steps=len(original),
        future=futures[0],
        abandoned=tuple(each for each in futures[1:] if each.rewind),
        step=len(runs[0]),
        inspected=None,
        erase_history=runs[0].erased,
    )


def _is_seeded(run: Trajectory) -> bool:
    """Whether `assemble` gives this run, with its stream of random numbers as the seed."""
    with suppress(ValueError):  # The run that the seed gives may pass a limit.
        again = assemble(
            len(run), run.p, run.max_merges, run.stream, pool=run.start, merge_draw=run.merge_draw
        )
        return run == (again.erase_history(run.stream) if run.erased else again)
    return False


def _rewind_between(original: Trajectory, run: Trajectory) -> Rewind | None:
    """Return the history loss that turns one run into the other, if there is one."""
    for after in range(len(original)):
        draw = int(run.stream - branch(original.stream, after)) % STREAMS
        with suppress(ValueError):
            if 0 < draw <= MOST_DRAWS:
                rewind = Rewind(after, draw)
                return rewind if rewind.applied(original, original.stream) == run else None
    return None
