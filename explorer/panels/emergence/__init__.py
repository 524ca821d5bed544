"""The emergence panel and its pages."""
