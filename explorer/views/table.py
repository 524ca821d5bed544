"""The table of properties that stands beside a picture."""

import math
from collections.abc import Mapping, Sequence

import traitlets

from explorer.catalogue import PROPERTIES, Reading
from explorer.views.base import View, asset, script

Cell = tuple[str, str]
PENDING: Cell = ("…", "")


class Headline(View):
    """The number that matters most, with what it means."""

    _esm = script("headline.js")

    #: {"label": ..., "value": ..., "detail": ..., "tone": "gain" | "loss" | ""}
    words = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__("ex-headline")


class PropertyTable(View):
    """A row per property. Pointing at a row gives its meaning and its notes."""

    _esm = script("table.js")
    _css = asset("table.css")

    rows: traitlets.List = traitlets.List().tag(sync=True)
    headings: traitlets.List = traitlets.List().tag(sync=True)
    #: For each column, the text and the note of each cell.
    columns: traitlets.List = traitlets.List().tag(sync=True)
    #: How many rows show until the table is `unfolded`.
    leading = traitlets.Int().tag(sync=True)
    unfolded = traitlets.Bool().tag(sync=True)

    def __init__(self, names: Sequence[str], headings: Sequence[str], leading: int = 99) -> None:
        rows = [(PROPERTIES[name].label, PROPERTIES[name].meaning) for name in names]
        super().__init__("ex-table", rows=rows, headings=list(headings), leading=leading)


def value_cell(name: str, readings: Mapping[str, Reading]) -> Cell:
    """Show a value, a dash with the reason, or dots while it is on its way."""
    if name not in readings:
        return PENDING
    return number(readings[name].value, PROPERTIES[name].whole), readings[name].note


def change_cell(name: str, now: Mapping[str, Reading], before: Mapping[str, Reading]) -> Cell:
    """Show by how much a value has changed, or nothing if it has not."""
    if name not in now or name not in before:
        return PENDING
    change = now[name].value - before[name].value
    if math.isnan(change) or abs(change) < 1e-10:
        return "", ""
    return "+" * (change > 0) + number(change, PROPERTIES[name].whole), ""


def number(value: float, whole: bool = False) -> str:
    """Write a number in a few characters, with at least two significant figures."""
    if math.isnan(value):
        return "—"
    size = abs(value)
    if size < 1e-12:
        return "0"
    if whole or size >= 1000:
        text = f"{value:,.0f}"
    elif size >= 0.001:
        text = f"{value:.{1 if size >= 100 else 3 if size >= 0.01 else 4}f}"
    else:
        text = f"{value:.1e}".replace("e-0", "e-")
    return text.replace("-", "−")
