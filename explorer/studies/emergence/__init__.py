"""Experiments on causal emergence."""
