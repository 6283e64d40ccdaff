"""How the array kernels are compiled."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]
Hashes = NDArray[np.uint64]

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile with Numba, which keeps the result beside the source or in the user's cache.

    The compiler may assume that no value is NaN, and nothing more. Were it free to reorder sums or
    fuse products, each kind of CPU would round in its own way, and a row would depend on its node.
    """
    return _compiled(function, {"nnan"})


def reordering_kernel(function: Function) -> Function:
    """A kernel whose sums are vectorised, and so round in each kind of CPU's own way."""
    return _compiled(function, {"nnan", "reassoc", "contract"})


def _compiled(function: Function, freedoms: set[str]) -> Function:
    options: dict[str, Any] = {"fastmath": freedoms, "error_model": "numpy"}
    try:
        return cast(Function, numba.njit(cache=True, **options)(function))
    except RuntimeError:  # Neither place can be written, so each process compiles for itself.
        return cast(Function, numba.njit(**options)(function))


def inlined(function: Function) -> Function:
    """A kernel's helper, compiled only as a part of its callers."""
    return cast(Function, numba.njit(inline="always")(function))
