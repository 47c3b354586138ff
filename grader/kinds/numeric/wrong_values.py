"""Says what kind of error a wrong answer has, without giving the key away."""

from fractions import Fraction

from grader.maths.compare.closeness import Target
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Value, entries, shape

_PER_CENT_FACTORS = (Fraction(100), Fraction(1, 100))


def wrong_shape(key: Value, given: Value) -> str:
    _, width = shape(key)
    if width > 1:
        return f"You gave {matrices.describe_shape(given)}, which is not the right shape."
    due, count = len(entries(key)), len(entries(given))
    if due == 1:
        return f"You gave {count} values where one is due. Commit to one."
    return f"{due} values are due, and you gave {count}."


def wrong_value(target: Target, given: Value, *, may_be_percent: bool = True) -> str:
    """For an answer that has the key's shape."""
    if target.up_to == "scale" and not any(entries(given)):
        return "The zero vector has no direction, so it never counts."
    if target.admits(matrices.negate(given)):
        return "Check the sign."
    if shape(given) != (1, 1):
        return _wrong_entries(target, given)
    if any(target.admits(scalars.multiply(given, factor)) for factor in _PER_CENT_FACTORS):
        suspect = "per cent against a plain number" if may_be_percent else "the unit's prefix"
        return f"That is out by a factor of 100. Check {suspect}."
    return "That is not the right value."


def _wrong_entries(target: Target, given: Value) -> str:
    if target.admits(matrices.transpose(given)):
        return "Rows and columns are swapped."
    if not target.up_to and target._replace(any_order=True).admits(given):
        return "The values are right, but their order is not."
    if target.up_to == "scale":
        return "That points in a different direction."
    if target._replace(up_to="scale").admits(given):
        return "The proportions are right, but the size is not."
    count = len(target.margins)
    wrong = min(target.hits(entries(one)).count(False) for one in target.alignments(given))
    verb = "is" if wrong == 1 else "are"
    return f"{wrong} of the {count} values {verb} wrong."
