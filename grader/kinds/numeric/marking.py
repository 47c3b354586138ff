"""The verdict on numbers that have been read, against a key within its tolerance."""

import re
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.kinds.numeric import slips
from grader.kinds.numeric.fit import Fit, fit_of, is_finer_than
from grader.kinds.numeric.forms import work_left
from grader.maths.compare import closeness
from grader.maths.compare.closeness import Target
from grader.maths.parse.number_reader import Numbers
from grader.maths.render.printer import show
from grader.maths.tree import branches, walk
from grader.maths.values import matrices
from grader.maths.values.matrices import Value, entries, shape
from grader.result import Status

if TYPE_CHECKING:
    from grader.kinds.numeric import Numeric

Verdict = tuple[Status, str]

RIGHT = Status.CORRECT, "That is right."
_UNDER_THE_DEFAULT_TOLERANCE = {
    Fit.ROUNDED: RIGHT,
    Fit.TOO_FEW_FIGURES: (
        Status.INVALID,
        "That is rounded too coarsely. Give three or more significant figures, or the exact value.",
    ),
    Fit.ROUNDS_A_WHOLE: (
        Status.INVALID,
        "That is close, but the exact value is due. Give every digit, or a formula for it.",
    ),
}
_TOO_COARSE = "That is close, but rounded too coarsely. Give more digits, or the exact value."


def target_of(spec: "Numeric", key: Numbers) -> Target:
    """What the spec accepts for this key."""
    if spec.tolerance:
        relative = Fraction(repr(spec.tolerance.rel))
        absolute = Fraction(repr(spec.tolerance.abs))
        margins = closeness.margins(key.value, relative, absolute)
    else:
        margins = closeness.default_margins(key.value, exact_integers=_is_exact(spec, key))
    has_both_signs = len(branches(key.tree)) > 1
    any_order = spec.order == "any" or key.tree.op == "set" or has_both_signs
    return Target(key.value, margins, any_order, spec.up_to or "")


def _is_exact(spec: "Numeric", key: Numbers) -> bool:
    """Whether the key's whole numbers are counts, and not measurements or one scale among many."""
    is_measured = any(part.op == "num" and not part.text.isdigit() for part in walk(key.tree))
    return not is_measured and spec.up_to != "scale"


def judge(spec: "Numeric", key: Numbers, given: Numbers) -> Verdict:
    if reason := work_left(given.tree, spec.form, spec.prompt):
        return Status.INVALID, reason
    target = target_of(spec, key)
    if all(map(target.admits, (given.value, *given.rivals))):
        return RIGHT
    if spec.up_to and given.rivals == (matrices.negate(given.value),):  # ±v is one answer here
        given = given._replace(tree=branches(given.tree)[0], rivals=())
    if given.rivals:
        return Status.INCORRECT, "That offers more than one answer. Commit to one."
    for mistake in spec.mistakes:
        foreseen = spec.read(mistake.answer, shape(key.value))
        if target_of(spec, foreseen).admits(given.value):
            return Status.INCORRECT, mistake.feedback
    if shape(given.value) != shape(key.value):
        return _of_another_shape(spec, key.value, given.value)
    return _outside_the_tolerance(spec, key, given, target)


def _of_another_shape(spec: "Numeric", key: Value, given: Value) -> Verdict:
    _, width = shape(key)
    if width > 1 and shape(given) == (len(entries(key)), 1):
        return Status.INVALID, f"I can't tell where the rows end. {spec.how_to_answer()}"
    return Status.INCORRECT, slips.wrong_shape(key, given)


def _outside_the_tolerance(spec: "Numeric", key: Numbers, given: Numbers, target: Target) -> Verdict:
    fit = fit_of(given, target, is_exact=_is_exact(spec, key))
    if fit in _UNDER_THE_DEFAULT_TOLERANCE:
        if spec.tolerance:
            return Status.INCORRECT, _TOO_COARSE
        return _UNDER_THE_DEFAULT_TOLERANCE[fit]
    may_be_thousands = re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", show(given.tree))
    if may_be_thousands and target.admits(given.value * 1000):
        return Status.INVALID, "A point is read as a decimal point. Type no thousands separator."
    if not spec.tolerance and is_finer_than(key, given.value, target):
        return Status.REVIEW, "Your answer has more digits than the key, so a person should check it."
    return Status.INCORRECT, slips.wrong_value(target, given.value)
