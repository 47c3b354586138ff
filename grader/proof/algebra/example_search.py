"""Searches for small rational values that satisfy some equations and inequalities.

It gives one variable a value at a time, solves whatever that makes linear or quadratic, and
backtracks. It may fail, and whoever uses its values checks them.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import cycle
from math import isqrt, prod
from random import Random

from sympy import QQ

from grader.maths.exceptions import TooLargeError
from grader.proof.algebra.polynomial_claims import Case
from grader.proof.algebra.polynomials import Budget, Poly, Rational

_Terms = dict[tuple[int, ...], Rational]
"""A polynomial. A monomial lists its variables in order, each as often as it occurs."""
_Condition = tuple[_Terms, str]

WHOLE = (1, 2, 3, 4, 5, 6, 7, -1, -2, -3, -4)
# Entries of rational unit vectors, for equations such as x² + y² + z² = 1.
_ON_A_SPHERE = [QQ(above, below) for above, below in ((3, 5), (4, 5), (1, 3), (2, 3), (1, 2))]
_BRANCHES = 3
_RESTARTS = 6
_STEPS = 12_000  # for each restart


def search(cases: Sequence[Case], random: Random) -> dict[int, Rational] | None:
    """A value for each variable that the cases mention, by its place in the ring."""
    conditions = [(_terms(case.poly), case.sign) for case in cases]
    for _ in range(_RESTARTS):
        try:
            found = _Search(random).solve(conditions)
        except TooLargeError:
            continue
        if found is not None:
            return found
    return None


def _terms(poly: Poly) -> _Terms:
    return {
        tuple(at for at, exponent in enumerate(monomial) for _ in range(exponent)): factor
        for monomial, factor in poly.items()
    }


class _Search:
    def __init__(self, random: Random) -> None:
        self.random, self.budget = random, Budget(_STEPS)
        self.wholes = cycle(random.sample(WHOLE, len(WHOLE)))  # in turn, as equal values are a special case

    def solve(self, conditions: list[_Condition]) -> dict[int, Rational] | None:
        conditions = sorted(conditions, key=lambda one: (one[1] != "=", len(_variables(one[0]))))
        if not conditions:
            return {}
        variable, options = self.options(conditions)
        for option in options:
            rest = self.substituted(conditions, variable, option)
            values = None if rest is None else self.solve(rest)
            if values is not None:
                for other in sorted(_variables(option) - values.keys()):
                    values[other] = QQ(self.random.choice(WHOLE))
                values[variable] = sum(
                    factor * prod(map(values.__getitem__, term)) for term, factor in option.items()
                )
                return values
        return None

    def options(self, conditions: list[_Condition]) -> tuple[int, list[_Terms]]:
        """The variable to settle next, and what it might be."""
        for terms, sign in conditions:
            if sign == "=" and max(map(len, terms), default=0) == 1:
                variable = self.random.choice(sorted(_variables(terms)))
                return variable, [
                    {term: -one / terms[(variable,)] for term, one in terms.items() if term != (variable,)}
                ]
        terms, sign = conditions[0]
        counts = Counter(variable for one, _ in conditions for term in one for variable in term)
        variable = max(sorted(_variables(terms)), key=counts.__getitem__, default=0)
        if sign == "=" and len(_variables(terms)) == 1 and max(map(len, terms)) == 2:
            numbers = _roots(*(terms.get(term, QQ.zero) for term in ((variable, variable), (variable,), ())))
            self.random.shuffle(numbers)
            return variable, [{(): one} if one else {} for one in numbers]
        if sign == "=" and (variable, variable) in terms and () in terms:
            numbers = [one * self.random.choice((1, -1)) for one in _ON_A_SPHERE] + [QQ.one]
        else:
            numbers = [QQ(next(self.wholes)) for _ in range(_BRANCHES)]
        self.random.shuffle(numbers)
        options: list[_Terms] = [{(): one} for one in numbers]
        return variable, [*options, {}]  # zero satisfies much and shows little

    def substituted(
        self, conditions: list[_Condition], variable: int, value: _Terms
    ) -> list[_Condition] | None:
        """What is still open once the variable has that value, or None if something then fails."""
        rest = []
        for terms, sign in conditions:
            self.budget.spend(len(terms))
            while any(variable in term for term in terms):
                terms = _once_replaced(terms, variable, value)
            number = terms.get((), 0)
            if _variables(terms):
                rest.append((terms, sign))
            elif not {"=": number == 0, "!=": number != 0, ">": number > 0, ">=": number >= 0}[sign]:
                return None
        return rest


def _variables(terms: _Terms) -> set[int]:
    return set().union(*terms)


def _once_replaced(terms: _Terms, variable: int, value: _Terms) -> _Terms:
    result: _Terms = defaultdict(int)
    for term, factor in terms.items():
        if variable not in term:
            result[term] += factor
            continue
        at = term.index(variable)
        for other, multiple in value.items():
            result[tuple(sorted(term[:at] + other + term[at + 1 :]))] += factor * multiple
    return {term: factor for term, factor in result.items() if factor}


def _roots(a: Rational, b: Rational, c: Rational) -> list[Rational]:
    """The rational roots of ax² + bx + c."""
    square = b * b - 4 * a * c
    root = QQ(isqrt(abs(square.numerator)), isqrt(square.denominator))
    return [(-b + root) / (2 * a), (-b - root) / (2 * a)] if root * root == square else []
