"""numpy's arrays as bytes. It is imported only when one crosses, since many problems never need numpy."""

import math
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

DTYPE = re.compile(r"[<>|][biufcSUMm][1-9]\d{0,7}(\[(?!0)\w{1,4}\])?")  # those that hold no pointers
_MAX_DIMENSIONS = 32
_MAX_EMPTY_ROWS = 2_000_000


def to_bytes(array: Any) -> Any:
    return array.ravel().view(np.uint8).data


def from_bytes(shape: list[Any], name: str, take: Callable[[int], memoryview]) -> Any:
    """Raises ValueError. `take` gives as many bytes as it is asked for."""
    dtype = dtype_named(name)
    data = take(_count(shape) * dtype.itemsize)
    if dtype.kind == "U" and np.frombuffer(data, dtype.byteorder + "u4").max(initial=0) > sys.maxunicode:
        raise ValueError("not a character")
    return np.frombuffer(data, dtype).reshape(shape).copy()


def from_objects(shape: list[Any], items: list[Any]) -> Any:
    if _count(shape) != len(items):
        raise ValueError("not its shape")
    return np.fromiter(items, object, len(items)).reshape(shape)


def masked(data: Any, mask: Any) -> Any:
    if type(data) is not np.ndarray or type(mask) is not np.ndarray or data.shape != mask.shape:
        raise ValueError("not an array and its mask")
    return np.ma.array(data, mask=mask)


@lru_cache(maxsize=64)
def dtype_named(name: str) -> Any:
    if not DTYPE.fullmatch(name):
        raise ValueError("not a plain dtype")
    return np.dtype(name)


def float64(number: float) -> Any:
    return np.float64(number)


def _count(shape: list[Any]) -> int:
    if len(shape) > _MAX_DIMENSIONS or not all(type(side) is int and side >= 0 for side in shape):
        raise ValueError("not a shape")
    if 0 in shape and math.prod(filter(None, shape)) > _MAX_EMPTY_ROWS:
        raise ValueError("an empty array that would take for ever to walk")
    return int(math.prod(shape))
