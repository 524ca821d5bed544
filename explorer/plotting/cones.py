"""Charts of a property over the steps of an assembly, with the cones that its futures fill."""

from typing import Any

import pandas as pd

from explorer.plotting.palette import BLUE, GREY, ORANGE, translucent

Trace = dict[str, Any]


def cone(low: pd.Series, high: pd.Series, name: str, colour: str, opacity: float) -> list[Trace]:
    """Return two traces that shade from `low` to `high`, against the steps that index them."""
    edge = {
        "type": "scatter",
        "mode": "lines",
        "x": low.index.tolist(),
        "name": name,
        "legendgroup": name,
        "line": {"color": translucent(colour, min(1, 0.3 + opacity)), "width": 1},
        "hovertemplate": "%{y:.4g} at step %{x}",
    }
    filled = {"fill": "tonexty", "fillcolor": translucent(colour, opacity)}
    return [edge | {"y": low.tolist(), "showlegend": False}, edge | {"y": high.tolist()} | filled]


def run_line(values: pd.Series, name: str, colour: str, *, faint: bool = False) -> Trace:
    """Return the trace of one run's values, against the steps that index them."""
    return {
        "type": "scatter",
        "mode": "lines" if faint else "lines+markers",
        "x": values.index.tolist(),
        "y": values.tolist(),
        "name": name,
        "line": {"color": colour, "width": 1.2 if faint else 2},
        "marker": {"size": 4},
        "hovertemplate": "%{y:.4g} at step %{x}",
    }


def steps_figure(traces: list[Trace], title: str, first: int, last: int) -> dict[str, Any]:
    """Return a figure of these traces from step `first` to `last`, under their legend."""
    margin = 0.02 * max(last - first, 1)
    steps = {"range": [first - margin, max(last, first + 1) + margin]}
    layout = {
        "xaxis": {"title": {"text": "Step"}, "zeroline": False, **steps}
        | ({"dtick": 1} if last - first < 8 else {}),
        "yaxis": {"title": {"text": title}, "zeroline": False},
        "legend": {"orientation": "h", "traceorder": "reversed", "yanchor": "bottom", "y": 1.01},
        "margin": {"l": 60, "r": 20, "t": 30, "b": 50},
    }
    return {"data": traces, "layout": layout}


def history_loss_figure(table: pd.DataFrame, reference: pd.Series, title: str) -> dict[str, Any]:
    """Return the figure of `history_loss`. The widest cone is the palest, behind the others."""
    losses, traces = table["loss"].unique()[::-1], []
    for number, loss in enumerate(losses):
        spread = table[table["loss"] == loss].set_index("step")
        opacity = 0.1 + 0.7 * ((number + 0.5) / len(losses)) ** 2
        traces += cone(spread["minimum"], spread["maximum"], f"Loss of {loss}", BLUE, opacity)
    traces.append(run_line(reference, "Reference run", ORANGE))
    return steps_figure(traces, title, 0, max(len(reference) - 1, table["step"].max()))


def futures_figure(
    runs: pd.DataFrame, title: str, spread: pd.DataFrame | None = None
) -> dict[str, Any]:
    """Return a low chart of a line per column, the last in bold, over any `spread` as a cone."""
    traces = (
        [] if spread is None else cone(spread["minimum"], spread["maximum"], "Futures", BLUE, 0.16)
    )
    *others, last = runs.columns
    traces += [run_line(runs[name], name, GREY, faint=True) for name in others]
    figure = steps_figure([*traces, run_line(runs[last], last, BLUE)], title, 0, len(runs) - 1)
    figure["layout"] |= {"showlegend": False, "margin": {"t": 6, "b": 34}}
    return figure


def steering_figure(
    table: pd.DataFrame, title: str, first: int, last: int, target: float | None
) -> dict[str, Any]:
    """Return the figure of `steer`: the selected runs against those left to chance."""
    rows = table.set_index("step")
    traces = [
        *cone(rows["unselected_minimum"], rows["unselected_maximum"], "Unselected", GREY, 0.25),
        *cone(rows["minimum"], rows["maximum"], "Selected", BLUE, 0.25),
        run_line(rows["best"], "Best", ORANGE),
    ]
    if target is not None:
        goal = run_line(pd.Series(target, [first, last]), "Target", GREY, faint=True)
        traces.append(goal | {"line": goal["line"] | {"dash": "dash"}})
    return steps_figure(traces, title, first, last)
