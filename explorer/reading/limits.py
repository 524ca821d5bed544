"""The sizes past which a file is refused."""

LIMITS = {
    "bytes": 512 * 2**20,  # after unzipping
    "edges": 5_000_000,  # as listed, before repeats merge
    "nodes": 5_000_000,
    "cells": 50_000_000,  # of a table or a dense matrix
}


def within_limit(count: int, unit: str) -> int:
    """Return a count, declared or found so far, unless it is past the limit for its unit."""
    if count > LIMITS[unit]:
        raise ValueError(
            f"the file is too large: it has {count:,} {unit} or more, "
            f"and the limit is {LIMITS[unit]:,}"
        )
    return count
