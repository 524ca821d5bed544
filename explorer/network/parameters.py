"""Parameters as data. Controls, checks, links and generated code all follow from one entry."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from explorer.network.arguments import real_number, whole_number


@dataclass(frozen=True)
class Parameter:
    """One setting of a generator, a search or a page.

    Attributes
    ----------
    name : str
        Its name in Python and in links.
    label, meaning : str
        Its name on screen and in errors there, and a phrase that explains it.
    default
        Unless there are `choices`, its type (bool, int or float) is the parameter's.
    least, most : float, optional
        The range that is allowed.
    slider : (start, end, step), optional
        The range that is usual. A number without one is typed into a box.
    choices : mapping, optional
        The values that are allowed, each with its label.
    """

    name: str
    label: str
    meaning: str
    default: Any
    least: float | None = None
    most: float | None = None
    slider: tuple[float, float, float] | None = None
    choices: Mapping[Any, str] | None = None

    def checked(self, value: Any, called: str | None = None) -> Any:
        """Return a value if it is allowed. The error uses the name `called`, or else `name`."""
        called = called or self.name
        if self.choices is not None:
            if not any(value == choice for choice in self.choices):
                raise ValueError(f"{called} must be one of {list(self.choices)}, not {value!r}")
            return value
        if isinstance(self.default, bool):
            if value not in (True, False):
                raise ValueError(f"{called} must be True or False, not {value!r}")
            return bool(value)
        check = whole_number if isinstance(self.default, int) else real_number
        limits: dict[str, Any] = {"least": self.least, "most": self.most}
        return check(called, value, **{key: at for key, at in limits.items() if at is not None})
