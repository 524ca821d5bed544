"""Experiments that join the two papers."""
