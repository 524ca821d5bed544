"""What all views share: their scripts and styles, and how they hear from the page."""

from importlib.resources import files
from typing import Any

import anywidget
import numpy as np
from numpy.typing import ArrayLike, DTypeLike


def asset(*names: str) -> str:
    """Join files of ``assets`` into one text. Joined scripts share one scope."""
    folder = files(__package__) / "assets"
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def script(*names: str) -> str:
    """Return a view's module: the shared helpers, then its own files."""
    return asset("shared.js", *names)


def packed(values: ArrayLike | None, kind: DTypeLike) -> bytes | None:
    """Return an array as the bytes of a JavaScript typed array."""
    return None if values is None else np.asarray(values, kind).tobytes()


_LOADER = asset("module_loader.js")


class View(anywidget.AnyWidget):
    """A widget that draws. A message ``{"event": "x", ...}`` from the page calls ``_on_x``."""

    def __init__(self, *classes: str, **traits: Any) -> None:
        super().__init__(_dom_classes=classes, **traits)
        self.on_msg(View._receive)

    def get_state(self, *arguments: Any, **options: Any) -> dict[str, Any]:
        """Return the state for the page, in which a loader stands in for the view's module."""
        state = super().get_state(*arguments, **options)
        if "_esm" in state:
            state |= {"_esm": _LOADER, "_module": state["_esm"]}
        return state

    def deliver(self, name: str, ticket: str, content: bytes) -> None:
        """Answer a request for a file: the page that holds the ticket saves it."""
        self.send({"name": name, "ticket": ticket}, [content])

    def _receive(self, content: dict[str, Any], buffers: list[memoryview]) -> None:
        details = dict(content)
        getattr(self, f"_on_{details.pop('event')}")(*buffers, **details)
