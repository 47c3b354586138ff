"""A number, a list or a matrix, perhaps with a unit. This module is the spec; `against_key` gives verdicts."""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING, Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from grader.errors import Unreadable
from grader.kinds.base import Answer, Context, Fault, Probe, Spec
from grader.kinds.numeric import signs
from grader.kinds.numeric.against_key import foreseen, judge
from grader.kinds.numeric.conversion import NO_CONVERSION, Conversion
from grader.kinds.numeric.faults import faults_of, warnings_of
from grader.kinds.numeric.worked_out import PLAIN, Form, work_left
from grader.kinds.open_ended import OpenEnded
from grader.maths.compare.conditions import Truth
from grader.maths.exceptions import MathsError
from grader.maths.parse.number_reader import Numbers, read_numbers
from grader.maths.parse.reader import check_length
from grader.maths.render.printer import show
from grader.maths.tree import walk
from grader.maths.values import matrices, scalars, units
from grader.maths.values.matrices import shape
from grader.maths.values.scalars import Scalar
from grader.result import Result, Status

if TYPE_CHECKING:
    from grader.kinds.numeric.precision import Precision
    from grader.maths.parse.bindings import Binding

_MAX_DIGITS = 30
_KEY_DIGITS = 15
_SPEAKS_OF_A_CHANGE = (
    r"(?i)\b(rise|rose|raise|drop|fall|change|difference|increase|decrease|how much)|Δ|\\Delta"
)
_EXAMPLES = {"arithmetic": "-1.25, 3/7 or sqrt(3)", "number": "-1.25 or 3/7", "decimal": "-1.25"}


class Tolerance(Spec, frozen=True):
    rel: Annotated[float, Meta(ge=0, lt=1)] = 0.0
    abs: Annotated[float, Meta(ge=0, le=1e300)] = 0.0

    @property
    def relative(self) -> Fraction:
        return Fraction(repr(self.rel))

    @property
    def absolute(self) -> Fraction:
        return Fraction(repr(self.abs))


class Numeric(OpenEnded, frozen=True, kw_only=True):
    key_has_letters = False

    tolerance: Tolerance | None = None
    figures: Annotated[int, Meta(ge=1, le=_MAX_DIGITS)] | None = None
    decimals: Annotated[int, Meta(ge=0, le=_MAX_DIGITS)] | None = None
    order: Literal["given", "any"] = "given"
    up_to: Literal["sign", "scale", "span"] | None = None
    form: Form = "arithmetic"
    unit: str = ""
    difference: bool | None = None
    labels: list[str] = []

    def grade(self, answer: Answer, context: Context) -> Result:
        key = self.read_key(answer.text)
        given = self._given(answer.text, key)
        read_as = _as_read(given)
        # The stand-in for a handout's key says nothing of these.
        if self.handout and (given.no_number or key.unit or self.up_to or self.precision(key)):
            reason = "" if given.no_number else work_left(given.tree, self.form, self.prompt)
            return self.verdict(Status.INVALID if reason else Status.REVIEW, reason, read_as=read_as)
        status, feedback = judge(self, key, given)
        if given.unit != key.unit and self.may_be_a_change:
            as_a_change, _ = judge(replace(self, difference=True), key, given)
            if (status is Status.CORRECT) != (as_a_change is Status.CORRECT):
                status, feedback = Status.REVIEW, "A person will check how this temperature converts."
        if status is Status.CORRECT and self.checker:
            from grader.kinds.numeric.as_argument import as_binding

            result = self.checked(as_binding(self, key, given).tree, read_as)
            if result.status is Status.INCORRECT and (feedback := foreseen(self, key, given)):
                return replace(result, feedback=feedback)
            return result
        if status is Status.INCORRECT and not self.checker and not self.lists_as_mistake(answer.text):
            from grader.kinds.numeric.retyping import advice_on_notation

            if advice := advice_on_notation(self, key, given, answer.text):
                status, feedback = Status.INVALID, advice
        return self.verdict(status, feedback, read_as=read_as)

    @property
    def may_be_a_change(self) -> bool:
        """Whether the spec leaves it open that a temperature is a step on its scale, and not a point."""
        return self.difference is None and bool(re.search(_SPEAKS_OF_A_CHANGE, self.prompt))

    def read_key(self, answer: str = "") -> Numbers:
        """`answer` is what it will be held against, which may make a unit of its degrees. Raises MathsError."""
        try:
            if self.unit or not signs.asks_for_conversion(self.answer, answer):
                return self.read(self.answer)
        except MathsError:
            if self.unit or not any(map(str.isalpha, self.answer)):
                raise
        return read_numbers(self.answer, None, self.labels, self.prompt, with_unit=True)

    def read(self, text: str, key: Numbers | None = None) -> Numbers:
        """An answer or a mistake, as this spec reads it, given its key. Raises MathsError."""
        check_length(text)
        due = shape(key.value) if key else None
        if key and key.unit:
            return read_numbers(text, due, self.labels, self.prompt, with_unit=True)
        if self.up_to == "span":
            from grader.kinds.numeric.bases import without_span

            text = without_span(text)
            due = None if self.handout else due
        text = signs.without_unit(text, self.unit, self.answer)
        return read_numbers(text, due, self.labels, self.prompt)

    def _given(self, text: str, key: Numbers) -> Numbers:
        try:
            return self.read(text, key)
        except MathsError as error:
            raise Unreadable(f"{error}. {self.how_to_answer()}") from error

    def conversion(self, key: Numbers, given: Numbers) -> Conversion:
        """Raises UnitFault if the answer's unit is wrong, and Unreadable if it is in doubt."""
        if given.unit == key.unit:
            return NO_CONVERSION
        from grader.kinds.numeric.quantities import conversion

        return conversion(key.unit, given.unit, is_difference=bool(self.difference))

    def precision(self, key: Numbers) -> "Precision | None":
        if self.figures is None and self.decimals is None:
            return None
        from grader.kinds.numeric.precision import Precision

        return Precision(self.figures, self.decimals or 0, is_percent=key.tree.op == "percent")

    def how_to_answer(self) -> str:
        if self.up_to == "span":
            from grader.kinds.numeric.bases import HOW_TO_ANSWER

            return HOW_TO_ANSWER
        key = self.read_key()
        height, width = shape(key.value)
        precision = self.precision(key)
        if width > 1:
            how = "Type a matrix row by row, as in [[a, b], [c, d]]"
        elif height > 1:
            order = ", in any order" if self.order == "any" else ""
            how = f"Type {height} numbers with commas between{order}"
        else:
            how = f"Type one number in {self.unit}" if self.unit else "Type one number"
            if not precision and not key.unit:
                how += f", such as {_EXAMPLES[self.form]}"
        if precision:
            how += f", to {precision}"
        return f"{how}, and then a unit." if key.unit else f"{how}."

    def preview(self, text: str) -> list[str]:
        from grader.maths.render.latex import latex

        given = self._given(text, self.read_key(text))
        powers = (
            rf"\,\mathrm{{{one.word}}}" + ("" if one.power == 1 else f"^{{{one.power}}}")
            for one in given.unit
        )
        return [latex(given.tree) + "".join(powers)]

    def key(self) -> str:
        if self.figures is None and self.decimals is None:
            return self.answer
        return self.key_in_decimals()

    def key_in_decimals(self) -> str:
        """The key worked out, which meets every `form`."""
        key = self.read_key()
        precision = self.precision(key)
        return self.written(key, precision.written if precision else _in_decimals)

    def written(self, numbers: Numbers, write_entry: Callable[[Scalar], str]) -> str:
        return f"{matrices.written(numbers.value, write_entry)} {units.written(numbers.unit)}".strip()

    def refuses(self, text: str) -> bool:
        return self.judged(Answer.typed(text), Context()).status is Status.INVALID

    def faults(self) -> Iterator[Fault]:
        return faults_of(self)

    def warnings(self, context: Context) -> Iterator[Fault]:
        return warnings_of(self, context)

    def probes(self) -> Iterator[Probe]:
        # A key may be a sum, such as 3*4, that a student would have to work out.
        yield self.key_probe(self.key_in_decimals() if self.refuses(self.key()) else self.key())
        yield from self.mistake_probes()

    def handout_keys(self) -> dict[str, Any]:
        keys = self.keys_with_blank("order", "form", "unit", "labels", "figures")
        if keys and self.decimals is not None:
            keys["decimals"] = self.decimals
        if keys and self.up_to == "span":
            keys["up_to"] = self.up_to
        return keys

    def truth_for_key(self, condition: str) -> Truth:
        from grader.kinds.numeric.holds import truth_for

        return truth_for(condition, self.read_key(), self.tolerance)

    def binding(self, text: str) -> "Binding":
        from grader.kinds.numeric import as_argument

        return as_argument.binding(self, text)

    def follows_from(self, earlier: Mapping[str, "Binding"], answer: Answer) -> bool:
        from grader.kinds.numeric import as_argument

        return as_argument.follows_from(self, earlier, answer)


def _in_decimals(entry: Scalar) -> str:
    if scalars.is_integer(entry):
        return str(entry)
    return scalars.describe(entry, _KEY_DIGITS, fractions=False)


def _as_read(given: Numbers) -> str:
    typed = show(given.tree)
    is_plain = all(part.op in PLAIN and part.op != "percent" for part in walk(given.tree))
    if not is_plain and not given.rivals and not given.no_number:
        typed += f" = {matrices.describe(given.value, fractions=False)}"
    return f"{typed} {units.written(given.unit)}".strip()
