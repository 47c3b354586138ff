"""numpy's arrays as bytes. It is imported only when one crosses, since many problems never need numpy."""

import math
import operator
import re
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import as_strided

DTYPE = re.compile(r"[<>|][biufcSUMm][1-9]\d{0,7}(\[(?!0)\w{1,4}\])?")  # those that hold no pointers
_PLACE = 8  # bytes in an int64
_MAX_DIMENSIONS = 32
_MAX_EMPTY_ROWS = 2_000_000
_SMALL = 100_000  # bytes, which are quicker to copy than to make a view of

is_plain = lru_cache(maxsize=64)(DTYPE.fullmatch)


def to_bytes(array: Any) -> Any:
    return array.tobytes() if array.nbytes < _SMALL else array.ravel().view(np.uint8).data


def from_bytes(shape: list[Any], name: str, take: Callable[[int], memoryview]) -> Any:
    """Raises ValueError. `take` gives as many bytes as it is asked for."""
    dtype = dtype_named(name)
    data = take(_count(shape) * dtype.itemsize)
    if dtype.kind == "U" and np.frombuffer(data, dtype.byteorder + "u4").max(initial=0) > sys.maxunicode:
        raise ValueError("not a character")
    return np.ndarray(shape, dtype, data).copy()


def traits_of(value: Any, numbers: dict[int, int]) -> dict[str, Any]:
    """What its bytes do not say. `numbers` are those of the parts that have crossed, by `id`."""
    traits: dict[str, Any] = {}
    if isinstance(value, np.matrix):
        traits["matrix"] = True
    if not value.flags.writeable:
        traits["read only"] = True
    if value.flags.fnc:
        traits["by columns"] = True
    base = value.base
    if id(base) in numbers and type(base) is np.ndarray and base.flags.forc and base.dtype == value.dtype:
        traits["view"] = numbers[id(base)], _address(value) - _address(base), value.strides
    return traits


def _address(array: Any) -> int:
    return int(array.__array_interface__["data"][0])


def with_traits(array: Any, traits: dict[str, Any], parts: list[Any]) -> Any:
    """Raises ValueError or TypeError. A view comes with its bytes too, so it is no larger than its frame."""
    match traits.get("view"):
        case [int(number), int(offset), list(strides)] if _can_be_viewed(parts[number], array):
            view = _view if parts[number].flags.forc else _view_with_gaps
            array = view(parts[number], array.shape, offset, strides)
        case _ if traits.get("by columns"):
            array = array.copy("F")
    if traits.get("matrix"):
        array = np.asmatrix(array)
    if traits.get("read only"):
        array.flags.writeable = False
    return array


def _can_be_viewed(base: Any, like: Any) -> bool:
    return type(base) is np.ndarray and base.dtype == like.dtype and like.size > 0


def _view(base: Any, shape: tuple[int, ...], offset: int, strides: list[int]) -> Any:
    """numpy checks the bounds too, but in integers that can overflow."""
    reaches = [operator.index(stride) * (side - 1) for stride, side in zip(strides, shape, strict=True)]
    first = offset + sum(reach for reach in reaches if reach < 0)
    last = offset + sum(reach for reach in reaches if reach > 0)
    if first < 0 or last >= base.nbytes or any(step % base.itemsize for step in (offset, *strides)):
        raise ValueError("not within its base")
    return np.ndarray(shape, base.dtype, base, offset, strides)


def _view_with_gaps(base: Any, shape: tuple[int, ...], offset: int, strides: list[int]) -> Any:
    """A base such as a column crossed without its gaps, so the same items are found again here."""
    size = base.itemsize
    steps = [stride // size * _PLACE for stride in strides]
    places = _view(np.arange(base.size, dtype=np.int64), shape, offset // size * _PLACE, steps)
    indices = np.unravel_index(places, base.shape)
    addresses = np.tensordot(base.strides, indices, axes=1)
    gaps = [np.unique(np.diff(addresses, axis=axis)) for axis in range(len(shape))]
    if any(len(gap) > 1 for gap in gaps):  # no view has these items, so numpy would have made a copy too
        return base[indices]
    first = base[tuple(slice(index.flat[0], None) for index in indices)]
    return as_strided(first, shape, [gap.sum() for gap in gaps])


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
    if len(shape) > _MAX_DIMENSIONS:
        raise ValueError("not a shape")
    for side in shape:
        if type(side) is not int or side < 0:
            raise ValueError("not a shape")
    if 0 in shape and math.prod(filter(None, shape)) > _MAX_EMPTY_ROWS:
        raise ValueError("an empty array that would take for ever to walk")
    return int(math.prod(shape))
