"""A sparse immutable network, its measures, its layout and random graphs."""
