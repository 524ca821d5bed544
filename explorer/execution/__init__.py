"""Stopping work, moving it off the caller's thread, and reporting its progress."""
