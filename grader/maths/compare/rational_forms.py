"""Partial fractions and completed squares: the forms that are about how one variable appears."""

from collections.abc import Iterator

from grader.maths.compare.equivalence import ask_sympy
from grader.maths.compare.forms import expressions_in
from grader.maths.tree import CONSTANTS, Node, joined, names, num, sym, walk


def is_completed_square(tree: Node, key: Node, variable: str) -> bool:
    """Whether the variable appears only once, inside a square. So must any other that the key treats so."""
    others = {name for name in names(key) - CONSTANTS if _is_completed(key, name)}
    shifted = {name for name in others if not _shares_a_square(key, name, variable)}
    return all(_is_completed(tree, name) for name in {variable} | shifted)


def _is_completed(tree: Node, name: str) -> bool:
    holding = [one for one in expressions_in(tree) if name in names(one)]
    return bool(holding) and all(_appears_once_in_a_square(one, name) for one in holding)


def _appears_once_in_a_square(expression: Node, name: str) -> bool:
    is_once = list(walk(expression)).count(sym(name)) == 1
    return is_once and any(name in names(base) for base in _squared(expression))


def _shares_a_square(tree: Node, name: str, variable: str) -> bool:
    """Whether it is a coefficient, as h is in (x - h)², or is only squared, as r is in r²."""
    return any(base == sym(name) or {name, variable} <= names(base) for base in _squared(tree))


def _squared(tree: Node) -> Iterator[Node]:
    for part in walk(tree):
        match part:
            case Node("pow", (base, Node("num", _, "2"))):
                yield base


def is_in_partial_fractions(tree: Node, key: Node, variable: str) -> bool:
    """Whether each term is a polynomial, or is over a power of one irreducible factor of higher degree.

    Factors are over the rationals, unless the key splits them further. Raises OutOfTimeError.
    """
    degree = _highest_degree(tree, variable)
    if degree is None:
        return False
    if degree <= 1:
        return True
    in_key = _highest_degree(key, variable)
    return in_key is None or degree <= in_key


def _highest_degree(tree: Node, variable: str) -> int | None:
    """Of the factors that its terms are over. None if one of them is no partial fraction."""
    terms = [term for one in expressions_in(tree) for term in _terms(one, variable)]
    quotients = [_as_quotient(term) for term in terms]
    degrees = ask_sympy("denominator_degrees", quotients, variable)
    return None if None in degrees else int(max(degrees, default=0))


def _terms(node: Node, variable: str) -> Iterator[Node]:
    """The terms that hold the variable, with any constant factor of a sum set aside."""
    holding = [arg for arg in node.args if variable in names(arg)]
    match node:
        case Node("add" | "neg"):
            for term in holding:
                yield from _terms(term, variable)
        case Node("mul") if len(holding) == 1:
            yield from _terms(holding[0], variable)
        case Node("div", (above, below)) if variable not in names(below):
            yield from _terms(above, variable)
        case _ if variable in names(node):
            yield node


def _as_quotient(term: Node) -> tuple[Node, Node]:
    """What it multiplies by and what it divides by, with nothing cancelled."""
    match term:
        case Node("neg", (operand,)):
            return _as_quotient(operand)
        case Node("mul", factors):
            aboves, belows = zip(*map(_as_quotient, factors), strict=True)
            return joined("mul", list(aboves)), joined("mul", list(belows))
        case Node("div", (above, below)):
            top, bottom = _as_quotient(above)
            return top, Node("mul", (bottom, below))
        case Node("pow", (base, Node("neg", (exponent,)))):
            return num(1), Node("pow", (base, exponent))
        case Node("pow", (base, exponent)):
            top, bottom = _as_quotient(base)
            return Node("pow", (top, exponent)), Node("pow", (bottom, exponent))
    return term, num(1)
