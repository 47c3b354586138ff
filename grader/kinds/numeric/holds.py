"""Numbers against a condition of `holds`. An equation allows for decimals that were fairly rounded."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.kinds.numeric import leeway
from grader.maths.compare.closeness import is_within
from grader.maths.compare.conditions import Truth, truth_of
from grader.maths.exceptions import UndefinedError
from grader.maths.parse.bindings import ANSWER, Binding, read_condition
from grader.maths.parse.number_reader import Numbers
from grader.maths.tree import Node, functions_in, minus, names, sym
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import evaluate, holds
from grader.maths.values.matrices import Value, entries, shape
from grader.maths.values.scalars import ONE, ZERO, Scalar

if TYPE_CHECKING:
    from grader.kinds.numeric import Tolerance

# However rounding is magnified, as it is in the determinant of large entries, it excuses no more than this
# share of a side, or of 1 where that side is zero.
_MOST_ROUNDING = Fraction(1, 100)


def truth_for(condition: str, given: Numbers, tolerance: "Tolerance | None") -> Truth:
    """DOUBTFUL if more digits are needed. Raises MathsError if the condition has no meaning for these numbers."""
    formula = read_condition(condition, Binding(sym(ANSWER), shape(given.value)))

    def decide(left: Node, sign: str, right: Node) -> Truth:
        try:
            if sign in ("=", "~"):
                return _equality(left, right, given, tolerance)
            if sign == "!=":
                return _inequality(left, right, given, tolerance)
            relation = Node("rel", (left, right), sign)
            return Truth.of(holds(relation, {ANSWER: given.value}))
        except UndefinedError:
            return Truth.FAILS

    return truth_of(formula.tree, decide)


def _value(tree: Node, answer: Value) -> Value:
    return evaluate(tree, {ANSWER: answer})


def _inequality(left: Node, right: Node, given: Numbers, tolerance: "Tolerance | None") -> Truth:
    """What passes for equal cannot pass for unequal too. But only its rounding may have made it pass."""
    truth = _equality(left, right, given, tolerance).negated()
    is_exact = tolerance or matrices.equal(_value(left, given.value), _value(right, given.value))
    return truth if is_exact else max(truth, Truth.DOUBTFUL)


def _equality(left: Node, right: Node, given: Numbers, tolerance: "Tolerance | None") -> Truth:
    sides = [_value(side, given.value) for side in (left, right)]
    if matrices.equal(*sides):
        return Truth.HOLDS
    gaps = entries(matrices.subtract(*sides))
    fixed = [side for side, tree in zip(sides, (left, right), strict=True) if ANSWER not in names(tree)]
    size = max(map(matrices.norm, fixed or sides), key=scalars.by_size)
    if tolerance:
        margin = max(scalars.multiply(size, tolerance.relative), tolerance.absolute, key=scalars.by_size)
        return Truth.of(_are_within(gaps, [margin] * len(gaps)))

    difference = minus(left, right)
    is_small = _are_within(gaps, [scalars.multiply(size or ONE, _MOST_ROUNDING)] * len(gaps))
    if is_small and _are_within(gaps, _spread(difference, given.value, leeway.fair(given))):
        return Truth.HOLDS
    if _are_within(gaps, _spread(difference, given.value, leeway.generous(given))):
        return Truth.DOUBTFUL
    # A rank jumps with the last digit.
    is_rounded_rank = "rank" in functions_in(difference) and any(leeway.fair(given))
    return Truth.DOUBTFUL if is_rounded_rank else Truth.FAILS


def _are_within(gaps: Sequence[Scalar], margins: Sequence[Scalar]) -> bool:
    return all(is_within(gap, ZERO, margin) for gap, margin in zip(gaps, margins, strict=True))


def _spread(tree: Node, answer: Value, leeways: Sequence[Scalar]) -> list[Scalar]:
    """How far each entry of a formula's value can move, as each entry of the answer moves by its leeway."""
    centre = _value(tree, answer)
    spread = [ZERO] * len(entries(centre))
    for unit, step in zip(matrices.units(*shape(answer)), leeways, strict=True):
        if step:
            moved = _value(tree, matrices.add(answer, matrices.multiply(step, unit)))
            changes = map(abs, entries(matrices.subtract(moved, centre)))
            spread = list(map(scalars.add, spread, changes))
    return spread
