"""The values in a panel's table: quick values with the picture, and costly ones as they arrive."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from threading import Event

from explorer.catalogue import PROPERTIES, Reading, readings_of
from explorer.emergence.macroscale import Macroscale
from explorer.execution.stopping import Stopped, raise_if_stopped
from explorer.execution.worker import Task, Worker
from explorer.network.core import Network
from explorer.views.table import Cell, value_cell

# Up to these numbers of nodes plus edge ends, the picture waits for all or for the quick values.
ALL_AT_ONCE = 1_200
QUICK_AT_ONCE = 8_000


@dataclass(frozen=True, eq=False)
class PropertyCache:
    """A network or a macroscale, and the properties read so far."""

    subject: Network | Macroscale
    readings: dict[str, Reading] = field(default_factory=dict)

    @property
    def bulk(self) -> int:
        """Its number of nodes plus edge ends."""
        network = self.subject.macro if isinstance(self.subject, Macroscale) else self.subject
        return network.size + len(network.indices)

    def cells(self, names: Sequence[str]) -> list[Cell]:
        """Return a column of the table."""
        return [value_cell(name, self.readings) for name in names]

    def read(
        self, names: Sequence[str], stop: Event, after_each: Callable[[], None] = lambda: None
    ) -> None:
        """Read those of `names` that are missing."""
        missing = [name for name in names if name not in self.readings]
        missing.sort(key=lambda name: PROPERTIES[name].cost)
        for name, reading in readings_of(self.subject, missing, stop=stop):
            raise_if_stopped(stop)
            self.readings[name] = reading
            after_each()


class PropertyLoader:
    """Reads a panel's properties, cheapest first."""

    # Whichever have been read once, by any panel, are compiled and hold no picture up.
    _compiled: set[str] = set()  # noqa: RUF012

    def __init__(self, names: Sequence[str], worker: Worker) -> None:
        self.names, self._worker = names, worker
        self._quick = [name for name in names if not PROPERTIES[name].cost]

    def prepare(self, subjects: Sequence[PropertyCache], stop: Event) -> None:
        """Read what takes no noticeable time, so that it appears with the picture."""
        for subject in subjects:
            if subject.bulk <= QUICK_AT_ONCE:
                names = self.names if subject.bulk <= ALL_AT_ONCE else self._quick
                with suppress(Stopped):  # A cancelled search still shows what it has.
                    subject.read([name for name in names if name in self._compiled], stop)

    def complete(self, subjects: Sequence[PropertyCache], draw: Callable[[], None]) -> None:
        """Read the missing values, and call `draw` as each arrives."""

        def job(task: Task) -> None:
            for subject in subjects:
                subject.read(self._quick, task.stop)
            task.show(draw)
            for cost in sorted({PROPERTIES[name].cost for name in self.names}):
                names = [name for name in self.names if PROPERTIES[name].cost == cost]
                for subject in subjects:
                    subject.read(names, task.stop, lambda: task.show(draw))
                    self._compiled.update(subject.readings)

        if all(name in subject.readings for subject in subjects for name in self.names):
            self._worker.drop()
        else:
            self._worker.submit(job)
