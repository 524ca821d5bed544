"""States as query strings: a panel's arguments in plain words, and the rest of it packed."""

import json
import zlib
from ast import literal_eval
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from explorer.panels.base.saved import from_record, refers_to_files, to_record
from explorer.panels.base.state import S, State

# Mail programs and some servers cut addresses that are much longer.
MOST_PACKED_CHARACTERS = 1_500
MOST_UNPACKED_BYTES = 100_000


def pack(state: State, arguments: Mapping[str, Any]) -> tuple[str, str]:
    """Return what a state adds to the one that `arguments` give, and what had to be left out."""
    try:
        plain = type(state).from_arguments(**arguments)
        nearest = type(state).from_arguments(**state.arguments()).with_view_of(state)
    except ValueError:  # With a stand-in for the user's own network, the arguments may not fit.
        return "", "your own networks, and all that was done with them"
    if refers_to_files(state):
        return _packed(nearest, plain), "your own networks, and all that was done with them"
    for simpler, lost in (
        (state, ""),
        (replace(state, dragged={}), "the places of dragged nodes"),
    ):
        if len(packed := _packed(simpler, plain)) <= MOST_PACKED_CHARACTERS:
            return packed, lost
    return _packed(replace(nearest, dragged={}), plain), "what was made by hand, and other futures"


def unpack(kind: type[S], arguments: Mapping[str, str], packed: str) -> S:
    """Return the state that a link gives. Keys that are not the panel's are ignored."""
    given = {key: _value(text) for key, text in arguments.items() if key in kind.LINK_KEYS}
    state = kind.from_arguments(**given)
    if not packed:
        return state
    try:
        data = urlsafe_b64decode(packed + "==")
        changes = dict(json.loads(zlib.decompressobj().decompress(data, MOST_UNPACKED_BYTES)))
    except (ValueError, TypeError, zlib.error):
        raise ValueError("its end is cut off or damaged") from None
    return from_record(to_record(state) | changes, kind)


def _packed(state: State, plain: State) -> str:
    usual = to_record(plain)
    changes = {name: value for name, value in to_record(state).items() if value != usual[name]}
    data = zlib.compress(json.dumps(changes, separators=(",", ":")).encode())
    return urlsafe_b64encode(data).decode().rstrip("=") if changes else ""


def _value(text: str) -> Any:
    """Return the number, True, False or None that a text spells, or else the text."""
    with suppress(ValueError, SyntaxError):
        if isinstance(value := literal_eval(text[:100]), int | float | None):
            return value
    return text
