"""Checks of the arguments that say which cases a study runs."""

from collections.abc import Iterable
from numbers import Integral
from typing import Any

from explorer.network.arguments import Seed, generator, real_number, whole_number

MOST_GRAPHS = 10_000


def listed(name: str, values: Any) -> list[Any]:
    """Return an argument that may be one value or several as a list of at least one."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    if items := list(dict.fromkeys(values)) if several else [values]:
        return items
    raise ValueError(f"{name} must hold at least 1 value, not {values!r}")


def checked_alphas(alphas: Any) -> list[float]:
    """Return one α or several as a rising list."""
    return sorted(real_number("alpha", alpha) for alpha in listed("alphas", alphas))


def graph_seeds(graphs: int, seed: Seed) -> list[int]:
    """Return a seed for each graph. It is used at every α, which makes curves smoother."""
    count = whole_number("graphs", graphs, 1, MOST_GRAPHS)
    return generator(seed).integers(2**31, size=count).tolist()


def shared_seed(seed: Seed) -> int:
    """Return one seed for several tasks to share. A whole number stands for itself."""
    return whole_number("seed", seed) if isinstance(seed, Integral) else graph_seeds(1, seed)[0]
