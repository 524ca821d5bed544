"""Exporting the picture of a network, or a study's figure, as PNG, SVG or PDF."""

import io
import re
import threading
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from matplotlib import rcParams
from matplotlib.figure import Figure

from explorer.emergence.macroscale import Macroscale
from explorer.export.figure import figure_bytes
from explorer.export.target import format_of, writing
from explorer.network.convert import GraphLike
from explorer.network.layout.given import Positions
from explorer.plotting.canvas import FONT, LINE, Canvas
from explorer.plotting.fonts import font_families
from explorer.plotting.network import by_attributes
from explorer.plotting.painting import paint
from explorer.plotting.palette import INK
from explorer.plotting.picture import Picture
from explorer.plotting.scales import pictures_of
from explorer.plotting.text import printable
from explorer.reading.source import File
from explorer.studies.study import Study

DPI = 300
_PIXELS = {"mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96, "pt": 96 / 72, "px": 1}
_NARROWEST, _WIDEST = 40 * _PIXELS["mm"], 1000 * _PIXELS["mm"]
# In pixels: a picture's usual width, the least at which two go side by side, and a title's height.
_USUAL, _LEAST_BESIDE, _TITLE = 520, 260, 18
# matplotlib reads whether to keep text as text from its global settings alone.
_TEXT_AS_TEXT: dict[str, dict] = {
    "svg": {"svg.fonttype": "none"},
    "pdf": {"pdf.fonttype": 42},
    "png": {},
}
_saving = threading.Lock()


def write_picture(
    graph_or_scale: GraphLike | Macroscale | Study | Picture | Sequence[Picture],
    path: File,
    *,
    width: str | None = None,
    level: str = "micro",
    positions: Positions = None,
    arrangement: str | None = None,
    colour_by: Hashable | None = None,
    label_by: Hashable | None = None,
    format: str | None = None,
    weight: str | None = "weight",
) -> None:
    """Write a network or a study as PDF, SVG, or PNG at 300 dots per inch.

    Text stays text in PDF and SVG, and is at least 7 pt at the given width.

    Parameters
    ----------
    graph_or_scale : graph, Macroscale or Study
        A study needs the package kaleido, and Chrome or Chromium.
    path : path or binary file
    width : str, optional
        A length from 40 to 1,000 mm, in mm, cm, in, pt or px, such as "86mm".
    level : {"micro", "macro", "both"}
    positions : mapping or (n, 2) array, optional
        Of the micro nodes, with y downwards as on a screen.
    arrangement, colour_by, label_by, weight
        As for `draw`.
    format : {"png", "svg", "pdf"}, optional
        By default, the path's suffix.

    Examples
    --------
    >>> import io, networkx as nx
    >>> file = io.BytesIO()
    >>> write_picture(nx.path_graph(["one", "two"]), file, format="svg", width="86mm")
    >>> b">two</text>" in file.getvalue()
    True
    """
    subject, format = graph_or_scale, format_of(path, format, _TEXT_AS_TEXT)
    pixels = None if width is None else _pixels(width)
    if isinstance(subject, Study):
        content = figure_bytes(subject.figure.to_dict(), format, pixels, DPI)
    else:
        if isinstance(subject, list | tuple) and subject and isinstance(subject[0], Picture):
            pictures = list(subject)
        else:
            pictures = pictures_of(subject, level, positions, weight, arrangement)
        pictures = by_attributes(pictures, colour_by, label_by)
        content = _saved(_figure(pictures, pixels or _USUAL * len(pictures)), format, DPI)
    with writing(path) as file:
        file.write(content)


def still(pictures: Sequence[Picture]) -> bytes:
    """Return a small PNG of pictures, at the size of a screen."""
    return _saved(_figure(pictures, 420 * len(pictures), tallest=0.8), "png", 96)


def _pixels(width: str) -> float:
    found = re.fullmatch(rf"\s*(\d*\.?\d+)\s*({'|'.join(_PIXELS)})\s*", str(width).lower())
    if not found:
        units = ", ".join(_PIXELS)
        raise ValueError(f'width must be a length in {units}, such as "86mm", not {width!r}')
    pixels = float(found[1]) * _PIXELS[found[2]]
    if not _NARROWEST - 1e-9 <= pixels <= _WIDEST + 1e-9:
        raise ValueError(f"width must be from 40mm to 1000mm, not {width!r}")
    return pixels


def _figure(pictures: Sequence[Picture], width: float, tallest: float = 1.15) -> Figure:
    """Set pictures side by side, or one above the other where the page is narrow."""
    columns = len(pictures) if width >= _LEAST_BESIDE * len(pictures) else 1
    rows, across = len(pictures) // columns, width / columns
    shapes = [np.ptp(each.frame, axis=0) + each.unit for each in pictures]
    shape = 0.92 if pictures[0].cells else max(down / along for along, down in shapes)
    legend = max(_legend_height(picture, across) for picture in pictures)
    title = _TITLE * any(picture.title for picture in pictures)
    down = title + across * np.clip(shape, 0.4, tallest) + legend
    figure = Figure((width / 96, rows * down / 96), 96, facecolor="white")
    figure.set_layout_engine("none")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, columns)
        place = column / columns, 1 - (row + 1) / rows, 1 / columns, (1 - title / down) / rows
        axes = figure.add_axes(place)
        paint(picture, axes, INK, bottom=legend)
        if text := printable(picture.title, int(across / 5.4)):
            font = {"family": font_families([text]), "size": 0.75 * FONT, "weight": "normal"}
            axes.set_title(text, font, color=INK, pad=0.2 * LINE, parse_math=False, usetex=False)
    return figure


def _legend_height(picture: Picture, width: float) -> float:
    if not (entries := picture.legend_entries):
        return 0
    axes = Figure((width / 96, 1), 96).add_axes((0, 0, 1, 1))
    return Canvas(axes, (text for _, text in entries), INK).legend(entries)


def _saved(figure: Figure, format: str, dpi: int) -> bytes:
    file, whole = io.BytesIO(), figure.bbox_inches.frozen()
    with _saving, _settings(_TEXT_AS_TEXT[format]):
        figure.savefig(file, format=format, dpi=dpi, bbox_inches=whole, facecolor="white")
    return file.getvalue()


@contextmanager
def _settings(changes: dict) -> Iterator[None]:
    """Like `rc_context`, which would also undo what another thread has changed meanwhile."""
    before = {name: rcParams[name] for name in changes}
    rcParams.update(changes)
    try:
        yield
    finally:
        rcParams.update(before)
