"""Arithmetic on values: scalars, and explicit matrices of them. A 1 × 1 matrix is a scalar.

SymPy is not used: it is slow to load, and gives a singular matrix of irrational entries a determinant that is not 0.
Raises MeaningError where shapes do not fit, and TooLargeError for a matrix past MAX_SIDE.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

from grader.maths.exceptions import MeaningError, TooLargeError, UndefinedError
from grader.maths.values import scalars
from grader.maths.values.scalars import ONE, ZERO, Scalar

MAX_SIDE = 12
"""The largest matrix that is multiplied, inverted or built by `eye`."""
MAX_POWER = 1024

Value = Any
"""A Scalar or a Matrix."""


class Matrix(NamedTuple):
    """Rows of scalars. A vector is one column."""

    rows: tuple[tuple[Scalar, ...], ...]


def matrix(rows: Iterable[Iterable[Scalar]]) -> Value:
    table = tuple(map(tuple, rows))
    if len({len(row) for row in table}) != 1 or not table[0]:
        raise MeaningError("The rows of a matrix must be of one length, and not empty")
    match table:
        case ((only,),):
            return only
    return Matrix(table)


def vector(values: Iterable[Scalar]) -> Value:
    return matrix([value] for value in values)


def diagonal(values: Sequence[Scalar]) -> Value:
    _check_side(len(values))
    places = range(len(values))
    return matrix([values[i] if i == j else ZERO for j in places] for i in places)


def identity(size: int) -> Value:
    _check_side(size)  # before a list of that length is made
    return diagonal([ONE] * size)


def units(height: int, width: int) -> list[Value]:
    """Every matrix of this shape with one 1 among zeros, row by row."""

    def unit(place: tuple[int, int]) -> Value:
        return matrix([ONE if (i, j) == place else ZERO for j in range(width)] for i in range(height))

    return [unit(place) for place in product(range(height), range(width))]


def rows_of(value: Value) -> tuple[tuple[Scalar, ...], ...]:
    return value.rows if isinstance(value, Matrix) else ((value,),)


def shape(value: Value) -> tuple[int, int]:
    rows = rows_of(value)
    return len(rows), len(rows[0])


def entries(value: Value) -> list[Scalar]:
    """Every entry, row by row."""
    return [entry for row in rows_of(value) for entry in row]


def is_real(value: Value) -> bool:
    return all(map(scalars.is_real, entries(value)))


def each(function: Callable[[Scalar], Scalar], value: Value) -> Value:
    if not isinstance(value, Matrix):
        return function(value)
    return matrix(map(function, row) for row in value.rows)


def describe_shape(value: Value) -> str:
    height, width = shape(value)
    if width == 1:
        return "a scalar" if height == 1 else f"a vector of {height} entries"
    return f"a row of {width} entries" if height == 1 else f"a {height} × {width} matrix"


def describe(value: Value, *, fractions: bool = True) -> str:
    """A short form for feedback."""
    return written(value, lambda entry: scalars.describe(entry, fractions=fractions))


def written(value: Value, write_entry: Callable[[Scalar], str]) -> str:
    """In the brackets that the reader takes: `[1, 2]` for a vector, `[[1, 2], [3, 4]]` for a matrix."""
    if not isinstance(value, Matrix):
        return write_entry(value)
    rows = [", ".join(map(write_entry, row)) for row in value.rows]
    if shape(value)[1] > 1:
        rows = [f"[{row}]" for row in rows]
    return f"[{', '.join(rows)}]"


def _check_side(*sides: int) -> None:
    if max(sides) > MAX_SIDE:
        raise TooLargeError(f"I calculate with matrices up to {MAX_SIDE} × {MAX_SIDE}")


def _misfit(verb: str, a: Value, b: Value) -> MeaningError:
    return MeaningError(f"The shapes do not fit: it {verb} {describe_shape(a)} and {describe_shape(b)}")


def _paired(verb: str, a: Value, b: Value) -> list[Iterable[tuple[Scalar, ...]]]:
    """Entries side by side. A plain 0 stands for zeros of any shape."""
    if not isinstance(a, Matrix) and not a:
        a = each(lambda _: ZERO, b)
    if not isinstance(b, Matrix) and not b:
        b = each(lambda _: ZERO, a)
    if shape(a) != shape(b):
        raise _misfit(verb, a, b)
    return [zip(*rows, strict=True) for rows in zip(rows_of(a), rows_of(b), strict=True)]


def add(a: Value, b: Value) -> Value:
    if not isinstance(a, Matrix) and not isinstance(b, Matrix):
        return scalars.add(a, b)
    return matrix((scalars.add(*pair) for pair in row) for row in _paired("adds", a, b))


def negate(value: Value) -> Value:
    return each(lambda entry: -entry, value)


def subtract(a: Value, b: Value) -> Value:
    return add(a, negate(b))


def equal(a: Value, b: Value) -> bool:
    """Whether every entry is close. Raises MeaningError if the shapes differ."""
    return all(scalars.close(*pair) for row in _paired("equates", a, b) for pair in row)


def multiply(a: Value, b: Value) -> Value:
    if not isinstance(a, Matrix):
        return each(lambda entry: scalars.multiply(a, entry), b)
    if not isinstance(b, Matrix):
        return multiply(b, a)
    if shape(a)[1] != shape(b)[0]:
        raise _misfit("multiplies", a, b)
    _check_side(*shape(a), *shape(b))
    columns = list(zip(*b.rows, strict=True))
    return matrix((scalars.inner(row, column) for column in columns) for row in a.rows)


def dot(a: Value, b: Value) -> Value:
    """A product in which a vector on the left turns to fit, as it does in numpy."""
    turns = isinstance(b, Matrix) and shape(a) == (shape(b)[0], 1)
    return multiply(transpose(a) if turns else a, b)


def divide(a: Value, b: Value) -> Value:
    if isinstance(b, Matrix):
        raise MeaningError(f"It divides by {describe_shape(b)}")
    return each(lambda entry: scalars.divide(entry, b), a)


def transpose(value: Value) -> Value:
    return matrix(zip(*rows_of(value), strict=True))


def norm(value: Value) -> Scalar:
    sizes = [abs(entry) for entry in entries(value)]
    return scalars.sqrt(scalars.total([scalars.multiply(size, size) for size in sizes]))


def _square(value: Value, needed_for: str) -> list[list[Scalar]]:
    height, width = shape(value)
    if height != width:
        raise MeaningError(f"{needed_for} needs a square matrix, not {describe_shape(value)}")
    _check_side(height)
    return [list(row) for row in rows_of(value)]


def trace(value: Value) -> Scalar:
    return scalars.total([row[at] for at, row in enumerate(_square(value, "A trace"))])


def _eliminate(rows: list[list[Scalar]]) -> Scalar:
    """Reduces the left square of `rows` to the identity, in place. Returns its determinant."""
    result = ONE
    for at in range(len(rows)):
        found = next((below for below in range(at, len(rows)) if rows[below][at]), None)
        if found is None:
            return ZERO
        rows[at], rows[found] = rows[found], rows[at]
        pivot = rows[at][at]
        result = scalars.multiply(result, pivot if found == at else -pivot)
        rows[at] = [scalars.divide(entry, pivot) for entry in rows[at]]
        for other, row in enumerate(rows):
            if other != at:
                scaled = [scalars.multiply(row[at], entry) for entry in rows[at]]
                rows[other] = list(map(scalars.subtract, row, scaled))
    return result


def determinant(value: Value) -> Scalar:
    return _eliminate(_square(value, "A determinant"))


def inverse(value: Value) -> Value:
    rows = _square(value, "An inverse")
    rows = [[*row, *unit] for row, unit in zip(rows, rows_of(identity(len(rows))), strict=True)]
    if not _eliminate(rows):
        raise UndefinedError("It inverts a singular matrix")
    return matrix(row[len(rows) :] for row in rows)


def power(base: Matrix, exponent: Value) -> Value:
    size = len(_square(base, "A power"))
    if not scalars.is_integer(exponent):
        raise MeaningError("A matrix can be raised only to a whole number")
    if abs(exponent) > MAX_POWER:
        raise TooLargeError(f"A matrix can be raised to at most the power {MAX_POWER}")
    factor = inverse(base) if exponent < 0 else base
    result = identity(size)
    for bit in f"{abs(int(exponent)):b}":
        result = multiply(result, result)
        if bit == "1":
            result = multiply(result, factor)
    return result
