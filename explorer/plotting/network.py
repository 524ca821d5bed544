"""Drawing a network on the caller's matplotlib axes."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from matplotlib import rcParams
from matplotlib.axes import Axes

from explorer.emergence.macroscale import Macroscale
from explorer.network.arguments import one_of
from explorer.network.convert import GraphLike
from explorer.network.layout.given import Positions
from explorer.plotting.colouring import attribute_values, coloured_by
from explorer.plotting.painting import paint
from explorer.plotting.picture import Picture
from explorer.plotting.scales import pictures_of


def draw(
    graph_or_scale: GraphLike | Macroscale,
    ax: Axes | None = None,
    *,
    level: str = "micro",
    positions: Positions = None,
    arrangement: str | None = None,
    colour_by: Hashable | None = None,
    label_by: Hashable | None = None,
    weight: str | None = "weight",
) -> Axes:
    """Draw a graph or a macroscale on matplotlib axes, and return them.

    Text is 7.5 pt, and is placed for the size that the axes have now.

    Parameters
    ----------
    graph_or_scale : graph or Macroscale
    ax : matplotlib.axes.Axes, optional
        By default, pyplot's current axes.
    level : {"micro", "macro"}
    positions : mapping or (n, 2) array, optional
        Of the micro nodes, in the axes' data coordinates with y upwards, as for ``nx.draw``.
    arrangement : {"gathered", "layout", "own", "matrix"}, optional
        Each macro-node's members inside an outline; the plain `layout`; the positions that nodes
        have as attributes; or the walk's matrix. By default "gathered", unless given `positions`.
    colour_by : str, optional
        A node attribute to colour the micro nodes by, with a legend.
    label_by : str, optional
        A node attribute to name the nodes by. By default "label", or else their own names.
    weight : str or None
        The edge attribute that holds a graph's weights.

    Examples
    --------
    >>> import networkx as nx
    >>> from matplotlib.figure import Figure
    >>> ax = draw(nx.karate_club_graph(), Figure().subplots(), colour_by="club")
    >>> [text.get_text() for text in ax.get_legend().get_texts()]
    ['Mr. Hi', 'Officer']
    """
    one_of("level", level, ("micro", "macro"))
    pictures = pictures_of(graph_or_scale, level, positions, weight, arrangement)
    [picture] = by_attributes(pictures, colour_by, label_by)
    if ax is None:
        from matplotlib import pyplot

        ax = pyplot.gca()
    upwards = positions is not None and arrangement not in ("own", "matrix")
    paint(picture, ax, rcParams["text.color"], upwards)
    return ax


def by_attributes(
    pictures: list[Picture], colour_by: Hashable | None, label_by: Hashable | None
) -> list[Picture]:
    """Colour the micro nodes of these pictures by one attribute, and name them by another."""
    if colour_by is not None:
        if all(picture.micro for picture in pictures):
            raise ValueError('colour_by colours micro nodes, so it needs level="micro"')
        pictures = [each if each.micro else coloured_by(each, colour_by) for each in pictures]
    if label_by is None:
        return pictures
    values = attribute_values((pictures[0].micro or pictures[0]).network, label_by)
    names = ["" if value is None else str(value) for value in values]
    named = partial(replace, names=names, always_named=True)
    return [replace(p, micro=named(p.micro)) if p.micro else named(p) for p in pictures]
