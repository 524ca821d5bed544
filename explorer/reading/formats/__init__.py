"""The formats that say for themselves which values are nodes and edges."""
