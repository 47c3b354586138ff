"""Looks for a certificate that some clauses follow from some facts, trying the cheapest kinds first."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce

import sympy

from grader.maths.exceptions import TooLargeError
from grader.proof.algebra.equations import Fact, Multiples, Sources, packed
from grader.proof.algebra.inequalities import contradiction
from grader.proof.algebra.polynomial_claims import Case, Clause, open_cases
from grader.proof.algebra.polynomials import Budget, Poly, Polynomials, degree, variables

_ATTEMPT_STEPS = 25_000
_SLACK = 2  # how far the degree of a certificate may exceed that of the claim, in a thorough search
_MAX_CANCELLED = 6  # different factors that are tried
_MAX_SQUARED = 3  # terms of a denial whose square is looked for among the equations
_MAX_FACTORISED = 40  # terms
_MAX_FACTORISED_DEGREE = 8


def facts_of(algebra: Polynomials, clauses: Sequence[Clause], sources: Sources) -> Iterator[Fact]:
    """`p = 0 or q = 0` is kept as `pq = 0`. Any other choice of cases is of no use to a certificate."""
    for clause in clauses:
        cases = open_cases(clause)
        if cases and (len(cases) == 1 or all(case.sign == "=" for case in cases)):
            yield Fact(_product(algebra, cases), cases[0].sign, sources)


def _product(algebra: Polynomials, cases: Sequence[Case]) -> Poly:
    return algebra.cleared(reduce(algebra.times, [case.poly for case in cases]))


class Prover:
    def __init__(self, algebra: Polynomials, facts: Sequence[Fact], *, is_thorough: bool) -> None:
        self.algebra, self.is_thorough = algebra, is_thorough
        self.equations = [fact for fact in facts if fact.sign == "="]
        self.signs = [fact for fact in facts if fact.sign != "="]
        self.nonzero = [fact for fact in self.signs if fact.sign != ">="]
        self.nonzero += [Fact(algebra.ring.gens[at], ">", Sources()) for at in sorted(algebra.positive)]
        self._spans: dict[tuple[Fact, ...], Multiples] = {}

    def certify(self, clauses: Sequence[Clause]) -> Sources | None:
        """What the clauses rest on, or None if one of them has no certificate."""
        used = Sources()
        for clause in dict.fromkeys(clauses):
            cases = open_cases(clause)
            found = Sources() if cases is None else self._one_of(cases)
            if found is None:
                return self._by_length(clauses)
            used |= found
        return used

    def _by_length(self, clauses: Sequence[Clause]) -> Sources | None:
        """A vector is zero if its squared length is."""
        if len(clauses) < 2 or any(len(clause) > 1 or clause[0].sign != "=" for clause in clauses):
            return None
        squares = (self.algebra.times(clause[0].poly, clause[0].poly) for clause in clauses)
        return self._zero(self.algebra.cleared(sum(squares))) if self.is_thorough else None

    def _one_of(self, cases: list[Case]) -> Sources | None:
        if not cases:
            return None
        if any(case.sign != "=" for case in cases):
            found = self._as_product_of_nonzero(cases[0].poly) if cases[0].sign == "!=" else None
            if found is None:
                found = self._impossible([case.opposite() for case in cases])
            return self._by_factors(cases[0]) if found is None and self.is_thorough else found
        poly = _product(self.algebra, cases)
        found = self._zero(poly)
        if found is None and (
            self.is_thorough or any(one.sign == ">=" for one in self.signs)
        ):  # neither above zero nor below it
            above = self._impossible([Case(poly, ">")])
            below = None if above is None else self._impossible([Case(-poly, ">")])
            return None if above is None or below is None else above | below
        return found

    def _by_factors(self, case: Case) -> Sources | None:
        """The sign of a small polynomial, from that of each factor."""
        if (
            case.sign not in (">", ">=")
            or len(case.poly) > _MAX_FACTORISED
            or degree(case.poly) > _MAX_FACTORISED_DEGREE
        ):
            return None
        sign, factors = sympy.factor_list(case.poly.as_expr())
        used = Sources()
        for factor, count in factors:
            if count % 2 == 0 and case.sign == ">=":
                continue
            poly = self.algebra.ring(factor)
            found = self._impossible([Case(poly, case.sign).opposite()])
            if found is None:
                found, sign = self._impossible([Case(-poly, case.sign).opposite()]), sign * (-1) ** count
            if found is None:
                return None
            used |= found
        return used if sign > 0 else None

    def _span(self, equations: Sequence[Fact]) -> Multiples:
        """With a fresh budget, so that one hopeless search leaves room for the next."""
        budget = Budget(_ATTEMPT_STEPS, self.algebra.budget)
        key = tuple(equations)
        if key not in self._spans:
            self._spans[key] = Multiples(equations, budget)
        self._spans[key].budget = budget
        return self._spans[key]

    def _zero(self, poly: Poly) -> Sources | None:
        """If the polynomial is not shown to be zero, it is tried times each factor that is known not to be."""
        if not poly:
            return Sources()
        mentioned = variables(poly).union(*(variables(one.poly) for one in self.equations))
        factors = [one for one in self.nonzero if variables(one.poly) <= mentioned][:_MAX_CANCELLED]
        factors = [Fact(self.algebra.ring.one, ">", Sources()), *factors]
        if len(factors) > 2 and self.is_thorough:
            everything = reduce(self.algebra.times, [one.poly for one in factors])
            factors.append(Fact(everything, "!=", Sources().union(*(one.sources for one in factors))))
        for slack in (0, _SLACK) if self.is_thorough else (0,):
            for factor in factors:
                target = self.algebra.cleared(self.algebra.times(poly, factor.poly))
                own = variables(target)
                near = [one for one in self.equations if variables(one.poly) <= own]
                for equations in (near, self.equations):
                    with suppress(TooLargeError):
                        used = self._span(equations).certify(target, slack)
                        if used is not None:
                            return used | factor.sources
        return None

    def _as_product_of_nonzero(self, poly: Poly) -> Sources | None:
        """Whether it divides a product of quantities that are not zero, found by long division."""
        used = Sources()
        for fact in self.nonzero:
            self.algebra.budget.spend(len(fact.poly) * len(poly))
            if variables(poly) <= variables(fact.poly) and not fact.poly.rem(poly):
                return used | fact.sources
            while not poly.is_ground and variables(fact.poly) <= variables(poly) and not poly.rem(fact.poly):
                poly, used = poly.quo(fact.poly), used | fact.sources
            if poly.is_ground:
                return used
        return None

    def _attempts(
        self, denial: list[Fact], near: list[Fact], supposed: list[Fact]
    ) -> Iterator[tuple[list[Fact], Multiples | None]]:
        """Ever more of the known signs, and ever more multiples of the known equations."""
        equations = supposed + self.equations
        if not supposed and (equations or near != self.signs):
            yield near, None
        if not equations:
            yield self.signs, None
            return
        seeds = [one.poly for one in denial] + [
            self.algebra.cleared(one.poly**2) for one in denial if len(one.poly) <= _MAX_SQUARED
        ]
        stages = [[], seeds, seeds + [one.poly for one in self.signs]]
        for polys in stages if self.is_thorough else stages[:1]:
            with suppress(TooLargeError):  # what was added before the budget ran out is still of use
                monomials = {key for poly in polys for key in packed(poly)}
                for _ in self._span(equations).grow(monomials, max(map(degree, polys), default=0)):
                    pass
            with suppress(TooLargeError):
                span = self._span(equations)
                yield self.signs, span

    def _impossible(self, cases: list[Case]) -> Sources | None:
        denial = [Fact(case.poly, case.sign, Sources()) for case in cases]
        supposed = [one for one in denial if one.sign == "="]
        mentioned = set().union(*(variables(one.poly) for one in denial))
        near = [one for one in self.signs if variables(one.poly) <= mentioned]
        for signs, equations in self._attempts(denial, near, supposed):
            with suppress(TooLargeError):
                used = contradiction(self.algebra, denial, signs, equations)
                if used is not None:
                    return used
        if supposed and self.is_thorough:  # an equation that the others rule out
            with suppress(TooLargeError):
                slack = max(degree(one.poly) for one in supposed) * 2
                return self._span(supposed + self.equations).certify(self.algebra.ring.one, slack)
        return None
