"""Where to draw each node."""
