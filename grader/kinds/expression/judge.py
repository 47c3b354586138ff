"""The verdict on an answer that has been read. A mark, full or zero, needs evidence."""

from contextlib import suppress
from typing import TYPE_CHECKING

from grader.errors import SpecError
from grader.kinds.expression import constants, misreadings, pairs, required_form
from grader.kinds.expression.expected import Expected
from grader.kinds.expression.reading import Given
from grader.maths.compare import forms
from grader.maths.compare.equivalence import Comparison
from grader.maths.exceptions import MeaningError, OutOfTimeError, TooLargeError, UndefinedError
from grader.maths.parse.wrapping import trees_in
from grader.maths.render.printer import show
from grader.maths.tree import Node, names, walk
from grader.maths.values.evaluate import Evaluator
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.kinds.expression import Expression


Verdict = tuple[Status, str]


def judge(problem: "Expression", expected: Expected, given: Given) -> Result:
    """Raises SpecError if the key turns out to lack the form that it asks for."""
    expected = pairs.with_pair_as_interval(given.tree, expected)
    found = expected.compare(given.tree, names_slips=True)
    timed_out = found.timed_out
    try:
        if found.same:
            status, feedback = _judge_equivalent(problem, expected, given)
        else:
            status, feedback = _judge_different(problem, expected, given, found)
    except OutOfTimeError as error:
        status, feedback, timed_out = Status.REVIEW, f"{error}, so a person will check.", True
    return problem.verdict(status, feedback, read_as=show(given.tree), timed_out=timed_out)


def _judge_equivalent(problem: "Expression", expected: Expected, given: Given) -> Verdict:
    if expected.up_to == "constant" and (fault := constants.fault(given.tree, expected)):
        return known_mistake(problem, expected, given.tree) or fault
    if shortfall := required_form.shortfall(given.tree, expected, problem.form, problem.forbid):
        if misreadings.has_working(given.tree, expected):
            return Status.INVALID, "Type only your final answer, without the working."
        return Status.INCORRECT, f"That is equivalent to the answer, but it {shortfall}."
    # This needs SymPy, and so is not among the faults that are looked for on every load.
    if problem.form == "factored" and not forms.is_factored(expected.tree, expected.tree):
        raise SpecError(f"{problem.origin.place(('answer',))}: `answer` is not fully factored.")
    if parts := required_form.unfamiliar_parts(given.tree, expected, problem.form):
        part = parts[0]
        if any(part in walk(tree) for tree in trees_in(expected.prompt, expected.symbols)):
            return Status.INCORRECT, f"That is equivalent, but it leaves {show(part)} as it was."
        return Status.REVIEW, f"That is equivalent. A person will check the form of {show(part)}."
    if pairs.may_be_another_interval(given, expected):
        return Status.REVIEW, "If this is an interval, its brackets matter. A person will check them."
    if misreadings.applies_functions_otherwise(given, expected):
        return Status.REVIEW, "A letter before a bracket may be a function. A person will check."
    if given.tree != expected.tree and pairs.has_backward_interval(given.tree, expected):
        return Status.INVALID, "An interval runs from its smaller end to its larger one."
    if misreadings.may_be_one_number(given, expected):
        return Status.INVALID, "That could be one number or two. Type a decimal point in a number."
    return Status.CORRECT, "That is right."


def _judge_different(problem: "Expression", expected: Expected, given: Given, found: Comparison) -> Verdict:
    """For an answer that was refuted, or that could not be decided."""
    if found.same is False and (advice := _advice_to_retype(problem, expected, given, found)):
        return Status.INVALID, advice
    if not found.timed_out and (mistake := known_mistake(problem, expected, given.tree)):
        return mistake
    if found.same is None:
        return _judge_undecided(given.tree, found)
    return _not_understood(problem, expected, given.tree) or (Status.INCORRECT, found.reason)


def known_mistake(problem: "Expression", expected: Expected, given: Node) -> Verdict | None:
    for mistake in problem.mistakes:
        if expected.compare_trees(expected.read(mistake.answer), given).same:
            return Status.INCORRECT, mistake.feedback
    return None


def _advice_to_retype(problem: "Expression", expected: Expected, given: Given, found: Comparison) -> str:
    if not problem.lists_as_mistake(given.text) and (
        advice := misreadings.advice_on_notation(given, expected)
    ):
        return advice
    if misreadings.is_mislabelled(given.tree, expected):
        return f"{found.reason} {problem.how_to_answer()}"
    if misreadings.repeats_assumed_signs(given.tree, expected):
        return f"Give one answer, without ±. {problem.how_to_answer()}"
    return ""


def _judge_undecided(given: Node, found: Comparison) -> Verdict:
    """A number past the limits, such as 9^9^9^9, needs retyping and not a reviewer."""
    evaluator = Evaluator()
    numbers = (part for part in walk(given) if part.op in ("pow", "call") and not names(part))
    try:
        for number in numbers:
            with suppress(MeaningError, UndefinedError):
                evaluator.value(number, {})
    except TooLargeError as error:
        return Status.INVALID, f"{error}."
    return Status.REVIEW, f"{found.reason} A person will check your answer."


def _not_understood(problem: "Expression", expected: Expected, given: Node) -> Verdict | None:
    """A counterexample shows a fault only if every name and bracket meant what it was taken to mean."""
    if misreadings.may_be_periodic(given, expected):
        return Status.REVIEW, "A letter here may stand for any whole number. A person will check."
    if pairs.may_be_meant_as_interval(given, expected):
        advice = "Type an interval in brackets, as in (0, 1] U (2, inf). An end at ∞ takes a round bracket."
        return Status.INVALID, advice
    if misreadings.is_no_statement(given, expected):
        return Status.INVALID, f"I can't tell what that says of each unknown. {problem.how_to_answer()}"
    if advice := misreadings.advice_on_letters(given, expected):
        return Status.INVALID, f"{advice} {problem.how_to_answer()}"
    if misreadings.has_a_remark(given, expected):
        return Status.INVALID, "Type only the answer, with no remark after it."
    if misreadings.is_right_but_for_rounding(given, expected):
        return Status.INVALID, "That is close, but not exact. Type the exact value, not a rounded decimal."
    if expected.up_to == "constant" and constants.may_take_either_sign(given, expected):
        return Status.REVIEW, "That is right if its constant may change sign. A person will check."
    if misreadings.has_the_members(given, expected):
        return Status.REVIEW, "A person will check the order and the brackets of these values."
    if constants.differs_by_constant(given, expected) or constants.may_be_same_family(given, expected):
        return Status.REVIEW, "That may differ only in what its constant stands for. A person will check."
    return None
