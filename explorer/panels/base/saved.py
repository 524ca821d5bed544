"""A state as plain data, for saved files and links."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from typing import IO, Any

import msgspec
import numpy as np

from explorer.assembly.trajectory import Trajectory
from explorer.emergence.macroscale import Macroscale
from explorer.export.saving import document_of, read_document, work_in, write_document
from explorer.panels.base.code import call
from explorer.panels.base.opened import Opened, UploadedFile
from explorer.panels.base.state import S, State


class SavedFile:
    """An upload that `save` or a panel's Export page wrote."""

    def __init__(self, file: UploadedFile) -> None:
        document = read_document(BytesIO(file.content))
        self.file = file
        #: A macroscale, or a trajectory and then its other futures.
        self.work = work_in(document)
        self._record = document.get("panel")

    def code(self, place: int = 0) -> str:
        """Return an expression for one part of the `work`."""
        name = self.file.name
        return f"{call('load_futures', name)}[{place - 1}]" if place else call("load", name)

    def opened(self, place: int = 0, label: str = "", positions: Any = None) -> Opened:
        """Return the macroscale's network, or one of the trajectory's starting graphs."""
        first = self.work[0]
        if isinstance(first, Macroscale):
            network, part = first.micro, "micro"
        else:
            network, part = first.start[place], f"start[{place}]"
        if positions is not None:
            positions = np.array(positions, float).reshape(network.size, 2)
        code = f"{self.code()}.{part}"
        return Opened(label or self.file.name, network, code, self.file.check, positions=positions)

    def state(self, kind: type[S]) -> S | None:
        """Return the state of the panel that saved the file, if a panel did."""
        return None if self._record is None else from_record(self._record, kind, self)


def save_state(
    state: State, file: IO[bytes], work: Trajectory | Macroscale, futures: Sequence[Trajectory] = ()
) -> None:
    """Save work with the state that shows it.

    The state's `Opened` networks must be the work's own: the macroscale's network, or the
    trajectory's starting graphs in order.
    """
    record = to_record(replace(state, page=""))  # It reopens on its picture, and not on Export.
    write_document(document_of(work, futures) | {"panel": record}, file)


def to_record(state: State) -> dict[str, Any]:
    """Return a state as JSON data. It refers to the user's networks and files, and holds none."""
    places = iter(range(2**31))

    def refer(value: object) -> Any:
        if isinstance(value, SavedFile):
            return "this file"
        if not isinstance(value, Opened):
            raise NotImplementedError(f"a state cannot hold a {type(value).__name__}")
        positions = None if value.positions is None else value.positions.tolist()
        return {"place": next(places), "label": value.label, "positions": positions}

    return msgspec.to_builtins(replace(state, uploads={}), enc_hook=refer, str_keys=True)


def refers_to_files(state: State) -> bool:
    """Whether a state shows anything that the user brought."""
    brought: list[object] = []
    msgspec.to_builtins(replace(state, uploads={}), enc_hook=brought.append)
    return bool(brought)


def from_record(record: Any, kind: type[S], source: SavedFile | None = None) -> S:
    """Return the state that `to_record` described. `source` has what that refers to."""

    def resolve(expected: type, reference: Any) -> Any:
        if source is None:
            raise ValueError("it refers to a file")
        return source if expected is SavedFile else source.opened(**reference)

    try:
        return msgspec.convert(record, kind, dec_hook=resolve, str_keys=True)
    except (msgspec.ValidationError, IndexError) as error:
        raise ValueError(f"the panel's state is damaged: {error}") from None
