"""Names the error in a wrong expression, where it has a name: a sign, a factor, one entry."""

from collections.abc import Callable
from fractions import Fraction

from grader.maths.compare import closeness
from grader.maths.compare.setting import Setting
from grader.maths.exceptions import MathsError
from grader.maths.tree import Node
from grader.maths.values import matrices, scalars
from grader.maths.values.matrices import Matrix, Value, entries, equal, shape

_POINTS = 8
_FEWEST_POINTS = 3
_NEAR = Fraction(1, 10**5)


def slip(expected: Node, answer: Node, setting: Setting, subject: str = "It") -> str:
    """A sentence that tells nothing of the key's form, or nothing if the error has no name."""
    values = zip(setting.values(expected, _POINTS), setting.values(answer, _POINTS), strict=True)
    pairs = [pair for pair in values if None not in pair]
    if len(pairs) < (_FEWEST_POINTS if setting.symbols else 1):
        return ""

    def always(test: Callable[[Value, Value], bool]) -> bool:
        try:
            return all(test(wanted, given) for wanted, given in pairs)
        except MathsError:
            return False

    if always(is_near):
        return ""
    if always(lambda wanted, given: equal(wanted, matrices.negate(given))):
        return "The sign is wrong."
    if always(lambda wanted, given: equal(wanted, matrices.transpose(given))):
        return "Rows and columns are swapped."
    if any(shape(wanted) != shape(given) for wanted, given in pairs):
        return ""
    first_wanted, first_given = pairs[0]
    varies = not always(lambda wanted, _: equal(wanted, first_wanted))
    factors = closeness.factors(first_given, first_wanted, "scale")
    is_multiple = factors and always(
        lambda wanted, given: equal(wanted, matrices.multiply(factors[0], given))
    )
    if varies and is_multiple:
        return f"{subject} is out by a constant factor."
    if isinstance(first_wanted, Matrix):
        return _wrong_entry(pairs)
    gap = matrices.subtract(first_wanted, first_given)
    if varies and always(lambda wanted, given: equal(wanted, matrices.add(given, gap))):
        return f"{subject} is out by a constant term."
    return ""


def is_near(wanted: Value, given: Value) -> bool:
    """Whether they differ only as a rounded decimal would."""
    return closeness.Target(wanted, closeness.margins(wanted, _NEAR, scalars.ZERO)).admits(given)


def _wrong_entry(pairs: list[tuple[Value, Value]]) -> str:
    wrong = set()
    for wanted, given in pairs:
        for at, (a, b) in enumerate(zip(entries(wanted), entries(given), strict=True)):
            if not scalars.close(a, b):
                wrong.add(at)
    if len(wrong) != 1:
        return ""
    _, width = shape(pairs[0][0])
    row, column = divmod(wrong.pop(), width)
    if width == 1:
        return f"Only entry {row + 1} is wrong."
    return f"Only the entry in row {row + 1}, column {column + 1} is wrong."
