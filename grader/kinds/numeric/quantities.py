"""Brings a key and an answer that have units into one unit, or says why that cannot be done."""

from fractions import Fraction

from grader.errors import Unreadable
from grader.kinds.numeric.conversion import Conversion, UnitFault
from grader.maths.compare.closeness import Target
from grader.maths.exceptions import MeaningError
from grader.maths.values import matrices, scalars, unit_names
from grader.maths.values.matrices import Value
from grader.maths.values.unit_names import Unit
from grader.maths.values.units import Factors

_PREFIX_STEPS = [Fraction(1000) ** power for power in range(-5, 6) if power]


def conversion(key: Factors, given: Factors, *, is_difference: bool) -> Conversion:
    """Raises UnitFault if the answer's unit is missing or measures something else, and Unreadable if in doubt."""
    if not given:
        raise UnitFault("The unit is missing. Type it after the number.")
    source = unit_names.readings(key)[0]
    target = _reading_like(source, given)
    shift = scalars.ZERO if is_difference else scalars.subtract(source.zero, target.zero)
    return Conversion(scalars.divide(source.size, target.size), scalars.divide(shift, target.size))


def _reading_like(due: Unit, given: Factors) -> Unit:
    try:
        fitting = _fitting(due, given)
    except MeaningError as error:
        raise Unreadable(f"{error}.") from error
    if not fitting:
        _refuse_if_mistyped(due, given)
        raise UnitFault("That unit has the wrong dimension: it measures another kind of quantity.")
    unit = fitting[0]
    if unit.angle != due.angle and (unit.has_hertz or due.has_hertz):
        raise Unreadable("Hertz and an angle per second may differ by 2π. Use the unit that is asked for.")
    return unit


def _fitting(due: Unit, given: Factors) -> list[Unit]:
    """A radian may be left out of rad/s, but an angle alone is not like any other pure number."""
    alike = [unit for unit in unit_names.readings(given) if unit.dimension == due.dimension]
    return [unit for unit in alike if due.dimension or unit.angle == due.angle]


def _refuse_if_mistyped(due: Unit, given: Factors) -> None:
    if any(_fitting(due, other) for other in unit_names.with_other_capitals(given)):
        raise Unreadable("Check the unit's capitals: they change its meaning.")
    if any(_fitting(due, other) for other in unit_names.with_other_spaces(given)):
        raise Unreadable("Type a prefix against its unit, with no space between.")
    if any(_fitting(due, other) for other in unit_names.with_other_brackets(given)):
        raise Unreadable("Put brackets round what divides in the unit, as in a/(b*c).")
    if given[-1].word in ("N", "S", "W") and _fitting(due, given[:-1]):
        raise Unreadable(f"Here {given[-1].word} is a unit. If it is a direction, leave it out.")
    for factor in given:
        if not unit_names.is_familiar(factor.word):
            raise Unreadable(f'I am not sure of the unit "{factor.word}". Type its usual symbol.')
    if due.is_temperature and unit_names.readings(given)[0].angle:
        raise Unreadable("Say which scale the degrees are on.")


def slip_in_unit(in_keys_unit: Target, given: Value, change: Conversion) -> str:
    """What to say of a wrong quantity whose digits are right, or nothing."""
    wrong_prefix = "The digits are right, but the unit's prefix or the power of ten is not."
    if in_keys_unit.admits(given):
        unconverted = "That number would be right in another unit. Convert it."
        return wrong_prefix if change.is_decimal else unconverted
    value = change.back(given)
    if any(in_keys_unit.admits(matrices.multiply(step, value)) for step in _PREFIX_STEPS):
        return wrong_prefix
    return ""
