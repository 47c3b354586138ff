"""The formulas of a spec that varies, and the `<<placeholders>>` that put their values into its text."""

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

PLACEHOLDER = re.compile(r"<<(?P<formula>[^<>\n]{1,500}?)(?::\.(?P<decimals>\d\d?)f)?\s{0,9}>>")
_MATHS = re.compile(r"\\.|(\$\$?)(?:\\.|[^$\\])+\1", re.DOTALL)


class FormulaError(Exception):
    """A formula is at fault, whatever is drawn."""


class Undefined(FormulaError):
    """A formula has no value in this draw, though it may in another."""


def value(formula: str, values: Values) -> Value:
    if formula.strip() in values:
        return values[formula.strip()]
    with _blamed(formula, values):
        return evaluate.evaluate(_tree(formula, tuple(values)), _point(values), real=True)


def holds(condition: str, values: Values) -> bool:
    with _blamed(condition, values):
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
def _blamed(formula: str, values: Values) -> Iterator[None]:
    try:
        yield
    except UndefinedError as error:
        raise Undefined(f"`{formula.strip()}`: {error}. Rule that draw out with `require`.") from error
    except MathsError as error:
        known = ", ".join(name for name, found in values.items() if not isinstance(found, str))
        fix = f"A formula here may use: {known}." if known else "It may use only the parameters above it."
        fix += f" Set a word as `[{formula}]`." * (formula.isalpha() and len(formula) > 3)
        raise FormulaError(f"`{formula.strip()}`: {error}. {fix}") from error


def written(found: Value, digits: int = 17, latex: bool = False) -> str:
    """A value as a person would write it: exactly, or to `digits` if it is irrational."""
    if isinstance(found, str):
        return found
    if isinstance(found, matrices.Matrix):
        rows = [[written(entry, digits, latex) for entry in row] for row in found.rows]
        if latex:
            return r"\begin{pmatrix} " + r" \\ ".join(map(" & ".join, rows)) + r" \end{pmatrix}"
        return f"[{', '.join(row[0] if len(row) == 1 else '[' + ', '.join(row) + ']' for row in rows)}]"
    if not scalars.is_exact(found):
        return str(scalars.context().nstr(found, digits))
    for places in range(30):
        if 10**places % found.denominator == 0:
            return _rounded(found, places)
    if latex:
        return "-" * bool(found < 0) + rf"\frac{{{abs(found.numerator)}}}{{{found.denominator}}}"
    return str(found)


def _rounded(found: Value, places: int) -> str:
    if isinstance(found, str | matrices.Matrix) or not abs(found) < 10**1000:
        raise FormulaError("only a single number of ordinary size can be rounded. Remove the `:.f`.")
    exact = found if scalars.is_exact(found) else Fraction(Decimal(written(found, 50)))
    units = math.floor(abs(exact) * 10**places + Fraction(1, 2))  # halves round away from zero, as in class
    digits = str(units).zfill(places + 1)
    return "-" * (exact < 0 < units) + (f"{digits[:-places]}.{digits[-places:]}" if places else digits)


def fill_formula(text: str, values: Values, exact: bool = False) -> str:
    """Fills in text that will be read as mathematics, where 2<<a>>^2 must not become 2-3^2."""

    def filled(match: re.Match[str]) -> str:
        found = value(match["formula"], values)
        if match["decimals"]:
            shown = _rounded(found, int(match["decimals"]))
        elif exact and not isinstance(found, str) and not all(map(scalars.is_exact, matrices.entries(found))):
            fix = "Keep roots and functions outside the placeholder, as in `sqrt(<<a>>)`."
            raise FormulaError(f"`{match[0]}` is irrational, so it would be rounded. {fix}")
        else:
            shown = written(found)
        before, after = text[: match.start()].rstrip(" ")[-1:], text[match.end() :].lstrip(" ")[:1]
        alone = before in "([{,;=:\n" and after in ")]},;=\n"
        return shown if alone or isinstance(found, str | matrices.Matrix) else f"({shown})"

    return PLACEHOLDER.sub(filled, text)


def fill_prose(text: str, values: Values) -> str:
    """Fills in text for people: LaTeX between dollar signs, `x - 3` for `x + -3`, and `(-3)^2`."""
    maths = [match.span() for match in _MATHS.finditer(text) if match[1]]
    filled, end = "", 0
    for match in PLACEHOLDER.finditer(text):
        filled, end = filled + text[end : match.start()], match.end()
        found, latex = value(match["formula"], values), any(a < match.start() < b for a, b in maths)
        shown = _rounded(found, int(match["decimals"])) if match["decimals"] else written(found, 6, latex)
        if isinstance(found, str | matrices.Matrix):
            filled += shown
        else:
            filled = _joined(filled, shown, text[end : end + 9], latex)
    return filled + text[end:]


def _joined(before: str, number: str, after: str, latex: bool) -> str:
    """`before` and `number`, set so that the number's sign or slash cannot change the meaning."""
    tail, negative, fraction = before[-40:], number.startswith("-"), "/" in number or "frac" in number
    if latex and tail.endswith(("^", "_")):
        return f"{before}{{{number}}}"
    raised = re.match(r" *\^|[²³]|\*\*\d" + "|!" * latex, after) and (negative or fraction)
    divisor = fraction and not latex and (re.search(r"[/^] ?$", tail) or after[:1].isalpha())
    product = re.search(r"(?<!\\[a-z])(?:\d|[)}])$", tail) and latex and (negative or tail[-1].isdigit())
    if raised or divisor or product or (negative and latex and re.search(r"(?<![\\a-z])[a-z]$", tail)):
        return f"{before}({number})"
    if negative and (sign := re.search(r"(?<=[\w)}])( ?)([-+])( ?)$", tail)):
        flipped = "-" if sign[2] == "+" else "+"
        return f"{before[: -len(sign[0])]}{sign[1]}{flipped}{sign[3]}{number[1:]}"
    return f"{before}({number})" if negative and tail.endswith("-") else before + number
