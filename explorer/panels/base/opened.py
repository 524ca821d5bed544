"""What the user has brought to a panel, and the Python that gives it again."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any

from explorer.network.compiled import Reals
from explorer.network.core import Network
from explorer.network.lazy import lazy
from explorer.panels.base.code import call

DIGEST_LENGTH = 12


@dataclass(frozen=True, eq=False)
class UploadedFile:
    """A file from the user's computer, with the options of `read_network` that were chosen."""

    name: str
    content: bytes = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)
    #: A second file, of node attributes.
    nodes: UploadedFile | None = None

    @lazy
    def digest(self) -> str:
        """What tells this file from another of the same name."""
        return sha256(self.content).hexdigest()[:DIGEST_LENGTH]

    @property
    def check(self) -> tuple[str, ...]:
        """Lines of code that stop unless this very file is in the working folder."""
        message = f"Put the file that you uploaded, {self.name}, in the folder of this code."
        digest = f"sha256(file.read_bytes()).hexdigest()[:{DIGEST_LENGTH}]"
        return (
            "from hashlib import sha256\nfrom pathlib import Path\n",
            f"file = Path({self.name!r})\n"
            f"if not file.is_file() or {digest} != {self.digest!r}:\n"
            f"    raise ValueError({message!r})",
            *(self.nodes.check[1:] if self.nodes else ()),
        )

    @property
    def code(self) -> str:
        """An expression for the graph in the file."""
        nodes = {"nodes": self.nodes.name} if self.nodes else {}
        return call("read_network", self.name, **self.options, **nodes)


class Opened:
    """A network that the user brought. It is equal only to itself.

    Parameters
    ----------
    label : str
        Its name in the panel.
    network : Network
    code : str
        An expression for the graph.
    preamble : tuple of str
        The lines that `code` needs first.
    weight : str or None
        The edge attribute that holds that graph's weights.
    positions : array, optional
        Where its nodes are already drawn.
    file, account : optional
        The upload that it was read from, and how.
    """

    # Not a dataclass, since a saved state refers to it and does not spell out its fields.
    def __init__(
        self,
        label: str,
        network: Network,
        code: str,
        preamble: tuple[str, ...] = (),
        weight: str | None = "weight",
        positions: Reals | None = None,
        file: UploadedFile | None = None,
        account: Any = None,
    ) -> None:
        self.label, self.network, self.code, self.preamble = label, network, code, preamble
        self.weight, self.positions, self.file, self.account = weight, positions, file, account

    def __repr__(self) -> str:
        return f"Opened({self.label!r})"
