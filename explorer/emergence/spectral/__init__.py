"""Macro-nodes from the spectrum of the walk."""
