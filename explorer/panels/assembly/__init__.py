"""The assembly panel and its pages."""
