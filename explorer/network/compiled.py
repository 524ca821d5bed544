"""How loops are compiled, and the array types that they take."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

# Numba compiles once per argument type, so every index array is int32 and every real is float64.
Indices = NDArray[np.int32]
Reals = NDArray[np.float64]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first call, keep the result on disk, and release the GIL while running."""
    return _compiled(function)


def summing_kernel(function: Function) -> Function:
    """Like `kernel`, but free to reorder sums, so that they can use vector instructions."""
    return _compiled(function, fastmath={"reassoc"})


def _compiled(function: Function, **options: Any) -> Function:
    # No kernel is passed to another as a value, which is all that the C wrapper is compiled for.
    options |= {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # None of Numba's cache folders is writable: compile in each process.
        return cast(Function, numba.njit(**options)(function))
