"""Whether an equation follows from others by routine: adding them up, and putting equals for equals.

Each term becomes a variable of which nothing is known, so no step can be hidden inside one. A view says
which terms are the same variable. This never decides whether a line is true, only whether it is near.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from math import prod

from sympy import QQ

from grader.maths.exceptions import MathsError
from grader.maths.tree import Node, call, is_call, joined, num, sym, walk
from grader.proof.algebra.equations import Fact, Multiples
from grader.proof.algebra.polynomials import Budget, Poly, Polynomials, Rational
from grader.proof.written_forms import Forms, Term, is_linear, size_of

View = Callable[[Polynomials, Node], Poly]
_MAX_TERMS = 96
_MAX_CANCELLED = 4
_ROUNDING = 1e-20
_STEPS = 40_000


class Rewriting:
    def __init__(self, forms: Forms) -> None:
        self.forms, self.knowledge = forms, forms.knowledge
        self._scales: dict[
            tuple[float, ...], Rational
        ] = {}  # of the first term that was seen with each value

    def leads_to(self, goal: Node, given: list[Node], lines: list[Node], views: Sequence[View]) -> bool:
        """Whether the lines give the goal, in a view in which the given equations alone do not."""
        rewritten = [self.substituted(line, rule) for line in lines for rule in given + lines if rule != line]
        rewritten += [one for line in lines for one in self._times_an_inverse(line)]
        halfway = [one for line in lines[-1:] for one in self._times_an_inverse(line)]
        rewritten += [one for line in halfway for one in self._times_an_inverse(line)]
        for view in views:
            with suppress(MathsError):
                if self.is_combination(goal, given, view):
                    continue
                if any(
                    self.is_combination(goal, given + known, view) for known in (lines, lines + rewritten)
                ):
                    return True
        return False

    def is_combination(self, goal: Node, known: Sequence[Node], view: View) -> bool:
        algebra = Polynomials(_MAX_TERMS, Budget(_STEPS, self.knowledge.budget))
        target, facts = _total(algebra, self.forms.terms(goal), view), []
        for one in dict.fromkeys(known):
            with suppress(MathsError):
                if poly := _total(algebra, self.forms.terms(one), view):
                    facts.append(Fact(poly, "=", frozenset()))
        # A factor that is known not to be zero may be cancelled. The certificate has checked that it is.
        nonzero = [call("inv", sym(size)) for size in self.knowledge.setting.size_names[:1]]
        nonzero += [one.statement.args[0] for one in self.knowledge.known if one.statement.text == "!="]
        with suppress(MathsError):
            span = Multiples(facts, algebra.budget)
            factors = [view(algebra, self.forms.plain(one)) for one in nonzero[:_MAX_CANCELLED]]
            multiples = (target * one for one in (algebra.ring.one, *factors) if one)
            return not target or any(span.certify(one, slack=2) is not None for one in multiples)
        return False

    # The views.

    def whole(self, algebra: Polynomials, term: Node) -> Poly:
        return algebra.ring.one if term == num(1) else algebra.variable(term)

    def as_written(self, algebra: Polynomials, tree: Node) -> Poly:
        """With brackets multiplied out, and a variable for each factor."""

        def product(algebra: Polynomials, term: Node) -> Poly:
            return prod(map(algebra.variable, self._factors(term)), start=algebra.ring.one)

        return _total(algebra, self.forms.opened(tree), product)

    def by_value(self, algebra: Polynomials, term: Node) -> Poly:
        """Terms with one value are one variable, as Var(X) and its definition are."""
        numbers = [entry.LC for value in self.knowledge.sample(term) for entry in value.entries]
        scale = max(numbers, key=abs)
        if abs(float(scale)) < _ROUNDING:
            return algebra.ring.zero
        direction = tuple(round(float(number / scale), 12) for number in numbers)
        ratio = Fraction(float(scale / self._scales.setdefault(direction, scale))).limit_denominator()
        return algebra.variable(direction) * QQ(ratio.numerator, ratio.denominator)

    def by_inside(self, algebra: Polynomials, tree: Node) -> Poly:
        """A linear operator such as a trace is one more factor, so that an equation may be used inside it."""

        def factor(one: Node) -> Poly:
            if is_linear(one):
                return algebra.variable(one.op, one.text) * self.by_inside(algebra, one.args[0])
            return self.by_value(algebra, one)

        def product(algebra: Polynomials, term: Node) -> Poly:
            return prod(map(factor, self._factors(term)), start=algebra.ring.one)

        return _total(algebra, self.forms.opened(tree), product)

    def _factors(self, term: Node) -> list[Node]:
        """Each scalar factor, and the product of the rest."""
        factors = [one for one in (term.args if term.op == "mul" else (term,)) if one != num(1)]
        word = [one for one in factors if not self.forms.is_scalar(one)]
        return [one for one in factors if one not in word] + ([joined("mul", word)] if word else [])

    # Lines that a reader would take as said.

    def substituted(self, line: Node, rule: Node) -> Node:
        """The line with the longer side of an equation replaced by the shorter, wherever it is a run of factors."""
        new, old = sorted(map(self.forms.plain, rule.args), key=size_of)
        run = old.args if old.op == "mul" else (old,)

        def changed(tree: Node) -> Node:
            if tree == old:
                return new
            args = [changed(arg) for arg in tree.args]
            for at in range(len(args) if tree.op == "mul" else 0):
                if tuple(args[at : at + len(run)]) == run:
                    args[at : at + len(run)] = [new]
            return tree._replace(args=tuple(args))

        return line._replace(args=tuple(changed(self.forms.plain(side)) for side in line.args))

    def _times_an_inverse(self, line: Node) -> Iterator[Node]:
        """The line multiplied, on either side, by each inverse that the goal has."""
        goal = self.forms.plain(self.knowledge.setting.task.goal)
        sides = [self.forms.plain(side) for side in line.args]
        for inverse in dict.fromkeys(part for part in walk(goal) if is_call(part, "inv")):
            for end in (0, -1):
                yield line._replace(args=tuple(_times(side, inverse, end) for side in sides))


def _times(tree: Node, inverse: Node, end: int) -> Node:
    """Each term times the inverse, at its first or last factor. Next to its own matrix, both go."""
    if tree.op in ("add", "neg"):
        return tree._replace(args=tuple(_times(term, inverse, end) for term in tree.args))
    factors = list(tree.args) if tree.op == "mul" else [tree]
    if factors[end] == inverse.args[0]:
        factors[end] = sym("I")
        return joined("mul", factors)
    return Node("mul", (*factors, inverse) if end else (inverse, *factors))


def _total(algebra: Polynomials, terms: Sequence[Term], view: View) -> Poly:
    return sum(
        (view(algebra, term) * QQ(*factor.as_integer_ratio()) for term, factor in terms), algebra.ring.zero
    )
