"""Whether the lines of a proof do the work of reaching its goal.

A certificate alone cannot tell, since the goal has one from the hypotheses, and an identity needs
none. So this looks at formulas as they are written. A line is working unless it has the same terms as
the goal or a hypothesis, and the goal must come from such lines by routine steps.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import permutations
from math import prod

from sympy import QQ

from grader.maths.exceptions import MathsError
from grader.maths.render.printer import show
from grader.maths.tree import Node, call, has, is_call, joined, minus, names, num, sym, walk
from grader.proof.algebra.equations import Fact, Multiples
from grader.proof.algebra.knowledge import Knowledge, Known
from grader.proof.algebra.polynomials import Budget, Poly, Polynomials, Rational
from grader.proof.algebra.premises import parts
from grader.proof.task import is_equation, relation
from grader.proof.written_forms import Forms, Term, is_linear, split

View = Callable[[Polynomials, Node], Poly]
_MAX_ATOMS = 96
_MAX_LINES = 30  # the latest, that the goal may draw on
_MAX_CANCELLED = 4
_ROUNDING = 1e-20
_STEPS = 40_000


def _squared(goal: Node) -> Node:
    """With both sides squared, if one of them is a root."""
    if goal.op != "rel" or not any(is_call(side, "norm", "sqrt", "abs") for side in goal.args):
        return goal
    squares = (side.args[0] if is_call(side, "sqrt") else Node("pow", (side, num(2))) for side in goal.args)
    return goal._replace(args=tuple(squares))


def _disguises(goal: Node, factors: Sequence[Node]) -> Iterator[Node]:
    """The goal, and what says the same at a glance.

    That is its square if it has a root, `MN = I` for `M⁻¹ = N`, and its product with one of `factors`.
    """
    yield goal
    if goal.op != "rel":
        return
    if _squared(goal) != goal:
        yield _squared(goal)
    for factor in factors if is_equation(goal) else ():
        yield goal._replace(args=tuple(Node("mul", (factor, side)) for side in goal.args))
        yield goal._replace(args=tuple(Node("mul", (side, factor)) for side in goal.args))
    for side, other in permutations(goal.args) if is_equation(goal) else ():
        match side:
            case Node("call", (matrix,), "inv") | Node("pow", (matrix, Node("neg", (Node("num", _, "1"),)))):
                yield from (
                    relation(Node("mul", pair), "=", sym("I")) for pair in permutations((matrix, other))
                )


class Working:
    def __init__(self, knowledge: Knowledge, forms: Forms) -> None:
        self.knowledge, self.forms = knowledge, forms
        task = knowledge.setting.task
        self.goals = parts(task.goal)
        self.given = [part for one in task.assume for part in parts(one)]
        self.given += [
            relation(call("transpose", sym(one.name)), "=", sym(one.name))
            for one in task.symbols
            if one.domain == "symmetric"
        ]
        self.lines: list[Known] = []
        self._scales: dict[
            tuple[float, ...], Rational
        ] = {}  # of the first term that was seen with each value

    def is_given(self, statement: Node) -> bool:
        return any(
            self.forms.multiple(statement, one) for one in (*self.given, *self.knowledge.setting.hypotheses)
        )

    def is_quoted(self, statement: Node) -> bool:
        """Whether it is a hypothesis, with each term on its own side."""
        own = set(map(self.forms.plain, statement.args))
        return any(own == set(map(self.forms.plain, one.args)) for one in self.given)

    def goal_stated_by(self, statement: Node) -> Node | None:
        return next((one for one in self.goals if self.forms.multiple(statement, one) in (1, -1)), None)

    def restates_goal(self, statement: Node) -> bool:
        """Whether it says at a glance what the goal says, as `H⁻¹ = H` does for `H² = I`, before any working."""
        others = list(_disguises(statement, []))[1:]
        return not self.lines and any(map(self.goal_stated_by, others)) and not self.is_given(statement)

    def is_working(self, statement: Node, line: int) -> bool:
        terms = self.forms.terms(statement)
        says_nothing = not names(statement) or Counter(terms) == Counter(
            (term, -factor) for term, factor in terms
        )
        if says_nothing or self.is_given(statement):
            return False
        # Twice the goal is no step towards it, unless other lines or the sum of the hypotheses give that.
        if any(self.forms.multiple(statement, one) for one in self.disguises()) or (
            not self.lines and self._cites_goal(statement)
        ):
            return self._is_sum_of_hypotheses(statement) or self.leads_to(statement, line)
        return True

    def disguises(self, goal: Node | None = None) -> list[Node]:
        """What may be cancelled from a goal is an invertible matrix, or a vector that was taken arbitrarily."""
        factors = [
            one.args[0].args[0] for one in self.given if one.text == "!=" and is_call(one.args[0], "det")
        ]
        factors += [sym(name) for name in self.knowledge.symbols if "as any vector" in name]
        found = [one for each in ([goal] if goal else self.goals) for one in _disguises(each, factors)]
        return [one for one in found if one.op != "rel" or self.forms.shape(one.args[0]) != (0, 0)]

    def _cites_goal(self, statement: Node) -> bool:
        """Whether it only puts one side of the goal for the other, inside something larger."""
        rules = [goal for goal in self.goals if is_equation(goal) and all(map(names, goal.args))]
        return is_equation(statement) and any(
            len(set(map(self.forms.plain, self._substituted(statement, rule).args))) == 1 for rule in rules
        )

    def is_leap(self, used: Collection[Known]) -> bool:
        """Whether a step goes from the hypotheses alone through several equations and then cancels something."""
        equations = [one for one in used if is_equation(one.statement)]
        return not any(one.line for one in used) and 1 < len(equations) < len(used)

    def leads_to(self, goal: Node, line: int = 0) -> bool:
        """A hypothesis that is quoted on the goal's own line may help."""
        lines = self.lines[-_MAX_LINES:]
        as_written = (self._as_written, self._opened(self._as_written))
        routes = [
            partial(
                self._by_rewriting,
                goal,
                lines,
                (self._by_value, *as_written, self._opened(self._by_value), self._opened(self._by_inside)),
            ),
            *(partial(self._by_rewriting, one, lines, as_written) for one in self.disguises(goal)[1:]),
            partial(self._by_multiplying, goal, lines),
            *(
                partial(self._by_certificate, one, lines, line)
                for one in dict.fromkeys([goal, _squared(goal)])
            ),
            partial(self._by_working_out, goal, lines),
        ]
        for route in routes if lines else ():
            with suppress(MathsError):
                if route():
                    return True
        return False

    def ends_with(self, goal: Node) -> bool:
        """Whether the last of several lines is the goal, in a notation or with a name that hides that."""
        with suppress(MathsError):
            last = self.lines[-1].statement if len(self.lines) > 1 else num(0)
            if is_equation(goal) and is_equation(last):
                ours, wanted = ([self.knowledge.sample(side) for side in one.args] for one in (last, goal))
                return wanted[0] != wanted[1] and ours in (wanted, wanted[::-1])
        return False

    def comes_close_to(self, goal: Node) -> bool:
        """Whether the lines lead to it, or at least work on every term of it."""
        worked_on = {term for line in self.lines for term, _ in self.forms.terms(line.statement)}
        is_identity = not any(case.poly for clause in self.knowledge.clauses(goal) for case in clause)
        return self.leads_to(goal) or (
            is_identity and all(term in worked_on for term, _ in self.forms.terms(goal))
        )

    def _by_working_out(self, goal: Node, lines: list[Known]) -> bool:
        """Whether a side has been rewritten twice or more, in lines that use each hypothesis that the goal needs."""
        links = [
            set(map(self.forms.plain, one.statement.args)) for one in lines if is_equation(one.statement)
        ]
        reached = {self.forms.plain(max(goal.args, key=lambda side: len(list(walk(side)))))}
        for _ in links:
            reached = reached.union(*(link for link in links if link & reached))
        hypotheses = [one for one in self.knowledge.known if not one.line]
        needed = {
            one for one in self.knowledge.certificate(goal, hypotheses) or () if is_equation(one.statement)
        }
        return (
            is_equation(goal)
            and len(reached) > 2
            and needed <= {one for line in lines for one in line.rests_on}
        )

    def _by_multiplying(self, goal: Node, lines: list[Known]) -> bool:
        """Whether it is the latest line times a matrix that the goal has, on the left or the right."""
        line = lines[-1].statement
        if not is_equation(goal) or not is_equation(line) or self._is_combination(goal, [], self._by_value):
            return False
        factors = {part for part in walk(self.forms.plain(goal)) if part.op == "sym" or is_call(part, "inv")}
        sides = [list(split(self.forms.plain(side), Fraction(1))) for side in line.args]

        def times(side: list[Term], left: Node, right: Node) -> Node:
            scaled = [
                (Node("div", tuple(map(num, factor.as_integer_ratio()))), term) for term, factor in side
            ]
            return joined(
                "add", [num(0), *(Node("mul", (factor, left, term, right)) for factor, term in scaled)]
            )

        pairs = [pair for factor in sorted(factors) for pair in permutations((factor, num(1)))]
        products = [line._replace(args=tuple(times(side, *pair) for side in sides)) for pair in pairs]
        return self._is_combination(goal, products, self._by_value)

    def _by_certificate(self, goal: Node, lines: list[Known], line: int) -> bool:
        """Whether it follows from the lines, perhaps with one given equation that is not enough by itself."""
        hypotheses = [one for one in self.knowledge.known if not one.line]
        equations = [one for one in hypotheses if is_equation(one.statement)]
        conditions = [one for one in hypotheses if one not in equations]

        def certificate(known: list[Known]) -> set[Known] | None:
            return self.knowledge.certificate(goal, conditions + known, is_unaided=True)

        quoted = [
            one for one in self.knowledge.known if line and one.line == line and self.is_given(one.statement)
        ]
        # The prover can clear roots by itself, and may then cite lines that it does not need.
        written = {self.forms.plain(side) for one in lines for side in one.statement.args}
        has_roots = any(is_call(part, "sqrt") for part in walk(goal))
        is_untouched_root = has_roots and written.isdisjoint(
            self.forms.plain(side) for side in _squared(goal).args if has(side, "pow")
        )
        is_system = self._is_sum_of_hypotheses(goal)  # where back-substitution goes without saying
        for extra in [[], *([one] for one in (equations if is_system else quoted))]:
            used = (certificate(extra + lines) or set()) & set(lines)
            if used and not ((extra or is_untouched_root) and certificate(extra) is not None):
                behind = {one for line in used for one in line.rests_on} & set(equations)
                # One line that swallows several hypotheses at once is the goal in disguise.
                return len(behind) <= len(lines) or is_system
        return False

    def _by_rewriting(self, goal: Node, lines: list[Known], views: Sequence[View]) -> bool:
        """Whether it follows by adding lines up and putting equals for equals, without opening any term."""
        if not is_equation(goal):
            return False
        written = [one.statement for one in lines if is_equation(one.statement)]
        given = list(filter(is_equation, self.given))
        substituted = [
            self._substituted(line, rule) for line in written for rule in given + written if rule != line
        ]
        substituted += [one for line in written for one in self._with_factor_moved(line)]
        for view in views:
            with suppress(MathsError):
                # Seen in some ways, there is nothing to prove.
                if not self._is_combination(goal, given, view) and any(
                    self._is_combination(goal, given + known, view)
                    for known in (written, written + substituted)
                ):
                    return True
        return False

    def _is_sum_of_hypotheses(self, statement: Node) -> bool:
        given = list(filter(is_equation, self.given))
        return len(given) > 1 and self._is_combination(
            statement,
            given,
            lambda algebra, term: algebra.variable(term) if term != num(1) else algebra.ring.one,
        )

    def _is_combination(self, goal: Node, known: Sequence[Node], view: View) -> bool:
        """`view` writes a term in variables about which nothing else is known."""
        algebra = Polynomials(_MAX_ATOMS, Budget(_STEPS, self.knowledge.budget))

        def polynomial(statement: Node) -> Poly:
            return sum(
                view(algebra, term) * QQ(*factor.as_integer_ratio())
                for term, factor in self.forms.terms(statement)
            )

        target, facts = polynomial(goal), []
        for one in dict.fromkeys(known):
            with suppress(MathsError):
                facts += [Fact(poly, "=", frozenset()) for poly in [polynomial(one)] if poly]
        with suppress(MathsError):
            span = Multiples(facts, algebra.budget)
            # A factor that is known not to be zero may be cancelled. The certificate has checked that it is.
            nonzero = [one.statement.args[0] for one in self.knowledge.known if one.statement.text == "!="]
            nonzero[:0] = [call("inv", sym(size)) for size in self.knowledge.setting.size_names[:1]]
            factors = [
                algebra.ring.one,
                *(view(algebra, self.forms.plain(one)) for one in nonzero[:_MAX_CANCELLED]),
            ]
            return not target or any(
                factor and span.certify(target * factor, slack=2) is not None for factor in factors
            )
        return False

    def _factors(self, term: Node) -> list[Node]:
        """Each scalar factor, and the product of the rest."""
        factors = [one for one in (term.args if term.op == "mul" else (term,)) if one != num(1)]
        word = [one for one in factors if not self.forms.is_scalar(one)]
        return [one for one in factors if one not in word] + ([joined("mul", word)] if word else [])

    def _as_written(self, algebra: Polynomials, term: Node) -> Poly:
        return prod(map(algebra.variable, self._factors(term)), start=algebra.ring.one)

    def _by_value(self, algebra: Polynomials, term: Node) -> Poly:
        """Terms with one value are one variable, as Var(X) and its definition are."""
        numbers = [entry.LC for value in self.knowledge.sample(term) for entry in value.entries]
        scale = max(numbers, key=abs)
        if abs(float(scale)) < _ROUNDING:
            return algebra.ring.zero
        direction = tuple(round(float(number / scale), 12) for number in numbers)
        ratio = Fraction(float(scale / self._scales.setdefault(direction, scale))).limit_denominator()
        return algebra.variable(direction) * QQ(ratio.numerator, ratio.denominator)

    def _by_inside(self, algebra: Polynomials, term: Node) -> Poly:
        """A linear operator is one more factor, so that an equation may be used inside it."""
        product = algebra.ring.one
        for one in self._factors(term):
            if is_linear(one):
                product *= algebra.variable(one.op, one.text) * self._opened(self._by_inside)(
                    algebra, one.args[0]
                )
            else:
                product *= self._by_value(algebra, one)
        return product

    def _opened(self, view: View) -> View:
        def total(algebra: Polynomials, tree: Node) -> Poly:
            terms = (
                view(algebra, term) * QQ(*factor.as_integer_ratio())
                for term, factor in self.forms.opened(tree)
            )
            return sum(terms, algebra.ring.zero)

        return total

    def _substituted(self, line: Node, rule: Node) -> Node:
        """The line with the longer side of an equation replaced by the shorter, wherever it is a run of factors."""
        new, old = sorted(map(self.forms.plain, rule.args), key=lambda side: len(list(walk(side))))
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

    def _with_factor_moved(self, line: Node) -> Iterator[Node]:
        """`AX = Y` as `X = A⁻¹Y`, and the same on the right, where the inverse is one that the goal has."""
        inverted = {
            part.args[0]
            for goal in self.goals
            for part in walk(self.forms.plain(goal))
            if is_call(part, "inv")
        }
        for side, other in permutations(map(self.forms.plain, line.args)):
            if side.op == "mul" and side.args[0] in inverted:
                yield relation(
                    joined("mul", list(side.args[1:])), "=", Node("mul", (call("inv", side.args[0]), other))
                )
            if side.op == "mul" and side.args[-1] in inverted:
                yield relation(
                    joined("mul", list(side.args[:-1])), "=", Node("mul", (other, call("inv", side.args[-1])))
                )

    def missing_step(self, goal: Node) -> str:
        """A suggestion for a goal that was stated too soon."""
        used = (
            self.knowledge.certificate(goal, [one for one in self.knowledge.known if not one.line]) or set()
        )
        equations = [
            one.statement for one in self.knowledge.known if one in used and is_equation(one.statement)
        ]
        if equations:
            return f"Show the step that uses {show(equations[0])}."
        if goal.op != "rel":
            return "Show the steps that lead to it."
        if not is_equation(goal):
            difference = goal.args[0] if goal.args[1] == num(0) else minus(*goal.args)
            return f"Write {show(difference)} in a form whose sign is plain."
        return f"Work out {show(max(goal.args, key=lambda side: len(list(walk(side)))))} a step at a time."
