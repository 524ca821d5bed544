"""A matplotlib axes as a canvas in screen pixels, so that paper matches the network view."""

import math
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, IdentityTransform

from explorer.network.compiled import Reals
from explorer.plotting.fonts import font_families
from explorer.plotting.text import printable

POINTS = 0.75  # Per pixel.
FONT, LINE = 10.0, 13.0  # The size of text, which is 7.5 pt, and the height of a line of it.


class Canvas:
    """Draws on an axes in pixels, with y downwards. `texts` are all that may be written."""

    def __init__(self, axes: Axes, texts: Iterable[str], ink: str) -> None:
        self.axes, self.font = axes, FontProperties(family=font_families(texts), size=FONT * POINTS)
        dots = np.multiply(axes.get_position(original=True).size, axes.figure.bbox.size)
        self.size: Reals = dots * 96 / axes.figure.dpi
        self.ink, self.page = ink, axes.figure.get_facecolor()[:3]
        self._to_data = Affine2D()
        self.transform = self._to_data + axes.transData
        axes.set_axis_off()

    def view(self, origin: Reals, scales: Reals) -> None:
        """Put the data point `origin` at the top left, with `scales` pixels to each unit."""
        self._to_data.scale(*1 / scales).translate(*origin)
        (left, top), (right, bottom) = origin, origin + self.size / scales
        self.axes.set(xlim=(left, right), ylim=(bottom, top), aspect=abs(scales[1] / scales[0]))

    def paths(self, paths: Sequence[Path], width: Any = 0.0, **style: Any) -> None:
        """Add paths, stroked `width` pixels wide."""
        shapes = PathCollection(paths, lw=np.multiply(width, POINTS), snap=False, **style)
        shapes.set_transform(self.transform)
        self.axes.add_collection(shapes, autolim=False)

    def discs(self, centres: Reals, radii: Reals, width: Any = 0.0, **style: Any) -> None:
        """Add discs, with rims `width` pixels wide."""
        style |= {"offsets": centres, "offset_transform": self.transform}
        sizes, widths = (radii * POINTS) ** 2, np.multiply(width, POINTS)
        discs = PathCollection([Path.unit_circle()], sizes, lw=widths, snap=False, **style)
        discs.set_transform(IdentityTransform())
        self.axes.add_collection(discs, autolim=False)

    def width_of(self, text: str) -> float:
        """Return the width of a line of text."""
        return text_to_path.get_text_width_height_descent(text, self.font, False)[0] / POINTS

    def write(
        self, at: Sequence[float] | Reals, text: str, colour: Any = None, **style: Any
    ) -> None:
        """Write text as it is, with no formulas, and by default centred on a point."""
        style = {"ha": "center", "va": "center_baseline", "zorder": 5, **style}
        style |= {"parse_math": False, "usetex": False, "transform": self.transform}
        colour = colour or self.ink
        self.axes.text(at[0], at[1], text, color=colour, fontproperties=self.font, **style)

    def legend(self, entries: Sequence[tuple[str, str]]) -> float:
        """Add a picture's legend along the bottom, and return its height."""
        if not entries:
            return 0.0
        title = "" if entries[0][0] else printable(entries[0][1], int(self.size[0] / 5))
        keys = [(colour, printable(text, 44)) for colour, text in entries[bool(title) :]]
        widest = max((self.width_of(text) for _, text in keys), default=0) + 2.2 * FONT
        columns = max(1, int(self.size[0] / widest))
        legend = self.axes.legend(
            [Line2D([], [], ls="", marker="o", ms=6, mew=0, c=ink or "none") for ink, _ in keys],
            [text for _, text in keys],
            title=title,
            title_fontproperties=self.font,
            prop=self.font,
            loc="lower left",
            alignment="left",
            ncols=columns,
            frameon=False,
            borderpad=0,
            borderaxespad=0.3,
            labelspacing=0.25,
            columnspacing=1,
            handlelength=0.8,
            handletextpad=0.3,
        )
        for text in (legend.get_title(), *legend.get_texts()):
            text.set(color=self.ink, parse_math=False, usetex=False)
        return LINE * (bool(title) + math.ceil(len(keys) / columns)) + 4
