"""How loops are compiled, and the array types that they take."""

import hashlib
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

# Numba compiles once per argument type, so every index array is int32 and every real is float64.
Indices = NDArray[np.int32]
Reals = NDArray[np.float64]

Function = TypeVar("Function", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^from explorer\.([\w.]+) import (\([^)]*|.*)", re.MULTILINE)


def compiled(function: Function) -> Function:
    """Compile on first call, keep the result on disk, and release the GIL while running."""
    return _compile(function)


def compiled_sums(function: Function) -> Function:
    """Like `compiled`, but free to reorder sums, so that they can use vector instructions."""
    return _compile(function, fastmath={"reassoc"})


def compiled_in_place(function: Function) -> Function:
    """Like `compiled`, but inlined. The code may make no array, and so skips reference counts."""
    return _compile(function, _nrt=False, forceinline=True)


def _compile(function: Function, **options: Any) -> Function:
    # The C wrapper serves only to pass one compiled function to another, which we never do.
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        dispatcher = numba.njit(cache=True, **options)(function)
    except RuntimeError:  # None of Numba's cache folders is writable: compile in each process.
        return cast(Function, numba.njit(**options)(function))
    # Numba checks only the function's own file, although it builds in the functions and constants
    # that the file imports. It has no public way to widen that check.
    dispatcher._cache._cache_file._source_stamp = _digest(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)


@cache
def _digest(path: Path) -> str:
    """Hash a source file with every file of the package that it imports, directly or not."""
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for module, names in _IMPORT.findall(source):
        place = _PACKAGE.joinpath(*module.decode().split("."))
        for stem in (place, *(place / name for name in re.findall(r"\w+", names.decode()))):
            if (imported := stem.with_suffix(".py")).is_file():
                digest.update(_digest(imported).encode())
    return digest.hexdigest()
