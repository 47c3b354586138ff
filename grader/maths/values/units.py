"""A unit as it was typed. `unit_names` gives the meanings."""

from fractions import Fraction
from typing import NamedTuple

from grader.maths.values.scalars import ONE


class Factor(NamedTuple):
    """One word of a unit. In `1/ms^2` its own power is 2, and that of its place is -1."""

    word: str
    own_power: Fraction = ONE
    outer_power: Fraction = ONE

    @property
    def power(self) -> Fraction:
        return self.own_power * self.outer_power


Factors = tuple[Factor, ...]


def written(unit: Factors) -> str:
    """As a product of powers, such as `m s^-2`, which leaves no doubt about what divides."""
    pieces = []
    for factor in unit:
        power = str(factor.power) if factor.power.denominator == 1 else f"({factor.power})"
        pieces.append(factor.word if factor.power == 1 else f"{factor.word}^{power}")
    return " ".join(pieces)
