"""A plotly figure as a file for print, through Kaleido."""

import io
import re
from math import ceil
from typing import Any

import numpy as np
from PIL import Image

from explorer.plotting.subplots import Part

# Lengths are in pixels, at 96 to the inch. So text is 7.2 pt, and a letter about half as wide.
FONT, LINE, LETTER = 9.6, 13, 5.0
USUAL_WIDTH = 680  # 180 mm
# The room beside and below a chart for its ticks and titles.
LEFT, BELOW = 50, 36
_TAG = "</?[a-z][^>]*>"


def figure_bytes(figure: Part, format: str, width: float | None, dpi: int) -> bytes:
    """Return a figure as PNG, SVG or PDF. The figure is changed to suit the `width`."""
    try:
        import kaleido
        from kaleido.errors import ChromeNotFoundError
    except ImportError:
        raise ImportError("writing a study's figure needs Kaleido: pip install kaleido") from None
    layout = for_print(figure, round(width or USUAL_WIDTH))["layout"]
    options = {"format": format, "width": layout["width"], "height": layout["height"]}
    options["scale"] = dpi / 96 if format == "png" else 1
    try:  # Kaleido would fetch MathJax from the internet.
        content = kaleido.calc_fig_sync(figure, options, kopts={"mathjax": False})
    except ChromeNotFoundError:
        raise RuntimeError(
            "Kaleido needs Chrome or Chromium: install one, or run kaleido_get_chrome"
        ) from None
    if format != "png":
        return content
    Image.open(io.BytesIO(content)).save(file := io.BytesIO(), "png", dpi=(dpi, dpi))
    return file.getvalue()


def for_print(figure: Part, width: int) -> Part:
    """Lay a figure out for a page: one size of text, and as many columns of charts as fit.

    The figure is changed in place, and returned.
    """
    layout = figure["layout"]
    _set_font_sizes(figure)
    layout["font"] = {"family": "Arial, Helvetica, sans-serif", "size": FONT, "color": "#24292f"}
    layout["uniformtext"] = {"minsize": FONT, "mode": "show"}  # Or bars would shrink their text.
    for trace in figure["data"]:
        if trace.get("type") == "scattergl":  # WebGL would put a bitmap in a PDF or SVG.
            trace["type"] = "scatter"
        if trace.get("type") == "heatmap":
            trace.setdefault("textfont", {})["size"] = FONT
            trace.setdefault("colorbar", {}).setdefault("title", {})["font"] = {"size": FONT}

    grid = layout.get("grid", {"columns": 1, "rows": 1})
    numbers = ["", *map(str, range(2, grid["rows"] * grid["columns"] + 1))]
    numbers = [number for number in numbers if not number or f"xaxis{number}" in layout]
    xs, ys = ([layout.setdefault(f"{side}axis{each}", {}) for each in numbers] for side in "xy")
    # Charts without ticks are a gallery of networks, which must keep its rows and columns.
    pictures = not any(axis.get("showticklabels", True) for axis in xs + ys)
    columns = grid["columns"] if pictures else _columns(len(numbers), grid["columns"], width)
    rows = grid["rows"] if pictures else ceil(len(numbers) / columns)
    left, between, below = (18, 3, 3) if pictures else (LEFT, LEFT + 12, BELOW)
    across = (width - left - 10 - between * (columns - 1)) / columns
    if pictures:
        down = across
        _shrink_markers(figure["data"], min(1, across / 160))
    else:  # The more rows, the lower each, so that the figure fits on a page.
        tallest = 260 if len(numbers) == 1 else min(190, 540 / rows)
        down = max(85, min(tallest, (0.75 if rows > 1 else 1) * across), LINE * _categories(figure))

    for axis in ys if columns == 1 else ():  # Charts that shared a row's axis now need their own.
        axis["showticklabels"] = ys[0].get("showticklabels", True)
        if not axis.get("title", {}).get("text"):
            axis["title"] = {**ys[0].get("title", {})}
    below += LINE * (max(_style_axis(axis, across + 30) for axis in xs) - 1)
    below += LINE * max(_tick_lines(figure) - 1, 0)
    extra = LINE * (max(_style_axis(axis, down + 25) for axis in ys) - 1)
    headings = [note for note in layout.get("annotations", []) if _is_heading(note)]
    above = 6 + LINE * max((_wrap(note, across + between / 2) for note in headings), default=0)

    legend = _set_legend(figure, width)
    charts = rows * down + (rows - 1) * (above + below)
    inner = width - left - extra - 10
    layout |= {"width": width, "height": round(legend + above + charts + below + 4)}
    layout["margin"] = {"l": left + extra, "r": 10, "t": legend + above, "b": below + 4}
    gaps = {
        "xgap": _gap(between + extra, columns, inner),
        "ygap": _gap(above + below, rows, charts),
    }
    grid |= {"rows": rows, "columns": columns, **gaps}
    return figure


def _columns(charts: int, columns: int, width: int) -> int:
    """Return how many charts go in a row: as many as fit, but in rows that are about as full."""
    fitting = min(columns, max(1, width // (160 if charts > 4 else 210)))
    return ceil(charts / ceil(charts / fitting))


def _gap(pixels: float, count: int, length: float) -> float:
    """Return a gap between charts as plotly takes it: as a share of a chart with its gap."""
    return float(pixels * count / (length + pixels)) if count > 1 else 0.0


def _set_font_sizes(part: Any) -> None:
    """Give all text one size, but for a watermark, which is translucent."""
    if isinstance(part, list) and part and isinstance(part[0], dict):
        for each in part:
            _set_font_sizes(each)
    elif isinstance(part, dict) and not ("showarrow" in part and part.get("opacity", 1) < 1):
        for key, value in part.items():
            if key.endswith("font") and isinstance(value, dict):
                value["size"] = FONT
            else:
                _set_font_sizes(value)


def _style_axis(axis: Part, length: float) -> int:
    """Fit an axis to its length, and return the number of lines in its title."""
    title = axis.setdefault("title", {})
    title |= {"font": {"size": FONT}, "standoff": 4}
    axis |= {"automargin": True, "ticklabelstandoff": 2}
    if axis.get("type") == "log":  # Exponents and minor labels are in smaller type.
        axis |= {"exponentformat": "none", "dtick": axis.get("dtick", 1)}
        if axis["dtick"] == "D2":
            axis["tickvals"] = np.outer(10.0 ** np.arange(-9, 10), [1, 2, 5]).ravel().tolist()
            axis["ticktext"] = [f"{value:g}" for value in axis["tickvals"]]
    return max(1, _wrap(title, length))


def _tick_lines(figure: Part) -> int:
    """Return the most lines that a label on a horizontal axis has."""
    labels = [trace.get("x", ()) for trace in figure["data"] if trace.get("type") == "bar"]
    labels += [axis.get("ticktext", ()) for key, axis in figure["layout"].items() if "xaxis" in key]
    return 1 + max((str(text).count("<br>") for each in labels for text in each), default=0)


def _categories(figure: Part) -> int:
    """Return the most names that a vertical axis lists."""
    columns = [trace.get("y", ()) for trace in figure["data"]]
    return max((len({y for y in ys if isinstance(y, str)}) for ys in columns), default=0)


def _is_heading(note: Part) -> bool:
    return note.get("yref", "").endswith(("domain", "paper")) and note.get("y", 0) >= 1


def _wrap(part: Part, length: float) -> int:
    """Break a part's text into lines of this length, and return how many there are."""
    if not part.get("text"):
        return 0
    lines, room = [""], max(4, int(length / LETTER))
    for word in re.findall(rf"(?:{_TAG}| [=<] |\S)+", part["text"].replace("<br>", " ")):
        joined = f"{lines[-1]} {word}".lstrip()
        if lines[-1] and len(re.sub(_TAG, "", joined)) > room:
            lines.append(word)
        else:
            lines[-1] = joined
    part["text"] = "<br>".join(lines)
    return len(lines)


def _set_legend(figure: Part, width: int) -> int:
    """Put the legend in rows across the top, and return their height."""
    layout = figure["layout"]
    shown = [trace for trace in figure["data"] if trace.get("showlegend", "name" in trace)]
    if not shown or not layout.get("showlegend", True):
        layout["showlegend"] = False
        return 0
    title = layout.get("legend", {}).get("title", {}) | {"side": "top", "font": {"size": FONT}}
    layout["legend"] = {
        "traceorder": layout.get("legend", {}).get("traceorder", "normal"),
        "title": title,
        **{"orientation": "h", "tracegroupgap": 0},
        **{"xref": "container", "xanchor": "center", "x": 0.5},
        **{"yref": "container", "yanchor": "top", "y": 1},
    }
    # Entries that do not fit in one row are set in columns, all as wide as the widest.
    widths = [45 + LETTER * len(trace.get("name", "")) for trace in shown]
    room = width - LEFT - 10
    rows = 1 if sum(widths) < room else ceil(len(widths) / max(1, int(room / max(widths))))
    return 6 + 19 * rows + LINE * _wrap(title, room)


def _shrink_markers(traces: list[Part], ratio: float) -> None:
    for trace in traces:
        if "size" in trace.get("marker", {}):
            trace["marker"]["size"] = (ratio * np.asarray(trace["marker"]["size"])).tolist()
        if "width" in trace.get("line", {}):
            trace["line"]["width"] *= max(0.7 * ratio, 0.35)
