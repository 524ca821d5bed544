"""Showing how far long work has come."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

T = TypeVar("T")

# Work that ends sooner than this shows no bar.
QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Progress(Generic[T]):
    """`done` of `total` tasks have finished. Calling `result` puts together what they gave."""

    done: int
    total: int
    result: Callable[[], T] = field(repr=False)


# True for a progress bar, False for silence, or a function to call as results arrive.
Reporter = bool | Callable[[Progress[Any]], object]


@contextmanager
def reporting(progress: Reporter, label: str, total: int) -> Iterator[Callable[[Progress], object]]:
    """Yield the function to call with the state of the work, whether or not it has advanced."""
    if callable(progress):
        yield _on_advance(progress)
    elif progress is False:
        yield lambda state: None
    elif progress is True:
        with _bar(label, total) as bar:
            yield lambda state: bar.update(state.done - bar.n)
    else:
        raise ValueError(f"progress must be True, False or a function, not {progress!r}")


def _on_advance(report: Callable[[Progress], object]) -> Callable[[Progress], None]:
    reported = 0

    def filtered(state: Progress) -> None:
        nonlocal reported
        if state.done > reported:
            reported = state.done
            report(state)

    return filtered


def _bar(label: str, total: int) -> Any:
    from tqdm.auto import tqdm

    return tqdm(
        desc=label,
        total=total,
        delay=QUIET_SECONDS,
        mininterval=0.25,
        miniters=0,
        smoothing=0,
        leave=False,
        bar_format="{l_bar}{bar}| {elapsed} gone, {remaining} left",
    )
