"""How far a typed entry may lie from the number that was meant, where there is no key to hold it against."""

from collections.abc import Sequence
from fractions import Fraction

from grader.maths.compare.closeness import DEFAULT_RELATIVE, ROUND_OFF
from grader.maths.parse.number_reader import Numbers
from grader.maths.values import rounding, scalars
from grader.maths.values.rounding import ENOUGH_FIGURES, Digits
from grader.maths.values.scalars import ZERO, Scalar


def fair(numbers: Numbers) -> list[Scalar]:
    """For each entry, half of its last digit if it is a decimal of three figures or more. The rest are exact."""
    rounded = ([digits for digits in parts if not _is_padded(digits)] for parts in _by_entry(numbers))
    return [_half_a_digit(parts, ENOUGH_FIGURES, ROUND_OFF) for parts in rounded]


def _is_padded(digits: Digits) -> bool:
    """Whether it ends in two zeros, as 2.00 and 0.500 do. Hardly any rounding does, so it is taken as exact."""
    return bool(digits.place) and scalars.is_integer(scalars.divide(digits.value, 100 * digits.place))


def generous(numbers: Numbers) -> list[Scalar]:
    """The same from two figures, and at least 0.1%: too loose for a mark, but worth asking for more digits."""
    return [_half_a_digit(parts, ENOUGH_FIGURES - 1, DEFAULT_RELATIVE) for parts in _by_entry(numbers)]


def _by_entry(numbers: Numbers) -> list[tuple[Digits, Digits]]:
    parts = rounding.digits_of(numbers.tree, numbers.value)
    return list(zip(parts[::2], parts[1::2], strict=True))


def _half_a_digit(parts: Sequence[Digits], figures: int, least_share: Fraction) -> Scalar:
    margins = [ZERO]
    for digits in parts:
        if half := digits.leeway(figures):
            margins += [half, scalars.multiply(abs(digits.value), least_share)]
    return max(margins, key=scalars.by_size)
