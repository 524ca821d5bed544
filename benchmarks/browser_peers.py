"""A slider that recolours a network, as other libraries do it. Each runs in a notebook cell."""

import html
import re

import ipywidgets as widgets
import numpy as np

import explorer as ex

COLOURS = np.array(["#0072b2", "#e69f00", "#009e73", "#cc79a7"])


def _sliding(view, recolour):
    slider = widgets.FloatSlider(0, min=0, max=1, step=0.01, description="ε")
    slider.observe(lambda change: recolour(int(change["new"] * 10)), "value")
    return widgets.VBox([slider, view])


def _laid_out(nodes):
    graph = ex.preferential_attachment(nodes, 1, 1.2, seed=1)
    return graph, 30 * np.array(list(ex.layout(graph).values()))


def bare():
    label = widgets.Label("0", _dom_classes=["bare"])
    return _sliding(label, lambda shift: setattr(label, "value", str(shift)))


def pyvis(nodes):
    from pyvis.network import Network

    (graph, positions), view = _laid_out(nodes), widgets.HTML()
    # Filled directly, since pyvis's add_edge takes quadratic time.
    page = Network(cdn_resources="in_line", height="350px")
    page.edges = [{"from": first, "to": second} for first, second in graph.edges]
    page.toggle_physics(False)
    page.options.edges.smooth.enabled = False
    signal = '<script>requestAnimationFrame(() => parent.postMessage("drawn", "*"))</script>'

    def recolour(shift):
        page.nodes = [
            {"id": node, "x": x, "y": y, "color": str(COLOURS[(node + shift) % 4]), "shape": "dot"}
            for node, (x, y) in enumerate(positions.tolist())
        ]
        offline = re.sub(r'(href|src)="https://[^"]*"', "", page.generate_html())
        view.value = f'<iframe width=900 height=380 srcdoc="{html.escape(offline + signal)}">'

    return _sliding(view, recolour)


def plotly(nodes):
    from plotly import graph_objects as go

    graph, positions = _laid_out(nodes)
    ends = positions[np.array(graph.edges)]
    lines = np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2)
    view = go.FigureWidget(
        [
            go.Scatter(x=lines[:, 0], y=lines[:, 1], mode="lines"),
            go.Scatter(x=positions[:, 0], y=positions[:, 1], mode="markers"),
        ]
    )
    return _sliding(
        view, lambda shift: view.data[1].update(marker_color=(np.arange(nodes) + shift) % 4)
    )


def ipysigma(nodes):
    from ipysigma import Sigma

    (graph, positions), view = _laid_out(nodes), widgets.Box()
    places = {node: {"x": x, "y": y} for node, (x, y) in enumerate(positions.tolist())}

    def recolour(shift):
        earlier = view.children
        view.children = [Sigma(graph, layout=places, node_color=lambda node: (node + shift) % 4)]
        for each in earlier:
            each.close()

    return _sliding(view, recolour)
