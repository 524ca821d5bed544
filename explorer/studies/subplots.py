"""A plotly figure of several charts, as plain data."""

from typing import Any

Part = dict[str, Any]


class Subplots:
    """Charts in a grid, counted from 0 along the rows, under one legend. `spec` is the figure."""

    def __init__(self, cells: int, columns: int) -> None:
        columns = min(cells, columns)
        rows = -(-cells // columns)
        grid = {"rows": rows, "columns": columns, "xgap": 0.16, "ygap": 0.3}
        self.layout: Part = {
            "grid": {**grid, "pattern": "independent"},
            "height": 200 + 240 * rows,
            "margin": {"l": 60, "r": 20, "t": 70, "b": 50},
            "legend": {"orientation": "h", "xanchor": "center", "x": 0.5}
            | {"yref": "container", "yanchor": "top", "y": 0.99},
            "annotations": [],
        }
        self.traces: list[Part] = []

    @property
    def spec(self) -> Part:
        """The figure, as `Study` takes it."""
        return {"data": self.traces, "layout": self.layout}

    def axes(self, cell: int, x: Part, y: Part) -> None:
        """Set a chart's axes."""
        for letter, axis in zip("xy", (x, y), strict=True):
            title = {"standoff": 6, **axis["title"]}
            style = {"title": title, "zeroline": False, "ticklabelstandoff": 4}
            self.layout[f"{letter}axis{_suffix(cell)}"] = axis | style

    def scatter(self, cell: int, name: str | None, trace: Part) -> None:
        """Add a trace. Those of one name share an entry in the legend."""
        new = name is not None and all(other["name"] != name for other in self.traces)
        legend = {"name": name, "legendgroup": name, "showlegend": new}
        place = {"xaxis": f"x{_suffix(cell)}", "yaxis": f"y{_suffix(cell)}"}
        self.traces.append({"type": "scatter", **legend, **place, **trace})

    def heading(self, cell: int, text: str) -> None:
        """Write above a chart."""
        place = {"xref": f"x{_suffix(cell)} domain", "yref": f"y{_suffix(cell)} domain"}
        self.layout["annotations"].append(
            {"text": text, "showarrow": False, "x": 0.5, "y": 1, "yanchor": "bottom", **place}
        )

    def annotate(self, cell: int, note: Part) -> None:
        """Add an annotation whose x, y and ay are in the chart's own units."""
        x, y = f"x{_suffix(cell)}", f"y{_suffix(cell)}"
        self.layout["annotations"].append({"xref": x, "yref": y, "ayref": y, **note})


def _suffix(cell: int) -> str:
    return str(cell + 1) if cell else ""
