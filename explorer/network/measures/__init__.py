"""The structural measures behind the catalogue of properties."""
