"""The change from the unit of a key to that of an answer, which is none for plain numbers."""

from typing import NamedTuple

from grader.maths.compare.closeness import Target
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value
from grader.maths.values.scalars import Scalar


class UnitFault(Exception):
    """The answer's unit is understood, and is wrong. The message is the feedback."""


class Conversion(NamedTuple):
    ratio: Scalar = scalars.ONE
    shift: Scalar = scalars.ZERO
    """What is added after that, as 32 is from °C to °F."""

    def back(self, value: Value) -> Value:
        unshifted = matrices.each(lambda entry: scalars.subtract(entry, self.shift), value)
        return matrices.divide(unshifted, self.ratio)

    def of_target(self, target: Target) -> Target:
        scaled = matrices.multiply(self.ratio, target.value)
        value = matrices.each(lambda entry: scalars.add(entry, self.shift), scaled)
        margins = [scalars.multiply(margin, self.ratio) for margin in target.margins]
        return target._replace(value=value, margins=margins)

    @property
    def is_decimal(self) -> bool:
        """Whether it only moves the decimal point, as a prefix does."""
        if self.shift or not scalars.is_exact(self.ratio):
            return False
        return all(str(whole).rstrip("0") == "1" for whole in self.ratio.as_integer_ratio())


NO_CONVERSION = Conversion()
