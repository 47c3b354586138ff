"""The evidence on whether two expressions agree, gathered point by point."""

from collections.abc import Iterable
from fractions import Fraction

from grader.maths.compare import breakpoints, closeness
from grader.maths.compare.setting import Comparison, Setting
from grader.maths.compare.slips import is_near
from grader.maths.exceptions import TooLargeError
from grader.maths.parse.lexer import LOGARITHMS
from grader.maths.tree import Node, equation, functions_in, is_call, minus, num, sym, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Matrix, Value, describe, entries, shape

_SIMPLE_DENOMINATOR = 100
_STEP = Fraction(1, 10**9 + 7)  # too short to cross a boundary, and a prime so that it is no period
_WITH_BRANCHES = (*LOGARITHMS, "asin", "acos", "atan", "asec", "acsc", "acot")

_NO_VALUE = Comparison(False, "Your answer is undefined where it should have a value.")
_ZERO = Comparison(False, "Any multiple will do, except zero, and your answer comes to zero.")


def start_trial(expected: Node, answer: Node, setting: Setting, up_to: str, variable: str) -> "Trial":
    kind = SlopeTrial if up_to == "constant" else Trial
    return kind(expected, answer, setting, up_to, variable)


class Trial:
    """Two expressions agree at a point if their values do, `up_to` a sign or a scale."""

    def __init__(self, expected: Node, answer: Node, setting: Setting, up_to: str, variable: str) -> None:
        self.expected, self.answer, self.setting = expected, answer, setting
        self.up_to, self.variable = up_to, variable
        self.agreed: list[Point] = []
        self.gaps = 0
        self.unusable: Comparison | None = None
        self.too_large: TooLargeError | None = None
        self.factor: scalars.Scalar | None = None
        self.off_the_reals: Comparison | None = None
        self.doubt: Comparison | None = None

    def refute(self, points: Iterable[Point]) -> Comparison | None:
        return next(filter(None, map(self._refute_at, points)), None)

    def difference(self) -> Node:
        """What is zero if they are the same, with the answer scaled as the points have shown."""
        if self.factor is not None and scalars.is_exact(self.factor):
            return minus(self.expected, Node("mul", (num(str(self.factor)), self.answer)))
        return minus(self.expected, self.answer)

    def _refute_at(self, point: Point) -> Comparison | None:
        if (wanted := self.setting.value(self.expected, point)) is None:
            return None
        extremes = scalars.current.extremes
        given = self.setting.value(self.answer, point)
        if given is not None:
            given = _reshaped(given, wanted, self.expected, self.answer)
            if shape(given) != shape(wanted):
                found = matrices.describe_shape(given)
                return Comparison(False, f"Your answer is {found}, which is not the right shape.")
        if given is None or (self.up_to == "scale" and not any(entries(given))):
            self.too_large = self.too_large or self.setting.too_large
            # A gap here and there is a removable singularity. Two at random places are a whole region.
            if _is_random(point) and scalars.current.extremes == extremes and not self.setting.too_large:
                self.gaps += 1
            self.unusable = _NO_VALUE if given is None else _ZERO
            return self.unusable if self.gaps > 1 else None
        return self._compare_values(point, wanted, given)

    def _compare_values(self, point: Point, wanted: Value, given: Value) -> Comparison | None:
        key_is_real = matrices.is_real(wanted)
        answer_is_real = matrices.is_real(given)
        if self._agree(wanted, given):
            if self.setting.is_complex or key_is_real:
                self.agreed.append(point)
            return None
        if not self._are_sure(point):
            return None
        different = Comparison(False, self._counterexample(point, wanted, given))
        if self.setting.is_complex or (key_is_real and answer_is_real):
            return different
        self.off_the_reals = self.off_the_reals or different
        if key_is_real or answer_is_real:
            return self._one_is_not_real(different, key_is_real)
        return None

    def _are_sure(self, point: Point) -> bool:
        return self._is_sure(self.expected, point) and self._is_sure(self.answer, point)

    def _is_sure(self, tree: Node, point: Point) -> bool:
        """Whether rounding can't have made the value, as it makes 1 - tanh²(500) zero."""
        before = scalars.current.extremes
        value = self.setting.value(tree, point)
        if scalars.current.extremes == before:
            return True
        with scalars.precision(2 * scalars.current.digits):
            finer = self.setting.value(tree, point)
        return finer is not None and any(entries(finer)) and matrices.equal(value, finer)

    def _one_is_not_real(self, different: Comparison, key_is_real: bool) -> Comparison | None:
        """ln|x| is not ln x. But log laws are taught for positive numbers, so they are not refuted here."""
        real, other = (self.expected, self.answer) if key_is_real else (self.answer, self.expected)
        if "abs" in functions_in(real):
            return different
        if key_is_real or functions_in(other).isdisjoint(LOGARITHMS):
            reason = f"The two agree wherever both are real, but not elsewhere. {different.reason}"
            self.doubt = self.doubt or Comparison(None, reason)
        return None

    def _agree(self, wanted: Value, given: Value) -> bool:
        if not self.up_to or not any(entries(wanted)):
            return matrices.equal(wanted, given) or (self.up_to == "scale" and isinstance(wanted, Matrix))
        # A vector's scale may depend on the symbols. A scalar's may not, or anything would do.
        is_free = self.factor is None or (self.up_to == "scale" and isinstance(wanted, Matrix))
        for factor in closeness.factors(given, wanted, self.up_to) if is_free else [self.factor]:
            if matrices.equal(wanted, matrices.multiply(factor, given)):
                self.factor = factor
                return True
        return False

    def _counterexample(self, point: Point, wanted: Value, given: Value) -> str:
        if not self.setting.symbols or not self.setting.shown:
            return f"Your answer is {describe(given, fractions=False)}, which is not exactly the right value."
        found = f"{self.setting.place(point)} your answer is {describe(given)}"
        if self.up_to == "scale" and isinstance(wanted, Matrix):
            return f"{found}, which points in the wrong direction."
        is_constant = all(other == wanted for other in self.setting.values(self.expected, 3))
        if is_constant or self.up_to:
            return f"{found}, which is not right."
        if is_near(wanted, given):
            return f"{found}, which is close but not exact. Use fractions, not rounded decimals."
        return f"{found}, but it should be {describe(wanted)}."


class SlopeTrial(Trial):
    """Two antiderivatives agree at a point if they rise alike just after it.

    So the constant between them may change where a logarithm or an arctangent changes branch, as it
    does in any table of integrals. Where the key is not real, nothing is asked of the answer.
    """

    def difference(self) -> Node:
        return self._slope(minus(self.expected, self.answer))

    def _slope(self, tree: Node) -> Node:
        return Node("diff", (tree, sym(self.variable)))

    def _stepped(self, point: Point, steps: int) -> Point:
        return {**point, self.variable: scalars.add(point[self.variable], steps * _STEP)}

    def _refute_at(self, point: Point) -> Comparison | None:
        return super()._refute_at(self._stepped(point, 1))  # off any boundary that the point lies on

    def _compare_values(self, point: Point, wanted: Value, given: Value) -> Comparison | None:
        lost = scalars.current.lost_terms
        further = self._stepped(point, 1)
        wanted_next, given_next = (self.setting.value(tree, further) for tree in (self.expected, self.answer))
        if None in (wanted_next, given_next) or not self._key_is_real(point):
            return None
        if not scalars.close(scalars.subtract(wanted_next, wanted), scalars.subtract(given_next, given)):
            is_rounding = scalars.close(scalars.add(wanted_next, given), scalars.add(given_next, wanted))
            is_rounding = is_rounding or scalars.current.lost_terms > lost
            if is_rounding or not self._are_sure(point):
                return None
            return self._other_slope(self._stepped(point, -1))
        if not self._counts(given):
            return self._not_real(point)
        self.agreed.append(point)
        self._look_for_jump(point)
        return None

    def _key_is_real(self, point: Point) -> bool:
        """In every part of it: ln|x + sqrt(x² - 1)| comes out real at 0, but has no meaning there."""
        return self.setting.truth(equation(self.expected, num(0)), point) is not None

    def _counts(self, value: Value | None) -> bool:
        return value is not None and (self.setting.is_complex or scalars.is_real(value))

    def _other_slope(self, point: Point) -> Comparison:
        wanted, given = (
            self.setting.value(self._slope(tree), point) for tree in (self.expected, self.answer)
        )
        place = self.setting.place(point)
        if wanted is None or given is None or describe(wanted) == describe(given):
            return Comparison(False, f"{place} the derivative of your answer is not exactly right.")
        wanted, given = scalars.snapped(wanted), scalars.snapped(given)
        found = f"the derivative of your answer is {describe(given)}, but it should be {describe(wanted)}"
        return Comparison(False, f"{place} {found}.")

    def _not_real(self, point: Point) -> Comparison | None:
        fault = f"{self.setting.place(point)} your answer has no real value."
        if "abs" in functions_in(self.expected):
            return Comparison(False, f"{fault} A logarithm may need an absolute value.")
        self.doubt = self.doubt or Comparison(None, f"Its derivative is right. {fault}")
        return None

    def _look_for_jump(self, point: Point) -> None:
        """x + sign(x) has the slope of x. So where a rule changes, the constant must be seen to stay."""
        if self.doubt or not (_may_jump(self.expected) or _may_jump(self.answer)):
            return
        first = {**point, self.variable: self.agreed[0][self.variable]}
        values = [
            self.setting.value(tree, one) for tree in (self.expected, self.answer) for one in (first, point)
        ]
        if all(map(self._counts, values)):
            key_first, key_here, given_first, given_here = values
            if not scalars.close(scalars.add(key_first, given_here), scalars.add(key_here, given_first)):
                self.doubt = Comparison(
                    None, "Its derivative is right, but its constant is not the same everywhere."
                )


def _may_jump(tree: Node) -> bool:
    """Whether it has a sign(), or a boundary outside every logarithm and inverse trigonometric function."""
    if is_call(tree, *_WITH_BRANCHES):
        return "sign" in functions_in(tree)
    return breakpoints.is_piecewise(tree) or any(map(_may_jump, tree.args))


def _is_random(point: Point) -> bool:
    """Whether no coordinate is a simple fraction, at which a formula might have a gap by design."""
    numbers = [entry for value in point.values() for entry in entries(value)]
    return all(not scalars.is_exact(one) or one.denominator > _SIMPLE_DENOMINATOR for one in numbers)


def _reshaped(given: Value, wanted: Value, *trees: Node) -> Value:
    """A plain 0 for a zero matrix, or a row for a column where either was typed as a flat list."""
    if not isinstance(given, Matrix):
        are_zero = not given and not any(entries(wanted))
        return wanted if are_zero else given
    lists = [[part for part in walk(tree) if part.op == "list"] for tree in trees]
    is_written_out = all(lists) and any(len(found) == 1 for found in lists)
    turned = matrices.transpose(given)
    return turned if is_written_out and 1 in shape(given) and shape(turned) == shape(wanted) else given
