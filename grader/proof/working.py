"""Whether the lines of a proof do the work of reaching its goal.

A certificate alone cannot tell, since the goal has one from the hypotheses, and an identity needs
none. So this looks at formulas as they are written. A line is working unless it has the same terms as
the goal or a hypothesis, and the goal must come from such lines by routine steps.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import permutations

from grader.maths.exceptions import MathsError
from grader.maths.render.printer import show
from grader.maths.tree import Node, call, has, is_call, minus, names, num, substitute, sym, walk
from grader.proof.algebra.knowledge import Knowledge, Known
from grader.proof.algebra.premises import parts
from grader.proof.rewriting import Rewriting
from grader.proof.task import is_equation, relation
from grader.proof.written_forms import Forms, size_of

_MAX_LINES = 30  # the latest, that the goal may draw on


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
        self.rewriting = Rewriting(forms)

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
        if any(
            self.forms.multiple(statement, one) for one in (*self.disguises(), *self._unfolded_goals())
        ) or (not self.lines and (self._cites_goal(statement) or self._opens_to_goal(statement))):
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

    def _unfolded_goals(self) -> Iterator[Node]:
        """Each goal with a definition put into its longer side, as `det(P⁻¹AP) = det(A)` is for `det(B) = det(A)`."""
        definitions = {
            one.args[0].text: one.args[1]
            for one in self.given
            if is_equation(one) and one.args[0].op == "sym"
        }
        for goal in filter(is_equation, self.goals):
            for side, other in permutations(goal.args):
                if size_of(side) >= size_of(other):
                    yield relation(substitute(side, definitions), "=", other)

    def _cites_goal(self, statement: Node) -> bool:
        """Whether it only puts one side of the goal for the other, inside something larger."""
        rules = [goal for goal in self.goals if is_equation(goal) and all(map(names, goal.args))]
        return is_equation(statement) and any(
            len(set(map(self.forms.plain, self.rewriting.substituted(statement, rule).args))) == 1
            for rule in rules
        )

    def _opens_to_goal(self, statement: Node) -> bool:
        """Whether it uses no hypothesis, and is the goal with its brackets multiplied out."""
        is_combination = partial(self.rewriting.is_combination, view=self.rewriting.as_written)
        identities = [one for one in self.goals if is_equation(one) and self.knowledge.is_identity(one)]
        return is_equation(statement) and any(
            is_combination(one, [statement]) and not is_combination(one, []) for one in identities
        )

    def is_leap(self, used: Collection[Known]) -> bool:
        """Whether a step goes from the hypotheses alone through several equations and then cancels something."""
        equations = [one for one in used if is_equation(one.statement)]
        return not any(one.line for one in used) and 1 < len(equations) < len(used)

    def leads_to(self, goal: Node, line: int = 0) -> bool:
        """A hypothesis that is quoted on the goal's own line may help."""
        lines = self.lines[-_MAX_LINES:]
        given = list(filter(is_equation, self.given))
        written = [one.statement for one in lines if is_equation(one.statement)]
        rewriting = self.rewriting
        routes = [
            partial(self._by_certificate, one, lines, line) for one in dict.fromkeys([goal, _squared(goal)])
        ]
        if is_equation(goal):
            views = (rewriting.by_value, rewriting.as_written, rewriting.by_inside)
            routes += [
                partial(self._by_working_out, goal, lines),
                partial(rewriting.leads_to, goal, given, written, views),
            ]
            # By value, a disguise such as MN = I would be the same as any other product that is I.
            for disguise in self.disguises(goal)[1:]:
                routes.append(partial(rewriting.leads_to, disguise, given, written, [rewriting.as_written]))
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
        return self.leads_to(goal) or (
            self.knowledge.is_identity(goal) and all(term in worked_on for term, _ in self.forms.terms(goal))
        )

    def _by_working_out(self, goal: Node, lines: list[Known]) -> bool:
        """Whether its longer side has been rewritten twice or more, by lines that use each hypothesis it needs."""
        links = [
            set(map(self.forms.plain, one.statement.args)) for one in lines if is_equation(one.statement)
        ]
        reached = {self.forms.plain(max(goal.args, key=size_of))}
        for _ in links:
            reached = reached.union(*(link for link in links if link & reached))
        return len(reached) > 2 and self.uses_all_for(goal)

    def uses_all_for(self, goal: Node) -> bool:
        return {one for line in self.lines for one in line.rests_on}.issuperset(self._needed_by(goal))

    def _needed_by(self, goal: Node) -> list[Known]:
        """The given equations that its certificate uses."""
        hypotheses = [one for one in self.knowledge.known if not one.line]
        used = self.knowledge.certificate(goal, hypotheses) or set()
        return [one for one in hypotheses if one in used and is_equation(one.statement)]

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

    def _is_sum_of_hypotheses(self, statement: Node) -> bool:
        given = list(filter(is_equation, self.given))
        return len(given) > 1 and self.rewriting.is_combination(statement, given, self.rewriting.whole)

    def missing_step(self, goal: Node) -> str:
        """A suggestion for a goal that was stated too soon."""
        if needed := self._needed_by(goal):
            return f"Show the step that uses {show(needed[0].statement)}."
        if goal.op != "rel":
            return "Show the steps that lead to it."
        if not is_equation(goal):
            difference = goal.args[0] if goal.args[1] == num(0) else minus(*goal.args)
            return f"Write {show(difference)} in a form whose sign is plain."
        return f"Work out {show(max(goal.args, key=size_of))} a step at a time."
