"""Certificates for inequalities: deny the claim, and find quantities that sum to zero but cannot.

Each quantity is known not to be negative: a fact, a square that was written, or a product of two of
these. If one in the sum is strictly positive, the denial is impossible.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from sympy import QQ

from grader.proof.algebra.equations import Fact, Multiples, Sources, Vector, packed
from grader.proof.algebra.polynomials import Budget, Polynomials, degree, variables

_STRICT = -1  # the key of the row which asks that the weights of the strict quantities sum to 1


def contradiction(
    algebra: Polynomials, denial: Sequence[Fact], signs: Sequence[Fact], equations: Multiples | None
) -> Sources | None:
    """What shows that `denial` is impossible, given `signs` and any `equations`."""
    known = [_as_sign(algebra, fact) for fact in (*denial, *signs) if fact.sign != "="]
    quantities = [*known, *_products(algebra, known, denial), Fact(algebra.ring.one, ">", Sources())]
    monomials = {monomial for one in quantities for monomial in one.poly}
    if equations:
        monomials |= {tuple(key.to_bytes(algebra.ring.ngens, "little")) for key in equations.monomials}
    for monomial in sorted(filter(algebra.is_nonnegative, monomials)):
        term = algebra.ring.term_new(monomial, QQ.one)
        quantities.append(Fact(term, ">" if variables(term) <= algebra.positive else ">=", Sources()))
    columns = []
    for one in quantities:
        vector, used = equations.reduce(packed(one.poly)) if equations else (packed(one.poly), Sources())
        columns.append((vector | {_STRICT: QQ.one} if one.sign == ">" else vector, one.sources | used))
    columns = _that_can_cancel(columns)
    chosen = _feasible([vector for vector, _ in columns], algebra.budget)
    return None if chosen is None else Sources().union(*(columns[at][1] for at in chosen))


def _as_sign(algebra: Polynomials, fact: Fact) -> Fact:
    if fact.sign == "!=":
        return Fact(algebra.cleared(algebra.times(fact.poly, fact.poly)), ">", fact.sources)
    return fact


def _products(algebra: Polynomials, known: list[Fact], denial: Sequence[Fact]) -> Iterator[Fact]:
    """Products of two known quantities, or of one and a monomial that makes it share a term with the denial."""
    wanted = {monomial for one in denial for monomial in one.poly}
    mentioned = set().union(*(variables(one.poly) for one in denial))
    has_roots = bool(mentioned & algebra.roots.keys())
    limit = max(map(sum, wanted), default=0) + 2
    terms = {
        algebra.ring.term_new(one, QQ.one) for one in wanted if has_roots and algebra.is_nonnegative(one)
    }
    terms |= {algebra.ring.gens[at] for at in mentioned & algebra.nonnegative}
    factors = [
        Fact(one, ">" if variables(one) <= algebra.positive else ">=", Sources()) for one in sorted(terms)
    ]
    near = [one for one in known if has_roots or variables(one.poly) & mentioned]
    sized = [(one, degree(one.poly)) for one in near + factors]
    far = [(one, degree(one.poly)) for one in known if one not in near]
    pairs = [*combinations_with_replacement(sized, 2), *product(sized[: len(denial)], far)]
    for (left, left_degree), (right, right_degree) in pairs:
        if left_degree + right_degree <= limit or (has_roots and left in denial):
            sign = ">" if left.sign == right.sign == ">" else ">="
            yield Fact(
                algebra.cleared(algebra.times(left.poly, right.poly)), sign, left.sources | right.sources
            )
    for one in near:
        algebra.budget.spend(len(wanted) * len(one.poly))
        quotients = {algebra.ring.monomial_div(whole, term) for whole in wanted for term in one.poly}
        for quotient in sorted(filter(algebra.is_nonnegative, quotients - {None})):
            is_strict = all(at in algebra.positive for at, exponent in enumerate(quotient) if exponent)
            yield Fact(one.poly.mul_monom(quotient), one.sign if is_strict else ">=", one.sources)


def _that_can_cancel(columns: list[tuple[Vector, Sources]]) -> list[tuple[Vector, Sources]]:
    """Drops each column with a term that no other has with the opposite sign."""
    while True:
        terms = {(key, factor > 0) for vector, _ in columns for key, factor in vector.items()}
        kept = [
            (vector, sources)
            for vector, sources in columns
            if all(key == _STRICT or (key, factor < 0) in terms for key, factor in vector.items())
        ]
        if len(kept) == len(columns):
            return kept
        columns = kept


def _feasible(columns: list[Vector], budget: Budget) -> list[int] | None:
    """The columns that have weight in a non-negative combination which is 1 at _STRICT and 0 elsewhere.

    This is the first phase of the simplex method, with Bland's rule so that it ends. SymPy's own is
    dense and has no bound on its work.
    """
    total = len(columns)  # the key of the right-hand side
    by_key: dict[int, Vector] = defaultdict(dict, {_STRICT: {total: QQ.one}})
    for at, column in enumerate(columns):
        for key, factor in column.items():
            by_key[key][at] = factor
    rows = list(by_key.values())
    basis = [-1 - at for at in range(len(rows))]  # a negative number stands for an artificial variable
    shortfall: Vector = defaultdict(int)
    for row in rows:
        for at, factor in row.items():
            shortfall[at] += factor
    while shortfall.get(total):
        entering = min((at for at, factor in shortfall.items() if factor > 0 and at != total), default=None)
        if entering is None:
            return None
        options = [at for at, row in enumerate(rows) if row.get(entering, 0) > 0]
        leaving = min(options, key=lambda at: (rows[at].get(total, 0) / rows[at][entering], basis[at]))
        pivot = {at: factor / rows[leaving][entering] for at, factor in rows[leaving].items()}
        for row in (*rows, shortfall):
            if multiple := row.get(entering):
                budget.spend(len(pivot))
                for at, factor in pivot.items():
                    row[at] = row.get(at, 0) - multiple * factor
                    if not row[at]:
                        del row[at]
        rows[leaving], basis[leaving] = pivot, entering
    return [at for at, row in zip(basis, rows, strict=True) if at >= 0 and row.get(total)]
