"""Comparisons that leave room for every right answer.

Each comparer takes whatever the student returned, and is simply false for what is not an array of numbers.
"""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_NEGLIGIBLE = 1e-9  # beside the largest value
_ROUNDING_SQUARED = 1e-24  # what a squared length of zero may come out as, beside the largest


def as_real(value: object) -> NDArray[np.float64] | None:
    """Finite numbers as a float array, or None. A negligible imaginary part, as `eig` leaves, is dropped."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "O":
            array = (array + 0).astype(complex)  # fractions, but not text
    except (TypeError, ValueError, OverflowError):
        return None
    if array.dtype.kind not in "iufc" or not np.isfinite(array).all():
        return None
    if array.dtype.kind == "c" and _largest(array.imag) > _NEGLIGIBLE * _largest(array):
        return None
    return np.asarray(array.real, dtype=float)


def close(actual: object, expected: ArrayLike, rel: float = 1e-6) -> bool:
    """The same shape, with no broadcasting, and every entry within `rel` of the largest expected one."""
    if not (pair := _alike(actual, expected)):
        return False
    got, wanted = pair
    scale = _largest(wanted) or 1  # against all zeros, `rel` is absolute
    return bool(_largest(got - wanted) <= rel * scale)


def same_up_to_sign(actual: object, expected: ArrayLike, rel: float = 1e-6) -> bool:
    """Equal vectors, or equal columns, where each may point the other way. `rel` is of each one's length."""
    if not (pair := _alike(actual, expected)):
        return False
    got, wanted = np.atleast_1d(*pair)
    opposed = (got * wanted).sum(axis=0) < 0
    squared_errors = (np.where(opposed, got + wanted, got - wanted) ** 2).sum(axis=0)
    squared_lengths = (wanted**2).sum(axis=0)
    # A column that should be zero holds only rounding error, which is in proportion to the others.
    scale = _largest(squared_lengths) or 1
    rounding = _ROUNDING_SQUARED * scale
    return bool((squared_errors <= rel**2 * squared_lengths + rounding).all())


def same_subspace(actual: object, expected: ArrayLike, rel: float = 1e-6) -> bool:
    """Whether two vectors, or the columns of two matrices of one shape, span the same space."""
    if not (pair := _alike(actual, expected)) or pair[1].ndim not in (1, 2):
        return False
    got, wanted = (_basis(array.reshape(len(array), -1)) for array in pair)
    return got.shape == wanted.shape and bool(np.linalg.norm(got - wanted @ (wanted.T @ got)) <= rel)


def _largest(array: NDArray[Any]) -> float:
    return float(np.abs(array).max(initial=0))


def _alike(actual: object, expected: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]] | None:
    got = as_real(actual)
    wanted = np.asarray(expected, dtype=float)
    return None if got is None or got.shape != wanted.shape else (got, wanted)


def _basis(columns: NDArray[np.float64]) -> NDArray[np.float64]:
    """Orthonormal columns with the same span. Each is scaled first, so that a short one still counts."""
    largest = np.abs(columns).max(axis=0)
    left, strengths, _ = np.linalg.svd(columns / np.where(largest > 0, largest, 1), full_matrices=False)
    return np.asarray(left[:, strengths > _NEGLIGIBLE])
