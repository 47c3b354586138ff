"""A student's SymPy formula as a real one, so that the test's own SymPy does the comparing.

It is built from a tree of names and numbers. No text is parsed, and nothing is worked out.
"""

from typing import Any

import sympy


def build(tree: Any) -> Any:
    """None if it holds anything but symbols, numbers, and SymPy's own constants and operations."""
    try:
        with sympy.evaluate(False):
            return _build(tree)
    except (ValueError, TypeError, AttributeError, LookupError, ArithmeticError, RuntimeError):
        return None


def _build(tree: Any) -> Any:
    match tree:
        case "symbol", str(name), dict(assumptions) if all(
            type(each) is bool for each in assumptions.values()
        ):
            return sympy.Symbol(name, **assumptions)
        case "rational", int(top), int(bottom):
            return sympy.Rational(top, bottom)
        case "float", float(number):
            return sympy.Float(number)
        case "constant", str(name) if isinstance(getattr(sympy.S, name), sympy.Basic):
            return getattr(sympy.S, name)
        case "function", str(name), list(parts):
            return sympy.Function(name)(*map(_build, parts))
        case "operation", str(name), list(parts) if issubclass(getattr(sympy, name), sympy.Basic):
            return getattr(sympy, name)(*map(_build, parts))
        case "matrix", int(rows), int(columns), list(parts) if parts:
            return sympy.Matrix(rows, columns, list(map(_build, parts)))
    raise ValueError("not a formula")
