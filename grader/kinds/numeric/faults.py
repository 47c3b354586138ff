"""What can be wrong with a `numeric` spec, beyond the types of its keys."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from grader.errors import Unreadable
from grader.kinds.base import Answer, Context, Fault
from grader.kinds.numeric.against_key import judge
from grader.maths.exceptions import MathsError
from grader.maths.parse.number_reader import Numbers
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import entries, shape
from grader.result import Status

if TYPE_CHECKING:
    from grader.kinds.numeric import Numeric


def faults_of(spec: "Numeric") -> Iterator[Fault]:
    try:
        key = spec.read_key()
    except MathsError as error:
        yield ("answer",), f"`answer` cannot be read. {error}."
        return
    if key.unit:
        from grader.maths.values.unit_names import check_known

        try:
            check_known(key.unit)
        except MathsError as error:
            fix = "put text that is not converted under `unit`"
            yield ("answer",), f"`answer` cannot be read. {error}, or {fix}."
            return
    found = [*_of_the_key(spec, key), *_of_the_precision(spec, key)]
    found = found or list(spec.open_faults())
    yield from found or _of_the_mistakes(spec, key)


def _of_the_key(spec: "Numeric", key: Numbers) -> Iterator[Fault]:
    if re.fullmatch(r"-?[1-9]\d*,\d+(?:\s*[^\W\d][^,]*)?", spec.answer.strip()):
        yield ("answer",), "this could be one number or two. Use a decimal point, or square brackets."
    has_direction = shape(key.value) != (1, 1) and any(entries(key.value))
    if spec.up_to == "scale" and (spec.order == "any" or not has_direction):
        yield ("up_to",), "`scale` needs a vector or matrix that is not zero, in a given order."
    if spec.up_to == "span":
        from grader.kinds.numeric.bases import is_basis

        if key.unit or not is_basis(key.value):
            yield ("up_to",), "`span` needs independent vectors with no unit, one in each row of `answer`."
    if spec.is_open and (spec.up_to or spec.order == "any"):
        name = "holds" if spec.holds else "checker"
        yield (name,), f"`{name}` alone decides what is right. Remove `up_to` and `order`."
    if key.no_number and (key.unit or spec.is_open or spec.up_to or spec.precision(key)):
        yield ("answer",), "∞ and DNE can have no unit, conditions, `up_to` or rounding. Remove them."
    if spec.labels and len(spec.labels) != len(entries(key.value)):
        yield ("labels",), "give one label for each value of `answer`."
    if spec.difference and not key.unit:
        yield ("difference",), "`difference` needs a temperature with its unit, such as `answer: 15 K`."


def _of_the_precision(spec: "Numeric", key: Numbers) -> Iterator[Fault]:
    if not spec.precision(key):
        return
    name = "figures" if spec.figures else "decimals"
    if spec.figures and spec.decimals is not None:
        yield (name,), "give `figures` or `decimals`, not both."
    elif spec.is_open or spec.up_to in ("scale", "span"):
        yield (name,), f"`{name}` needs one right value to round. Remove it."
    elif not matrices.is_real(key.value):
        yield (name,), f"`{name}` needs real numbers. Ask for the two parts as a list."


def _of_the_mistakes(spec: "Numeric", key: Numbers) -> Iterator[Fault]:
    unforeseen = replace(spec, mistakes=[], form="arithmetic", prompt="")
    for index, mistake in enumerate(spec.mistakes):
        try:
            given = spec.read(mistake.answer, key)
            status, _ = judge(unforeseen, key, given, is_strict=True)
        except (MathsError, Unreadable) as error:
            yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."
            continue
        if status is Status.CORRECT and not spec.checker:
            fix = "Add a condition" if spec.holds else "Tighten `tolerance`"
            fault = f"the mistake `{mistake.answer}` would be marked right."
            yield ("mistakes", index), f"{fault} {fix}, or remove the mistake."


def warnings_of(spec: "Numeric", context: Context) -> Iterator[Fault]:
    key = spec.read_key()
    if spec.form != "arithmetic" and spec.refuses(spec.key()):
        tried = f"`form: {spec.form}` refuses `answer` as written, so `{spec.key_in_decimals()}` was tried."
        yield ("answer",), f"{tried} Write `answer` in the form that the spec asks of students."

    zero = Answer.typed(spec.written(key._replace(value=scalars.ZERO), str))
    admitted = spec.judged(zero, context).status is Status.CORRECT
    if admitted and replace(spec, tolerance=None).judged(zero, context).status is not Status.CORRECT:
        yield ("tolerance",), "this tolerance gives full marks to 0. Tighten it."

    if key.unit and spec.may_be_a_change:
        from grader.maths.values.unit_names import readings

        if readings(key.unit)[0].is_temperature:
            yield ("answer",), "is this a temperature, or a change in one? Add `difference: false` or `true`."
