"""The distinct roots of a polynomial in one variable, exact where that is easy.

The coefficients are rounded and the roots often repeated, which SymPy's `nroots` miscounts or fails on.
"""

from fractions import Fraction

from grader.maths.values import scalars
from grader.maths.values.scalars import Scalar, divide, multiply, subtract


def roots(coefficients: list[Scalar]) -> list[Scalar]:
    """Coefficients run from the highest power down."""
    coefficients = _trimmed(coefficients)
    if len(coefficients) > 3:
        coefficients = _square_free(coefficients)
    if len(coefficients) < 3:
        return [divide(-coefficients[1], coefficients[0])] if len(coefficients) == 2 else []
    if len(coefficients) == 3:
        a, b, c = coefficients
        spread = scalars.sqrt(subtract(multiply(b, b), multiply(4 * a, c)))
        return [divide(subtract(signed, b), 2 * a) for signed in (spread, -spread)]
    context = scalars.context()
    found = context.polyroots(list(map(scalars.inexact, coefficients)), maxsteps=500, extraprec=context.prec)
    return list(map(scalars.tidy, found))


def _trimmed(coefficients: list[Scalar]) -> list[Scalar]:
    return next((coefficients[at:] for at, one in enumerate(coefficients) if one), [])


def _square_free(coefficients: list[Scalar]) -> list[Scalar]:
    """Without repeated roots, which an iteration finds only slowly and to half the digits."""
    degree = len(coefficients) - 1
    a, b = coefficients, [multiply(one, Fraction(degree - at)) for at, one in enumerate(coefficients[:-1])]
    while b:
        a, b = b, _divided(a, b)[1]
    return _divided(coefficients, a)[0]


def _divided(top: list[Scalar], bottom: list[Scalar]) -> tuple[list[Scalar], list[Scalar]]:
    quotient, rest = [], list(top)
    while len(rest) >= len(bottom):
        quotient.append(divide(rest.pop(0), bottom[0]))
        for at, one in enumerate(bottom[1:]):
            rest[at] = subtract(rest[at], multiply(quotient[-1], one))
    return quotient, _trimmed(rest)
