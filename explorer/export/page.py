"""Exporting a network as one interactive web page that works offline."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from jinja2 import Environment, FileSystemLoader
from pyvis.network import Network as PyvisNetwork

from explorer.emergence.macroscale import Macroscale
from explorer.execution.progress import Reporter
from explorer.execution.stopping import Stop
from explorer.export.target import writing
from explorer.network.convert import GraphLike
from explorer.network.layout.edges import drawn_edges, edge_widths
from explorer.network.layout.given import Positions
from explorer.network.wording import counted
from explorer.plotting.palette import EDGE_COLOUR, GREY, INK
from explorer.plotting.picture import EXPORTED_RADIUS, Picture
from explorer.plotting.scales import picture_of
from explorer.plotting.text import printable
from explorer.reading.source import File

_MOST_IN_LEGEND, _MOST_IN_TOOLTIP = 10, 20


@runtime_checkable
class Recordable(Protocol):
    """A panel, which records itself."""

    def recorded_page(self, **options: Any) -> str:
        """Return the text of a web page."""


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
    graph_or_scale: GraphLike | Macroscale | Picture | Recordable,
    path: File,
    *,
    level: str = "micro",
    positions: Positions = None,
    physics: bool = False,
    title: str | None = None,
    weight: str | None = "weight",
    controls: Iterable[str] | None = None,
    pages: Iterable[str] | None = None,
    progress: Reporter = True,
    stop: Stop = None,
) -> None:
    """Write one interactive page, which needs no other file and no connection.

    Parameters
    ----------
    graph_or_scale : graph, Macroscale or panel
        A macroscale's nodes are coloured by macro-node. A panel is recorded, so that its controls
        work in the page.
    path : path or binary file
    level : {"micro", "macro"}
    positions : (n, 2) array or mapping, optional
        Of the micro nodes. By default, each macro-node's members are gathered together.
    physics : bool
        Whether the nodes move when the page opens. The page has a switch for it.
    title : str, optional
    weight : str or None
        The edge attribute that holds a graph's weights.
    controls, pages : list of str, optional
        What to record of a panel. By default, its main sliders on the page that is open.
    progress, stop
        As for any long work. A recording that is stopped writes nothing, and raises `Stopped`.

    Examples
    --------
    >>> import io, networkx as nx
    >>> file = io.BytesIO()
    >>> write_html(nx.karate_club_graph(), file, title="Karate")
    >>> b"<h1>Karate</h1>" in file.getvalue()
    True
    """
    if isinstance(graph_or_scale, Recordable):
        with writing(path) as file:  # Opened first, so that a bad path costs no recording.
            options = {"controls": controls, "pages": pages, "progress": progress, "stop": stop}
            file.write(graph_or_scale.recorded_page(title=title, **options).encode())
        return
    to_pyvis(
        graph_or_scale,
        level=level,
        positions=positions,
        physics=physics,
        title=title,
        weight=weight,
    ).write_html(path)


def to_pyvis(
    graph_or_scale: GraphLike | Macroscale | Picture,
    *,
    level: str = "micro",
    positions: Positions = None,
    physics: bool = False,
    title: str | None = None,
    weight: str | None = "weight",
) -> PyvisNetwork:
    """Return the pyvis network behind `write_html`, to style before its own ``write_html``.

    A node's id is its position in the graph, and its label is its "label" attribute or its name.

    Examples
    --------
    >>> import networkx as nx
    >>> to_pyvis(nx.path_graph(["one", "two"])).get_node(1)["label"]
    'two'
    """
    picture = picture_of(graph_or_scale, level, positions, weight)
    page = _Page(title or _title(picture), picture.network.directed)
    # pyvis's add_node and add_edge search all the earlier ones, which takes quadratic time.
    page.nodes, page.edges = _nodes(picture), _edges(picture)
    page.node_map = {node["id"]: node for node in page.nodes}
    page.node_ids = list(page.node_map)
    _style(page.options, picture, physics)
    summary = picture.summary
    if isinstance(graph_or_scale, Macroscale):
        gain = graph_or_scale.causal_emergence
        summary += f" · causal {'reduction' if gain < 0 else 'emergence'} of {abs(gain):.3f} bits"
    page.templateEnv.globals.update(summary=summary, legend=_legend(picture))
    return page


def _title(picture: Picture) -> str:
    if picture.micro:
        return "Macro network"
    meaning = picture.colouring.title if picture.colouring else "macro-node"
    return f"Network, coloured by {meaning}" if meaning else "Network"


def _nodes(picture: Picture) -> list[dict[str, Any]]:
    spacing = max(40, 260 / picture.network.size**0.5)  # A small network has more room.
    places, sizes = (each.round(1).tolist() for each in picture.for_export(spacing))
    names, colours = picture.node_names, picture.node_colours
    return [
        {
            "id": node,
            "label": printable(names[node], 40),
            "title": _tooltip(picture, node),
            "color": colours[node],
            "x": x,
            "y": y,
            "size": sizes[node],
        }
        for node, (x, y) in enumerate(places)
    ]


def _tooltip(picture: Picture, node: int) -> str:
    """Return plain text, which vis-network never reads as markup."""
    network = picture.network
    lines = [picture.node_names[node]]
    if picture.members[node] > 1:
        lines.append(counted(int(picture.members[node]), "member"))
    elif group := picture.group_names.get(int(picture.node_tags[node])):
        lines.append(f"in {group}")
    if network.attributes:
        lines += [f"{key}: {value}" for key, value in network.attributes[node].items()]
    return "\n".join(printable(line, 200) for line in lines[:_MOST_IN_TOOLTIP])


def _edges(picture: Picture) -> list[dict[str, Any]]:
    ends, weights = drawn_edges(picture.network)
    edges = [{"from": source, "to": target} for source, target in ends.tolist()]
    if (weights != 1).any():
        widths = (1.3 * edge_widths(weights)).round(2).tolist()
        for edge, value, width in zip(edges, weights.tolist(), widths, strict=True):
            edge |= {"weight": value, "width": width, "title": f"weight {value:g}"}
    return edges


def _style(options: Any, picture: Picture, physics: bool) -> None:
    """Fill in pyvis's own options object, so that its methods for changing them still work."""
    large = len(picture.network.indices) > 10_000
    font = {"size": 11, "color": INK, "face": "system-ui", "strokeWidth": 3, "vadjust": -4}
    options.nodes = {"shape": "dot", "borderWidth": 0, "borderWidthSelected": 3, "font": font}
    # Past 50 nodes, labels appear only on zooming in.
    options.nodes["scaling"] = {"label": {"drawThreshold": 11 if picture.network.size > 50 else 5}}
    options.layout = {"improvedLayout": False, "randomSeed": 0}
    options.edges.smooth.enabled = False
    options.edges.width = 1.3
    opacity = min(0.85, max(0.2, 30 / (len(picture.network.indices) + 1) ** 0.5))
    options.edges.color.inherit = False
    vars(options.edges.color).update(color=EDGE_COLOUR, highlight=INK, hover=INK, opacity=opacity)
    options.edges.arrows = {"to": {"enabled": picture.network.directed, "scaleFactor": 0.5}}
    options.edges.selfReference = {"size": EXPORTED_RADIUS}
    vars(options.interaction).update(hover=not large, tooltipDelay=100, hideEdgesOnDrag=large)
    options.physics.enabled = bool(physics)
    options.physics.stabilization.enabled = False


def _legend(picture: Picture) -> list[tuple[str, str]]:
    """Return a colour and a caption for the largest groups, and for the ungrouped nodes."""
    if picture.colouring or not picture.groups:
        return picture.legend_entries
    sizes = {tag: int(picture.members[nodes].sum()) for tag, nodes in picture.groups.items()}
    legend = [
        (picture.group_colour(tag), f"{picture.group_names[tag]} · {size:,}")
        for tag, size in list(sizes.items())[:_MOST_IN_LEGEND]
    ]
    if len(sizes) > _MOST_IN_LEGEND:
        legend.append(("", f"{len(sizes) - _MOST_IN_LEGEND:,} more"))
    if alone := int((picture.node_tags < 0).sum()):
        legend.append((GREY, f"ungrouped · {alone:,}"))
    return legend + picture.legend_entries
