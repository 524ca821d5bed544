"""Ensembles and the papers' experiments, as tables and plotly figures."""
