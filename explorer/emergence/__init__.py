"""Causal emergence: macroscales, the searches for them, and their consistency."""
