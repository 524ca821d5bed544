"""Query strings that stand for the panels' settings."""

from collections.abc import Callable, Mapping
from typing import Any
from urllib.parse import parse_qsl, urlencode

from explorer.assembly.pools import POOLS
from explorer.network.generators.examples import EXAMPLES
from explorer.panels.assembly.panel import AssemblyPanel
from explorer.panels.emergence.panel import EmergencePanel


def _optional(read: Callable[[str], Any]) -> Callable[[str], Any]:
    return lambda text: None if text == "None" else read(text)


def _flag(text: str) -> bool:
    return bool(("False", "True").index(text))


# For each panel, the arguments that a link may give, and how each is read.
_ARGUMENTS: dict[str, dict[str, Callable[[str], Any]]] = {
    "assembly": {
        "steps": int,
        "step": int,
        "p": float,
        "max_merges": _optional(int),
        "merge_draw": str,
        "pool": str,
        "seed": int,
        "history_loss": int,
        "future": int,
        "erase_history": _flag,
        "macro_nodes": _flag,
    },
    "emergence": {
        "graph": str,
        "n": int,
        "m": int,
        "alpha": float,
        "seed": int,
        "method": str,
        "min_samples": _optional(int),
        "epsilon": _optional(float),
    },
}


def read_query(query: str) -> tuple[str, dict[str, Any]]:
    """Return the panel that a query string names, and its arguments. Other keys are ignored."""
    given = dict(parse_qsl(query))
    name = given.get("panel", "emergence" if "alpha" in given else "assembly")
    arguments = {}
    for key, read in _ARGUMENTS.get(name, {}).items():
        try:
            if key in given:
                arguments[key] = read(given[key])
        except ValueError:
            raise ValueError(f"{key} cannot be {given[key]!r}") from None
    return name, arguments


def write_query(panel: AssemblyPanel | EmergencePanel) -> tuple[str, str]:
    """Return the query string for a panel, and a remark if it cannot hold all that is shown."""
    now: Any = panel.settings
    special: Mapping[str, Any]
    if isinstance(panel, AssemblyPanel):
        name, whole = "assembly", now.pool in POOLS and not now.saved
        special = {"future": now.future.draw, "pool": now.pool if now.pool in POOLS else "paths"}
    else:
        name, whole = "emergence", now.network in EXAMPLES and not now.edited
        special = {"graph": now.network if now.network in EXAMPLES else "attachment"}
    values = {
        key: special[key] if key in special else getattr(now, key) for key in _ARGUMENTS[name]
    }
    caveat = "" if whole else "A link cannot hold your own network or groups: use Export."
    return urlencode({"panel": name, **values}), caveat
