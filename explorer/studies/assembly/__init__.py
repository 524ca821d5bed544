"""Experiments on random graph assembly."""
