"""The formulas of a spec that varies, and how their values are written."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Any

from grader.maths.exceptions import MathsError, UndefinedError
from grader.maths.parse.reader import read
from grader.maths.symbols import Symbol, ascii_name
from grader.maths.tree import Node
from grader.maths.values import evaluate, matrices, scalars

Value = Any  # a word, a number or a matrix
Values = Mapping[str, Value]

_MAX_DECIMALS = 30  # a number that needs this many is written as a fraction
_TOO_LARGE_TO_ROUND = 10**1000


class FormulaError(Exception):
    """A formula is at fault, whatever is drawn."""


class FailedDraw(FormulaError):
    """A formula has no value in this draw, though it may in another."""


def value(formula: str, values: Values) -> Value:
    """Raises FormulaError, which is a FailedDraw if other values might do."""
    if formula.strip() in values:
        return values[formula.strip()]
    with _as_formula_errors(formula, values):
        return evaluate.evaluate(_tree(formula, tuple(values)), _point(values), real=True)


def holds(condition: str, values: Values) -> bool:
    with _as_formula_errors(condition, values):
        return evaluate.holds(_tree(condition, tuple(values)), _point(values), real=True)


def literal(text: str) -> Value:
    """The number or matrix that `text` spells; else it is a word."""
    try:
        return value(text, {}) if re.search(r"\d|^(pi|π)$", text) else text
    except FormulaError:
        return text


@lru_cache(1024)
def _tree(formula: str, names: tuple[str, ...]) -> Node:
    return read(formula, map(Symbol, names))


def _point(values: Values) -> dict[str, Value]:
    return {ascii_name(name): found for name, found in values.items() if not isinstance(found, str)}


@contextmanager
def _as_formula_errors(formula: str, values: Values) -> Iterator[None]:
    try:
        yield
    except UndefinedError as error:
        raise FailedDraw(f"`{formula.strip()}`: {error}. Rule that draw out with `require`.") from error
    except MathsError as error:
        known = ", ".join(name for name, found in values.items() if not isinstance(found, str))
        fix = f"A formula here may use: {known}." if known else "It may use only the parameters above it."
        if formula.isalpha() and len(formula) > 3:  # shorter ones are more likely products, such as `abc`
            fix += f" Set a word as `[{formula}]`."
        raise FormulaError(f"`{formula.strip()}`: {error}. {fix}") from error


def written(found: Value, digits: int = 17, latex: bool = False) -> str:
    """A value as a person would write it: exactly, or to `digits` if it is irrational."""
    if isinstance(found, str):
        return found
    if isinstance(found, matrices.Matrix):
        if not latex:
            return matrices.written(found, lambda entry: written(entry, digits))
        rows = (" & ".join(written(entry, digits, latex) for entry in row) for row in found.rows)
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    if not scalars.is_exact(found):
        return str(scalars.context().nstr(found, digits))
    for places in range(_MAX_DECIMALS):
        if 10**places % found.denominator == 0:
            return rounded(found, places)
    if latex:
        sign = "-" if found < 0 else ""
        return sign + rf"\frac{{{abs(found.numerator)}}}{{{found.denominator}}}"
    return str(found)


def rounded(found: Value, places: int) -> str:
    """A number with exactly `places` decimals. Raises FormulaError for a word, a matrix or a huge number."""
    if isinstance(found, str | matrices.Matrix) or not abs(found) < _TOO_LARGE_TO_ROUND:
        raise FormulaError("only a single number of ordinary size can be rounded. Remove the `:.f`.")
    exact = found if scalars.is_exact(found) else Fraction(Decimal(written(found, digits=50)))
    units = math.floor(abs(exact) * 10**places + Fraction(1, 2))  # halves round away from zero, as in class
    sign = "-" if exact < 0 and units > 0 else ""
    whole, decimals = divmod(units, 10**places)
    return f"{sign}{whole}.{decimals:0{places}}" if places else f"{sign}{whole}"
