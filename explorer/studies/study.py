"""What every study returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame
    from plotly.graph_objects import Figure

# By default, plotly's toolbar offers to upload the chart. No figure here uses the selection tools.
_REMOVED_TOOLS = ["sendChartToCloud", "select", "lasso", "zoomin", "zoomout", "autoscale"]
_TOOLBAR_PIXELS = 36


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A table and the figure that shows it. In a notebook, a study displays as its figure.

    Attributes
    ----------
    table : pandas.DataFrame
        The numbers.
    spec : dict
        The figure as plotly.js takes it, with the keys "data" and "layout".
    complete : bool
        False if the work was stopped early, so that the study holds only part of it.
    """

    table: DataFrame
    spec: dict[str, Any]
    complete: bool = field(default=True, kw_only=True)

    def __post_init__(self) -> None:
        self.spec.setdefault("layout", {})["modebar"] = {"remove": list(_REMOVED_TOOLS)}

    @property
    def figure(self) -> Figure:
        """A new plotly figure, free to restyle. That of an incomplete study is labelled so."""
        from plotly.graph_objects import Figure

        figure = Figure(self.spec).update_layout(template="plotly_white")
        # The toolbar stands in a margin of its own, since along the top it would cover labels.
        margin = figure.layout.margin.r
        figure.layout.margin.r = (80 if margin is None else margin) + _TOOLBAR_PIXELS
        figure.layout.modebar.orientation = "v"
        if not self.complete:
            figure.add_annotation(
                text="incomplete",
                font={"size": 32},
                opacity=0.25,
                showarrow=False,
                xref="paper",
                yref="paper",
                x=0.5,
                y=0.5,
            )
        return figure

    def __repr__(self) -> str:
        state = "" if self.complete else ", incomplete"
        columns = ", ".join(map(str, self.table.columns))
        return f"{type(self).__name__}({len(self.table):,} rows of {columns}{state})"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self.figure._repr_mimebundle_(**options), "text/plain": repr(self)}
