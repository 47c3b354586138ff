"""A number, a list or a matrix, judged within a tolerance."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from enum import IntEnum
from fractions import Fraction
from typing import Annotated, Any, Literal

import msgspec

from grader.errors import Unreadable
from grader.kinds.base import Answer, Context, Fault, Probe, Problem, Spec, Typed
from grader.kinds.blanks import answer_from_blank, keys_with_blank
from grader.kinds.maths_keys import Mistake
from grader.maths.compare import closeness
from grader.maths.compare.closeness import Target
from grader.maths.exceptions import MathsError
from grader.maths.parse.number_reader import Numbers, Shape, is_worked_out, read_numbers
from grader.maths.parse.reader import check_length
from grader.maths.parse.wrapping import trees_in
from grader.maths.render.printer import show
from grader.maths.tree import Node, branches, walk
from grader.maths.values import matrices, rounding, scalars
from grader.maths.values.matrices import Value, entries, shape
from grader.maths.values.rounding import ENOUGH_FIGURES, Digits
from grader.maths.values.scalars import Scalar
from grader.result import Result, Status

_PLAIN = frozenset({"num", "neg", "percent", "list", "seq", "set"})
_DEGREES = r"°|º|\^\{?\\circ\}?|[Dd]eg(?:rees?)?"
_PERCENT = r"\\?%|[Pp]er ?cent"
_KEY_DIGITS = 15


class _Fit(IntEnum):
    """How typed digits stand to the key's value, from the worst to the best."""

    OTHER = 0
    ROUNDS_A_WHOLE = 1
    TOO_FEW_FIGURES = 2
    ROUNDED = 3
    CLOSE = 4


_ASK_AGAIN = {
    _Fit.ROUNDS_A_WHOLE: "That is close, but the exact value is due. Give every digit, or a formula for it.",
    _Fit.TOO_FEW_FIGURES: "That is rounded too coarsely. Give three or more significant figures, or the exact value.",
}


class Tolerance(Spec, frozen=True):
    rel: Annotated[float, msgspec.Meta(ge=0, lt=1)] = 0.0
    abs: Annotated[float, msgspec.Meta(ge=0, le=1e300)] = 0.0


class Numeric(Problem, frozen=True, kw_only=True):
    exact_placeholders = False

    answer: Typed
    tolerance: Tolerance | None = None
    order: Literal["given", "any"] = "given"
    up_to: Literal["sign", "scale"] | None = None
    form: Literal["arithmetic", "number", "decimal"] = "arithmetic"
    unit: str = ""
    labels: list[str] = []
    mistakes: list[Mistake] = []

    def faults(self) -> Iterator[Fault]:
        try:
            key = self._read(self.answer)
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
        target = self._target(key)
        for index, mistake in enumerate(self.mistakes):
            try:
                if target.admits(self._read(mistake.answer, shape(key.value)).value):
                    fix = "Tighten `tolerance`, or remove the mistake."
                    yield ("mistakes", index), f"the mistake `{mistake.answer}` would be marked right. {fix}"
            except MathsError as error:
                yield ("mistakes", index), f"this mistake's `answer` cannot be read. {error}."

    def how_to_answer(self) -> str:
        height, width = shape(self._read(self.answer).value)
        if width > 1:
            return "Type a matrix row by row, as in [[a, b], [c, d]]."
        if height > 1:
            return f"Type {height} numbers with commas between{', in any order' * (self.order == 'any')}."
        examples = {"arithmetic": "-1.25, 3/7 or sqrt(3)", "number": "-1.25 or 3/7", "decimal": "-1.25"}
        return f"Type one number{f' in {self.unit}' * bool(self.unit)}, such as {examples[self.form]}."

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

        return [latex(self._given(text, self._read(self.answer)).tree)]

    def grade(self, answer: Answer, context: Context) -> Result:
        key = self._read(self.answer)
        given = self._given(answer.text, key)
        status, feedback = self._judge(key, given)
        if status is Status.INCORRECT and self._is_right_but_for_a_sign(answer.text, key):
            status = Status.INVALID
            feedback = (
                "I can't tell how a % or ° is meant here. Type it in the unit that the question asks for."
            )
            feedback += " Add the sign if it is missing, or else leave it out."
        return self.verdict(status, feedback, read_as=_as_read(given))

    def _refuses_own_key(self) -> bool:
        return self.judged(Answer.typed(self.answer), Context()).status is Status.INVALID

    def _key_in_decimals(self) -> str:
        """The key worked out, which meets every `form`."""
        rows = matrices.rows_of(self._read(self.answer).value)
        typed = [", ".join(_in_decimals(entry) for entry in row) for row in rows]
        return typed[0] if len(typed) == 1 else "[" + ", ".join(f"[{row}]" for row in typed) + "]"

    def _is_right_but_for_a_sign(self, text: str, key: Numbers) -> bool:
        """Whether it is right if % and ° are only units, or else if they are factors, in it and in the key."""
        signs = f"{_PERCENT}|{_DEGREES}"
        if re.fullmatch(signs, self.unit) or not re.search(signs, text + self.answer):
            return False
        bare = [re.sub(signs, "", one) for one in (self.answer, text)]
        for key_text, typed in (bare, [re.sub(_DEGREES, "°", one) for one in (self.answer, text)]):
            with suppress(MathsError):
                other_key = read_numbers(key_text)
                given = read_numbers(typed, shape(key.value), self.labels, self.prompt)
                if self._judge(other_key, given)[0] is Status.CORRECT:
                    return True
        return False

    def _given(self, text: str, key: Numbers) -> Numbers:
        try:
            return self._read(text, shape(key.value))
        except MathsError as error:
            raise Unreadable(f"{error}. {self.how_to_answer()}") from error

    def _read(self, text: str, due: Shape | None = None) -> Numbers:
        check_length(text)
        if unit := self._unit_pattern(text):
            text = re.sub(rf"(?<![^\W\d])(?:{unit})(?=\s*(?:[,;\]\n]|and\b|\$?\.?$))", "", text)
        return read_numbers(text, due, self.labels, self.prompt)

    def _unit_pattern(self, text: str) -> str:
        """What may follow a number and change nothing."""
        if self.unit:
            spellings = (one for one in (_DEGREES, _PERCENT) if re.fullmatch(one, self.unit))
            return next(spellings, re.escape(self.unit))
        in_degrees = re.search("°|º|circ|[Dd]eg", text) and not re.search("pi|π", self.answer)
        return _DEGREES if in_degrees else ""

    def _target(self, key: Numbers) -> Target:
        if self.tolerance:
            relative, absolute = (Fraction(repr(one)) for one in (self.tolerance.rel, self.tolerance.abs))
            margins = closeness.margins(key.value, relative, absolute)
        else:
            margins = closeness.default_margins(key.value, exact_integers=self._is_exact(key))
        unordered = self.order == "any" or key.tree.op == "set" or len(branches(key.tree)) > 1
        return Target(key.value, margins, unordered, self.up_to or "")

    def _is_exact(self, key: Numbers) -> bool:
        """Whether the key's whole numbers are counts, and not measurements or one scale among many."""
        is_measured = any(part.op == "num" and not part.text.isdigit() for part in walk(key.tree))
        return not is_measured and self.up_to != "scale"

    def _fit(self, key: Numbers, given: Numbers) -> _Fit:
        """That of the worst entry, with the key in the order, sign and scale that suit the answer best."""
        typed = rounding.digits_of(given.tree, given.value)
        keys = [key.value]
        if self.up_to == "scale":
            # The student chose the scale: a length of 1, or one that makes some entry whole and so exact.
            typed = [one._replace(place=scalars.ZERO) if one.place >= 1 else one for one in typed]
            pairs = zip(entries(given.value), entries(key.value), strict=False)
            factors = {scalars.divide(a, b) for a, b in pairs if a and b and scalars.is_integer(a)}
            keys = [matrices.multiply(factor, key.value) for factor in factors]
            keys.append(matrices.divide(key.value, matrices.norm(key.value)))
        is_exact = self._is_exact(key)
        has_wholes = is_exact or (shape(key.value) != (1, 1) and self.up_to != "scale")
        as_typed = Target(given.value, (), self._target(key).any_order, "sign" if self.up_to else "")
        best = _Fit.OTHER
        for aligned in (one for value in keys for one in as_typed.alignments(value)):
            margins = closeness.default_margins(aligned, exact_integers=is_exact)
            of_parts = [margin for margin in margins for _ in ("real", "imaginary")]
            rows = zip(rounding.parts(aligned), typed, of_parts, strict=True)
            best = max(best, min(_fit_of(*row, has_wholes=has_wholes) for row in rows))
        return best

    def _judge(self, key: Numbers, given: Numbers) -> tuple[Status, str]:
        target = self._target(key)
        if unfinished := self._unfinished(given.tree):
            return Status.INVALID, unfinished
        is_within = all(map(target.admits, (given.value, *given.rivals)))
        if is_within:
            return Status.CORRECT, "That is right."
        if self.up_to and given.rivals == (matrices.negate(given.value),):  # ±v is one answer here
            given = given._replace(tree=branches(given.tree)[0], rivals=())
        if given.rivals:
            return Status.INCORRECT, "That offers more than one answer. Commit to one."
        for mistake in self.mistakes:
            if self._target(self._read(mistake.answer, shape(key.value))).admits(given.value):
                return Status.INCORRECT, mistake.feedback
        if shape(given.value) != shape(key.value):
            return self._wrong_shape(key.value, given.value)
        fit = self._fit(key, given)
        if fit is _Fit.ROUNDED and not self.tolerance:
            return Status.CORRECT, "That is right."
        if fit in _ASK_AGAIN and not self.tolerance:
            return Status.INVALID, _ASK_AGAIN[fit]
        if fit in (_Fit.ROUNDED, *_ASK_AGAIN):
            return (
                Status.INCORRECT,
                "That is close, but rounded too coarsely. Give more digits, or the exact value.",
            )
        if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", show(given.tree)) and target.admits(given.value * 1000):
            return Status.INVALID, "A point is read as a decimal point. Type no thousands separator."
        if not self.tolerance and _is_finer_than(key, given.value, target):
            return Status.REVIEW, "Your answer has more digits than the key, so a person should check it."
        return Status.INCORRECT, _slip(target, given)

    def _unfinished(self, tree: Node) -> str:
        """Why the answer leaves the work to the grader, if it does."""
        operations = [
            part for part in walk(tree) if part.op not in (*_PLAIN, "pm") and part.text != "transpose"
        ]
        operations = [part for part in operations if not _is_power_of_ten(part) and not _is_complex(part)]
        if self.form != "decimal":
            operations = [part for part in operations if not _is_fraction(part)]
        if not operations:
            return ""
        if self.form != "arithmetic":
            return f"Work it out to the end: give decimals{' or fractions' * (self.form == 'number')}."
        is_a_sum = tree.op not in _PLAIN and sum(part.op == "num" for part in walk(tree)) > 1
        if not is_worked_out(tree) or (is_a_sum and tree in trees_in(self.prompt)):
            return "That leaves the calculation to the grader. Work it out, and type the result."
        return ""

    def _wrong_shape(self, key: Value, given: Value) -> tuple[Status, str]:
        due, count = len(entries(key)), len(entries(given))
        if shape(key)[1] > 1 and shape(given) == (due, 1):
            return Status.INVALID, f"I can't tell where the rows end. {self.how_to_answer()}"
        if shape(key)[1] > 1:
            return (
                Status.INCORRECT,
                f"You gave {matrices.describe_shape(given)}, which is not the right shape.",
            )
        if due == 1:
            return Status.INCORRECT, f"You gave {count} values where one is due. Commit to one."
        return Status.INCORRECT, f"{due} values are due, and you gave {count}."


def _fit_of(exact: Scalar, typed: Digits, margin: Scalar, *, has_wholes: bool) -> _Fit:
    if scalars.compare(abs(scalars.subtract(exact, typed.value)), margin) <= 0:
        return _Fit.CLOSE
    figures = typed.figures_of(exact)
    if not figures:
        return _Fit.OTHER
    if has_wholes and scalars.is_integer(scalars.snapped(exact)):
        # 2.998e8 and 299800000 are plainly rounded. 1000 for 1001 is another count.
        plainly_rounded = typed.place > 1 or len(str(abs(typed.value)).rstrip("0")) >= ENOUGH_FIGURES
        return _Fit.ROUNDS_A_WHOLE if plainly_rounded else _Fit.OTHER
    return _Fit.ROUNDED if figures >= ENOUGH_FIGURES else _Fit.TOO_FEW_FIGURES


def _in_decimals(entry: Scalar) -> str:
    if scalars.is_integer(entry):
        return str(entry)
    return scalars.describe(entry, _KEY_DIGITS, fractions=False)


def _is_complex(node: Node) -> bool:
    """Whether `node` is `i`, `3i`, `i/2` or `2 + 3i`. The numbers in it are judged by themselves."""
    match node:
        case Node("add", (real, imaginary)):
            return _is_imaginary(real) != _is_imaginary(imaginary)
        case _:
            return _is_imaginary(node)


def _is_imaginary(node: Node) -> bool:
    match node:
        case Node("neg" | "pm", (inner,)) | Node("div", (inner, Node("num"))):
            return _is_imaginary(inner)
        case Node("mul", (first, second)):
            has_sum = "add" in (first.op, second.op)
            return not has_sum and _is_imaginary(first) != _is_imaginary(second)
        case _:
            return node.op == "sym" and node.text == "i"


def _is_fraction(node: Node) -> bool:
    sides = [arg.args[0] if arg.op == "neg" else arg for arg in node.args]
    return node.op == "div" and all(side.op == "num" and side.text.isdigit() for side in sides)


def _is_power_of_ten(node: Node) -> bool:
    """Whether `node` is `1.38*10^-1`, or the power in it."""
    if node.op == "mul":
        return len(node.args) == 2 and node.args[0].op == "num" and _is_power_of_ten(node.args[1])
    return (
        node.op == "pow"
        and node.args[0].text == "10"
        and all(part.op in _PLAIN for part in walk(node.args[1]))
    )


def _as_read(given: Numbers) -> str:
    typed = show(given.tree)
    is_plain = all(part.op in _PLAIN and part.op != "percent" for part in walk(given.tree))
    if is_plain or given.rivals:
        return typed
    return f"{typed} = {matrices.describe(given.value, fractions=False)}"


def _is_finer_than(key: Numbers, given: Value, target: Target) -> bool:
    """Whether the key looks rounded, to three digits or more, and the answer rounds to it."""
    places = [
        place if 0 < place < 1 and scalars.compare(abs(entry), 100 * place) >= 0 else scalars.ZERO
        for entry, place in rounding.digits_of(key.tree, key.value)[::2]
    ]
    margins = [
        max(place / 2, margin, key=scalars.by_size)
        for place, margin in zip(places, target.margins, strict=True)
    ]
    return target._replace(margins=margins).admits(given)


def _slip(target: Target, given: Numbers) -> str:
    """What kind of error it is, without the key."""
    value = given.value
    if target.up_to == "scale" and not any(entries(value)):
        return "The zero vector has no direction, so it never counts."
    if target.admits(matrices.negate(value)):
        return "Check the sign."
    if shape(value) == (1, 1):
        scaled = (scalars.multiply(value, factor) for factor in (Fraction(100), Fraction(1, 100)))
        is_percent = any(map(target.admits, scaled))
        return (
            "That is out by a factor of 100. Check per cent against a plain number."
            if is_percent
            else "That is not the right value."
        )
    if target.admits(matrices.transpose(value)):
        return "Rows and columns are swapped."
    if not target.up_to and target._replace(any_order=True).admits(value):
        return "The values are right, but their order is not."
    if target.up_to == "scale":
        return "That points in a different direction."
    if target._replace(up_to="scale").admits(value):
        return "The proportions are right, but the size is not."
    right = max(sum(target.hits(entries(one))) for one in target.alignments(value))
    count = len(target.margins)
    return f"{count - right} of the {count} values {'is' if count - right == 1 else 'are'} wrong."
