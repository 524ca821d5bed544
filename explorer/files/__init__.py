"""Reading networks, saving work and exporting results."""
