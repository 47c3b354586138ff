"""What each named function does to values."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce

from grader.maths.exceptions import MeaningError
from grader.maths.values import matrices, scalars, spans
from grader.maths.values.matrices import Matrix, Value, entries
from grader.maths.values.scalars import ONE, Scalar, divide, transcendental


def _log(value: Scalar, base: Scalar | None = None) -> Scalar:
    natural = transcendental("log", value)
    return natural if base is None else divide(natural, transcendental("log", base))


def _ratio(above: str, below: str, value: Scalar) -> Scalar:
    """tan and its kin as quotients, so that tan(π/2) divides by an exact zero."""
    return divide(transcendental(above, value) if above else ONE, transcendental(below, value))


def _bars(value: Value) -> Scalar:
    """|x| is an absolute value, |v| a length and |A| a determinant."""
    if not isinstance(value, Matrix):
        return abs(value)
    return matrices.norm(value) if 1 in matrices.shape(value) else matrices.determinant(value)


def _mean(value: Value) -> Value:
    """The mean of a vector, or the vector of a matrix's column means."""
    columns = [entries(value)] if 1 in matrices.shape(value) else zip(*value.rows, strict=True)
    return matrices.vector(divide(scalars.total(one), Fraction(len(one))) for one in columns)


def _flat(values: tuple[Value, ...]) -> list[Scalar]:
    return [entry for value in values for entry in entries(value)]


def _diag(*values: Value) -> Value:
    if len(values) == 1 and 1 not in matrices.shape(values[0]):
        return matrices.vector(row[at] for at, row in enumerate(values[0].rows) if at < len(row))
    return matrices.diagonal(_flat(values))


def whole_number(value: Value, what: str) -> int:
    if isinstance(value, Matrix) or not scalars.is_integer(value := scalars.snapped(value)):
        raise MeaningError(f"{what} must be a whole number")
    return int(value)


def _round(value: Scalar, places: Scalar = scalars.ZERO) -> Scalar:
    """Halves go away from zero, as they do by hand."""
    unit = scalars.power(Fraction(10), Fraction(whole_number(places, "The number of places")))
    size = scalars.floor(scalars.add(scalars.multiply(abs(value), unit), Fraction(1, 2)))
    return divide(size * scalars.compare(value, scalars.ZERO), unit)


def _mod(value: Scalar, modulus: Scalar) -> Scalar:
    return scalars.subtract(value, scalars.multiply(modulus, scalars.floor(divide(value, modulus))))


def _of_integers(function: Callable[..., int], *values: Scalar) -> Scalar:
    return Fraction(function(*(whole_number(value, "Each argument") for value in values)))


_RATIOS = {"tan": ("sin", "cos"), "cot": ("cos", "sin"), "sec": ("", "cos"), "csc": ("", "sin")}
_RATIOS |= {"tanh": ("sinh", "cosh"), "coth": ("cosh", "sinh")}
_OF_SCALARS: dict[str, Callable[..., Scalar]] = {
    **{name: partial(_ratio, *parts) for name, parts in _RATIOS.items()},
    "sqrt": scalars.sqrt,
    "cbrt": lambda value: scalars.power(value, Fraction(1, 3)),
    "root": lambda value, degree: scalars.power(value, divide(ONE, degree)),
    "log": _log,
    "log2": lambda value: _log(value, Fraction(2)),
    "log10": lambda value: _log(value, Fraction(10)),
    "sign": lambda value: Fraction(scalars.compare(value, scalars.ZERO)),
    "floor": scalars.floor,
    "ceil": lambda value: -scalars.floor(-value),
    "round": _round,
    "mod": _mod,
    "gcd": partial(_of_integers, math.gcd),
    "lcm": partial(_of_integers, math.lcm),
    "factorial": scalars.factorial,
    "binomial": scalars.binomial,
    "conj": lambda value: value.conjugate(),
    "Re": lambda value: scalars.tidy(value.real),
    "Im": lambda value: scalars.ZERO if scalars.is_real(value) else scalars.tidy(value.imag),
}
_OF_VALUES: dict[str, Callable[..., Value]] = {
    "abs": _bars,
    "norm": matrices.norm,
    "det": matrices.determinant,
    "rank": spans.rank,
    "trace": matrices.trace,
    "transpose": matrices.transpose,
    "inv": matrices.inverse,
    "dot": matrices.dot,
    "outer": lambda a, b: matrices.multiply(a, matrices.transpose(b)),
    "diag": _diag,
    "eye": lambda size: matrices.identity(max(0, whole_number(size, "The size of a matrix"))),
    "mean": _mean,
    "sum": lambda value: scalars.total(entries(value)),
    "prod": lambda value: reduce(scalars.multiply, entries(value)),
    "max": lambda *values: max(_flat(values), key=scalars.by_value),
    "min": lambda *values: min(_flat(values), key=scalars.by_value),
}


def apply(name: str, args: list[Value]) -> Value:
    if name in _OF_VALUES:
        return _OF_VALUES[name](*args)
    if name in ("argmax", "argmin"):
        raise MeaningError(f"I can't work out {name}")
    for arg in args:
        if isinstance(arg, Matrix):
            raise MeaningError(f"{name} needs a scalar, not {matrices.describe_shape(arg)}")
    return _OF_SCALARS[name](*args) if name in _OF_SCALARS else transcendental(name, *args)
