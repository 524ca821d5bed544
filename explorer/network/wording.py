"""Numbers and values as messages show them."""


def counted(number: int, noun: str) -> str:
    """Return "1 node" or "1,200 nodes"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def quoted(value: object) -> str:
    """Return the repr of a value from a file, cut to a length that suits a message."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:57]}…"
