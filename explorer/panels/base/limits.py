"""The largest graph that a panel takes."""

MOST_NODES = 100_000


def require_drawable(nodes: int) -> None:
    """Refuse a graph that is too large to draw."""
    if nodes > MOST_NODES:
        raise ValueError(
            f"this would draw a graph of {nodes:,} nodes, and a panel draws at most "
            f"{MOST_NODES:,}: the package's functions take larger ones"
        )
