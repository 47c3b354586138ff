"""A unit as it was typed and as it is meant, and conversion between two. `unit_names` gives the meanings."""

from fractions import Fraction
from typing import NamedTuple

from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import ONE, ZERO, Scalar

Powers = tuple[tuple[str, Fraction], ...]


class Factor(NamedTuple):
    """One word of a unit. In `1/ms^2` its own power is 2, and that of its place is -1."""

    word: str
    own_power: Fraction = scalars.ONE
    outer_power: Fraction = scalars.ONE

    @property
    def power(self) -> Fraction:
        return self.own_power * self.outer_power


Factors = tuple[Factor, ...]


class Unit(NamedTuple):
    size: Scalar
    """In pint's root units."""
    dimension: Powers
    """The power of each root unit, but for the radian."""
    zero: Scalar = ZERO
    """Where its scale starts, as that of °C does at 273.15 K."""
    angle: Fraction = ZERO
    """The power of the radian."""
    has_hertz: bool = False
    is_logarithmic: bool = False

    @property
    def is_temperature(self) -> bool:
        return self.dimension == (("kelvin", ONE),)


def written(unit: Factors) -> str:
    """As a product of powers, such as `m s^-2`, which leaves no doubt about what divides."""
    pieces = []
    for factor in unit:
        power = str(factor.power) if factor.power.denominator == 1 else f"({factor.power})"
        pieces.append(factor.word if factor.power == 1 else f"{factor.word}^{power}")
    return " ".join(pieces)


def converted(value: Value, source: Unit, target: Unit) -> Value:
    def convert(entry: Scalar) -> Scalar:
        in_roots = scalars.add(scalars.multiply(entry, source.size), source.zero)
        return scalars.divide(scalars.subtract(in_roots, target.zero), target.size)

    return value if source == target else matrices.each(convert, value)
