"""Trees as SymPy objects, built node by node so that no text is ever evaluated. For the worker only."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import sympy

from grader.maths.tree import Node

Expr = Any

_CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I}
_OPERATIONS: dict[str, Callable[..., Expr]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "dot": sympy.Mul,
    "neg": lambda a: -a,
    "div": lambda a, b: a / b,
    "pow": sympy.Pow,
    "percent": lambda a: a / 100,
    "abs": sympy.Abs,
    "norm": sympy.Abs,
    "log2": lambda a: sympy.log(a, 2),
    "log10": lambda a: sympy.log(a, 10),
    # Every step is written with floor, so that SymPy can cancel one against another.
    "ceil": lambda a: -sympy.floor(-a),
    "mod": lambda a, b: a - b * sympy.floor(a / b),
    "round": lambda a: sympy.sign(a) * sympy.floor(abs(a) + sympy.S.Half),
    # SymPy's own gcd is of polynomials, and makes gcd(n, 19) into 1.
    "gcd": lambda a, b: _gcd(a, b),
    "lcm": lambda a, b: abs(a * b) / _gcd(a, b),
    "conj": sympy.conjugate,
    "Re": sympy.re,
    "Im": sympy.im,
    "max": sympy.Max,
    "min": sympy.Min,
    "diff": sympy.diff,
}


def _gcd(a: Expr, b: Expr) -> Expr:
    if a.is_Integer and b.is_Integer:
        return sympy.gcd(a, b)
    return sympy.Function("gcd")(*sympy.ordered((a, b)))


def to_sympy(node: Node, symbols: Mapping[str, Expr]) -> Expr:
    """Raises for what has no scalar counterpart, which leaves the job undecided."""
    if node.op == "num":
        return sympy.Rational(*Fraction(node.text).as_integer_ratio())
    if node.op == "sym":
        return symbols[node.text] if node.text in symbols else _CONSTANTS[node.text]
    args = [to_sympy(arg, symbols) for arg in node.args]
    if node.op != "call":
        return _OPERATIONS[node.op](*args)
    # The name is one of the lexer's own, and none of these has a meaning for scalars in SymPy.
    if node.text in ("diag", "eye", "prod", "trace", "det", "rank", "transpose"):
        raise NotImplementedError(node.text)
    return (_OPERATIONS.get(node.text) or getattr(sympy, node.text))(*args)
