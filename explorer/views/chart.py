"""A plotly chart that is light enough to redraw while a slider moves."""

import gzip
import math
from collections.abc import Callable, Mapping
from importlib.resources import files
from io import BytesIO
from typing import Any

import ipywidgets as widgets
import numpy as np
import traitlets

import explorer
from explorer.studies.study import Study
from explorer.views.base import View, asset, script

# plotly.js shares the kernel's socket with every answer, so it goes in pieces of this many bytes.
PIECE = 1 << 17
STUDY_HEIGHT = 450


class Chart(View):
    """Draws a plotly figure dict in the page's theme. All charts of a page share one plotly.js.

    A cursor is a line, ``{"x": 0.3, "text": "ε"}`` or ``{"y": ...}``. Cursors are drawn over the
    figure, so that they move without redrawing it.
    """

    _esm = script("plotly_loader.js", "sketch.js", "chart.js")
    _css = asset("chart.css")

    spec = traitlets.Dict().tag(sync=True)
    cursor = traitlets.Dict().tag(sync=True)
    placeholder = traitlets.Unicode("Preparing the chart…").tag(sync=True)
    clickable = traitlets.Bool(False).tag(sync=True)
    faded = traitlets.Bool(False).tag(sync=True)

    def __init__(
        self, *classes: str, on_click: Callable[[float, float], None] | None = None, **traits: Any
    ) -> None:
        """`on_click(x, y)` is called with the place of a click, on the axes under it."""
        super().__init__("ex-chart", *classes, clickable=on_click is not None, **traits)
        self._click = on_click
        self.table: Any = None

    def show(self, spec: Mapping[str, Any], table: Any) -> None:
        """Draw a figure. `table`, a DataFrame or its columns, is what the CSV button saves."""
        self.table = table
        with self.hold_sync():
            self.spec, self.faded = _plain(spec), False

    def fade(self) -> None:
        """Mark the figure as out of date, until the next is shown."""
        self.faded = True

    def clear(self, reason: str) -> None:
        """Show a line of text in place of the figure."""
        with self.hold_sync():
            self.spec, self.cursor, self.placeholder, self.faded = {}, {}, reason, False

    def _on_click(self, x: float, y: float) -> None:
        if self._click:
            self._click(x, y)

    def _on_request(self, name: str, ticket: str) -> None:
        from pandas import DataFrame

        explorer.write_table(DataFrame(self.table), file := BytesIO())
        self.deliver(name, ticket, file.getvalue())

    def _on_plotly(self, piece: int) -> None:
        source = plotly_source()
        content = gzip.compress(source[piece * PIECE : (piece + 1) * PIECE])
        pieces = math.ceil(len(source) / PIECE)
        self.send({"event": "plotly", "piece": piece, "pieces": pieces}, [content])


def plotly_source() -> bytes:
    """Return plotly.js, as the plotly package has it."""
    return (files("plotly") / "package_data" / "plotly.min.js").read_bytes()


def study_chart(study: Study) -> Chart:
    """Return a chart of a study, which follows the page's theme."""
    height = study.spec["layout"].get("height", STUDY_HEIGHT)
    chart = Chart("ex-study", layout={"height": f"{height}px"})
    chart.show(study.spec, study.table)
    return chart


def sketch(subject: widgets.DOMWidget | Study) -> widgets.DOMWidget:
    """Hide a chart's curves until the reader has sketched a prediction and pressed Reveal.

    Parameters
    ----------
    subject : panel or Study
        Each of its charts starts as bare axes. Make a study with ``progress=False``, or its
        figure will show while it is computed.

    Returns
    -------
    widget
        The panel itself, or a chart of the study.
    """
    if isinstance(subject, Study):
        subject = study_chart(subject)
    if not isinstance(subject, widgets.DOMWidget):
        raise TypeError(f"sketch takes a panel or a study, not {type(subject).__name__}")
    return subject.add_class("ex-sketch")


def _plain(value: Any) -> Any:
    """Return strict JSON data, in which a gap is None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, Mapping):
        return {key: _plain(entry) for key, entry in value.items()}
    if isinstance(value, list | tuple | range):
        return [_plain(entry) for entry in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
