"""Widgets that draw: the network canvas, charts and tables."""
