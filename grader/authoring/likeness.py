"""How far apart two results of one call are, on a ladder of the freedoms that problems commonly leave.

The visible checks of a handout import `gap` from here, so moving it would break those already given out.
"""

from enum import IntEnum
from typing import Any

import numpy as np

_CLOSE = 1e-6  # relative
_NEGLIGIBLE = 1e-12
_MIN_SAMPLE = 200  # rows, for an array to be taken for random draws
_STANDARD_ERRORS = 6  # so many that two samples of one distribution all but never differ by more


class Difference(IntEnum):
    """What must be overlooked for two results to count as the same, from least to most."""

    NONE = 0
    SIGN = 1  # of whole columns or rows
    ORDER = 2
    SCALE = 3  # of columns, in any order
    DRAW = 4  # two samples from one distribution
    UNLIKE = 5


def numbers(value: object) -> Any:
    """`value` as an array of numbers, or None if it is not one."""
    if not isinstance(value, int | float | complex | list | tuple | np.ndarray | np.number):
        return None
    try:
        array = np.asarray(value)
    except (ValueError, OverflowError):
        return None
    return array if array.dtype.kind in "iufc" and array.size else None


def gap(a: Any, b: Any) -> Difference:
    x, y = numbers(a), numbers(b)
    if x is not None and y is not None and not isinstance(a, tuple):
        with np.errstate(all="ignore"):
            # Adding 0.0 makes whole numbers floats, and leaves complex ones complex.
            return _numeric(x + 0.0, y + 0.0) if x.shape == y.shape else Difference.UNLIKE
    if isinstance(a, np.ndarray) or isinstance(b, np.ndarray):
        a, b = (value.tolist() if isinstance(value, np.ndarray) else value for value in (a, b))
    if isinstance(a, dict) and isinstance(b, dict) and a.keys() == b.keys():
        return max((gap(a[key], b[key]) for key in a), default=Difference.NONE)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        found = max(map(gap, a, b), default=Difference.NONE) if len(a) == len(b) else Difference.UNLIKE
        return min(found, Difference.ORDER) if sorted(map(repr, a)) == sorted(map(repr, b)) else found
    return Difference.NONE if not isinstance(a, dict) and a == b else Difference.UNLIKE


def _numeric(x: Any, y: Any) -> Difference:
    floor = max(_CLOSE * abs(x[np.isfinite(x)]).max(initial=0), _NEGLIGIBLE)

    def close(p: Any, q: Any) -> Any:
        return np.isclose(p, q, rtol=_CLOSE, atol=floor, equal_nan=True)

    if close(x, y).all():
        return Difference.NONE
    if x.ndim not in (1, 2):
        return Difference.UNLIKE
    if any((close(x, y).all(axis) | close(x, -y).all(axis)).all() for axis in range(x.ndim)):
        return Difference.SIGN
    if close(np.sort(abs(x), axis=None), np.sort(abs(y), axis=None)).all():
        return Difference.ORDER
    x, y = x.reshape(len(x), -1), y.reshape(len(y), -1)
    if x.size == 1 or len(x.T) > _MIN_SAMPLE:
        return Difference.UNLIKE
    if len(x) >= _MIN_SAMPLE:  # a sample, which a change of scale makes a different one
        return Difference.DRAW if _same_moments(x.real, y.real) else Difference.UNLIKE
    cosines = abs((x / np.linalg.norm(x, axis=0)).conj().T @ (y / np.linalg.norm(y, axis=0)))
    # Each column of either is parallel to some column of the other.
    if all(np.allclose(cosines.max(axis), 1, rtol=1e-9) for axis in (0, 1)):
        return Difference.SCALE
    return Difference.UNLIKE


def _same_moments(x: Any, y: Any) -> bool:
    """Whether the means and covariances agree to within sampling error."""
    error = _STANDARD_ERRORS * np.sqrt(2 / len(x))
    spread = x.std(axis=0) + _NEGLIGIBLE
    means = abs(x.mean(axis=0) - y.mean(axis=0)) <= error * spread
    covariances = abs(np.cov(x.T) - np.cov(y.T)) <= error * np.sqrt(2) * np.outer(spread, spread)
    return bool(means.all() and covariances.all())
