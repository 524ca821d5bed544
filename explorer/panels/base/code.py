"""Writing the Python that rebuilds what a panel shows."""

from collections.abc import Iterable
from typing import Any


def call(function: str, *values: Any, **options: Any) -> str:
    """Return a call of one of the package's functions. `Source` arguments stand as they are."""
    arguments = [*map(repr, values), *(f"{name}={value!r}" for name, value in options.items())]
    return f"ex.{function}({', '.join(arguments)})"


class Source(str):
    """Text that is code already, and so is not quoted."""

    def __repr__(self) -> str:
        return str(self)


def program(lines: Iterable[str]) -> str:
    """Return lines of code under the import that they need."""
    return "\n".join(["import explorer as ex", "", *lines])
