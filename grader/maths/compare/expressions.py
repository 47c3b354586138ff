"""Whether two expressions have the same value everywhere: refuted at points, then confirmed."""

from collections.abc import Callable, Iterable
from typing import Any

from grader.maths.compare import breakpoints, closeness, evidence
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.compare.slips import is_near
from grader.maths.exceptions import TooLargeError
from grader.maths.tree import Node, functions_in, minus, num, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Matrix, Value, describe, entries, shape

ENOUGH_POINTS = 6
CONFIRMING_DIGITS = 400
_SMOOTH_POINTS = 9
_PIECEWISE_POINTS = 24
_SEARCHED_POINTS = 200  # for a formula that has a value at few of them
_SIMPLE_DENOMINATOR = 100
_NOT_SMOOTH = {"gcd", "lcm", "atan"}

_NO_VALUE = Comparison(False, "Your answer is undefined where it should have a value.")
_ZERO = Comparison(False, "Any multiple will do, except zero, and your answer comes to zero.")

Ask = Callable[..., Any]
"""Runs a job of `cas.jobs`, by name, under the symbols and the time that a comparison has."""


class Trial:
    """The evidence on two expressions, gathered point by point."""

    def __init__(self, expected: Node, answer: Node, setting: Setting, up_to: str = "") -> None:
        self.expected, self.answer, self.setting, self.up_to = expected, answer, setting, up_to
        self.agreed: list[Point] = []
        self.gaps = 0
        self.unusable: Comparison | None = None
        self.too_large: TooLargeError | None = None
        self.factor: scalars.Scalar | None = None
        self.off_the_reals: Comparison | None = None
        self.doubt: Comparison | None = None

    def refute(self, points: Iterable[Point]) -> Comparison | None:
        return next(filter(None, map(self._refute_at, points)), None)

    def _refute_at(self, point: Point) -> Comparison | None:
        if (wanted := self.setting.value(self.expected, point)) is None:
            return None
        extremes = scalars.extremes()
        given = self.setting.value(self.answer, point)
        if given is not None:
            given = _reshaped(given, wanted, self.expected, self.answer)
            if shape(given) != shape(wanted):
                found = matrices.describe_shape(given)
                return Comparison(False, f"Your answer is {found}, which is not the right shape.")
        if given is None or (self.up_to == "scale" and not any(entries(given))):
            self.too_large = self.too_large or self.setting.too_large
            # A gap here and there is a removable singularity. Two at random places are a whole region.
            if _is_random(point) and scalars.extremes() == extremes and not self.setting.too_large:
                self.gaps += 1
            self.unusable = _NO_VALUE if given is None else _ZERO
            return self.unusable if self.gaps > 1 else None
        return self._compare_values(point, wanted, given)

    def _compare_values(self, point: Point, wanted: Value, given: Value) -> Comparison | None:
        key_is_real = all(map(scalars.is_real, entries(wanted)))
        answer_is_real = all(map(scalars.is_real, entries(given)))
        if self._agree(wanted, given):
            if self.setting.is_complex or key_is_real:
                self.agreed.append(point)
            return None
        if not (self._is_sure(self.expected, point) and self._is_sure(self.answer, point)):
            return None
        different = Comparison(False, self._counterexample(point, wanted, given))
        if self.setting.is_complex or (key_is_real and answer_is_real):
            return different
        self.off_the_reals = self.off_the_reals or different
        if key_is_real or answer_is_real:
            return self._one_is_not_real(different, key_is_real)
        return None

    def _is_sure(self, tree: Node, point: Point) -> bool:
        """Whether rounding can't have made the value, as it makes 1 - tanh²(500) zero."""
        before = scalars.extremes()
        value = self.setting.value(tree, point)
        if scalars.extremes() == before:
            return True
        with scalars.precision(2 * scalars.working_digits()):
            finer = self.setting.value(tree, point)
        return finer is not None and any(entries(finer)) and matrices.equal(value, finer)

    def _one_is_not_real(self, different: Comparison, key_is_real: bool) -> Comparison | None:
        """ln|x| is not ln x. But log laws are taught for positive numbers, so they are not refuted here."""
        real, other = (self.expected, self.answer) if key_is_real else (self.answer, self.expected)
        if "abs" in functions_in(real):
            return different
        if key_is_real or not any(name.startswith("log") for name in functions_in(other)):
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
        is_constant = all(
            self.setting.value(self.expected, other) == wanted for other in self.setting.points(3)
        )
        if is_constant or self.up_to:
            return f"{found}, which is not right."
        if is_near(wanted, given):
            return f"{found}, which is close but not exact. Use fractions, not rounded decimals."
        return f"{found}, but it should be {describe(wanted)}."


def compare_expressions(
    expected: Node, answer: Node, setting: Setting, ask: Ask, up_to: str = ""
) -> Comparison:
    """Raises MeaningError if the answer has no value at any point, and TooLargeError past the limits."""
    trial = Trial(expected, answer, setting, up_to)
    boundaries = breakpoints.boundaries(expected) | breakpoints.boundaries(answer)
    is_smooth = not boundaries and not _NOT_SMOOTH & (functions_in(expected) | functions_in(answer))
    if refuted := _refute_by_sampling(trial, is_smooth):
        return refuted
    regions = SAME
    if setting.is_scalar and not setting.is_complex and (unseen := _unseen(boundaries, trial)):
        found = ask("compare_regions", expected, answer, unseen, up_to)
        regions = Comparison(*found) if found else UNDECIDED
    if regions.same is False:
        return regions
    if trial.doubt:
        return trial.doubt
    if regions.same and evidence.samples_suffice(setting):
        return _confirm(trial, ask)
    if _is_proved(trial, ask):
        return SAME
    return regions if regions.same is None else UNDECIDED


def _refute_by_sampling(trial: Trial, is_smooth: bool) -> Comparison | None:
    setting = trial.setting
    if refuted := trial.refute(setting.points(_SMOOTH_POINTS if is_smooth else _PIECEWISE_POINTS)):
        return refuted
    if trial.off_the_reals and (refuted := trial.refute(setting.points(_SEARCHED_POINTS, "halves"))):
        return refuted
    enough = ENOUGH_POINTS if setting.symbols else 1
    if len(trial.agreed) < enough and (refuted := trial.refute(setting.points(_SEARCHED_POINTS))):
        return refuted
    has_integers = any(symbol.domain in ("integer", "natural") for symbol in setting.symbols)
    if has_integers and (refuted := trial.refute(setting.points(_PIECEWISE_POINTS, "wholes"))):
        return refuted
    if trial.agreed:
        return None
    if trial.too_large and not trial.off_the_reals:
        raise trial.too_large
    return trial.off_the_reals or trial.unusable


def _is_proved(trial: Trial, ask: Ask) -> bool:
    """Whether SymPy finds no difference, once the answer is scaled as `up_to` allows."""
    answer = trial.answer
    if trial.factor is not None and scalars.is_exact(trial.factor):
        answer = Node("mul", (num(str(trial.factor)), answer))
    return bool(ask("is_zero", minus(trial.expected, answer)))


def _unseen(boundaries: set[Node], trial: Trial) -> list[Node]:
    """The boundaries, unless the points so far are sure to have met every region that they make."""
    setting = trial.setting

    def is_positive(name: str) -> bool:
        if name in setting.shown:
            return setting.domain_of(name) in ("positive", "natural")
        return name != "i"

    crossed = sorted(one for one in boundaries if not breakpoints.is_positive(one, is_positive))
    shared = breakpoints.boundaries(trial.expected) & breakpoints.boundaries(trial.answer)
    match crossed:
        case [only] if only in shared and is_seen_to_change_sign(only, setting):
            return []
    return crossed


def is_seen_to_change_sign(boundary: Node, setting: Setting) -> bool:
    free = Setting([boundary], setting.symbols, setting.domain, ())
    values = (free.value(boundary, point) for point in free.points(_SMOOTH_POINTS))
    signs = {value > 0 for value in values if value and scalars.is_real(value)}
    return signs == {True, False}


def _confirm(trial: Trial, ask: Ask) -> Comparison:
    """Agreement to 160 digits at a patternless point, with no term lost to rounding; else SymPy's proof."""
    with scalars.precision(CONFIRMING_DIGITS):
        fine = Trial(trial.expected, trial.answer, trial.setting, trial.up_to)
        for point in (*trial.setting.points(ENOUGH_POINTS, "fine"), *trial.agreed[:ENOUGH_POINTS]):
            agreed, lost = len(fine.agreed), scalars.lost_terms()
            if refuted := fine.refute([point]):
                return refuted
            if len(fine.agreed) > agreed and scalars.lost_terms() == lost:
                return SAME
    return SAME if _is_proved(trial, ask) else UNDECIDED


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
