"""Controls wired to the rest of the package."""
