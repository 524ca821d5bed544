"""Calling nodes by one of their attributes."""

import re
from collections.abc import Hashable

from explorer.network.core import Network
from explorer.plotting.colouring import attribute_names, attribute_values

# An attribute can name nodes if this share of them have a distinct word for it.
DISTINCT_SHARE = 0.9
# As in "LIT(x=-92.2,y=34.7)", where the name is what comes before.
_FIELDS = re.compile(r"\s*\([^()]*=[^()]*\)$")


def naming_attributes(network: Network) -> dict[str, list[str]]:
    """Return the names that each suitable attribute would give the nodes, but for their labels."""
    found = {}
    for name in attribute_names(network):
        names = _names(network, name)
        words = {each for each in names if each[:1].isalpha()}
        if len(words) >= DISTINCT_SHARE * network.size and names != network.labels:
            found[str(name)] = names
    return found


def usual_naming(network: Network, namings: dict[str, list[str]]) -> str:
    """Return the attribute that stands in for labels that are mere numbers, or else ""."""
    return next(iter(namings)) if namings and all(map(str.isdigit, network.labels)) else ""


def _names(network: Network, attribute: Hashable) -> list[str]:
    values = zip(attribute_values(network, attribute), network.labels, strict=True)
    return [_FIELDS.sub("", value) if isinstance(value, str) else label for value, label in values]
