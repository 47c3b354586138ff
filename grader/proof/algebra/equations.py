"""Certificates for equations: a polynomial is zero if it is a sum of known zeros, each times a monomial.

A monomial is packed into one integer, a byte for each exponent, so that to multiply is to add.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from grader.maths.exceptions import TooLargeError
from grader.proof.algebra.polynomials import MAX_DEGREE, Budget, Poly, Rational, degree

Vector = dict[int, Rational]
"""The coefficient of each packed monomial."""
Sources = frozenset[Hashable]
"""The hypotheses and lines that a certificate rests on."""

_ROUNDS = 4
_TESTS_PER_STEP = 20  # a test of divisibility is this much quicker than an operation on a term


class Fact(NamedTuple):
    poly: Poly
    sign: str
    sources: Sources


def packed(poly: Poly) -> Vector:
    if degree(poly) > MAX_DEGREE:
        raise TooLargeError("Its degree is too high to check")
    return {int.from_bytes(bytes(monomial), "little"): factor for monomial, factor in poly.items()}


def _degree(monomial: int) -> int:
    return monomial % 255  # the sum of its bytes, as casting out nines gives a sum of digits


class Span:
    """The linear combinations of some vectors, kept in echelon form."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.rows: dict[int, tuple[Vector, Sources]] = {}  # by their highest key, whose coefficient is 1

    def add(self, vector: Vector, sources: Sources) -> None:
        rest, used = self.reduce(vector)
        if rest:
            pivot = max(rest)
            self.rows[pivot] = ({key: factor / rest[pivot] for key, factor in rest.items()}, sources | used)

    def reduce(self, vector: Vector) -> tuple[Vector, Sources]:
        """What is left of `vector`, which is nothing if it lies in the span, and what was taken from it."""
        rest, used = dict(vector), Sources()
        pivots = [-key for key in rest if key in self.rows]
        heapify(pivots)
        self.budget.spend(len(rest))
        while pivots:
            pivot = -heappop(pivots)
            if pivot not in rest:
                continue
            (row, sources), multiple = self.rows[pivot], rest[pivot]
            used |= sources
            self.budget.spend(len(row))
            for key, factor in row.items():
                if key not in rest and key in self.rows:
                    heappush(pivots, -key)
                rest[key] = rest.get(key, 0) - multiple * factor
                if not rest[key]:
                    del rest[key]
        return rest, used


class Multiples(Span):
    """The span of some equations, which grows by the multiples of them that could be of use."""

    def __init__(self, equations: Sequence[Fact], budget: Budget) -> None:
        super().__init__(budget)
        self.equations = [(packed(one.poly), degree(one.poly), one.sources) for one in equations]
        self.tried = {(at, 0) for at in range(len(equations))}
        self.monomials: set[int] = set()
        width = equations[0].poly.ring.ngens if equations else 0
        self.top_bits = int.from_bytes(b"\x80" * width, "little")
        for vector, _, sources in self.equations:
            self.add(vector, sources)

    def certify(self, poly: Poly, slack: int) -> Sources | None:
        """Looks for a certificate whose degree is within `slack` of the polynomial's own."""
        target = packed(poly)
        for _ in self.grow(target, degree(poly) + slack):
            rest, used = self.reduce(target)
            if not rest:
                return used
        return None

    def grow(self, monomials: Iterable[int], limit: int) -> Iterator[None]:
        """Adds each multiple that has one of `monomials` as a term, then the same for the terms that brings.

        It pauses before each round and after the last.
        """
        frontier = set(monomials)
        seen = set(frontier)
        yield
        for _ in range(_ROUNDS):
            found: set[int] = set()
            for at, (vector, height, sources) in enumerate(self.equations):
                for factor in self._quotients(frontier, vector):
                    if _degree(factor) + height <= limit:
                        multiple = {term + factor: number for term, number in vector.items()}
                        found.update(multiple)
                        if (at, factor) not in self.tried:
                            self.tried.add((at, factor))
                            self.add(multiple, sources)
            frontier = found - seen
            seen |= found
            self.monomials |= seen
            yield

    def _quotients(self, monomials: set[int], terms: Vector) -> list[int]:
        self.budget.spend(len(monomials) * len(terms) // _TESTS_PER_STEP)
        # An exponent that is too large borrows the top bit of its byte.
        top = self.top_bits
        return sorted(
            {one - term for one in monomials for term in terms if ((one | top) - term) & top == top}
        )
