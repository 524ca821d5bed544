"""A plotly figure of several charts, as plain data."""

from typing import Any

Part = dict[str, Any]


class Subplots:
    """Charts in a grid, counted from 0 along the rows, under one legend. `spec` is the figure."""

    def __init__(
        self, cells: int, columns: int, gaps: tuple[float, float] = (0.16, 0.3), **layout: Any
    ) -> None:
        """`gaps` are across and down, as shares of a chart. `layout` overrides the defaults."""
        columns = min(cells, columns)
        rows = -(-cells // columns)
        grid = {"rows": rows, "columns": columns, "xgap": gaps[0], "ygap": gaps[1]}
        self.layout: Part = {
            "grid": {**grid, "pattern": "independent"},
            "height": 200 + 240 * rows,
            "margin": {"l": 60, "r": 20, "t": 70, "b": 50},
            "legend": {"orientation": "h", "xanchor": "center", "x": 0.5}
            | {"yref": "container", "yanchor": "top", "y": 0.99},
            "annotations": [],
            **layout,
        }
        self.traces: list[Part] = []

    @property
    def spec(self) -> Part:
        """The figure, as `Study` takes it."""
        return {"data": self.traces, "layout": self.layout}

    def axes(self, cell: int, x: Part, y: Part, *, same_scale: bool = False) -> None:
        """Set a chart's axes. With `same_scale`, a unit is as long on one as on the other."""
        if same_scale:
            y = y | {"scaleanchor": _names(cell)[0]}
        for name, axis in zip(_names(cell), (x, y), strict=True):
            title = {"standoff": 6, **axis["title"]}
            style = {"title": title, "zeroline": False, "ticklabelstandoff": 4}
            self.layout[f"{name[0]}axis{name[1:]}"] = axis | style

    def add(self, cell: int, name: str | None, trace: Part) -> None:
        """Add a trace, by default a scatter. Those of one name share an entry in the legend."""
        new = name is not None and all(other["name"] != name for other in self.traces)
        legend = {"name": name, "legendgroup": name, "showlegend": new}
        x, y = _names(cell)
        self.traces.append({"type": "scatter", **legend, "xaxis": x, "yaxis": y, **trace})

    def heading(self, cell: int, text: str, **style: Any) -> None:
        """Write above a chart."""
        x, y = _names(cell)
        place = {"xref": f"{x} domain", "yref": f"{y} domain", "x": 0.5, "y": 1}
        self.layout["annotations"].append(
            {"text": text, "showarrow": False, "yanchor": "bottom", **place, **style}
        )

    def annotate(self, cell: int, note: Part) -> None:
        """Add an annotation whose x, y and ay are in the chart's own units."""
        x, y = _names(cell)
        self.layout["annotations"].append({"xref": x, "yref": y, "ayref": y, **note})

    def upright(self, cell: int, at: float, line: Part) -> None:
        """Draw a line up the whole height of a chart."""
        x, y = _names(cell)
        place = {"xref": x, "yref": f"{y} domain", "x0": at, "x1": at, "y0": 0, "y1": 1}
        self.layout.setdefault("shapes", []).append({"type": "line", "line": line, **place})


def _names(cell: int) -> tuple[str, str]:
    """Return plotly's names for a chart's axes."""
    number = str(cell + 1) if cell else ""
    return f"x{number}", f"y{number}"
