"""Users' names and values as text that a picture or a file can hold."""

import re
from typing import Any

# The characters that XML cannot hold, even escaped.
NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(value: Any, length: int) -> str:
    """Return a value as one line of at most `length` characters."""
    text = str(value)
    if not text.isprintable():
        text = " ".join(NOT_XML.sub("�", text).splitlines())
    return text if len(text) <= length else f"{text[: length - 1]}…"
