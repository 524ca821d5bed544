"""What a user can do in the emergence panel. Each action gives the next state."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from explorer.emergence.macroscale import Macroscale
from explorer.emergence.search.methods import METHODS
from explorer.panels.base.opened import Opened
from explorer.panels.base.saved import SavedFile
from explorer.panels.emergence.state import EmergenceState, Grouping

# In the list of networks, this comes before the label of one that the user brought.
OWN = "own:"


def search_with(state: EmergenceState, **changes: Any) -> EmergenceState:
    """Change the network or the search. Groups made by hand give way, until Undo."""
    return replace(state, groups=None, **changes)


def set_parameter(state: EmergenceState, value: float, name: str) -> EmergenceState:
    """Set a parameter of the generators."""
    changed = replace(state, generator={**state.generator, name: value})
    return changed if changed.subject == state.subject else search_with(changed, nodes=None)


def choose_network(state: EmergenceState, name: str) -> EmergenceState:
    """Show an example, or a network that was brought earlier."""
    if name.startswith(OWN):
        return bring(state, state.uploads[name.removeprefix(OWN)])
    return replace(_afresh(state), example=name, own=None)


def bring(state: EmergenceState, opened: Opened) -> EmergenceState:
    """Show a network of the user's, at the best scale that the default search finds."""
    return replace(_afresh(state), own=opened, method=None, epsilon=None)


def _afresh(state: EmergenceState) -> EmergenceState:
    """Drop the choices that another network may not allow."""
    arrangement = None if state.arrangement == "own" else state.arrangement
    state = replace(state, arrangement=arrangement, name_by=None, kind="stationary")
    return search_with(state, nodes=None, largest_piece=False)


def choose_method(state: EmergenceState, method: str) -> EmergenceState:
    """Search another way. A method other than the network's default stays for other examples."""
    usual = search_with(state, method=None, nodes=None)
    return usual if usual.search == method else replace(usual, method=method)


def preset(state: EmergenceState, alpha: float) -> EmergenceState:
    """Show the paper's generated network at this α, with every other setting as at first."""
    fresh = EmergenceState.from_arguments(alpha=alpha)
    return replace(fresh.with_view_of(state), page="groups")


def set_epsilon(state: EmergenceState, epsilon: float) -> EmergenceState:
    """Cut a sweep at the step of ε's slider that is nearest to this value."""
    state = state if state.swept else choose_method(state, "spectral")
    return search_with(state, epsilon=min(max(round(epsilon, 2), 0.0), 1.0))


def go_to_best(state: EmergenceState) -> EmergenceState:
    """Return to the best ε or scale, and follow it."""
    return search_with(state, epsilon=None, nodes=None)


def regroup(state: EmergenceState, shown: Macroscale, together: bool) -> EmergenceState:
    """Group the selected nodes of the macroscale on show, or let each of them stand alone."""
    nodes = [shown.micro.names[node] for node in state.selection]
    edited = shown.group(nodes) if together else shown.ungroup(nodes)
    if (edited.labels == shown.labels).all():
        return replace(state, selection=())
    return replace(state, groups=Grouping.of(edited), selection=())


def reopen(state: EmergenceState, saved: SavedFile) -> EmergenceState:
    """Show saved work, with the groups that it holds, whatever a search would find today."""
    scale = saved.work[0]
    if not isinstance(scale, Macroscale):
        raise ValueError("it holds a trajectory: open it in the assembly panel")
    reopened = saved.state(EmergenceState)
    if reopened is None:
        return with_scale(bring(state, saved.opened()), scale)
    if not all(0 <= node < scale.micro.size for node in (*reopened.selection, *reopened.dragged)):
        raise ValueError("the panel's state is damaged: it names a node that is not there")
    if not reopened.own:
        generated = reopened.part_of(reopened.whole_network())
        if generated.pattern != scale.micro.pattern:  # A generator may change between releases.
            reopened = replace(reopened, own=saved.opened())
    return replace(reopened, groups=Grouping.of(scale))


def with_scale(state: EmergenceState, scale: Macroscale) -> EmergenceState:
    """Show a macroscale of the state's network, beside the search that found it."""
    found_by = scale.method if scale.method in METHODS else state.search
    return replace(choose_method(state, found_by), groups=Grouping.of(scale), kind=scale.kind)
