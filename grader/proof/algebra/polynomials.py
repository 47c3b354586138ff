"""Arithmetic in SymPy's sparse polynomials over the rationals, with a count of the work done.

A reciprocal, a square root or a function such as exp becomes one more variable. In an example every
variable has a value instead, so the same operations give plain numbers.
"""

from collections.abc import Callable
from functools import cache
from math import isqrt
from typing import Any

import sympy
from sympy import QQ

from grader.maths.exceptions import TooLargeError, UndefinedError
from grader.proof.task import UnclearError

Poly = Any  # a PolyElement: SymPy has no type annotations
Rational = Any
Monomial = tuple[int, ...]
Key = tuple[object, ...]
"""Names a variable: a symbol's name, then the place of one of its entries."""

MAX_DEGREE = 100
_MAX_BITS = 20_000  # in a coefficient that a power makes
_DIGITS = 100  # of an irrational number in an example
_WORTH_DIVIDING = 200  # terms; SymPy's long division is quadratic


class Budget:
    """Counts operations on terms, so that work stops at the same place on every machine."""

    def __init__(self, steps: int, parent: "Budget | None" = None) -> None:
        self.steps, self.parent = steps, parent

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.parent:
            self.parent.spend(steps)
        if self.steps < 0:
            raise TooLargeError("It takes too much work to check")


def degree(poly: Poly) -> int:
    return max(map(sum, poly), default=0)


def variables(poly: Poly) -> set[int]:
    return {at for at, powers in enumerate(zip(*poly, strict=True)) if any(powers)}


@cache
def _ring(count: int) -> Any:
    return sympy.ring(f"x:{count}", QQ)[0]


class Polynomials:
    """Raises UndefinedError for 1/0 and the root of a negative number, and TooLargeError past its budget."""

    def __init__(self, count: int, budget: Budget, values: Callable[[Key], Rational] | None = None) -> None:
        self.ring = _ring(count)
        self.budget, self.values = budget, values
        self.places: dict[Key, int] = {}
        self.reciprocals: dict[int, Poly] = {}  # by the place of the variable, what it is the reciprocal of
        self.roots: dict[int, Poly] = {}
        self.functions: dict[int, tuple[str, Poly]] = {}  # the name and the first argument
        self.nonnegative: set[int] = set()
        self.positive: set[int] = set()
        self.evident: list[Poly] = []  # what the arithmetic showed to be at least 0, such as a square
        self.is_rounded = False

    def variable(self, *key: object) -> Poly:
        if self.values:
            return self.ring(self.values(key))
        return self.ring.gens[self.place(*key)]

    def place(self, *key: object) -> int:
        if key not in self.places and len(self.places) == self.ring.ngens:
            raise TooLargeError("It has too many different quantities to check")
        return self.places.setdefault(key, len(self.places))

    def times(self, left: Poly, right: Poly) -> Poly:
        self.budget.spend(len(left) * len(right))
        product = left * right
        if len(left) > 1 and left == right:
            self.evident.append(product)
        return product

    def power(self, base: Poly, exponent: int) -> Poly:
        if exponent < 0:
            return self.power(self.reciprocal(base), -exponent)
        bits = max(
            (max(abs(one.numerator), one.denominator).bit_length() for one in base.values()), default=0
        )
        if degree(base) * exponent > MAX_DEGREE or bits * exponent > _MAX_BITS:
            raise TooLargeError("That power is too large to check")
        if exponent < 2:
            return base if exponent else self.ring.one
        half = self.power(base, exponent // 2)
        square = self.times(half, half)
        return self.times(square, base) if exponent % 2 else square

    def reciprocal(self, poly: Poly) -> Poly:
        if not poly:
            raise UndefinedError("It divides by zero")
        if len(poly) > 1:
            return self._reciprocal_variable(poly.monic()) / poly.LC
        result = self.ring.one / poly.LC
        for at, exponent in enumerate(poly.LM):
            if exponent:
                result *= (
                    self.reciprocals.get(at) or self._reciprocal_variable(self.ring.gens[at])
                ) ** exponent
        return result

    def _reciprocal_variable(self, poly: Poly) -> Poly:
        at = self.place("reciprocal", poly)
        self.reciprocals[at] = poly
        if self.is_plainly_nonnegative(poly):
            self.nonnegative.add(at)
            self.positive.add(at)
        return self.ring.gens[at]

    def root(self, poly: Poly) -> Poly:
        """The square root, split into factors where that is sound, so that √(ab) is √a √b."""
        if not poly:
            return poly
        if poly.is_ground:
            return self._root_of_number(poly.LC)
        content = abs(poly.LC)
        if len(poly) > 1 or not self.is_plainly_nonnegative(poly):
            return self._root_of_number(content) * self._root_variable(poly / content)
        result = self._root_of_number(content)
        for at, exponent in enumerate(poly.LM):
            if exponent and at in self.reciprocals and at in self.nonnegative:
                result *= self.reciprocal(self.root(self.reciprocals[at])) ** exponent
            elif exponent and at in self.nonnegative:
                result *= self._root_variable(self.ring.gens[at]) ** exponent
            elif exponent:
                result *= self._root_variable(self.ring.gens[at] ** 2) ** (exponent // 2)
        return result

    def _root_of_number(self, number: Rational) -> Poly:
        if number < 0:
            raise UndefinedError("It takes the root of a negative number")
        whole = number.numerator * number.denominator
        if isqrt(whole) ** 2 == whole:
            return self.ring(QQ(isqrt(whole), number.denominator))
        if self.values:
            self.is_rounded = True
            return self.ring(QQ(isqrt(whole * 100**_DIGITS), number.denominator * 10**_DIGITS))
        if whole.bit_length() > 64:
            raise TooLargeError("That root is too large to check")
        result = self.ring(QQ(1, number.denominator))
        for prime, count in sympy.factorint(whole).items():
            result *= self._root_variable(self.ring(prime)) ** (count % 2) * prime ** (count // 2)
        return result

    def _root_variable(self, poly: Poly) -> Poly:
        at = self.place("root", poly)
        self.roots[at] = poly
        self.nonnegative.add(at)
        if len(poly) == 1 and poly.LC > 0 and variables(poly) <= self.positive:
            self.positive.add(at)
        return self.ring.gens[at]

    def absolute(self, poly: Poly) -> Poly:
        size = self.root(self.times(poly, poly))
        self.evident += [size - poly, size + poly]
        return size

    def function(self, name: str, *args: Poly) -> Poly:
        """One of SymPy's functions. Beyond the laws of exp and log, equal arguments are all that is known."""
        if all(arg.is_ground for arg in args):
            numbers = [QQ.to_sympy(arg.LC) for arg in args]
            if any(abs(number) > 1000 for number in numbers):
                raise UnclearError("The numbers are too large to check")
            value = getattr(sympy, name)(*numbers)
            if not value.is_real:
                raise UndefinedError(f"{name} has no real value there")
            if value.is_Rational or self.values:
                self.is_rounded |= not value.is_Rational
                return self.ring(value if value.is_Rational else sympy.Rational(value.evalf(_DIGITS)))
        if name == "exp" and (len(args[0]) > 1 or (args[0].LC != 1 and args[0].LC.denominator == 1)):
            return self._exp_of_terms(args[0])
        is_positive_product = len(args[0]) == 1 and degree(args[0]) and variables(args[0]) <= self.positive
        if name == "log" and is_positive_product and (logarithm := self._log_of_factors(args[0])):
            return logarithm
        at = self.place(name, *args)
        self.functions[at] = name, args[0]
        if name == "exp":
            self.nonnegative.add(at)
            self.positive.add(at)
        return self.ring.gens[at]

    def _exp_of_terms(self, poly: Poly) -> Poly:
        """exp(2a - b) is exp(a)² / exp(b)."""
        result = self.ring.one
        for monomial, factor in poly.items():
            base = self.function("exp", self.ring.term_new(monomial, QQ(1, factor.denominator)))
            result *= self.power(base, factor.numerator)
        return result

    def _log_of_factors(self, term: Poly) -> Poly:
        """For a product of positive factors, or nothing if there is only one and it is no exp or reciprocal."""
        if term not in self.ring.gens:
            logs = (
                exponent * self.function("log", self.ring.gens[at])
                for at, exponent in enumerate(term.LM)
                if exponent
            )
            return sum(logs, self.function("log", self.ring(term.LC)))
        at = self.ring.gens.index(term)
        if at in self.reciprocals:
            return -self.function("log", self.reciprocals[at])
        name, argument = self.functions.get(at, ("", None))
        return argument if name == "exp" else None

    def derivative(self, poly: Poly, at: int) -> Poly:
        """With respect to the variable in that place, by the chain rule."""
        total = poly.diff(at)
        for inner in sorted(variables(poly)):
            outer = self.ring.gens[inner]
            if inner in self.reciprocals:
                slope = -(outer**2) * self.derivative(self.reciprocals[inner], at)
            elif inner in self.roots:
                slope = self.reciprocal(2 * outer) * self.derivative(self.roots[inner], at)
            elif inner in self.functions:
                slope = self._slope(*self.functions[inner]) * self.derivative(self.functions[inner][1], at)
            else:
                continue
            total += self.times(poly.diff(inner), slope)
        return total

    def _slope(self, name: str, argument: Poly) -> Poly:
        match name:
            case "exp":
                return self.function("exp", argument)
            case "log":
                return self.reciprocal(argument)
            case "sin":
                return self.function("cos", argument)
            case "cos":
                return -self.function("sin", argument)
        raise UnclearError("I can differentiate only powers, quotients, roots, exp, log, sin and cos")

    def is_nonnegative(self, monomial: Monomial) -> bool:
        return all(at in self.nonnegative for at, exponent in enumerate(monomial) if exponent % 2)

    def is_plainly_nonnegative(self, poly: Poly) -> bool:
        return all(factor > 0 and self.is_nonnegative(monomial) for monomial, factor in poly.items())

    def cleared(self, poly: Poly, *, keeps_sign: bool = True) -> Poly:
        """With no reciprocal and no root squared. It is zero where `poly` is, and may keep its sign too."""
        # The newest first, as what it stands for may hold older ones.
        for at in sorted(self.reciprocals.keys() | self.roots.keys(), reverse=True):
            poly = (
                self._without_squared_root(poly, at)
                if at in self.roots
                else self._without_reciprocal(poly, at, keeps_sign)
            )
        return poly

    def with_roots_squared(self, poly: Poly) -> Poly:
        """The same value, with no root to a power above 1."""
        for at in sorted(self.roots, reverse=True):
            poly = self._without_squared_root(poly, at)
        return poly

    def _without_squared_root(self, poly: Poly, at: int) -> Poly:
        root, highest = self.ring.gens[at], max((monomial[at] for monomial in poly), default=0)
        if highest < 2:
            return poly
        return self._with_powers(
            poly, at, [root ** (k % 2) * self.power(self.roots[at], k // 2) for k in range(highest + 1)]
        )

    def _without_reciprocal(self, poly: Poly, at: int, keeps_sign: bool) -> Poly:
        below, highest = self.reciprocals[at], max((monomial[at] for monomial in poly), default=0)
        if not highest:
            return poly
        # Multiplying by an even power keeps the sign, whatever that of the denominator is.
        step = 2 if keeps_sign and at not in self.positive else 1
        highest += highest % step
        poly = self._with_powers(poly, at, [self.power(below, highest - k) for k in range(highest + 1)])
        for _ in range(highest // step):
            if not 0 < len(poly) < _WORTH_DIVIDING:
                break
            quotient, remainder = poly.div(self.power(below, step))
            if remainder:
                break
            poly = quotient
        return poly

    def _with_powers(self, poly: Poly, at: int, factors: list[Poly]) -> Poly:
        """With `factors[k]` for the k-th power of a variable."""
        parts = (self.times(poly.coeff_wrt(at, k), factor) for k, factor in enumerate(factors))
        return sum(parts, self.ring.zero)
