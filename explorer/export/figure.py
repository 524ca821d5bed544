"""A plotly figure as a file for print, through Kaleido."""

from typing import Any


def figure_bytes(figure: dict[str, Any], format: str, width: float | None, dpi: int) -> bytes:
    """Return a figure as PNG, SVG or PDF, `width` pixels wide at 96 to the inch."""
    raise NotImplementedError
