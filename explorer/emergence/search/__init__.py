"""Searches for the macroscale with the most effective information."""
