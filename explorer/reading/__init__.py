"""Reading networks from files and tables."""
