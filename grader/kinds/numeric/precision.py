"""`figures` and `decimals`: the key, rounded, with exactly that many digits."""

from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from typing import NamedTuple

from grader.maths.compare.closeness import Target
from grader.maths.parse.number_reader import Numbers
from grader.maths.tree import Node, walk
from grader.maths.values import matrices, rounding, scalars
from grader.maths.values.matrices import Value, entries
from grader.maths.values.scalars import Scalar
from grader.result import Status

_WORKING_DIGITS = 60  # fewer than an inexact value has, so that its noise cannot decide a half
_MAX_PLAIN_ZEROS = 6  # a key that would need more is written with a power of ten


class Precision(NamedTuple):
    """Significant figures, or else decimal places."""

    figures: int | None
    decimals: int
    is_percent: bool = False
    """Whether the decimal places are those of a percentage."""

    def __str__(self) -> str:
        count = self.figures or self.decimals
        noun = "significant figure" if self.figures else "decimal place"
        return f"{count} {noun}" if count == 1 else f"{count} {noun}s"

    def rounded(self, value: Value, halves: str = ROUND_HALF_UP) -> Value:
        return matrices.each(lambda entry: Fraction(self._decimal(entry, halves)), value)

    def written(self, entry: Scalar) -> str:
        decimal = self._decimal(entry)
        if self.is_percent:
            return f"{decimal.scaleb(2):f}%"
        is_long = self.figures and abs(decimal.adjusted()) > _MAX_PLAIN_ZEROS
        return f"{decimal:e}" if is_long else f"{decimal:f}"

    def place(self, entry: Scalar) -> Fraction:
        """What the last digit is worth, once this entry is rounded."""
        return Fraction(10) ** int(self._decimal(entry).as_tuple().exponent)

    def _decimal(self, entry: Scalar, halves: str = ROUND_HALF_UP) -> Decimal:
        if scalars.is_exact(entry):
            exact = Context(prec=_WORKING_DIGITS).divide(entry.numerator, entry.denominator)
        else:
            exact = Decimal(scalars.context().nstr(entry, _WORKING_DIGITS))
        if self.figures:
            exact = Context(prec=self.figures, rounding=halves).plus(exact)
            last = exact.adjusted() - self.figures + 1
        else:
            last = -self.decimals - 2 if self.is_percent else -self.decimals
        digits = max(exact.adjusted() - last, 0) + 2  # with room for a carry
        return exact.quantize(Decimal(1).scaleb(last), context=Context(prec=digits, rounding=halves))


def exactly(target: Target, value: Value) -> Target:
    return target._replace(value=value, margins=[scalars.ZERO] * len(target.margins))


def judge_digits(
    precision: Precision, target: Target, given: Numbers, *, is_loose: bool
) -> tuple[Status, str] | None:
    """None if the value is not even near. With `is_loose`, whatever the target admits has the right value."""
    typed = rounding.digits_of(given.tree, given.value)[::2]
    if not all(digits.place for digits in typed) or not matrices.is_real(given.value):
        return Status.INVALID, f"Work it out in decimals, to {precision}."
    is_rounded = exactly(target, precision.rounded(target.value)).admits(given.value)
    is_right = is_rounded or (is_loose and target.admits(given.value))
    if not _has_the_digits(precision, typed, _entries_typed(given.tree)):
        if is_right or _is_near(precision, target, given.value, typed):
            return Status.INCORRECT, f"That is close, but it must have exactly {precision}."
        return None
    if is_right:
        return Status.CORRECT, "That is right."
    if exactly(target, precision.rounded(target.value, ROUND_HALF_EVEN)).admits(given.value):
        return Status.REVIEW, "That rounds a half to the even digit. A person will check which rule applies."
    last_digits = [precision.place(entry) for entry in entries(target.value)]
    if target._replace(margins=last_digits).admits(given.value):
        return Status.INCORRECT, "That is close, but its last digit is wrong. Check your rounding."
    return None


def _entries_typed(tree: Node) -> list[Node]:
    match tree:
        case Node("list" | "seq" | "set", members) | Node("call", members, "transpose"):
            return [entry for member in members for entry in _entries_typed(member)]
        case _:
            return [tree]


def _has_the_digits(precision: Precision, typed: list[rounding.Digits], trees: list[Node]) -> bool:
    if len(trees) != len(typed):  # ± or a sign before a bracket, so that one tree spells several entries
        trees = [Node("seq", tuple(trees))] * len(typed)
    for digits, tree in zip(typed, trees, strict=True):
        if precision.figures and not digits.value:
            continue  # zero has no significant figures to count
        due = precision.place(digits.value)
        # The zeros that end 1500 may only hold places. Those of 1.500e3 are figures.
        has_point = any("." in part.text for part in walk(tree))
        may_hold_places = precision.figures and not has_point and digits.place >= 1
        has_spare_zeros = digits.place < due and digits.value % due == 0
        if digits.place != due and not (may_hold_places and has_spare_zeros):
            return False
    return True


def _is_near(precision: Precision, target: Target, given: Value, typed: list[rounding.Digits]) -> bool:
    """Whether it agrees with the key as far as the coarser of its own digits and those that are due."""
    coarsest = max(digits.place for digits in typed)
    margins = [max(coarsest, precision.place(entry)) / 2 for entry in entries(target.value)]
    return any(entries(given)) and target._replace(margins=margins).admits(given)
