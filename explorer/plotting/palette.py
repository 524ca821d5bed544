"""The colours of every picture, chart and export."""

# Okabe and Ito's set for colour-blind readers, without black, then three of Paul Tol's. Each
# stands out from both a white and a near-black page.
PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#d9c921",
    "#aa3377",
    "#7766cc",
    "#99dd99",
)
# Groups have ten more, so that few need to change colour to differ from their neighbours.
GROUP_COLOURS = (
    *PALETTE,
    *("#a6611a", "#17becf", "#e6304b", "#7f9a1f", "#b9a3f0"),
    *("#ff9da7", "#2e7d32", "#c9a877", "#c44ee0", "#4a5cf0"),
)
BLUE, ORANGE, GREEN, RED = *PALETTE[:3], PALETTE[5]
GREY = "#9aa0a6"
# From low to high, for shading by a value. The ends of this plasma scale show on either page.
SHADES = ("#f5c827", "#f48849", "#d5546e", "#a82296", "#5b3fc4")
EDGE_COLOUR, INK = "#8a9099", "#24292f"


def tag_colour(tag: int) -> str:
    """Return the colour of the group with this tag. A negative tag, for no group, is grey."""
    return GREY if tag < 0 else GROUP_COLOURS[tag % len(GROUP_COLOURS)]


def translucent(colour: str, opacity: float) -> str:
    """Return a ``#rrggbb`` colour as CSS with this opacity."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"
