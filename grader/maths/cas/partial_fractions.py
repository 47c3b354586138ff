"""Whether terms are partial fractions, by SymPy's factors. For the worker only."""

from collections.abc import Mapping

import sympy

from grader.maths.cas.to_sympy import Expr, to_sympy
from grader.maths.tree import Node


def degree_of_denominator(above: Node, below: Node, variable: str, symbols: Mapping[str, Expr]) -> int | None:
    """The degree of p, if the term is r/p^k with p irreducible and r of lower degree.

    0 for a polynomial, and None for any other term. The two are never divided, since SymPy would cancel them.
    """
    x = symbols[variable]
    top, bottom = to_sympy(above, symbols), to_sympy(below, symbols)
    if not (top.is_polynomial(x) and bottom.is_polynomial(x)):
        return None
    _, factors = sympy.factor_list(bottom, x, extension=True if bottom.has(sympy.I) else None)
    distinct = {sympy.monic(factor, x) for factor, _ in factors if factor.has(x)}
    if not distinct:
        return 0
    degree = int(sympy.degree(distinct.pop(), x))
    return degree if not distinct and sympy.degree(top, x) < degree else None
