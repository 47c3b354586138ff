"""The verdict on numbers that have been read, against a key within its tolerance.

A key with a unit is converted to the answer's, since that is the unit in which the student rounded.
"""

import re
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from grader.errors import Unreadable
from grader.kinds.numeric import wrong_values
from grader.kinds.numeric.conversion import NO_CONVERSION, Conversion, UnitFault
from grader.kinds.numeric.fit import Fit, fit_of, is_finer_than
from grader.kinds.numeric.worked_out import work_left
from grader.kinds.open_ended import first_unmet
from grader.maths.compare import closeness
from grader.maths.compare.closeness import Target
from grader.maths.compare.conditions import Truth
from grader.maths.exceptions import MeaningError, TooLargeError
from grader.maths.parse.number_reader import Numbers
from grader.maths.render.printer import show
from grader.maths.tree import Node, branches, walk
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
        margins = closeness.margins(key.value, spec.tolerance.relative, spec.tolerance.absolute)
    else:
        margins = closeness.default_margins(key.value, exact_integers=_is_exact(spec, key))
    has_both_signs = len(branches(key.tree)) > 1
    any_order = spec.order == "any" or key.tree.op == "set" or has_both_signs
    up_to = "" if spec.up_to in (None, "span") else spec.up_to
    return Target(key.value, margins, any_order, up_to)


def _is_exact(spec: "Numeric", key: Numbers) -> bool:
    """Whether the key's whole numbers are counts, and not measurements or one scale among many."""
    is_measured = any(part.op == "num" and not part.text.isdigit() for part in walk(key.tree))
    return not is_measured and spec.up_to != "scale"


def judge(spec: "Numeric", key: Numbers, given: Numbers, *, is_strict: bool = False) -> Verdict:
    """Raises Unreadable for a unit that is in doubt. With `is_strict`, a rounding of the key is not enough."""
    if key.no_number or given.no_number:
        return _with_no_number(spec, key, given)
    if reason := work_left(given.tree, spec.form, spec.prompt):
        return Status.INVALID, reason
    try:
        change = spec.conversion(key, given)
    except UnitFault as fault:
        return Status.INCORRECT, str(fault)
    verdict = _accepted(spec, key, given, change)
    if verdict and verdict[0] is Status.CORRECT:
        return verdict
    if spec.up_to and given.rivals == (matrices.negate(given.value),):  # ±v is one answer here
        given = given._replace(tree=branches(given.tree)[0], rivals=())
    if given.rivals:
        return Status.INCORRECT, "That offers more than one answer. Commit to one."
    if feedback := foreseen(spec, key, given):
        return Status.INCORRECT, feedback
    if verdict:
        return verdict
    if shape(given.value) != shape(key.value):
        return _of_another_shape(spec, key.value, given.value)
    if is_strict or spec.precision(key):
        return Status.INCORRECT, _slip(spec, key, given, change)
    return _outside_the_tolerance(spec, key, given, change)


def _with_no_number(spec: "Numeric", key: Numbers, given: Numbers) -> Verdict:
    from grader.maths.compare.limits import compare_no_numbers

    found = compare_no_numbers(key.no_number, given.no_number)
    if found.same:
        return RIGHT
    if feedback := foreseen(spec, key, given):
        return Status.INCORRECT, feedback
    return Status.REVIEW if found.same is None else Status.INCORRECT, found.reason


def _accepted(spec: "Numeric", key: Numbers, given: Numbers, change: Conversion) -> Verdict | None:
    """The verdict of whichever rule the spec has, or None if there is more to find out about a wrong answer."""
    if spec.up_to == "span":
        from grader.kinds.numeric.bases import judge_basis

        is_one_answer = given.rivals in ((), (matrices.negate(given.value),))
        return judge_basis(spec, key, given) if is_one_answer else None
    if shape(given.value) != shape(key.value):
        return None
    if spec.is_open:
        return _against_conditions(spec, key, given, change)
    target = _converted_target(spec, key, change)
    if precision := spec.precision(key):
        from grader.kinds.numeric.precision import judge_digits

        keeps_the_digits = not change.shift if precision.figures else change == NO_CONVERSION
        if not keeps_the_digits:
            return Status.INVALID, "The digits depend on the unit. Use the one that the question asks for."
        if given.rivals:
            return None
        return judge_digits(precision, target, given, is_loose=bool(spec.tolerance))
    return RIGHT if all(map(target.admits, (given.value, *given.rivals))) else None


def _converted_target(spec: "Numeric", key: Numbers, change: Conversion) -> Target:
    """A whole key stays exact under a prefix. In feet or minutes it is a measurement like any other."""
    target = target_of(spec, key)
    if change == NO_CONVERSION:
        return target
    if not spec.tolerance and not change.is_decimal:
        target = target._replace(margins=closeness.default_margins(key.value, exact_integers=False))
    return change.of_target(target)


def _against_conditions(spec: "Numeric", key: Numbers, given: Numbers, change: Conversion) -> Verdict | None:
    """Conditions are on the numbers in the key's unit."""
    from grader.kinds.numeric.holds import truth_for

    if given.rivals and spec.checker:
        return None
    for value in (given.value, *given.rivals) if spec.holds else ():
        numbers = given._replace(value=change.back(value))
        if change != NO_CONVERSION:
            numbers = numbers._replace(tree=Node("seq"))  # its digits say nothing of the converted value
        try:
            truth, condition = first_unmet(
                spec.conditions, partial(truth_for, given=numbers, tolerance=spec.tolerance)
            )
        except TooLargeError as error:
            return Status.INVALID, f"{error}."
        except MeaningError as error:
            return Status.INCORRECT, f"{error}."
        if truth is Truth.FAILS:
            return Status.INCORRECT, condition.failure
        if truth is Truth.DOUBTFUL:
            return (
                Status.INVALID,
                "That may be right but for its rounding. Give more digits, or exact values.",
            )
    if spec.holds and matrices.is_real(key.value) and not matrices.is_real(given.value):
        return Status.REVIEW, "That meets the conditions with complex numbers. A person will check."
    return RIGHT


def foreseen(spec: "Numeric", key: Numbers, given: Numbers) -> str:
    """The author's feedback on this answer, if it is one of the spec's `mistakes`."""
    precision = spec.precision(key)
    for mistake in spec.mistakes:
        wrong = spec.read(mistake.answer, key)
        if wrong.no_number != given.no_number:
            continue
        wrong = wrong._replace(unit=wrong.unit or key.unit)
        with suppress(UnitFault, Unreadable):
            target = _converted_target(spec, wrong, spec.conversion(wrong, given))
            if target.admits(given.value):
                return mistake.feedback
            if precision and matrices.is_real(target.value):
                rounded = target._replace(value=precision.rounded(target.value))
                if rounded.admits(given.value):
                    return mistake.feedback
    return ""


def _of_another_shape(spec: "Numeric", key: Value, given: Value) -> Verdict:
    _, width = shape(key)
    if width > 1 and shape(given) == (len(entries(key)), 1):
        return Status.INVALID, f"I can't tell where the rows end. {spec.how_to_answer()}"
    return Status.INCORRECT, wrong_values.wrong_shape(key, given)


def _outside_the_tolerance(spec: "Numeric", key: Numbers, given: Numbers, change: Conversion) -> Verdict:
    target = _converted_target(spec, key, change)
    is_exact = _is_exact(spec, key) and change.is_decimal
    # 0.1% of 293 K is far more than 0.1% of 20 °C.
    fit = fit_of(given, target, is_exact=is_exact, has_margins=not change.shift)
    if fit in _UNDER_THE_DEFAULT_TOLERANCE:
        if spec.tolerance:
            return Status.INCORRECT, _TOO_COARSE
        return _UNDER_THE_DEFAULT_TOLERANCE[fit]
    may_be_thousands = re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", show(given.tree))
    if may_be_thousands and target.admits(given.value * 1000):
        return Status.INVALID, "A point is read as a decimal point. Type no thousands separator."
    if not spec.tolerance and is_finer_than(key, change.back(given.value), target_of(spec, key)):
        return Status.REVIEW, "Your answer has more digits than the key, so a person should check it."
    return Status.INCORRECT, _slip(spec, key, given, change)


def _slip(spec: "Numeric", key: Numbers, given: Numbers, change: Conversion) -> str:
    if not key.unit:
        return wrong_values.wrong_value(target_of(spec, key), given.value)
    from grader.kinds.numeric.quantities import slip_in_unit

    target = target_of(spec, key)
    if precision := spec.precision(key):
        target = target._replace(value=precision.rounded(key.value))
    if slip := slip_in_unit(target, given.value, change):
        return slip
    return wrong_values.wrong_value(change.of_target(target), given.value, may_be_percent=False)
