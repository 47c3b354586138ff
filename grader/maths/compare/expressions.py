"""Whether two expressions have the same value everywhere: refuted at points, then confirmed."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from grader.maths.compare import breakpoints, closeness, evidence
from grader.maths.compare.setting import SAME, UNDECIDED, Comparison, Setting
from grader.maths.exceptions import MeaningError, TooLargeError, UndefinedError
from grader.maths.tree import Node, minus, num, walk
from grader.maths.values import matrices, scalars
from grader.maths.values.evaluate import Point
from grader.maths.values.matrices import Matrix, Value, describe, entries, shape

ENOUGH_POINTS = 6
CONFIRMING_DIGITS = 400
_SMOOTH_POINTS, _KINKED_POINTS, _SEARCHED_POINTS = 9, 24, 200
_NOT_SMOOTH = {"gcd", "lcm", "atan"}

_NO_VALUE = Comparison(False, "Your answer is undefined where it should have a value.")
_ZERO = Comparison(False, "Any multiple will do, except zero, and your answer comes to zero.")

Ask = Callable[..., Any]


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
        if given is not None and shape(
            given := _reshaped(given, wanted, self.expected, self.answer)
        ) != shape(wanted):
            return Comparison(
                False, f"Your answer is {matrices.describe_shape(given)}, which is not the right shape."
            )
        if given is None or (self.up_to == "scale" and not any(entries(given))):
            self.too_large = self.too_large or self.setting.too_large
            # A gap here and there is a removable singularity. Two at random places are a whole region.
            self.gaps += _is_random(point) and scalars.extremes() == extremes and not self.setting.too_large
            self.unusable = _NO_VALUE if given is None else _ZERO
            return self.unusable if self.gaps > 1 else None
        is_real = [all(map(scalars.is_real, entries(value))) for value in (wanted, given)]
        if self._agree(wanted, given):
            self.agreed += [point] * (self.setting.is_complex or is_real[0])
            return None
        if not (self._is_sure(self.expected, point) and self._is_sure(self.answer, point)):
            return None
        different = Comparison(False, self._counterexample(point, wanted, given))
        if self.setting.is_complex or all(is_real):
            return different
        self.off_the_reals = self.off_the_reals or different
        return self._one_is_not_real(different, is_real[0]) if any(is_real) else None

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
        if "abs" in _functions(real):
            return different
        if key_is_real or not any(name.startswith("log") for name in _functions(other)):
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
        if _is_near(wanted, given):
            return f"{found}, which is close but not exact. Use fractions, not rounded decimals."
        return f"{found}, but it should be {describe(wanted)}."


def compare_expressions(
    expected: Node, answer: Node, setting: Setting, ask: Ask, up_to: str = ""
) -> Comparison:
    trial = Trial(expected, answer, setting, up_to)
    breaks = breakpoints.kinks(expected) | breakpoints.kinks(answer)
    is_smooth = not breaks and not _NOT_SMOOTH & (_functions(expected) | _functions(answer))
    enough = ENOUGH_POINTS if setting.symbols else 1
    if refuted := trial.refute(setting.points(_SMOOTH_POINTS if is_smooth else _KINKED_POINTS)):
        return refuted
    if trial.off_the_reals and (refuted := trial.refute(setting.points(_SEARCHED_POINTS, "halves"))):
        return refuted
    if len(trial.agreed) < enough and (refuted := trial.refute(setting.points(_SEARCHED_POINTS))):
        return refuted
    has_integers = any(symbol.domain in ("integer", "natural") for symbol in setting.symbols)
    if has_integers and (refuted := trial.refute(setting.points(_KINKED_POINTS, "wholes"))):
        return refuted
    if not trial.agreed and trial.off_the_reals:
        return trial.off_the_reals
    if not trial.agreed and trial.unusable:
        if trial.too_large:
            raise trial.too_large
        return trial.unusable
    regions = SAME
    if setting.is_scalar and not setting.is_complex and (unseen := _unseen(breaks, trial)):
        found = ask("compare_regions", expected, answer, unseen, up_to)
        regions = Comparison(*found) if found else UNDECIDED
    if regions.same is False:
        return regions
    if trial.doubt:
        return trial.doubt
    if regions.same and evidence.samples_suffice(setting):
        return _confirm(trial, ask)
    return SAME if _is_proved(trial, ask) else regions if regions.same is None else UNDECIDED


def _is_proved(trial: Trial, ask: Ask) -> bool:
    """Whether SymPy finds no difference, once the answer is scaled as `up_to` allows."""
    answer = trial.answer
    if trial.factor is not None and scalars.is_exact(trial.factor):
        answer = Node("mul", (num(str(trial.factor)), answer))
    return bool(ask("is_zero", minus(trial.expected, answer)))


def _unseen(breaks: set[Node], trial: Trial) -> list[Node]:
    """The kinks, unless the points so far are sure to have met every region that they make."""
    setting = trial.setting

    def is_positive(name: str) -> bool:
        return setting.domain_of(name) in ("positive", "natural") if name in setting.shown else name != "i"

    live = sorted(one for one in breaks if not breakpoints.is_positive(one, is_positive))
    if len(live) == 1 and live[0] in breakpoints.kinks(trial.expected) & breakpoints.kinks(trial.answer):
        return [] if is_seen_to_change_sign(live[0], setting) else live
    return live


def is_seen_to_change_sign(kink: Node, setting: Setting) -> bool:
    free = Setting([kink], setting.symbols, setting.domain, ())
    values = (free.value(kink, point) for point in free.points(_SMOOTH_POINTS))
    return len({value > 0 for value in values if value and scalars.is_real(value)}) == 2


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


def slip(expected: Node, answer: Node, setting: Setting) -> str:
    """The name of the error, if it has one. It tells nothing of the key's form."""
    pairs = [(setting.value(expected, point), setting.value(answer, point)) for point in setting.points(8)]
    pairs = [pair for pair in pairs if None not in pair]
    if not pairs or (setting.symbols and len(pairs) < 3):
        return ""

    def always(test: Callable[[Value, Value], bool]) -> bool:
        try:
            return all(test(*pair) for pair in pairs)
        except (MeaningError, TooLargeError, UndefinedError):
            return False

    if always(_is_near):
        return ""
    if always(lambda a, b: matrices.equal(a, matrices.negate(b))):
        return "The sign is wrong."
    if always(lambda a, b: matrices.equal(a, matrices.transpose(b))):
        return "Rows and columns are swapped."
    if any(shape(a) != shape(b) for a, b in pairs):
        return ""
    first, varies = pairs[0], not always(lambda a, _: matrices.equal(a, pairs[0][0]))
    factor = closeness.factors(first[1], first[0], "scale")[:1]
    if varies and factor and always(lambda a, b: matrices.equal(a, matrices.multiply(factor[0], b))):
        return "It is out by a constant factor."
    if isinstance(first[0], Matrix):
        return _wrong_entry(pairs)
    gap = matrices.subtract(*first)
    return "It is out by a constant term." * (
        varies and always(lambda a, b: matrices.equal(a, matrices.add(b, gap)))
    )


def _is_random(point: Point) -> bool:
    numbers = [entry for value in point.values() for entry in entries(value)]
    return all(not scalars.is_exact(one) or one.denominator > 100 for one in numbers)


def _is_near(wanted: Value, given: Value) -> bool:
    return closeness.Target(wanted, closeness.margins(wanted, Fraction(1, 10**5), scalars.ZERO)).admits(given)


def _wrong_entry(pairs: list[tuple[Value, Value]]) -> str:
    wrong = {
        at
        for a, b in pairs
        for at, pair in enumerate(zip(entries(a), entries(b), strict=False))
        if not scalars.close(*pair)
    }
    if len(wrong) != 1:
        return ""
    width = shape(pairs[0][0])[1]
    row, column = divmod(wrong.pop(), width)
    return (
        f"Only the entry in row {row + 1}, column {column + 1} is wrong."
        if width > 1
        else f"Only entry {row + 1} is wrong."
    )


def _reshaped(given: Value, wanted: Value, *trees: Node) -> Value:
    """A plain 0 for a zero matrix, or a row for a column where either was typed as a flat list."""
    if not isinstance(given, Matrix):
        return given if given or any(entries(wanted)) else wanted
    lists = [[part for part in walk(tree) if part.op == "list"] for tree in trees]
    is_written_out = all(lists) and any(len(found) == 1 for found in lists)
    turned = matrices.transpose(given)
    return turned if is_written_out and 1 in shape(given) and shape(turned) == shape(wanted) else given


def _functions(tree: Node) -> set[str]:
    return {part.text for part in walk(tree) if part.op == "call"}
