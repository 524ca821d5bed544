"""Random graphs to compare a graph with."""
