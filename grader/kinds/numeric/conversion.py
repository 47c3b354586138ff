"""The change from the unit of a key to that of an answer, which is none for plain numbers."""

from typing import NamedTuple

from grader.maths.compare.closeness import Target
from grader.maths.values import scalars, units
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar
from grader.maths.values.units import Unit


class UnitFault(Exception):
    """The answer's unit is understood, and is wrong. The message is the feedback."""


class Conversion(NamedTuple):
    """From the unit of a key to that of an answer."""

    source: Unit
    target: Unit

    def of(self, value: Value) -> Value:
        return units.converted(value, self.source, self.target)

    def back(self, value: Value) -> Value:
        return units.converted(value, self.target, self.source)

    def of_target(self, target: Target) -> Target:
        margins = [scalars.multiply(margin, self.ratio) for margin in target.margins]
        return target._replace(value=self.of(target.value), margins=margins)

    @property
    def ratio(self) -> Scalar:
        return scalars.divide(self.source.size, self.target.size)

    @property
    def moves_zero(self) -> bool:
        return bool(self.source.zero != self.target.zero)

    @property
    def changes_nothing(self) -> bool:
        return self.ratio == 1 and not self.moves_zero

    @property
    def is_decimal(self) -> bool:
        """Whether it only moves the decimal point, as a prefix does."""
        if self.moves_zero or not scalars.is_exact(self.ratio):
            return False
        return all(str(whole).rstrip("0") == "1" for whole in self.ratio.as_integer_ratio())


NO_CONVERSION = Conversion(Unit(scalars.ONE, ()), Unit(scalars.ONE, ()))
