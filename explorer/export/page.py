"""Exporting a network as one interactive web page that works offline."""

from collections import Counter
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from pyvis.network import Network as PyvisNetwork

from explorer.emergence.macroscale import Macroscale
from explorer.export.drawing import EDGE_COLOUR, INK, Drawing, Positions, draw, printable
from explorer.export.target import writing
from explorer.network.convert import GraphLike
from explorer.network.wording import counted
from explorer.reading.source import File

# In the page's pixels: a lone node's radius, and the usual distance to the nearest one.
_RADIUS, _SPACING = 10.0, 40.0
_MOST_IN_LEGEND, _MOST_IN_TOOLTIP = 10, 20


class _Page(PyvisNetwork):
    """A pyvis network whose page links to nothing, escapes its text, and is saved as UTF-8."""

    def __init__(self, heading: str, directed: bool) -> None:
        super().__init__("100vh", directed=directed, heading=heading, cdn_resources="in_line")
        folders = [Path(__file__).parent, self.template_dir]  # vis-network comes from pyvis.
        self.templateEnv = Environment(loader=FileSystemLoader(folders))
        self.path = "page.html"
        self.prep_notebook()

    def write_html(self, name: File, *arguments: Any, **options: Any) -> None:
        with writing(name) as file:
            file.write(self.generate_html().encode())


def write_html(
    graph_or_scale: GraphLike | Macroscale,
    path: File,
    *,
    level: str = "micro",
    positions: Positions = None,
    physics: bool = False,
    title: str | None = None,
    weight: str | None = "weight",
) -> None:
    """Write one interactive page, which needs no other file and no connection.

    Parameters
    ----------
    graph_or_scale : graph or Macroscale
        A macroscale's nodes are coloured by macro-node.
    path : path or binary file
    level : {"micro", "macro"}
    positions : (n, 2) array or mapping, optional
        Of the micro nodes. By default, the panels' layout.
    physics : bool
        Whether the nodes move when the page opens. The page has a switch for it.
    title : str, optional
    weight : str or None
        The edge attribute that holds a graph's weights.

    Examples
    --------
    >>> import io, networkx as nx
    >>> file = io.BytesIO()
    >>> write_html(nx.karate_club_graph(), file, title="Karate")
    >>> b"<h1>Karate</h1>" in file.getvalue()
    True
    """
    to_pyvis(
        graph_or_scale,
        level=level,
        positions=positions,
        physics=physics,
        title=title,
        weight=weight,
    ).write_html(path)


def to_pyvis(
    graph_or_scale: GraphLike | Macroscale,
    *,
    level: str = "micro",
    positions: Positions = None,
    physics: bool = False,
    title: str | None = None,
    weight: str | None = "weight",
) -> PyvisNetwork:
    """Return the pyvis network behind `write_html`, to style before its own ``write_html``.

    A node's id is its position in the graph, and its label is its name.

    Examples
    --------
    >>> import networkx as nx
    >>> to_pyvis(nx.path_graph(["one", "two"])).get_node(1)["label"]
    'two'
    """
    drawing = draw(graph_or_scale, level, positions, weight)
    page = _Page(title or _title(drawing, level), drawing.network.directed)
    # pyvis's add_node and add_edge search all the earlier ones, which takes quadratic time.
    page.nodes, page.edges = _nodes(drawing), _edges(drawing)
    page.node_map = {node["id"]: node for node in page.nodes}
    page.node_ids = list(page.node_map)
    _style(page.options, drawing, physics)
    summary = drawing.summary
    if isinstance(graph_or_scale, Macroscale):
        gain = graph_or_scale.causal_emergence
        summary += f" · causal {'reduction' if gain < 0 else 'emergence'} of {abs(gain):.3f} bits"
    page.templateEnv.globals.update(summary=summary, legend=_legend(drawing))
    return page


def _title(drawing: Drawing, level: str) -> str:
    if drawing.groups is None:
        return "Network"
    return "Macro network" if level == "macro" else "Network, coloured by macro-node"


def _nodes(drawing: Drawing) -> list[dict[str, Any]]:
    spacing = max(_SPACING, 260 / drawing.network.size**0.5)  # A small network has more room.
    places = (drawing.positions * spacing / drawing.spacing).round(1).tolist()
    sizes = (_RADIUS * drawing.growth).round(1).tolist()
    return [
        {
            "id": node,
            "label": printable(name, 40),
            "title": _tooltip(drawing, node),
            "color": drawing.colours[node],
            "x": x,
            "y": y,
            "size": size,
        }
        for node, (name, (x, y), size) in enumerate(
            zip(drawing.network.names, places, sizes, strict=True)
        )
    ]


def _tooltip(drawing: Drawing, node: int) -> str:
    """Return plain text, which vis-network never reads as markup."""
    network = drawing.network
    lines = [network.names[node]]
    if drawing.members[node] > 1:
        lines.append(counted(int(drawing.members[node]), "member"))
    elif drawing.groups and drawing.groups[node]:
        lines.append(f"in {drawing.groups[node]}")
    if network.attributes:
        lines += [f"{key}: {value}" for key, value in network.attributes[node].items()]
    return "\n".join(printable(line, 200) for line in lines[:_MOST_IN_TOOLTIP])


def _edges(drawing: Drawing) -> list[dict[str, Any]]:
    ends, weights = drawing.network.edges()
    edges = [{"from": source, "to": target} for source, target in ends.tolist()]
    if (weights != 1).any():
        widths = (1.3 * drawing.widths()).round(2).tolist()
        for edge, value, width in zip(edges, weights.tolist(), widths, strict=True):
            edge |= {"weight": value, "width": width, "title": f"weight {value:g}"}
    return edges


def _style(options: Any, drawing: Drawing, physics: bool) -> None:
    """Fill in pyvis's own options object, so that its methods for changing them still work."""
    large = len(drawing.network.indices) > 10_000
    font = {"size": 11, "color": INK, "face": "system-ui", "strokeWidth": 3, "vadjust": -4}
    options.nodes = {"shape": "dot", "borderWidth": 0, "borderWidthSelected": 3, "font": font}
    # In a crowd, labels wait until the reader zooms in.
    options.nodes["scaling"] = {"label": {"drawThreshold": 11 if drawing.network.size > 50 else 5}}
    options.layout = {"improvedLayout": False, "randomSeed": 0}
    options.edges.smooth.enabled = False
    options.edges.width = 1.3
    opacity = drawing.edge_opacity
    options.edges.color.inherit = False
    vars(options.edges.color).update(color=EDGE_COLOUR, highlight=INK, hover=INK, opacity=opacity)
    options.edges.arrows = {"to": {"enabled": drawing.network.directed, "scaleFactor": 0.5}}
    options.edges.selfReference = {"size": _RADIUS}
    vars(options.interaction).update(hover=not large, tooltipDelay=100, hideEdgesOnDrag=large)
    options.physics.enabled = bool(physics)
    options.physics.stabilization.enabled = False


def _legend(drawing: Drawing) -> list[tuple[str, str]]:
    """Return a colour and a caption for the largest groups, and for the ungrouped nodes."""
    if not drawing.groups or not any(drawing.groups):
        return []
    sizes: Counter[str] = Counter()
    for group, members in zip(drawing.groups, drawing.members.tolist(), strict=True):
        sizes[group] += members
    colours = dict(zip(drawing.groups, drawing.colours, strict=True))
    alone = sizes.pop("", 0)
    legend = [(colours[name], f"{name} · {n:,}") for name, n in sizes.most_common(_MOST_IN_LEGEND)]
    if len(sizes) > _MOST_IN_LEGEND:
        legend.append(("", f"{len(sizes) - _MOST_IN_LEGEND:,} more"))
    return legend + ([(colours[""], f"ungrouped · {alone:,}")] if alone else [])
