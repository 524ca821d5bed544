"""The list of a macroscale's groups, with a search by name."""

from collections.abc import Callable
from typing import Any

import numpy as np
import traitlets

from explorer.emergence.macroscale import Macroscale
from explorer.network.wording import counted
from explorer.plotting.picture import Picture
from explorer.plotting.text import printable
from explorer.views.base import View, asset, packed, script
from explorer.views.table import number

MOST_LETTERS = 200

Listing = tuple[dict[str, Any], dict[str, Any]]


class GroupList(View):
    """A row per group, largest first. Pointing at a row lights it up, and a click opens it.

    The page searches and opens rows by itself. `on_find` is given the nodes that it then shows.
    """

    _esm = script("groups.js")
    _css = asset("groups.css")

    #: The nodes' labels, and the nodes from the best connected down, which is how they are listed.
    nodes = traitlets.Dict().tag(sync=True)
    #: Each node's tag, and a row of facts for each group.
    groups = traitlets.Dict().tag(sync=True)
    faded = traitlets.Bool(False).tag(sync=True)

    def __init__(self, on_find: Callable[[list[int]], None]) -> None:
        super().__init__("ex-groups")
        self._find = on_find

    def show(self, listing: Listing | None) -> None:
        """List the groups. Without a listing, mark the last as out of date."""
        with self.hold_sync():
            self.faded = listing is None
            if listing:
                self.nodes, self.groups = listing

    def _on_find(self, nodes: list[int]) -> None:
        self._find(nodes)


def listing_of(scale: Macroscale, picture: Picture) -> Listing:
    """Return what a `GroupList` shows of a macroscale, in the colours of its picture."""
    order = np.argsort(-scale.micro.skeleton.degrees, kind="stable")
    rows = [
        {
            "tag": each.tag,
            "name": each.macro_node,
            "colour": picture.group_colour(each.tag),
            "bits": f"{number(each.bits_lost)} bits",
            "pieces": counted(each.pieces, "piece"),
            "rich": printable(each.rich_in, MOST_LETTERS),
        }
        for each in scale.summaries
    ]
    labels = [printable(name, MOST_LETTERS) for name in picture.node_names]
    nodes = {"labels": labels, "order": packed(order, np.int32)}
    return nodes, {"tags": packed(scale.node_tags, np.int32), "rows": rows}
