"""Checks of the arguments that public functions share. Each error names the value."""

import math
from collections.abc import Collection
from contextlib import suppress
from numbers import Integral, Real

import numpy as np

Seed = int | np.random.Generator | None


def whole_number(name: str, value: object, least: int = 0, most: int | None = None) -> int:
    """Return `value` as an int, or say what `name` may be."""
    if isinstance(value, Integral) and not isinstance(value, bool):
        number = int(value)
        if least <= number and (most is None or number <= most):
            return number
    allowed = f"of at least {least:,}" if most is None else f"from {least:,} to {most:,}"
    raise ValueError(f"{name} must be a whole number {allowed}, not {value!r}")


def real_number(
    name: str, value: object, least: float = -math.inf, most: float = math.inf
) -> float:
    """Return `value` as a finite float, or say what `name` may be."""
    with suppress(OverflowError):
        if isinstance(value, Real) and math.isfinite(value) and least <= float(value) <= most:
            return float(value)
    if math.isfinite(most):
        allowed = f"a number from {least:g} to {most:g}"
    else:
        allowed = f"a number of at least {least:g}" if math.isfinite(least) else "a finite number"
    raise ValueError(f"{name} must be {allowed}, not {value!r}")


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    """Return `value` if it is among `choices`, or list them."""
    if isinstance(value, str) and value in choices:
        return value
    raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def generator(seed: Seed) -> np.random.Generator:
    """Return the random generator that `seed` stands for."""
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    return np.random.default_rng(whole_number("seed", seed))
