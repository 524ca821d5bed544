"""Refusing a graph that is too large for a method."""

from explorer.network.core import Network


def require_size(method: str, network: Network, limit: int) -> None:
    """Raise a ValueError, naming the methods that can cope, if `network` is past `limit` nodes."""
    if network.size > limit:
        raise ValueError(
            f"method {method!r} takes at most {limit:,} nodes, not {network.size:,}: "
            "use 'refined' or 'spectral', which take any size"
        )
