"""A panel's state is one plain value. The screen, Undo, links, saved files and code all read it."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from explorer.panels.base.opened import Opened
from explorer.panels.base.property_values import PropertyCache
from explorer.plotting.picture import Picture

UNDO_DEPTH = 1000


def view(default: Any, *, per_network: bool = False) -> Any:
    """Declare a field that only chooses how a scene is drawn.

    Changing it neither builds a scene nor makes a step to undo. One that is `per_network`, such as
    a selection, returns to its default when another network is shown.
    """
    metadata = {"view": True, "per_network": per_network, "default": default}
    return field(default_factory=lambda: copy(default), metadata=metadata)


@dataclass(frozen=True, kw_only=True)
class State:
    """All that is on screen. A user's action is a function from one state to the next.

    A field holds numbers, text, None, an `Opened`, or tuples, dicts and frozen dataclasses of
    these. Saved files store fields by name, so a new field needs a default.
    """

    #: The names that `from_arguments` takes from a link.
    LINK_KEYS: ClassVar[Sequence[str]] = ()

    #: The open page. If the panel does not have it, its first.
    page: str = view("")
    all_controls: bool = view(False)
    all_properties: bool = view(False)
    code_shown: bool = view(False)
    #: Where nodes were dropped, by their numbers.
    dragged: dict[int, tuple[float, float]] = view({}, per_network=True)  # noqa: RUF009
    #: Every network that was brought, by label. Undo keeps them; a saved file has those in use.
    uploads: dict[str, Opened] = view({})  # noqa: RUF009

    @classmethod
    def from_arguments(cls, **arguments: Any) -> Self:
        """Return the state that a panel opens on, or raise a ValueError that names the fault."""
        return cls(**arguments)

    def arguments(self) -> dict[str, Any]:
        """Return the plain values, by `LINK_KEYS`, that come nearest to giving this state."""
        return {key: getattr(self, key) for key in self.LINK_KEYS}

    @property
    def subject(self) -> object:
        """What tells the network on show from another."""
        return None

    def with_view_of(self, other: Self) -> Self:
        """Return this state with the other's `view` fields, where they apply to its network."""
        same = self.subject == other.subject
        names = [
            each.name
            for each in fields(self)
            if each.metadata.get("view") and (same or not each.metadata["per_network"])
        ]
        return replace(self, **{name: getattr(other, name) for name in names})

    def following(self, before: Self) -> Self:
        """Return this state without what it has inherited about another network."""
        if self.subject == before.subject:
            return self
        stale = {
            each.name: copy(each.metadata["default"])
            for each in fields(self)
            if each.metadata.get("per_network")
            and getattr(self, each.name) is getattr(before, each.name)
        }
        return replace(self, **stale)


S = TypeVar("S", bound=State)


@dataclass(frozen=True, eq=False)
class Scene(Generic[S]):
    """A state with all that was computed from it, ready to draw."""

    state: S

    @property
    def final(self) -> bool:
        """False if a fuller scene of the same state is on its way."""
        return True

    @property
    def measured(self) -> Sequence[PropertyCache]:
        """The networks that the table describes. The panel fills in their properties."""
        return ()

    def pictures(self) -> Sequence[Picture]:
        """Return the main pictures, as they are on screen. A saved notebook shows them."""
        return ()

    def code(self) -> str:
        """Return the program that rebuilds the scene."""
        raise NotImplementedError


C = TypeVar("C", bound=Scene)


@dataclass(frozen=True)
class History(Generic[S]):
    """The present state, between those that Undo and Redo lead to."""

    present: S
    past: tuple[S, ...] = ()
    undone: tuple[S, ...] = ()
    gesture: Hashable = None

    def then(self, state: S, gesture: Hashable = None) -> History[S]:
        """Add a step. Changes in a row with one `gesture`, such as a drag, make one step."""
        if gesture is None or gesture != self.gesture:
            return History(state, (*self.past, self.present)[-UNDO_DEPTH:], (), gesture)
        if state.with_view_of(self.past[-1]) == self.past[-1]:
            return History(state, self.past[:-1])
        return History(state, self.past, (), gesture)

    def undo(self) -> History[S]:
        """Go back a step, if there is one."""
        if not self.past:
            return self
        return History(self._kept(self.past[-1]), self.past[:-1], (*self.undone, self.present))

    def redo(self) -> History[S]:
        """Go forward a step, if one was undone."""
        if not self.undone:
            return self
        return History(self._kept(self.undone[-1]), (*self.past, self.present), self.undone[:-1])

    def _kept(self, state: S) -> S:
        return replace(state, uploads=self.present.uploads | state.uploads)
