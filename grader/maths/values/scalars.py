"""Arithmetic on single numbers: exact fractions while they last, then many digits.

An inexact result that is all rounding noise, such as sin(π), is made exactly zero. So values can
be compared by relative error alone, and 10⁻²⁰⁰ is still told from 0. Raises UndefinedError where there
is no value, and TooLargeError past the limits.
"""

import math
import operator
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from functools import cmp_to_key, reduce
from typing import Any

from grader.maths.exceptions import TooLargeError, UndefinedError

Scalar = Any
"""A Fraction, or an mpf or mpc of mpmath, which has no type annotations."""

ZERO, ONE = Fraction(0), Fraction(1)
DIGITS = 100
MAX_EXACT_BITS = 8_000
MAX_MAGNITUDE_BITS = 10**9
MAX_ARGUMENT = 10**8
_TRUSTED = 0.4  # of the working digits: two results that agree so far are taken for equal
_ABOVE_NOISE = 0.8  # of the working digits: what is lost below that is rounding
_SQUARED_BITS_A_STEP = 300_000  # arithmetic on fractions is quadratic in their length
_DIGITS_A_STEP = 10
_FLOAT_BITS = 52  # a float holds a whole number of this length exactly
_FLOAT_RANGE_BITS = 1000
_MAX_EXACT_DEGREE = 64
_MAX_EXACT_FACTORIAL = 900  # these two keep a result within MAX_EXACT_BITS
_MAX_EXACT_BINOMIAL = 5000
_MAX_SHOWN_DENOMINATOR = 99
_MAX_SHOWN_NUMERATOR = 10**9 - 1
_EXTREME_BITS = 64
_TOO_LARGE = "A number in it is too large or too small to work with"


class _Arithmetic(threading.local):
    def __init__(self) -> None:
        self.digits = DIGITS
        self.lost_terms = 0
        """How often a term has been too small to show in a sum."""
        self.extremes = 0
        """How often an inexact result has been so large or small as to swamp others."""
        self.contexts: dict[int, Any] = {}


current = _Arithmetic()


@contextmanager
def precision(digits: int) -> Iterator[None]:
    """Works with this many digits in this thread."""
    before, current.digits = current.digits, digits
    try:
        yield
    finally:
        current.digits = before


def context() -> Any:
    """This thread's mpmath context. mpmath's own is global, and so not safe in a server."""
    digits, contexts = current.digits, current.contexts
    if digits not in contexts:
        import mpmath

        contexts[digits] = mpmath.MPContext()
        contexts[digits].dps = digits
    return contexts[digits]


def is_exact(value: Scalar) -> bool:
    return type(value) is Fraction


def is_real(value: Scalar) -> bool:
    return not hasattr(value, "_mpc_")


def is_real_number(value: object) -> bool:
    """As `is_real`, for what may also be a matrix or None."""
    return is_exact(value) or hasattr(value, "_mpf_")


def is_integer(value: Scalar) -> bool:
    return is_exact(value) and value.denominator == 1


def inexact(value: Scalar) -> Scalar:
    if is_exact(value):
        return context().mpf(value.numerator) / value.denominator
    return +context().convert(value)


def _negligible(small: Scalar, large: Scalar, share: float = _ABOVE_NOISE) -> bool:
    """Whether `small` is lost below that share of the working digits of `large`."""
    mag = context().mag
    return bool(mag(small) < mag(large) - share * current.digits * math.log2(10))


def _bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def cost(value: Scalar) -> int:
    """Roughly the work of reaching this result, with a step on small fractions as 1."""
    if is_exact(value):
        return 1 + _bits(value) ** 2 // _SQUARED_BITS_A_STEP
    return current.digits // _DIGITS_A_STEP


def tidy(value: Scalar) -> Scalar:
    """A fresh result, within the limits and without noise in either of its parts."""
    if is_exact(value):
        return value if _bits(value) <= MAX_EXACT_BITS else inexact(value)
    if not value:
        return ZERO
    if not context().isfinite(value):
        raise UndefinedError("It has no finite value")
    magnitude = abs(context().mag(value))
    if magnitude > MAX_MAGNITUDE_BITS:
        raise TooLargeError(_TOO_LARGE)
    if magnitude > _EXTREME_BITS:
        current.extremes += 1
    if not is_real(value):
        if _negligible(value.imag, value.real):
            return value.real
        if _negligible(value.real, value.imag):
            return context().mpc(0, value.imag)
    return value


def _apply(operation: Callable[[Scalar, Scalar], Scalar], a: Scalar, b: Scalar) -> Scalar:
    exact = is_exact(a) and is_exact(b)
    return tidy(operation(a, b) if exact else operation(inexact(a), inexact(b)))


def add(a: Scalar, b: Scalar) -> Scalar:
    total = _apply(operator.add, a, b)
    if is_exact(total) or not a or not b:
        return total
    a, b = inexact(a), inexact(b)
    if _negligible(a, b, _TRUSTED) or _negligible(b, a, _TRUSTED):
        current.lost_terms += 1
    return ZERO if _negligible(total, a) else total


def is_extreme(value: Scalar) -> bool:
    """Whether an exact number is as large or as small as those that `extremes` counts."""
    if not is_exact(value) or not value:
        return False
    return bool(abs(value.numerator.bit_length() - value.denominator.bit_length()) > _EXTREME_BITS)


def subtract(a: Scalar, b: Scalar) -> Scalar:
    return add(a, -b)


def total(values: Sequence[Scalar]) -> Scalar:
    return reduce(add, values, ZERO)


def multiply(a: Scalar, b: Scalar) -> Scalar:
    return _apply(operator.mul, a, b)


def inner(row: Sequence[Scalar], column: Sequence[Scalar]) -> Scalar:
    """The sum of the products. Exact ones are reduced once, which is several times faster."""
    if not all(map(is_exact, (*row, *column))):
        return total(list(map(multiply, row, column)))
    top, bottom = 0, 1
    for a, b in zip(row, column, strict=True):
        (p, q), (r, s) = a.as_integer_ratio(), b.as_integer_ratio()
        top, bottom = top * q * s + p * r * bottom, bottom * q * s
    return tidy(Fraction(top, bottom))


def divide(a: Scalar, b: Scalar) -> Scalar:
    if not b:
        raise UndefinedError("It divides by zero")
    return _apply(operator.truediv, a, b)


def close(a: Scalar, b: Scalar) -> bool:
    """Equal exactly or, if either is inexact, to 40% of the working digits."""
    if is_exact(a) and is_exact(b):
        return bool(a == b)
    a, b = inexact(a), inexact(b)
    return bool(a == b) or _negligible(a - b, a, _TRUSTED)


def compare(a: Scalar, b: Scalar) -> int:
    """-1, 0 or 1, as `a` is below, close to or above `b`."""
    if not (is_real(a) and is_real(b)):
        raise UndefinedError("Complex numbers have no order")
    if close(a, b):
        return 0
    return 1 if subtract(a, b) > 0 else -1


by_value = cmp_to_key(compare)
"""A sort key: fractions and mpmath's numbers cannot be ordered against each other directly."""


def by_size(value: Scalar) -> Any:
    return by_value(abs(value))


def snapped(value: Scalar) -> Scalar:
    """An inexact whole number, such as log(8)/log(2), as an exact one."""
    if is_exact(value) or not is_real(value) or abs(value) > MAX_ARGUMENT:
        return value
    nearest = Fraction(int(context().nint(value)))
    return nearest if not subtract(value, nearest) else value


def power(base: Scalar, exponent: Scalar, *, real_roots: bool = True) -> Scalar:
    """The principal power, except that with `real_roots` (-8)^(1/3) is -2."""
    exponent = snapped(exponent)
    if not base:
        if exponent.real <= 0 and exponent:
            raise UndefinedError("It divides by zero")
        return ZERO if exponent else ONE
    if abs(exponent) > MAX_ARGUMENT:
        raise TooLargeError(_TOO_LARGE)
    if not is_exact(exponent):
        return tidy(context().power(inexact(base), exponent))
    top, bottom = exponent.numerator, exponent.denominator
    is_odd_root = bottom > 1 and bottom % 2 == 1
    if real_roots and is_odd_root and is_real(base) and base < 0:
        size = power(-base, exponent)
        return -size if top % 2 == 1 else size
    if is_exact(base) and _bits(base) * abs(top) <= MAX_EXACT_BITS:
        root = base if bottom == 1 else _exact_root(base, bottom)
        if root is not None:
            return root**top
    return tidy(context().power(inexact(base), top if bottom == 1 else inexact(exponent)))


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if value < 0 or degree > _MAX_EXACT_DEGREE or (degree > 2 and _bits(value) > _FLOAT_BITS):
        return None
    top, bottom = (
        math.isqrt(part) if degree == 2 else round(part ** (1 / degree)) for part in value.as_integer_ratio()
    )
    return Fraction(top, bottom) if Fraction(top, bottom) ** degree == value else None


def sqrt(value: Scalar) -> Scalar:
    return power(value, Fraction(1, 2))


def transcendental(name: str, value: Scalar) -> Scalar:
    """mpmath's function of that name."""
    value = inexact(value)
    if name != "log" and abs(value) > MAX_ARGUMENT:
        raise TooLargeError(_TOO_LARGE)
    if name.startswith("a") or name == "log":
        # Noise at a branch point would be magnified: acos(1 + noise) is not real.
        value = inexact(snapped(value))
    try:
        result = getattr(context(), name)(value)
    except (ZeroDivisionError, ValueError):
        raise UndefinedError(f"{name} has no value there") from None
    is_noise = name in ("sin", "cos", "sinh", "cosh") and _negligible(result, value)
    return ZERO if is_noise else tidy(result)


def factorial(value: Scalar) -> Scalar:
    value = snapped(value)
    if is_integer(value) and 0 <= value <= _MAX_EXACT_FACTORIAL:
        return Fraction(math.factorial(int(value)))
    return transcendental("factorial", value)


def binomial(top: Scalar, bottom: Scalar) -> Scalar:
    top, bottom = snapped(top), snapped(bottom)
    if is_integer(top) and is_integer(bottom) and 0 <= top <= _MAX_EXACT_BINOMIAL:
        return Fraction(math.comb(int(top), int(bottom)) if bottom >= 0 else 0)
    below = multiply(factorial(bottom), factorial(subtract(top, bottom)))
    return divide(factorial(top), below)


def floor(value: Scalar) -> Scalar:
    value = snapped(value)
    if not is_real(value):
        raise UndefinedError("Only a real number can be rounded")
    return Fraction(math.floor(value)) if is_exact(value) else snapped(context().floor(value))


def describe(value: Scalar, digits: int = 6, *, fractions: bool = True) -> str:
    """A short form for feedback: a small fraction as it is, anything else in decimals."""
    largest_denominator = _MAX_SHOWN_DENOMINATOR if fractions else 1
    is_simple = is_exact(value) and value.denominator <= largest_denominator
    if is_simple and abs(value.numerator) <= _MAX_SHOWN_NUMERATOR:
        return str(value)
    if is_exact(value) and _bits(value) < _FLOAT_RANGE_BITS:
        return f"{float(value):.{digits}g}"
    return str(context().nstr(inexact(value), digits)).replace("j", "i").strip("()")
