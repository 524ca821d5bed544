"""Widgets as plain data, from which a page with no kernel draws them again."""

import gzip
import json
from base64 import b64encode
from typing import Any

import anywidget
import ipywidgets

from explorer.panels.base.widgets import NEEDS_KERNEL

# How each stock widget is drawn again, and the traits that this takes.
_STOCK: dict[type, tuple[str, tuple[str, ...]]] = {
    ipywidgets.Box: ("box", ()),
    ipywidgets.HTML: ("html", ("value",)),
    ipywidgets.Button: ("button", ("description", "tooltip", "button_style")),
    ipywidgets.Dropdown: ("list", ("description", "tooltip", "label", "disabled")),
    ipywidgets.Checkbox: ("checkbox", ("description", "tooltip", "value", "disabled")),
    ipywidgets.ValueWidget: (
        "slider",
        ("description", "tooltip", "value", "min", "max", "step", "readout_format", "disabled"),
    ),
}


class Values:
    """The distinct values of a recording, each kept once and known by its number."""

    def __init__(self) -> None:
        self.data: list[bytes] = []
        self._numbers: dict[bytes, int] = {}

    def number(self, value: Any) -> int:
        """Keep a value as JSON, in which bytes stand as ``{"$": number}``."""
        text = json.dumps(value, separators=(",", ":"), default=lambda raw: {"$": self._keep(raw)})
        return self._keep(text.encode())

    def packed(self, root: Any) -> str:
        """Return all values and a last one, `root`, as compressed text."""
        header = json.dumps({"root": self.number(root), "lengths": list(map(len, self.data))})
        content = b"".join([header.encode(), b"\n", *self.data])
        return b64encode(gzip.compress(content, 6, mtime=0)).decode()

    def _keep(self, raw: bytes) -> int:
        number = self._numbers.setdefault(raw := bytes(raw), len(self.data))
        if number == len(self.data):
            self.data.append(raw)
        return number


class Snapshots:
    """Takes frames of what is visible within a widget.

    A frame is a list with the number of a value, or None, for each of the `slots`: a widget's
    place in `widgets`, and the name of a trait. A box's "children" are places too.
    """

    def __init__(self, values: Values, operable: dict[ipywidgets.Widget, str]) -> None:
        """`operable` names the controls that the page can work. Others are left out."""
        self.widgets: list[dict[str, Any]] = []
        self.slots: dict[tuple[int, str], int] = {}
        self._values, self._operable = values, operable
        self._known: dict[ipywidgets.Widget, tuple[int, tuple[str, ...]]] = {}
        self._last: dict[int, tuple[Any, int]] = {}

    def take(self, root: ipywidgets.Widget) -> list[int | None]:
        """Return a frame of `root`, which is the first of the `widgets`."""
        frame: dict[int, int] = {}
        self._visit(root, frame)
        return [frame.get(slot) for slot in range(len(self.slots))]

    def _visit(self, widget: Any, frame: dict[int, int]) -> int:
        place, traits = self._known.get(widget) or self._describe(widget)
        shown = {name: getattr(widget, name, None) for name in ("_dom_classes", *traits)}
        if isinstance(widget, ipywidgets.Box):
            shown["children"] = [self._visit(w, frame) for w in widget.children if self._shown(w)]
        for name, value in shown.items():
            slot = self.slots.setdefault((place, name), len(self.slots))
            if slot not in self._last or self._last[slot][0] is not value:
                self._last[slot] = value, self._values.number(value)
            frame[slot] = self._last[slot][1]
        return place

    def _shown(self, widget: Any) -> bool:
        if widget.layout.display == "none" or NEEDS_KERNEL in widget._dom_classes:
            return False
        passive = isinstance(widget, ipywidgets.Box | ipywidgets.HTML | anywidget.AnyWidget)
        control = any(name.startswith("ex-control-") for name in widget._dom_classes)
        return widget in self._operable or (passive and not control)

    def _describe(self, widget: Any) -> tuple[int, tuple[str, ...]]:
        described: dict[str, Any] = {"name": self._operable.get(widget)}
        if isinstance(widget, anywidget.AnyWidget) and widget not in self._operable:
            synced, stock = widget.trait_names(sync=True, private=None), ipywidgets.DOMWidget
            traits = tuple(n for n in synced if not n.startswith("_") and not hasattr(stock, n))
            sources = (str(getattr(widget, name, "")) for name in ("_esm", "_css"))
            script, style = map(self._values.number, sources)
            described |= {"kind": "view", "script": script, "style": style}
            described["height"] = widget.layout.height
        else:
            described["kind"], traits = next(v for k, v in _STOCK.items() if isinstance(widget, k))
        self._known[widget] = len(self.widgets), traits
        self.widgets.append(described)
        return self._known[widget]
