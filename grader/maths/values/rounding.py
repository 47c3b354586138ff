"""Whether typed digits are a value correctly rounded, and to how many significant figures.

A complex number is rounded part by part, so everything here counts two parts to an entry.
"""

from fractions import Fraction
from typing import NamedTuple

from grader.maths.tree import Node, branches
from grader.maths.values import scalars
from grader.maths.values.matrices import Value, entries
from grader.maths.values.scalars import ZERO, Scalar

ENOUGH_FIGURES = 3
# 0.96 rounds to 1 at one figure, but 0.8 does not: it has only one figure as it is.
_ROUNDS_UP = Fraction(95, 100)


class Digits(NamedTuple):
    """A real number as it was typed."""

    value: Scalar
    place: Fraction
    """What the last digit is worth; 0 for a fraction or a formula, which is exact."""

    @property
    def figures(self) -> int:
        """How many significant figures were typed."""
        if not self.place or not self.value:
            return 0
        return len(str(int(scalars.floor(scalars.divide(abs(self.value), self.place)))))

    def leeway(self, figures: int) -> Fraction:
        """Half of the last digit, if it is a decimal with at least that many figures. Any other is exact."""
        has_decimals = 0 < self.place < 1
        return self.place / 2 if has_decimals and self.figures >= figures else ZERO

    def figures_of(self, exact: Scalar) -> int:
        """To how many figures this is `exact` correctly rounded; 0 if it is not. A half may go either way."""
        if not self.figures:
            return 0
        gap, place = abs(scalars.subtract(exact, self.value)), self.place
        for figures in range(self.figures, 0, -1):
            if scalars.compare(gap, place / 2) <= 0:
                return figures if scalars.compare(abs(exact), _ROUNDS_UP * place) >= 0 else 0
            place *= 10
            # The zeros of 12300 may only hold places. Those of 1.2300 are figures.
            if self.place != 1 or not scalars.is_integer(scalars.divide(self.value, place)):
                break
        return 0


def parts(value: Value) -> list[Scalar]:
    """The real, then the imaginary, part of each entry."""
    found = []
    for entry in entries(value):
        if scalars.is_real(entry):
            found += [entry, ZERO]
        else:
            found += [scalars.tidy(entry.real), scalars.tidy(entry.imag)]
    return found


def digits_of(tree: Node, value: Value) -> list[Digits]:
    """Each of the `parts` of `value`, which `tree` spells."""
    values = parts(value)
    places = _places(tree)
    if len(places) != len(values):
        places = [ZERO] * len(values)
    return list(map(Digits, values, places))


def _places(tree: Node) -> list[Fraction]:
    match tree:
        case Node("list" | "seq" | "set", members):
            return [place for member in members for place in _places(member)]
        case _ if len(signed := branches(tree)) > 1:
            return [place for branch in signed for place in _places(branch)]
        case Node("neg", (inner,)) | Node("call", (inner,), "transpose"):
            return _places(inner)
        case Node("percent", (inner,)):
            return [place / 100 for place in _places(inner)]
        case Node("num", _, text):
            digits, _, exponent = text.lower().partition("e")
            return [Fraction(10) ** (int(exponent or 0) - len(digits.partition(".")[2])), ZERO]
        case Node("mul", (size, Node("sym", _, "i"))):
            return [ZERO, _places(size)[0]]
        case Node("mul", (size, Node("pow", (Node("num", _, "10"), exponent)))) if power := _ten_to(exponent):
            return [place * power for place in _places(size)]
        case Node("add", (real, imaginary)) if any(one.text == "i" for one in _factors(imaginary)):
            return [_places(real)[0], _places(imaginary)[-1]]
    return [ZERO, ZERO]


def _factors(term: Node) -> tuple[Node, ...]:
    return _factors(term.args[0]) if term.op == "neg" else term.args or (term,)


def _ten_to(exponent: Node) -> Fraction | None:
    match exponent:
        case Node("num", _, digits) if digits.isdigit() and len(digits) <= 3:
            return Fraction(10 ** int(digits))
        case Node("neg", (size,)) if power := _ten_to(size):
            return 1 / power
    return None


def is_restated(exact: Scalar, shown: Digits) -> bool:
    """Whether `exact = shown` is true as people write it: 1/3 = 0.33 is, and 1/4 = 0.3 is not."""
    if scalars.close(exact, shown.value):
        return True
    has_last_digit = scalars.is_exact(exact) and 10 ** exact.denominator.bit_length() % exact.denominator == 0
    return shown.figures_of(exact) >= (ENOUGH_FIGURES if has_last_digit else 2)
