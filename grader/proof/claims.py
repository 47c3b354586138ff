"""Judges one statement at a time: whether it follows, and what it then earns."""

import re
from collections.abc import Collection

from grader.maths.render.printer import show
from grader.maths.tree import Node, branches, has, names, num, walk
from grader.proof.algebra.knowledge import Knowledge, Known
from grader.proof.algebra.polynomial_claims import needs
from grader.proof.algebra.premises import setting_of
from grader.proof.document.clauses import read_proof
from grader.proof.document.formula_reader import PREVIOUS, is_statement
from grader.proof.document.items import Item, Role
from grader.proof.letters import Letters
from grader.proof.milestones import Matcher
from grader.proof.task import ProofTask, Step, StepMark, is_equation
from grader.proof.working import Working
from grader.proof.written_forms import Forms, size_of

# Spellings that people use with more than one meaning.
_AMBIGUOUS = "|".join(
    [
        r"(?<!d\w)(?<![d∂])(?<!∂\w)/ ?\w(?:\^\w|[²³])? ?[^\W\d]\b",  # a/2b
        r"√[^\W\d]{2}",  # √ab
        r"E\([^=]*[-+−][^=]*\)(?:\^2|²)",  # E(X - m)²
        r"= ?-?\d+ [a-z] ?=",  # x = 1 y = 2
        r"^\s*\(\d\) ?[-+−] ?\d?\(\d\) ?=",  # (1) - (2) = …
    ]
)
_MAX_CONDITION = 5  # nodes, as in vᵀv = 1


class Claims:
    """The steps of a proof so far. `checker` feeds it the statements, in the task's own symbols."""

    def __init__(self, task: ProofTask, document: str) -> None:
        self.task, self.typed = task, document.split("\n")
        self.sentences, notation = read_proof(task, document)
        self.has_matrices = notation.has_matrices
        self.knowledge = Knowledge(setting_of(task))
        written = [item.tree for sentence in self.sentences for item in sentence if not item.is_worded]
        self.letters = Letters(self.knowledge.setting, written, notation.parameters)
        self.forms = Forms(self.knowledge)
        self.working = Working(self.knowledge, self.forms)
        self.matcher = Matcher(self.knowledge, self.forms)
        self.steps: list[Step] = []
        self.worked: list[int] = []  # places in `steps`
        self.shown: list[tuple[int, set[Node]]] = []  # the milestone formulas at each place
        self.reached: set[Node] = set()  # parts of the goal
        self.chain_line, self.is_chain_in_doubt = 0, False
        self.chosen: list[Known] = []
        self.is_bare = True  # so far it has only copied hypotheses
        # These two last for one sentence.
        self.supposed: list[Known] = []
        self.forbidden: set[Known] = set()  # hypotheses that a claim "for all x" may not rest on

    def add(self, item: Item, mark: StepMark, message: str = "", *, is_certain: bool = True) -> None:
        self.steps.append(Step(item.line, mark, message, is_certain))

    def false(self, item: Item, message: str, *, is_sure: bool) -> None:
        self.add(item, StepMark.FALSE, message, is_certain=is_sure and not self.may_be_misread(item))

    def may_be_misread(self, item: Item) -> bool:
        """Whether the student may have meant something else. Then the line is pointed at, but costs no mark."""
        found = list(walk(item.tree))
        functions = {part.args[0] for part in found if part.op == "diff"}
        earlier = [
            one.line
            for row in self.sentences
            for one in row
            if one.tree.args and not one.is_worded and one.line < item.line
        ]
        is_adrift = self.is_chain_in_doubt or self.chain_line < max(earlier, default=0)
        doubts = [
            item.is_worded or item.tree.text == "!=",  # as in "in general AB ≠ BA"
            self.letters.guessed,
            self.reached.issuperset(
                self.working.goals
            ),  # what follows a finished proof is a remark or a check
            any(part.op == "call" and part.text in self.letters.parameters for part in found),
            any(
                part in self.letters.defined for part in set(found) - functions
            ),  # it may have a new value, or be a function
            item.tree.args[:1] == (PREVIOUS,) and is_adrift,
            names(item.tree) & self.letters.indices,  # w = u_k for some k, or a sum that reaches further
            # A 1 among matrices may be a vector of ones or the identity, and (1, 2) may be a place.
            self.has_matrices
            and any(part.op in ("mul", "call", "list") and num(1) in part.args for part in found),
            re.search(_AMBIGUOUS, self.typed[item.line - 1]),
        ]
        return any(doubts)

    def has_value(self, item: Item, tree: Node) -> bool:
        for need in dict.fromkeys(needs(tree)):
            if self.knowledge.follows(need, self.usable()) is None:
                reason = self.knowledge.counterexample(need)
                # A root that exists in every example lets nothing be cancelled, so it needs no certificate.
                if need.text == ">=" and not reason and not self.working.goal_stated_by(need):
                    continue
                message = f"This needs {show(need)}, which has not been shown. {reason}".strip()
                self.add(item, StepMark.FALSE if reason else StepMark.DOUBTFUL, message, is_certain=False)
                return False
        return True

    def usable(self, also_forbidden: Collection[Known] = ()) -> list[Known]:
        forbidden = self.forbidden.union(also_forbidden)
        return [one for one in self.knowledge.known if not forbidden & {one, *one.rests_on}] + self.supposed

    def claim(self, item: Item, statement: Node) -> bool:
        """Adds its step, and says whether it follows outright."""
        self.knowledge.clauses(statement)
        if self.is_premature(item, statement):
            self.add(
                item,
                StepMark.TOO_SOON,
                "This is part of what you are to prove, so it cannot be taken as known.",
            )
            return False
        is_choice = (
            item.role is not Role.REMARK
            and not self.forbidden
            and not names(statement) & self.letters.indices
            and any(self.matcher.shows(statement, one) for one in self.task.choices)
        )
        if is_choice:
            self.chosen.append(Known(statement, item.line))
            self.shown.append((len(self.steps), self.matcher.shown_by(statement)))
            self.add(item, StepMark.FOLLOWS)
        if is_choice or not self.has_value(item, statement):
            return False
        # A formula for a derivative must not hold only because the derivative is given to be zero.
        freed = _differentiated_in(statement)
        known = self.usable(
            [one for one in self.knowledge.known if freed and not one.line and has(one.statement, "diff")]
        )
        used = self.knowledge.follows(statement, known, is_thorough=False)
        reason = "" if used is not None or self.supposed else self.knowledge.counterexample(statement)
        if used is None and not reason:
            used = self.knowledge.follows(statement, known)
        if used is None and not reason and freed:
            item, reason = item._replace(is_worded=True), self.knowledge.counterexample(statement, freed)
        if used and not self.task.routes and self.working.is_leap(used):
            self.add(
                item,
                self.unjustified(statement),
                f"This is true, but too long a step. {self.working.missing_step(statement)}",
            )
            return False
        if used is None or used.intersection(self.supposed):
            self.reject(item, statement, reason, holds_if_supposed=used is not None)
            return False
        self.add(item, StepMark.FOLLOWS, _citing(used, item.line))
        if item.role is not Role.REMARK and self.credit(item, statement):
            self.is_bare &= self.working.is_quoted(statement) or item.is_worded
            learnt = self.knowledge.learn(statement, item.line, used)
            if self.working.goal_stated_by(statement) or self.working.is_working(statement, item.line):
                self.working.lines.append(learnt)
                self.worked += [] if item.is_worded and self.task.routes else [len(self.steps) - 1]
        return True

    def is_premature(self, item: Item, statement: Node) -> bool:
        """Whether it assumes a step of the proof, or opens with the last milestone."""
        found = self.matcher.shown_by(statement)
        if item.role is Role.ASSUMED:
            return bool(found or self.working.goal_stated_by(statement)) and not self.working.is_given(
                statement
            )
        if not self.task.routes and self.working.restates_goal(statement):
            return True
        is_opening = not self.chosen and not any(earlier for _, earlier in self.shown)
        is_last = any(found.intersection(route[-1].shows) for route in self.task.routes if len(route) > 1)
        return is_opening and is_last and item.role in (Role.CLAIM, Role.REASON)

    def reject(self, item: Item, statement: Node, reason: str, *, holds_if_supposed: bool) -> None:
        """For a statement that does not follow outright. `reason` is its counterexample, if it has one."""
        if holds_if_supposed or (
            self.chosen and self.knowledge.follows(statement, self.usable() + self.chosen) is not None
        ):
            self.add(item, StepMark.FOLLOWS, "It holds in the case that was taken.")
        elif item.role in (Role.SUPPOSED, Role.ASSUMED):
            self.supposed.append(Known(statement, item.line))
            self.add(
                item, StepMark.DOUBTFUL, "This takes a special case, or assumes something that is not given."
            )
        elif reason:
            is_asserted = (
                item.role is not Role.EQUIVALENT and not self.chosen and not self.may_be_a_case(statement)
            )
            self.false(item, reason, is_sure=is_asserted)
        else:
            advice = self.working.missing_step(statement)
            self.add(
                item,
                self.unjustified(statement),
                f"I could not derive this from the lines before it. {advice}",
            )

    def may_be_a_case(self, statement: Node) -> bool:
        """Whether it is short, as `λ = 0` is, or is one value among several, and is not plainly a slip."""
        if statement.op != "rel" or len(branches(statement)) > 1:
            return False
        left, right = statement.args
        if any(left == one.args[0] and right.op == "index" for one in self.task.choices):
            return True
        is_short = size_of(left) + size_of(right) <= _MAX_CONDITION
        is_one_value = any(left == case.args[0] for goal in self.working.goals for case in branches(goal)[1:])
        if is_short and not is_equation(statement):  # it may be supposed, to reach a contradiction
            return True
        return (is_short or is_one_value) and self.knowledge.setting.example(0, 0, [statement]) is not None

    def unjustified(self, statement: Node) -> StepMark:
        return StepMark.TOO_SOON if self.working.goal_stated_by(statement) else StepMark.TOO_FAR

    def credit(self, item: Item, statement: Node, *, is_chain: bool = False) -> bool:
        """Notes the milestones or the goal that the latest step shows. False if it is the goal, stated too soon."""
        place = len(self.steps) - 1
        found = self.matcher.shown_by(statement)
        if found and self.working.is_given(
            statement
        ):  # to quote a hypothesis earns only a milestone that asks for it
            found = {one for one in found if is_statement(one) and self.forms.multiple(statement, one)}
        self.shown.append((place, found))
        goal = None if self.task.routes else self.working.goal_stated_by(statement)
        if goal and goal not in self.reached:
            is_earned = (
                is_chain and not is_equation(goal) and len(self.working.lines) > 1
            ) or self.working.leads_to(goal, item.line)
            if item.role is Role.REASON or not is_earned:
                message = "This is what you are to prove, and the lines before it do not lead to it."
                self.steps[place] = Step(
                    item.line, StepMark.TOO_SOON, f"{message} {self.working.missing_step(goal)}"
                )
                return False
            self.reached.add(goal)
        return True


def _differentiated_in(statement: Node) -> set[str]:
    """The variable, if the statement gives a formula other than 0 for a derivative."""
    derivatives = [side for side in statement.args if side.op == "diff"]
    others = [
        side for side in statement.args if names(side) and all(part.op != "diff" for part in walk(side))
    ]
    return names(derivatives[0].args[1]) if derivatives and others and derivatives[0].args[1:] else set()


def _citing(used: set[Known], here: int) -> str:
    """An earlier part of the same line goes without saying."""
    lines = [f"line {line}" for line in sorted({one.line for one in used} - {0, here})]
    hypotheses = sorted(show(one.statement) for one in used if not one.line)
    return f"By {', '.join(lines + hypotheses)}." if lines or hypotheses else ""
