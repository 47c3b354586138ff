"""Finds the milestones among the lines that follow, and decides which of them earn credit."""

from collections.abc import Sequence
from contextlib import suppress

from grader.maths.exceptions import MathsError
from grader.maths.tree import Node, branches, names, walk
from grader.proof.algebra.knowledge import Knowledge
from grader.proof.algebra.polynomial_matrices import Table
from grader.proof.document.formula_reader import is_statement
from grader.proof.task import Milestone, RouteProgress, Step, StepMark, is_equation
from grader.proof.written_forms import Forms


class Matcher:
    """Says whether a formula shows a milestone. It compares values, so notation does not matter."""

    def __init__(self, knowledge: Knowledge, forms: Forms) -> None:
        self.knowledge, self.forms = knowledge, forms
        self.defined = knowledge.setting.definitions.keys()
        self.wanted = [one for route in knowledge.setting.task.routes for step in route for one in step.shows]
        self._values: dict[Node, Table | None] = {}

    def shown_by(self, tree: Node) -> set[Node]:
        return {one for one in self.wanted if self.shows(tree, one)}

    def shows(self, tree: Node, wanted: Node) -> bool:
        if not is_statement(wanted):
            return any(
                self._writes_out(part, wanted) for part in walk(tree) if part.args and not is_statement(part)
            )
        with suppress(MathsError):
            if tree.op == wanted.op == "rel" and len(branches(tree)) == len(branches(wanted)) == 1:
                return self._says_the_same(tree, wanted)
            return is_statement(tree) and self.forms.multiple(tree, wanted) is not None
        return False

    def value(self, tree: Node) -> Table | None:
        if tree not in self._values:
            self._values[tree] = None
            with suppress(MathsError):
                self._values[tree] = self.knowledge.value(tree)
        return self._values[tree]

    def ratio(self, tree: Node, wanted: Node) -> object:
        """The number that `wanted` is multiplied by to give `tree`, or None. It is 1 if both are zero."""
        ours, theirs = self.value(tree), self.value(wanted)
        if ours is None or theirs is None or len(ours.entries) != len(theirs.entries):
            return 1 if ours and theirs and not any(ours.entries + theirs.entries) else None
        pairs = list(zip(ours.entries, theirs.entries, strict=True))
        ratio = next((one.LC / other.LC for one, other in pairs if other), 1)
        return ratio if ratio and all(one == other * ratio for one, other in pairs) else None

    def _writes_out(self, part: Node, wanted: Node) -> bool:
        """A name or a derivative that only stands for the expression does not count."""
        stands_for_it = (names(part) - names(wanted)) & self.defined or any(
            one.op == "diff" for one in walk(part)
        )
        return not stands_for_it and self.ratio(part, wanted) is not None

    def _says_the_same(self, tree: Node, wanted: Node) -> bool:
        if not is_equation(wanted):
            ours, theirs = self.knowledge.clauses(tree), self.knowledge.clauses(wanted)
            return bool(ours) and {(one[0].poly / abs(one[0].poly.LC or 1), one[0].sign) for one in ours} == {
                (one[0].poly / abs(one[0].poly.LC or 1), one[0].sign) for one in theirs
            }
        is_identity = self.knowledge.is_identity(wanted)
        has_zero_side = any(side.op == "num" and not float(side.text) for side in wanted.args)
        for sides in (tree.args, tree.args[::-1]) if is_equation(tree) else ():
            pairs = list(zip(sides, wanted.args, strict=True))
            ratios = {self.ratio(*pair) for pair in pairs}
            # Both sides of an identity have one value, so only their names can tell them apart.
            if is_identity and any(
                names(one) & self.defined != names(other) & self.defined for one, other in pairs
            ):
                continue
            if ratios in ({1}, {-1}) or (has_zero_side and None not in ratios):
                return True
        return False


def progress(
    route: Sequence[Milestone],
    steps: Sequence[Step],
    shown: Sequence[tuple[int, set[Node]]],
    working: Sequence[int],
    starts: Sequence[int],
) -> RouteProgress:
    """`shown` has the milestone formulas at each place, and `starts` the places at which sentences start.

    A milestone earns credit after those it rests on, or in the same sentence. One of them may be left
    unwritten, at its own cost. That cost is certain only if no other working could be that step.
    """
    earned: dict[str, int] = {}
    ready: dict[str, int] = {}  # the place from which what rests on each may count
    written = {one.name: [at for at, found in shown if found.intersection(one.shows)] for one in route}
    before = {one.name: one.after for one in route}
    for one in route:
        skipped = [name for name in one.after if name not in earned]
        ready[one.name] = max((ready[name] for name in one.after), default=0)
        places = [at for at in written[one.name] if at >= ready[one.name]]
        if places and len(skipped) <= 1 and all(name in earned for gap in skipped for name in before[gap]):
            earned[one.name] = places[0]
            ready[one.name] = max(start for start in starts if start <= places[0])
    wanted = {formula for one in route for formula in one.shows}
    on_route = {steps[at].line for at, found in shown if (found & wanted if earned else found)}
    # Words that tell of working may stand for a step, even beside a formula that is one.
    spare = [
        at
        for at in working
        if steps[at].line not in on_route or (earned and steps[at].mark is StepMark.WORDS)
    ]
    unsure = []
    for one in route:
        if one.name not in earned:
            end = min((at for name, at in earned.items() if one.name in before[name]), default=len(steps))
            unsure += [
                at
                for at in spare
                if at >= ready[one.name] and (at <= end or steps[at].mark is not StepMark.WORDS)
            ]
            unsure += written[one.name][:1] if all(written.values()) else []  # all there, but out of order
    return RouteProgress(earned, min(unsure, default=None))
