"""The graphs of the class game, each given by a shortest history. Its length is the par."""

from dataclasses import dataclass

from explorer.assembly.trajectory import Trajectory, assemble
from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.layout.positions import node_positions
from explorer.network.lazy import lazy
from explorer.panels.assembly.edits import Pairs


@dataclass(frozen=True)
class Target:
    """A graph to build from single edges."""

    label: str
    #: The left, right and pairs of each join.
    joins: tuple[tuple[int, int, Pairs], ...]

    @lazy
    def pathway(self) -> Trajectory:
        """The history, whose largest graph is the target."""
        run = assemble(0, seed=0, pool="edge")
        for join in self.joins:
            run = run.merge(*join)
        return run

    @lazy
    def positions(self) -> Reals:
        """Where its nodes are drawn."""
        return node_positions(self.network)

    @property
    def network(self) -> Network:
        """The graph to build."""
        return self.pathway.network(self.pathway.largest_index())


# Most begin with the paths 0–1–2 and 0–1–2–3.
_TWO, _THREE = (0, 0, ((1, 0),)), (1, 0, ((2, 0),))

TARGETS = {
    "hexagon": Target("Hexagon", (_TWO, _THREE, (2, 2, ((3, 0), (0, 3))))),
    "tetrahedron": Target("Tetrahedron", (_TWO, _THREE, (2, 2, ((1, 0), (3, 1), (0, 2), (2, 3))))),
    "path": Target(
        "Path of 15 edges",
        (_TWO, _THREE, (2, 2, ((3, 0),)), (3, 2, ((6, 0),)), (4, 3, ((9, 0),))),
    ),
    "naphthalene": Target(
        "Naphthalene",
        (_TWO, _THREE, (2, 1, ((3, 0),)), (3, 0, ((0, 0), (5, 1))), (4, 3, ((0, 0), (5, 5)))),
    ),
    "cube": Target(
        "Cube",
        (
            *(_TWO, _THREE, (2, 2, ((2, 0),))),
            (3, 3, ((0, 5), (1, 3), (4, 6), (6, 4), (5, 0), (3, 1))),
        ),
    ),
    "five": Target(
        "Five nodes, all joined",
        (
            *(_TWO, (1, 0, ((0, 0),)), (2, 1, ((2, 0), (3, 2)))),
            (3, 3, ((0, 0), (4, 1), (1, 2), (2, 3), (3, 4))),
        ),
    ),
    "petersen": Target(
        "Petersen graph",
        (
            *((0, 0, ((0, 0),)), (1, 0, ((2, 1),)), (2, 2, ((2, 3),)), (3, 2, ((4, 3), (1, 2)))),
            (4, 3, ((8, 0), (5, 6), (6, 1), (7, 5), (0, 3), (3, 4))),
        ),
    ),
}
