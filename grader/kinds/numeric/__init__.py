"""A number, a list or a matrix, judged within a tolerance. This module is the spec; `marking` gives verdicts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

import msgspec

from grader.errors import Unreadable
from grader.kinds.base import Answer, Context, Fault, Probe, Problem, Spec, Typed
from grader.kinds.blanks import answer_from_blank, keys_with_blank
from grader.kinds.maths_keys import Mistake
from grader.kinds.numeric import signs
from grader.kinds.numeric.forms import PLAIN, Form
from grader.kinds.numeric.marking import judge, target_of
from grader.maths.exceptions import MathsError
from grader.maths.parse.number_reader import Numbers, Shape, read_numbers
from grader.maths.parse.reader import check_length
from grader.maths.render.printer import show
from grader.maths.tree import walk
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import entries, shape
from grader.maths.values.scalars import Scalar
from grader.result import Result, Status

_KEY_DIGITS = 15
_EXAMPLES = {"arithmetic": "-1.25, 3/7 or sqrt(3)", "number": "-1.25 or 3/7", "decimal": "-1.25"}
_DOUBTFUL_SIGN = (
    "I can't tell how a % or ° is meant here. Type it in the unit that the question asks for."
    " Add the sign if it is missing, or else leave it out."
)


class Tolerance(Spec, frozen=True):
    rel: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.0
    abs: Annotated[float, msgspec.Meta(ge=0, le=1e300)] = 0.0


class Numeric(Problem, frozen=True, kw_only=True):
    exact_placeholders = False

    answer: Typed
    tolerance: Tolerance | None = None
    order: Literal["given", "any"] = "given"
    up_to: Literal["sign", "scale"] | None = None
    form: Form = "arithmetic"
    unit: str = ""
    labels: list[str] = []
    mistakes: list[Mistake] = []

    def faults(self) -> Iterator[Fault]:
        try:
            key = self.read(self.answer)
        except MathsError as error:
            yield ("answer",), f"`answer` cannot be read. {error}."
            return
        if re.fullmatch(r"-?[1-9]\d*,\d+", self.answer.strip()):
            yield ("answer",), "this could be one number or two. Use a decimal point, or square brackets."
        has_direction = shape(key.value) != (1, 1) and any(entries(key.value))
        if self.up_to == "scale" and (self.order == "any" or not has_direction):
            yield ("up_to",), "`scale` needs a vector or matrix that is not zero, in a given order."
        if self.labels and len(self.labels) != len(entries(key.value)):
            yield ("labels",), "give one label for each value of `answer`."
        target = target_of(self, key)
        for index, mistake in enumerate(self.mistakes):
            try:
                if target.admits(self.read(mistake.answer, shape(key.value)).value):
                    fix = "Tighten `tolerance`, or remove the mistake."
                    yield ("mistakes", index), f"the mistake `{mistake.answer}` would be marked right. {fix}"
            except MathsError as error:
                yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."

    def how_to_answer(self) -> str:
        height, width = shape(self.read(self.answer).value)
        if width > 1:
            return "Type a matrix row by row, as in [[a, b], [c, d]]."
        if height > 1:
            order = ", in any order" if self.order == "any" else ""
            return f"Type {height} numbers with commas between{order}."
        unit = f" in {self.unit}" if self.unit else ""
        return f"Type one number{unit}, such as {_EXAMPLES[self.form]}."

    def probes(self) -> Iterator[Probe]:
        # A key may be a sum, such as 3*4, that a student would have to work out.
        typed = self._key_in_decimals() if self._refuses_own_key() else self.answer
        yield self.key_probe(typed)
        for index, mistake in enumerate(self.mistakes):
            yield mistake.probe(index)

    def warnings(self, context: Context) -> Iterator[Fault]:
        if self.form != "arithmetic" and self._refuses_own_key():
            tried = f"`form: {self.form}` refuses `answer` as it is written, so `{self._key_in_decimals()}` was tried."
            yield ("answer",), f"{tried} Write `answer` in the form that the spec asks of students."
        zero = Answer.typed("0")
        strict = msgspec.structs.replace(self, tolerance=None)
        admitted = self.judged(zero, context).status is Status.CORRECT
        if admitted and strict.judged(zero, context).status is not Status.CORRECT:
            yield ("tolerance",), "this tolerance gives full marks to 0. Tighten it."

    def handout_keys(self) -> dict[str, Any]:
        return keys_with_blank(self, "order", "form", "unit", "labels")

    @classmethod
    def stand_ins(cls, handout: Mapping[str, Any]) -> dict[str, Any] | None:
        return answer_from_blank(handout)

    def preview(self, text: str) -> list[str]:
        from grader.maths.render.latex import latex

        return [latex(self._given(text, self.read(self.answer)).tree)]

    def grade(self, answer: Answer, context: Context) -> Result:
        key = self.read(self.answer)
        given = self._given(answer.text, key)
        status, feedback = judge(self, key, given)
        if status is Status.INCORRECT and self._is_right_but_for_a_sign(answer.text, key):
            status, feedback = Status.INVALID, _DOUBTFUL_SIGN
        return self.verdict(status, feedback, read_as=_as_read(given))

    def _refuses_own_key(self) -> bool:
        return self.judged(Answer.typed(self.answer), Context()).status is Status.INVALID

    def _key_in_decimals(self) -> str:
        """The key worked out, which meets every `form`."""
        rows = matrices.rows_of(self.read(self.answer).value)
        typed = [", ".join(_in_decimals(entry) for entry in row) for row in rows]
        return typed[0] if len(typed) == 1 else "[" + ", ".join(f"[{row}]" for row in typed) + "]"

    def _is_right_but_for_a_sign(self, text: str, key: Numbers) -> bool:
        for key_text, typed in signs.other_meanings(self.answer, text, self.unit):
            with suppress(MathsError):
                given = read_numbers(typed, shape(key.value), self.labels, self.prompt)
                status, _ = judge(self, read_numbers(key_text), given)
                if status is Status.CORRECT:
                    return True
        return False

    def _given(self, text: str, key: Numbers) -> Numbers:
        try:
            return self.read(text, shape(key.value))
        except MathsError as error:
            raise Unreadable(f"{error}. {self.how_to_answer()}") from error

    def read(self, text: str, due: Shape | None = None) -> Numbers:
        """A key, a mistake or an answer, as this spec reads it. Raises MathsError."""
        check_length(text)
        text = signs.without_unit(text, self.unit, self.answer)
        return read_numbers(text, due, self.labels, self.prompt)


def _in_decimals(entry: Scalar) -> str:
    if scalars.is_integer(entry):
        return str(entry)
    return scalars.describe(entry, _KEY_DIGITS, fractions=False)


def _as_read(given: Numbers) -> str:
    typed = show(given.tree)
    is_plain = all(part.op in PLAIN and part.op != "percent" for part in walk(given.tree))
    if is_plain or given.rivals:
        return typed
    return f"{typed} = {matrices.describe(given.value, fractions=False)}"
